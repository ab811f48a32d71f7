//! The speed map: what a blend really does with the feet, all over its range and through a step.

mod ground;
mod survey;

use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) use ground::course;
pub use survey::{SAMPLES, Survey};
pub(crate) use survey::{check_answer, misuse};

use crate::maths::{bearing, towards, turned};

/// Of a 2D blend's map, evenly spaced from straight ahead.
pub const DIRECTIONS: usize = 36;
/// The most speeds that a map has.
pub const MAX_SPEEDS: usize = 10;
/// The parts that a cycle is cut into.
pub const MOMENTS: usize = 32;
/// Where a blend's feet cancel each other out, no rate would give the speed.
const FASTEST_RATE: f32 = 10.0;
/// The cosine of the widest angle between the feet of two nodes that are interpolated.
const SAME_WAY: f32 = 0.7;

/// A blend, measured on a grid of wanted velocities.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpeedMap {
    /// What played the blend.
    pub measured_on: MeasuredOn,
    /// Rising, from the slowest stride's to the fastest's.
    pub speeds_mps: Vec<f32>,
    /// All speeds of the first direction, then of the next. A 1D blend has one direction.
    pub nodes: Vec<Node>,
    /// How fast the feet went with the blend set to each stride.
    pub stride_speeds_mps: Vec<f32>,
}

/// What plays a blend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MeasuredOn {
    /// Our model of Unity's blend.
    #[default]
    BlendModel,
    /// Unity's Animator.
    Unity,
}

/// The blend at one wanted velocity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// How far right of the wanted direction the parameters must point for the feet to follow it.
    pub aim_rad: f32,
    /// Their length.
    pub speed_mps: f32,
    /// Of a cycle, at a rate of 1.
    pub duration_s: f32,
    /// Metres covered by the end of each moment: right of the wanted direction, and along it.
    pub travel: [Vec2; MOMENTS],
}

/// How to play one wanted velocity.
#[derive(Clone, Copy, Debug)]
pub struct Gait<'a> {
    /// For the blend tree: to the right and ahead. A 1D tree takes their length.
    pub parameters: Vec2,
    /// For the state's speed.
    pub rate: f32,
    /// How fast the phase runs at that rate.
    pub cycles_per_s: f32,
    /// The way that a whole cycle goes, of unit length. In a gap it is not the wanted way.
    pub course: Vec2,
    corners: [(f32, &'a Node); 4],
    /// From the nodes' terms to the character's.
    turn: Vec2,
}

impl Node {
    fn course(&self) -> Vec2 {
        self.travel[MOMENTS - 1].normalize_or(Vec2::Y)
    }
}

impl SpeedMap {
    /// For a velocity to the right and ahead. In the middle of a gap it keeps to the side of
    /// `course`, the last frame's or zero. The map must have passed a profile's validation.
    pub fn gait(&self, velocity: Vec2, course: Vec2) -> Gait<'_> {
        let (speeds, speed) = (&self.speeds_mps, velocity.length());
        let way = velocity.normalize_or(Vec2::Y);
        let blended = speed.max(speeds[0]).min(speeds[speeds.len() - 1]);
        let faster = speeds.partition_point(|&grid| grid < blended).min(speeds.len() - 1);
        let slower = faster.saturating_sub(1);
        let up = (blended - speeds[slower]) / (speeds[faster] - speeds[slower]).max(1e-9);

        let directions = self.nodes.len() / speeds.len();
        let around = (bearing(way) / TAU + 1.0) * directions as f32;
        let (left, mut over) = (around as usize, around.fract());
        let node = |row: usize, speed: usize| &self.nodes[row % directions * speeds.len() + speed];
        // Across a gap the feet change their way at once, and half way between is neither.
        let (mut up, mut turn) = (up, way);
        let agree = |a: &Node, b: &Node| a.course().dot(b.course()) > SAME_WAY;
        if [slower, faster].iter().any(|&speed| !agree(node(left, speed), node(left + 1, speed))) {
            let way_of = |row: usize| towards(TAU * row as f32 / directions as f32);
            let kept = |row: usize| turned(node(row, slower).course(), way_of(row)).dot(course);
            over = (over + 0.3 * (kept(left + 1) - kept(left)).clamp(-1.0, 1.0))
                .round()
                .clamp(0.0, 1.0);
            turn = way_of(left + over as usize);
        }
        let nearest = left + over.round() as usize;
        if !agree(node(nearest, slower), node(nearest, faster)) {
            up = up.round();
        }
        let corners = [
            ((1.0 - over) * (1.0 - up), node(left, slower)),
            ((1.0 - over) * up, node(left, faster)),
            (over * (1.0 - up), node(left + 1, slower)),
            (over * up, node(left + 1, faster)),
        ];
        let mean = |of: fn(&Node) -> f32| corners.iter().map(|(w, node)| w * of(node)).sum::<f32>();
        let stride: Vec2 = corners.iter().map(|(w, node)| *w * node.travel[MOMENTS - 1]).sum();
        // A blend curves between two directions, and a straight line would cut the corner.
        let rows = [slower, faster]
            .map(|speed| [0, 1, 2, 3].map(|row| node(left + directions - 1 + row, speed)));
        let bulge = |of: fn(&Node) -> f32| {
            let [slower, faster] = rows.map(|nodes| bend(nodes.map(of)));
            -0.5 * over * (1.0 - over) * (slower + (faster - slower) * up)
        };
        let straight_m = stride.length().max(1e-6);
        let stretch = (1.0 + bulge(|node| node.travel[MOMENTS - 1].y) / straight_m).clamp(0.9, 1.1);
        let corners = corners.map(|(weight, node)| (weight * stretch, node));
        let duration_s = mean(|node| node.duration_s);
        let rate = (speed * duration_s / (straight_m * stretch)).min(FASTEST_RATE);
        let aim_rad = mean(|node| node.aim_rad) + bulge(|node| node.aim_rad);
        let aim = if directions == 1 { Vec2::Y } else { turned(turn, towards(aim_rad)) };
        Gait {
            parameters: aim * mean(|node| node.speed_mps),
            rate,
            cycles_per_s: rate / duration_s,
            corners,
            course: turned(stride.normalize_or(Vec2::Y), turn),
            turn,
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        let speeds = &self.speeds_mps;
        let is_sound = |node: &Node| {
            node.aim_rad.abs() <= TAU
                && (1e-6..1e6).contains(&node.speed_mps)
                && (1e-3..1e4).contains(&node.duration_s)
                && node.travel.iter().all(|travel| travel.length() < 1e6)
        };
        (1..=MAX_SPEEDS).contains(&speeds.len())
            && speeds.iter().all(|speed| (1e-6..1e6).contains(speed))
            && speeds.is_sorted_by(|a, b| a < b)
            && [speeds.len(), DIRECTIONS * speeds.len()].contains(&self.nodes.len())
            && self.nodes.iter().all(is_sound)
    }
}

/// The second difference between the middle two of four values. The lesser of the two sides' is
/// taken, and none where they disagree, so that a kink or a gap does not spread (Roe's minmod).
fn bend([a, b, c, d]: [f32; 4]) -> f32 {
    let (left, right) = (a - 2.0 * b + c, b - 2.0 * c + d);
    left.max(right).min(0.0) + left.min(right).max(0.0)
}

impl Gait<'_> {
    /// The mean velocity to move at, to the right and ahead, for `time_s` from `phase` on.
    pub fn velocity(&self, phase: f32, time_s: f32) -> Vec2 {
        let (phase, cycles) = (phase - phase.floor(), (self.cycles_per_s * time_s).max(1e-3));
        let travel = self.travel_by(phase + cycles) - self.travel_by(phase);
        turned(travel, self.turn) * (self.cycles_per_s / cycles)
    }

    fn travel_by(&self, phase: f32) -> Vec2 {
        let (cycles, within) = (phase.floor(), phase.fract() * MOMENTS as f32);
        let moment = (within as usize).min(MOMENTS - 1);
        let of = |Node { travel, .. }: &Node| {
            let before = moment.checked_sub(1).map_or(Vec2::ZERO, |before| travel[before]);
            travel[MOMENTS - 1] * cycles + before.lerp(travel[moment], within - moment as f32)
        };
        self.corners.iter().map(|(weight, node)| *weight * of(node)).sum()
    }
}
