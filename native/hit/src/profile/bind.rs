//! Moving a profile onto the bones and clips that an engine has.
//!
//! Capsules and windows come from the profile, and motion from the engine's own samples, so the
//! runtime follows what is really played and converts nothing.

use glam::Vec3;
use rigforge_rig::space::SpaceFit;
use rigforge_rig::{
    Body, Curve, Diagnostic, Interpolation, Result, Rig, Skeleton, Track, Transform,
};

use super::{
    BoneMotion, Clip, Floats, FrameData, Hurtbox, MarkedBy, Motion, Profile, Striker, Window,
};
use crate::settings::WindowChoice;

/// Up to this turn of any bone between two keys, one cubic follows a striker well enough.
const TURN_PER_KEY_RAD: f32 = 0.25;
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
        let mut profile = Self {
            strikers: self.strikers.iter().map(striker).collect::<Option<_>>()?,
            hurtboxes: self.hurtboxes.iter().map(hurtbox).collect::<Option<_>>()?,
            skin_outside: self.skin_outside,
            clips: Vec::new(),
        };

        let hips = Body::of(engine).hips;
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
                motion: sampled_motion(&engine.skeleton, clip, &profile.strikers),
            });
        }
        Some(profile.validate(&engine.skeleton).map(|()| Bound { profile, blows_s, warnings }))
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

fn frame_data(
    skeleton: &Skeleton,
    hips: usize,
    clip: &rigforge_rig::Clip,
    windows: &[Window],
    strikers: &[Striker],
) -> Option<FrameData> {
    let (opens_s, closes_s) = extent(windows)?;
    let start = Vec3::from(clip.bone_pose(skeleton, hips, 0.0).translation);
    let reach_of = |window: &Window| {
        let Striker { bone, capsules, .. } = &strikers[window.striker];
        let poses = window.sample_times_s(clip, 8.0).into_iter();
        let poses = poses.map(|time_s| clip.bone_pose(skeleton, *bone, time_s));
        let placed = poses.flat_map(|pose| capsules.iter().map(move |it| it.transformed(&pose)));
        let ends = placed.flat_map(|it| [(it.a, it.radius), (it.b, it.radius)]);
        ends.map(|(end, radius)| (end - start).with_y(0.0).length() + radius).fold(0.0, f32::max)
    };
    Some(FrameData {
        startup_s: opens_s,
        active_s: closes_s - opens_s,
        recovery_s: clip.duration_s - closes_s,
        reach_m: windows.iter().map(reach_of).fold(0.0, f32::max),
    })
}

/// The engine's samples, with more between them where a bone turns far.
fn sampled_motion(skeleton: &Skeleton, clip: &rigforge_rig::Clip, strikers: &[Striker]) -> Motion {
    let mut bones: Vec<usize> = strikers.iter().flat_map(|it| skeleton.lineage(it.bone)).collect();
    bones.sort_unstable();
    bones.dedup();
    let mut samples_s = vec![0.0, clip.duration_s];
    samples_s.extend(bones.iter().flat_map(|&bone| clip.tracks[bone].key_times_s()));
    samples_s.sort_by(f32::total_cmp);
    samples_s.dedup();

    let mut times_s = vec![0.0];
    for (&from_s, &to_s) in samples_s.iter().zip(&samples_s[1..]) {
        let rotation = |bone: usize, time_s: f32| clip.local(skeleton, bone, time_s).rotation;
        let turns = bones.iter().map(|&it| rotation(it, from_s).angle_between(rotation(it, to_s)));
        let parts = 1 + (turns.fold(0.0, f32::max) / TURN_PER_KEY_RAD) as usize;
        times_s
            .extend((1..parts).map(|part| from_s + (to_s - from_s) * part as f32 / parts as f32));
        times_s.push(to_s);
    }
    times_s.dedup();
    let keyed = |&bone: &usize| {
        let keys: Vec<Transform> = times_s.iter().map(|&t| clip.local(skeleton, bone, t)).collect();
        (clip.tracks[bone] != Track::default()).then(|| BoneMotion::new(bone, &keys))
    };
    let bones = bones.iter().filter_map(keyed).collect();
    Motion { times_s: Floats(times_s), bones }
}
