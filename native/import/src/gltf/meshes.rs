//! Merges a node's primitives into one mesh.

use glam::{Affine3A, Mat4, Vec3};
use rigforge_rig::{Binding, Influence, Mesh, Result, SkinJoint};

use super::accessors::Accessors;
use super::{item, schema};
use crate::limits::{self, Budget};
use crate::{damaged, weights};

const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

pub(super) fn read(document: &schema::Document, accessors: &mut Accessors) -> Result<Vec<Mesh>> {
    let mut vertices = Budget::new(limits::VERTICES);
    let mut meshes = Vec::new();
    for (index, node) in document.nodes.iter().enumerate() {
        let Some(source) = node.mesh else { continue };
        let source = item(&document.meshes, source, "mesh")?;
        let name = node.name.clone().or_else(|| source.name.clone());
        let mut mesh = Mesh {
            name: name.unwrap_or_else(|| format!("node{index}")),
            positions: Vec::new(),
            triangles: Vec::new(),
            binding: Binding::Rigid(index),
        };
        let mut pulls = Vec::new();
        for primitive in &source.primitives {
            let Some(&positions) = primitive.attributes.get("POSITION") else { continue };
            vertices.spend(item(&document.accessors, positions, "accessor")?.count)?;
            let positions = accessors.read(positions)?;
            let first = mesh.positions.len() as u32;
            let triangles = triangles(primitive, positions.len(), accessors)?;
            mesh.triangles.extend(triangles.iter().map(|face| face.map(|corner| first + corner)));
            if node.skin.is_some() {
                pulls.extend(influences(primitive, positions.len(), accessors)?);
            }
            mesh.positions.extend(positions.into_iter().map(Vec3::from));
        }
        if let Some(skin) = node.skin.filter(|_| pulls.iter().any(|pulls| !pulls.is_empty())) {
            let joints = joints(item(&document.skins, skin, "skin")?, accessors)?;
            mesh.binding = Binding::Skinned(weights::skin(joints, pulls));
        }
        meshes.push(mesh);
    }
    Ok(meshes)
}

fn triangles(
    primitive: &schema::Primitive,
    vertex_count: usize,
    accessors: &mut Accessors,
) -> Result<Vec<[u32; 3]>> {
    let corners: Vec<u32> = match primitive.indices {
        Some(indices) => accessors.read(indices)?.iter().map(|&[corner]| corner as u32).collect(),
        None => (0..vertex_count as u32).collect(),
    };
    if corners.iter().any(|&corner| corner as usize >= vertex_count) {
        return Err(damaged("A face has a vertex that does not exist"));
    }
    let runs = corners.windows(3).enumerate();
    Ok(match primitive.mode.unwrap_or(TRIANGLES) {
        TRIANGLES => corners.as_chunks().0.to_vec(),
        TRIANGLE_STRIP => runs.map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]]).collect(),
        TRIANGLE_FAN => runs.map(|(_, run)| [run[1], run[2], corners[0]]).collect(),
        _ => Vec::new(),
    })
}

fn influences(
    primitive: &schema::Primitive,
    vertex_count: usize,
    accessors: &mut Accessors,
) -> Result<Vec<Vec<Influence>>> {
    let mut vertices = vec![Vec::new(); vertex_count];
    let attribute = |name: &str, set: u32| primitive.attributes.get(&format!("{name}_{set}"));
    let sets = (0..).map_while(|set| attribute("JOINTS", set).zip(attribute("WEIGHTS", set)));
    for (&joints, &weights) in sets {
        let (joints, weights) = (accessors.read::<4>(joints)?, accessors.read::<4>(weights)?);
        if joints.len() != vertex_count || weights.len() != vertex_count {
            return Err(damaged("A mesh has different numbers of vertices and weights"));
        }
        for (pulls, (joints, weights)) in vertices.iter_mut().zip(joints.into_iter().zip(weights)) {
            let pull = |i: usize| Influence { joint: joints[i] as u32, weight: weights[i] };
            pulls.extend((0..4).map(pull));
        }
    }
    Ok(vertices)
}

fn joints(skin: &schema::Skin, accessors: &mut Accessors) -> Result<Vec<SkinJoint>> {
    limits::BONES.check(skin.joints.len())?;
    let matrices = match skin.inverse_bind_matrices {
        Some(matrices) => accessors.read::<16>(matrices)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    if matrices.len() < skin.joints.len() {
        return Err(damaged("A skin has fewer bind poses than joints"));
    }
    let joint = |(&bone, matrix)| SkinJoint {
        bone,
        inverse_bind: Affine3A::from_mat4(Mat4::from_cols_array(matrix)),
    };
    Ok(skin.joints.iter().zip(&matrices).map(joint).collect())
}
