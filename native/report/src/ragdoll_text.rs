//! The Ragdoll report as tables.

use std::fmt::{self, Formatter};

use rigforge_ragdoll::check::Verdict;

use crate::ragdoll::{BodyRow, CheckRow};
use crate::words::{counted, outcome, shape_name};
use crate::{RagdollReport, table};

impl fmt::Display for RagdollReport {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let headings = ["bone", ">kg", "shapes", "hangs from", "joint", ">twist", ">swing"];
        table::write(out, "Bodies (degrees)", &headings, self.bodies.iter().map(body_cells))?;
        let pairs = self.overlapping_at_rest.iter().map(|pair| pair.to_vec());
        table::write(
            out,
            "Pairs that overlap at rest, and never collide",
            &["bone", "bone"],
            pairs,
        )?;
        self.write_fit(out)?;
        self.check.iter().try_for_each(|check| write_check(out, check))
    }
}

impl RagdollReport {
    fn write_fit(&self, out: &mut Formatter) -> fmt::Result {
        let (fit, clips) = (self.fit, counted(self.clips, "clip", "clips"));
        let past_limits = match self.frames_past_limits {
            0 => "none".to_owned(),
            count => format!("{count}, by up to {:.1}°", self.worst_past_limits_deg),
        };
        let figures = [
            ("skin outside the shapes, 95%", format!("{:.1} mm", fit.skin_outside_p95_mm)),
            ("shapes outside the skin, 95%", format!("{:.1} mm", fit.air_p95_mm)),
            ("volume of the shapes", format!("{:.0} l", fit.shapes_volume_l)),
            ("volume of the body", format!("{:.0} l", fit.body_volume_l)),
            ("frames read", format!("{} in {clips}", self.frames)),
            ("frames past the limits", past_limits),
            ("closing the joints moves a bone", format!("up to {:.0} mm", self.worst_closing_mm)),
        ];
        write_figures(out, "Fit", figures)
    }
}

fn body_cells(body: &BodyRow) -> Vec<String> {
    let shapes = Vec::from_iter(body.shapes.iter().map(shape_name)).join(" ");
    let joint = body.joint.iter().flat_map(|joint| {
        let ([low, high], [y, z]) = (joint.twist_deg, joint.swing_deg);
        let kind = if joint.hinge { "hinge" } else { "ball" }.to_owned();
        [joint.parent.clone(), kind, format!("{low:.0} to {high:.0}"), format!("{y:.0}, {z:.0}")]
    });
    [body.bone.clone(), format!("{:.1}", body.mass_kg), shapes].into_iter().chain(joint).collect()
}

fn write_check(out: &mut Formatter, check: &CheckRow) -> fmt::Result {
    let Verdict { held, falls, powered } = &check.verdict;
    let figures = [
        ("poses held", format!("{} of {}", held.poses_held, held.poses)),
        ("predicted from the limits", held.poses_predicted.to_string()),
        ("falls at rest", format!("{} of {}", falls.falls_at_rest, falls.falls)),
        ("widest gap in a joint", format!("{:.1} mm", falls.joint_gap_mm)),
        ("in the floor at rest", format!("{:.1} mm", falls.penetration_mm)),
        ("in the floor on impact", format!("{:.0} mm", falls.impact_penetration_mm)),
    ];
    let powered = powered.iter().flat_map(|blow| {
        [
            ("powered, a blow turns the chest", format!("{:.1}°", blow.give_deg)),
            ("off the animation after 1 s", format!("{:.1}°", blow.left_deg)),
        ]
    });
    let title = format!("Check, measured in {}: {}", check.measured_in, outcome(check.passed));
    write_figures(out, &title, figures.into_iter().chain(powered))
}

fn write_figures(
    out: &mut Formatter,
    title: &str,
    figures: impl IntoIterator<Item = (&'static str, String)>,
) -> fmt::Result {
    let rows = figures.into_iter().map(|(name, value)| vec![name.to_owned(), value]);
    table::write(out, title, &["figure", ">value"], rows)
}
