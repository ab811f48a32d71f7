//! glTF 2.0, as .gltf and .glb. Its space is already RigForge's.

mod accessors;
mod animations;
mod buffers;
mod meshes;
mod primitive;
mod schema;

use std::path::Path;

use glam::{Mat4, Quat, Vec3};
use rigforge_rig::{Bone, Keyable, Result, Transform};

use crate::scene::Scene;
use crate::{cut_off, damaged, files, limits};
use accessors::Accessors;
use buffers::Buffers;

/// `folder` is where external buffers are looked for.
pub(crate) fn read(bytes: &[u8], folder: Option<&Path>) -> Result<Scene> {
    let (json, binary_chunk) = buffers::split(bytes)?;
    let document = parse(json)?;
    limits::NODES.check(document.nodes.len())?;
    let mut accessors = Accessors::new(&document, Buffers::new(&document, binary_chunk, folder));
    let mut warnings = Vec::new();
    Ok(Scene {
        nodes: nodes(&document)?,
        meshes: meshes::read(&document, &mut accessors)?,
        takes: animations::read(&document, &mut accessors, &mut warnings)?,
        warnings,
        ..Scene::default()
    })
}

fn parse(json: &[u8]) -> Result<schema::Document> {
    let json = files::text(json);
    // Some exporters pad a .glb's JSON with zeros instead of spaces.
    let json = json.trim_end_matches('\0');
    match serde_json::from_str::<schema::Document>(json) {
        Ok(document) if document.asset.is_some() => Ok(document),
        Ok(_) => Err(files::unknown_format("It is JSON, but no glTF")),
        Err(error) if error.is_eof() => Err(cut_off("its JSON")),
        Err(error) => Err(damaged(format!("Its JSON is not valid glTF 2.0: {error}"))),
    }
}

fn nodes(document: &schema::Document) -> Result<Vec<Bone>> {
    let bone = |(index, node): (usize, &schema::Node)| Bone {
        name: node.name.clone().unwrap_or_else(|| format!("node{index}")),
        parent: None,
        rest: transform(node),
        is_joint: false,
    };
    let mut nodes: Vec<Bone> = document.nodes.iter().enumerate().map(bone).collect();
    for (index, node) in document.nodes.iter().enumerate() {
        for &child in &node.children {
            item(&nodes, child, "node")?;
            nodes[child].parent = Some(index);
        }
    }
    for &joint in document.skins.iter().flat_map(|skin| &skin.joints) {
        item(&nodes, joint, "node")?;
        nodes[joint].is_joint = true;
    }
    Ok(nodes)
}

fn transform(node: &schema::Node) -> Transform {
    let (scale, rotation, translation) = match &node.matrix {
        Some(matrix) => Mat4::from_cols_array(matrix).to_scale_rotation_translation(),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, Quat::from_array),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    Transform { translation, rotation: rotation.settled(), scale }
}

/// Follows one of the file's own indices.
fn item<'a, T>(items: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    items
        .get(index)
        .ok_or_else(|| damaged(format!("It refers to {kind} {index}, which is missing")))
}
