//! From Blender's space to Unity's.

use glam::{Quat, Vec3};
use rigforge_plan::Pose;

use super::Placement;

/// Blender's X, Y and Z become Unity's -X, -Z and Y, in the world and in each body's own space.
/// That is a mirroring, so the sense of every turn changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// Metres in one of Blender's units.
    pub(crate) unit_m: f32,
}

impl Space {
    /// A direction, whose length stays.
    pub(crate) fn direction(self, direction: Vec3) -> Vec3 {
        Vec3::new(-direction.x, direction.z, -direction.y)
    }

    /// A point, velocity or acceleration, in metres.
    pub fn point(self, point: Vec3) -> Vec3 {
        self.direction(point) * self.unit_m
    }

    /// Lengths along the three axes, in metres.
    pub(crate) fn size(self, size: Vec3) -> Vec3 {
        self.point(size).abs()
    }

    /// A turn.
    pub(crate) fn rotation(self, rotation: Quat) -> Quat {
        let axis = -self.direction(rotation.xyz());
        Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w).normalize()
    }

    /// A place and a turn.
    pub fn pose(self, placement: Placement) -> Pose {
        let Placement { location, rotation } = placement;
        Pose { position: self.point(location), rotation: self.rotation(rotation) }
    }
}
