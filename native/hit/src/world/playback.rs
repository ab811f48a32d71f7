//! Following an actor's clips from frame to frame: which play on, which restart, which fade.

use super::lanes::{f32x4, splat};
use super::mask::Masks;
use super::model::{Model, ModelClip};
use super::{NO_CLIP, PlayingClip};

/// The most clips that one actor may play at once.
pub(super) const MAX_PLAYING_CLIPS: usize = 32;

/// A clip's time may run this much faster than its speed says, plus a little, and still be playing
/// on. Farther is a seek, which sweeps nothing on the way.
const SEEK_FACTOR: f32 = 4.0;
const SEEK_SLACK_S: f32 = 0.1;
/// So are more laps than this in one frame, which bounds the work that a long stall can cause.
const MAX_LAPS: f32 = 64.0;
/// A weight that would get from 0 to 1 within a second is in a cross-fade.
const FADE_PER_S: f32 = 1.0;
/// Clips that begin with this much weight did not fade in.
const CUT_WEIGHT: f32 = 0.98;
/// A clock may be set back by this much, as over a network, without restarting its clip.
const CORRECTION_S: f32 = 0.035;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fade {
    /// Rising ever since it had no weight.
    In,
    Steady,
    /// Falling for one frame, with nothing coming in. A blend's weights do that all the time.
    Dipping,
    Out,
}

/// One run of a clip, over one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playback {
    pub(super) clip: u32,
    pub(super) layer: u32,
    pub(super) mask: u32,
    /// The step on which it began. Clips that begin together on a layer are one blend tree.
    pub(super) born: u32,
    /// Clip time at the frame's start and end, counted from the start of lap `lap`.
    pub(super) times_s: [f32; 2],
    pub(super) lap: i32,
    /// Whether the times wrap. They do not on a run's first frame, which has no earlier lap.
    pub(super) wraps: bool,
    /// Where the next frame takes over: the end's time within its own lap, and that lap.
    end: (f32, i32),
    /// At the frame's start and end.
    pub(super) weights: [f32; 2],
    pub(super) fade: Fade,
    /// The share of the frame up to which the weight held still, before a cross-fade began.
    pub(super) held_until: f32,
    /// False on the frame after its last, when it only fades from the pose.
    pub(super) is_playing: bool,
    /// Whether its clip has windows.
    pub(super) is_attack: bool,
}

/// What [`follow`] needs to know besides the clips.
pub(super) struct Context<'a> {
    pub(super) model: &'a Model,
    pub(super) dt_s: f32,
    pub(super) step: u32,
}

/// Appends this frame's playbacks to `all`, top layer first. Returns whether the animation cut
/// to another pose, in which case nothing leads from the last frame to this one.
#[inline]
pub(super) fn follow(
    before: Option<&[Playback]>,
    playing: &[PlayingClip],
    context: &Context,
    all: &mut Vec<Playback>,
) -> bool {
    // Most actors, on most frames, play on with the one clip that they had.
    if let (Some([only]), [clip]) = (before, playing)
        && only.weights[1] == clip.weight
        && only.fade == Fade::Steady
        && let Some((_, next)) = only.continued(clip, context)
    {
        all.push(next);
        return false;
    }
    let first = all.len();
    let earlier = before.unwrap_or_default();
    let (mut claimed, mut new_weight) = (0_u64, 0.0);
    for clip in playing {
        let mut best: Option<(f32, usize, Playback)> = None;
        for (index, earlier) in earlier.iter().enumerate() {
            if claimed >> index & 1 == 0
                && let Some((surprise, next)) = earlier.continued(clip, context)
                && best.is_none_or(|(least, ..)| surprise < least)
            {
                best = Some((surprise, index, next));
            }
        }
        all.push(match best {
            Some((_, index, next)) => {
                claimed |= 1 << index;
                next
            }
            None => {
                new_weight += if context.model.clips.is_empty() { 0.0 } else { clip.weight };
                Playback::begun(clip, context)
            }
        });
    }

    let is_cut = before.is_none() || new_weight > CUT_WEIGHT;
    if is_cut {
        all[first..].iter_mut().for_each(|playback| playback.weights[0] = playback.weights[1]);
    } else {
        let ended =
            earlier.iter().enumerate().filter(|&(i, p)| p.is_playing && claimed >> i & 1 == 0);
        all.extend(ended.map(|(_, playback)| playback.fading_away()));
    }
    let playbacks = &mut all[first..];
    if playbacks.len() > 1 {
        // A clip that began from its start tells when in the frame the cross-fade did.
        let begun = playbacks.iter().filter(|playback| playback.born == context.step && !is_cut);
        let held_until = begun.map(Playback::start_in_frame).reduce(f32::min).unwrap_or(0.0);
        let steady = playbacks.iter_mut().filter(|playback| playback.fade == Fade::Steady);
        steady.for_each(|playback| playback.held_until = held_until);
        playbacks.sort_unstable_by_key(|playback| (!playback.layer, playback.born, playback.clip));
    }
    // Weights stand still in a hit-stop, but the fade is not over.
    if context.dt_s > 0.0 {
        mark_fades(playbacks, context.dt_s);
    }
    is_cut
}

#[inline]
fn mark_fades(playbacks: &mut [Playback], dt_s: f32) {
    for tree in playbacks.chunk_by_mut(Playback::is_in_tree_of) {
        let gain: f32 = tree.iter().map(|playback| playback.weights[1] - playback.weights[0]).sum();
        let is_frozen = gain == 0.0 && tree.iter().all(|p| p.times_s[0] == p.times_s[1]);
        let was_absent = tree.iter().all(|playback| playback.weights[0] == 0.0);
        let fade = match (gain / dt_s, tree[0].fade) {
            _ if is_frozen => continue,
            (FADE_PER_S.., last) if was_absent || last == Fade::In => Fade::In,
            (rate, Fade::Dipping | Fade::Out) if rate <= -FADE_PER_S => Fade::Out,
            (rate, _) if rate <= -FADE_PER_S => Fade::Dipping,
            _ => Fade::Steady,
        };
        tree.iter_mut().for_each(|playback| playback.fade = fade);
    }
    if playbacks.iter().any(|playback| playback.fade == Fade::In) {
        let dipping = playbacks.iter_mut().filter(|playback| playback.fade == Fade::Dipping);
        dipping.for_each(|playback| playback.fade = Fade::Out);
    }
}

/// The share of `bone` that the layers above `layer` leave, at the frame's end.
pub(super) fn uncovered(playbacks: &[Playback], layer: u32, bone: u32, masks: &Masks) -> f32 {
    let above = playbacks.chunk_by(|a, b| a.layer == b.layer).filter(|same| same[0].layer > layer);
    let left_by = |same_layer: &[Playback]| {
        let on_bone = same_layer.iter().filter(|playback| masks.contains(playback.mask, bone));
        (1.0 - on_bone.map(|playback| playback.weights[1]).sum::<f32>()).max(0.0)
    };
    above.map(left_by).product()
}

impl Playback {
    #[inline]
    pub(super) fn model_clip<'a>(&self, model: &'a Model) -> Option<&'a ModelClip> {
        model.clips.get(self.clip as usize)
    }

    #[inline]
    pub(super) fn is_in_tree_of(&self, other: &Self) -> bool {
        (self.layer, self.born) == (other.layer, other.born)
    }

    /// Clip time at a share of the frame.
    #[inline]
    pub(super) fn time_at(&self, fraction: f32) -> f32 {
        self.times_s[0] + (self.times_s[1] - self.times_s[0]) * fraction
    }

    /// Its weight at shares of the frame.
    #[inline]
    pub(super) fn weights_at(&self, shares: f32x4) -> f32x4 {
        let [from, to] = self.weights;
        let faded = (shares - self.held_until).fast_max(f32x4::ZERO) / splat(1.0 - self.held_until);
        faded * (to - from) + from
    }

    /// The share of the frame at which its time passed 0, or 0 if it did not.
    fn start_in_frame(&self) -> f32 {
        let [from_s, to_s] = self.times_s;
        if from_s < 0.0 && to_s > 0.0 { (from_s / (from_s - to_s)).min(0.999) } else { 0.0 }
    }

    /// The laps that the frame touches, counted from [`Playback::lap`].
    #[inline]
    pub(super) fn laps(&self) -> std::ops::RangeInclusive<i32> {
        self.laps_gained().min(0)..=self.laps_gained().max(0)
    }

    /// Negative backwards.
    #[inline]
    pub(super) fn laps_gained(&self) -> i32 {
        if self.wraps { self.end.1.wrapping_sub(self.lap) } else { 0 }
    }

    fn begun(clip: &PlayingClip, context: &Context) -> Self {
        let time_s =
            loop_length(clip, context).map_or(clip.time_s, |lap_s| wrap(clip.time_s, lap_s));
        Self {
            clip: clip.clip,
            layer: clip.layer,
            mask: clip.mask,
            born: context.step,
            times_s: [time_s - clip.speed * context.dt_s, time_s],
            lap: 0,
            wraps: false,
            end: (time_s, 0),
            weights: [0.0, clip.weight],
            fade: Fade::Steady,
            held_until: 0.0,
            is_playing: true,
            is_attack: context
                .model
                .clips
                .get(clip.clip as usize)
                .is_some_and(|known| !known.windows.is_empty()),
        }
    }

    /// This run one frame on, if `clip` can be that, and how far its time is from the expected.
    #[inline]
    fn continued(&self, clip: &PlayingClip, context: &Context) -> Option<(f32, Self)> {
        if !self.is_playing || (self.clip, self.layer) != (clip.clip, clip.layer) {
            return None;
        }
        let ((from_s, lap), expected_s) = (self.end, clip.speed * context.dt_s);
        let lap_s = loop_length(clip, context);
        let (mut to_s, mut end) = (clip.time_s, (clip.time_s, lap));
        if let Some(lap_s) = lap_s {
            let wrapped_s = wrap(clip.time_s, lap_s);
            let laps = (from_s + expected_s - wrapped_s) / lap_s;
            if laps.abs() > MAX_LAPS {
                return None;
            }
            let laps = (laps + 0.5_f32.copysign(laps)) as i32;
            (to_s, end) = (wrapped_s + laps as f32 * lap_s, (wrapped_s, lap.wrapping_add(laps)));
        } else if self.model_clip(context.model).is_some_and(|known| to_s == known.duration_s) {
            // A player that stops its clock at the clip's end got there before the frame's.
            to_s = to_s.max(from_s + expected_s);
        }
        let advance_s = to_s - from_s;
        let setback_s = if clip.speed == 0.0 { 0.0 } else { -advance_s * clip.speed.signum() };
        let is_at_start = end.0.abs() <= 1.5 * expected_s.abs();
        let is_restart = setback_s > if is_at_start { 1e-4 } else { CORRECTION_S };
        let is_seek = advance_s.abs() > SEEK_FACTOR * expected_s.abs() + SEEK_SLACK_S;
        let next = Self {
            mask: clip.mask,
            times_s: [from_s, to_s],
            lap,
            wraps: lap_s.is_some(),
            end,
            weights: [self.weights[1], clip.weight],
            held_until: 0.0,
            ..*self
        };
        let plays_on = clip.clip == NO_CLIP || !(is_restart || is_seek);
        plays_on.then_some(((advance_s - expected_s).abs(), next))
    }

    fn fading_away(&self) -> Self {
        let from_s = self.end.0;
        Self {
            times_s: [from_s, from_s + self.times_s[1] - self.times_s[0]],
            wraps: false,
            weights: [self.weights[1], 0.0],
            held_until: 0.0,
            is_playing: false,
            ..*self
        }
    }
}

#[inline]
fn loop_length(clip: &PlayingClip, context: &Context) -> Option<f32> {
    let duration_s = context.model.clips.get(clip.clip as usize)?.duration_s;
    (clip.flags & PlayingClip::LOOPING != 0 && duration_s > 0.0).then_some(duration_s)
}

/// The time within its lap.
#[inline]
fn wrap(time_s: f32, lap_s: f32) -> f32 {
    let wrapped_s = time_s - (time_s / lap_s) as i32 as f32 * lap_s;
    (if wrapped_s < 0.0 { wrapped_s + lap_s } else { wrapped_s }).min(lap_s)
}
