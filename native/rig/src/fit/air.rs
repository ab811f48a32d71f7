//! How far capsules reach past the shape that they stand for.

use parry3d::query::PointQuery;
use parry3d::shape::TriMesh;

use super::Triangle;
use crate::{Capsule, Random, percentile};

const SAMPLES: f32 = 2000.0;

/// The distance from the capsules' outer surface to `faces` that 95% of that surface stays within.
pub fn air_p95(capsules: &[Capsule], faces: &[Triangle]) -> f32 {
    let indices = (0..faces.len() as u32).map(|face| [3 * face, 3 * face + 1, 3 * face + 2]);
    let Ok(shape) = TriMesh::new(faces.concat(), indices.collect()) else { return 0.0 };
    let surface = |capsule: &Capsule| capsule.radius * (capsule.length() + 2.0 * capsule.radius);
    let total: f32 = capsules.iter().map(surface).sum();
    let mut random = Random::new(0);
    let mut gaps = Vec::new();
    for (index, capsule) in capsules.iter().enumerate() {
        for _ in 0..(SAMPLES * surface(capsule) / total).clamp(0.0, SAMPLES) as usize {
            let point = point_on(capsule, &mut random);
            let mut others = capsules.iter().enumerate().filter(|&(other, _)| other != index);
            if others.all(|(_, other)| other.distance(point) >= 0.0) {
                gaps.push(shape.distance_to_local_point(point, false));
            }
        }
    }
    percentile(&mut gaps, 0.95)
}

/// A point of the surface, uniform by area.
fn point_on(capsule: &Capsule, random: &mut Random) -> glam::Vec3 {
    let axis = (capsule.b - capsule.a).normalize_or_zero();
    let outwards = random.direction();
    let along = random.between(0.0, capsule.length() + 2.0 * capsule.radius);
    if along < capsule.length() {
        let sideways = outwards.reject_from_normalized(axis).normalize_or_zero();
        capsule.a + axis * along + sideways * capsule.radius
    } else {
        let cap = if outwards.dot(axis) > 0.0 { capsule.b } else { capsule.a };
        cap + outwards * capsule.radius
    }
}
