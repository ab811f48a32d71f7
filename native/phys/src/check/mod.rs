//! The check of one scene, as ask-and-tell: it hands out runs, and any simulator hands back what
//! happened. So PhysX on the command line and Unity's own physics are judged by the same code.

mod project;

use rigforge_plan::{Outcome, Run, Solver};
use rigforge_rig::{Diagnostic, Result};
use serde::Serialize;

pub use project::project_notes;

use crate::compare::{Comparison, Gravity, Span, Yardstick};
use crate::translate::Translation;

/// Errors this small are not worth a change of solver, however they compare.
const NEGLIGIBLE_MM: f32 = 0.1;

/// [Ask](Self::ask) and [tell](Self::tell) in turn, until that gives the verdict.
#[derive(Clone, Debug)]
pub struct Check {
    yardstick: Yardstick,
    /// Under the project's solver, under the other, and for a tuned scene with gravity tilted.
    questions: Vec<Question>,
    answers: Vec<Comparison>,
}

#[derive(Clone, Debug)]
struct Question {
    gravity: Gravity,
    run: Run,
    constraint_of_joint: Vec<usize>,
}

/// What a check found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// The project's.
    pub solver: Solver,
    /// Under that solver.
    pub as_set: Comparison,
    /// The same against the tilted recording, which only a tuned scene is held to.
    pub tilted: Option<Comparison>,
    /// PhysX's other one.
    pub other_solver: Solver,
    /// Under that, which does not bear on passing.
    pub other: Comparison,
}

impl Check {
    /// Takes the scene as it is translated for the project's solver, and for the other.
    pub fn new(
        yardstick: Yardstick,
        own: &Translation,
        other: &Translation,
        is_tuned: bool,
    ) -> Self {
        let tilted = (is_tuned && yardstick.has_tilted()).then_some((own, Gravity::Tilted));
        let wanted = [(own, Gravity::AsSet), (other, Gravity::AsSet)].into_iter().chain(tilted);
        let questions = wanted.map(|(translation, gravity)| Question {
            gravity,
            run: yardstick.run(&translation.plan, gravity, Span::Whole),
            constraint_of_joint: translation.constraint_of_joint.clone(),
        });
        Self { questions: questions.collect(), yardstick, answers: Vec::new() }
    }

    /// The run to play next. Once there is a verdict, the check starts again.
    pub fn ask(&self) -> &Run {
        &self.questions[self.answers.len()].run
    }

    /// Takes what that run did, and gives the verdict if it was the last.
    pub fn tell(&mut self, outcome: &Outcome) -> Result<Option<Verdict>> {
        let Question { gravity, run, constraint_of_joint } = &self.questions[self.answers.len()];
        if !outcome.answers(run) {
            return Err(Diagnostic::new(
                "outcome-mismatch",
                "The simulation has other numbers of frames, bodies or joints than were asked for",
                "Set the scene up again, and check it without changing it",
            ));
        }
        self.answers.push(self.yardstick.compare(*gravity, run, constraint_of_joint, outcome));
        if self.answers.len() < self.questions.len() {
            return Ok(None);
        }
        let [solver, other_solver] = [0, 1].map(|at| self.questions[at].run.plan.world.solver);
        let mut answers = self.answers.drain(..);
        let (both, tilted) = (answers.next().zip(answers.next()), answers.next());
        Ok(both.map(|(as_set, other)| Verdict { solver, as_set, tilted, other_solver, other }))
    }

    /// Plays every run on a simulator that can be called.
    pub fn run(mut self, mut play: impl FnMut(&Run) -> Outcome) -> Result<Verdict> {
        loop {
            if let Some(verdict) = self.tell(&play(self.ask()))? {
                return Ok(verdict);
            }
        }
    }
}

impl Verdict {
    /// Under the project's solver.
    pub fn passed(&self) -> bool {
        self.as_set.passed && self.tilted.as_ref().is_none_or(|tilted| tilted.passed)
    }

    /// The other solver if it alone passes, or does no worse and is at least twice as close.
    pub fn recommended_solver(&self) -> Solver {
        let (own_mm, other_mm) = (self.as_set.worst_mm, self.other.worst_mm);
        let is_better = match self.passed() == self.other.passed {
            true => own_mm > NEGLIGIBLE_MM && own_mm >= 2.0 * other_mm,
            false => self.other.passed,
        };
        if is_better { self.other_solver } else { self.solver }
    }
}
