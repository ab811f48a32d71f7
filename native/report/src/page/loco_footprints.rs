//! The marks that the feet would leave on a floor, before and after.

use glam::{Vec2, vec2};
use rigforge_loco::measure::{Footprint, Track};

use super::document::{Card, Content, Ink};
use super::loco::{ON_A_MODEL, millimetres, velocity};
use super::loco_blend::grade;
use super::plot::{Axis, Form, Mark, Plot, arc, polar};

/// As a share of the character's height.
const FOOT_LENGTH: f32 = 0.13;
/// More would make a foot too small to see its slide.
const STEPS_SHOWN: usize = 4;
/// Places along a slide at which the sole is stamped.
const STAMPS: usize = 10;
/// A strip of floor's length over its width.
const ASPECT: f32 = 5.0;
/// Of that length, kept free on the right for the last foot's figure.
const CAPTION_SHARE: f32 = 0.12;

pub(super) fn card(tracks: &[Track], height_m: f32) -> Card {
    let mut tracks = Vec::from_iter(["Typical", "Worst"].into_iter().zip(tracks));
    tracks.dedup_by_key(|(_, track)| track.point);
    let groups = tracks.into_iter().map(|(kind, track)| {
        let floor = Floor::new(track, FOOT_LENGTH * height_m);
        let before = format!("{kind}: {}. Clips as they come", velocity(&track.point));
        vec![
            floor.plot(&before, &track.as_they_come),
            floor.plot("With the speed map", &track.mapped),
            floor.plot("With the foot lock", &track.locked),
        ]
    });
    Card::new("Footprints", ON_A_MODEL, Content::Plots(groups.collect()))
        .note("From above, to scale, going to the right. A foot that slides leaves a smear.")
}

/// What the plots of one track share, so that they have one scale.
struct Floor {
    /// Turns the direction of travel to the right.
    turn: Vec2,
    foot_m: f32,
    size: Vec2,
}

impl Floor {
    fn new(track: &Track, foot_m: f32) -> Self {
        let travel = polar(1.0, track.point.direction_deg);
        let floor = Self { turn: vec2(travel.x, -travel.y), foot_m, size: Vec2::ZERO };
        let ways = [&track.as_they_come, &track.mapped, &track.locked];
        let sizes = ways.map(|prints| floor.bounds(prints)).map(|(low, high)| high - low);
        let size = sizes.into_iter().fold(Vec2::ZERO, Vec2::max) + foot_m * 1.3;
        let width = (size.x / (1.0 - CAPTION_SHARE)).max(ASPECT * size.y);
        Self { size: vec2(width, width / ASPECT), ..floor }
    }

    fn bounds(&self, prints: &[Footprint]) -> (Vec2, Vec2) {
        let points = prints.iter().take(STEPS_SHOWN).flat_map(|print| &print.path);
        let points = points.map(|&point| self.turn.rotate(point)).map(|point| (point, point));
        points.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }

    fn plot(&self, title: &str, prints: &[Footprint]) -> Plot {
        let (low, high) = self.bounds(prints);
        let middle = low.midpoint(high) + Vec2::X * self.size.x * CAPTION_SHARE / 2.0;
        let (low, high) = (middle - self.size / 2.0, middle + self.size / 2.0);
        let marks = prints.iter().take(STEPS_SHOWN).flat_map(|print| self.smear(print));
        Plot::to_scale(title, Axis::new("", low.x, high.x), Axis::new("", low.y, high.y))
            .with([Mark::rectangle(Form::Area, Ink::Faint, low, high)])
            .with(marks)
            .with(prints.is_empty().then(|| Mark::text(Ink::Grey, middle, "no foot lands")))
    }

    fn smear(&self, print: &Footprint) -> Vec<Mark> {
        let Some(last) = print.path.len().checked_sub(1) else { return Vec::new() };
        let ink = grade(print.slide_mm);
        let places = (0..STAMPS).map(|stamp| print.path[last * stamp / (STAMPS - 1)]);
        let mut marks = Vec::from_iter(places.map(|at| Mark::new(Form::Area, ink, self.sole(at))));
        let ends = [print.path[0], print.path[last]];
        marks.extend(ends.map(|at| Mark::new(Form::Outline, ink, self.sole(at))));

        let soles = || print.path.iter().flat_map(|&at| self.sole(at));
        let right = soles().map(|point| point.x).fold(f32::MIN, f32::max);
        let beside = vec2(right, self.turn.rotate(ends[0].midpoint(ends[1])).y);
        marks.push(Mark::new(Form::Caption, ink, [beside]).label(millimetres(print.slide_mm)));
        marks
    }

    /// An egg that is wider at the toes, and points the way that the character faces.
    fn sole(&self, at: Vec2) -> impl Iterator<Item = Vec2> {
        arc(0.5 * self.foot_m, 0.0, 360.0).step_by(3).map(move |round| {
            let width = 0.38 + 0.2 * round.y / self.foot_m;
            self.turn.rotate(at + vec2(width * round.x, round.y))
        })
    }
}
