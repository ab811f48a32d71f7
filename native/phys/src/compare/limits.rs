//! The limit of each moving body on each frame, and the frame up to which it is judged.

use glam::Vec3;
use rigforge_plan::Pose;
use serde::Serialize;

use super::boxes::Corners;
use super::joints::{self, Hold};
use super::touches::Boxes;
use super::{Replay, running_max};

const BASE_MM: f32 = 2.0;
const SHARE_OF_TRAVEL: f32 = 0.01;
const TIMES_SPREAD: f32 = 3.0;
const TIMES_GIVE: f32 = 3.0;

/// All that one recording demands.
#[derive(Clone, Debug)]
pub(super) struct Limits {
    pub(super) gravity: Vec3,
    pub(super) fps: f32,
    pub(super) last_frame: usize,
    pub(super) last_judged_frame: usize,
    pub(super) bodies: Vec<BodyLimits>,
    pub(super) breaks: Vec<Breakable>,
}

/// Each list has a value for each frame.
#[derive(Clone, Debug)]
pub(super) struct BodyLimits {
    pub(super) body: usize,
    pub(super) name: String,
    pub(super) corners: Corners,
    pub(super) poses: Vec<Pose>,
    /// The farthest that a corner has been from its start.
    pub(super) travel_mm: Vec<f32>,
    /// The farthest that Blender has been from itself. Zeros without a second recording.
    pub(super) spread_mm: Vec<f32>,
    pub(super) give_mm: Vec<f32>,
    pub(super) cutoff: Option<Cutoff>,
}

#[derive(Clone, Debug)]
pub(super) struct Breakable {
    pub(super) constraint: usize,
    pub(super) name: String,
    pub(super) frame: Option<usize>,
}

/// Why a body is only shown from some frame on, before the judged second is over.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cutoff {
    /// The first that is not judged, counted from the cache's first.
    pub frame: usize,
    /// What happens on it in Blender's recording.
    pub cause: CutoffCause,
    /// The constraint that breaks, or the piece that touches.
    pub by: String,
}

/// Pieces fly apart differently in the two engines, and so does what they hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CutoffCause {
    /// A joint breaks that holds the body, or one jointed to it.
    Break,
    /// A body that has broken loose touches it.
    Touch,
}

impl BodyLimits {
    /// Its last judged frame, given that of the scene.
    pub(super) fn judged_to(&self, last_judged_frame: usize) -> usize {
        self.cutoff.as_ref().map_or(last_judged_frame, |cutoff| cutoff.frame.saturating_sub(1))
    }

    pub(super) fn limit_mm(&self, frame: usize) -> f32 {
        let of_travel = BASE_MM + SHARE_OF_TRAVEL * self.travel_mm[frame];
        of_travel.max(TIMES_SPREAD * self.spread_mm[frame]) + TIMES_GIVE * self.give_mm[frame]
    }
}

impl Limits {
    /// `other` is the same scene under the other gravity.
    pub(super) fn new(replay: Replay, other: Option<Replay>) -> Self {
        let passport = replay.passport;
        let holds = joints::holds(replay);
        let allowances = allowances(replay, &holds).into_iter().enumerate();
        let bodies = allowances.filter(|&(body, _)| replay.moves(body)).map(|(body, allowance)| {
            let corners = Corners::seen(passport, &passport.bodies[body]);
            let frames = 0..replay.recording.frames;
            let poses: Vec<Pose> = frames.clone().map(|frame| replay.pose(body, frame)).collect();
            let spread_mm = |frame| match other {
                Some(other) => corners.apart_mm(poses[frame], other.pose(body, frame)),
                None => 0.0,
            };
            BodyLimits {
                body,
                name: passport.bodies[body].name.clone(),
                corners,
                travel_mm: running_max(poses.iter().map(|&pose| corners.apart_mm(pose, poses[0]))),
                spread_mm: running_max(frames.clone().map(spread_mm)),
                give_mm: frames.map(|frame| allowance.give_mm_on(frame)).collect(),
                cutoff: allowance.cutoff,
                poses,
            }
        });
        let breaks = holds.iter().filter_map(|hold| {
            let constraint = &passport.constraints[hold.constraint];
            constraint.use_breaking.then(|| Breakable {
                constraint: hold.constraint,
                name: constraint.name.clone(),
                frame: hold.break_frame,
            })
        });
        Self {
            gravity: replay.gravity(),
            fps: passport.world.fps,
            last_frame: replay.last_frame(),
            last_judged_frame: replay.last_judged_frame(),
            bodies: bodies.collect(),
            breaks: breaks.collect(),
        }
    }
}

/// What joints, its own or those of what it touches, add to a body's limit.
#[derive(Clone, Default)]
struct Allowance {
    is_jointed: bool,
    /// Rising, each from its frame on.
    gives_mm: Vec<(usize, f32)>,
    cutoff: Option<Cutoff>,
    /// The frame from which it is a falling piece.
    loose_from: Option<usize>,
}

impl Allowance {
    fn give_mm_on(&self, frame: usize) -> f32 {
        self.gives_mm.iter().rfind(|(from, _)| *from <= frame).map_or(0.0, |&(_, give)| give)
    }

    /// Whether that is more than it had.
    fn take_give(&mut self, frame: usize, give_mm: f32) -> bool {
        let is_more = give_mm > self.give_mm_on(frame);
        if is_more {
            self.gives_mm.retain(|(from, _)| *from < frame);
            self.gives_mm.push((frame, give_mm));
        }
        is_more
    }

    fn cut_off(&mut self, frame: usize, cause: CutoffCause, by: &str) {
        if self.cutoff.as_ref().is_none_or(|earlier| frame < earlier.frame) {
            self.cutoff = Some(Cutoff { frame, cause, by: by.to_owned() });
        }
    }
}

/// One for each body of the passport.
fn allowances(replay: Replay, holds: &[Hold]) -> Vec<Allowance> {
    let groups = joints::groups(replay, holds);
    let mut of_group = vec![Allowance::default(); groups.len()];
    for hold in holds {
        for body in hold.bodies.into_iter().filter(|&body| replay.moves(body)) {
            let group = &mut of_group[groups[body]];
            group.is_jointed = true;
            group.take_give(0, hold.give_mm);
            if let Some(frame) = hold.break_frame.filter(|&at| at <= replay.last_judged_frame()) {
                let name = &replay.passport.constraints[hold.constraint].name;
                group.cut_off(frame, CutoffCause::Break, name);
                group.loose_from = group.cutoff.as_ref().map(|cutoff| cutoff.frame);
            }
        }
    }
    let mut allowances: Vec<_> = groups.iter().map(|&group| of_group[group].clone()).collect();
    if !holds.is_empty() {
        let boxes = Boxes::new(replay);
        for frame in 0..=replay.last_judged_frame() {
            let touching = boxes.touching(frame);
            pass_on_give(&mut allowances, &touching, frame);
            cut_off_the_struck(replay, &mut allowances, &touching, frame);
        }
    }
    allowances
}

/// To the bodies without joints, and on through them: a box on a box on a seesaw.
fn pass_on_give(allowances: &mut [Allowance], touching: &[Vec<usize>], frame: usize) {
    // The greatest gives go first, so that no body takes one twice on a frame.
    let mut givers: Vec<usize> = (0..allowances.len()).collect();
    let give_mm = |body: &usize| allowances[*body].give_mm_on(frame);
    givers.sort_by(|a, b| give_mm(a).total_cmp(&give_mm(b)));
    while let Some(giver) = givers.pop() {
        let give_mm = allowances[giver].give_mm_on(frame);
        for &taker in &touching[giver] {
            if !allowances[taker].is_jointed && allowances[taker].take_give(frame, give_mm) {
                givers.push(taker);
            }
        }
    }
}

fn cut_off_the_struck(
    replay: Replay,
    allowances: &mut [Allowance],
    touching: &[Vec<usize>],
    frame: usize,
) {
    for (piece, touched) in touching.iter().enumerate() {
        if allowances[piece].loose_from.is_some_and(|from| from <= frame) {
            let name = &replay.passport.bodies[piece].name;
            for &body in touched {
                allowances[body].cut_off(frame, CutoffCause::Touch, name);
            }
        }
    }
}
