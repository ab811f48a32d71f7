//! Each joint's limits, with every frame of every clip plotted in them.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};
use rigforge_ragdoll::{JointReading, Profile, Ragdoll, frames};
use rigforge_rig::{Result, Rig};

use super::FROM_CLIPS;
use super::document::{Card, Content, Ink};
use super::plot::{Axis, Form, Mark, Plot, arc};
use crate::RagdollReport;
use crate::ragdoll::JointRow;
use crate::words::counted;

/// Frames nearer to each other than this would fall on one pixel, and are drawn once.
const GRAIN_DEG: f32 = 0.5;
/// The twist's strip has this many rows, through which the frames run from first to last.
const TWIST_ROWS: f32 = 24.0;
/// Leaves room round the widest swing that a joint may have.
const SWING_VIEW_DEG: f32 = 100.0;

pub(super) fn card(rig: &Rig, profile: &Profile, report: &RagdollReport) -> Result<Card> {
    let ragdoll = Ragdoll::new(profile)?;
    let mut frames: Vec<Vec<JointReading>> = Vec::new();
    for clip in &rig.clips {
        for time_s in frames::times_s(clip) {
            let mut readings = vec![JointReading::default(); profile.plan.joints.len()];
            let pose = frames::body_poses(rig, &profile.parts, clip, time_s);
            ragdoll.read_joints(&pose, &mut readings)?;
            frames.push(readings);
        }
    }

    let joints = report.bodies.iter().filter_map(|body| Some((&body.bone, body.joint.as_ref()?)));
    let plots = joints.enumerate().map(|(index, (name, joint))| {
        let readings = Vec::from_iter(frames.iter().map(|frame| frame[index]));
        vec![swing(name, joint, &readings), twist(joint, &readings)]
    });
    let note = format!(
        "{} of {}. A joint's swing must stay in its ellipse, and its twist in the band below. \
         Elbows and knees bend by their twist.",
        counted(frames.len(), "frame", "frames"),
        counted(rig.clips.len(), "clip", "clips"),
    );
    Ok(Card::new("Joint limits", FROM_CLIPS, Content::Plots(plots.collect())).note(note).legend([
        (Ink::Teal, "limit"),
        (Ink::Blue, "frame"),
        (Ink::Red, "frame past the limit"),
    ]))
}

fn swing(name: &str, joint: &JointRow, readings: &[JointReading]) -> Plot {
    let half_axes = Vec2::from(joint.swing_deg);
    let limit = Mark::new(Form::Outline, Ink::Teal, arc(1.0, 0.0, 360.0).map(|it| it * half_axes))
        .tip(format!("Swings {:.0}° about Y and {:.0}° about Z", half_axes.x, half_axes.y));
    let points = readings.iter().map(|reading| {
        let point = vec2(reading.swing_y_deg, reading.swing_z_deg);
        (point, reading.outside_deg > 0.0 && (point / half_axes).length() > 1.0)
    });
    let reach = points.clone().map(|(it, _)| it.abs().max_element() + 5.0);
    let reach = reach.fold(SWING_VIEW_DEG, f32::max);
    let axis = || Axis::new("°", -reach, reach);
    Plot::to_scale(name, axis(), axis()).with([limit]).with(specks(points))
}

fn twist(joint: &JointRow, readings: &[JointReading]) -> Plot {
    let [low, high] = joint.twist_deg;
    let band =
        Mark::rectangle(Form::Outline, Ink::Teal, vec2(low, -2.0), vec2(high, TWIST_ROWS + 1.0))
            .tip(format!("Twists from {low:.0}° to {high:.0}°"));
    let points = readings.iter().enumerate().map(|(frame, reading)| {
        let row = (TWIST_ROWS * frame as f32 / readings.len() as f32).floor();
        let is_past = reading.outside_deg > 0.0 && !(low..=high).contains(&reading.twist_deg);
        (vec2(reading.twist_deg, row), is_past)
    });
    let (x, y) = (Axis::new("°", -180.0, 180.0), Axis::new("", -3.0, TWIST_ROWS + 2.0));
    Plot::new("", x, y, 58).with([band]).with(specks(points))
}

/// Takes points, each with whether it is past the limit.
fn specks(points: impl Iterator<Item = (Vec2, bool)> + Clone) -> [Mark; 2] {
    [(false, Ink::Blue), (true, Ink::Red)].map(|(wanted, ink)| {
        let chosen = points.clone().filter(|&(_, is_past)| is_past == wanted);
        let grains = chosen.map(|(point, _)| (point / GRAIN_DEG).round().as_ivec2().to_array());
        let grains = BTreeSet::from_iter(grains).into_iter();
        Mark::new(Form::Specks, ink, grains.map(|[x, y]| vec2(x as f32, y as f32) * GRAIN_DEG))
    })
}
