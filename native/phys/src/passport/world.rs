//! The settings that all bodies share.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The scene and its Rigid Body World.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// Off, nothing is simulated.
    pub enabled: bool,
    /// Metres in a unit.
    pub unit_scale: f32,
    /// Frames in a second, after the frame rate's base.
    pub fps: f32,
    /// Simulated seconds in a second of frames.
    pub time_scale: f32,
    /// Bullet's steps.
    pub substeps_per_frame: u32,
    /// For each step.
    pub solver_iterations: u32,
    /// Whether overlaps are undone without adding speed.
    pub use_split_impulse: bool,
    /// The scene's switch.
    pub use_gravity: bool,
    /// The scene's, in units/s².
    pub gravity: Vec3,
    /// How strongly gravity and force fields act.
    pub effector_weights: EffectorWeights,
    /// The objects with a force field that acts on the world.
    pub force_fields: Vec<String>,
    /// The cache's first frame, which is frame 0 of every track.
    pub frame_start: i32,
    /// Its last.
    pub frame_end: i32,
    /// Whether the recording was read from a baked cache.
    pub is_baked: bool,
    /// The paths of those of these settings that have keys or drivers.
    pub keyed: Vec<String>,
}

/// The Field Weights that bear on gravity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EffectorWeights {
    /// Of gravity and every field.
    pub all: f32,
    /// Of gravity alone.
    pub gravity: f32,
}

impl World {
    /// The gravity that Bullet is given, in units/s².
    pub(crate) fn acting_gravity(&self) -> Vec3 {
        let weight = self.effector_weights.all * self.effector_weights.gravity;
        if self.use_gravity { self.gravity * weight } else { Vec3::ZERO }
    }

    /// Bullet's step, in simulated seconds.
    pub fn step_s(&self) -> f32 {
        self.time_scale / self.fps / self.substeps_per_frame as f32
    }
}

impl Default for World {
    fn default() -> Self {
        Self {
            enabled: true,
            unit_scale: 1.0,
            fps: 24.0,
            time_scale: 1.0,
            substeps_per_frame: 10,
            solver_iterations: 10,
            use_split_impulse: false,
            use_gravity: true,
            gravity: Vec3::new(0.0, 0.0, -9.81),
            effector_weights: EffectorWeights { all: 1.0, gravity: 1.0 },
            force_fields: Vec::new(),
            frame_start: 1,
            frame_end: 250,
            is_baked: false,
            keyed: Vec::new(),
        }
    }
}
