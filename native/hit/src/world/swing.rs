//! Which strikers are live during which part of a frame, and whom each swing has hit.

use super::mask::Masks;
use super::model::Model;
use super::playback::{self, Fade, Playback};
use super::{ActorFrame, ActorId, NO_CLIP};
use crate::profile::Window;

/// Below this an attack hardly moves its striker, even if it is on its way in.
const LEAST_WEIGHT_FADING_IN: f32 = 0.1;

/// A striker that is live for part of the frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    /// The attacker's place in the frame.
    pub(super) entry: u32,
    pub(super) striker: u32,
    pub(super) swing: u64,
    /// Shares of the frame.
    pub(super) from: f32,
    pub(super) to: f32,
    pub(super) clip: u32,
    /// That clip's time at the frame's start and end.
    pub(super) clip_times_s: [f32; 2],
}

/// What makes two spans the same swing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Switched,
    /// It leaves the clip out, so that a blend tree's swing survives a change of its leading clip.
    Window {
        born: u32,
        layer: u32,
        lap: i32,
        ordinal: usize,
    },
}

#[derive(Clone, Copy, Debug)]
struct Swing {
    id: u64,
    striker: u32,
    cause: Cause,
    /// Whether it was still live at the end of the last frame in which anything was.
    goes_on: bool,
}

/// A swing that has struck this is over. No actor and no engine's object has such an id.
const STOP: ActorId = ActorId { index: u32::MAX, generation: u32::MAX };

#[derive(Clone, Copy, Debug)]
struct Struck {
    swing: u64,
    target: ActorId,
    at_s: f64,
}

/// One actor's swings under way.
#[derive(Clone, Debug, Default)]
pub(super) struct Swings {
    swings: Vec<Swing>,
    /// Sorted between steps.
    struck: Vec<Struck>,
}

/// An actor on this frame.
pub(super) struct Attacker<'a> {
    pub(super) entry: u32,
    pub(super) frame: &'a ActorFrame,
    /// The strikers that were already switched on a frame ago.
    pub(super) were_on: u32,
    pub(super) model: &'a Model,
    pub(super) playbacks: &'a [Playback],
    pub(super) masks: &'a Masks,
    pub(super) min_weight: f32,
}

impl Swings {
    /// Has room for a brawl, so that a step need not allocate.
    pub(super) fn for_model(model: &Model) -> Self {
        let room = |count: usize| if model.strikers.is_empty() { 0 } else { count };
        Self { swings: Vec::with_capacity(room(8)), struck: Vec::with_capacity(room(32)) }
    }

    /// Keeps its room, which a derived `clone_from` would not.
    pub(super) fn copy_from(&mut self, Self { swings, struck }: &Self) {
        self.swings.clone_from(swings);
        self.struck.clone_from(struck);
    }

    /// Appends the attacker's live spans.
    #[inline]
    pub(super) fn find_spans(
        &mut self,
        attacker: &Attacker,
        last_id: &mut u64,
        spans: &mut Vec<Span>,
    ) {
        let first = spans.len();
        let known = self.swings.len();
        let mut open = |swings: &mut Self, span: Span, cause: Cause, how: Opening| {
            let same = |swing: &Swing| (swing.striker, swing.cause) == (span.striker, cause);
            let under_way = swings.swings[..known].iter().position(same);
            let id = match (under_way, how.may_continue, how.may_begin) {
                (Some(index), true, _) => swings.swings[index].id,
                (_, _, false) => return,
                _ => {
                    *last_id += 1;
                    *last_id
                }
            };
            swings.swings.push(Swing { id, striker: span.striker, cause, goes_on: how.goes_on });
            spans.push(Span { swing: id, ..span });
        };

        let ActorFrame { strikers_on, strikers_off, .. } = *attacker.frame;
        for striker in bits(strikers_on & !strikers_off) {
            let span = attacker.span(striker, (0.0, 1.0), NO_CLIP, [0.0; 2]);
            let may_continue = attacker.were_on >> striker & 1 != 0;
            open(
                self,
                span,
                Cause::Switched,
                Opening { may_continue, may_begin: true, goes_on: true },
            );
        }
        for tree in attacker.playbacks.chunk_by(Playback::is_in_tree_of) {
            attacker.for_each_open_window(tree, |span, cause, how| open(self, span, cause, how));
        }
        // Swings that sit out a frame are kept, so that a flickering weight cannot hit twice.
        if spans.len() > first {
            self.swings.drain(..known);
        }
    }

    #[inline]
    pub(super) fn has_struck(&self, swing: u64, target: ActorId) -> bool {
        self.struck
            .binary_search_by_key(&(swing, target), |struck| (struck.swing, struck.target))
            .is_ok()
    }

    pub(super) fn remember(&mut self, swing: u64, target: ActorId, at_s: f64) {
        self.struck.push(Struck { swing, target, at_s });
    }

    pub(super) fn stop(&mut self, swing: u64) {
        self.remember(swing, STOP, f64::INFINITY);
    }

    #[inline]
    pub(super) fn is_stopped(&self, swing: u64) -> bool {
        self.has_struck(swing, STOP)
    }

    /// Forgets the swings that ended in this frame, and the hits from before `expired_s`.
    pub(super) fn tidy(&mut self, expired_s: f64) {
        self.swings.retain(|swing| swing.goes_on);
        let goes_on = |id: u64| self.swings.iter().any(|swing| swing.id == id);
        self.struck.retain(|struck| struck.at_s > expired_s && goes_on(struck.swing));
        self.struck.sort_unstable_by_key(|struck| (struck.swing, struck.target));
    }
}

#[derive(Clone, Copy)]
struct Opening {
    may_continue: bool,
    may_begin: bool,
    goes_on: bool,
}

impl Attacker<'_> {
    fn span(&self, striker: u32, (from, to): (f32, f32), clip: u32, times_s: [f32; 2]) -> Span {
        Span { entry: self.entry, striker, swing: 0, from, to, clip, clip_times_s: times_s }
    }

    /// The attacks of a blend tree add their weights, and the heaviest gives the windows.
    #[inline]
    fn for_each_open_window(&self, tree: &[Playback], mut open: impl FnMut(Span, Cause, Opening)) {
        let attacks =
            || tree.iter().filter(|playback| playback.weights[1] > 0.0 && playback.is_attack);
        let Some(lead) = attacks().max_by(|a, b| a.weights[1].total_cmp(&b.weights[1])) else {
            return;
        };
        let Some(clip) = lead.model_clip(self.model) else { return };
        let overruled = self.frame.strikers_on | self.frame.strikers_off;

        for lap in lead.laps() {
            let times_s = lead.times_s.map(|time_s| time_s - lap as f32 * clip.duration_s);
            for (index, window) in clip.windows.iter().enumerate() {
                let Some((shares, goes_on)) = crossing(window, times_s) else { continue };
                let weight = |end: usize| attacks().map(|playback| playback.weights[end]).sum();
                // What came before a cross-fade that began within the frame was not interrupted.
                let is_before_fade = shares.0 < lead.held_until
                    && self.is_live(lead, Fade::Steady, weight(0), window);
                let is_live = self.is_live(lead, lead.fade, weight(1), window);
                if overruled >> window.striker & 1 != 0 || !(is_live || is_before_fade) {
                    continue;
                }
                let shares =
                    if is_live { shares } else { (shares.0, shares.1.min(lead.held_until)) };
                let earlier = clip.windows[..index].iter();
                let ordinal = earlier.filter(|other| other.striker == window.striker).count();
                let (born, layer, lap) = (lead.born, lead.layer, lead.lap.wrapping_add(lap));
                open(
                    self.span(window.striker as u32, shares, lead.clip, times_s),
                    Cause::Window { born, layer, lap, ordinal },
                    Opening {
                        may_continue: true,
                        may_begin: lead.fade != Fade::Out || is_before_fade,
                        goes_on,
                    },
                );
            }
        }
    }

    fn is_live(&self, playback: &Playback, fade: Fade, weight: f32, window: &Window) -> bool {
        let bone = self.model.strikers[window.striker].bone;
        let uncovered = playback::uncovered(self.playbacks, playback.layer, bone, self.masks);
        let leads = weight * uncovered >= self.min_weight;
        // Fading into another attack is a combo, whose blow may finish. Any other is an interruption.
        let is_combo = || self.playbacks.iter().any(|p| p.fade == Fade::In && p.is_attack);
        self.masks.contains(playback.mask, bone)
            && match fade {
                Fade::In => uncovered >= self.min_weight && weight >= LEAST_WEIGHT_FADING_IN,
                Fade::Steady | Fade::Dipping => leads,
                Fade::Out => leads && is_combo(),
            }
    }
}

/// The shares of the frame between which clip time is in the window, and whether it stays there.
#[inline]
fn crossing(window: &Window, [from_s, to_s]: [f32; 2]) -> Option<((f32, f32), bool)> {
    // Backwards is forwards on the mirrored clock.
    let (from_s, to_s, start_s, end_s) = match to_s < from_s {
        true => (-from_s, -to_s, -window.end_s, -window.start_s),
        false => (from_s, to_s, window.start_s, window.end_s),
    };
    if to_s < start_s || from_s >= end_s {
        return None;
    }
    let share = |time_s: f32| (time_s - from_s) / (to_s - from_s);
    let from = if start_s > from_s { share(start_s) } else { 0.0 };
    let to = if end_s < to_s { share(end_s) } else { 1.0 };
    Some(((from, to), to_s <= end_s))
}

/// The positions of the set bits, rising.
fn bits(mut word: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}
