//! Points on the skin that follow it exactly.

use std::borrow::Cow;

use glam::{Affine3A, Vec3};

use crate::{Binding, Mesh, Random, fit};

/// One point to about 4 cm² of a person.
const POINT_COUNT: f32 = 5000.0;

/// A point on a face of the skin.
#[derive(Clone, Debug)]
pub struct SkinPoint {
    /// The bone that weighs most on it.
    pub owner: usize,
    /// Skinning is linear, so the pulls of one bone on the face's three corners add up to one.
    pulls: Vec<Pull>,
}

#[derive(Clone, Copy, Debug)]
struct Pull {
    bone: usize,
    weight: f32,
    /// In the bone's space, already multiplied by the weight.
    position: Vec3,
}

impl SkinPoint {
    /// Where the point is, for a pose in model space.
    pub fn posed(&self, pose: &[Affine3A]) -> Vec3 {
        let pulled = |pull: &Pull| {
            let bone = &pose[pull.bone];
            bone.matrix3 * pull.position + Vec3::from(bone.translation) * pull.weight
        };
        self.pulls.iter().map(pulled).sum()
    }

    fn on_face(mesh: &Mesh, corners: [u32; 3], shares: [f32; 3]) -> Option<Self> {
        let mut pulls: Vec<Pull> = Vec::new();
        let mut add = |bone: usize, weight: f32, position: Vec3| match pulls
            .iter_mut()
            .find(|pull| pull.bone == bone)
        {
            Some(pull) => {
                pull.weight += weight;
                pull.position += position * weight;
            }
            None => pulls.push(Pull { bone, weight, position: position * weight }),
        };
        for (vertex, share) in corners.into_iter().zip(shares) {
            let position = mesh.positions[vertex as usize];
            if let Binding::Skinned(skin) = &mesh.binding {
                for pull in skin.influences_on(vertex as usize) {
                    let joint = &skin.joints[pull.joint as usize];
                    let on_bone = joint.inverse_bind.transform_point3(position);
                    add(joint.bone, share * pull.weight, on_bone);
                }
            } else {
                add(mesh.owner(vertex as usize)?, share, position);
            }
        }
        let owner = pulls.iter().max_by(|a, b| a.weight.total_cmp(&b.weight))?.bone;
        Some(Self { owner, pulls })
    }
}

/// Spreads points over the meshes, evenly by their area in `stance`.
pub(super) fn scatter(skin: &[Cow<Mesh>], stance: &[Affine3A]) -> Vec<SkinPoint> {
    let areas: Vec<Vec<f32>> =
        skin.iter().map(|mesh| mesh.posed_faces(stance).iter().map(fit::area).collect()).collect();
    let area_per_point = areas.iter().flatten().sum::<f32>() / POINT_COUNT;
    if !area_per_point.is_normal() {
        return Vec::new();
    }
    let mut random = Random::new(0);
    let mut points = Vec::new();
    let mut owed = 0.5;
    for (mesh, areas) in skin.iter().zip(&areas) {
        for (&corners, area) in mesh.triangles.iter().zip(areas) {
            owed += area / area_per_point;
            while owed >= 1.0 {
                owed -= 1.0;
                let (away, across) = (random.unit().sqrt(), random.unit());
                let shares = [1.0 - away, away * across, away * (1.0 - across)];
                points.extend(SkinPoint::on_face(mesh, corners, shares));
            }
        }
    }
    points
}
