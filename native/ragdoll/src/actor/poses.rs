//! Poses over time.

use glam::Quat;
use rigforge_plan::Pose;

use super::types::RigidPose;
use crate::limits::rotation_vector;

/// Every body at two moments.
#[derive(Clone, Debug)]
pub(super) struct Motion {
    pub(super) before: Vec<Pose>,
    pub(super) now: Vec<Pose>,
}

impl Motion {
    pub(super) fn still(pose: &[Pose]) -> Self {
        Self { before: pose.to_vec(), now: pose.to_vec() }
    }

    /// Makes now the past.
    pub(super) fn age(&mut self) {
        self.before.copy_from_slice(&self.now);
    }

    pub(super) fn stand_in(&mut self, pose: &[Pose]) {
        self.now.copy_from_slice(pose);
        self.age();
    }

    /// At 0 it is before, and at 1 now.
    pub(super) fn at(&self, body: usize, share: f32) -> Pose {
        blend(self.before[body], self.now[body], share)
    }
}

/// A share beyond 0 or 1 carries the motion on.
pub(super) fn blend(from: Pose, to: Pose, share: f32) -> Pose {
    let turn = rotation_vector(from.rotation.conjugate() * to.rotation) * share;
    Pose {
        position: from.position + (to.position - from.position) * share,
        rotation: (from.rotation * Quat::from_scaled_axis(turn)).normalize(),
    }
}

/// `inner` as `outer` sees it. Subtracting first keeps the precision far from the origin.
pub(super) fn seen_from(outer: Pose, inner: Pose) -> Pose {
    let back = outer.rotation.conjugate();
    Pose { position: back * (inner.position - outer.position), rotation: back * inner.rotation }
}

/// From 0 to 1, starting and ending at rest.
pub(super) fn eased(elapsed_s: f32, duration_s: f32) -> f32 {
    let share = if elapsed_s < duration_s { elapsed_s / duration_s } else { 1.0 };
    share * share * (3.0 - 2.0 * share)
}

impl From<Pose> for RigidPose {
    fn from(Pose { position, rotation }: Pose) -> Self {
        Self { position, rotation: rotation.into() }
    }
}

impl From<RigidPose> for Pose {
    fn from(RigidPose { position, rotation }: RigidPose) -> Self {
        Self { position, rotation: Quat::from_array(rotation) }
    }
}
