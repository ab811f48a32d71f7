//! `rigforge phys`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rigforge_phys::check::{Check, project_notes};
use rigforge_phys::compare::Yardstick;
use rigforge_phys::passport::Passport;
use rigforge_phys::review::{Review, review};
use rigforge_phys::translate::{Options, translate};
use rigforge_phys::tune::Tuner;
use rigforge_plan::{Outcome, Run, Solver, World};
use rigforge_report::{Page, PhysFolderReport, PhysReport};
use rigforge_rig::{Diagnostic, Result};

use crate::args::{PhysArgs, SolverType};
use crate::folder::Folder;
use crate::terminal::Terminal;
use crate::{BAD_INPUT, no_physx};

type Simulator = fn(&Run) -> Outcome;

#[cfg(feature = "physx")]
pub(crate) const PHYSX: Option<Simulator> = Some(rigforge_physx::play);
#[cfg(not(feature = "physx"))]
pub(crate) const PHYSX: Option<Simulator> = None;

/// What is to be done with each passport, beyond its review.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted {
    pub(crate) options: Options,
    /// With one, the passport is checked.
    pub(crate) simulator: Option<Simulator>,
    /// Before the check.
    pub(crate) tunes: bool,
}

pub(crate) fn run(args: &PhysArgs, terminal: &mut Terminal) -> Result<ExitCode> {
    let solver = match args.solver {
        SolverType::Pgs => Solver::Pgs,
        SolverType::Tgs => Solver::Tgs,
    };
    let wanted = Wanted {
        options: Options { solver, decompose: args.decompose, ..Options::default() },
        simulator: (args.check || args.tune)
            .then(|| PHYSX.ok_or_else(|| no_physx("--check or --tune")))
            .transpose()?,
        tunes: args.tune,
    };
    let out = args.out.as_deref();
    if !args.path.is_dir() {
        let report = deliver(&name(&args.path), Ok(read(&args.path)?), wanted, out, terminal)?;
        terminal.show(&report)?;
        return Ok(exit_code(&[report]));
    }
    let reports = passports_in(&args.path)?
        .iter()
        .map(|path| deliver(&name(path), read(path), wanted, out, terminal))
        .collect::<Result<Vec<_>>>()?;
    let code = exit_code(&reports);
    terminal.show(&PhysFolderReport::new(reports))?;
    Ok(code)
}

/// Whatever stops it is among the report's refusals.
pub(crate) fn examine(name: &str, passport: &Passport, wanted: Wanted) -> PhysReport {
    let mut report = PhysReport::new(name, review(passport));
    if report.refusals().is_empty()
        && let Err(refusal) = measure(passport, wanted, &mut report)
    {
        report.add_refusal(refusal);
    }
    report
}

fn measure(passport: &Passport, wanted: Wanted, report: &mut PhysReport) -> Result<()> {
    let Wanted { options, simulator, tunes } = wanted;
    let mut own = translate(passport, options)?;
    let yardstick = Yardstick::new(passport);
    report.add_demands(passport, &yardstick);
    report.add_notes(&own.notes);
    report.add_notes(&project_notes(&World::default(), &own.plan.world));
    if let Some(play) = simulator {
        let mut is_tuned = false;
        if tunes {
            let mut tuner = Tuner::new(passport, &yardstick, own);
            while let Some(run) = tuner.ask() {
                tuner.tell(&play(&run));
            }
            let tuned = tuner.finish();
            report.add_tuning(&tuned);
            (own, is_tuned) = (tuned.translation, !tuned.changes.is_empty());
        }
        let other = translate(passport, Options { solver: options.solver.other(), ..options })?;
        report.add_check(Check::new(yardstick, &own, &other, is_tuned).run(play)?, "physx");
    }
    report.add_plan(own.plan);
    Ok(())
}

fn read(path: &Path) -> Result<Passport> {
    Passport::from_bytes(&crate::model::read(path)?).map_err(|error| error.about(path.display()))
}

/// Examines a passport, tells its refusals on standard error, and writes its files.
fn deliver(
    name: &str,
    passport: Result<Passport>,
    wanted: Wanted,
    out: Option<&Path>,
    terminal: &mut Terminal,
) -> Result<PhysReport> {
    let report = match &passport {
        Ok(passport) => examine(name, passport, wanted),
        Err(error) => {
            PhysReport::new(name, Review { refusals: vec![error.clone()], ..Review::default() })
        }
    };
    report.refusals().iter().for_each(|refusal| Terminal::for_one_of_many(name).fail(refusal));
    if let (Some(out), Ok(passport)) = (out, &passport) {
        Folder::new(out, name, terminal)
            .add_report("phys", &report)?
            .add("phys.txt", report.to_string().as_bytes(), PhysReport::wrote)?
            .add_page("phys", &Page::of_rigid_bodies(passport, &report))?
            .write()?;
    }
    Ok(report)
}

fn exit_code(reports: &[PhysReport]) -> ExitCode {
    if reports.iter().any(|report| !report.refusals().is_empty()) {
        ExitCode::from(BAD_INPUT)
    } else if reports.iter().any(|report| report.passed() == Some(false)) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}

/// In the order of their names. Hidden files are drafts, or what macOS leaves in archives.
fn passports_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let refusal = |cause: String| {
        Diagnostic::new("no-passports", cause, "Name the folder that Blender exported to")
            .about(folder.display())
    };
    let entries =
        folder.read_dir().map_err(|error| refusal(format!("It is unreadable: {error}")))?;
    let is_passport = |path: &PathBuf| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        !file.starts_with('.') && stem(&file).is_some()
    };
    let mut paths = Vec::from_iter(entries.flatten().map(|it| it.path()).filter(is_passport));
    paths.sort();
    match paths.is_empty() {
        true => Err(refusal(format!("It has no NAME.{}", Passport::EXTENSION))),
        false => Ok(paths),
    }
}

fn name(path: &Path) -> String {
    let [file, short] = [path.file_name(), path.file_stem()].map(Option::unwrap_or_default);
    stem(&file.to_string_lossy()).unwrap_or(&short.to_string_lossy()).to_owned()
}

/// What stands before `.passport.json`, in whatever case.
fn stem(file: &str) -> Option<&str> {
    let (start, end) = file.split_at_checked(file.len().checked_sub(Passport::EXTENSION.len())?)?;
    start.strip_suffix('.').filter(|_| end.eq_ignore_ascii_case(Passport::EXTENSION))
}
