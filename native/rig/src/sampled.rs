//! A rig from what an engine samples: a hierarchy, meshes on its nodes, and poses over time.

use glam::{Affine3A, Vec3};

use crate::{
    Binding, Bone, Clip, Diagnostic, Influence, Mesh, Result, Rig, Skeleton, Skin, SkinJoint,
    Track, Transform, limits,
};

/// A rig that is still being handed over. It stays in the engine's space, and every node becomes
/// the bone with its index.
#[derive(Clone, Debug)]
pub struct Sampled(Rig);

/// Weights as engines keep them.
#[derive(Clone, Debug)]
pub struct SampledSkin {
    /// Each names a node.
    pub joints: Vec<SkinJoint>,
    /// How many influences each vertex has.
    pub counts: Vec<u8>,
    /// Vertex after vertex.
    pub influences: Vec<Influence>,
}

impl Sampled {
    /// Which nodes are joints is found out later.
    pub fn new(name: String, nodes: Vec<Bone>) -> Result<Self> {
        let rig = Rig { name, skeleton: Skeleton { bones: nodes }, ..Rig::default() };
        rig.validate()?;
        Ok(Self(rig))
    }

    /// Adds a mesh that `node` shows.
    pub fn add_mesh(
        &mut self,
        name: String,
        node: usize,
        positions: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
        skin: Option<SampledSkin>,
    ) -> Result<()> {
        if let Some(skin) = &skin {
            limits::NUMBERS.check(skin.counts.len().saturating_mul(skin.widest()))?;
        }
        let binding = match skin {
            Some(skin) => Binding::Skinned(skin.padded().ok_or_else(|| {
                mismatched(format!("Mesh \"{name}\" has other weights than its vertices count"))
            })?),
            None => Binding::Rigid(node),
        };
        self.0.meshes.push(Mesh { name, positions, triangles, binding });
        Ok(())
    }

    /// Adds a clip from every node's pose at evenly spaced times, its start and end included.
    pub fn add_clip(
        &mut self,
        name: String,
        duration_s: f32,
        frame_rate: f32,
        samples: &[Transform],
    ) -> Result<()> {
        let bones = &self.0.skeleton.bones;
        if samples.is_empty() || !samples.len().is_multiple_of(bones.len()) {
            return Err(mismatched(format!("Clip \"{name}\" has no whole number of poses")));
        }
        if self.0.clips.iter().any(|clip| clip.name == name) {
            return Err(mismatched(format!("Two clips are called \"{name}\"")));
        }
        let steps = samples.len() / bones.len() - 1;
        let time_s = |step: usize| duration_s * (step as f32 / steps.max(1) as f32);
        let times_s: Vec<f32> = (0..=steps).map(time_s).collect();
        let track = |(index, bone): (usize, &Bone)| {
            let poses = Vec::from_iter(samples[index..].iter().step_by(bones.len()).copied());
            Track::through(&times_s, &poses, bone.rest)
        };
        let tracks = bones.iter().enumerate().map(track).collect();
        self.0.clips.push(Clip { name, duration_s, frame_rate, tracks, markers: Vec::new() });
        Ok(())
    }

    /// The validated rig. A rigid mesh goes to the nearest bone above it that can move, so that a
    /// weapon's windows belong to the hand and outlast the weapon.
    pub fn finish(self) -> Result<Rig> {
        let Self(mut rig) = self;
        rig.validate()?;
        rig.meshes.retain(|mesh| !mesh.positions.is_empty());
        let is_animated =
            |node: usize| rig.clips.iter().any(|clip| clip.tracks[node] != Track::default());
        let animated: Vec<bool> = (0..rig.skeleton.bones.len()).map(is_animated).collect();
        mark_joints(&mut rig, &animated);

        let (skeleton, rest) = (&rig.skeleton, rig.skeleton.rest_pose());
        for mesh in &mut rig.meshes {
            let Binding::Rigid(node) = mesh.binding else { continue };
            let moves = |&above: &usize| skeleton.bones[above].is_joint || animated[above];
            let holder = skeleton.lineage(node).find(moves);
            let to_holder = holder.map_or(Affine3A::IDENTITY, |bone| rest[bone].inverse());
            let folded = to_holder * rest[node];
            mesh.positions.iter_mut().for_each(|point| *point = folded.transform_point3(*point));
            mesh.binding = holder.map_or(Binding::Loose, Binding::Rigid);
        }
        rig.validate().map(|()| rig)
    }
}

impl SampledSkin {
    /// Every vertex is padded to this many influences.
    fn widest(&self) -> usize {
        self.counts.iter().copied().fold(1, u8::max).into()
    }

    /// A vertex with no weight follows the first joint, as it does in Unity.
    fn padded(self) -> Option<Skin> {
        let influences_per_vertex = self.widest();
        let (mut influences, mut left) = (Vec::new(), &self.influences[..]);
        for &count in &self.counts {
            let (own, filled) = (left.split_off(..count.into())?, influences.len());
            let total: f32 = own.iter().map(|pull| pull.weight).sum();
            if total == 0.0 {
                influences.push(Influence { joint: 0, weight: 1.0 });
            } else {
                influences
                    .extend(own.iter().map(|it| Influence { weight: it.weight / total, ..*it }));
            }
            influences.resize(filled + influences_per_vertex, Influence::default());
        }
        left.is_empty().then_some(Skin { joints: self.joints, influences_per_vertex, influences })
    }
}

/// The skins' joints. Without a skin: what is animated, and what hangs below that and shows nothing.
fn mark_joints(rig: &mut Rig, animated: &[bool]) {
    let bones = &mut rig.skeleton.bones;
    for mesh in &rig.meshes {
        if let Binding::Skinned(skin) = &mesh.binding {
            skin.joints.iter().for_each(|joint| bones[joint.bone].is_joint = true);
        }
    }
    if !bones.iter().any(|bone| bone.is_joint) {
        for node in 0..bones.len() {
            let shows_mesh = rig.meshes.iter().any(|mesh| mesh.binding == Binding::Rigid(node));
            let is_below_joint = bones[node].parent.is_some_and(|parent| bones[parent].is_joint);
            bones[node].is_joint = animated[node] || (is_below_joint && !shows_mesh);
        }
    }
}

fn mismatched(cause: String) -> Diagnostic {
    Diagnostic::new("invalid-argument", cause, "Pass arrays that agree with each other")
}
