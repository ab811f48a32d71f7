//! A physics step: the drives, the pairs that pass through each other, and sleep.

use rigforge_rig::Result;

use super::{Actor, RagdollOrder, RagdollStatus, RagdollWish, RigidPose, State};
use crate::runtime::{expect_count, per_second};

/// A sleeping body moves by nothing at all.
const WOKEN_M: f32 = 1e-4;

impl Actor {
    /// Takes the bodies before a step of `step_s`, and fills their orders. While they are out of
    /// the world it only keeps time.
    pub fn guide(
        &mut self,
        wish: &RagdollWish,
        step_s: f32,
        bodies: &[RigidPose],
        orders: &mut [RagdollOrder],
    ) -> Result<RagdollStatus> {
        wish.validate()?;
        per_second(step_s)?;
        expect_count("poses", bodies.len(), self.model.body_count())?;
        expect_count("orders", orders.len(), self.model.body_count())?;
        self.step_s = step_s;
        self.lag_s -= step_s;
        if !self.is_simulated() {
            return self.status(0);
        }
        if !self.read_bodies(bodies) {
            return self.break_down();
        }
        let status = self.order_step(wish, orders).ok().filter(RagdollStatus::is_finite);
        let is_driven = self.state == State::Powered;
        match status {
            Some(status) if !is_driven || orders.iter().all(RagdollOrder::is_finite) => Ok(status),
            _ => {
                orders.fill(RagdollOrder::default());
                self.break_down()
            }
        }
    }

    fn order_step(
        &mut self,
        wish: &RagdollWish,
        orders: &mut [RagdollOrder],
    ) -> Result<RagdollStatus> {
        let has_settled = self.state == State::Limp && self.settle(wish)?;
        if self.state == State::Powered {
            self.drive(wish, orders)?;
        }
        self.sort_out_overlaps()?;
        orders.iter_mut().zip(&self.ignored).for_each(|(order, &mask)| order.ignored = mask);
        self.simulated.age();
        self.status(if has_settled { RagdollStatus::SETTLED } else { 0 })
    }

    /// Whether it falls asleep now.
    fn settle(&mut self, wish: &RagdollWish) -> Result<bool> {
        let (ragdoll, moved) = (&self.model.ragdoll, &self.simulated);
        if self.is_asleep {
            let travel = |body: usize| ragdoll.travel(body, moved.before[body], moved.now[body]);
            if (0..moved.now.len()).any(|body| travel(body) > WOKEN_M) {
                self.wake();
            }
            return Ok(false);
        }
        let velocities = &mut self.scratch.velocities;
        ragdoll.velocities(&moved.before, &moved.now, self.step_s, velocities)?;
        self.settling.settle_speed_mps = wish.settle_speed_mps;
        self.settling.settle_time_s = wish.settle_time_s;
        self.is_asleep = ragdoll.settle(velocities, self.step_s, &mut self.settling)?;
        Ok(self.is_asleep)
    }

    fn drive(&mut self, wish: &RagdollWish, orders: &mut [RagdollOrder]) -> Result<()> {
        self.guided.age();
        self.foresee(-self.lag_s)?;
        for (tone, part) in self.tones.iter_mut().zip(&self.model.profile.parts[1..]) {
            tone.strength = wish.strengths[part.region as usize];
        }
        let (before, after) = (&self.guided.before, &self.guided.now);
        let muscles = &mut self.scratch.muscles;
        self.model.ragdoll.muscles(before, after, self.step_s, &mut self.tones, muscles)?;
        orders[0].pose = after[0].into();
        for ((order, muscle), tone) in orders[1..].iter_mut().zip(muscles).zip(&self.tones) {
            order.target_rotation = muscle.target_rotation.into();
            order.spring = muscle.drive.position_spring;
            order.damper = muscle.drive.position_damper;
            order.gravity = 1.0 - tone.strength;
        }
        let (ragdoll, velocities) = (&self.model.ragdoll, &mut self.scratch.velocities);
        ragdoll.velocities(before, after, self.step_s, velocities)?;
        for (body, order) in orders.iter_mut().enumerate() {
            let change = [self.guided_velocities[body], velocities[body]];
            let boost = ragdoll.boost(body, change, self.step_s, &self.tones);
            (order.linear_velocity, order.angular_velocity) = (boost.linear, boost.angular);
        }
        self.guided_velocities.copy_from_slice(velocities);
        Ok(())
    }

    /// Limp, a pair collides again once it has parted. Powered, a pair that the animation has put
    /// inside each other stays ignored, since it will do so again.
    fn sort_out_overlaps(&mut self) -> Result<()> {
        let (ragdoll, overlaps) = (&self.model.ragdoll, &mut self.scratch.overlaps);
        if self.state == State::Powered {
            ragdoll.overlaps(&self.guided.now, overlaps)?;
            self.ignored.iter_mut().zip(overlaps).for_each(|(mask, now)| *mask |= *now);
        } else if !self.is_asleep && self.ignored.iter().any(|&mask| mask != 0) {
            ragdoll.overlaps(&self.simulated.now, overlaps)?;
            self.ignored.iter_mut().zip(overlaps).for_each(|(mask, now)| *mask &= *now);
        }
        Ok(())
    }
}
