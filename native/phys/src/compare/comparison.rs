//! One simulation against one recording.

use std::collections::BTreeMap;

use glam::Vec3;
use rigforge_plan::{Outcome, Pose, Run};
use serde::Serialize;

use super::limits::{BodyLimits, Limits};
use super::{Cutoff, frame_at, running_max};

/// The times at which a report gives its figures.
const MARKS_S: [f32; 4] = [0.5, 1.0, 2.0, 4.0];
/// A break may come this many frames early or late.
const BREAK_SLACK: usize = 1;

/// The verdict on a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// Whether every body is within its limit, and every joint breaks when it should.
    pub passed: bool,
    /// The greatest [`BodyResult::share`], plus 1 and more for each wrong break. Up to 1 passes.
    pub worst_share: f32,
    /// The greatest error on a judged frame.
    pub worst_mm: f32,
    /// Frames in a second, to put times to the frames below.
    pub fps: f32,
    /// The worst body at each time that the run reaches.
    pub marks: Vec<Mark>,
    /// The moving ones.
    pub bodies: Vec<BodyResult>,
    /// The breakable constraints.
    pub breaks: Vec<BreakResult>,
}

/// How one moving body did.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BodyResult {
    /// Its index in the passport and the plan.
    pub body: usize,
    /// Of its object.
    pub name: String,
    /// The judged frame on which its error is the greatest share of its limit.
    pub frame: usize,
    /// On that frame: how far its worst corner is from where Blender has it.
    pub error_mm: f32,
    /// On that frame.
    pub limit_mm: f32,
    /// The one over the other.
    pub share: f32,
    /// How far the joints that it depends on give in Blender, as counted on that frame.
    pub give_mm: f32,
    /// The last one that is judged.
    pub judged_to_frame: usize,
    /// Why that is before the end of the first second.
    pub cutoff: Option<Cutoff>,
    /// Its figures at each time that the run reaches.
    pub marks: Vec<Mark>,
    /// For plots.
    pub course: Course,
}

/// The worst figures up to a time, whether or not they are judged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Mark {
    /// From the cache's first frame.
    pub time_s: f32,
    /// The simulation against Blender.
    pub error_mm: f32,
    /// Blender against itself under the other gravity. Zero for a baked cache.
    pub spread_mm: f32,
    /// The error of a body that is left where it starts.
    pub do_nothing_mm: f32,
}

/// A body on each frame of the run, the start included.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Course {
    /// Its origin in the recording, in Unity's space.
    pub blender: Vec<Vec3>,
    /// Its pose in the simulation, which may not be finite.
    pub simulated: Vec<Pose>,
    /// Of its worst corner.
    pub error_mm: Vec<f32>,
    /// It never falls.
    pub limit_mm: Vec<f32>,
}

/// When a breakable constraint broke, in frames from the cache's first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BreakResult {
    /// Of its object.
    pub name: String,
    /// `None` if it held.
    pub blender_frame: Option<usize>,
    /// Likewise.
    pub frame: Option<usize>,
    /// Whether the two agree within a frame.
    pub passed: bool,
}

impl Comparison {
    pub(super) fn new(
        limits: &Limits,
        run: &Run,
        constraint_of_joint: &[usize],
        outcome: &Outcome,
    ) -> Self {
        let bodies: Vec<BodyResult> = Vec::from_iter(limits.bodies.iter().map(|body| {
            let poses = outcome.poses[body.body..].iter().step_by(run.plan.bodies.len());
            BodyResult::new(limits, body, &Vec::from_iter(poses.copied()))
        }));
        let breaks = breaks(limits, run, constraint_of_joint, outcome);
        let wrong_breaks = breaks.iter().filter(|result| !result.passed);
        let worst_share = bodies.iter().map(|body| body.share).fold(0.0, f32::max)
            + wrong_breaks.map(BreakResult::penalty).sum::<f32>();
        let judged = bodies.iter().flat_map(|body| &body.course.error_mm[..=body.judged_to_frame]);
        let marks = bodies.iter().map(|body| body.marks.clone()).reduce(|worst, marks| {
            worst.into_iter().zip(marks).map(|(worst, mark)| worst.max(mark)).collect()
        });
        Self {
            passed: bodies.iter().all(BodyResult::passed) && breaks.iter().all(|it| it.passed),
            worst_share,
            worst_mm: judged.copied().fold(0.0, f32::max),
            fps: limits.fps,
            marks: marks.unwrap_or_default(),
            bodies,
            breaks,
        }
    }
}

impl BodyResult {
    /// Whether it is within its limit on every judged frame.
    pub fn passed(&self) -> bool {
        self.error_mm <= self.limit_mm
    }

    fn new(limits: &Limits, body: &BodyLimits, simulated: &[Pose]) -> Self {
        let pairs = || body.poses.iter().zip(simulated);
        let course = Course {
            blender: pairs().map(|(blender, _)| blender.position).collect(),
            simulated: simulated.to_vec(),
            error_mm: pairs().map(|(&a, &b)| body.corners.apart_mm(a, b)).collect(),
            limit_mm: (0..simulated.len()).map(|frame| body.limit_mm(frame)).collect(),
        };
        let judged_to_frame = body.judged_to(limits.last_judged_frame);
        let share = |frame: usize| course.error_mm[frame] / course.limit_mm[frame];
        let frame = (0..=judged_to_frame).max_by(|&a, &b| share(a).total_cmp(&share(b)));
        let frame = frame.unwrap_or_default();

        let worst_mm = running_max(course.error_mm.iter().copied());
        let marks = MARKS_S.into_iter().filter_map(|time_s| {
            let frame = frame_at(time_s, limits.fps);
            Some(Mark {
                time_s,
                error_mm: *worst_mm.get(frame)?,
                spread_mm: body.spread_mm[frame],
                do_nothing_mm: body.travel_mm[frame],
            })
        });
        Self {
            body: body.body,
            name: body.name.clone(),
            frame,
            error_mm: course.error_mm[frame],
            limit_mm: course.limit_mm[frame],
            share: share(frame),
            give_mm: body.give_mm[frame],
            judged_to_frame,
            cutoff: body.cutoff.clone(),
            marks: marks.collect(),
            course,
        }
    }
}

impl Mark {
    fn max(self, other: Self) -> Self {
        Self {
            time_s: self.time_s,
            error_mm: self.error_mm.max(other.error_mm),
            spread_mm: self.spread_mm.max(other.spread_mm),
            do_nothing_mm: self.do_nothing_mm.max(other.do_nothing_mm),
        }
    }
}

impl BreakResult {
    /// Between 1 and 2, and less the nearer the two frames are, so that a search has a slope.
    fn penalty(&self) -> f32 {
        let apart = self.frame.zip(self.blender_frame).map(|(a, b)| a.abs_diff(b));
        apart.map_or(2.0, |frames| 2.0 - 1.0 / frames as f32)
    }
}

fn breaks(
    limits: &Limits,
    run: &Run,
    constraint_of_joint: &[usize],
    outcome: &Outcome,
) -> Vec<BreakResult> {
    // A constraint that became several joints is broken when the first of them is.
    let mut broke = BTreeMap::new();
    for (constraint, step) in constraint_of_joint.iter().zip(&outcome.broke_in_step) {
        if let Some(frame) = step.map(|step| (step / run.steps_per_frame).saturating_add(1)) {
            broke.entry(constraint).and_modify(|first| *first = frame.min(*first)).or_insert(frame);
        }
    }
    let results = limits.breaks.iter().map(|breakable| {
        let (blender_frame, frame) = (breakable.frame, broke.get(&breakable.constraint).copied());
        let passed = match (blender_frame, frame) {
            (Some(blender), Some(simulated)) => blender.abs_diff(simulated) <= BREAK_SLACK,
            (blender, simulated) => blender == simulated,
        };
        BreakResult { name: breakable.name.clone(), blender_frame, frame, passed }
    });
    results.collect()
}
