//! Rigid poses, and the way into Unity's space.

use std::ops::Mul;

use glam::{Affine3A, Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A point or direction of model space in Unity's, or back: Unity's importers mirror X.
pub fn to_unity(vector: Vec3) -> Vec3 {
    vector.with_x(-vector.x)
}

/// A place and a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// In metres.
    pub position: Vec3,
    /// Of unit length.
    pub rotation: Quat,
}

impl Pose {
    /// A bone of model space in Unity's, with scale, mirroring and shear taken out. `None` if it
    /// is scaled to nothing.
    pub fn of_bone(bone: &Affine3A) -> Option<Self> {
        let mut axes = Mat3::from(bone.matrix3) / rigforge_rig::largest_scale(bone);
        axes.x_axis *= axes.determinant().signum();
        // Higham's iteration for the polar decomposition, which gives the nearest rotation.
        for _ in 0..32 {
            let before = axes;
            axes = (axes + axes.try_inverse()?.transpose()) * 0.5;
            if axes.abs_diff_eq(before, 1e-4) {
                break;
            }
        }
        let turn = Quat::from_mat3(&axes).normalize();
        let rotation = Quat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w);
        Some(Self { position: to_unity(bone.translation.into()), rotation }).filter(Self::is_valid)
    }

    /// From the pose's own space to the one that it stands in.
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// The pose that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }

    /// Whether it is finite, and its rotation is one.
    pub fn is_valid(&self) -> bool {
        self.position.is_finite() && (self.rotation.length_squared() - 1.0).abs() < 1e-2
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self {
            position: self.transform_point(inner.position),
            rotation: (self.rotation * inner.rotation).normalize(),
        }
    }
}

/// How a body moves, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Velocity {
    /// Of its centre of mass, in m/s.
    pub linear: Vec3,
    /// In rad/s.
    pub angular: Vec3,
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_bone_carries_points_as_it_did_before_the_mirror() {
        let turn = Quat::from_scaled_axis(vec3(0.3, -1.1, 0.7));
        let bone = Affine3A::from_rotation_translation(turn, vec3(1.0, 2.0, 3.0));
        let point = vec3(0.2, 0.5, -0.4);
        for scale in [Vec3::ONE, Vec3::splat(0.01), vec3(-100.0, 30.0, 2.0)] {
            let pose = Pose::of_bone(&(bone * Affine3A::from_scale(scale))).unwrap();
            let expected = to_unity(bone.transform_point3(point));
            assert!(pose.transform_point(to_unity(point)).distance(expected) < 1e-5, "{scale}");
        }
    }

    #[test]
    fn a_bone_scaled_to_nothing_has_no_pose() {
        for scale in [Vec3::ZERO, vec3(1.0, 0.0, 1.0), Vec3::NAN] {
            assert_eq!(Pose::of_bone(&Affine3A::from_scale(scale)), None);
        }
    }
}
