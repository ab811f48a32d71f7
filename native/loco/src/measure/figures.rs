//! What a measurement reports, summed up from its walks.

use glam::Vec2;
use rigforge_rig::percentile;
use serde::Serialize;

use super::slide::Slide;
use super::walk::Walk;
use crate::maths::to_plan;
use crate::profile::{Profile, direction_deg};

/// The most that feet are to slide with the speed map alone.
pub const MAPPED_TARGET_MM: Spread = Spread { median: 20.0, worst: 100.0 };
/// And with the lock.
pub const LOCKED_TARGET_MM: Spread = Spread { median: 3.0, worst: 15.0 };

const WORST_POINTS: usize = 5;
const TRACK_CYCLES: usize = 3;

/// The middle and the far end of a set of figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    /// Half are no larger.
    pub median: f32,
    /// None is larger.
    pub worst: f32,
}

/// One figure for each way of moving.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ways {
    /// The whole clips with the standing clip in the middle, moved at the blend's value.
    pub as_they_come: Spread,
    /// The strides, moved at the blend's value.
    pub unmapped: Spread,
    /// The strides, moved by the speed map.
    pub mapped: Spread,
    /// The same with the foot lock.
    pub locked: Spread,
}

/// A figure without the lock and with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pair {
    /// Moved by the speed map alone.
    pub mapped: Spread,
    /// With the foot lock.
    pub locked: Spread,
}

/// A velocity at which feet slide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Point {
    /// As asked.
    pub speed_mps: f32,
    /// 0 is ahead, +90 to the right.
    pub direction_deg: f32,
    /// The worst foot's slide with the clips as they come.
    pub as_they_come_mm: f32,
    /// With the map alone.
    pub mapped_mm: f32,
    /// And with the lock.
    pub locked_mm: f32,
    /// How far the played velocity is from the asked one. 0 where no foot comes down.
    pub speed_error_pct: f32,
}

/// Where a planted sole goes on the floor, over the part of a contact that is judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    /// Index into the profile's legs.
    pub leg: usize,
    /// In metres, to the right and ahead of where the character set out.
    pub path: Vec<Vec2>,
    /// The diameter of that path.
    pub slide_mm: f32,
}

/// The footprints of a few cycles at one velocity, for each way of moving.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The velocity.
    pub point: Point,
    /// Of the whole clips.
    pub as_they_come: Vec<Footprint>,
    /// With the speed map alone.
    pub mapped: Vec<Footprint>,
    /// With the lock.
    pub locked: Vec<Footprint>,
}

/// All that is measured. Slide is over steps; the rest is over velocities.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Measured {
    /// Over the middle 80% of a contact.
    pub slide_mm: Ways,
    /// Over all of it.
    pub whole_contact_slide_mm: Ways,
    /// From where the foot is at the start of that middle part to where it is at the end.
    pub drift_mm: Ways,
    /// The median share of a cycle that a foot is in contact.
    pub contact_share: f32,
    /// The contacts that were judged.
    pub steps: usize,
    /// Feet that never came down to the floor in a cycle, and so could not be.
    pub steps_without_contact: usize,
    /// The median distance between the asked velocity and the one that the feet play.
    pub speed_error_pct: f32,
    /// The farthest that the lock moves an ankle in a cycle.
    pub lock_moves_foot_mm: Spread,
    /// And the pelvis.
    pub lock_moves_pelvis_mm: Spread,
    /// A pop: the most that a leg joint's move on one frame differs from that on the next.
    pub jolt_mm: Pair,
    /// The farthest that a foot is from the end of its shin.
    pub ankle_gap_mm: Pair,
    /// Where feet slide most, worst first.
    pub worst_points: Vec<Point>,
    /// Every velocity that was tried.
    #[serde(skip)]
    pub points: Vec<Point>,
    /// At a typical velocity, and at the worst.
    #[serde(skip)]
    pub tracks: Vec<Track>,
}

pub(super) fn sum_up(profile: &Profile, walks: &[Walk]) -> Measured {
    let ways = |of: fn(&Slide) -> f32| {
        let way = |way: fn(&Walk) -> &Vec<Slide>| in_mm(walks.iter().flat_map(way).map(of));
        Ways {
            as_they_come: way(|walk| &walk.as_they_come),
            unmapped: way(|walk| &walk.unmapped),
            mapped: way(|walk| &walk.mapped),
            locked: way(|walk| &walk.locked),
        }
    };
    let pair = |of: fn(&Walk) -> [f32; 2]| {
        let [mapped, locked] = [0, 1].map(|way| in_mm(walks.iter().map(|walk| of(walk)[way])));
        Pair { mapped, locked }
    };
    let mut shares: Vec<f32> = walks.iter().flat_map(|walk| walk.contact_shares.clone()).collect();
    let mut errors: Vec<f32> = walks.iter().filter_map(|walk| walk.speed_error).collect();
    let badness = |walk: &Walk| worst_mm(&walk.mapped) + worst_mm(&walk.locked);
    let mut worst_first = Vec::from_iter(walks);
    worst_first.sort_by(|a, b| badness(b).total_cmp(&badness(a)));
    // Where no foot of the clips as they come lands, there is nothing to compare.
    let mut from_the_middle = worst_first.iter().skip(walks.len() / 2);
    let typical = from_the_middle.find(|walk| !walk.as_they_come.is_empty());
    let shown = [typical.or(worst_first.get(walks.len() / 2)), worst_first.first()];
    Measured {
        slide_mm: ways(|slide| slide.middle_m),
        whole_contact_slide_mm: ways(|slide| slide.whole_m),
        drift_mm: ways(|slide| slide.drift.length()),
        contact_share: percentile(&mut shares, 0.5),
        steps: shares.len(),
        steps_without_contact: walks.len() * profile.legs.len() - shares.len(),
        speed_error_pct: 100.0 * percentile(&mut errors, 0.5),
        lock_moves_foot_mm: in_mm(walks.iter().map(|walk| walk.foot_moved_m)),
        lock_moves_pelvis_mm: in_mm(walks.iter().map(|walk| walk.pelvis_moved_m)),
        jolt_mm: pair(|walk| walk.jolt_m),
        ankle_gap_mm: pair(|walk| walk.ankle_gap_m),
        worst_points: worst_first.iter().take(WORST_POINTS).map(|walk| point(walk)).collect(),
        points: walks.iter().map(point).collect(),
        tracks: shown.into_iter().flatten().map(|walk| track(profile, walk)).collect(),
    }
}

fn point(walk: &Walk) -> Point {
    Point {
        speed_mps: walk.asked.length(),
        direction_deg: direction_deg(walk.asked),
        as_they_come_mm: worst_mm(&walk.as_they_come),
        mapped_mm: worst_mm(&walk.mapped),
        locked_mm: worst_mm(&walk.locked),
        speed_error_pct: 100.0 * walk.speed_error.unwrap_or(0.0),
    }
}

fn track(profile: &Profile, walk: &Walk) -> Track {
    let footprint = |slide: &Slide, cycle: usize| {
        let start = slide.place.at + slide.place.stride * cycle as f32;
        let path = slide.path.iter().map(|&slid| to_plan(start + slid, profile.ahead));
        Footprint { leg: slide.place.leg, path: path.collect(), slide_mm: 1000.0 * slide.middle_m }
    };
    let footprints = |slides: &[Slide]| {
        let cycles = 0..TRACK_CYCLES;
        cycles.flat_map(|cycle| slides.iter().map(move |slide| footprint(slide, cycle))).collect()
    };
    Track {
        point: point(walk),
        as_they_come: footprints(&walk.as_they_come),
        mapped: footprints(&walk.mapped),
        locked: footprints(&walk.locked),
    }
}

fn worst_mm(slides: &[Slide]) -> f32 {
    in_mm(slides.iter().map(|slide| slide.middle_m)).worst
}

fn in_mm(metres: impl Iterator<Item = f32>) -> Spread {
    let mut values: Vec<f32> = metres.map(|metres| 1000.0 * metres).collect();
    Spread { median: percentile(&mut values, 0.5), worst: percentile(&mut values, 1.0) }
}
