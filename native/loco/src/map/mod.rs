//! The speed map: what a blend really does with the feet, all over its range and through a step.

mod gait;
mod ground;
mod survey;

use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use gait::Gait;
pub(crate) use ground::{course, covered};
pub use survey::{SAMPLES, Survey};
pub(crate) use survey::{check_answer, misuse};

use crate::maths::towards;

/// Of a 2D blend's map, evenly spaced from straight ahead.
pub(crate) const DIRECTIONS: usize = 36;
/// The most speeds that a map has.
const MAX_SPEEDS: usize = 10;
/// The parts that a cycle is cut into.
const MOMENTS: usize = 32;

/// A blend, measured on a grid of wanted velocities.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpeedMap {
    /// What played the blend.
    pub measured_on: MeasuredOn,
    /// Rising, from the slowest stride's to the fastest's.
    pub speeds_mps: Vec<f32>,
    /// All speeds of the first direction, then of the next. A 1D blend has one direction.
    pub nodes: Vec<Node>,
    /// The directions, by index, between which and the next the legs change from going forwards to
    /// going backwards. No blend of the two walks, so each side keeps to its own.
    pub flips: Vec<usize>,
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
    /// Bit N is set if a foot is down in moment N. In the others the travel is a guess.
    pub planted: u32,
}

impl SpeedMap {
    /// Whether the legs flip on the short way from one course to another.
    pub(crate) fn flips_between(&self, from: Vec2, to: Vec2) -> bool {
        let crosses =
            |flip: Vec2| flip.perp_dot(from) * flip.perp_dot(to) < 0.0 && flip.dot(from + to) > 0.0;
        // A flip turns the course by a whole direction at once, so a smaller turn is none.
        from.perp_dot(to).abs() > 0.1 * TAU / DIRECTIONS as f32
            && self.flip_bearings().map(towards).any(crosses)
    }

    fn flip_bearings(&self) -> impl Iterator<Item = f32> {
        self.flips.iter().map(|&row| (row as f32 + 0.5) * TAU / DIRECTIONS as f32)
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
            && self.flips.iter().all(|&row| row < DIRECTIONS && self.nodes.len() > speeds.len())
            && self.nodes.iter().all(is_sound)
    }
}
