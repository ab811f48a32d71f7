//! The pose in which the skin was bound. A file's default pose may be any frame of any clip, but
//! a character is bound standing straight, with its limbs apart.

use glam::{Affine3A, Mat3, Vec3};

use crate::{Binding, Rig, Skin, largest_scale};

/// The bind pose in model space, or the default pose of a rig that has no skin.
pub(super) fn stance(rig: &Rig) -> Vec<Affine3A> {
    let rest = rig.skeleton.rest_pose();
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
            bone.parent.map_or(rest[index], |parent| pose[parent] * bone.rest.to_affine());
        pose.push(bound.filter(Affine3A::is_finite).unwrap_or(carried));
    }
    pose
}

/// `None` where the default pose is the bind pose already.
///
/// Files do not say how the mesh's space stands in the model's. It is a matter of swapped axes and
/// a unit, so the average over the joints and the clips' first frames is rounded to that.
fn mesh_to_model(rig: &Rig, skin: &Skin, rest: &[Affine3A]) -> Option<Affine3A> {
    let as_posed = |pose: &[Affine3A]| -> Vec<Affine3A> {
        skin.joints.iter().map(|joint| pose[joint.bone] * joint.inverse_bind).collect()
    };
    let at_rest = as_posed(rest);
    let first = *at_rest.first()?;
    let scale = largest_scale(&first);
    if at_rest.iter().all(|other| other.matrix3.abs_diff_eq(first.matrix3, 0.05 * scale)) {
        return None;
    }
    let first_frames = rig.clips.iter().flat_map(|clip| as_posed(&clip.pose(&rig.skeleton, 0.0)));
    let sum: Mat3 = first_frames.chain(at_rest).map(|matrix| Mat3::from(matrix.matrix3)).sum();

    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let signed = |order: [usize; 3]| {
        (0..8).map(move |signs: u32| {
            let sign = |axis: usize| if signs >> axis & 1 == 0 { 1.0 } else { -1.0 };
            let [x, y, z] = [0, 1, 2].map(|axis| Vec3::AXES[order[axis]] * sign(axis));
            Mat3::from_cols(x, y, z)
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
