//! A body's two boxes: the one that is seen, and the one round what it collides with.

use glam::{Vec3, Vec3Swizzles};
use rigforge_plan::Pose;

use super::MM_PER_M;
use crate::passport::{Body, Bounds, CollisionShape, Passport, Shape};

/// Stands for a body that has gone to infinity, as a number that JSON can hold.
const LOST_MM: f32 = 1e12;

/// The corners of a box in a body's own space, in Unity's terms.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corners(pub(super) [Vec3; 8]);

impl Corners {
    /// Of the object's bounding box, with a Compound's parts. A turn moves them even on a ball.
    pub(super) fn seen(passport: &Passport, body: &Body) -> Self {
        let own = body.shape.bound_box.corners();
        let parts = collision_bounds(passport, &body.shape).corners();
        let bounds = match body.shape.parts.is_empty() {
            true => body.shape.bound_box,
            false => around(own.into_iter().chain(parts)),
        };
        Self(bounds.corners().map(|corner| passport.space().point(corner * body.scale)))
    }

    /// Of the box round its collision shape.
    pub(super) fn colliding(passport: &Passport, body: &Body) -> Self {
        let bounds = collision_bounds(passport, &body.shape);
        Self(bounds.corners().map(|corner| passport.space().point(corner * body.scale.abs())))
    }

    /// The farthest that one of them is, in one pose, from its place in the other.
    pub(super) fn apart_mm(&self, a: Pose, b: Pose) -> f32 {
        if !a.is_valid() || !b.is_valid() {
            return LOST_MM;
        }
        // The places cancel first, so that the distance is as exact far from the origin.
        let shift = a.position - b.position;
        let apart = self.0.map(|at| (shift + (a.rotation * at - b.rotation * at)).length());
        (apart.into_iter().fold(0.0, f32::max) * MM_PER_M).min(LOST_MM)
    }
}

/// In the object's space, before its scale.
fn collision_bounds(passport: &Passport, shape: &Shape) -> Bounds {
    let half = shape.bound_box.size() / 2.0;
    let centred = |half: Vec3| Bounds { min: -half, max: half };
    match shape.collision_shape {
        CollisionShape::Box => centred(half),
        CollisionShape::Sphere => centred(Vec3::splat(half.max_element())),
        CollisionShape::Capsule | CollisionShape::Cylinder | CollisionShape::Cone => {
            centred(Vec3::splat(half.xy().max_element()).with_z(half.z))
        }
        CollisionShape::ConvexHull | CollisionShape::Mesh => match shape.mesh {
            Some(mesh) => around(passport.meshes[mesh].vertices.iter().copied()),
            None => shape.bound_box,
        },
        CollisionShape::Compound => around(shape.parts.iter().flat_map(|part| {
            collision_bounds(passport, &part.shape)
                .corners()
                .map(|corner| part.placement.location + part.placement.rotation * corner)
        })),
    }
}

fn around(points: impl Iterator<Item = Vec3>) -> Bounds {
    let (min, max) = points
        .map(|point| (point, point))
        .reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))
        .unwrap_or_default();
    Bounds { min, max }
}
