//! From a rig and the user's settings to a profile.

pub(crate) mod bind;
mod candidates;
mod hurtboxes;
mod motion;
mod parts;
mod strikers;
mod windows;

use std::sync::atomic::AtomicUsize;

use glam::Vec3;
use rigforge_rig::{Body, Diagnostic, Progress, Result, Rig, Skeleton};

use crate::profile::{Clip, FrameData, Profile, Striker, Window};
use crate::settings::Settings;
use windows::Finding;

/// A profile, and what the user should know about it.
#[derive(Clone, Debug)]
pub struct Baked {
    /// The result.
    pub profile: Profile,
    /// None of them stopped the bake.
    pub warnings: Vec<Diagnostic>,
}

/// Bakes a validated rig. Clips and strikers are shared out over the current rayon pool; the
/// result does not depend on how.
pub fn bake(rig: &Rig, settings: &Settings, progress: &Progress) -> Result<Baked> {
    settings.validate()?;
    settings.clips.keys().try_for_each(|name| rig.clip_named(name).map(drop))?;
    let body = Body::of(rig);
    let candidates = candidates::gather(rig, &body, settings)?;

    let finder = windows::Finder { rig, body: &body, settings, candidates: &candidates };
    let mut findings = progress.each("Finding the blows", &rig.clips, |clip| finder.find(clip))?;

    // From here on a window points at a striker, not at a candidate.
    let is_used =
        |index| findings.iter().flat_map(|found| &found.windows).any(|w| w.striker == index);
    let chosen: Vec<usize> = (0..candidates.len())
        .filter(|&index| candidates[index].is_wanted_unused || is_used(index))
        .collect();
    for window in findings.iter_mut().flat_map(|found| &mut found.windows) {
        window.striker = chosen.partition_point(|&index| index < window.striker);
    }

    let strikers = progress.each(
        "Fitting the strikers",
        &Vec::from_iter(chosen.iter().enumerate()),
        |&(striker, &candidate)| {
            let blows = rig.clips.iter().zip(&findings).flat_map(|(clip, found)| {
                found.windows.iter().filter(move |w| w.striker == striker).map(move |w| (clip, *w))
            });
            Ok(strikers::fit(rig, &body, &candidates[candidate], &Vec::from_iter(blows), settings))
        },
    )?;
    let (hurtboxes, skin_outside) = hurtboxes::fit(rig, &body, settings, progress)?;

    let poses = AtomicUsize::new(0);
    let clips = progress.each(
        "Baking the clips",
        &Vec::from_iter(rig.clips.iter().zip(&findings)),
        |&(clip, found)| {
            Ok(Clip {
                name: clip.name.clone(),
                duration_s: clip.duration_s,
                attack: found.attack,
                marked_by: found.marked_by,
                windows: found.windows.clone(),
                frame_data: frame_data(&rig.skeleton, body.hips, clip, &found.windows, &strikers),
                motion: motion::bake(&rig.skeleton, clip, &strikers, &poses)?,
            })
        },
    )?;

    let profile = Profile { strikers, hurtboxes, skin_outside, clips };
    profile.validate(&rig.skeleton).map_err(|_| rig.too_extreme())?;
    let mut warnings = general_warnings(rig, &body, &profile);
    warnings.extend(findings.into_iter().flat_map(|found: Finding| found.warnings));
    Ok(Baked { profile, warnings })
}

fn frame_data(
    skeleton: &Skeleton,
    hips: usize,
    clip: &rigforge_rig::Clip,
    windows: &[Window],
    strikers: &[Striker],
) -> Option<FrameData> {
    let opens_s = windows.iter().map(|window| window.start_s).reduce(f32::min)?;
    let closes_s = windows.iter().map(|window| window.end_s).reduce(f32::max)?;
    let start = Vec3::from(clip.bone_pose(skeleton, hips, 0.0).translation);
    let mut reach_m = 0.0_f32;
    for window in windows {
        let striker = &strikers[window.striker];
        for time_s in window.sample_times_s(clip, 8.0) {
            let pose = clip.bone_pose(skeleton, striker.bone, time_s);
            for capsule in striker.capsules.iter().map(|capsule| capsule.transformed(&pose)) {
                let out = |end: Vec3| (end - start).with_y(0.0).length() + capsule.radius;
                reach_m = reach_m.max(out(capsule.a)).max(out(capsule.b));
            }
        }
    }
    Some(FrameData {
        startup_s: opens_s,
        active_s: closes_s - opens_s,
        recovery_s: clip.duration_s - closes_s,
        reach_m,
    })
}

impl Window {
    /// Both ends, and between them the clip's own frames cut into `per_frame` parts.
    pub(crate) fn sample_times_s(&self, clip: &rigforge_rig::Clip, per_frame: f32) -> Vec<f32> {
        let mut times_s = clip.sample_times_s(per_frame);
        times_s.retain(|&time_s| self.start_s < time_s && time_s < self.end_s);
        [&[self.start_s], &times_s[..], &[self.end_s]].concat()
    }
}

fn general_warnings(rig: &Rig, body: &Body, profile: &Profile) -> Vec<Diagnostic> {
    let name = &rig.name;
    let no_skin = body.skin_is_stand_in.then(|| {
        Diagnostic::new(
            "no-skin",
            format!("{name} has no skin, so fists, feet and hurtboxes are tubes along its bones"),
            "For shapes that fit, give a model with a mesh as the first file",
        )
    });
    let no_strikers = profile.strikers.is_empty().then(|| {
        Diagnostic::new(
            "no-strikers",
            format!("No weapon, hand or foot was found on {name}"),
            "Name a striker with --striker or in the settings file",
        )
    });
    let has_attack = profile.clips.iter().any(|clip| clip.attack);
    let no_attacks = (!has_attack).then(|| {
        Diagnostic::new(
            "no-attacks",
            format!("No clip of {name} is marked as an attack, so nothing is ever live"),
            "Mark attacks in the settings file, or with `rigforge hit --clip`",
        )
    });
    [no_skin, no_strikers, no_attacks].into_iter().flatten().collect()
}
