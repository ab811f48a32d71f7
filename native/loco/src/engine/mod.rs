//! Loco in an engine's terms: its space, its root, and bones that are read and set relative to
//! their parents, which loses nothing far from the origin.

mod chains;
mod session;

use glam::{Affine3A, Vec3, Vec4};
use rigforge_rig::space::MIRROR;
use rigforge_rig::{Clip, Skeleton, Transform};

pub use chains::Chains;
pub use session::{Outcome, Session};

use crate::Profile;

/// Makes a profile fit the bones as Unity has them. Model space stays right-handed, and in metres
/// at the scale that the root was baked with.
pub fn bind(profile: &mut Profile, root_scale: Vec3) {
    profile.root_scale = MIRROR / root_scale;
    for leg in &mut profile.legs {
        leg.ankle_on_shin *= MIRROR;
        leg.fold_on_thigh *= MIRROR;
        let pulls = leg.sole.iter_mut().flat_map(|point| &mut point.pulls);
        pulls.for_each(|pull| *pull *= Vec4::from((MIRROR, 1.0)));
    }
}

/// A stride as an engine is to key it.
#[derive(Clone, Debug)]
pub struct Keys {
    /// Every bone, frame after frame, evenly spaced from the stride's start to its end.
    pub poses: Vec<Transform>,
}

impl Keys {
    /// The first bone is the engine's root. The game moves that, so whatever the stride does to
    /// it is handed down to its children.
    pub fn of(skeleton: &Skeleton, stride: &Clip) -> Self {
        let root = skeleton.bones[0].rest;
        let frames = stride.sample_times_s(1.0).into_iter().flat_map(|time_s| {
            let moved = root.to_affine().inverse() * stride.local(skeleton, 0, time_s).to_affine();
            skeleton.bones.iter().enumerate().map(move |(index, bone)| match bone.parent {
                None => root,
                Some(0) => carried(stride.local(skeleton, index, time_s), &moved),
                Some(_) => stride.local(skeleton, index, time_s),
            })
        });
        let mut poses = Vec::from_iter(frames);
        // Engines interpolate a quaternion's numbers, so neighbours must be on the same side.
        for index in skeleton.bones.len()..poses.len() {
            if poses[index].rotation.dot(poses[index - skeleton.bones.len()].rotation) < 0.0 {
                poses[index].rotation = -poses[index].rotation;
            }
        }
        Self { poses }
    }
}

fn carried(local: Transform, motion: &Affine3A) -> Transform {
    Transform {
        translation: motion.transform_point3(local.translation),
        rotation: (motion.to_scale_rotation_translation().1 * local.rotation).normalize(),
        scale: local.scale,
    }
}
