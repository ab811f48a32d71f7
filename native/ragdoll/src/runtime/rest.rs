//! Telling when a limp body has come to rest.

use rigforge_plan::Velocity;
use rigforge_rig::{Result, percentile};

use super::{Ragdoll, expect_count, invalid, per_second};
use crate::profile::MAX_BODIES;

const SMOOTHING_S: f32 = 0.2;

/// One character's count towards sleep. A hit starts it again, and so do bodies that wake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settling {
    /// Slower than this is still. Zero never sleeps.
    pub settle_speed_mps: f32,
    /// How long it must be still. Zero never sleeps.
    pub settle_time_s: f32,
    /// The bodies' median speed, smoothed.
    pub speed_mps: f32,
    /// How long that has been low.
    pub still_s: f32,
}

impl Default for Settling {
    fn default() -> Self {
        Self { settle_speed_mps: 0.05, settle_time_s: 0.5, speed_mps: 0.0, still_s: 0.0 }
    }
}

impl Settling {
    /// Starts the count again.
    pub(crate) fn wake(&mut self) {
        self.still_s = 0.0;
    }
}

impl Ragdoll {
    /// Counts one step, and says whether to put the bodies to sleep. It goes by their median
    /// speed, so that one limb that twitches against a limit keeps nobody awake.
    pub fn settle(
        &self,
        velocities: &[Velocity],
        step_s: f32,
        state: &mut Settling,
    ) -> Result<bool> {
        expect_count("velocities", velocities.len(), self.bodies.len())?;
        per_second(step_s)?;
        let mut speeds = [0.0; MAX_BODIES];
        for ((speed, velocity), body) in speeds.iter_mut().zip(velocities).zip(&self.bodies) {
            *speed = velocity.linear.length() + velocity.angular.length() * body.reach / 2.0;
        }
        if !speeds.iter().all(|speed| speed.is_finite()) {
            let cause = "A velocity of the ragdoll is NaN or infinite".to_owned();
            return Err(invalid(cause, "Switch the ragdoll off and on"));
        }
        let median = percentile(&mut speeds[..self.bodies.len()], 0.5);
        state.speed_mps += (median - state.speed_mps) * (1.0 - libm::expf(-step_s / SMOOTHING_S));
        let is_still = state.speed_mps < state.settle_speed_mps;
        state.still_s = if is_still { state.still_s + step_s } else { 0.0 };
        Ok(state.settle_time_s > 0.0 && state.still_s >= state.settle_time_s)
    }
}
