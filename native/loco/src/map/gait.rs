//! Reading a speed map between its nodes.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{DIRECTIONS, MOMENTS, Node, SpeedMap};
use crate::maths::{bearing, towards, turned};

/// Where a blend's feet cancel each other out, no rate would give the speed.
const FASTEST_RATE: f32 = 10.0;
/// The cosine of the widest angle between the feet of two nodes that are interpolated.
const SAME_WAY: f32 = 0.7;
/// In directions: how far past the middle of a gap a character keeps to the side it came from.
const HYSTERESIS: f32 = 0.3;
/// Between a node that has a foot down and one in flight, the foot may well be down. The one in
/// flight counts this much.
const IN_FLIGHT: f32 = 0.1;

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
    corners: Corners<'a>,
    /// What the corners cover in a cycle.
    stride: Vec2,
    /// Turns and stretches the corners' travel into the character's.
    turn: Vec2,
}

/// The nodes around a velocity, with their weights.
#[derive(Clone, Copy, Debug)]
struct Corners<'a>([(f32, &'a Node); 4]);

impl SpeedMap {
    /// For a velocity to the right and ahead. In the middle of a gap it keeps to the side of
    /// `course`, the last frame's or zero. The map must have passed a profile's validation.
    pub fn gait(&self, velocity: Vec2, course: Vec2) -> Gait<'_> {
        let (speeds, speed) = (&self.speeds_mps, velocity.length());
        let way = velocity.normalize_or(Vec2::Y);
        let blended = speed.max(speeds[0]).min(speeds[speeds.len() - 1]);
        let faster = speeds.iter().filter(|&&grid| grid < blended).count().min(speeds.len() - 1);
        let slower = faster.saturating_sub(1);
        let mut up = (blended - speeds[slower]) / (speeds[faster] - speeds[slower]).max(1e-9);

        let is_1d = self.nodes.len() == speeds.len();
        let around = if is_1d { 0.0 } else { (bearing(way) / TAU + 1.0) * DIRECTIONS as f32 };
        let left = around as usize;
        let (mut over, mut turn) = (around - left as f32, way);
        // The directions on both sides, and the next beyond each.
        let rows = [DIRECTIONS - 1, 0, 1, 2].map(|row| (left + row) % DIRECTIONS);
        let nodes_at = |speed: usize| {
            rows.map(|row| &self.nodes[if is_1d { speed } else { row * speeds.len() + speed }])
        };
        let (slow, fast) = (nodes_at(slower), nodes_at(faster));

        // Across a gap the feet change their way at once, and half way between is neither.
        if !agree(slow[1], slow[2]) || !agree(fast[1], fast[2]) || self.flips.contains(&rows[1]) {
            let ways = [1, 2].map(|row| towards(TAU * rows[row] as f32 / DIRECTIONS as f32));
            let kept =
                |side: usize| turned(slow[1 + side].stride().normalize_or_zero(), ways[side]);
            let leaning = (100.0 * (kept(1) - kept(0)).dot(course)).clamp(-1.0, 1.0);
            let side = usize::from(over + HYSTERESIS * leaning > 0.5);
            (over, turn) = (side as f32, ways[side]);
        }
        let nearest = 1 + usize::from(over > 0.5);
        if !agree(slow[nearest], fast[nearest]) {
            up = up.round();
        }
        let corners = Corners([
            ((1.0 - over) * (1.0 - up), slow[1]),
            ((1.0 - over) * up, fast[1]),
            (over * (1.0 - up), slow[2]),
            (over * up, fast[2]),
        ]);
        // A blend curves between two directions, and a straight line would cut the corner.
        let bulge = |of: fn(&Node) -> f32| {
            let [slow, fast] = [slow, fast].map(|nodes| bend(nodes.map(of)));
            -0.5 * over * (1.0 - over) * (slow + (fast - slow) * up)
        };
        let stride = corners.stride();
        let straight_m = stride.length().max(1e-6);
        let stretch = (1.0 + bulge(|node| node.stride().y) / straight_m).clamp(0.9, 1.1);
        let duration_s = corners.mean(|node| node.duration_s);
        let rate = (speed * duration_s / (straight_m * stretch)).min(FASTEST_RATE);
        let aim_rad = corners.mean(|node| node.aim_rad) + bulge(|node| node.aim_rad);
        let aim = if is_1d { Vec2::Y } else { turned(turn, towards(aim_rad)) };
        Gait {
            parameters: aim * corners.mean(|node| node.speed_mps),
            rate,
            cycles_per_s: rate / duration_s,
            course: turned(stride.normalize_or(Vec2::Y), turn),
            corners,
            stride,
            turn: turn * stretch,
        }
    }
}

impl Gait<'_> {
    /// The mean velocity to move at, to the right and ahead, for `time_s` from `phase` on.
    pub fn velocity(&self, phase: f32, time_s: f32) -> Vec2 {
        let cycles = (self.cycles_per_s * time_s).max(1e-3);
        let whole = cycles.floor();
        let from = (phase - phase.floor()) * MOMENTS as f32;
        let to = from + (cycles - whole) * MOMENTS as f32;
        let rest = (from as usize..=to as usize).map(|moment| {
            let share = to.min(moment as f32 + 1.0) - from.max(moment as f32);
            self.corners.step(moment % MOMENTS) * share
        });
        turned(self.stride * whole + rest.sum::<Vec2>(), self.turn) * (self.cycles_per_s / cycles)
    }
}

impl Corners<'_> {
    fn mean<T>(&self, of: impl Fn(&Node) -> T) -> T
    where
        T: std::ops::Mul<f32, Output = T> + std::iter::Sum,
    {
        self.0.iter().map(|&(weight, node)| of(node) * weight).sum()
    }

    /// What is covered in one moment.
    fn step(&self, moment: usize) -> Vec2 {
        let trust = |node: &Node| if node.planted >> moment & 1 == 1 { 1.0 } else { IN_FLIGHT };
        self.mean(|node| node.step(moment) * trust(node)) / self.mean(trust)
    }

    /// The sum of all steps. Only those in which some nodes have a foot down need a second look.
    fn stride(&self) -> Vec2 {
        let [a, b, c, d] = self.0.map(|(_, node)| node.planted);
        let (mut disputed, mut stride) =
            ((a | b | c | d) ^ (a & b & c & d), self.mean(Node::stride));
        while disputed != 0 {
            let moment = disputed.trailing_zeros() as usize;
            stride += self.step(moment) - self.mean(|node| node.step(moment));
            disputed &= disputed - 1;
        }
        stride
    }
}

impl Node {
    fn stride(&self) -> Vec2 {
        self.travel[MOMENTS - 1]
    }

    fn step(&self, moment: usize) -> Vec2 {
        self.travel[moment] - moment.checked_sub(1).map_or(Vec2::ZERO, |before| self.travel[before])
    }
}

fn agree(a: &Node, b: &Node) -> bool {
    let (a, b) = (a.stride(), b.stride());
    a.dot(b) >= SAME_WAY * (a.length_squared() * b.length_squared()).sqrt()
}

/// The second difference between the middle two of four values. The lesser of the two sides' is
/// taken, so that a kink or a gap does not spread (Harten's essentially non-oscillatory stencil).
fn bend([a, b, c, d]: [f32; 4]) -> f32 {
    let (left, right) = (a - 2.0 * b + c, b - 2.0 * c + d);
    if left.abs() < right.abs() { left } else { right }
}
