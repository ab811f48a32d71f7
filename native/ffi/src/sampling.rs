//! Taking in a character that an engine samples. Only a library that bakes has these.

use std::sync::Mutex;

use glam::Vec3;
use rigforge_hit::world::Pose;
use rigforge_rig::{Bone, Result, Sampled, SampledSkin, SkinJoint, fit};
use serde::Deserialize;

use crate::handles::{self, Handle};
use crate::local_pose::LocalPose;
use crate::memory::{self, Capsule, invalid_argument};
use crate::status::{Status, guard};

/// One joint's pull on one vertex.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Influence {
    /// Index into the mesh's joints.
    pub joint: u32,
    /// A vertex's weights are brought to a sum of 1.
    pub weight: f32,
}

/// A mesh that a node shows. With a `joint_count` of 0 it is rigid, and the skin's arrays are not read.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Mesh {
    /// What the settings call it.
    pub name: *const u8,
    /// In the node's space.
    pub positions: *const Vec3,
    /// Three to a triangle.
    pub indices: *const u32,
    /// The node of each joint.
    pub joints: *const u32,
    /// For each joint, from the mesh's space to its own.
    pub bind_poses: *const Pose,
    /// For each vertex, how many influences it has.
    pub influence_counts: *const u8,
    /// Vertex after vertex.
    pub influences: *const Influence,
    /// The node that shows it.
    pub node: u32,
    /// The length of `name`.
    pub name_length: u32,
    /// The length of `positions` and of `influence_counts`.
    pub vertex_count: u32,
    /// The length of `indices`.
    pub index_count: u32,
    /// The length of `joints` and of `bind_poses`.
    pub joint_count: u32,
    /// The length of `influences`.
    pub influence_count: u32,
}

#[derive(Deserialize)]
struct Hierarchy {
    name: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    name: String,
    parent: Option<usize>,
}

#[derive(Deserialize)]
struct Timing {
    name: String,
    duration_s: f32,
    frame_rate: f32,
}

fn with_rig<T>(handle: Handle, work: impl FnOnce(&mut Sampled) -> Result<T>) -> Result<T> {
    handles::change(handle, "rig", work)
}

/// For long work, which must not hold the rig's lock.
pub(crate) fn copy_of_rig(handle: Handle) -> Result<Sampled> {
    with_rig(handle, |rig| Ok(rig.clone()))
}

/// Starts a rig in Unity's space. The JSON is `{"name", "nodes": [{"name", "parent"}]}`, parents
/// first, and `rest` has each node's default pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_rig_create(
    json: *const u8,
    json_length: u32,
    rest: *const LocalPose,
    node_count: u32,
    rig: *mut Handle,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let Hierarchy { name, nodes } = memory::json(json, json_length)?;
        let rest = memory::slice(rest, node_count, "rest")?;
        if rest.len() != nodes.len() {
            let cause = format!("There are {} nodes and {node_count} poses", nodes.len());
            return Err(invalid_argument(cause, "Pass a pose for each node"));
        }
        let bone = |(Node { name, parent }, rest): (Node, &LocalPose)| Bone {
            name,
            parent,
            rest: rest.into(),
            is_joint: false,
        };
        let sampled = Sampled::new(name, nodes.into_iter().zip(rest).map(bone).collect())?;
        memory::output(rig, "rig", || Ok(handles::add(Mutex::new(sampled))))
    })
}

/// Adds a mesh to a rig.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_rig_add_mesh(rig: Handle, mesh: *const Mesh) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let mesh = memory::value(mesh, "mesh")?;
        let name = String::from_utf8_lossy(memory::slice(mesh.name, mesh.name_length, "name")?);
        let positions = memory::slice(mesh.positions, mesh.vertex_count, "positions")?.to_vec();
        let triangles = memory::slice(mesh.indices, mesh.index_count, "indices")?.as_chunks().0;
        let skin =
            (mesh.joint_count > 0 && mesh.vertex_count > 0).then(|| read_skin(mesh)).transpose()?;
        with_rig(rig, |rig| {
            rig.add_mesh(name.into_owned(), mesh.node as usize, positions, triangles.to_vec(), skin)
        })
    })
}

unsafe fn read_skin(mesh: &Mesh) -> Result<SampledSkin> {
    let joint = |(&node, &bind): (&u32, &Pose)| SkinJoint {
        bone: node as usize,
        inverse_bind: bind.into(),
    };
    let pull = |&Influence { joint, weight }: &Influence| rigforge_rig::Influence { joint, weight };
    // SAFETY: the caller's contract.
    unsafe {
        let nodes = memory::slice(mesh.joints, mesh.joint_count, "joints")?;
        let binds = memory::slice(mesh.bind_poses, mesh.joint_count, "bind_poses")?;
        let pulls = memory::slice(mesh.influences, mesh.influence_count, "influences")?;
        Ok(SampledSkin {
            joints: nodes.iter().zip(binds).map(joint).collect(),
            counts: memory::slice(mesh.influence_counts, mesh.vertex_count, "influence_counts")?
                .to_vec(),
            influences: pulls.iter().map(pull).collect(),
        })
    }
}

/// Adds a clip to a rig. The JSON is `{"name", "duration_s", "frame_rate"}`. `poses` has every
/// node's, sample after sample, evenly spaced from the clip's start to its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_rig_add_clip(
    rig: Handle,
    json: *const u8,
    json_length: u32,
    poses: *const LocalPose,
    pose_count: u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let Timing { name, duration_s, frame_rate } = memory::json(json, json_length)?;
        let poses =
            Vec::from_iter(memory::slice(poses, pose_count, "poses")?.iter().map(Into::into));
        with_rig(rig, |rig| rig.add_clip(name, duration_s, frame_rate, &poses))
    })
}

/// Fits capsules that hold every face of a mesh: at least one, and at most `capacity` or 4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_fit_capsules(
    positions: *const Vec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    capsules: *mut Capsule,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let positions = memory::slice(positions, vertex_count, "positions")?;
        let is_usable = |point: &Vec3| point.abs().cmplt(Vec3::splat(1e7)).all();
        let corner = |&index: &u32| positions.get(index as usize).copied().filter(is_usable);
        let corners: Option<Vec<Vec3>> =
            memory::slice(indices, index_count, "indices")?.iter().map(corner).collect();
        let corners = corners.filter(|corners| corners.len() >= 3).ok_or_else(|| {
            let cause = "The mesh has no face, or a corner that is missing or not finite";
            invalid_argument(cause.to_owned(), "Pass a whole mesh")
        })?;
        let fitted = fit::capsules_around(corners.as_chunks().0, capacity.min(4) as usize);
        let fitted = fitted.iter().map(|it| Capsule { a: it.a, b: it.b, radius: it.radius });
        memory::fill(&Vec::from_iter(fitted), capsules, capacity, count)
    })
}
