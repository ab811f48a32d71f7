//! The usual ways of detecting melee hits, to compare with. All see targets only on frames.
//!
//! The two sweeps are given the exact window, which an animation event would not give them.

use glam::Vec3;
use rigforge_rig::Capsule;

use super::trail::{Trail, way};
use super::{Method, Performance, Target};
use crate::profile::Window;

/// Sweeps overlap in steps of half a radius, but no more than this many in a frame.
const MOST_STEPS: f32 = 64.0;

/// Whether `method` hits each target, given frames at `times_s`.
pub(super) fn hit_in_window(
    method: Method,
    performance: &Performance,
    window: Window,
    targets: &[Target],
    times_s: &[f32],
) -> Vec<bool> {
    let frames: Vec<Vec<Capsule>> =
        times_s.iter().map(|&time_s| performance.capsules(window.striker, time_s)).collect();
    let mut trails: Vec<Trail> = frames[0].iter().map(|_| Trail::default()).collect();
    for (three, times_s) in frames.windows(3).zip(times_s.windows(3)) {
        let (before_s, now_s) = (times_s[1], times_s[2]);
        let share = |time_s: f32| (time_s - before_s) / (now_s - before_s);
        let (from, to) = (share(window.start_s).max(0.0), share(window.end_s).min(1.0));
        for (index, trail) in trails.iter_mut().enumerate().filter(|_| from <= to) {
            let [earlier, before, now] = [0, 1, 2].map(|frame| three[frame][index]);
            if method == Method::Trigger {
                if to == 1.0 {
                    trail.push(now, now_s);
                }
                continue;
            }
            let along = |s: f32, end: fn(&Capsule) -> Vec3| {
                let bend = (end(&now) + end(&earlier)) * 0.5 - end(&before);
                let bend = if method == Method::Curve { bend } else { Vec3::ZERO };
                end(&before).lerp(end(&now), s) - bend * s * (1.0 - s)
            };
            let at = |s: f32| Capsule { a: along(s, |c| c.a), b: along(s, |c| c.b), ..now };
            let way_m = way(&before, &at(0.5)) + way(&at(0.5), &now);
            let steps =
                ((way_m / (0.5 * now.radius)).min(MOST_STEPS) * (to - from)).ceil().max(1.0);
            for step in 0..=steps as u32 {
                trail.push(at(from + (to - from) * step as f32 / steps), now_s);
            }
        }
    }
    let is_hit = |target: &Target| trails.iter().any(|trail| trail.comes_within(target, 0.0));
    targets.iter().map(is_hit).collect()
}
