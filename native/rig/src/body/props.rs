//! Telling the body from what it holds and wears.

use glam::{Affine3A, Vec3};

use super::Body;
use crate::{Binding, Mesh, Rig, fit};

/// What a held mesh looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropKind {
    /// Long, or held by one end: a sword, a staff, an axe.
    Weapon,
    /// Wide and flat.
    Shield,
    /// Small or round: a mug, a bomb.
    Other,
}

/// A mesh that a hand holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop {
    /// Index into the rig's meshes.
    pub mesh: usize,
    /// The bone that it follows.
    pub bone: usize,
    /// What it looks like.
    pub kind: PropKind,
}

/// Whether several bones share the mesh, which makes it skin for certain.
pub(super) fn bends(mesh: &Mesh) -> bool {
    mesh.sole_owner().is_none() && (0..mesh.positions.len()).any(|v| mesh.owner(v).is_some())
}

/// Splits the meshes into skin and held props. What is only worn, such as a cape, is neither.
///
/// `bending` is the anatomy of the meshes that bend. A robot has none.
pub(super) fn sort_meshes<'a>(
    rig: &'a Rig,
    stance: &[Affine3A],
    bending: Option<&Body>,
) -> (Vec<&'a Mesh>, Vec<Prop>) {
    let height = rig.height_m();
    let owners: Vec<Option<usize>> = rig.meshes.iter().map(Mesh::sole_owner).collect();
    let area = |mesh: &Mesh| mesh.posed_faces(stance).iter().map(fit::area).sum::<f32>();
    let bending_area: f32 = bending.iter().flat_map(|body| &body.skin).map(|m| area(m)).sum();
    let joints = rig.skeleton.bones.iter().zip(stance).filter(|(bone, _)| bone.is_joint);
    let floor = joints.map(|(_, matrix)| matrix.translation.y).fold(f32::MAX, f32::min);

    // By bone: its meshes, and the area of those among them that are weighted to it.
    let (mut mesh_counts, mut weighted_areas) = (vec![0; stance.len()], vec![0.0; stance.len()]);
    for (mesh, &owner) in rig.meshes.iter().zip(&owners) {
        let Some(bone) = owner else { continue };
        mesh_counts[bone] += 1;
        weighted_areas[bone] += if is_weighted(mesh) { area(mesh) } else { 0.0 };
    }
    let above_owners = owners.iter().flatten().filter_map(|&bone| rig.skeleton.bones[bone].parent);
    let carries_parts = rig.skeleton.all_above(above_owners);

    let (mut skin, mut props) = (Vec::new(), Vec::new());
    for (index, mesh) in rig.meshes.iter().enumerate().filter(|(_, m)| !m.triangles.is_empty()) {
        let Some(bone) = owners[index] else {
            skin.extend(bends(mesh).then_some(mesh));
            continue;
        };
        let corners: Vec<Vec3> = mesh.posed(stance);
        let [length, width, thickness] = fit::dimensions(&corners);
        let is_in_hand = bending
            .is_some_and(|body| body.arms.iter().any(|arm| body.is_in_part(rig, bone, arm.end())));
        let mut own_area = bending.map_or(0.0, |body| {
            bending_area * body.tree.flesh[bone].len() as f32 / body.points.len() as f32
        });
        // A head that is weighted to one bone is still the skin under a parented helmet.
        if !is_weighted(mesh) {
            own_area += weighted_areas[bone];
        }
        // With no hand to go by: long and slender, high up, and not the only link to other parts.
        let is_brandished = length > 0.25 * height
            && length * length > 25.0 * width * thickness
            && stance[bone].translation.y > floor + 0.35 * height
            && (!carries_parts[bone] || mesh_counts[bone] > 1);

        if is_in_hand || (is_brandished && own_area == 0.0) {
            let grip = Vec3::from(stance[bone].translation);
            let farthest = corners.iter().map(|corner| corner.distance(grip)).fold(0.0, f32::max);
            let is_held_by_one_end = farthest > 0.72 * length && length > 1.2 * width;
            let kind = if length < 0.12 * height {
                PropKind::Other
            } else if length > 2.0 * width || is_held_by_one_end {
                PropKind::Weapon
            } else if width > 2.0 * thickness {
                PropKind::Shield
            } else {
                PropKind::Other
            };
            props.push(Prop { mesh: index, bone, kind });
        } else if area(mesh) > 4.0 * own_area && !is_brandished {
            skin.push(mesh);
        }
    }
    (skin, props)
}

fn is_weighted(mesh: &Mesh) -> bool {
    matches!(mesh.binding, Binding::Skinned(_))
}
