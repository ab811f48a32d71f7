//! A pose against the joints: their angles, their limits and their anchors.

use glam::Quat;
use rigforge_plan::Pose;
use rigforge_rig::Result;

use super::{Link, Ragdoll, expect_count};
use crate::JointReading;
use crate::limits::{Angles, angle_between};
use crate::profile::MAX_BODIES;

impl Ragdoll {
    /// Fills one reading for each joint, and returns the largest `outside_deg`.
    pub fn read_joints(&self, pose: &[Pose], readings: &mut [JointReading]) -> Result<f32> {
        self.expect_pose(pose)?;
        expect_count("joint readings", readings.len(), self.links.len())?;
        for ((child, link), reading) in self.children().zip(&mut *readings) {
            let angles = Angles::of(link.turn(child, pose));
            *reading = JointReading {
                twist_deg: angles.twist.to_degrees(),
                swing_y_deg: angles.swing.x.to_degrees(),
                swing_z_deg: angles.swing.y.to_degrees(),
                outside_deg: link.limits.excess(angles).to_degrees(),
            };
        }
        Ok(readings.iter().map(|reading| reading.outside_deg).fold(0.0, f32::max))
    }

    /// Makes `pose` the nearest one with every joint closed and inside its limits. The hips stay,
    /// and what hangs from a corrected joint goes with it.
    pub fn clamp_to_limits(&self, pose: &mut [Pose]) -> Result<()> {
        self.expect_pose(pose)?;
        let mut turns = [Quat::IDENTITY; MAX_BODIES];
        for (child, link) in self.children() {
            turns[child] = link.limits.clamp(Angles::of(link.turn(child, pose))).to_quat();
        }
        for (child, link) in self.children() {
            let back = Pose { rotation: turns[child].conjugate(), ..Pose::default() };
            pose[child] = pose[link.parent] * link.on_parent * back * link.on_child.inverse();
        }
        Ok(())
    }

    /// Moves each body onto its joint, without turning it, and returns the farthest move in metres.
    ///
    /// Clips stretch bones and bend those between two bodies, which a ragdoll cannot. Going limp
    /// from such a pose as it is would jerk the joints shut.
    pub fn close_joints(&self, pose: &mut [Pose]) -> Result<f32> {
        self.expect_pose(pose)?;
        let mut farthest = 0.0_f32;
        for (child, link) in self.children() {
            let gap = link.gap(child, pose);
            pose[child].position += gap;
            farthest = farthest.max(gap.length());
        }
        Ok(farthest)
    }

    /// Between the two anchors of any joint, in metres.
    pub(crate) fn widest_gap(&self, pose: &[Pose]) -> f32 {
        self.children().map(|(child, link)| link.gap(child, pose).length()).fold(0.0, f32::max)
    }

    /// How far any joint has turned between two poses, in radians. It needs no joint frames.
    pub(crate) fn widest_turn(&self, from: &[Pose], to: &[Pose]) -> f32 {
        let turned = |(child, link): (usize, &Link)| {
            let [a, b] =
                [from, to].map(|p| p[link.parent].rotation.conjugate() * p[child].rotation);
            angle_between(a, b)
        };
        self.children().map(turned).fold(0.0, f32::max)
    }

    /// Each body but the hips, with the joint that it hangs by.
    pub(super) fn children(&self) -> impl Iterator<Item = (usize, &Link)> {
        (1..).zip(&self.links)
    }
}

impl Link {
    fn gap(&self, child: usize, pose: &[Pose]) -> glam::Vec3 {
        pose[self.parent].transform_point(self.on_parent.position)
            - pose[child].transform_point(self.on_child.position)
    }
}
