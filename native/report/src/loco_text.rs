//! The Loco report as tables.

use std::fmt::{self, Formatter};

use rigforge_loco::measure::{Spread, Ways};
use rigforge_loco::profile::Blend;
use rigforge_loco::settings::Role;

use crate::loco::StrideRow;
use crate::{LocoReport, table};

impl fmt::Display for LocoReport {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_other_clips(out)?;
        self.write_strides(out)?;
        self.write_slide(out)?;
        self.write_lock(out)?;
        self.write_worst_points(out)?;
        let measured = &self.measured;
        writeln!(
            out,
            "\nAsked against played velocity: {:.1}% (median). {} steps were judged, in contact for \
             {:.0}% of a cycle; {} more never touched the floor.\n\
             Measured in Rust on a model of Unity's blend, not in Unity.",
            measured.speed_error_pct,
            measured.steps,
            100.0 * measured.contact_share,
            measured.steps_without_contact,
        )
    }
}

impl LocoReport {
    fn write_other_clips(&self, out: &mut Formatter) -> fmt::Result {
        let rows = self.clips.iter().filter(|clip| clip.role != Role::Stride).map(|clip| {
            let left_out = clip.reason.as_ref().map(|reason| format!("left out: {reason}"));
            vec![clip.name.clone(), left_out.unwrap_or_else(|| "standing".to_owned())]
        });
        table::write(out, "Clips that are not blended", &["clip", "role"], rows)
    }

    fn write_strides(&self, out: &mut Formatter) -> fmt::Result {
        let rows = self.strides.iter().map(|stride| {
            vec![
                stride.name.clone(),
                format!("{:.2}", stride.speed_mps),
                degrees(stride.direction_deg),
                format!("{:.2}", stride.start_s),
                format!("{:.2}", stride.duration_s),
                format!("{:.0}", stride.loop_error_mm),
                source(stride),
            ]
        });
        let title = match self.blend {
            Blend::Speed => "Strides of the 1D blend",
            Blend::Directional => "Strides of the 2D blend",
        };
        let headings =
            ["name", ">m/s", ">direction", ">from (s)", ">length (s)", ">seam (mm)", "source"];
        table::write(out, title, &headings, rows)
    }

    fn write_slide(&self, out: &mut Formatter) -> fmt::Result {
        let measured = &self.measured;
        let figures = [measured.slide_mm, measured.whole_contact_slide_mm, measured.drift_mm];
        let row = |name: &str, way: fn(Ways) -> Spread| {
            std::iter::once(name.to_owned()).chain(figures.map(way).map(spread)).collect()
        };
        let rows = [
            row("clips as they come", |ways| ways.as_they_come),
            row("strides, no map", |ways| ways.unmapped),
            row("speed map alone", |ways| ways.mapped),
            row("with the lock", |ways| ways.locked),
        ];
        let headings = ["moved by", ">slide", ">whole contact", ">drift"];
        table::write(out, "Foot slide per step: median (worst) in mm", &headings, rows)
    }

    fn write_lock(&self, out: &mut Formatter) -> fmt::Result {
        let measured = &self.measured;
        let rows = [
            ("foot moved", None, measured.lock_moves_foot_mm),
            ("pelvis moved", None, measured.lock_moves_pelvis_mm),
            ("jolt in a frame", Some(measured.jolt_mm.mapped), measured.jolt_mm.locked),
            ("ankle gap", Some(measured.ankle_gap_mm.mapped), measured.ankle_gap_mm.locked),
        ];
        let rows = rows.map(|(name, without, with)| {
            vec![name.to_owned(), without.map(spread).unwrap_or_default(), spread(with)]
        });
        table::write(out, "The lock: median (worst) in mm", &["", ">without", ">with"], rows)
    }

    fn write_worst_points(&self, out: &mut Formatter) -> fmt::Result {
        let rows = self.measured.worst_points.iter().map(|point| {
            let [mapped, locked] = [point.mapped_mm, point.locked_mm].map(|mm| format!("{mm:.0}"));
            vec![format!("{:.2}", point.speed_mps), degrees(point.direction_deg), mapped, locked]
        });
        let headings = [">m/s", ">direction", ">speed map", ">lock"];
        table::write(out, "Where feet slide most (mm)", &headings, rows)
    }
}

fn source(stride: &StrideRow) -> String {
    let mut words = vec![if stride.travels { "travels" } else { "in place" }.to_owned()];
    words.extend(stride.reversed.then(|| "reversed".to_owned()));
    let is_turned = stride.turned_deg.abs() >= 0.5;
    words.extend(is_turned.then(|| format!("turned {}", degrees(stride.turned_deg))));
    words.join(", ")
}

fn spread(Spread { median, worst }: Spread) -> String {
    format!("{median:.1} ({worst:.1})")
}

/// As a whole number, which has no negative zero.
fn degrees(angle: f32) -> String {
    format!("{}°", angle.round() as i32)
}
