//! The Phys reports as tables.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Formatter};

use rigforge_phys::compare::{CutoffCause, Mark};
use rigforge_plan::Solver;
use rigforge_rig::Diagnostic;

use crate::phys::{BodyRow, CheckRow, RunRow, TuningRow};
use crate::table::{self, printable};
use crate::words::outcome;
use crate::{PhysFolderReport, PhysReport};

const TITLE: &str = "RigForge rigid bodies: ";
const TIMES: [&str; 4] = [">0.5 s", ">1 s", ">2 s", ">4 s"];

impl PhysReport {
    /// Whether a file is such a report as text, and so may be replaced.
    pub fn wrote(bytes: &[u8]) -> bool {
        bytes.starts_with(TITLE.as_bytes())
    }

    fn outcome(&self) -> &'static str {
        match self.passed {
            _ if !self.refusals.is_empty() => "refused",
            Some(passed) => outcome(passed),
            None => "not checked",
        }
    }

    fn write_counts(&self, out: &mut Formatter) -> fmt::Result {
        let counts = &self.counts;
        let (moving, animated, shapes) = (counts.moving, counts.animated, kinds(&counts.shapes));
        writeln!(out, "  bodies: {shapes}; {moving} moving, {animated} animated")?;
        writeln!(out, "  constraints: {}", kinds(&counts.constraints))
    }

    fn write_demands(&self, out: &mut Formatter) -> fmt::Result {
        let cells = |body: &BodyRow| vec![body.name.clone(), mm(body.travel_mm), mm(body.limit_mm)];
        let headings = ["body", ">moves", ">limit"];
        table::write(out, "Moving bodies (mm)", &headings, self.bodies.iter().map(cells))
    }

    fn write_bodies(&self, out: &mut Formatter) -> fmt::Result {
        let checked = || self.bodies.iter().filter_map(|body| Some((body, body.checked.as_ref()?)));
        let judged = checked().map(|(body, checked)| {
            let until = checked.cutoff.iter().map(|cutoff| match cutoff.cause {
                CutoffCause::Break => format!("{} breaks on frame {}", cutoff.by, cutoff.frame),
                CutoffCause::Touch => format!("{} touches it on frame {}", cutoff.by, cutoff.frame),
            });
            vec![
                body.name.clone(),
                body.error_mm.map(mm).unwrap_or_default(),
                mm(body.limit_mm),
                checked.frame.to_string(),
                mm(checked.give_mm),
                outcome(checked.passed).to_owned(),
                until.collect(),
            ]
        });
        let headings = ["body", ">error", ">limit", ">frame", ">give", "result", "judged until"];
        let title = "Each body in the first second, on its worst frame against its limit (mm)";
        table::write(out, title, &headings, judged)?;

        let shown = checked().map(|(body, checked)| {
            let cell = |mark: &Mark| format!("{} ({})", mm(mark.error_mm), mm(mark.spread_mm));
            [body.name.clone()].into_iter().chain(over_time(&checked.marks, cell)).collect()
        });
        let title = "Worst error so far, with Blender against itself in brackets (mm)";
        table::write(out, title, &[&["body"], &TIMES[..]].concat(), shown)
    }
}

impl fmt::Display for PhysReport {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{TITLE}{}, {}", printable(&self.name), self.outcome())?;
        self.check
            .iter()
            .try_for_each(|check| write!(out, " (measured in {})", check.measured_in))?;
        writeln!(out)?;
        self.write_counts(out)?;
        match &self.check {
            Some(check) => self.write_bodies(out).and_then(|()| write_runs(out, check))?,
            None => self.write_demands(out)?,
        }
        if let Some(TuningRow { runs, changes }) = &self.tuning {
            writeln!(out, "\nTuning: {runs} simulated, {} changed", changes.len())?;
            write_lines(out, changes)?;
        }
        write_messages(out, "Refused", &self.refusals)?;
        write_messages(out, "Notes", &self.notes)
    }
}

impl fmt::Display for PhysFolderReport {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let count = |outcome| self.passports.iter().filter(|it| it.outcome() == outcome).count();
        let outcomes = ["passed", "fell short", "refused", "not checked"].into_iter();
        let found = outcomes.filter(|&it| count(it) > 0).map(|it| format!("{} {it}", count(it)));
        write!(out, "{TITLE}{}", Vec::from_iter(found).join(", "))?;
        let mut checks = self.passports.iter().flat_map(|report| &report.check).take(1);
        checks.try_for_each(|check| write!(out, " (measured in {})", check.measured_in))?;
        writeln!(out)?;
        let headings = ["passport", "result", "worst body", ">error", ">limit", "remark"];
        table::write(out, "Passports (mm)", &headings, self.passports.iter().map(passport_cells))
    }
}

fn passport_cells(report: &PhysReport) -> Vec<String> {
    let judged = report.bodies.iter().filter_map(|body| Some((body, body.error_mm?)));
    let worst = judged.max_by(|(a, x), (b, y)| (x / a.limit_mm).total_cmp(&(y / b.limit_mm)));
    let worst = worst.map(|(body, error_mm)| [body.name.clone(), mm(error_mm), mm(body.limit_mm)]);
    let mut remarks = Vec::from_iter(report.refusals.iter().map(|it| it.code.to_owned()));
    let changes = report.tuning.iter().map(|tuning| tuning.changes.len());
    remarks.extend(changes.filter(|&count| count > 0).map(|count| format!("{count} tuned")));
    if let Some(CheckRow { recommended_solver, runs, .. }) = &report.check {
        let wrong_breaks = runs[0].breaks.iter().filter(|result| !result.passed);
        remarks.extend(wrong_breaks.map(|result| format!("{} breaks differently", result.name)));
        if runs.iter().any(|run| run.tilted && !run.passed) {
            remarks.push("falls short with gravity tilted".to_owned());
        }
        if *recommended_solver != runs[0].solver {
            remarks.push(format!("use {}", solver_name(*recommended_solver)));
        }
    }
    let start = [report.name.clone(), report.outcome().to_owned()];
    start.into_iter().chain(worst.unwrap_or_default()).chain([remarks.join(", ")]).collect()
}

fn write_runs(out: &mut Formatter, check: &CheckRow) -> fmt::Result {
    let own = &check.runs[0];
    let row = |name: &str, marks: &[Mark], figure: fn(&Mark) -> f32, result: &str| {
        let figures = over_time(marks, |mark| mm(figure(mark)));
        [name.to_owned()].into_iter().chain(figures).chain([result.to_owned()]).collect()
    };
    let runs = check
        .runs
        .iter()
        .map(|run| row(&run_name(run), &run.marks, |mark| mark.error_mm, outcome(run.passed)));
    let yardsticks = [
        row("Blender against itself", &own.marks, |mark| mark.spread_mm, ""),
        row("doing nothing", &own.marks, |mark| mark.do_nothing_mm, ""),
    ];
    let headings = [&["run"], &TIMES[..], &["result"]].concat();
    table::write(out, "The worst body (mm)", &headings, runs.chain(yardsticks))?;

    let frame = |frame: Option<usize>| frame.map_or("holds".to_owned(), |frame| frame.to_string());
    let breaks = own.breaks.iter().map(|it| {
        vec![it.name.clone(), frame(it.blender_frame), frame(it.frame), outcome(it.passed).into()]
    });
    table::write(out, "Breaks (frame)", &["constraint", ">Blender", ">here", "result"], breaks)?;
    if check.recommended_solver != own.solver {
        let solver = solver_name(check.recommended_solver);
        writeln!(out, "\n{solver} is closer to Blender. Choose it under Project Settings >")?;
        writeln!(out, "Physics > Solver Type, and run Set Up Physics again.")?;
    }
    Ok(())
}

fn write_messages(out: &mut Formatter, title: &str, messages: &[Diagnostic]) -> fmt::Result {
    if !messages.is_empty() {
        writeln!(out, "\n{title}")?;
    }
    write_lines(out, messages)
}

fn write_lines(out: &mut Formatter, lines: &[impl ToString]) -> fmt::Result {
    lines.iter().try_for_each(|line| writeln!(out, "  {}", printable(&line.to_string())))
}

/// A cell for each of [`TIMES`], empty where a baked cache has ended.
fn over_time(marks: &[Mark], cell: impl Fn(&Mark) -> String) -> [String; TIMES.len()] {
    std::array::from_fn(|time| marks.get(time).map(&cell).unwrap_or_default())
}

fn kinds(counts: &BTreeMap<impl Debug, usize>) -> String {
    let kinds = Vec::from_iter(counts.iter().map(|(kind, count)| format!("{count} {kind:?}")));
    if kinds.is_empty() { "none".to_owned() } else { kinds.join(", ") }
}

pub(crate) fn run_name(run: &RunRow) -> String {
    format!("{}{}", solver_name(run.solver), if run.tilted { ", gravity tilted" } else { "" })
}

pub(crate) fn solver_name(solver: Solver) -> &'static str {
    match solver {
        Solver::Pgs => "Projected Gauss Seidel",
        Solver::Tgs => "Temporal Gauss Seidel",
    }
}

fn mm(value: f32) -> String {
    format!("{value:.1}")
}
