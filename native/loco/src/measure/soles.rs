//! Where the soles are, from every vertex of the feet and all its weights. The lock's few points
//! are used only where there is no skin at hand.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec3};
use rigforge_rig::{Binding, Body, Mesh, Rig};

use crate::profile::Leg;

/// A bone, its weight, and the point in its space times that weight.
type Pull = (usize, f32, Vec3);

/// The vertices of one foot.
#[derive(Clone, Debug)]
pub(super) struct Sole(Vec<Vec<Pull>>);

impl Sole {
    pub(super) fn of(rig: &Rig, body: &Body, leg: &Leg) -> Self {
        let mut seen = BTreeSet::new();
        let mut vertices = Vec::new();
        for mesh in body.skin.iter().filter(|_| !body.skin_is_stand_in) {
            for vertex in 0..mesh.positions.len() {
                let is_foot = mesh.owner(vertex).is_some_and(|b| body.is_in_part(rig, b, leg.foot));
                let place = || mesh.posed_vertex(vertex, &body.stance).to_array().map(f32::to_bits);
                if is_foot && seen.insert(place()) {
                    vertices.push(pulls(mesh, vertex));
                }
            }
        }
        if vertices.is_empty() { Self::of_points(leg) } else { Self(vertices) }
    }

    pub(super) fn of_points(leg: &Leg) -> Self {
        let points = leg.sole.iter().map(|point| {
            let pulls = leg.sole_bones().into_iter().zip(point.pulls);
            pulls.map(|(bone, pull)| (bone, pull.w, pull.truncate())).collect()
        });
        Self(points.collect())
    }

    pub(super) fn bones(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().map(|pull| pull.0)
    }

    /// For each pose but the last: the vertex that is lowest on the way to the next, in both.
    pub(super) fn steps(&self, poses: &[Vec<Affine3A>]) -> Vec<[Vec3; 2]> {
        let place = |pulls: &[Pull], pose: &[Affine3A]| -> Vec3 {
            let pulled = |&(bone, weight, point): &Pull| {
                pose[bone].transform_vector3(point) + Vec3::from(pose[bone].translation) * weight
            };
            pulls.iter().map(pulled).sum()
        };
        let heights: Vec<Vec<f32>> =
            poses.iter().map(|pose| self.0.iter().map(|v| place(v, pose).y).collect()).collect();
        let step = |at: usize| {
            let sums = heights[at].iter().zip(&heights[at + 1]).map(|(a, b)| a + b);
            let lowest = sums.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |v| v.0);
            [at, at + 1].map(|at| place(&self.0[lowest], &poses[at]))
        };
        (0..poses.len() - 1).map(step).collect()
    }
}

fn pulls(mesh: &Mesh, vertex: usize) -> Vec<Pull> {
    let position = mesh.positions[vertex];
    let Binding::Skinned(skin) = &mesh.binding else {
        return mesh.owner(vertex).map(|bone| (bone, 1.0, position)).into_iter().collect();
    };
    let pulls = skin.influences_on(vertex).map(|pull| {
        let joint = &skin.joints[pull.joint as usize];
        (joint.bone, pull.weight, joint.inverse_bind.transform_point3(position) * pull.weight)
    });
    pulls.collect()
}
