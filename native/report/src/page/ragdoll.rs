//! The page's Ragdoll section.

use rigforge_ragdoll::Profile;
use rigforge_ragdoll::check::Verdict;
use rigforge_ragdoll::profile::Region;
use rigforge_rig::{Body, Result, Rig};

use super::document::{Card, Content, Headline, Ink, Section, Size, whole};
use super::ragdoll_limits;
use super::scene::{Scene, Shape, Take};
use super::simulator_name;
use super::skin::{self, Carriers};
use super::verdict::{Level, Remark};
use crate::RagdollReport;
use crate::ragdoll::CheckRow;
use crate::words::counted;

const IN_BIND_POSE: &str = "Measured in Rust, in the bind pose";
/// As a share of the character's height.
const MOST_SKIN_OUTSIDE: f32 = 0.015;

pub(super) fn section(
    rig: &Rig,
    body: &Body,
    baked: &rigforge_ragdoll::Baked,
    report: &RagdollReport,
) -> Result<Section> {
    let profile = &baked.profile;
    let mut cards = vec![shapes(body, profile, report)];
    cards.extend(report.check.as_ref().map(check));
    if !profile.plan.joints.is_empty() {
        cards.push(ragdoll_limits::card(rig, profile, report)?);
    }
    cards.push(bodies(report));

    let mut remarks = Vec::from_iter(baked.warnings.iter().map(Remark::of_warning));
    let shortfalls = report.check.iter().flat_map(|check| check.verdict.shortfalls());
    remarks.extend(shortfalls.map(|shortfall| Remark::of(Level::Fix, &shortfall)));
    if report.fit.skin_outside_p95_mm > 1000.0 * MOST_SKIN_OUTSIDE * body.height_m {
        remarks.push(Remark::fix(format!(
            "A twentieth of the skin is over {:.0} mm outside the shapes, and will sink into the \
             floor. Raise bodies or max_shapes_per_body in the settings.",
            report.fit.skin_outside_p95_mm
        )));
    }
    Ok(Section::new("Ragdoll", headline(report), remarks, cards))
}

fn headline(report: &RagdollReport) -> Headline {
    let bodies = counted(report.bodies.len(), "body", "bodies");
    match &report.check {
        Some(CheckRow { verdict: Verdict { held, .. }, measured_in, .. }) => Headline {
            figure: format!("{} of {}", held.poses_held, held.poses),
            meaning: format!("poses are held by its {bodies}"),
            source: format!("Simulated in {}", simulator_name(measured_in)),
        },
        None => Headline {
            figure: format!("{} of {}", report.frames - report.frames_past_limits, report.frames),
            meaning: format!("frames lie inside the limits of its {bodies}"),
            source: "Measured in Rust, not simulated".to_owned(),
        },
    }
}

fn shapes(body: &Body, profile: &Profile, report: &RagdollReport) -> Card {
    let mut carriers = Carriers::new(body);
    let skin = skin::skin(body, &mut carriers);
    let mut shapes = Vec::new();
    for (part, rigid) in profile.parts.iter().zip(&profile.plan.bodies) {
        let (layer, ink) = match part.region {
            Region::Trunk => ("Trunk", Ink::Blue),
            Region::LeftArm | Region::RightArm => ("Arms", Ink::Orange),
            Region::LeftLeg | Region::RightLeg => ("Legs", Ink::Teal),
        };
        let carrier = carriers.of(part.bone);
        let shape = |collider| Shape::of_collider(carrier, layer, ink, part.bind, collider, &[]);
        shapes.extend(rigid.colliders.iter().map(shape));
    }
    let fit = report.fit;
    let take = Take {
        facts: vec![
            ("Bodies", report.bodies.len().to_string()),
            ("Shapes", shapes.len().to_string()),
            ("Mass", format!("{:.0} kg", report.bodies.iter().map(|it| it.mass_kg).sum::<f32>())),
            ("Pairs that never collide", report.overlapping_at_rest.len().to_string()),
            ("Skin outside the shapes, 95%", format!("{:.1} mm", fit.skin_outside_p95_mm)),
            ("Shapes outside the skin, 95%", format!("{:.0} mm", fit.air_p95_mm)),
            ("Volume of the shapes", format!("{:.0} l", fit.shapes_volume_l)),
            ("Volume of the body", format!("{:.0} l", fit.body_volume_l)),
        ],
        ..Take::still("Bind pose", carriers.count())
    };
    let scene =
        Scene { skin, shapes, ahead: body.ahead, floor_m: skin::floor_m(body), takes: vec![take] };
    Card::new("Shapes over the skin", IN_BIND_POSE, Content::Scene(scene.into()))
        .note("Skin outside the shapes sinks into a floor; shapes outside the skin hover over it.")
}

fn check(CheckRow { verdict, measured_in, .. }: &CheckRow) -> Card {
    let Verdict { held, falls, powered } = verdict;
    let mut columns = vec![
        (">Poses held", format!("{} of {}", held.poses_held, held.poses)),
        (">Falls at rest", format!("{} of {}", falls.falls_at_rest, falls.falls)),
        (">Widest gap in a joint", format!("{:.1} mm", falls.joint_gap_mm)),
        (">In the floor at rest", format!("{:.1} mm", falls.penetration_mm)),
    ];
    if let Some(blow) = powered {
        columns.push((">A blow turns the chest", format!("{:.1}°", blow.give_deg)));
        columns.push((">Left after 1 s", format!("{:.1}°", blow.left_deg)));
    }
    let (headings, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let source = format!("Simulated in {}", simulator_name(measured_in));
    Card::new("Check", &source, Content::table(headings, [cells]))
}

fn bodies(report: &RagdollReport) -> Card {
    let rows = report.bodies.iter().map(|body| {
        let joint = body.joint.as_ref().map_or_else(Default::default, |joint| {
            let ([low, high], [y, z]) = (joint.twist_deg.map(whole), joint.swing_deg.map(whole));
            let kind = if joint.hinge { "hinge" } else { "ball" }.to_owned();
            [joint.parent.clone(), kind, format!("{low}° to {high}°"), format!("{y}°, {z}°")]
        });
        let figures = [format!("{:.1}", body.mass_kg), body.shapes.len().to_string()];
        std::iter::once(body.bone.clone()).chain(joint).chain(figures)
    });
    let headings = ["Bone", "Hangs from", "Joint", ">Twist", ">Swing", ">Mass (kg)", ">Shapes"];
    let title = counted(report.bodies.len(), "body", "bodies");
    Card::new(title, IN_BIND_POSE, Content::table(headings, rows)).size(Size::Folded)
}
