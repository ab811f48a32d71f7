//! The plan as a whole, and the project settings that it runs under.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Body, Joint};

/// All that an applier makes. It holds only values that Unity lets a script set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The settings that a check runs under.
    pub world: World,
    /// Each stands where it must be while the joints are created.
    pub bodies: Vec<Body>,
    /// Their angles are zero in that pose.
    pub joints: Vec<Joint>,
    /// Bodies whose colliders get `Physics.IgnoreCollision`, which no prefab saves.
    pub ignored_pairs: Vec<[usize; 2]>,
}

/// The project's physics settings. The default is a new Unity project's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct World {
    /// In m/s².
    pub gravity: Vec3,
    /// `Time.fixedDeltaTime`.
    pub fixed_timestep_s: f32,
    /// Solver Type.
    pub solver: Solver,
    /// For bodies that name none.
    pub solver_iterations: u32,
    /// Likewise.
    pub solver_velocity_iterations: u32,
    /// Contacts are made this far from each collider, in metres.
    pub contact_offset: f32,
    /// Slower impacts do not bounce, in m/s.
    pub bounce_threshold: f32,
    /// Kinetic energy per kilogram below which a body may sleep.
    pub sleep_threshold: f32,
}

impl Default for World {
    fn default() -> Self {
        Self {
            gravity: Vec3::new(0.0, -9.81, 0.0),
            fixed_timestep_s: 0.02,
            solver: Solver::Pgs,
            solver_iterations: 6,
            solver_velocity_iterations: 1,
            contact_offset: 0.01,
            bounce_threshold: 2.0,
            sleep_threshold: 0.005,
        }
    }
}

/// PhysX's two solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Solver {
    /// Projected Gauss-Seidel.
    Pgs,
    /// Temporal Gauss-Seidel.
    Tgs,
}
