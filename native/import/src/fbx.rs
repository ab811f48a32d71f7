//! FBX, binary or ASCII. ufbx converts axes and units, and bakes pivots and layers into keys.

use std::borrow::Cow;

use glam::{Affine3A, DQuat, DVec3, Quat, Vec3};
use rigforge_rig::{
    Binding, Bone, Curve, Diagnostic, Influence, Interpolation, Mesh, Result, SkinJoint, Track,
    Transform,
};

use crate::limits::{self, Budget};
use crate::scene::{Scene, Take};
use crate::{cut_off, damaged, files, weights};

pub(crate) fn read(bytes: &[u8]) -> Result<Scene> {
    let source = load(bytes)?;
    limits::NODES.check(source.nodes.len())?;
    limits::CLIPS.check(source.anim_stacks.len())?;
    let mut scene =
        Scene { nodes: source.nodes.iter().map(|each| node(each)).collect(), ..Scene::default() };
    for bone in source.skin_clusters.iter().filter_map(|cluster| cluster.bone_node.as_ref()) {
        scene.nodes[index(bone)].is_joint = true;
    }

    let (mut vertices, mut numbers) = (Budget::new(limits::VERTICES), Budget::new(limits::NUMBERS));
    for node in &source.nodes {
        if let Some(geometry) = &node.mesh {
            vertices.spend(geometry.num_vertices)?;
            numbers.spend(3 * geometry.num_triangles.max(geometry.num_faces))?;
            scene.meshes.push(mesh(node, geometry, &mut numbers)?);
        }
    }
    for stack in &source.anim_stacks {
        let take = take(&source, stack, &mut numbers)?;
        // Many exporters leave an empty take beside the real ones.
        scene.takes.extend((!take.tracks.is_empty()).then_some(take));
    }
    Ok(scene)
}

fn load(bytes: &[u8]) -> Result<ufbx::SceneRoot> {
    let is_binary = bytes.starts_with(b"Kaydara");
    let bytes = if is_binary { bytes.into() } else { whole_text(bytes)? };
    let options = ufbx::LoadOpts {
        temp_allocator: capped_memory(),
        result_allocator: capped_memory(),
        file_format: ufbx::FileFormat::Fbx,
        ignore_embedded: true,
        node_depth_limit: limits::DEPTH.most as u32,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::AdjustTransforms,
        // Maya's bones can ignore their parent's scale, which takes a node between the two.
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        scale_helper_name: "(scale)".into(),
        ..Default::default()
    };
    ufbx::load_memory(&bytes, options).map_err(|error| match error.type_ {
        ufbx::ErrorType::Unknown if is_binary && !has_footer(&bytes) => cut_off("its data"),
        _ => refusal(&error),
    })
}

/// An ASCII file in UTF-8. ufbx would read one that is cut off as far as it goes.
fn whole_text(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let text = files::text(bytes);
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with(';'));
    let depth: isize =
        lines.map(|line| isize::from(line.ends_with('{')) - isize::from(line == "}")).sum();
    let has_last_sections = text.contains("Connections:") || text.contains("Takes:");
    if depth > 0 || !has_last_sections {
        return Err(cut_off("its text"));
    }
    Ok(match text {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    })
}

fn has_footer(bytes: &[u8]) -> bool {
    bytes.ends_with(b"\x75\x8f\x29\x0b")
}

fn capped_memory() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: limits::FBX_MEMORY.most, ..Default::default() }
}

fn refusal(error: &ufbx::Error) -> Diagnostic {
    match error.type_ {
        ufbx::ErrorType::TruncatedFile | ufbx::ErrorType::EmptyFile => cut_off("its data"),
        ufbx::ErrorType::NodeDepthLimit => limits::DEPTH.exceeded(),
        ufbx::ErrorType::MemoryLimit => limits::FBX_MEMORY.exceeded(),
        _ => damaged(format!("It is not valid FBX: {}", &*error.description)),
    }
}

fn node(node: &ufbx::Node) -> Bone {
    let local = node.local_transform;
    Bone {
        name: node.element.name.to_string(),
        // The file's own root carries no transform, and would only be a bone without a name.
        parent: node.parent.as_deref().filter(|parent| !parent.is_root).map(index),
        rest: Transform {
            translation: vector(local.translation),
            rotation: quaternion(local.rotation),
            scale: vector(local.scale),
        },
        is_joint: node.bone.is_some(),
    }
}

fn mesh(node: &ufbx::Node, geometry: &ufbx::Mesh, numbers: &mut Budget) -> Result<Mesh> {
    let mut positions: Vec<Vec3> = geometry.vertices.iter().copied().map(vector).collect();
    let triangles = triangles(geometry, &positions);
    let on_node = SkinJoint { bone: index(node), inverse_bind: matrix(&node.geometry_to_node) };
    let binding = match geometry.skin_deformers.iter().find(|skin| !skin.weights.is_empty()) {
        Some(skin) => {
            let joints = skin.clusters.iter().map(|cluster| {
                cluster.bone_node.as_ref().map_or(on_node, |bone| SkinJoint {
                    bone: index(bone),
                    inverse_bind: matrix(&cluster.geometry_to_bone),
                })
            });
            let pulls = (0..positions.len()).map(|vertex| influences(skin, vertex)).collect();
            Binding::Skinned(weights::skin(joints.collect(), pulls, Some(on_node), numbers)?)
        }
        None => {
            positions.iter_mut().for_each(|at| *at = on_node.inverse_bind.transform_point3(*at));
            Binding::Rigid(on_node.bone)
        }
    };
    Ok(Mesh { name: node.element.name.to_string(), positions, triangles, binding })
}

fn triangles(geometry: &ufbx::Mesh, positions: &[Vec3]) -> Vec<[u32; 3]> {
    let mut triangles = Vec::with_capacity(geometry.num_triangles);
    let mut corners = Vec::new();
    let vertex = |corner: u32| geometry.vertex_indices[corner as usize];
    for &face in geometry.faces.iter().filter(|face| face.num_indices >= 3) {
        if face.num_indices == 4 {
            triangles.extend(halves([0, 1, 2, 3].map(|i| vertex(face.index_begin + i)), positions));
        } else {
            ufbx::triangulate_face_vec(&mut corners, geometry, face);
            triangles.extend(corners.as_chunks::<3>().0.iter().map(|corners| corners.map(vertex)));
        }
    }
    triangles
}

/// Cuts a quad from its first corner unless that would fold it, as Blender does. A bent quad then
/// has the same surface in an FBX as in a glTF.
fn halves(quad @ [a, b, c, d]: [u32; 4], positions: &[Vec3]) -> [[u32; 3]; 2] {
    let [p, q, r, s] = quad.map(|at| positions.get(at as usize).copied().unwrap_or_default());
    let folds = (q - p).cross(r - p).dot((s - p).cross(r - p)) > 0.0;
    if folds { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] }
}

fn influences(skin: &ufbx::SkinDeformer, vertex: usize) -> Vec<Influence> {
    let Some(own) = skin.vertices.get(vertex) else { return Vec::new() };
    let pulls = skin.weights.iter().skip(own.weight_begin as usize).take(own.num_weights as usize);
    pulls.map(|pull| Influence { joint: pull.cluster_index, weight: pull.weight as f32 }).collect()
}

fn take(source: &ufbx::Scene, stack: &ufbx::AnimStack, numbers: &mut Budget) -> Result<Take> {
    limits::NAME_BYTES.check(stack.element.name.len())?;
    let stated_rate = source.settings.frames_per_second;
    let frame_rate = if (1.0..=1000.0).contains(&stated_rate) { stated_rate } else { 30.0 };
    let options = ufbx::BakeOpts {
        temp_allocator: capped_memory(),
        result_allocator: capped_memory(),
        trim_start_time: true,
        resample_rate: frame_rate,
        minimum_sample_rate: 0.99 * frame_rate,
        max_keyframe_segments: 1024,
        key_reduction_enabled: true,
        key_reduction_threshold: 1e-14,
        ..Default::default()
    };
    let baked = ufbx::bake_anim(source, &stack.anim, options).map_err(|error| refusal(&error))?;
    let mut take = Take {
        name: clip_name(source, &stack.element.name).to_owned(),
        duration_s: baked.playback_duration as f32,
        frame_rate: frame_rate as f32,
        tracks: Default::default(),
        markers: Vec::new(),
    };
    for node in &baked.nodes {
        let (moves, turns, grows) = (&node.translation_keys, &node.rotation_keys, &node.scale_keys);
        limits::FRAMES.check(moves.len().max(turns.len()).max(grows.len()))?;
        numbers.spend(3 * moves.len() + 4 * turns.len() + 3 * grows.len())?;
        let track = Track {
            translation: curve(moves.iter().map(|key| (key.time, vector(key.value)))),
            rotation: curve(turns.iter().map(|key| (key.time, quaternion(key.value)))),
            scale: curve(grows.iter().map(|key| (key.time, vector(key.value)))),
        };
        take.tracks.insert(node.typed_id as usize, track);
    }
    if stack.time_end <= stack.time_begin {
        take.duration_s = take.tracks.values().flat_map(Track::key_times_s).fold(0.0, f32::max);
    }
    Ok(take)
}

/// Blender calls a take `Armature|Action`. The action's name is the one that other formats have.
fn clip_name<'a>(source: &ufbx::Scene, take: &'a str) -> &'a str {
    let is_armature = |name: &str| {
        let mut named = source.nodes.iter().filter(|node| &*node.element.name == name);
        named.any(|node| node.children.iter().any(|child| child.bone.is_some()))
    };
    let mut name = take;
    // Each round trip through Blender adds the prefix again.
    while let Some((_, rest)) = name.split_once('|').filter(|(owner, _)| is_armature(owner)) {
        name = rest;
    }
    name
}

fn curve<T>(keys: impl Iterator<Item = (f64, T)>) -> Option<Curve<T>> {
    let (times_s, values): (Vec<_>, _) = keys.map(|(time, value)| (time as f32, value)).unzip();
    (!times_s.is_empty()).then_some(Curve { interpolation: Interpolation::Linear, times_s, values })
}

fn index(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}

fn vector(v: ufbx::Vec3) -> Vec3 {
    DVec3::new(v.x, v.y, v.z).as_vec3()
}

fn quaternion(q: ufbx::Quat) -> Quat {
    DQuat::from_xyzw(q.x, q.y, q.z, q.w).as_quat()
}

fn matrix(m: &ufbx::Matrix) -> Affine3A {
    let columns =
        [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|number| number as f32))
}
