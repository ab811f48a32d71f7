//! The Hit report as tables.

use std::fmt::{self, Formatter};

use rigforge_hit::measure::Measured;

use crate::words::lower_case;
use crate::{HitReport, table};

/// Frame data is counted as fighting games count it.
pub(crate) const FRAMES_PER_S: f32 = 60.0;

impl fmt::Display for HitReport {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.write_strikers(out)?;
        self.write_hurtboxes(out)?;
        self.write_attacks(out)?;
        self.write_misses(out)?;
        self.write_target_hits(out)
    }
}

impl HitReport {
    fn write_strikers(&self, out: &mut Formatter) -> fmt::Result {
        let rows = self.strikers.iter().map(|striker| {
            let radii: Vec<String> = striker.capsules.iter().map(|c| whole(c.radius_mm)).collect();
            vec![
                striker.name.clone(),
                lower_case(striker.kind),
                striker.bone.clone(),
                radii.join(" "),
                whole(striker.air_p95_mm),
                format!("{:.1}", striker.skin_outside_mm),
            ]
        });
        let headings = ["name", "kind", "bone", "radii", ">air 95%", ">skin outside"];
        table::write(out, "Strikers (mm)", &headings, rows)
    }

    fn write_hurtboxes(&self, out: &mut Formatter) -> fmt::Result {
        let rows = self.hurtboxes.iter().map(|part| {
            let (size, outside) = (&part.capsule, part.skin_outside);
            let figures = [size.length_mm, size.radius_mm, outside.p95_mm, outside.p99_mm];
            std::iter::once(part.bone.clone()).chain(figures.map(whole)).collect()
        });
        let (p95, p99) = (whole(self.skin_outside.p95_mm), whole(self.skin_outside.p99_mm));
        let overall = vec!["whole body".to_owned(), String::new(), String::new(), p95, p99];
        let headings = ["bone", ">length", ">radius", ">skin outside 95%", ">99%"];
        table::write(out, "Hurtboxes (mm)", &headings, rows.chain([overall]))
    }

    fn write_attacks(&self, out: &mut Formatter) -> fmt::Result {
        let mut rows = Vec::new();
        for clip in self.clips.iter().filter(|clip| clip.attack) {
            let mut lead = vec![clip.name.clone(), lower_case(clip.marked_by)];
            let Some(data) = clip.frame_data else {
                rows.push([lead, vec!["no window".to_owned()]].concat());
                continue;
            };
            let frames =
                [data.startup_s, data.active_s, data.recovery_s].map(|s| whole(s * FRAMES_PER_S));
            let mut figures = [&frames[..], &[format!("{:.2}", data.reach_m)]].concat();
            for window in self.windows.iter().filter(|window| window.clip == clip.name) {
                let when = format!("{:.3}-{:.3}", window.start_s, window.end_s);
                rows.push([lead, vec![window.striker.clone(), when], figures].concat());
                (lead, figures) = (vec![String::new(); 2], Vec::new());
            }
        }
        let attacks = self.clips.iter().filter(|clip| clip.attack).count();
        let title = format!(
            "Attacks: {attacks} of {} clips (frames at {FRAMES_PER_S} fps)",
            self.clips.len()
        );
        let headings = [
            "clip",
            "marked by",
            "striker",
            "live (s)",
            ">start-up",
            ">active",
            ">recovery",
            ">reach (m)",
        ];
        table::write(out, &title, &headings, rows)
    }

    fn write_misses(&self, out: &mut Formatter) -> fmt::Result {
        let by_method = || self.measured.chunk_by(|a, b| a.method == b.method);
        let rates = by_method().next().unwrap_or_default().iter();
        let rates: Vec<String> = rates.map(|measured| format!(">{} fps", measured.fps)).collect();
        let headings: Vec<&str> =
            std::iter::once("method").chain(rates.iter().map(String::as_str)).collect();
        let mut write = |title: &str, figures: fn(&Measured) -> (f32, f32)| {
            let rows = by_method().map(|same| {
                let cells =
                    same.iter().map(figures).map(|(all, worst)| format!("{all:.2} ({worst:.2})"));
                std::iter::once(lower_case(same[0].method)).chain(cells).collect()
            });
            table::write(
                out,
                &format!("{title}, in % (worst clip), replayed in Rust"),
                &headings,
                rows,
            )
        };
        write("Targets missed", |measured| (measured.miss_pct, measured.worst_miss_pct))?;
        write("False hits", |measured| (measured.false_pct, measured.worst_false_pct))
    }

    fn write_target_hits(&self, out: &mut Formatter) -> fmt::Result {
        let Some(hits) = &self.target_hits else { return Ok(()) };
        if hits.is_empty() {
            return writeln!(out, "\nNo target was hit.");
        }
        let rows = hits.iter().map(|hit| {
            let figures = [
                hit.target.to_string(),
                format!("{:.4}", hit.time_s),
                format!("{:.1}", hit.speed_mps),
            ];
            [&[hit.clip.clone(), hit.striker.clone()], &figures[..]].concat()
        });
        table::write(
            out,
            "Targets hit",
            &["clip", "striker", ">target", ">time (s)", ">speed (m/s)"],
            rows,
        )
    }
}

fn whole(figure: f32) -> String {
    format!("{figure:.0}")
}
