//! What a file holds, before it is decided which of its nodes make the skeleton.

use std::collections::{BTreeMap, HashSet};
use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Affine3A, Quat};
use rigforge_rig::{
    Binding, Bone, Clip, Curve, Diagnostic, Marker, Mesh, Result, Rig, Skeleton, Track,
};

use crate::{Imported, MarkedStriker, damaged, limits};

/// Blender's Z becomes Y, and its -Y, which characters face, becomes Z.
pub(crate) const Z_UP_TO_Y_UP: Quat = Quat::from_xyzw(-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);

/// Every reader's result, in metres, right-handed, Y up. Its indices are not trusted.
#[derive(Default)]
pub(crate) struct Scene {
    /// In any order: a parent may follow its child.
    pub(crate) nodes: Vec<Bone>,
    /// Bindings name nodes. A mesh with no skin is [`Binding::Rigid`] on the node that shows it.
    pub(crate) meshes: Vec<Mesh>,
    pub(crate) takes: Vec<Take>,
    /// Nodes to keep though they are no joints: the ends of limbs, and places for weapons.
    pub(crate) landmarks: Vec<usize>,
    pub(crate) strikers: Vec<MarkedStriker>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// A clip whose tracks are keyed by node.
pub(crate) struct Take {
    pub(crate) name: String,
    pub(crate) duration_s: f32,
    pub(crate) frame_rate: f32,
    pub(crate) tracks: BTreeMap<usize, Track>,
    pub(crate) markers: Vec<Marker>,
}

impl Scene {
    /// Keeps the nodes that matter as bones, and folds the others into the meshes below them.
    /// The rig is not yet validated, may have no bones, and its clips may share names.
    pub(crate) fn assemble(mut self, name: &str) -> Result<Imported> {
        limits::CLIPS.check(self.takes.len())?;
        let order = self.parents_first()?;
        let keyed = self.keyed_nodes()?;
        if !self.nodes.iter().any(|node| node.is_joint) {
            self.take_animated_nodes_for_joints(&order, &keyed);
        }
        let animated: Vec<bool> = (0..keyed.len()).map(|n| keyed[n] && self.is_moved(n)).collect();
        let needed = self.needed_nodes(&animated);
        let bone_count = needed.iter().filter(|&&needed| needed).count();
        limits::BONES.check(bone_count)?;
        limits::TRACKS.check(bone_count * self.takes.len())?;

        let mut bone_of = vec![None; self.nodes.len()];
        let mut bones = Vec::new();
        for node in order.into_iter().filter(|&node| needed[node]) {
            bone_of[node] = Some(bones.len());
            let parent = self.nodes[node].parent.and_then(|parent| bone_of[parent]);
            bones.push(Bone { parent, ..self.nodes[node].clone() });
        }

        let mut meshes = std::mem::take(&mut self.meshes);
        meshes.retain(|mesh| !mesh.positions.is_empty());
        for mesh in &mut meshes {
            self.rebind(mesh, &bone_of, &animated);
        }

        let clips = self.takes.into_iter().map(|take| {
            let mut tracks = vec![Track::default(); bones.len()];
            for (node, track) in take.tracks {
                if let Some(bone) = bone_of[node] {
                    tracks[bone] = track;
                }
            }
            let Take { name, duration_s, frame_rate, markers, .. } = take;
            Clip { name, duration_s, frame_rate, tracks, markers }
        });
        let clips = clips.collect();
        let rig = Rig { name: name.to_owned(), skeleton: Skeleton { bones }, meshes, clips };
        Ok(Imported { rig, strikers: self.strikers, warnings: self.warnings })
    }

    /// The nodes depth first, siblings in the file's order.
    fn parents_first(&self) -> Result<Vec<usize>> {
        limits::NODES.check(self.nodes.len())?;
        let mut children = vec![Vec::new(); self.nodes.len()];
        let mut waiting = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            match node.parent {
                None => waiting.push((index, 1)),
                Some(parent) => children.get_mut(parent).ok_or_else(missing_node)?.push(index),
            }
        }
        let mut order = Vec::with_capacity(self.nodes.len());
        while let Some((node, depth)) = waiting.pop() {
            limits::DEPTH.check(depth)?;
            order.push(node);
            waiting.extend(children[node].iter().map(|&child| (child, depth + 1)));
        }
        if order.len() < self.nodes.len() {
            return Err(damaged("A bone or object is its own ancestor"));
        }
        Ok(order)
    }

    /// Also checks that tracks and meshes name nodes that exist.
    fn keyed_nodes(&self) -> Result<Vec<bool>> {
        let mut keyed = vec![false; self.nodes.len()];
        for &node in self.takes.iter().flat_map(|take| take.tracks.keys()) {
            *keyed.get_mut(node).ok_or_else(missing_node)? = true;
        }
        if self.meshes.iter().flat_map(nodes_followed).any(|node| node >= self.nodes.len()) {
            return Err(missing_node());
        }
        Ok(keyed)
    }

    /// Whether a clip takes a node from its place. Exporters also key what never moves, and
    /// a sword with such keys is still a mesh on a bone.
    fn is_moved(&self, node: usize) -> bool {
        const NOISE: f32 = 1e-4;
        fn strays<T>(curve: &Option<Curve<T>>, is_far: impl Fn(&T) -> bool) -> bool {
            curve.iter().flat_map(|curve| &curve.values).any(is_far)
        }
        let rest = self.nodes[node].rest;
        let lengths = self.lineage(node).map(|above| self.nodes[above].rest.translation.length());
        let size = lengths.fold(0.0, f32::max);
        self.takes.iter().filter_map(|take| take.tracks.get(&node)).any(|track| {
            strays(&track.translation, |key| key.distance(rest.translation) > NOISE * size)
                || strays(&track.rotation, |&key| {
                    (key * rest.rotation.conjugate()).xyz().length() > NOISE
                })
                || strays(&track.scale, |key| {
                    key.distance(rest.scale) > NOISE * rest.scale.length()
                })
        })
    }

    /// For robots of rigid parts and files of clips alone, which name no joints.
    fn take_animated_nodes_for_joints(&mut self, order: &[usize], keyed: &[bool]) {
        let shows_mesh: HashSet<usize> = self.meshes.iter().flat_map(nodes_followed).collect();
        let mut jointed = false;
        for &node in order {
            let below_joint = self.lineage(node).skip(1).any(|above| self.nodes[above].is_joint);
            let is_joint = keyed[node] || below_joint && !shows_mesh.contains(&node);
            self.nodes[node].is_joint = is_joint;
            jointed |= is_joint && below_joint;
        }
        // Objects that move each on its own are no skeleton.
        if !jointed {
            self.nodes.iter_mut().for_each(|node| node.is_joint = false);
        }
    }

    /// Joints, landmarks, nodes that move a mesh, and the ancestors of them all.
    fn needed_nodes(&self, animated: &[bool]) -> Vec<bool> {
        let mut needed = vec![false; self.nodes.len()];
        let mut tips: Vec<usize> = (0..needed.len()).filter(|&n| self.nodes[n].is_joint).collect();
        if tips.is_empty() {
            return needed;
        }
        tips.extend(&self.landmarks);
        for mesh in &self.meshes {
            match mesh.binding {
                Binding::Rigid(node) => tips.extend(self.lineage(node).find(|&n| animated[n])),
                _ => tips.extend(nodes_followed(mesh)),
            }
        }
        while let Some(node) = tips.pop() {
            if !std::mem::replace(&mut needed[node], true) {
                tips.extend(self.nodes[node].parent);
            }
        }
        needed
    }

    fn rebind(&self, mesh: &mut Mesh, bone_of: &[Option<usize>], animated: &[bool]) {
        if let Binding::Skinned(skin) = &mut mesh.binding {
            // With no skeleton there is no bone to name, and validation says so.
            skin.joints.iter_mut().for_each(|joint| joint.bone = bone_of[joint.bone].unwrap_or(0));
        } else if let Binding::Rigid(shown_by) = mesh.binding {
            let moves = self.lineage(shown_by).any(|n| self.nodes[n].is_joint || animated[n]);
            let mut folded = Affine3A::IDENTITY;
            mesh.binding = Binding::Loose;
            for node in self.lineage(shown_by) {
                if let Some(bone) = bone_of[node].filter(|_| moves) {
                    mesh.binding = Binding::Rigid(bone);
                    break;
                }
                folded = self.nodes[node].rest.to_affine() * folded;
            }
            mesh.positions.iter_mut().for_each(|point| *point = folded.transform_point3(*point));
        }
    }

    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }
}

fn nodes_followed(mesh: &Mesh) -> Vec<usize> {
    match &mesh.binding {
        Binding::Rigid(node) => vec![*node],
        Binding::Skinned(skin) => skin.joints.iter().map(|joint| joint.bone).collect(),
        Binding::Loose | Binding::Prop => Vec::new(),
    }
}

fn missing_node() -> Diagnostic {
    damaged("It refers to a bone or object that does not exist")
}
