//! Numbers that are each finite can overflow together. None of those may reach an engine.

use glam::Vec4;

use super::{RagdollOrder, RagdollStatus, RigidPose};

impl RigidPose {
    pub(super) fn is_finite(&self) -> bool {
        self.position.is_finite() && Vec4::from(self.rotation).is_finite()
    }
}

impl RagdollStatus {
    pub(super) fn is_finite(&self) -> bool {
        self.closing_m.is_finite() && self.rise_root.is_finite()
    }
}

impl RagdollOrder {
    pub(super) fn is_finite(&self) -> bool {
        self.pose.is_finite()
            && (self.linear_velocity + self.angular_velocity).is_finite()
            && (Vec4::from(self.target_rotation) + self.spring + self.damper).is_finite()
    }
}
