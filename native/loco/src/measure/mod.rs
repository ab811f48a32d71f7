//! How far feet slide, at velocities that the speed map was not measured at. The runtime is played
//! on our model of Unity's blend, and judged on the skin by code that it has no part in.

mod slide;
mod soles;
mod walk;

use std::f32::consts::TAU;

use glam::Vec2;
use rigforge_rig::{Body, Progress, Result, Rig, percentile};
use serde::Serialize;

use crate::blend::with_parents;
use crate::map::DIRECTIONS;
use crate::maths::towards;
use crate::profile::{Blend, direction_deg};
use crate::{Baked, Player, Profile};
use slide::Slide;
use soles::Sole;
use walk::{Course, Walk};

const FPS: f32 = 60.0;
/// The slow pace is tried at this share of the slowest stride's speed.
const SLOW_PACE: f32 = 0.6;
const WORST_POINTS: usize = 5;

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
    /// The worst foot's slide with the map alone.
    pub mapped_mm: f32,
    /// And with the lock.
    pub locked_mm: f32,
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
}

/// Measures what [`bake`](crate::bake) made of `rig`, on the current rayon pool.
pub fn measure(rig: &Rig, baked: &Baked, progress: &Progress) -> Result<Measured> {
    let (skeleton, profile, body) = (&rig.skeleton, &baked.profile, Body::of(rig));
    let soles: Vec<Sole> = profile.legs.iter().map(|leg| Sole::of(rig, &body, leg)).collect();
    let standing = profile.standing().map(|clip| (Vec2::ZERO, &rig.clips[clip]));
    let takes = baked.takes.iter().map(|(velocity, clip)| (*velocity, clip)).chain(standing);
    let course = Course {
        skeleton,
        profile,
        strides: Player::new(skeleton, profile, &baked.strides),
        takes: Player::with_children(skeleton, profile.blend, takes.collect()),
        is_wanted: with_parents(
            skeleton,
            soles.iter().flat_map(Sole::bones).chain(profile.bones()),
        ),
        soles,
        fps: FPS,
    };
    let velocities = between_the_nodes(profile);
    let walks = progress.each("Measuring the slide", &velocities, |&asked| course.walk(asked))?;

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
    Ok(Measured {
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
        worst_points: worst_points(&velocities, &walks),
    })
}

/// Half way between the map's speeds and directions, and once below the slowest.
fn between_the_nodes(profile: &Profile) -> Vec<Vec2> {
    let grid = &profile.map.speeds_mps;
    let mut speeds = vec![SLOW_PACE * grid[0]];
    speeds.extend(grid.windows(2).map(|pair| pair[0].midpoint(pair[1])));
    let ways = match profile.blend {
        Blend::Speed => vec![Vec2::Y],
        Blend::Directional => {
            (0..DIRECTIONS).map(|k| towards(TAU * (k as f32 + 0.5) / DIRECTIONS as f32)).collect()
        }
    };
    ways.iter().flat_map(|&way| speeds.iter().map(move |&speed| way * speed)).collect()
}

fn worst_points(velocities: &[Vec2], walks: &[Walk]) -> Vec<Point> {
    let worst = |slides: &[Slide]| in_mm(slides.iter().map(|slide| slide.middle_m)).worst;
    let points = velocities.iter().zip(walks).map(|(&asked, walk)| Point {
        speed_mps: asked.length(),
        direction_deg: direction_deg(asked),
        mapped_mm: worst(&walk.mapped),
        locked_mm: worst(&walk.locked),
    });
    let mut points: Vec<Point> = points.collect();
    points.sort_by(|a, b| (b.mapped_mm + b.locked_mm).total_cmp(&(a.mapped_mm + a.locked_mm)));
    points.truncate(WORST_POINTS);
    points
}

fn in_mm(metres: impl Iterator<Item = f32>) -> Spread {
    let mut values: Vec<f32> = metres.map(|metres| 1000.0 * metres).collect();
    Spread { median: percentile(&mut values, 0.5), worst: percentile(&mut values, 1.0) }
}
