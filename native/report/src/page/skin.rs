//! A character's meshes, thinned out until a page can carry and pose them.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use meshoptimizer_rs::{Positions, SimplifyOptions, SimplifySettings, Workspace};
use rigforge_rig::{Binding, Body, Mesh};
use serde::Serialize;

use super::packed::Packed;

/// For the body. A script draws this many without a graphics card, faster than a screen shows them.
const SKIN_FACES: usize = 7000;
/// For each thing that is held or worn.
const PROP_FACES: usize = 1200;
/// Weaker pulls move a vertex by less than a pixel.
const LEAST_WEIGHT: f32 = 0.01;

/// One mesh.
#[derive(Debug, Serialize)]
pub(super) struct Part {
    is_prop: bool,
    vertex_count: usize,
    /// A vertex, a carrier, the vertex in the stance as that carrier has it, and the weight.
    pulls: Packed,
    faces: Packed,
}

/// The bones that a scene needs. Each carries things from where they are in the stance.
pub(super) struct Carriers<'a> {
    stance: &'a [Affine3A],
    bones: Vec<usize>,
}

impl<'a> Carriers<'a> {
    pub(super) fn new(body: &'a Body) -> Self {
        Self { stance: &body.stance, bones: Vec::new() }
    }

    /// The bone's carrier, which is added if it is new.
    pub(super) fn of(&mut self, bone: usize) -> usize {
        self.bones.iter().position(|&known| known == bone).unwrap_or_else(|| {
            self.bones.push(bone);
            self.bones.len() - 1
        })
    }

    pub(super) fn count(&self) -> usize {
        self.bones.len()
    }

    /// Each carrier's matrix, for a pose in model space.
    pub(super) fn posed(&self, pose: &[Affine3A]) -> Vec<Affine3A> {
        self.bones.iter().map(|&bone| pose[bone] * self.stance[bone].inverse()).collect()
    }
}

/// The meshes that are the body itself, sharing the faces by how many each has.
pub(super) fn skin(body: &Body, carriers: &mut Carriers) -> Vec<Part> {
    let all: usize = body.skin.iter().map(|mesh| mesh.triangles.len()).sum();
    let share = |mesh: &Mesh| (SKIN_FACES * mesh.triangles.len()).div_ceil(all.max(1));
    body.skin.iter().map(|mesh| Part::new(mesh, share(mesh), carriers)).collect()
}

/// A mesh that is held or worn.
pub(super) fn prop(mesh: &Mesh, carriers: &mut Carriers) -> Part {
    Part { is_prop: true, ..Part::new(mesh, PROP_FACES, carriers) }
}

/// The height of the skin's lowest point in the stance.
pub(super) fn floor_m(body: &Body) -> f32 {
    let points = body.skin.iter().flat_map(|mesh| mesh.posed(&body.stance));
    points.map(|point| point.y).reduce(f32::min).unwrap_or(0.0)
}

impl Part {
    fn new(mesh: &Mesh, most_faces: usize, carriers: &mut Carriers) -> Self {
        let corners = thinned(mesh, carriers.stance, most_faces);
        let mut kept = corners.clone();
        kept.sort_unstable();
        kept.dedup();

        let mut pulls = Vec::new();
        for (index, &vertex) in kept.iter().enumerate() {
            let on_bones = pulls_on(mesh, vertex as usize);
            let total: f32 = on_bones.iter().map(|&(_, _, weight)| weight).sum();
            for (bone, on_bone, weight) in on_bones {
                let Vec3 { x, y, z } = carriers.stance[bone].transform_point3(on_bone);
                pulls.push([index as f32, carriers.of(bone) as f32, x, y, z, weight / total]);
            }
        }
        let renumbered = |corner: u32| kept.partition_point(|&vertex| vertex < corner) as f32;
        let faces = corners.as_chunks::<3>().0.iter().map(|face| face.map(renumbered));
        Self {
            is_prop: false,
            vertex_count: kept.len(),
            pulls: Packed::new(pulls),
            faces: Packed::new(faces),
        }
    }
}

/// Each bone that moves a vertex, with the vertex in that bone's space, and its weight.
fn pulls_on(mesh: &Mesh, vertex: usize) -> Vec<(usize, Vec3, f32)> {
    let position = mesh.positions[vertex];
    match &mesh.binding {
        Binding::Loose | Binding::Prop => Vec::new(),
        Binding::Rigid(bone) => vec![(*bone, position, 1.0)],
        Binding::Skinned(skin) => {
            let pulls = skin.influences_on(vertex).filter(|pull| pull.weight >= LEAST_WEIGHT);
            let on_bones = pulls.map(|pull| {
                let joint = &skin.joints[pull.joint as usize];
                (joint.bone, joint.inverse_bind.transform_point3(position), pull.weight)
            });
            on_bones.collect()
        }
    }
}

/// The corners of about `most_faces` faces, as indices of the mesh's own vertices.
fn thinned(mesh: &Mesh, stance: &[Affine3A], most_faces: usize) -> Vec<u32> {
    let points: Vec<[f32; 3]> = mesh.posed(stance).into_iter().map(Into::into).collect();
    // Files split vertices along seams and hard edges, which would keep every such edge.
    let mut first_at = HashMap::new();
    let welded = mesh.triangles.as_flattened().iter().map(|&corner| {
        let place = (points[corner as usize].map(f32::to_bits), mesh.owner(corner as usize));
        *first_at.entry(place).or_insert(corner)
    });
    let corners = Vec::from_iter(welded);
    let wanted = 3 * most_faces.max(12);
    if corners.len() <= wanted {
        return corners;
    }

    let (positions, workspace) = (Positions::from_packed(&points), &mut Workspace::default());
    let settings = SimplifySettings {
        target_index_count: wanted,
        target_error: 0.05,
        options: SimplifyOptions::PERMISSIVE,
    };
    // Hair cards and the like have no edges to collapse, and are merged on a grid instead.
    let thinned =
        meshoptimizer_rs::simplify(&corners, positions, settings, workspace).and_then(|mesh| {
            match mesh.indices.len() <= 2 * wanted {
                true => Ok(mesh),
                false => meshoptimizer_rs::simplify_sloppy(
                    &corners, positions, None, wanted, 1.0, workspace,
                ),
            }
        });
    thinned.map(|mesh| mesh.indices).unwrap_or_default()
}
