//! The plan as a whole, and the project settings that it runs under.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Body, Joint, Mesh, Track};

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
    /// For mesh colliders.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub meshes: Vec<Mesh>,
    /// One for each body, or none where layers are left alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    /// The keys of animated bodies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tracks: Vec<Track>,
}

impl Plan {
    /// Whether a prefab and the project's settings can hold all of it between them.
    pub fn is_savable(&self) -> bool {
        self.ignored_pairs.is_empty()
            && self.bodies.iter().all(|Body { rigidbody, .. }| {
                rigidbody.max_angular_velocity == self.world.max_angular_speed
                    && rigidbody.max_depenetration_velocity == self.world.max_depenetration_velocity
                    && rigidbody.solver_iterations.is_none()
                    && rigidbody.solver_velocity_iterations.is_none()
            })
    }
}

/// Which bodies a body passes through, in a form that a prefab saves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    /// `GameObject.layer` of its colliders' objects, from 0 to 31.
    pub index: u8,
    /// `Collider.excludeLayers`.
    pub excludes: u32,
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
    /// Default Max Angular Speed, in rad/s.
    pub max_angular_speed: f32,
    /// Default Max Depenetration Velocity, in m/s.
    pub max_depenetration_velocity: f32,
    /// Friction Type, with Improved Patch Friction.
    pub friction: Friction,
}

impl World {
    /// The most solver iterations of either kind that Unity takes.
    pub const MOST_ITERATIONS: u32 = 255;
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
            max_angular_speed: 50.0,
            max_depenetration_velocity: 10.0,
            friction: Friction::Patch,
        }
    }
}

/// PhysX's two solvers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Solver {
    /// Projected Gauss-Seidel.
    #[default]
    Pgs,
    /// Temporal Gauss-Seidel.
    Tgs,
}

impl Solver {
    /// The one that this is not.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Pgs => Self::Tgs,
            Self::Tgs => Self::Pgs,
        }
    }
}

/// PhysX's models of friction. Temporal Gauss-Seidel has only the first two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Friction {
    /// At up to two anchors on a patch, each of which gets the patch's whole load.
    #[default]
    Patch,
    /// The same, with the load shared between the anchors.
    ImprovedPatch,
    /// At each contact point, against its sliding.
    OneDirectional,
    /// At each contact point, along two tangents.
    TwoDirectional,
}
