//! Blender's simulation, frame by frame.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::packed;

/// A place and a turn in Blender's space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// Of the origin.
    pub location: Vec3,
    /// As x, y, z, w.
    pub rotation: Quat,
}

/// A placement for each frame from the cache's first. The last one holds from then on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track(#[serde(with = "packed")] pub Vec<Placement>);

/// One run of the simulation: four seconds, or as much of them as a baked cache has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// What Bullet was given, in units/s².
    pub gravity: Vec3,
    /// Counting the first, on which nothing has moved yet.
    pub frames: usize,
    /// One for each body. They are not finite where the simulation blew up.
    pub tracks: Vec<Track>,
}

impl Placement {
    /// Whether it is finite, and its rotation is one.
    pub(super) fn is_valid(&self) -> bool {
        self.location.is_finite() && (self.rotation.length_squared() - 1.0).abs() < 1e-2
    }
}

impl Track {
    /// The placement on a frame, counted from the cache's first.
    pub fn at(&self, frame: usize) -> Placement {
        self.0[frame.min(self.0.len() - 1)]
    }
}
