//! Small shared sums. A level vector in a character's terms is a `Vec2`: x right, y ahead.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};

/// A vector in model space, in the terms of a character that faces `ahead`.
pub(crate) fn to_plan(vector: Vec3, ahead: Vec3) -> Vec2 {
    Vec2::new(vector.dot(ahead.cross(Vec3::Y)), vector.dot(ahead))
}

pub(crate) fn from_plan(plan: Vec2, ahead: Vec3) -> Vec3 {
    ahead.cross(Vec3::Y) * plan.x + ahead * plan.y
}

/// In radians: 0 is ahead, positive to the right.
pub(crate) fn bearing(plan: Vec2) -> f32 {
    libm::atan2f(plan.x, plan.y)
}

pub(crate) fn towards(bearing: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(bearing);
    Vec2::new(sin, cos)
}

/// Turns `plan` by the bearing of the unit vector `by`.
pub(crate) fn turned(plan: Vec2, by: Vec2) -> Vec2 {
    Vec2::new(by.y, -by.x) * plan.x + by * plan.y
}

/// Undoes [`turned`].
pub(crate) fn turned_back(plan: Vec2, by: Vec2) -> Vec2 {
    turned(plan, Vec2::new(-by.x, by.y))
}

/// The same angle, within half a turn of 0.
pub(crate) fn wrapped(angle: f32) -> f32 {
    angle - TAU * ((angle + PI) / TAU).floor()
}

/// Eases from 0 at `from` to 1 at `to`, which may be the lower.
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub(crate) fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

pub(crate) fn origin(pose: &Affine3A) -> Vec3 {
    pose.translation.into()
}
