//! A search for ordinary component values with which a scene matches Blender's recording.
//!
//! The tuner asks for [`Run`]s and is told their [`Outcome`]s, so Unity or PhysX can answer it.
//! Its budget is counted in simulated steps, so the same answers always give the same result.

mod knob;
mod search;
mod suspects;

use rigforge_plan::{Outcome, Plan, Run};

use crate::compare::{Comparison, Gravity, Span, Yardstick};
use crate::passport::Passport;
use crate::translate::Translation;
use knob::Knob;
pub use knob::{Change, Property};
use search::Search;
use suspects::Suspects;

/// For the whole search, in steps of one body or joint.
const BODY_STEPS: usize = 4_000_000;
/// A step with no bodies costs about as much as this many of them.
const BODIES_OF_OVERHEAD: usize = 2;

/// Tunes one translation.
#[derive(Clone, Debug)]
pub struct Tuner {
    yardstick: Yardstick,
    untuned: Translation,
    suspects: Suspects,
    knobs: Vec<Knob>,
    stage: Stage,
    /// A place for each knob, from -1 to 1. Zero is the untuned value.
    candidate: Vec<f32>,
    /// The candidate's worst share as set, while its tilted run is out.
    share_as_set: Option<f32>,
    asked: Option<Run>,
    best: Vec<f32>,
    /// The worst share of the best candidate, under either gravity.
    best_share: f32,
    runs: usize,
}

#[derive(Clone, Debug)]
enum Stage {
    Measuring,
    Searching(Search),
    /// Trying the best candidate without each of these knobs' changes, from the last.
    Pruning(Vec<usize>),
    Done,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuned {
    /// With the changes made.
    pub translation: Translation,
    /// None, if it passed as it was or nothing brought it nearer.
    pub changes: Vec<Change>,
    /// Against both recordings.
    pub passed: bool,
    /// How many it was told of.
    pub runs: usize,
}

impl Tuner {
    /// The yardstick and the translation must be the passport's.
    pub fn new(passport: &Passport, yardstick: &Yardstick, translation: Translation) -> Self {
        Self {
            yardstick: yardstick.clone(),
            suspects: Suspects::new(passport),
            untuned: translation,
            knobs: Vec::new(),
            stage: Stage::Measuring,
            candidate: Vec::new(),
            share_as_set: None,
            asked: None,
            best: Vec::new(),
            best_share: f32::INFINITY,
            runs: 0,
        }
    }

    /// The next run to simulate, which stays the same until it is answered. `None` at the end.
    pub fn ask(&mut self) -> Option<Run> {
        if self.asked.is_none() && !matches!(self.stage, Stage::Done) {
            let plan = self.plan(&self.candidate);
            self.asked = Some(self.yardstick.run(&plan, self.gravity(), Span::Judged));
        }
        self.asked.clone()
    }

    /// Takes the answer to the last run.
    ///
    /// # Panics
    /// If nothing was asked, or the outcome does not [answer](Outcome::answers) it.
    pub fn tell(&mut self, outcome: &Outcome) {
        let run = self.asked.take().expect("nothing was asked");
        let (gravity, joints) = (self.gravity(), &self.untuned.constraint_of_joint);
        let comparison = self.yardstick.compare(gravity, &run, joints, outcome);
        self.runs += 1;
        match &mut self.stage {
            Stage::Measuring if self.knobs.is_empty() => {
                self.knobs = self.suspects.knobs(&comparison, &self.untuned);
                self.candidate = vec![0.0; self.knobs.len()];
            }
            Stage::Searching(search) if gravity == Gravity::AsSet => search.tell(cost(&comparison)),
            _ => {}
        }
        let share = comparison.worst_share.max(self.share_as_set.take().unwrap_or(0.0));
        if self.would_keep(share) {
            if gravity == Gravity::AsSet && self.yardstick.has_tilted() {
                self.share_as_set = Some(share);
                return;
            }
            (self.best, self.best_share) = (self.candidate.clone(), share);
        }
        self.move_on(&run);
    }

    /// The share of its budget that is spent, from 0 to 1.
    pub fn progress(&self) -> f32 {
        match &self.stage {
            Stage::Measuring => 0.0,
            Stage::Searching(search) => search.progress(),
            Stage::Pruning(_) | Stage::Done => 1.0,
        }
    }

    /// The best values so far, so a search may be cut short.
    pub fn finish(self) -> Tuned {
        let plan = self.plan(&self.best);
        let changes = self.knobs.iter().zip(&self.best).filter_map(|(knob, &at)| knob.change(at));
        Tuned {
            changes: changes.collect(),
            translation: Translation { plan, ..self.untuned },
            passed: self.best_share <= 1.0,
            runs: self.runs,
        }
    }

    fn gravity(&self) -> Gravity {
        if self.share_as_set.is_some() { Gravity::Tilted } else { Gravity::AsSet }
    }

    fn plan(&self, places: &[f32]) -> Plan {
        let mut plan = self.untuned.plan.clone();
        self.knobs.iter().zip(places).for_each(|(knob, &at)| knob.turn(at, &mut plan));
        plan
    }

    fn would_keep(&self, share: f32) -> bool {
        match self.stage {
            Stage::Measuring => true,
            Stage::Searching(_) => share < self.best_share,
            Stage::Pruning(_) | Stage::Done => share <= self.best_share.max(1.0),
        }
    }

    /// Chooses the next candidate, in the next stage if this one is over.
    fn move_on(&mut self, last: &Run) {
        let has_passed = self.best_share <= 1.0;
        match &mut self.stage {
            Stage::Measuring if has_passed || self.knobs.is_empty() => self.stage = Stage::Done,
            Stage::Measuring => {
                let bodies = last.plan.bodies.len() + last.plan.joints.len() + BODIES_OF_OVERHEAD;
                let runs = BODY_STEPS / (bodies * last.frames * last.steps_per_frame).max(1);
                self.stage = Stage::Searching(Search::new(&self.knobs, runs));
                self.move_on(last);
            }
            Stage::Searching(search) => match search.ask().filter(|_| !has_passed) {
                Some(candidate) => self.candidate = candidate,
                None => {
                    let changed = (0..self.knobs.len()).filter(|&knob| self.best[knob] != 0.0);
                    let mut changed = Vec::from_iter(changed);
                    changed.sort_by(|&a, &b| self.best[b].abs().total_cmp(&self.best[a].abs()));
                    self.stage = Stage::Pruning(changed);
                    self.move_on(last);
                }
            },
            Stage::Pruning(untried) => match untried.pop() {
                Some(knob) => {
                    self.candidate.clone_from(&self.best);
                    self.candidate[knob] = 0.0;
                }
                None => self.stage = Stage::Done,
            },
            Stage::Done => {}
        }
    }
}

/// The verdict goes by the worst frame. The search also needs credit for every frame that matches,
/// or it could not tell a tumble that goes wrong late from one that does at once.
fn cost(comparison: &Comparison) -> f32 {
    let softened = |share: f32| libm::log1pf(share * share);
    let shares = Vec::from_iter(comparison.bodies.iter().flat_map(|body| {
        let judged = body.course.error_mm[..=body.judged_to_frame].iter();
        judged.zip(&body.course.limit_mm).map(|(error, limit)| softened(error / limit))
    }));
    shares.iter().sum::<f32>() / shares.len().max(1) as f32 + softened(comparison.worst_share) / 4.0
}
