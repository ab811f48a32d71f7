//! Points on the skin that follow it exactly.

use std::borrow::Cow;

use glam::{Affine3A, Vec3};

use crate::{Binding, Mesh, Random, fit, largest_scale};

/// One point to about 4 cm² of a person.
const POINT_COUNT: f32 = 5000.0;
/// Only a mesh of slivers, whose areas are all rounding, gets near this.
const MOST_POINTS: usize = 500_000;

/// A point on a face of the skin.
#[derive(Clone, Debug)]
pub struct SkinPoint {
    /// The bone that weighs most on it.
    pub owner: usize,
    /// Uniform from 0 to 1. Points are picked by it, for their order differs between files.
    pub lot: f32,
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

    fn on_face(mesh: &Mesh, corners: [u32; 3], shares: [f32; 3], lot: f32) -> Option<Self> {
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
        Some(Self { owner, lot, pulls })
    }
}

/// Spreads points over the meshes, evenly by their area in `stance`.
///
/// A face's points follow from where it is, so neither the order of faces nor of corners counts.
pub(super) fn scatter(skin: &[Cow<Mesh>], stance: &[Affine3A]) -> Vec<SkinPoint> {
    /// Askew to every axis, so that the corners of a regular face do not tie along it.
    const ASKEW: Vec3 = Vec3::new(0.5377, 0.7913, 0.2911);
    // On one of the body's own bones, so that the way it faces does not count either.
    let Some(anchor) = central_bone(skin, stance).map(|bone| stance[bone]) else {
        return Vec::new();
    };
    let to_anchor = Affine3A::from_scale(Vec3::splat(largest_scale(&anchor))) * anchor.inverse();
    let stance: Vec<Affine3A> = stance.iter().map(|&bone| to_anchor * bone).collect();
    let posed: Vec<Vec<Vec3>> = skin.iter().map(|mesh| mesh.posed(&stance)).collect();
    let faces = || {
        let meshes = skin.iter().zip(&posed);
        meshes.flat_map(|(mesh, at)| mesh.triangles.iter().map(move |&face| (mesh, at, face)))
    };
    let area = |at: &[Vec3], face: [u32; 3]| fit::area(&face.map(|corner| at[corner as usize]));
    let total: f64 = faces().map(|(_, at, face)| f64::from(area(at, face))).sum();
    let area_per_point = total as f32 / POINT_COUNT;
    if !area_per_point.is_normal() {
        return Vec::new();
    }
    // A power of two, which rounding in the total leaves the same.
    let cell = libm::exp2f(libm::log2f(area_per_point.sqrt()).round());
    let mut points = Vec::new();
    for (mesh, at, mut corners) in faces() {
        corners.sort_by(|&a, &b| at[a as usize].dot(ASKEW).total_cmp(&at[b as usize].dot(ASKEW)));
        let centre = corners.iter().map(|&corner| at[corner as usize]).sum::<Vec3>() / 3.0;
        let place = (centre / cell + ASKEW).floor().to_array();
        let mix = |seed: u64, n: f32| (seed ^ n as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut random = Random::new(place.into_iter().fold(1, mix));
        // From another corner, a sliver's area can round to more than the total.
        let share = (area(at, corners) / area_per_point).clamp(0.0, POINT_COUNT);
        for _ in 0..(share + random.unit()) as usize {
            let (away, across, lot) = (random.unit().sqrt(), random.unit(), random.unit());
            let shares = [1.0 - away, away * across, away * (1.0 - across)];
            points.extend(SkinPoint::on_face(mesh, corners, shares, lot));
        }
        if points.len() > MOST_POINTS {
            break;
        }
    }
    points
}

/// The bone whose skin is nearest to the middle of all skin.
fn central_bone(skin: &[Cow<Mesh>], stance: &[Affine3A]) -> Option<usize> {
    let grown = |(low, high): (Vec3, Vec3), point: Vec3| (low.min(point), high.max(point));
    let mut whole = (Vec3::MAX, Vec3::MIN);
    let mut boxes = vec![whole; stance.len()];
    for mesh in skin {
        for (vertex, point) in mesh.posed(stance).into_iter().enumerate() {
            let Some(owner) = mesh.owner(vertex) else { continue };
            (whole, boxes[owner]) = (grown(whole, point), grown(boxes[owner], point));
        }
    }
    let off_centre = |bone: usize| (boxes[bone].0 + boxes[bone].1).distance(whole.0 + whole.1);
    let fleshed = (0..stance.len()).filter(|&bone| boxes[bone].0.x <= boxes[bone].1.x);
    fleshed.min_by(|&a, &b| off_centre(a).total_cmp(&off_centre(b)))
}
