//! What a check asks a simulator to play, be it Unity or PhysX alone.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Drive, Pose, Velocity};

/// One run of a plan whose joints already exist. Nothing of it carries over to the next.
///
/// The answer is every body's pose after each step, step after step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Where each body is put.
    pub start: Vec<Pose>,
    /// One for each body, or none for a standing start.
    pub velocities: Vec<Velocity>,
    /// How many of the world's fixed time steps to take.
    pub steps: usize,
    /// Turns `useGravity` off on every body.
    pub weightless: bool,
    /// The top of a static box, 100 m wide and 1 m thick, with the default material.
    pub floor_y: Option<f32>,
    /// Beside the plan's own.
    pub ignored_pairs: Vec<[usize; 2]>,
    /// At most one blow.
    pub push: Option<Push>,
    /// One before each step, or none. With them, the first body is kinematic.
    pub guides: Vec<Guide>,
}

/// `AddForceAtPosition` with `ForceMode.Impulse`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Push {
    /// It comes before this step, counted from 0.
    pub step: usize,
    /// The body that takes it.
    pub body: usize,
    /// In the body's space.
    pub point: Vec3,
    /// In world space, in N·s.
    pub impulse: Vec3,
}

/// What an animation asks of one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guide {
    /// For `MovePosition` and `MoveRotation` on the first body.
    pub root: Pose,
    /// One for each joint.
    pub muscles: Vec<Muscle>,
    /// One for each body, to add to its velocities. The first, being kinematic, takes none.
    pub boosts: Vec<Velocity>,
}

/// The values that make a joint follow an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Muscle {
    /// `targetRotation`.
    pub target_rotation: Quat,
    /// `slerpDrive`.
    pub drive: Drive,
}
