//! What reviewing, tuning and checking Blender's rigid bodies found.

use rigforge_phys::check::Verdict;
use rigforge_phys::compare::{BodyResult, BreakResult, Comparison, Cutoff, Mark, Yardstick};
use rigforge_phys::passport::Passport;
use rigforge_phys::review::{Counts, Review};
use rigforge_phys::tune::{Change, Tuned};
use rigforge_plan::{Plan, Solver};
use rigforge_rig::Diagnostic;
use serde::Serialize;

/// The result of `rigforge phys` for one passport.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PhysReport {
    pub(crate) name: String,
    /// `None` until it is checked or refused.
    pub(crate) passed: Option<bool>,
    /// The first refusal, under the key that every command has for bad input.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Diagnostic>,
    pub(crate) counts: Counts,
    pub(crate) bodies: Vec<BodyRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) check: Option<CheckRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tuning: Option<TuningRow>,
    pub(crate) refusals: Vec<Diagnostic>,
    pub(crate) notes: Vec<Diagnostic>,
    #[serde(skip)]
    pub(crate) plan: Option<Plan>,
    #[serde(skip)]
    verdict: Option<Verdict>,
}

/// The result of `rigforge phys` for a folder.
#[derive(Clone, Debug, Serialize)]
pub struct PhysFolderReport {
    passed: Option<bool>,
    pub(crate) passports: Vec<PhysReport>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BodyRow {
    pub(crate) name: String,
    /// `None` until it is checked.
    pub(crate) error_mm: Option<f32>,
    pub(crate) limit_mm: f32,
    pub(crate) travel_mm: f32,
    #[serde(flatten)]
    pub(crate) checked: Option<CheckedBody>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CheckedBody {
    pub(crate) passed: bool,
    pub(crate) frame: usize,
    pub(crate) give_mm: f32,
    pub(crate) judged_to_frame: usize,
    pub(crate) cutoff: Option<Cutoff>,
    pub(crate) marks: Vec<Mark>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CheckRow {
    pub(crate) measured_in: &'static str,
    pub(crate) recommended_solver: Solver,
    /// The project's solver first.
    pub(crate) runs: Vec<RunRow>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RunRow {
    pub(crate) solver: Solver,
    pub(crate) tilted: bool,
    pub(crate) passed: bool,
    pub(crate) worst_mm: f32,
    pub(crate) marks: Vec<Mark>,
    pub(crate) breaks: Vec<BreakResult>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct TuningRow {
    pub(crate) runs: usize,
    pub(crate) changes: Vec<Change>,
}

impl PhysReport {
    /// Of a passport that could be read.
    pub fn new(name: &str, Review { counts, refusals, notes }: Review) -> Self {
        let mut report = Self { name: name.to_owned(), counts, notes, ..Self::default() };
        refusals.into_iter().for_each(|refusal| report.add_refusal(refusal));
        report
    }

    /// A reason why it can be neither set up nor checked.
    pub fn add_refusal(&mut self, refusal: Diagnostic) {
        self.passed = Some(false);
        self.error.get_or_insert_with(|| refusal.clone());
        self.refusals.push(refusal);
    }

    /// Those of the translation, and of the project's settings.
    pub fn add_notes(&mut self, notes: &[Diagnostic]) {
        self.notes.extend_from_slice(notes);
    }

    /// Lists the moving bodies.
    pub fn add_demands(&mut self, passport: &Passport, yardstick: &Yardstick) {
        self.bodies = Vec::from_iter(yardstick.demands().map(|demand| BodyRow {
            name: passport.bodies[demand.body].name.clone(),
            error_mm: None,
            limit_mm: demand.limit_mm,
            travel_mm: demand.travel_mm,
            checked: None,
        }));
    }

    /// Lists each value that was changed.
    pub fn add_tuning(&mut self, tuned: &Tuned) {
        self.tuning = Some(TuningRow { runs: tuned.runs, changes: tuned.changes.clone() });
    }

    /// The plan that Unity would get, for a page to draw.
    pub fn add_plan(&mut self, plan: Plan) {
        self.plan = Some(plan);
    }

    /// Follows the demands of the same yardstick. `measured_in` is `physx` or `unity`, so that
    /// neither is taken for the other.
    pub fn add_check(&mut self, verdict: Verdict, measured_in: &'static str) {
        for (row, result) in self.bodies.iter_mut().zip(&verdict.as_set.bodies) {
            (row.error_mm, row.limit_mm) = (Some(result.error_mm), result.limit_mm);
            row.checked = Some(CheckedBody::new(result));
        }
        let own = RunRow::new(verdict.solver, false, &verdict.as_set);
        let tilted = verdict.tilted.iter().map(|tilted| RunRow::new(verdict.solver, true, tilted));
        let other = RunRow::new(verdict.other_solver, false, &verdict.other);
        self.check = Some(CheckRow {
            measured_in,
            recommended_solver: verdict.recommended_solver(),
            runs: [own].into_iter().chain(tilted).chain([other]).collect(),
        });
        self.passed = Some(verdict.passed());
        self.verdict = Some(verdict);
    }

    /// `None` if it was neither checked nor refused.
    pub fn passed(&self) -> Option<bool> {
        self.passed
    }

    /// None if the passport can be used.
    pub fn refusals(&self) -> &[Diagnostic] {
        &self.refusals
    }

    /// The check, with each body's course frame by frame, which the JSON leaves out.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }
}

impl PhysFolderReport {
    /// It fails if any one does.
    pub fn new(passports: Vec<PhysReport>) -> Self {
        Self { passed: passports.iter().filter_map(PhysReport::passed).min(), passports }
    }
}

impl CheckedBody {
    fn new(result: &BodyResult) -> Self {
        Self {
            passed: result.passed(),
            frame: result.frame,
            give_mm: result.give_mm,
            judged_to_frame: result.judged_to_frame,
            cutoff: result.cutoff.clone(),
            marks: result.marks.clone(),
        }
    }
}

impl RunRow {
    fn new(solver: Solver, tilted: bool, comparison: &Comparison) -> Self {
        let Comparison { passed, worst_mm, marks, breaks, .. } = comparison;
        let (marks, breaks) = (marks.clone(), breaks.clone());
        Self { solver, tilted, passed: *passed, worst_mm: *worst_mm, marks, breaks }
    }
}
