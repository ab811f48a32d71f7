//! Merges a node's primitives into one mesh.

use glam::{Affine3A, Mat4, Vec3};
use rigforge_rig::{Binding, Influence, Mesh, Result, SkinJoint};

use super::accessors::Accessors;
use super::primitive::Primitive;
use super::{item, schema};
use crate::limits::{self, Budget};
use crate::{damaged, weights};

pub(super) fn read(document: &schema::Document, accessors: &mut Accessors) -> Result<Vec<Mesh>> {
    let mut vertices = Budget::new(limits::VERTICES);
    let mut meshes = Vec::new();
    for (index, node) in document.nodes.iter().enumerate() {
        let Some(source) = node.mesh else { continue };
        let source = item(&document.meshes, source, "mesh")?;
        let name = node.name.clone().or_else(|| source.name.clone());
        limits::NAME_BYTES.check(name.as_ref().map_or(0, String::len))?;
        let mut mesh = Mesh {
            name: name.unwrap_or_else(|| format!("node{index}")),
            positions: Vec::new(),
            triangles: Vec::new(),
            binding: Binding::Rigid(index),
        };
        let mut pulls = Vec::new();
        for primitive in &source.primitives {
            let Some(&positions) = primitive.attributes.get("POSITION") else {
                vertices.spend(1)?;
                continue;
            };
            vertices.spend(accessors.get(positions)?.count)?;
            let mut primitive = Primitive::open(primitive, accessors)?;
            let positions = primitive.attribute("POSITION")?.unwrap_or_default();
            let first = mesh.positions.len() as u32;
            let triangles = primitive.triangles(positions.len())?;
            mesh.triangles.extend(triangles.iter().map(|face| face.map(|corner| first + corner)));
            if node.skin.is_some() {
                pulls.extend(influences(&mut primitive, positions.len())?);
            }
            mesh.positions.extend(positions.into_iter().map(Vec3::from));
        }
        if let Some(skin) = node.skin.filter(|_| pulls.iter().any(|pulls| !pulls.is_empty())) {
            let joints = joints(item(&document.skins, skin, "skin")?, accessors)?;
            mesh.binding =
                Binding::Skinned(weights::skin(joints, pulls, None, &mut accessors.numbers)?);
        }
        meshes.push(mesh);
    }
    Ok(meshes)
}

fn influences(primitive: &mut Primitive, vertex_count: usize) -> Result<Vec<Vec<Influence>>> {
    let mut vertices = vec![Vec::new(); vertex_count];
    for set in 0.. {
        let joints = primitive.attribute::<4>(&format!("JOINTS_{set}"))?;
        let weights = primitive.attribute::<4>(&format!("WEIGHTS_{set}"))?;
        let Some((joints, weights)) = joints.zip(weights) else { break };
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
