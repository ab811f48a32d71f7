//! A bone as an engine reads and sets it.

use glam::{Quat, Vec3};
use rigforge_rig::Transform;

/// A node's place relative to its parent: scaled, then turned, then moved.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocalPose {
    /// In the parent's units.
    pub translation: Vec3,
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Along the node's own axes.
    pub scale: Vec3,
}

impl From<&LocalPose> for Transform {
    fn from(&LocalPose { translation, rotation, scale }: &LocalPose) -> Self {
        Self { translation, rotation: Quat::from_array(rotation).normalize(), scale }
    }
}

impl From<&Transform> for LocalPose {
    fn from(&Transform { translation, rotation, scale }: &Transform) -> Self {
        Self { translation, rotation: rotation.to_array(), scale }
    }
}
