//! The page's Loco section.

use rigforge_loco::Baked;
use rigforge_loco::measure::{LOCKED_TARGET_MM, Measured, Point, Spread};
use rigforge_loco::settings::Role;

use super::document::{Card, Cell, Content, Headline, Ink, Section, Size, whole};
use super::verdict::Remark;
use super::{FROM_CLIPS, loco_blend, loco_footprints};
use crate::LocoReport;
use crate::words::counted;

pub(super) const ON_A_MODEL: &str = "Measured in Rust on a model of the blend, not in Unity";

pub(super) fn section(height_m: f32, baked: &Baked, report: &LocoReport) -> Section {
    let measured = &report.measured;
    let mut cards = vec![loco_blend::clips(report), slide(measured)];
    if !measured.points.is_empty() {
        cards.push(loco_blend::slide(report));
        cards.push(loco_footprints::card(&measured.tracks, height_m));
    }
    cards.push(strides(report));
    if report.clips.iter().any(|clip| clip.role != Role::Stride) {
        cards.push(other_clips(report));
    }

    let headline = Headline {
        figure: millimetres(measured.slide_mm.locked.median),
        meaning: format!(
            "of slide in a typical step, and {} in the worst. The clips as they come typically \
             slide {}",
            millimetres(measured.slide_mm.locked.worst),
            millimetres(measured.slide_mm.as_they_come.median)
        ),
        source: ON_A_MODEL.to_owned(),
    };
    let warnings = baked.warnings.iter().map(Remark::of_warning);
    Section::new("Loco", headline, warnings.chain(remarks(measured)).collect(), cards)
}

fn remarks(measured: &Measured) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let worst = measured.points.iter().max_by(|a, b| a.locked_mm.total_cmp(&b.locked_mm));
    if let Some(point) = worst.filter(|point| point.locked_mm > LOCKED_TARGET_MM.worst) {
        remarks.push(Remark::fix(format!(
            "Even with the lock, a foot slides {} at {}. Add a clip that goes about so, or leave \
             out the one near it that is least like the others.",
            millimetres(point.locked_mm),
            velocity(point),
        )));
    }
    if measured.steps_without_contact > 0 {
        remarks.push(Remark::note(format!(
            "In {} of {} steps the foot never comes down to the floor, so they were not judged.",
            measured.steps_without_contact,
            measured.steps + measured.steps_without_contact,
        )));
    }
    remarks
}

fn slide(measured: &Measured) -> Card {
    let ways = measured.slide_mm;
    let ways = [
        ("Clips as they come", Ink::Grey, ways.as_they_come),
        ("Cut into strides", Ink::Grey, ways.unmapped),
        ("With the speed map", Ink::Blue, ways.mapped),
        ("With the foot lock", Ink::Blue, ways.locked),
    ];
    let most_mm = ways.iter().map(|(_, _, spread)| spread.worst).fold(1.0, f32::max);
    let rows = ways.map(|(name, ink, Spread { median, worst })| {
        let cell = |mm: f32| Cell::with_bar(millimetres(mm), ink, mm / most_mm);
        [name.into(), cell(median), cell(worst)]
    });
    let costs = [
        ("The lock moves a foot by", measured.lock_moves_foot_mm),
        ("and the pelvis by", measured.lock_moves_pelvis_mm),
    ];
    let costs = costs.map(|(name, Spread { median, worst })| {
        [name.into(), millimetres(median).into(), millimetres(worst).into()]
    });
    let table = Content::table(["", "Median", "Worst"], rows.into_iter().chain(costs));
    Card::new("Slide per step", ON_A_MODEL, table).size(Size::Half).note(format!(
        "How far a planted sole moves, over {} steps all across the blend. The played velocity is \
         typically {:.1}% off the asked one.",
        measured.steps, measured.speed_error_pct,
    ))
}

fn strides(report: &LocoReport) -> Card {
    let rows = report.strides.iter().map(|stride| {
        [
            stride.name.clone(),
            if stride.travels { "travels" } else { "in place" }.to_owned(),
            format!("{:.2}", stride.speed_mps),
            format!("{}°", whole(stride.direction_deg)),
            format!("{:.2}", stride.start_s),
            format!("{:.2}", stride.duration_s),
            whole(stride.loop_error_mm),
        ]
    });
    let headings =
        ["Name", "Source", ">m/s", ">Direction", ">From (s)", ">Length (s)", ">Seam (mm)"];
    let title = counted(report.strides.len(), "stride", "strides");
    Card::new(title, FROM_CLIPS, Content::table(headings, rows))
        .note("The seam is how far a joint was from closing the loop, before that was mended.")
        .size(Size::Folded)
}

fn other_clips(report: &LocoReport) -> Card {
    let others = || report.clips.iter().filter(|clip| clip.role != Role::Stride);
    let rows = others()
        .map(|clip| [&*clip.name, clip.reason.as_deref().unwrap_or("it plays while standing")]);
    let title = counted(others().count(), "clip that is not blended", "clips that are not blended");
    Card::new(title, FROM_CLIPS, Content::table(["Clip", "Why"], rows)).size(Size::Folded)
}

pub(super) fn millimetres(mm: f32) -> String {
    if mm < 9.95 { format!("{mm:.1} mm") } else { format!("{mm:.0} mm") }
}

/// "1.2 m/s, 45° to the left".
pub(super) fn velocity(point: &Point) -> String {
    let way = match point.direction_deg.round() as i32 {
        0 => "ahead".to_owned(),
        ..0 => format!("{}° to the left", whole(-point.direction_deg)),
        right => format!("{right}° to the right"),
    };
    format!("{:.1} m/s, {way}", point.speed_mps)
}
