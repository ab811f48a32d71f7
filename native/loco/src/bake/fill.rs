//! Where a 2D blend lacks a stride: in a wide gap between directions, and between two strides
//! that cancel each other, as a strafe with its hips turned and a walk backwards do.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

use super::turn::{self, Place, Source};
use super::{Child, Subject, stride::FORWARD_DEG};
use crate::blend::{self, Player};
use crate::map;
use crate::maths::{bearing, towards, wrapped};
use crate::profile::{Blend, ONE_GAIT, Profile, Stride, WIDE_GAP_DEG};

/// Two strides cancel if their blend covers less than this share of their ground. Steps at right
/// angles cover 0.71.
const CANCELS: f32 = 0.55;
/// No stride is put between two that are nearer than this.
const NARROWEST_DEG: f32 = 50.0;

/// Hips that are turned to fill a gap turn no further; the steps turn the rest.
const MOST_HIPS_DEG: f32 = 75.0;
const SAME_WAY: f32 = FORWARD_DEG.to_radians();
/// From one of the map's directions to the next.
const STEP: f32 = TAU / map::DIRECTIONS as f32;

/// Adds strides between neighbours until none are needed: within each gait, and then wherever no
/// gait goes.
pub(super) fn add(subject: &Subject, profile: &Profile, strides: &mut Vec<Child>) {
    let given = strides.len();
    for within_gaits in [true, false] {
        let mut index = 0;
        while index < strides.len() {
            let mut made = Vec::new();
            let gap = neighbour(strides, index, within_gaits);
            if let Some((next, angle)) = gap {
                let pair = [&strides[index], &strides[next]];
                let middle = middle(subject, pair, angle);
                let places = if angle.to_degrees() > WIDE_GAP_DEG {
                    in_a_gap(bearing(pair[0].0.velocity), angle).unwrap_or(vec![middle])
                } else {
                    let may_cancel = within_gaits && angle.to_degrees() > NARROWEST_DEG;
                    let cancels = may_cancel && cancel(subject, profile, pair, middle.way);
                    Vec::from_iter(cancels.then_some(middle))
                };
                made = made_for(subject, &strides[..given], pair, &places);
            }
            strides.extend(made);
            // A new stride can come so near that it goes the same way, and leave the gap as it was.
            index += usize::from(
                neighbour(strides, index, within_gaits).map(|it| it.0) == gap.map(|it| it.0),
            );
        }
    }
}

/// Where to put strides in a gap that opens clockwise `from` a bearing: straight ahead or back, or
/// else on both sides of a flip. There the legs change from going forwards to going backwards.
fn in_a_gap(from: f32, angle: f32) -> Option<Vec<Place>> {
    let is_inside = |way: f32, by: f32| (by..angle - by).contains(&(way - from).rem_euclid(TAU));
    if let Some(way) = [0.0, PI].into_iter().find(|&way| is_inside(way, SAME_WAY + 0.01)) {
        return Some(vec![Place { way, hips: 0.0 }]);
    }
    let (side, hips) = (wrapped(from + 0.5 * angle).signum(), MOST_HIPS_DEG.to_radians());
    let flip = [(FRAC_PI_2, hips), (FRAC_PI_2 + STEP, -hips)];
    let flip = flip.map(|(way, hips)| Place { way: side * way, hips: side * hips });
    flip.iter().all(|place| is_inside(place.way, 1.1 * STEP)).then(|| flip.into())
}

/// Half way between two strides, in where they go and in where their hips face.
fn middle(subject: &Subject, pair: [&Child; 2], angle: f32) -> Place {
    let hips = pair.map(|(_, clip)| turn::hips_facing(subject, clip));
    Place {
        way: on_the_grid(bearing(pair[0].0.velocity) + 0.5 * angle),
        hips: bearing((hips[0] + hips[1]).normalize_or(Vec2::Y)),
    }
}

/// The next stride clockwise that goes another way, and the angle to it. A gait that goes one way
/// only, such as a sprint, has none, and neither has a stride at a flip.
fn neighbour(strides: &[Child], index: usize, within_gait: bool) -> Option<(usize, f32)> {
    let own = strides[index].0.velocity;
    let past_a_flip = towards(bearing(own) + STEP);
    if strides[index].0.fills(own.normalize()) && strides.iter().any(|s| s.0.fills(past_a_flip)) {
        return None;
    }
    let others = strides.iter().enumerate().filter_map(|(other, (stride, _))| {
        let angle = (bearing(stride.velocity) - bearing(own)).rem_euclid(TAU);
        let is_same_way = wrapped(angle).abs() < SAME_WAY;
        let unlikeness = unlikeness(stride.velocity.length(), own.length());
        let counts = !within_gait || !is_same_way && unlikeness < libm::logf(ONE_GAIT);
        counts.then_some((other, if is_same_way { TAU } else { angle }, unlikeness))
    });
    // Of several that go the same way, the one of the nearest speed.
    let nearest = others.min_by(|a, b| (a.1 + 0.2 * a.2).total_cmp(&(b.1 + 0.2 * b.2)));
    nearest.map(|(other, angle, _)| (other, angle))
}

/// The blend has a kink at each stride, which the map follows only at its own directions. Half
/// way between two it takes the one farther from ahead, on either side.
fn on_the_grid(bearing: f32) -> f32 {
    (wrapped(bearing) / STEP + 0.1_f32.copysign(wrapped(bearing))).round() * STEP
}

fn unlikeness(speed: f32, other: f32) -> f32 {
    libm::logf(speed / other).abs()
}

fn cancel(subject: &Subject, profile: &Profile, pair: [&Child; 2], way: f32) -> bool {
    let children = pair.map(|(stride, clip)| blend::Child {
        place: stride.velocity.normalize(),
        clip,
        cycle_offset: stride.mid_stance(),
    });
    let player = Player::with_children(&subject.rig.skeleton, Blend::Directional, children.into());
    let covered = map::covered(profile, &player.at(towards(way)).answer(profile), towards(way));
    let length_m = |stride: &Stride| stride.velocity.length() * stride.duration_s;
    covered.length() < CANCELS * length_m(&pair[0].0).midpoint(length_m(&pair[1].0))
}

/// A stride for each place, at the speed of one of the `pair`, made from the given stride that
/// needs the least change.
fn made_for(subject: &Subject, given: &[Child], pair: [&Child; 2], places: &[Place]) -> Vec<Child> {
    let speed_for = |source: &Source| {
        let [own, a, b] = [source.child, pair[0], pair[1]].map(|child| child.0.velocity.length());
        if unlikeness(own, a) < unlikeness(own, b) { a } else { b }
    };
    let mut shared_speed = None;
    let made = places.iter().filter_map(|&place| {
        let sources = given.iter().flat_map(|child| {
            let hips = bearing(turn::hips_facing(subject, &child.1));
            [false, true].map(|reversed| Source { child, reversed, hips })
        });
        let change = |source: &Source| {
            let body = wrapped(place.hips - source.hips);
            let steps = wrapped(place.way - bearing(source.velocity()) - body);
            let pace = unlikeness(source.velocity().length(), speed_for(source));
            steps.abs() + 0.2 * body.abs() + 3.0 * pace + 0.3 * f32::from(source.reversed)
        };
        let source = sources.min_by(|a, b| change(a).total_cmp(&change(b)))?;
        // Unless both sides of a flip have one speed, each leaks into the other's blend.
        let speed = *shared_speed.get_or_insert(speed_for(&source));
        Some(source.turned(subject, place, speed))
    });
    made.collect()
}
