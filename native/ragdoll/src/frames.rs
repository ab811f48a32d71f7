//! The bodies' poses in a rig's clips.

use glam::Affine3A;
use rigforge_plan::Pose;
use rigforge_rig::{Clip, Rig};

use crate::profile::Part;

/// The times of a clip's own frames. A single pose has one.
pub fn times_s(clip: &Clip) -> Vec<f32> {
    let mut times_s = clip.sample_times_s(1.0);
    times_s.dedup();
    times_s
}

/// Every body at one moment of a clip.
pub fn body_poses(rig: &Rig, parts: &[Part], clip: &Clip, time_s: f32) -> Vec<Pose> {
    let bones: Vec<Affine3A> = clip.pose(&rig.skeleton, time_s);
    // Clips hide a bone by scaling it to nothing. Its axes are then read with the rest scales.
    let unhidden = |bone: usize| {
        let pose = rig.skeleton.model_pose(|bone| rigforge_rig::Transform {
            scale: rig.skeleton.bones[bone].rest.scale,
            ..clip.local(&rig.skeleton, bone, time_s)
        });
        Pose::of_bone(&pose[bone])
    };
    let pose_of = |part: &Part| {
        Pose::of_bone(&bones[part.bone]).or_else(|| unhidden(part.bone)).unwrap_or(part.bind)
    };
    parts.iter().map(pose_of).collect()
}
