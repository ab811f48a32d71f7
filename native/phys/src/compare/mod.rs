//! How far a simulation is from Blender's recording, and how far it may be.
//!
//! The limits come from the passport alone, so no translation and no tuning can move them.
//! `docs/phys-check.md` states the rule.

mod boxes;
mod comparison;
mod joints;
mod limits;
mod touches;

use glam::Vec3;
use rigforge_plan::{Outcome, Plan, Pose, Run};
use serde::Serialize;

pub use comparison::{BodyResult, BreakResult, Comparison, Course, Mark};
pub use limits::{Cutoff, CutoffCause};

use crate::passport::{Passport, Recording};
use limits::Limits;

/// Two engines part ways in long chaotic motion, so what comes after this is only shown.
const JUDGED_S: f32 = 1.0;
const MM_PER_M: f32 = 1000.0;

/// Which of Blender's two recordings is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Gravity {
    /// As the scene has it.
    AsSet,
    /// By 0.006 degrees. Of a baked cache, which has no such recording, it means the other.
    Tilted,
}

/// How much of a recording a run plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// All that bears on the verdict: the first second, or everything if a joint may break.
    Judged,
    /// All of it.
    Whole,
}

/// What a passport demands of a simulation.
#[derive(Clone, Debug)]
pub struct Yardstick {
    as_set: Limits,
    tilted: Option<Limits>,
    /// Simulated seconds from one frame to the next.
    frame_s: f32,
}

/// What a recording says of a moving body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Demand {
    /// Its index in the passport.
    pub body: usize,
    /// The farthest that a corner gets from its start.
    pub travel_mm: f32,
    /// On its last judged frame.
    pub limit_mm: f32,
}

impl Yardstick {
    /// The passport must be valid, and its recordings finite.
    pub fn new(passport: &Passport) -> Self {
        let as_set = Replay { passport, recording: &passport.recording };
        let tilted = passport.tilted.as_ref().map(|recording| Replay { passport, recording });
        Self {
            as_set: Limits::new(as_set, tilted),
            tilted: tilted.map(|tilted| Limits::new(tilted, Some(as_set))),
            frame_s: passport.world.time_scale / passport.world.fps,
        }
    }

    /// Whether Blender was recorded twice.
    pub(crate) fn has_tilted(&self) -> bool {
        self.tilted.is_some()
    }

    /// What is known of each moving body before any simulation.
    pub fn demands(&self) -> impl Iterator<Item = Demand> {
        let Limits { bodies, last_frame, last_judged_frame, .. } = &self.as_set;
        bodies.iter().map(|body| Demand {
            body: body.body,
            travel_mm: body.travel_mm[*last_frame],
            limit_mm: body.limit_mm(body.judged_to(*last_judged_frame)),
        })
    }

    /// What to ask a simulator. The plan starts with the passport's bodies, in their order, and
    /// its time step divides a frame.
    pub fn run(&self, plan: &Plan, gravity: Gravity, span: Span) -> Run {
        let limits = self.limits(gravity);
        let mut plan = plan.clone();
        plan.world.gravity = limits.gravity;
        let frames = match span {
            Span::Judged if limits.breaks.is_empty() => limits.last_judged_frame,
            _ => limits.last_frame,
        };
        let steps_per_frame = (self.frame_s / plan.world.fixed_timestep_s).round().max(1.0);
        Run { plan, frames, steps_per_frame: steps_per_frame as usize }
    }

    /// Judges the outcome of a run, whose joints stand for these constraints of the passport.
    ///
    /// # Panics
    /// If the run is not [this yardstick's](Self::run), or the outcome does not
    /// [answer](Outcome::answers) it.
    pub fn compare(
        &self,
        gravity: Gravity,
        run: &Run,
        constraint_of_joint: &[usize],
        outcome: &Outcome,
    ) -> Comparison {
        assert!(outcome.answers(run), "the outcome is of another run");
        Comparison::new(self.limits(gravity), run, constraint_of_joint, outcome)
    }

    fn limits(&self, gravity: Gravity) -> &Limits {
        self.tilted.as_ref().filter(|_| gravity == Gravity::Tilted).unwrap_or(&self.as_set)
    }
}

/// One of a passport's recordings, read in Unity's space.
#[derive(Clone, Copy)]
struct Replay<'a> {
    passport: &'a Passport,
    recording: &'a Recording,
}

impl Replay<'_> {
    fn pose(self, body: usize, frame: usize) -> Pose {
        self.passport.space().pose(self.recording.tracks[body].at(frame))
    }

    fn gravity(self) -> Vec3 {
        self.passport.space().point(self.recording.gravity)
    }

    fn last_frame(self) -> usize {
        self.recording.frames - 1
    }

    fn last_judged_frame(self) -> usize {
        frame_at(JUDGED_S, self.passport.world.fps).min(self.last_frame())
    }

    fn moves(self, body: usize) -> bool {
        self.passport.bodies[body].is_dynamic()
    }
}

/// The frame nearest to a time, and never the one on which nothing has moved yet.
fn frame_at(time_s: f32, fps: f32) -> usize {
    (time_s * fps).round().max(1.0) as usize
}

/// For each value, the greatest up to there.
fn running_max(values: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let greatest = |so_far: &mut f32, value: f32| {
        *so_far = so_far.max(value);
        Some(*so_far)
    };
    values.into_iter().scan(0.0, greatest).collect()
}
