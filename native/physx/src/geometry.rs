//! Shapes and poses, and their forms in PhysX.

use glam::{Quat, Vec3};
use physx_sys::{PxCapsuleGeometry, PxGeometryType, PxQuat, PxTransform, PxVec3};

/// All points within `radius` of the segment from `a` to `b`. A sphere where the two are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// One end of the segment.
    pub a: Vec3,
    /// The other.
    pub b: Vec3,
    /// Greater than zero.
    pub radius: f32,
}

impl Capsule {
    /// PhysX checks nothing in a release build.
    #[track_caller]
    pub(crate) fn assert_valid(&self) {
        let is_finite = self.a.is_finite() && self.b.is_finite() && self.radius.is_finite();
        assert!(is_finite && self.radius > 0.0, "{self:?} must be finite, with a positive radius");
    }

    /// PhysX's capsules lie along X about their origin, so each needs a pose as well.
    pub(crate) fn to_physx(self) -> (PxCapsuleGeometry, PxTransform) {
        let (axis, length) = (self.b - self.a).normalize_and_length();
        let geometry = PxCapsuleGeometry {
            mType: PxGeometryType::eCAPSULE,
            radius: self.radius,
            halfHeight: (length / 2.0).max(f32::MIN_POSITIVE),
        };
        // Either end may point along +X. Taking the nearer keeps the turn well conditioned.
        let axis = axis * axis.x.signum();
        let turn = Quat::from_xyzw(0.0, -axis.z, axis.y, 1.0 + axis.x).normalize();
        (geometry, transform(turn, self.a.midpoint(self.b)))
    }
}

/// A rigid pose.
pub(crate) fn transform(rotation: Quat, position: Vec3) -> PxTransform {
    PxTransform {
        q: PxQuat { x: rotation.x, y: rotation.y, z: rotation.z, w: rotation.w },
        p: vector(position),
    }
}

pub(crate) fn vector(Vec3 { x, y, z }: Vec3) -> PxVec3 {
    PxVec3 { x, y, z }
}
