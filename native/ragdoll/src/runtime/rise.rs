//! Getting up.

use glam::{Quat, Vec3};
use rigforge_plan::Pose;
use rigforge_rig::Result;

use super::Ragdoll;

/// How a lying character gets up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rise {
    /// Whether its belly is turned to the sky.
    pub is_face_up: bool,
    /// For the model's root: upright, with the hips above where they lie, and the soles as low as the
    /// lowest shape. From its back a biped rises towards its feet, from its belly towards its head.
    pub root: Pose,
}

impl Ragdoll {
    /// Decides it from how the chest and the hips lie.
    pub fn rise(&self, pose: &[Pose]) -> Result<Rise> {
        self.expect_pose(pose)?;
        let turn = |body: usize| pose[body].rotation * self.bodies[body].bind.rotation.conjugate();
        let carried = |direction: Vec3| (turn(0) * direction + turn(self.chest) * direction) / 2.0;

        // A biped's belly looks ahead, and a quadruped's down.
        let [hips, chest] = [0, self.chest].map(|body| &self.bodies[body]);
        let spine = chest.bind.transform_point(chest.center_of_mass) - hips.bind.position;
        let is_upright = self.chest == 0 || spine.y.abs() >= spine.dot(self.ahead).abs();
        let belly = if is_upright { self.ahead } else { Vec3::NEG_Y };

        let (ahead, up) = (carried(self.ahead), carried(Vec3::Y));
        let heading = (ahead - up * ahead.y).with_y(0.0).normalize_or(self.ahead);
        let yaw = libm::atan2f(self.ahead.cross(heading).y, self.ahead.dot(heading));
        let rotation = Quat::from_rotation_y(yaw);
        let level = pose[0].position - rotation * hips.bind.position;
        let root = Pose { position: level.with_y(self.lowest_y(pose) - self.sole_y), rotation };
        Ok(Rise { is_face_up: carried(belly).y > 0.0, root })
    }
}
