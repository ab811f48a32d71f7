//! The meshes of `MeshCollider`s.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A `Mesh` asset, which any number of colliders may share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    /// In metres, in the collider's space.
    pub vertices: Vec<Vec3>,
    /// In Unity's order: `(b - a).cross(c - a)` points outwards. Only that side collides.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// The most triangles that Unity takes for a convex collider.
    pub const MOST_CONVEX_TRIANGLES: usize = 255;

    pub(crate) fn is_valid(&self) -> bool {
        !self.triangles.is_empty()
            && self.vertices.iter().all(|vertex| vertex.is_finite())
            && self.triangles.as_flattened().iter().all(|&i| (i as usize) < self.vertices.len())
    }
}
