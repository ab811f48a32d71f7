//! The page's Phys section.

use glam::vec2;
use rigforge_phys::check::Verdict;
use rigforge_phys::compare::{BodyResult, Comparison, Mark as Figures};
use rigforge_phys::passport::Passport;
use rigforge_plan::Plan;
use rigforge_rig::name_list;

use super::document::{Card, Cell, Content, Headline, Ink, Section, Size};
use super::plot::{Axis, Form, Mark, Plot};
use super::verdict::{Level, Remark};
use super::{phys_scene, simulator_name};
use crate::PhysReport;
use crate::phys::CheckRow;
use crate::phys_text::{run_name, solver_name};
use crate::words::{counted, shape_name};

const RECORDED: &str = "Recorded in Blender. Nothing was simulated";
const TRANSLATED: &str = "Translated in Rust";
/// Only the worst bodies get a plot. The table has all.
const MOST_PLOTS: usize = 12;

pub(super) fn summary(passport: &Passport, report: &PhysReport) -> String {
    format!(
        "{} · {} · {} · Blender {}",
        passport.source,
        counted(report.counts.bodies, "rigid body", "rigid bodies"),
        counted(report.counts.constraints.values().sum(), "constraint", "constraints"),
        passport.blender,
    )
}

pub(super) fn section(passport: &Passport, report: &PhysReport) -> Section {
    let refusals = report.refusals.iter().map(|refusal| Remark::of(Level::Fix, refusal));
    let notes = report.notes.iter().map(|note| Remark::of(Level::Note, note));
    let mut remarks = Vec::from_iter(refusals.chain(notes));
    let Some(plan) = report.plan.as_ref().filter(|_| report.refusals.is_empty()) else {
        let meaning = "Blender has something that Unity cannot be given";
        return Section::new("Phys", Headline::new("Refused", meaning, ""), remarks, Vec::new());
    };
    let Some((check, verdict)) = report.check.as_ref().zip(report.verdict()) else {
        let meaning = "Nothing was simulated: that takes PhysX (--check) or Unity. Below are the \
                       plan and Blender's recording";
        let headline = Headline::new("Not simulated", meaning, "Recorded in Blender");
        let scene = Content::Scene(phys_scene::scene(passport, plan, None).into());
        let cards = vec![
            Card::new("Blender's recording, on the plan's colliders", RECORDED, scene),
            plan_card(plan, report),
        ];
        return Section { level: Level::Note, ..Section::new("Phys", headline, remarks, cards) };
    };

    let changes = report.tuning.as_ref().map_or(&[][..], |tuning| &tuning.changes);
    let done = if changes.is_empty() { "Simulated" } else { "Tuned and simulated" };
    let source = &format!("{done} in {}", simulator_name(check.measured_in));
    let engine = if check.measured_in == "unity" { "Unity" } else { "PhysX" };
    let scene = phys_scene::scene(passport, plan, Some((engine, &verdict.as_set)));
    let mut cards = vec![
        Card::new(format!("Blender and {engine}"), source, Content::Scene(scene.into()))
            .note("Where the two agree, their shapes and paths lie on top of each other."),
    ];
    cards.extend((!verdict.as_set.bodies.is_empty()).then(|| errors(&verdict.as_set, source)));
    cards.extend([bodies(&verdict.as_set, source), runs(check, source)]);
    cards.extend((!changes.is_empty()).then(|| {
        let rows = changes.iter().map(|change| [change.to_string()]);
        Card::new("What tuning changed", source, Content::table([""], rows))
    }));
    cards.push(plan_card(plan, report).size(Size::Folded));
    remarks.extend(shortfalls(verdict).into_iter().chain(cut_short(&verdict.as_set)));
    Section::new("Phys", headline(&verdict.as_set, source), remarks, cards)
}

pub(super) fn worst_first(comparison: &Comparison) -> Vec<&BodyResult> {
    let mut bodies = Vec::from_iter(&comparison.bodies);
    bodies.sort_by(|a, b| b.share.total_cmp(&a.share));
    bodies
}

/// Over the first `frames` frames. An error that is not judged may leave it at the top.
pub(super) fn error_plot(body: &BodyResult, fps: f32, frames: usize, height: u32) -> Plot {
    let (course, judged) = (&body.course, body.judged_to_frame.min(frames));
    let shown = course.error_mm[..=judged].iter().chain(&course.limit_mm[..=judged]);
    let top_mm = 1.25 * shown.copied().filter(|mm| mm.is_finite()).fold(0.0, f32::max);
    let curve = |figures_mm: &[f32]| {
        let point = |(frame, mm): (usize, &f32)| vec2(frame as f32 / fps, mm.min(4.0 * top_mm));
        Vec::from_iter(figures_mm.iter().enumerate().map(point))
    };
    let [judged_s, end_s] = [judged, frames].map(|frame| frame as f32 / fps);
    let unjudged = Mark::rectangle(Form::Area, Ink::Grey, vec2(judged_s, 0.0), vec2(end_s, top_mm));
    let ink = if body.passed() { Ink::Blue } else { Ink::Red };
    Plot::new(
        format!("Error of {}", body.name),
        Axis::new("s", 0.0, end_s),
        Axis::new("mm", 0.0, top_mm),
        height,
    )
    .with([
        unjudged.tip("Not judged"),
        Mark::new(Form::Dashes, Ink::Amber, curve(&course.limit_mm[..=judged])).tip("The limit"),
        Mark::new(Form::Line, ink, curve(&course.error_mm[..=frames])).tip("The error"),
    ])
}

fn headline(comparison: &Comparison, source: &str) -> Headline {
    let Some(worst) = worst_first(comparison).first().copied() else {
        return Headline::new("Nothing moves", "No body is moved by the simulation", source);
    };
    let meaning =
        format!("from Blender on the worst body, where {:.1} mm are allowed", worst.limit_mm);
    Headline::new(format!("{:.1} mm", worst.error_mm), meaning, source)
}

fn shortfalls(verdict: &Verdict) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut failed = worst_first(&verdict.as_set);
    failed.retain(|body| !body.passed());
    if let Some(worst) = failed.first() {
        remarks.push(Remark::fix(format!(
            "Farther from Blender than the limit: {}. \"{}\" is {:.1} mm off after {:.2} s, where \
             {:.1} mm are allowed. See whether a note names the cause, or tune the scene.",
            name_list(failed.iter().map(|body| &*body.name)),
            worst.name,
            worst.error_mm,
            worst.frame as f32 / verdict.as_set.fps,
            worst.limit_mm,
        )));
    }
    let fate =
        |frame: Option<usize>| frame.map_or("holds".into(), |n| format!("breaks on frame {n}"));
    remarks.extend(verdict.as_set.breaks.iter().filter(|it| !it.passed).map(|it| {
        let (theirs, ours) = (fate(it.blender_frame), fate(it.frame));
        Remark::fix(format!(
            "\"{}\" {theirs} in Blender, but here it {ours}. Tune the scene.",
            it.name
        ))
    }));
    if verdict.as_set.passed && !verdict.passed() {
        let text = "The tuning does not hold with gravity tilted by a hair, so it passes by luck. \
                    Make the scene less chaotic.";
        remarks.push(Remark::fix(text.to_owned()));
    }
    if verdict.recommended_solver() != verdict.solver {
        let text = format!(
            "{} is closer to Blender. Choose it under Project Settings > Physics > Solver Type.",
            solver_name(verdict.recommended_solver())
        );
        remarks.push(if verdict.passed() { Remark::note(text) } else { Remark::fix(text) });
    }
    remarks
}

/// Without it, a large error within the first second would seem to have passed.
fn cut_short(comparison: &Comparison) -> Option<Remark> {
    let bodies = comparison.bodies.iter().filter(|body| body.cutoff.is_some());
    let names = Vec::from_iter(bodies.map(|body| &*body.name));
    (!names.is_empty()).then(|| {
        Remark::note(format!(
            "Judged only until a joint breaks or a loose piece touches them: {}. From then on the \
             two engines part ways.",
            name_list(names)
        ))
    })
}

fn errors(comparison: &Comparison, source: &str) -> Card {
    let plots = worst_first(comparison).into_iter().take(MOST_PLOTS).map(|body| {
        let last_frame = body.course.error_mm.len() - 1;
        error_plot(body, comparison.fps, last_frame.min(2 * comparison.fps as usize), 150)
    });
    Card::new("Error against the limit", source, Content::plots(plots))
        .legend([
            (Ink::Blue, "error"),
            (Ink::Red, "error of a body that falls short"),
            (Ink::Amber, "limit"),
            (Ink::Grey, "not judged"),
        ])
        .note("Of each body's worst corner. Two engines part ways in time, so a second is judged.")
}

fn bodies(comparison: &Comparison, source: &str) -> Card {
    let rows = worst_first(comparison).into_iter().map(|body| {
        let ink = if body.passed() { Ink::Green } else { Ink::Red };
        let share = Cell::with_bar(format!("{:.0}%", 100.0 * body.share), ink, body.share.min(1.0));
        let [error, limit] = [body.error_mm, body.limit_mm].map(|mm| format!("{mm:.1}").into());
        [body.name.clone().into(), share, error, limit]
    });
    let headings = ["Body", "Share of its limit", ">Error (mm)", ">Limit (mm)"];
    Card::new("Each body at its worst", source, Content::table(headings, rows)).size(Size::Half)
}

fn runs(check: &CheckRow, source: &str) -> Card {
    let row = |name: String, marks: &[Figures], figure: fn(&Figures) -> f32| {
        Vec::from_iter(
            [name].into_iter().chain(marks.iter().map(|it| format!("{:.1}", figure(it)))),
        )
    };
    let own = &check.runs[0].marks;
    let runs = check.runs.iter().map(|run| row(run_name(run), &run.marks, |it| it.error_mm));
    let yardsticks = [
        row("Blender against itself".to_owned(), own, |it| it.spread_mm),
        row("Doing nothing".to_owned(), own, |it| it.do_nothing_mm),
    ];
    let times = own.iter().map(|mark| format!(">{} s", mark.time_s));
    let table = Content::table([String::new()].into_iter().chain(times), runs.chain(yardsticks));
    Card::new("Worst error so far (mm)", source, table).size(Size::Half)
}

fn plan_card(plan: &Plan, report: &PhysReport) -> Card {
    let rows = plan.bodies.iter().enumerate().map(|(index, body)| {
        let moved_by = match body.rigidbody.is_kinematic {
            false => "physics",
            true if plan.tracks.iter().any(|track| track.body == index) => "its keys",
            true => "nothing",
        };
        let partners = plan.joints.iter().filter_map(|joint| match joint.connected_body {
            Some(other) if other == index => Some(&*plan.bodies[joint.body].name),
            other if joint.body == index => {
                Some(other.map_or("the world", |it| &plan.bodies[it].name))
            }
            _ => None,
        });
        let mut partners = Vec::from_iter(partners);
        partners.dedup();
        let moving = report.bodies.iter().find(|row| row.name == body.name);
        let figures = moving.map_or_else(Default::default, |row| {
            [body.rigidbody.mass, row.travel_mm, row.limit_mm].map(|it| format!("{it:.1}"))
        });
        let words = [
            body.name.clone(),
            moved_by.to_owned(),
            name_list(body.colliders.iter().map(|collider| shape_name(&collider.shape))),
            partners.join(", "),
        ];
        words.into_iter().chain(figures)
    });
    let headings =
        ["Body", "Moved by", "Colliders", "Jointed to", ">Mass (kg)", ">Moves (mm)", ">Limit (mm)"];
    let note = format!(
        "{}, at {:.0} steps a second with {} iterations.",
        solver_name(plan.world.solver),
        plan.world.fixed_timestep_s.recip(),
        plan.world.solver_iterations,
    );
    Card::new("The plan for Unity", TRANSLATED, Content::table(headings, rows)).note(note)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use rigforge_phys::check::Check;
    use rigforge_phys::compare::Yardstick;
    use rigforge_phys::review::review;
    use rigforge_phys::translate::{Options, translate};
    use rigforge_plan::{Outcome, Pose, Run};

    use super::*;

    const SIGN: &[u8] = include_bytes!("../../../../assets/prop/sign.passport.json");

    /// For a simulator that plays Blender's recording, moved aside.
    fn section_when_off_by(offset_m: f32) -> Section {
        let passport = &Passport::from_bytes(SIGN).unwrap();
        let play = |run: &Run| {
            let poses = (0..=run.frames).flat_map(|frame| {
                passport.recording.tracks.iter().map(move |track| {
                    let pose = passport.space().pose(track.at(frame));
                    Pose { position: pose.position + Vec3::X * offset_m, ..pose }
                })
            });
            Outcome { poses: poses.collect(), broke_in_step: vec![None; run.plan.joints.len()] }
        };
        let (own, yardstick) =
            (translate(passport, Options::default()).unwrap(), Yardstick::new(passport));
        let mut report = PhysReport::new("sign", review(passport));
        report.add_demands(passport, &yardstick);
        report.add_check(Check::new(yardstick, &own, &own, false).run(play).unwrap(), "physx");
        report.add_plan(own.plan);
        section(passport, &report)
    }

    #[test]
    fn the_verdict_follows_the_error() {
        let [near, far, blown_up] = [0.001, 0.05, f32::NAN].map(section_when_off_by);
        assert_eq!((near.level, &*near.headline.figure), (Level::Good, "1.0 mm"));
        assert_eq!((far.level, &*far.headline.figure), (Level::Fix, "50.0 mm"));
        assert_eq!(blown_up.level, Level::Fix);
    }
}
