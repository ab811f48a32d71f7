//! The shape of strikers and hurtboxes.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

/// Every point within `radius` of the segment from `a` to `b`. A sphere has `a == b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Capsule {
    /// The centre of one cap.
    pub a: Vec3,
    /// The centre of the other.
    pub b: Vec3,
    /// In the units of `a` and `b`.
    pub radius: f32,
}

impl Capsule {
    /// The point of the segment that is nearest to `point`.
    pub fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let axis = self.b - self.a;
        let along = (point - self.a).dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE);
        self.a + axis * along.clamp(0.0, 1.0)
    }

    /// How far `point` is from the surface; negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.nearest_on_axis(point).distance(point) - self.radius
    }

    /// The length of the segment.
    pub fn length(&self) -> f32 {
        self.a.distance(self.b)
    }

    /// The volume, caps included.
    pub fn volume(&self) -> f32 {
        PI * self.radius * self.radius * (self.length() + 4.0 / 3.0 * self.radius)
    }

    /// The capsule carried by `matrix`. Under uneven scale the radius takes the largest.
    #[must_use]
    pub fn transformed(&self, matrix: &Affine3A) -> Self {
        Self {
            a: matrix.transform_point3(self.a),
            b: matrix.transform_point3(self.b),
            radius: self.radius * largest_scale(matrix),
        }
    }

    /// The capsule with the least radius, no smaller than its own, that holds every point.
    #[must_use]
    pub(crate) fn grown_to_hold(&self, points: &[Vec3]) -> Self {
        let short_by = points.iter().map(|&point| self.distance(point)).fold(0.0, f32::max);
        Self { radius: self.radius + short_by, ..*self }
    }

    /// Whether the numbers describe a capsule at all.
    pub fn is_valid(&self) -> bool {
        self.a.is_finite() && self.b.is_finite() && self.radius.is_finite() && self.radius >= 0.0
    }
}

/// The length of a matrix's longest axis.
pub fn largest_scale(matrix: &Affine3A) -> f32 {
    let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    axes.iter().map(|axis| axis.length_squared()).fold(0.0, f32::max).sqrt()
}
