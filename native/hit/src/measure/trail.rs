//! A striker's capsules at many moments, and whether a target comes near any of them.

use rigforge_rig::Capsule;

use super::{Performance, Target};
use crate::profile::Window;

/// The true motion is sampled so that neither striker nor target goes farther between two samples.
/// Passing a 5 cm target, the nearest sample is then within 0.01 mm of the nearest approach.
const FINEST_STEP_M: f32 = 0.002;
/// But no step is halved below this, nor below this share of a long window, which bounds memory.
const SHORTEST_STEP_S: f32 = 1e-5;
const SMALLEST_SHARE: f32 = 1e-6;

/// One capsule at a row of moments.
#[derive(Default)]
pub(super) struct Trail {
    stops: Vec<Stop>,
}

struct Stop {
    capsule: Capsule,
    /// The time at which targets are looked up.
    time_s: f32,
    /// No point of the surface has gone farther than this since the first stop.
    way_m: f32,
}

impl Trail {
    /// A trail for each of the striker's capsules, through the whole window.
    pub(super) fn of_true_motion(
        performance: &Performance,
        window: Window,
        target_speed_mps: f32,
    ) -> Vec<Self> {
        let at = |time_s: f32| (time_s, performance.capsules(window.striker, time_s));
        // The clip's frames are among the samples, since the path has its corners there.
        let seeds_s = window.sample_times_s(&performance.rig.clips[performance.clip], 4.0);
        let mut ahead: Vec<(f32, Vec<Capsule>)> = seeds_s.into_iter().rev().map(at).collect();
        let mut trails: Vec<Self> = ahead[0].1.iter().map(|_| Self::default()).collect();
        let shortest_s = SHORTEST_STEP_S.max(SMALLEST_SHARE * (window.end_s - window.start_s));
        while let Some((time_s, capsules)) = ahead.pop() {
            let is_far = |(trail, capsule): (&Self, &Capsule)| {
                let last = trail.stops.last()?;
                let step_m =
                    way(&last.capsule, capsule) + target_speed_mps * (time_s - last.time_s);
                let middle_s = last.time_s.midpoint(time_s);
                let can_halve = time_s - last.time_s > shortest_s
                    && middle_s > last.time_s
                    && middle_s < time_s;
                (step_m > FINEST_STEP_M && can_halve).then_some(middle_s)
            };
            match trails.iter().zip(&capsules).find_map(is_far) {
                Some(middle_s) => ahead.extend([(time_s, capsules), at(middle_s)]),
                None => {
                    trails.iter_mut().zip(capsules).for_each(|(trail, c)| trail.push(c, time_s))
                }
            }
        }
        trails
    }

    pub(super) fn push(&mut self, capsule: Capsule, time_s: f32) {
        let way_m = self.stops.last().map_or(0.0, |last| last.way_m + way(&last.capsule, &capsule));
        self.stops.push(Stop { capsule, time_s, way_m });
    }

    /// Whether the gap to the target is `gap_m` or less at any stop.
    pub(super) fn comes_within(&self, target: &Target, gap_m: f32) -> bool {
        let speed_mps = target.velocity.length();
        let closing = |stop: &Stop| stop.way_m + speed_mps * stop.time_s;
        let mut rest = &self.stops[..];
        while let [stop, later @ ..] = rest {
            let spare_m =
                stop.capsule.distance(target.center_at(stop.time_s)) - target.radius - gap_m;
            if spare_m <= 0.0 {
                return true;
            }
            // Stops that the two cannot have closed the gap by need not be looked at.
            let is_too_soon = |next: &Stop| closing(next) - closing(stop) < 0.99 * spare_m;
            rest = if later.last().is_none_or(is_too_soon) {
                &[]
            } else {
                &later[later.partition_point(is_too_soon)..]
            };
        }
        false
    }
}

/// The most that any point of the surface moves from one capsule to the other.
pub(super) fn way(from: &Capsule, to: &Capsule) -> f32 {
    from.a.distance(to.a).max(from.b.distance(to.b)) + (from.radius - to.radius).abs()
}
