//! A skin for a rig that has none, such as motion capture.

use glam::{Affine3A, Vec3};
use parry3d::shape::Capsule;

use crate::{Binding, Mesh, Rig};

/// As a share of the height: about a forearm's.
const RADIUS: f32 = 0.025;

/// A tube from each joint to each of its children, and a ball on each last joint.
pub(super) fn tubes(rig: &Rig, stance: &[Affine3A]) -> Vec<Mesh> {
    let bones = &rig.skeleton.bones;
    let head = |bone: usize| Vec3::from(stance[bone].translation);
    let height = rig.height_m();
    let joints = || (0..bones.len()).filter(|&bone| bones[bone].is_joint);
    let floor = joints().map(|bone| head(bone).y).fold(f32::MAX, f32::min);
    // A root on the floor only marks where the character stands.
    let marks_the_floor = |bone: usize| {
        let is_top = !rig.skeleton.lineage(bone).skip(1).any(|above| bones[above].is_joint);
        is_top && head(bone).y < floor + 0.05 * height
    };

    let mut tubes = Vec::new();
    for bone in joints().filter(|&bone| !marks_the_floor(bone)) {
        let children = (0..bones.len()).filter(|&child| bones[child].parent == Some(bone));
        let mut ends: Vec<Vec3> = children.map(head).collect();
        if ends.is_empty() {
            ends.push(head(bone));
        }
        let to_bone = stance[bone].inverse();
        for end in ends {
            let (corners, triangles) =
                Capsule::new(head(bone), end, RADIUS * height).to_trimesh(8, 4);
            tubes.push(Mesh {
                name: bones[bone].name.clone(),
                positions: corners.into_iter().map(|c| to_bone.transform_point3(c)).collect(),
                triangles,
                binding: Binding::Rigid(bone),
            });
        }
    }
    tubes
}
