//! One passport on its way through an engine: what to build, what to simulate, and what was found.

use rigforge_phys::check::{Check, project_notes};
use rigforge_phys::compare::Yardstick;
use rigforge_phys::passport::Passport;
use rigforge_phys::review::review;
use rigforge_phys::translate::{Options, translate};
use rigforge_phys::tune::Tuner;
use rigforge_plan::{Outcome, Plan, Run, World};
use rigforge_report::PhysReport;
use rigforge_rig::{Diagnostic, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::stamp::Stamp;
use crate::memory::invalid_argument;

/// What the caller wants, and knows.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    name: String,
    task: Task,
    project: World,
    /// That of the prefab. One that cannot be read counts as none, so setting up again mends it.
    stamp: Value,
    /// `None` is as the stamp has it.
    decompose: Option<bool>,
    measured_in: Simulator,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Task {
    #[default]
    Review,
    Check,
    Tune,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Simulator {
    Unity,
    #[default]
    Physx,
}

pub(super) struct Scene {
    pub(super) passport: Passport,
    pub(super) report: PhysReport,
    /// `None` for a refused passport.
    accepted: Option<Accepted>,
}

struct Accepted {
    plan: Plan,
    stamp: Stamp,
    stale: Option<Diagnostic>,
    work: Work,
}

enum Work {
    Done,
    Checking(Box<Checking>),
    Tuning(Box<Tuner>),
}

struct Checking {
    check: Check,
    simulator: Simulator,
    answered: usize,
    /// Under the project's solver.
    first: Option<Outcome>,
}

/// What an engine builds.
#[derive(Serialize)]
pub(super) struct SetUp<'a> {
    model: &'a str,
    plan: &'a Plan,
    stamp: &'a Stamp,
    stale: &'a Option<Diagnostic>,
}

/// What it simulates.
#[derive(Serialize)]
pub(super) struct Question {
    progress: f32,
    run: Option<Run>,
    as_set_up: bool,
}

impl Scene {
    pub(super) fn new(passport: Passport, request: Request) -> Self {
        let mut report = PhysReport::new(&request.name, review(&passport));
        let accepted = match report.refusals() {
            [] => Accepted::new(&passport, request, &mut report)
                .map_err(|refusal| report.add_refusal(refusal))
                .ok(),
            _ => None,
        };
        Self { passport, report, accepted }
    }

    pub(super) fn set_up(&self) -> Result<SetUp<'_>> {
        let Accepted { plan, stamp, stale, .. } =
            self.accepted.as_ref().ok_or_else(|| refusal(&self.report))?;
        Ok(SetUp { model: &self.passport.model.file, plan, stamp, stale })
    }

    pub(super) fn ask(&mut self) -> Result<Question> {
        Ok(self.accepted.as_mut().ok_or_else(|| refusal(&self.report))?.ask())
    }

    pub(super) fn tell(&mut self, outcome: &Outcome) -> Result<()> {
        self.accepted.as_mut().ok_or_else(|| refusal(&self.report))?.tell(outcome, &mut self.report)
    }
}

impl Accepted {
    fn new(passport: &Passport, request: Request, report: &mut PhysReport) -> Result<Self> {
        let Request { task, project, stamp, decompose, measured_in, .. } = request;
        let saved = Stamp::deserialize(stamp).ok();
        let decompose = decompose.unwrap_or(saved.as_ref().is_some_and(|saved| saved.decompose));
        let options = Options { solver: project.solver, decompose, ..Options::default() };
        let mut own = translate(passport, options)?;
        let yardstick = Yardstick::new(passport);
        let mut stamp = Stamp::new(passport, options, &own.plan);
        let stale = stamp.staleness(saved.as_ref());
        report.add_demands(passport, &yardstick);
        report.add_notes(stale.as_slice());
        report.add_notes(&own.notes);
        report.add_notes(&project_notes(&project, &own.plan.world));

        let saved = saved.filter(|_| task != Task::Tune);
        let fresh = saved.as_ref().filter(|_| stale.is_none());
        if let Some(tuned) = fresh.and_then(|saved| saved.tuned(&own)) {
            stamp.keep(&own.plan, &tuned);
            report.add_tuning(&tuned);
            own = tuned.translation;
        } else if saved.is_some_and(|saved| saved.is_tuned()) {
            let cause = "Its tuned values were for an earlier set-up, and are not used";
            report.add_notes(&[Diagnostic::new("tuning-dropped", cause, "Tune it again")]);
        }
        let plan = own.plan.clone();
        report.add_plan(plan.clone());
        let work = match task {
            Task::Review => Work::Done,
            Task::Tune => Work::Tuning(Tuner::new(passport, &yardstick, own).into()),
            Task::Check => {
                let other =
                    translate(passport, Options { solver: options.solver.other(), ..options })?;
                let check = Check::new(yardstick, &own, &other, stamp.is_tuned());
                let checking = Checking { check, simulator: measured_in, answered: 0, first: None };
                Work::Checking(checking.into())
            }
        };
        Ok(Self { plan, stamp, stale, work })
    }

    fn ask(&mut self) -> Question {
        match &mut self.work {
            Work::Done => Question { progress: 1.0, run: None, as_set_up: false },
            Work::Tuning(tuner) => {
                Question { progress: tuner.progress(), run: tuner.ask(), as_set_up: false }
            }
            Work::Checking(checking) => {
                let run = checking.check.ask();
                Question {
                    // There are three runs at most.
                    progress: checking.answered as f32 / 3.0,
                    // A prefab's springs are set for one solver.
                    as_set_up: self.stale.is_none()
                        && run.plan.world.solver == self.plan.world.solver,
                    run: Some(run.clone()),
                }
            }
        }
    }

    fn tell(&mut self, outcome: &Outcome, report: &mut PhysReport) -> Result<()> {
        let answers = self.ask().run.is_some_and(|run| outcome.answers(&run));
        match &mut self.work {
            Work::Checking(checking) if answers => {
                if !checking.tell(outcome, report)? {
                    return Ok(());
                }
            }
            Work::Tuning(tuner) if answers => {
                tuner.tell(outcome);
                if tuner.ask().is_some() {
                    return Ok(());
                }
            }
            _ => {
                let cause = "No run with these numbers of poses and joints was asked for";
                return Err(invalid_argument(cause.to_owned(), "Answer what rf_phys_ask gives"));
            }
        }
        if let Work::Tuning(tuner) = std::mem::replace(&mut self.work, Work::Done) {
            let tuned = tuner.finish();
            self.stamp.keep(&self.plan, &tuned);
            report.add_tuning(&tuned);
            self.plan = tuned.translation.plan;
            report.add_plan(self.plan.clone());
        }
        Ok(())
    }
}

impl Checking {
    /// Whether that was the last run.
    fn tell(&mut self, outcome: &Outcome, report: &mut PhysReport) -> Result<bool> {
        let bodies = self.check.ask().plan.bodies.len();
        let verdict = self.check.tell(outcome)?;
        self.answered += 1;
        if self.answered == 1 {
            self.first = Some(outcome.clone());
        } else if self.first.take().as_ref() == Some(outcome)
            && outcome.poses.iter().zip(&outcome.poses[bodies..]).any(|(from, to)| from != to)
        {
            report.add_notes(&[Diagnostic::new(
                "solvers-alike",
                "Both solvers gave the very same motion, so the solver may not have been switched",
                "To compare them, change Solver Type by hand, set up and check again",
            )]);
        }
        let measured_in = match self.simulator {
            Simulator::Unity => "unity",
            Simulator::Physx => "physx",
        };
        Ok(verdict.map(|verdict| report.add_check(verdict, measured_in)).is_some())
    }
}

/// All of them, under the code of the first.
fn refusal(report: &PhysReport) -> Diagnostic {
    let refusals = report.refusals();
    let messages = Vec::from_iter(refusals.iter().map(|refusal| refusal.message.as_str()));
    Diagnostic { code: refusals[0].code, message: messages.join("\n") }
}
