//! Placing targets that a blow touches, and targets that it just clears.

use glam::Vec3;
use rigforge_rig::Random;
use serde::Deserialize;

use super::trail::Trail;
use super::{Performance, Trial};
use crate::profile::Window;

/// A cleared target's gap to the striker at its nearest.
const LEAST_CLEARANCE_M: f32 = 0.002;
const MOST_CLEARANCE_M: f32 = 0.15;
/// Most places near a striker are touched at another moment, so many are tried for each one kept.
const TRIES: usize = 50;

/// A sphere that moves straight.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// At clip time 0, in model space.
    pub center: Vec3,
    /// In metres.
    pub radius: f32,
    /// In metres a second.
    #[serde(default)]
    pub velocity: Vec3,
}

impl Target {
    /// Whether its numbers are finite and of a size that can be played.
    pub fn is_valid(&self) -> bool {
        let is_modest = |vector: Vec3| vector.abs().cmple(Vec3::splat(1e6)).all();
        is_modest(self.center) && is_modest(self.velocity) && (0.0..=1e6).contains(&self.radius)
    }

    /// Where it is at a clip time.
    pub(super) fn center_at(&self, time_s: f32) -> Vec3 {
        self.center + self.velocity * time_s
    }
}

/// Each overlaps a capsule at some moment of the window, by anything from a hair to its whole.
pub(super) fn touched(
    performance: &Performance,
    window: Window,
    trial: &Trial,
    random: &mut Random,
) -> Vec<Target> {
    let inside = |random: &mut Random, touching_m: f32| random.in_ball() * touching_m;
    (0..trial.targets_per_window)
        .map(|_| place(performance, window, trial, random, inside))
        .collect()
}

/// Each comes within 15 cm of the striker in the window, and never within 2 mm.
pub(super) fn cleared(
    performance: &Performance,
    window: Window,
    trial: &Trial,
    truth: &[Trail],
    random: &mut Random,
) -> Vec<Target> {
    let outside = |random: &mut Random, touching_m: f32| {
        random.direction() * (touching_m + random.between(LEAST_CLEARANCE_M, MOST_CLEARANCE_M))
    };
    (0..TRIES * trial.targets_per_window)
        .map(|_| place(performance, window, trial, random, outside))
        .filter(|target| !truth.iter().any(|trail| trail.comes_within(target, LEAST_CLEARANCE_M)))
        .take(trial.targets_per_window)
        .collect()
}

/// A target at `offset` from a random point of a random capsule's axis at a random moment.
fn place(
    performance: &Performance,
    window: Window,
    trial: &Trial,
    random: &mut Random,
    offset: impl Fn(&mut Random, f32) -> Vec3,
) -> Target {
    let time_s = random.between(window.start_s, window.end_s);
    let capsules = performance.capsules(window.striker, time_s);
    // By size, so that a blade gets more targets than its pommel.
    let size = |index: usize| capsules[index].length() + 2.0 * capsules[index].radius;
    let mut pick = random.between(0.0, (0..capsules.len()).map(size).sum());
    let is_picked = |&index: &usize| {
        pick -= size(index);
        pick <= 0.0
    };
    let capsule = capsules[(0..capsules.len()).find(is_picked).unwrap_or(0)];

    let on_axis = capsule.a.lerp(capsule.b, random.unit());
    let then = on_axis + offset(random, capsule.radius + trial.target_radius_m);
    let velocity = random.direction() * trial.target_speed_mps;
    Target { center: then - velocity * time_s, radius: trial.target_radius_m, velocity }
}
