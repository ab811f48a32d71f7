//! The geometry of colliders.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use parry3d::shape::SharedShape;
use rigforge_plan::{Collider, Pose, Shape};

/// A box with rounded edges, which is every shape of a ragdoll: a capsule's core is a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Solid {
    pub(crate) pose: Pose,
    /// Half the core's size. With a radius, only Y is above zero.
    pub(crate) core: Vec3,
    pub(crate) radius: f32,
}

impl Solid {
    pub(crate) fn of(collider: &Collider) -> Self {
        let (core, radius) = match collider.shape {
            Shape::Box { size } => (size / 2.0, 0.0),
            Shape::Sphere { radius } => (Vec3::ZERO, radius),
            Shape::Capsule { radius, height } => (Vec3::Y * (height / 2.0 - radius), radius),
            // A profile that has one is refused.
            Shape::Mesh { .. } => (Vec3::ZERO, 0.0),
        };
        Self { pose: collider.pose, core, radius }
    }

    pub(crate) fn to_collider(self) -> Collider {
        let Self { pose, core, radius } = self;
        let shape = match self.is_box() {
            true => Shape::Box { size: 2.0 * core },
            false => Shape::Capsule { radius, height: 2.0 * (core.y + radius) },
        };
        Collider { pose, shape }
    }

    /// Grown by `margin` on every side, about its own centre.
    pub(crate) fn to_parry(self, margin: f32) -> SharedShape {
        let half = self.core + margin;
        match self.is_box() {
            true => SharedShape::cuboid(half.x, half.y, half.z),
            false => SharedShape::capsule_y(self.core.y, self.radius + margin),
        }
    }

    pub(crate) fn is_box(&self) -> bool {
        self.radius == 0.0
    }

    #[must_use]
    pub(crate) fn carried_by(self, carrier: Pose) -> Self {
        Self { pose: carrier * self.pose, ..self }
    }

    /// About the origin of its space.
    #[must_use]
    pub(crate) fn resized(self, size: f32) -> Self {
        let pose = Pose { position: self.pose.position * size, ..self.pose };
        Self { pose, core: self.core * size, radius: self.radius * size }
    }

    /// The image in the plane through `point` that is square to `normal`.
    #[must_use]
    pub(crate) fn mirrored(self, point: Vec3, normal: Vec3) -> Self {
        // Two mirrors make a turn, and the shape is its own image in the second.
        let half_turn = |axis: Vec3| Quat::from_vec4(axis.extend(0.0));
        let rotation = half_turn(normal) * self.pose.rotation * half_turn(Vec3::X);
        let position = point + (self.pose.position - point).reflect(normal);
        Self { pose: Pose { position, rotation }, ..self }
    }

    /// From the surface; negative inside.
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        let local = self.pose.rotation.conjugate() * (point - self.pose.position);
        let beyond = local.abs() - self.core;
        beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - self.radius
    }

    pub(crate) fn volume(&self) -> f32 {
        let round = PI * self.radius * self.radius * (2.0 * self.core.y + 4.0 / 3.0 * self.radius);
        8.0 * self.core.element_product() + round
    }

    pub(crate) fn lowest_y(&self) -> f32 {
        let up = self.pose.rotation.conjugate() * Vec3::Y;
        self.pose.position.y - up.abs().dot(self.core) - self.radius
    }

    /// From its centre to its farthest point.
    pub(crate) fn reach(&self) -> f32 {
        self.core.length() + self.radius
    }
}

/// From the nearest of `solids`; negative inside.
pub(crate) fn distance(solids: &[Solid], point: Vec3) -> f32 {
    solids.iter().map(|solid| solid.distance(point)).fold(f32::MAX, f32::min)
}

pub(crate) fn parry_pose(pose: Pose) -> parry3d::math::Pose {
    parry3d::math::Pose::from_parts(pose.position, pose.rotation)
}
