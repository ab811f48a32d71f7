//! How the ground must move under one cycle for its planted feet to keep still.

use glam::{Affine3A, Vec2};

use super::{MOMENTS, SAMPLES};
use crate::maths::{ramp, to_plan, turned, turned_back};
use crate::profile::{BONES_PER_LEG, Profile};
use crate::runtime::Pose;

/// A sole below this is on the floor.
const CONTACT_M: f32 = 0.02;
/// Shares of a contact from its nearer end, between which a foot comes to count in full.
const GIVES_WAY: [f32; 2] = [0.03, 0.12];
/// The share of a contact at either end in which a foot rolls on or off, and bears nothing.
const ROLLS: f32 = 0.1;
const SAMPLES_PER_MOMENT: usize = SAMPLES / MOMENTS;

/// A [`Node`](super::Node)'s `travel` and `planted` for a cycle's poses, of a body that goes `way`.
pub(super) fn travel(profile: &Profile, poses: &[Pose], way: Vec2) -> ([Vec2; MOMENTS], u32) {
    let mut sums = [(Vec2::ZERO, 0.0); SAMPLES];
    let treads: Vec<_> =
        (0..profile.legs.len()).map(|leg| treads(profile, poses, leg, way)).collect();
    // A blend of unlike strides may hover; its lowest moments then have to do.
    let backwards = treads.iter().flatten().filter(|tread| tread.1.y > 0.0);
    let lowest = backwards.map(|tread| tread.0).fold(f32::MAX, f32::min);
    let low = CONTACT_M.max(lowest + 0.25 * CONTACT_M);
    let mut bearing = Vec::new();
    for treads in &treads {
        let is_down = |at: usize| treads[at % SAMPLES].0 < low && treads[at % SAMPLES].1.y > 0.0;
        let length = |start: usize| (start..start + SAMPLES).take_while(|&at| is_down(at)).count();
        let start = (0..SAMPLES).max_by_key(|&start| length(start)).unwrap_or(0);
        let length = length(start);
        for step in 0..length {
            // Of two feet that disagree, the one that is just landing or leaving gives way.
            let inside = (step.min(length - 1 - step) as f32 + 0.5) / length as f32;
            let (at, weight) =
                ((start + step) % SAMPLES, 1e-3 + ramp(inside, GIVES_WAY[0], GIVES_WAY[1]));
            sums[at] = (sums[at].0 + treads[at].1 * weight, sums[at].1 + weight);
            let bears = ((inside - ROLLS) * length as f32 + 0.5).clamp(0.0, 1.0);
            bearing.push((at / SAMPLES_PER_MOMENT, treads[at].1, bears));
        }
    }
    let known = |at: usize| {
        let (sum, weight) = sums[at % SAMPLES];
        (weight > 0.2).then(|| sum / weight)
    };
    // With no foot down, the speed runs evenly from take-off to landing.
    let step = |at: usize| {
        let before = (0..SAMPLES).find_map(|back| Some((back, known(at + SAMPLES - back)?)));
        let after = (0..SAMPLES).find_map(|on| Some((on, known(at + on)?)));
        let ((back, from), (on, to)) = before.zip(after)?;
        Some(from.lerp(to, back as f32 / (back + on).max(1) as f32))
    };
    let samples = |moment: usize| moment * SAMPLES_PER_MOMENT..(moment + 1) * SAMPLES_PER_MOMENT;
    let steps = std::array::from_fn(|moment| samples(moment).filter_map(step).sum::<Vec2>());
    let (drift, mut covered) = (drift(&steps, &bearing), Vec2::ZERO);
    let travel = steps.map(|step| {
        covered += step + drift;
        covered
    });
    let planted = (0..MOMENTS)
        .filter(|&moment| known(samples(moment).start + SAMPLES_PER_MOMENT / 2).is_some());
    (travel, planted.map(|moment| 1 << moment).sum())
}

/// What the steps fall short by in each moment, since feet that roll had a say in them. `bearing`
/// has a moment, a foot's tread in one sample of it, and how much that foot bears.
fn drift(steps: &[Vec2; MOMENTS], bearing: &[(usize, Vec2, f32)]) -> Vec2 {
    let slips = bearing
        .iter()
        .map(|&(moment, tread, bears)| (tread * SAMPLES_PER_MOMENT as f32 - steps[moment]) * bears);
    slips.sum::<Vec2>() / bearing.iter().map(|&(.., bears)| bears).sum::<f32>().max(1e-6)
}

/// How far a cycle's feet take a body that sets out to go `way`.
pub(crate) fn covered(profile: &Profile, poses: &[Pose], way: Vec2) -> Vec2 {
    turned(travel(profile, poses, way).0[MOMENTS - 1], way)
}

/// The direction of that.
pub(crate) fn course(profile: &Profile, poses: &[Pose], way: Vec2) -> Vec2 {
    covered(profile, poses, way).normalize_or(way)
}

/// From each sample to the next: the sole's height, and how far the body moves over it.
fn treads(profile: &Profile, poses: &[Pose], leg: usize, way: Vec2) -> [(f32, Vec2); SAMPLES] {
    let bones = |sample: usize| {
        let thigh = sample % SAMPLES * profile.bone_count() + 1 + leg * BONES_PER_LEG;
        [2, 3, 1].map(|bone| Affine3A::from(poses[thigh + bone]))
    };
    std::array::from_fn(|sample| {
        let [from, to] = profile.legs[leg].tread(&bones(sample), &bones(sample + 1));
        let moved = turned_back(to_plan(from - to, profile.ahead), way);
        (0.5 * (from.y + to.y) - profile.floor_m, moved)
    })
}
