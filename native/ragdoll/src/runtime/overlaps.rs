//! Bodies that a pose puts inside each other. Animators let an arm sink into the chest, and the
//! solver would throw it out, so such a pair is ignored until it has come apart.

use parry3d::query::intersection_test;
use rigforge_plan::Pose;
use rigforge_rig::Result;

use super::{Ragdoll, expect_count};
use crate::solid::parry_pose;

/// Shapes are grown by this much, so that a pair has clearly parted before it collides again.
pub(super) const MARGIN_M: f32 = 0.001;

impl Ragdoll {
    /// Sets bit `b` of `overlaps[a]`, for `b < a`, where two bodies overlap that would collide.
    ///
    /// Ignore these pairs on going limp. After each step, keep only the bits that are still set.
    pub fn overlaps(&self, pose: &[Pose], overlaps: &mut [u64]) -> Result<()> {
        self.expect_pose(pose)?;
        expect_count("overlap masks", overlaps.len(), self.bodies.len())?;
        for (a, mask) in overlaps.iter_mut().enumerate() {
            *mask = (0..a).filter(|&b| self.overlap(pose, a, b)).map(|b| 1 << b).sum();
        }
        Ok(())
    }

    /// The pairs that overlap in any of the poses.
    pub(crate) fn overlapping_pairs<'a>(
        &self,
        poses: impl IntoIterator<Item = &'a [Pose]> + Clone,
    ) -> Vec<[usize; 2]> {
        let pairs = (0..self.bodies.len()).flat_map(|a| (0..a).map(move |b| [b, a]));
        pairs.filter(|&[b, a]| poses.clone().into_iter().any(|p| self.overlap(p, a, b))).collect()
    }

    fn overlap(&self, pose: &[Pose], a: usize, b: usize) -> bool {
        if self.bodies[a].passes_through >> b & 1 == 1 {
            return false;
        }
        // In one body's space, which keeps the precision far from the origin.
        let from_b = pose[a].inverse() * pose[b];
        self.bodies[b].solids.iter().any(|(other, other_shape)| {
            let other = other.carried_by(from_b);
            self.bodies[a].solids.iter().any(|(own, own_shape)| {
                let (here, there) = (parry_pose(own.pose), parry_pose(other.pose));
                let reach = own.reach() + other.reach() + 4.0 * MARGIN_M;
                own.pose.position.distance(other.pose.position) <= reach
                    && intersection_test(&here, &**own_shape, &there, &**other_shape)
                        .is_ok_and(|found| found.intersecting)
            })
        })
    }
}
