//! The page's Hit section.

use rigforge_hit::measure::{Measured, Method};
use rigforge_hit::profile::{self, MarkedBy, Profile};
use rigforge_rig::{Body, Rig, name_list};

use super::document::{Card, Cell, Content, Headline, Ink, Section, Size, whole};
use super::verdict::Remark;
use super::{FROM_CLIPS, hit_scene};
use crate::HitReport;
use crate::hit_text::FRAMES_PER_S;
use crate::words::{counted, lower_case};

const REPLAYED: &str = "Replayed in Rust, not in Unity";
/// The runtime misses next to nothing, so more than this means that a clip is at fault.
const MOST_MISSED_PCT: f32 = 1.0;
/// As shares of the character's height.
const MOST_SKIN_OUTSIDE: f32 = 0.03;
const MOST_AIR: f32 = 0.06;

pub(super) fn section(
    rig: &Rig,
    body: &Body,
    settings: &rigforge_hit::Settings,
    baked: &rigforge_hit::Baked,
    report: &HitReport,
) -> Section {
    let profile = &baked.profile;
    let scene = Content::Scene(hit_scene::scene(rig, body, settings, profile).into());
    let mut cards = Vec::new();
    if profile.clips.iter().any(|clip| clip.attack) {
        cards.push(Card::new("Attacks", FROM_CLIPS, scene).note(format!(
            "The band is the room that a striker sweeps while it is live. \
             Frames (f) are counted at {FRAMES_PER_S} a second."
        )));
        cards.push(frame_data(profile));
    } else {
        cards.push(Card::new("Strikers and hurtboxes", FROM_CLIPS, scene));
    }
    if !report.measured.is_empty() {
        cards.extend(misses(&report.measured, settings.smallest_target_cm));
    }
    cards.extend([strikers(report), hurtboxes(report)]);

    let warnings = baked.warnings.iter().map(Remark::of_warning);
    let remarks = warnings.chain(remarks(report, body.height_m)).collect();
    Section::new("Hit", headline(report), remarks, cards)
}

fn headline(report: &HitReport) -> Headline {
    let slowest = |method| report.measured.iter().find(|row| row.method == method);
    let attacks = report.clips.iter().filter(|clip| clip.attack).count();
    let hurtboxes = counted(report.hurtboxes.len(), "hurtbox", "hurtboxes");
    let (figure, meaning, source) = match slowest(Method::Rigforge).zip(slowest(Method::Trigger)) {
        Some((ours, trigger)) => {
            let (fps, theirs) = (ours.fps, percent(trigger.miss_pct));
            let meaning = format!("of targets missed at {fps} fps. A trigger misses {theirs}");
            (percent(ours.miss_pct), meaning, REPLAYED)
        }
        None if report.windows.is_empty() => {
            (hurtboxes, "take hits. No clip deals any".to_owned(), FROM_CLIPS)
        }
        None => {
            let meaning = format!("and {hurtboxes}. Misses were not measured");
            (counted(attacks, "attack", "attacks"), meaning, FROM_CLIPS)
        }
    };
    Headline { figure, meaning, source: source.to_owned() }
}

fn remarks(report: &HitReport, height_m: f32) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let ours = report.measured.iter().filter(|row| row.method == Method::Rigforge);
    let worst = ours.max_by(|a, b| a.worst_miss_pct.total_cmp(&b.worst_miss_pct));
    if let Some(row) = worst.filter(|row| row.worst_miss_pct > MOST_MISSED_PCT) {
        remarks.push(Remark::fix(format!(
            "\"{}\" misses {} of its targets at {} fps. Look for a jump in its window, or raise \
             extra_reach_mm.",
            row.worst_clip.as_deref().unwrap_or_default(),
            percent(row.worst_miss_pct),
            row.fps,
        )));
    }
    if report.skin_outside.p95_mm > 1000.0 * MOST_SKIN_OUTSIDE * height_m {
        remarks.push(Remark::fix(format!(
            "A twentieth of the skin is over {:.0} mm outside the hurtboxes, where blows pass \
             through it. Raise hurtboxes or hurtbox_cover in the settings.",
            report.skin_outside.p95_mm,
        )));
    }
    let airy = report.strikers.iter().filter(|it| it.air_p95_mm > 1000.0 * MOST_AIR * height_m);
    remarks.extend(airy.map(|striker| {
        Remark::note(format!(
            "The capsules of \"{}\" stand up to {:.0} mm off its shape, so it may hit what it \
             seems to clear.",
            striker.name, striker.air_p95_mm,
        ))
    }));
    let guessed = report.clips.iter().filter(|it| it.attack && it.marked_by == MarkedBy::Motion);
    let guessed = Vec::from_iter(guessed.map(|clip| clip.name.as_str()));
    if !guessed.is_empty() {
        remarks.push(Remark::note(format!(
            "Taken for attacks by their motion alone: {}. If one is a throw or a gesture, set its \
             attack to false in the settings.",
            name_list(guessed),
        )));
    }
    remarks
}

fn frame_data(profile: &Profile) -> Card {
    let attacks = || profile.clips.iter().filter(|clip| clip.attack);
    let longest_s = attacks().map(|clip| clip.duration_s).fold(f32::MIN_POSITIVE, f32::max);
    let rows = attacks().enumerate().map(|(take, clip)| {
        let mut strikers =
            Vec::from_iter(clip.windows.iter().map(|it| &*profile.strikers[it.striker].name));
        strikers.sort_unstable();
        strikers.dedup();
        let figures = clip.frame_data.map_or_else(Default::default, |data| {
            let [startup, active, recovery] =
                [data.startup_s, data.active_s, data.recovery_s].map(|s| whole(s * FRAMES_PER_S));
            [startup, active, recovery, format!("{:.2}", data.reach_m)]
        });
        let lead = [
            Cell { take: Some(take), ..clip.name.clone().into() },
            name_list(strikers).into(),
            lower_case(clip.marked_by).into(),
            Cell { bar: timeline(clip, longest_s), ..Cell::default() },
        ];
        lead.into_iter().chain(figures.map(Cell::from))
    });
    let headings =
        ["Clip", "Striker", "Marked by", "", ">Start-up", ">Active", ">Recovery", ">Reach (m)"];
    let title = format!("Frame data: {} of {} clips", attacks().count(), profile.clips.len());
    Card::new(title, FROM_CLIPS, Content::table(headings, rows))
        .legend([(Ink::Grey, "not live"), (Ink::Orange, "live")])
}

fn timeline(clip: &profile::Clip, full_s: f32) -> Vec<(Ink, f32)> {
    let waits_and_blows = clip.windows.iter();
    let ends = waits_and_blows.flat_map(|it| [(Ink::Grey, it.start_s), (Ink::Orange, it.end_s)]);
    let mut reached_s = 0.0_f32;
    let stretches = ends.chain([(Ink::Grey, clip.duration_s)]).map(|(ink, end_s)| {
        let length_s = (end_s - reached_s).max(0.0);
        reached_s += length_s;
        (ink, length_s / full_s)
    });
    stretches.collect()
}

fn misses(measured: &[Measured], radius_cm: f32) -> [Card; 2] {
    let by_method = || measured.chunk_by(|a, b| a.method == b.method);
    let table = |figure: fn(&Measured) -> f32| {
        let most = measured.iter().map(figure).fold(1.0, f32::max);
        let rates = by_method().next().unwrap_or_default().iter();
        let headings = rates.map(|row| format!("{} fps", row.fps));
        let rows = by_method().map(|same| {
            let (name, ink) = match same[0].method {
                Method::Trigger => ("Trigger collider", Ink::Grey),
                Method::Straight => ("Straight sweep", Ink::Grey),
                Method::Curve => ("Curved sweep", Ink::Grey),
                Method::Rigforge => ("RigForge", Ink::Blue),
            };
            let cells = same.iter().map(figure);
            let cells = cells.map(move |pct| Cell::with_bar(percent(pct), ink, pct / most));
            std::iter::once(Cell::from(name)).chain(cells)
        });
        Content::table(std::iter::once("Method".to_owned()).chain(headings), rows)
    };
    [
        Card::new("Targets missed", REPLAYED, table(|row| row.miss_pct))
            .note(format!("Of still balls, {radius_cm} cm in radius, that a striker touches.")),
        Card::new("False hits", REPLAYED, table(|row| row.false_pct))
            .note("Of the balls that it clears by 2 mm to 15 cm."),
    ]
    .map(|card| card.size(Size::Half))
}

fn strikers(report: &HitReport) -> Card {
    let rows = report.strikers.iter().map(|striker| {
        let radii = Vec::from_iter(striker.capsules.iter().map(|it| whole(it.radius_mm)));
        [
            striker.name.clone(),
            lower_case(striker.kind),
            striker.bone.clone(),
            radii.join(", "),
            whole(striker.air_p95_mm),
            format!("{:.1}", striker.skin_outside_mm),
        ]
    });
    let headings = ["Name", "Kind", "Bone", ">Radii", ">Air", ">Skin outside"];
    let title = counted(report.strikers.len(), "striker", "strikers");
    Card::new(title, FROM_CLIPS, Content::table(headings, rows))
        .note("In mm. 95% of the capsules' surface is no farther from the shape than the air.")
        .size(Size::Folded)
}

fn hurtboxes(report: &HitReport) -> Card {
    let rows = report.hurtboxes.iter().map(|part| {
        let (size, outside) = (&part.capsule, part.skin_outside);
        let figures = [size.length_mm, size.radius_mm, outside.p95_mm, outside.p99_mm];
        std::iter::once(part.bone.clone()).chain(figures.map(whole))
    });
    let headings = ["Bone", ">Length", ">Radius", ">Skin outside, 95%", ">99%"];
    let title = counted(report.hurtboxes.len(), "hurtbox", "hurtboxes");
    Card::new(title, FROM_CLIPS, Content::table(headings, rows))
        .note(format!(
            "In mm. Over all clips, 95% of the whole skin stays within {:.0} mm of them.",
            report.skin_outside.p95_mm
        ))
        .size(Size::Folded)
}

/// A figure that is not zero never reads as zero.
fn percent(figure: f32) -> String {
    match figure {
        0.0 => "0%".to_owned(),
        ..0.01 => "<0.01%".to_owned(),
        ..1.0 => format!("{figure:.2}%"),
        _ => format!("{figure:.1}%"),
    }
}
