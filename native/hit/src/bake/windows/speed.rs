//! The speed rule: a striker is live while it is near its top speed.

use glam::Vec3;
use rigforge_rig::{Clip, fit};

use super::trace::{self, SAMPLES_PER_FRAME};
use super::{Finder, Stretch};
use crate::bake::candidates::Candidate;

/// A run must reach this share of the clip's top speed. A wind-up is fast, but mostly not that fast.
const LEAST_PEAK: f32 = 0.7;

pub(super) fn windows(
    finder: &Finder,
    clip: &Clip,
    candidate: &Candidate,
    lead_in_s: f32,
) -> Vec<Stretch> {
    let settings = finder.settings;
    let capsules = fit::capsules_around(&candidate.faces, settings.max_capsules as usize);
    let ends: Vec<Vec3> = capsules.iter().flat_map(|capsule| [capsule.a, capsule.b]).collect();
    let times_s = clip.sample_times_s(SAMPLES_PER_FRAME as f32);
    let poses = trace::poses(&finder.rig.skeleton, clip, candidate.bone, &times_s);
    let steps = trace::steps(&poses, &ends);
    let speed = |(step, is_jump): (&f32, bool)| if is_jump { 0.0 } else { step / times_s[1] };
    let speeds: Vec<f32> = steps.iter().zip(trace::jumps(&poses, &ends)).map(speed).collect();

    let top = speeds.iter().copied().fold(0.0, f32::max);
    let is_active = |speed: &f32| *speed > 0.0 && *speed >= settings.active_above * top;
    let mut stretches = Vec::new();
    let mut first = 0;
    for run in speeds.chunk_by(|a, b| is_active(a) == is_active(b)) {
        let peak = run.iter().copied().fold(0.0, f32::max);
        if is_active(&peak) && peak >= settings.slowest_blow_mps && peak >= LEAST_PEAK * top {
            stretches.push(((times_s[first] - lead_in_s).max(0.0), times_s[first + run.len()]));
        }
        first += run.len();
    }
    stretches
}
