//! How many targets each way of detecting hits misses, and how many it hits that it should not.
//!
//! The judge is the true animation, sampled every millimetre or so with plain scalar geometry. It
//! shares nothing with the runtime, which is played through its public interface as a game would.

mod baselines;
mod performance;
mod replay;
mod targets;
mod trail;

use std::sync::Arc;

use rigforge_rig::{Progress, Random, Result, Rig};
use serde::Serialize;

pub use performance::{Partner, Performance, Staging};
pub use replay::{TargetHit, play};
pub use targets::Target;

use crate::profile::{Profile, Window};
use crate::world::Model;
use trail::Trail;

/// Each blow is replayed with its frames shifted by these shares of a frame.
const PHASES: [f32; 4] = [0.0, 0.25, 0.5, 0.75];

/// A way of detecting hits. All get the same capsules and windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Overlaps where the striker is on each frame.
    Trigger,
    /// Stepped overlaps on the straight line from the last frame.
    Straight,
    /// Stepped overlaps on the parabola through the last three frames.
    Curve,
    /// The runtime.
    Rigforge,
}

impl Method {
    /// From the plainest to the runtime.
    const ALL: [Self; 4] = [Self::Trigger, Self::Straight, Self::Curve, Self::Rigforge];
}

/// What to measure.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Frames a second.
    pub frame_rates: Vec<u32>,
    /// So many that are touched, and as many that are cleared.
    pub targets_per_window: usize,
    /// Targets are spheres.
    pub target_radius_m: f32,
    /// Each moves straight at this speed, in a direction of its own.
    pub target_speed_mps: f32,
    /// What the attacker does besides attacking.
    pub staging: Staging,
}

impl Trial {
    /// Still targets, and an attacker who only attacks.
    pub fn standard(settings: &crate::Settings) -> Self {
        Self {
            frame_rates: vec![15, 30, 60],
            targets_per_window: 1500,
            target_radius_m: settings.smallest_target_cm / 100.0,
            target_speed_mps: 0.0,
            staging: Staging::default(),
        }
    }
}

/// One method at one frame rate.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Measured {
    /// How hits were detected.
    pub method: Method,
    /// Frames a second.
    pub fps: u32,
    /// Of the targets that the striker really touches, over all windows.
    pub miss_pct: f32,
    /// Of the targets that it clears by 2 mm to 15 cm, over all windows.
    pub false_pct: f32,
    /// Misses in the clip that has the most.
    pub worst_miss_pct: f32,
    /// False hits in the clip that has the most.
    pub worst_false_pct: f32,
    /// The clip with the most misses, if any has one.
    pub worst_clip: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    touched: usize,
    missed: usize,
    cleared: usize,
    falsely_hit: usize,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self {
            touched: self.touched + other.touched,
            missed: self.missed + other.missed,
            cleared: self.cleared + other.cleared,
            falsely_hit: self.falsely_hit + other.falsely_hit,
        }
    }

    fn miss_pct(&self) -> f32 {
        100.0 * self.missed as f32 / self.touched.max(1) as f32
    }

    fn false_pct(&self) -> f32 {
        100.0 * self.falsely_hit as f32 / self.cleared.max(1) as f32
    }
}

/// Replays every window of a profile that was baked from `rig`. With no window there is no result.
pub fn measure(
    rig: &Rig,
    profile: &Profile,
    trial: &Trial,
    progress: &Progress,
) -> Result<Vec<Measured>> {
    let model = Arc::new(Model::new(&rig.skeleton, profile)?);
    let clips = profile.clips.iter().enumerate();
    let windows: Vec<(usize, Window)> = clips
        .flat_map(|(index, clip)| clip.windows.iter().map(move |&window| (index, window)))
        .collect();
    let rows: Vec<(Method, u32)> = Method::ALL
        .iter()
        .flat_map(|&method| trial.frame_rates.iter().map(move |&fps| (method, fps)))
        .collect();

    let tallies = progress.each("Measuring misses", &windows, |&(clip, window)| {
        let performance =
            Performance { rig, profile, model: &model, clip, staging: &trial.staging };
        tally_window(&performance, window, trial, &rows)
    })?;

    let summary = |(row, &(method, fps)): (usize, &(Method, u32))| {
        let mut by_clip = vec![Tally::default(); profile.clips.len()];
        for (&(clip, _), tallies) in windows.iter().zip(&tallies) {
            by_clip[clip] = by_clip[clip].plus(tallies[row]);
        }
        let all = by_clip.iter().copied().fold(Tally::default(), Tally::plus);
        let missing = by_clip.iter().zip(&profile.clips).filter(|(tally, _)| tally.missed > 0);
        let worst = missing.max_by(|a, b| a.0.miss_pct().total_cmp(&b.0.miss_pct()));
        (all.touched > 0).then(|| Measured {
            method,
            fps,
            miss_pct: all.miss_pct(),
            false_pct: all.false_pct(),
            worst_miss_pct: worst.map_or(0.0, |(tally, _)| tally.miss_pct()),
            worst_false_pct: by_clip.iter().map(Tally::false_pct).fold(0.0, f32::max),
            worst_clip: worst.map(|(_, clip)| clip.name.clone()),
        })
    };
    Ok(rows.iter().enumerate().filter_map(summary).collect())
}

fn tally_window(
    performance: &Performance,
    window: Window,
    trial: &Trial,
    rows: &[(Method, u32)],
) -> Result<Vec<Tally>> {
    let truth = Trail::of_true_motion(performance, window, trial.target_speed_mps);
    let mut random = Random::new(u64::from(window.start_s.to_bits()));
    let touched = targets::touched(performance, window, trial, &mut random);
    let all =
        [touched.as_slice(), &targets::cleared(performance, window, trial, &truth, &mut random)]
            .concat();

    let tally_row = |&(method, fps): &(Method, u32)| {
        PHASES.iter().try_fold(Tally::default(), |sum, &phase| {
            let times_s = frames_around(window, fps as f32, phase);
            let hit = match method {
                Method::Rigforge => replay::hit_in_window(performance, window, &all, &times_s)?,
                _ => baselines::hit_in_window(method, performance, window, &all, &times_s),
            };
            let (of_touched, of_cleared) = hit.split_at(touched.len());
            Ok(sum.plus(Tally {
                touched: of_touched.len(),
                missed: of_touched.iter().filter(|&&is_hit| !is_hit).count(),
                cleared: of_cleared.len(),
                falsely_hit: of_cleared.iter().filter(|&&is_hit| is_hit).count(),
            }))
        })
    };
    rows.iter().map(tally_row).collect()
}

/// The frames at times `(k + phase) / fps` that span the window, with two before it for history.
fn frames_around(window: Window, fps: f32, phase: f32) -> Vec<f32> {
    let first = (window.start_s * fps - phase).floor() as i32 - 2;
    let last = (window.end_s * fps - phase).ceil() as i32;
    (first..=last).map(|frame| (frame as f32 + phase) / fps).collect()
}
