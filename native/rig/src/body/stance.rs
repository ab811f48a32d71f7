//! The pose in which the skin was bound. A file's default pose may be any frame of any clip, but
//! a character is bound standing straight, with its limbs apart.

use glam::{Affine3A, Mat3, Vec3};

use crate::{Binding, Rig, Skin, Transform, largest_scale};

/// The bind pose in model space, or the default pose of a rig that has no skin.
pub(super) fn stance(rig: &Rig) -> Vec<Affine3A> {
    let local: Vec<Transform> =
        (0..rig.skeleton.bones.len()).map(|bone| shown(rig, bone)).collect();
    let rest = rig.skeleton.model_pose(|bone| local[bone]);
    let skins = rig.meshes.iter().filter_map(|mesh| match &mesh.binding {
        Binding::Skinned(skin) => Some(skin),
        _ => None,
    });
    let Some(skin) = skins.max_by_key(|skin| skin.joints.len()) else { return rest };
    let Some(mesh_to_model) = mesh_to_model(rig, skin, &rest) else { return rest };

    let mut pose: Vec<Affine3A> = Vec::with_capacity(rest.len());
    for (index, bone) in rig.skeleton.bones.iter().enumerate() {
        let joint = skin.joints.iter().find(|joint| joint.bone == index);
        let bound = joint.map(|joint| mesh_to_model * joint.inverse_bind.inverse());
        let carried =
            bone.parent.map_or(rest[index], |parent| pose[parent] * local[index].to_affine());
        pose.push(bound.filter(Affine3A::is_finite).unwrap_or(carried));
    }
    pose
}

/// A bone's rest transform. One that is scaled to nothing until a clip shows it, as a drawn weapon
/// may be, gets the largest scale of any clip.
fn shown(rig: &Rig, bone: usize) -> Transform {
    let rest = rig.skeleton.bones[bone].rest;
    let size = |scale: &Vec3| scale.abs().min_element();
    let curves = rig.clips.iter().filter_map(|clip| clip.tracks[bone].scale.as_ref());
    let keys = curves.flat_map(|curve| curve.times_s.iter().map(|&time_s| curve.sample(time_s)));
    let largest = keys.max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(rest.scale);
    Transform {
        scale: if size(&rest.scale) < 0.02 * size(&largest) { largest } else { rest.scale },
        ..rest
    }
}

/// `None` where the default pose is the bind pose already.
///
/// Files do not say how the mesh's space stands in the model's. It stands as the skeleton's top
/// does, but for swapped axes, and those are chosen to suit the joints on the clips' first frames.
fn mesh_to_model(rig: &Rig, skin: &Skin, rest: &[Affine3A]) -> Option<Affine3A> {
    let as_posed = |pose: &[Affine3A]| -> Vec<Affine3A> {
        skin.joints.iter().map(|joint| pose[joint.bone] * joint.inverse_bind).collect()
    };
    let at_rest = as_posed(rest);
    let top = (0..skin.joints.len()).min_by_key(|&joint| skin.joints[joint].bone)?;
    let (first, top) = (at_rest[top], skin.joints[top].bone);
    let scale = largest_scale(&first);
    if at_rest.iter().all(|other| other.matrix3.abs_diff_eq(first.matrix3, 0.05 * scale)) {
        return None;
    }
    let first_frames = rig.clips.iter().flat_map(|clip| as_posed(&clip.pose(&rig.skeleton, 0.0)));
    let sum: Mat3 = first_frames.chain(at_rest).map(|matrix| Mat3::from(matrix.matrix3)).sum();

    // A top joint that no clip turns is a root, and is as it was bound. Hips may be in any pose.
    let turn = |pose: Affine3A| pose.to_scale_rotation_translation().1;
    let is_root = rig.clips.iter().all(|clip| {
        turn(clip.bone_pose(&rig.skeleton, top, 0.0)).angle_between(turn(rest[top])) < 0.01
    });
    let holder = rig.skeleton.bones[top].parent.map_or(Affine3A::IDENTITY, |parent| rest[parent]);
    let frame = Mat3::from_quat(turn(if is_root { first } else { holder }));

    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let signed = |order: [usize; 3]| {
        (0..8).map(move |signs: u32| {
            let sign = |axis: usize| if signs >> axis & 1 == 0 { 1.0 } else { -1.0 };
            let [x, y, z] = [0, 1, 2].map(|axis| Vec3::AXES[order[axis]] * sign(axis));
            frame * Mat3::from_cols(x, y, z)
        })
    };
    let agreement = |axes: &Mat3| (axes.transpose() * sum).diagonal().element_sum();
    let axes = orders
        .into_iter()
        .flat_map(signed)
        .filter(|axes| axes.determinant() * first.matrix3.determinant() > 0.0)
        .max_by(|a, b| agreement(a).total_cmp(&agreement(b)))?;
    Some(Affine3A::from_mat3(axes * scale))
}
