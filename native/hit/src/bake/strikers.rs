//! Fitting capsules to a striker.

use glam::Affine3A;
use rigforge_rig::fit::{self, Triangle};
use rigforge_rig::{Body, Capsule, Clip, Rig, largest_scale};

use super::candidates::Candidate;
use crate::profile::{Striker, Window};
use crate::settings::Settings;

/// Bounds time and memory for minutes of motion capture. Frames beyond it are passed over evenly,
/// and what that lets out shows in [`Striker::skin_outside_mm`].
const MOST_FACES: usize = 300_000;
/// A fist whose corners all stay this near to the last frame's has not changed.
const SAME_SHAPE_M: f32 = 1e-5;

/// A weapon is fitted as it is; a body part as it is posed on the frames of its `blows`.
pub(super) fn fit(
    rig: &Rig,
    body: &Body,
    candidate: &Candidate,
    blows: &[(&Clip, Window)],
    settings: &Settings,
) -> Striker {
    let mm_per_unit = 1000.0 * largest_scale(&body.stance[candidate.bone]);
    let blows = if candidate.is_held() { &[] } else { blows };
    let shape_at = |&(clip, time_s): &(&Clip, f32)| {
        faces_on_bone(rig, body, candidate.bone, &clip.pose(&rig.skeleton, time_s))
    };
    let (mut frames, mut between) = (Vec::new(), Vec::new());
    for &(clip, window) in blows {
        let mut times_s = clip.sample_times_s(1.0);
        // From the frame on or before the window's start to the one on or after its end.
        let reach_s = 0.99 * times_s[1];
        times_s
            .retain(|time_s| (window.start_s - reach_s..=window.end_s + reach_s).contains(time_s));
        between.extend(times_s.windows(2).map(|pair| (clip, pair[0].midpoint(pair[1]))));
        frames.extend(times_s.into_iter().map(|time_s| (clip, time_s)));
    }

    let stride = (frames.len() * candidate.faces.len()).div_ceil(MOST_FACES).max(1);
    let mut shapes: Vec<Vec<Triangle>> = frames.iter().step_by(stride).map(shape_at).collect();
    shapes.retain(|shape| shape.iter().flatten().all(|corner| corner.is_finite()));
    shapes.dedup_by(|a, b| {
        let mut corners = a.iter().flatten().zip(b.iter().flatten());
        corners.all(|(a, b)| a.distance(*b) * mm_per_unit < 1000.0 * SAME_SHAPE_M)
    });
    if shapes.is_empty() {
        shapes.push(candidate.faces.clone());
    }
    let tight = fit::capsules_around(&shapes.concat(), settings.max_capsules as usize);

    let outside =
        |corner| tight.iter().map(|capsule| capsule.distance(corner)).fold(f32::MAX, f32::min);
    let corners_between = between.iter().flat_map(shape_at).flatten();
    let extra_reach = candidate.extra_reach_mm / mm_per_unit;
    Striker {
        name: candidate.name.clone(),
        kind: candidate.kind,
        bone: candidate.bone,
        air_p95_mm: fit::air_p95(&tight, &shapes[shapes.len() / 2]) * mm_per_unit,
        skin_outside_mm: corners_between.map(outside).fold(0.0, f32::max) * mm_per_unit,
        capsules: tight.iter().map(|c| Capsule { radius: c.radius + extra_reach, ..*c }).collect(),
    }
}

/// The skin of a body part in its bone's space.
pub(super) fn faces_on_bone(
    rig: &Rig,
    body: &Body,
    bone: usize,
    pose: &[Affine3A],
) -> Vec<Triangle> {
    let to_bone = pose[bone].inverse();
    let relative: Vec<Affine3A> = pose.iter().map(|&other| to_bone * other).collect();
    body.faces_of_part(rig, bone, &relative)
}
