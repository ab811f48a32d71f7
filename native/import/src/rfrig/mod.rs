//! The .rfrig that the Blender exporter writes. `docs/blender.md` describes the format.

mod container;
mod placement;

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use rigforge_rig::{
    Binding, Bone, Diagnostic, Influence, Mesh, Result, SkinJoint, Track, Transform,
};

use crate::limits::{self, Budget};
use crate::scene::{Scene, Take, Z_UP_TO_Y_UP};
use crate::{damaged, weights};
pub(crate) use container::MAGIC;
use container::{Container, Header};
use placement::Placement;

pub(crate) fn read(bytes: &[u8]) -> Result<Scene> {
    let (header, mut data) = container::open(bytes)?;
    let node_count = header.nodes.len();
    limits::BONES.check(node_count)?;
    limits::NODES.check(header.meshes.len().max(header.strikers.len()))?;
    limits::CLIPS.check(header.clips.len())?;
    limits::TRACKS.check(node_count * header.clips.len())?;
    let in_order = |(index, node): (usize, &container::Node)| node.parent.is_none_or(|p| p < index);
    if !header.nodes.iter().enumerate().all(in_order) {
        return Err(damaged("A bone comes before its parent"));
    }

    let clips = header.clips.iter().map(|clip| data.keys(clip, node_count));
    let clips = clips.collect::<Result<Vec<_>>>()?;
    let mut scene = Scene::default();
    for clip in &header.clips {
        let (name, markers) = (clip.name.clone(), clip.markers.clone());
        let duration_s = clip.times_s.last().copied().unwrap_or(0.0);
        let (frame_rate, tracks) = (header.frame_rate, BTreeMap::new());
        scene.takes.push(Take { name, duration_s, frame_rate, tracks, markers });
    }
    let mut node_of = Vec::with_capacity(node_count);
    for index in 0..node_count {
        let motions: Vec<&[Placement]> = clips.iter().map(|clip| clip[index].as_slice()).collect();
        let parent = header.nodes[index].parent.map(|parent| node_of[parent]);
        node_of.push(add_node(&mut scene, &header, index, parent, &motions));
    }

    let mut vertices = Budget::new(limits::VERTICES);
    for source in &header.meshes {
        vertices.spend(source.positions.count / 3)?;
        scene.meshes.push(mesh(source, &header, &mut data, &node_of)?);
    }
    scene.strikers = header.strikers;
    let noted =
        |note: container::Note| Diagnostic { code: "noted-at-export", message: note.message };
    scene.warnings = header.notes.into_iter().map(noted).collect();
    Ok(scene)
}

/// Adds a node of the file with its tracks, and returns its index in `scene`.
fn add_node(
    scene: &mut Scene,
    header: &Header,
    index: usize,
    mut parent: Option<usize>,
    motions: &[&[Placement]],
) -> usize {
    let source = &header.nodes[index];
    let rest = Placement::from_array(source.rest);
    let sheared = motions.iter().copied().flatten().chain([&rest]).any(Placement::is_sheared);
    let split = |keys: &[Placement]| placement::split(keys, sheared);
    let motions: Vec<_> = motions.iter().map(|keys| split(keys)).collect();
    let links = split(&[rest]);
    for (link, rest) in links.iter().enumerate() {
        let convert = |local: Transform| match parent {
            Some(_) => local,
            None => from_blender(local, header.unit_m),
        };
        let is_helper = link + 1 < links.len();
        let node = scene.nodes.len();
        scene.nodes.push(Bone {
            name: if is_helper { format!("{} (shear)", source.name) } else { source.name.clone() },
            parent,
            rest: convert(rest[0]),
            is_joint: !is_helper && is_joint(header, source),
        });
        for ((take, clip), motion) in scene.takes.iter_mut().zip(&header.clips).zip(&motions) {
            let poses: Vec<Transform> = motion[link].iter().copied().map(convert).collect();
            let track = Track::through(&clip.times_s, &poses, convert(rest[0]));
            if track != Default::default() {
                take.tracks.insert(node, track);
            }
        }
        parent = Some(node);
    }
    let node = scene.nodes.len() - 1;
    // Controls stay out. A bone that only marks a place on the body, such as a grip, stays in.
    let on_body = source.parent.is_some_and(|parent| header.nodes[parent].deforms);
    let strikes = header.strikers.iter().any(|striker| striker.bone.as_ref() == Some(&source.name));
    scene.landmarks.extend((on_body || strikes).then_some(node));
    node
}

/// Deforming bones are the joints, unless there are none. The root is the armature's object.
fn is_joint(header: &Header, node: &container::Node) -> bool {
    node.deforms || node.parent.is_some() && !header.nodes.iter().any(|node| node.deforms)
}

/// A root's transform, from Z up in scene units to Y up in metres.
fn from_blender(root: Transform, unit_m: f32) -> Transform {
    let Vec3 { x, y, z } = root.translation * unit_m;
    Transform {
        translation: Vec3::new(x, z, -y),
        rotation: Z_UP_TO_Y_UP * root.rotation,
        scale: root.scale * unit_m,
    }
}

fn mesh(
    source: &container::Mesh,
    header: &Header,
    data: &mut Container,
    node_of: &[usize],
) -> Result<Mesh> {
    let missing = || damaged(format!("Mesh \"{}\" follows a missing bone", source.name));
    let node = *node_of.get(source.node).ok_or_else(missing)?;
    let positions = data.floats(source.positions)?;
    let positions: Vec<Vec3> = positions.as_chunks().0.iter().copied().map(Vec3::from).collect();
    let triangles = data.integers(source.triangles)?.as_chunks().0.to_vec();
    let mut binding = Binding::Rigid(node);
    if let Some(skin) = &source.skin {
        // Every skin is bound to the rest pose, in the space of the armature's object.
        let mut rest: Vec<Affine3A> = Vec::new();
        for node in &header.nodes {
            let local = Placement::from_array(node.rest).to_affine();
            rest.push(node.parent.map_or(Affine3A::IDENTITY, |parent| rest[parent] * local));
        }
        let joint = |&index: &usize| {
            let bone = *node_of.get(index).ok_or_else(missing)?;
            Ok(SkinJoint { bone, inverse_bind: rest[index].inverse() })
        };
        let joints = skin.nodes.iter().map(joint).collect::<Result<_>>()?;
        let mut pulls = vec![Vec::new(); positions.len()];
        let owners = data.integers(skin.vertices)?.into_iter().zip(data.integers(skin.joints)?);
        for ((vertex, joint), weight) in owners.zip(data.floats(skin.weights)?) {
            let beyond =
                || damaged(format!("Mesh \"{}\" has a weight with no vertex", source.name));
            pulls.get_mut(vertex as usize).ok_or_else(beyond)?.push(Influence { joint, weight });
        }
        let unweighted = SkinJoint { bone: node, inverse_bind: Affine3A::IDENTITY };
        binding =
            Binding::Skinned(weights::skin(joints, pulls, Some(unweighted), &mut data.numbers)?);
    }
    Ok(Mesh { name: source.name.clone(), positions, triangles, binding })
}
