//! Moving a profile onto the bones and clips that an engine has.
//!
//! Capsules and windows come from the profile, and motion from the engine's own samples, so the
//! runtime follows what is really played and converts nothing.

use std::sync::atomic::AtomicUsize;

use rigforge_rig::space::SpaceFit;
use rigforge_rig::{Body, Curve, Diagnostic, Interpolation, Result, Rig, Skeleton, Track};

use super::{frame_data, motion};
use crate::profile::{Clip, Hurtbox, MarkedBy, Profile, Striker, Window};
use crate::settings::WindowChoice;

/// A blow has moved if its middle has by more than this many of the clip's frames.
const MOVED_FRAMES: f32 = 2.0;

/// How one of the engine's clips stands to the profile's.
#[derive(Clone, Debug, Default)]
pub struct ClipLink {
    /// The profile's clip that it is, or was cut from.
    pub source: Option<usize>,
    /// Where in that one it starts.
    pub start_s: f32,
    /// The user's, which replace those that were found.
    pub windows: Option<Vec<WindowChoice>>,
    /// Where the middle of the blow was when the user set them.
    pub blow_s: Option<f32>,
}

/// A profile for the engine's skeleton, with a clip for each of the engine's.
#[derive(Clone, Debug)]
pub struct Bound {
    /// The result.
    pub profile: Profile,
    /// For each clip, the middle of the windows that were found, whatever the user set.
    pub blows_s: Vec<Option<f32>>,
    /// None of them stopped it.
    pub warnings: Vec<Diagnostic>,
}

impl Profile {
    /// None if the engine lacks a bone that carries something. `links` has one for each of its clips.
    pub fn bind(&self, fit: &SpaceFit, engine: &Rig, links: &[ClipLink]) -> Option<Result<Bound>> {
        let striker = |striker: &Striker| {
            let (bone, axes) = fit.bones[striker.bone]?;
            let capsules = striker.capsules.iter().map(|it| it.transformed(&axes)).collect();
            Some(Striker { bone, capsules, ..striker.clone() })
        };
        let hurtbox = |hurtbox: &Hurtbox| {
            let (bone, axes) = fit.bones[hurtbox.bone]?;
            Some(Hurtbox { bone, capsule: hurtbox.capsule.transformed(&axes), ..hurtbox.clone() })
        };
        let profile = Self {
            strikers: self.strikers.iter().map(striker).collect::<Option<_>>()?,
            hurtboxes: self.hurtboxes.iter().map(hurtbox).collect::<Option<_>>()?,
            skin_outside: self.skin_outside,
            clips: Vec::new(),
        };
        Some(self.bind_clips(profile, engine, links))
    }

    /// Adds the engine's clips to `profile`, which has the strikers on the engine's bones.
    fn bind_clips(&self, mut profile: Self, engine: &Rig, links: &[ClipLink]) -> Result<Bound> {
        let (hips, poses) = (Body::of(engine).hips, AtomicUsize::new(0));
        let (mut blows_s, mut warnings) = (Vec::new(), Vec::new());
        for (clip, link) in engine.clips.iter().zip(links) {
            let source = link.source.map(|index| &self.clips[index]);
            let found = source.iter().flat_map(|source| &source.windows);
            let found = within(clip, found.map(|it| it.shifted(-link.start_s)));
            let blow_s = extent(&found).map(|(from_s, to_s)| from_s.midpoint(to_s));
            warnings.extend(moved_warning(clip, link.blow_s, blow_s));
            let windows = match &link.windows {
                Some(chosen) => {
                    within(clip, chosen.iter().filter_map(|it| self.chosen(it, &found)))
                }
                None => found,
            };
            blows_s.push(blow_s);
            profile.clips.push(Clip {
                name: clip.name.clone(),
                duration_s: clip.duration_s,
                attack: !windows.is_empty() || source.is_some_and(|source| source.attack),
                marked_by: source
                    .filter(|_| link.windows.is_none())
                    .map_or(MarkedBy::User, |source| source.marked_by),
                frame_data: frame_data(&engine.skeleton, hips, clip, &windows, &profile.strikers),
                windows,
                motion: motion::bake(&engine.skeleton, clip, &profile.strikers, &poses)?,
            });
        }
        profile.validate(&engine.skeleton).map(|()| Bound { profile, blows_s, warnings })
    }

    /// Another body may call its striker something else, and then the one that deals the blow does.
    fn chosen(&self, choice: &WindowChoice, found: &[Window]) -> Option<Window> {
        let apart_s = |window: &&Window| (window.start_s - choice.start_s).abs();
        let nearest = found.iter().min_by(|a, b| apart_s(a).total_cmp(&apart_s(b)));
        let striker = (self.strikers.iter().position(|striker| striker.name == choice.striker))
            .or(nearest.map(|window| window.striker))
            .or((!self.strikers.is_empty()).then_some(0))?;
        Some(Window { striker, start_s: choice.start_s, end_s: choice.end_s })
    }
}

impl Clip {
    /// What is recorded of it, which is the motion of the strikers' chains.
    pub fn recorded(&self, skeleton: &Skeleton) -> rigforge_rig::Clip {
        let times_s = &self.motion.times_s.0;
        fn curve<T>(times_s: &[f32], values: impl Iterator<Item = T>) -> Option<Curve<T>> {
            let (times_s, values) = (times_s.to_vec(), values.collect());
            Some(Curve { interpolation: Interpolation::Linear, times_s, values })
        }
        let mut tracks = vec![Track::default(); skeleton.bones.len()];
        for bone in &self.motion.bones {
            let keys = || (0..times_s.len()).map(|index| bone.key(index));
            tracks[bone.bone] = Track {
                translation: curve(times_s, keys().map(|key| key.translation)),
                rotation: curve(times_s, keys().map(|key| key.rotation)),
                scale: curve(times_s, keys().map(|key| key.scale)),
            };
        }
        let (name, duration_s) = (self.name.clone(), self.duration_s);
        rigforge_rig::Clip { name, duration_s, frame_rate: 30.0, tracks, markers: Vec::new() }
    }
}

impl Window {
    fn shifted(&self, by_s: f32) -> Self {
        Self { start_s: self.start_s + by_s, end_s: self.end_s + by_s, ..*self }
    }
}

/// What a clip holds of some windows, in order.
fn within(clip: &rigforge_rig::Clip, windows: impl Iterator<Item = Window>) -> Vec<Window> {
    let inside = windows.filter(|it| it.end_s >= 0.0 && it.start_s <= clip.duration_s);
    let mut windows = Vec::from_iter(inside.map(|it| Window {
        start_s: it.start_s.max(0.0),
        end_s: it.end_s.min(clip.duration_s),
        ..it
    }));
    windows.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
    windows
}

fn extent(windows: &[Window]) -> Option<(f32, f32)> {
    Some((windows.first()?.start_s, windows.iter().map(|it| it.end_s).reduce(f32::max)?))
}

fn moved_warning(
    clip: &rigforge_rig::Clip,
    was_s: Option<f32>,
    now_s: Option<f32>,
) -> Option<Diagnostic> {
    let (was_s, name) = (was_s?, &clip.name);
    let change = match now_s {
        Some(now_s) if (now_s - was_s).abs() * clip.frame_rate <= MOVED_FRAMES => return None,
        Some(now_s) => format!("has moved from {was_s:.2} s to {now_s:.2} s"),
        None => "is gone".to_owned(),
    };
    Some(Diagnostic::new(
        "blow-moved",
        format!("Clip \"{name}\" keeps its edited windows, but its blow {change}"),
        "Adjust or confirm them in the RigForge window",
    ))
}
