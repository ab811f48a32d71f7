//! A pose as it crosses the C ABI.

use glam::{Affine3A, Vec3};

/// From a bone's space to the world's. A matrix, since bones may be stretched or mirrored.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The bone's X axis, as long as its scale.
    pub x_axis: Vec3,
    /// Its Y axis.
    pub y_axis: Vec3,
    /// Its Z axis.
    pub z_axis: Vec3,
    /// Its origin, in metres.
    pub position: Vec3,
}

impl From<Affine3A> for Pose {
    #[inline]
    fn from(matrix: Affine3A) -> Self {
        Self {
            x_axis: matrix.x_axis.into(),
            y_axis: matrix.y_axis.into(),
            z_axis: matrix.z_axis.into(),
            position: matrix.translation.into(),
        }
    }
}

impl From<Pose> for Affine3A {
    #[inline]
    fn from(pose: Pose) -> Self {
        let Pose { x_axis, y_axis, z_axis, position } = pose;
        Self::from_cols(x_axis.into(), y_axis.into(), z_axis.into(), position.into())
    }
}
