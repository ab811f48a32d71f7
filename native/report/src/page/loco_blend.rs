//! The blend seen from above: where its clips are, and where feet slide.

use glam::{Vec2, vec2};
use rigforge_loco::measure::{LOCKED_TARGET_MM, MAPPED_TARGET_MM, Point};
use rigforge_loco::profile::Blend;
use rigforge_loco::settings::Role;

use super::FROM_CLIPS;
use super::document::{Card, Content, Ink, Size, whole};
use super::loco::{ON_A_MODEL, millimetres, velocity};
use super::plot::{Axis, Form, Mark, Plot, arc, polar};
use crate::LocoReport;

/// A way of moving, and a point's slide with it.
type Way = (&'static str, fn(&Point) -> f32);

const WAYS: [Way; 3] = [
    ("Clips as they come", |point| point.as_they_come_mm),
    ("With the speed map", |point| point.mapped_mm),
    ("With the foot lock", |point| point.locked_mm),
];
/// What a point has where no foot comes down to be judged.
const NO_CONTACT_MM: f32 = 0.0;
/// The most slide that gets each colour. More is red.
const GRADES_MM: [(f32, Ink); 4] = [
    (LOCKED_TARGET_MM.median, Ink::Green),
    (LOCKED_TARGET_MM.worst, Ink::Lime),
    (MAPPED_TARGET_MM.worst / 2.0, Ink::Amber),
    (MAPPED_TARGET_MM.worst, Ink::Orange),
];

pub(super) fn clips(report: &LocoReport) -> Card {
    let fastest_mps = report.strides.iter().map(|stride| stride.speed_mps).fold(0.0, f32::max);
    let rim = 1.15 * fastest_mps;
    let gaps = report.gaps.iter().map(|&[from, to]| {
        let width = 360.0 - (from - to).rem_euclid(360.0);
        Mark::new(Form::Area, Ink::Amber, arc(rim, from, from + width).chain([Vec2::ZERO]))
            .tip(format!("No clip goes between {}° and {}°", whole(from), whole(to)))
    });
    let dot = |ink, name: &str, speed_mps: f32, direction_deg: f32| {
        Mark::new(Form::Dots, ink, [polar(speed_mps, direction_deg)])
            .tip(format!("{name}: {speed_mps:.2} m/s at {}°", whole(direction_deg)))
    };
    let unused = report.clips.iter().filter(|clip| clip.role == Role::LeftOut);
    let unused = (unused.filter(|clip| clip.speed_mps > 0.0 && clip.speed_mps < rim))
        .map(|clip| dot(Ink::Grey, &clip.name, clip.speed_mps, clip.direction_deg));
    let strides = report.strides.iter().map(|stride| {
        let dot = |ink| dot(ink, &stride.name, stride.speed_mps, stride.direction_deg);
        match (stride.filled, stride.mirrored) {
            (true, _) => dot(Ink::Teal),
            (_, true) => dot(Ink::Violet),
            _ => dot(Ink::Blue).label(&stride.clip),
        }
    });
    let standing = report.clips.iter().filter(|clip| clip.role == Role::Standing);
    let standing = standing.map(|clip| dot(Ink::Blue, &clip.name, 0.0, 0.0).label(&clip.name));

    let plot = compass("", rim, 1.35).with(gaps).with(rings(rim));
    let plot = plot.with(unused).with(strides).with(standing);
    Card::new("Clips by speed and direction", FROM_CLIPS, Content::plots([plot]))
        .legend([
            (Ink::Blue, "clip"),
            (Ink::Violet, "mirrored"),
            (Ink::Teal, "filled in"),
            (Ink::Grey, "left out"),
            (Ink::Amber, "gap"),
        ])
        .size(Size::Half)
}

pub(super) fn slide(report: &LocoReport) -> Card {
    let points = &report.measured.points;
    let plots = WAYS.map(|way| match report.blend {
        Blend::Speed => along_speed(points, way),
        Blend::Directional => round_the_compass(points, way),
    });
    let grades = GRADES_MM.iter().map(|&(most_mm, ink)| (ink, format!("up to {most_mm} mm")));
    Card::new("Slide across the blend", ON_A_MODEL, Content::plots(plots))
        .note("The worse foot, at each velocity that was tried. Point at one for its figure.")
        .legend(
            grades.chain([(Ink::Red, "more".to_owned()), (Ink::Faint, "no foot lands".to_owned())]),
        )
}

pub(super) fn grade(slide_mm: f32) -> Ink {
    GRADES_MM.iter().find(|(most_mm, _)| slide_mm <= *most_mm).map_or(Ink::Red, |&(_, ink)| ink)
}

fn round_the_compass(points: &[Point], (title, slide_mm): Way) -> Plot {
    let speeds = Speeds::of(points);
    let half_deg = 180.0 * speeds.0.len() as f32 / points.len() as f32;
    let tiles = points.iter().map(|point| {
        let (from, to) = (point.direction_deg - half_deg, point.direction_deg + half_deg);
        let [inner, outer] = speeds.around(point.speed_mps);
        Mark::new(
            Form::Patch,
            shade(slide_mm(point)),
            arc(outer, from, to).chain(arc(inner, to, from)),
        )
        .tip(tip(point, slide_mm(point)))
    });
    let rim = Mark::new(Form::Caption, Ink::Grey, [polar(1.03 * speeds.top(), 140.0)])
        .label(format!("{:.1} m/s", speeds.top()));
    compass(title, speeds.top(), 1.25).with(tiles).with([rim])
}

fn along_speed(points: &[Point], (title, slide_mm): Way) -> Plot {
    let speeds = Speeds::of(points);
    let all_mm = points.iter().flat_map(|point| WAYS.map(|(_, slide_mm)| slide_mm(point)));
    let top_mm = 1.1 * all_mm.fold(LOCKED_TARGET_MM.worst, f32::max);
    let bars = points.iter().map(|point| {
        let ([from, to], mm) = (speeds.around(point.speed_mps), slide_mm(point));
        // A bar of no height could not be seen or pointed at.
        Mark::rectangle(Form::Patch, shade(mm), vec2(from, 0.0), vec2(to, mm.max(top_mm / 40.0)))
            .tip(tip(point, mm))
    });
    let (x, y) = (Axis::new("m/s", 0.0, speeds.top()), Axis::new("mm", 0.0, top_mm));
    Plot::new(title, x, y, 200).with(bars)
}

fn shade(slide_mm: f32) -> Ink {
    if slide_mm == NO_CONTACT_MM { Ink::Faint } else { grade(slide_mm) }
}

fn tip(point: &Point, slide_mm: f32) -> String {
    match slide_mm == NO_CONTACT_MM {
        true => format!("No foot lands at {}", velocity(point)),
        false => format!("{} at {}", millimetres(slide_mm), velocity(point)),
    }
}

/// The speeds that were tried, rising.
struct Speeds(Vec<f32>);

impl Speeds {
    /// The same speed comes out a little different in each direction.
    const SAME_MPS: f32 = 1e-3;

    fn of(points: &[Point]) -> Self {
        let mut speeds = Vec::from_iter(points.iter().map(|point| point.speed_mps));
        speeds.sort_by(f32::total_cmp);
        speeds.dedup_by(|next, last| *next - *last < Self::SAME_MPS);
        Self(speeds)
    }

    /// The range that is nearer to this speed than to any other.
    fn around(&self, speed: f32) -> [f32; 2] {
        let below = self.0.iter().rfind(|&&other| other < speed - Self::SAME_MPS);
        let above = self.0.iter().find(|&&other| other > speed + Self::SAME_MPS);
        let below = below.copied().unwrap_or(0.0);
        [below.midpoint(speed), speed.midpoint(above.copied().unwrap_or(2.0 * speed - below))]
    }

    fn top(&self) -> f32 {
        self.0.last().map_or(1.0, |&speed| self.around(speed)[1])
    }
}

/// Seen from above with the character facing up. `width` is in heights.
fn compass(title: &str, rim: f32, width: f32) -> Plot {
    let reach = 1.14 * rim;
    let names =
        [(0.0, "ahead", 1.07), (90.0, "right", 1.2), (180.0, "back", 1.07), (270.0, "left", 1.2)];
    let (x, y) = (Axis::new("", -width * reach, width * reach), Axis::new("", -reach, reach));
    let names = names.map(|(deg, name, out)| Mark::text(Ink::Grey, polar(out * rim, deg), name));
    Plot::to_scale(title, x, y).with(names)
}

/// At round speeds, with a cross through them.
fn rings(rim: f32) -> Vec<Mark> {
    let decade = 10_f32.powf((rim / 4.0).log10().floor());
    let step = [1.0, 2.0, 5.0].map(|it| it * decade).into_iter().find(|step| rim / step < 5.0);
    let step = step.unwrap_or(10.0 * decade);
    let rings = (1..=(rim / step) as u32).flat_map(|ring| {
        let speed = step * ring as f32;
        let decimals = (-step.log10()).ceil().max(0.0) as usize;
        let unit = if speed + step > rim { " m/s" } else { "" };
        let name = Mark::text(Ink::Grey, polar(speed, 157.5), format!("{speed:.decimals$}{unit}"));
        [Mark::new(Form::Rule, Ink::Faint, arc(speed, 0.0, 360.0)), name]
    });
    let cross =
        [Vec2::X, Vec2::Y].map(|it| Mark::new(Form::Rule, Ink::Faint, [it * -rim, it * rim]));
    cross.into_iter().chain(rings).collect()
}
