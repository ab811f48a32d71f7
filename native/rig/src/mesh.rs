//! Triangle meshes and how they follow the skeleton.

use glam::{Affine3A, Vec3};

/// A bone as a skin knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkinJoint {
    /// Index into the skeleton.
    pub bone: usize,
    /// From the mesh's space to the bone's, as they stood when the skin was bound.
    pub inverse_bind: Affine3A,
}

/// One bone's pull on one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Influence {
    /// Index into [`Skin::joints`].
    pub joint: u32,
    /// A vertex's weights add up to 1. Zero pads a vertex that has few influences.
    pub weight: f32,
}

/// Weights for linear blend skinning.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// The bones that influences may name.
    pub joints: Vec<SkinJoint>,
    /// At least 1.
    pub influences_per_vertex: usize,
    /// Vertex after vertex.
    pub influences: Vec<Influence>,
}

impl Skin {
    /// The influences on one vertex that have any weight.
    pub fn influences_on(&self, vertex: usize) -> impl Iterator<Item = &Influence> {
        let count = self.influences_per_vertex;
        self.influences[vertex * count..][..count].iter().filter(|pull| pull.weight > 0.0)
    }
}

/// What moves a mesh, and so which space its positions are in.
#[derive(Clone, Debug, PartialEq)]
pub enum Binding {
    /// Nothing. Positions are in model space.
    Loose,
    /// Nothing yet: a prop from a file of its own. Positions are in metres from its grip.
    Prop,
    /// The bone with this index. Positions are in that bone's space.
    Rigid(usize),
    /// Weights. Positions are in the space that the inverse bind matrices start from.
    Skinned(Skin),
}

/// A named piece of geometry.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// The name of the object that shows it.
    pub name: String,
    /// In the space that [`Mesh::binding`] says.
    pub positions: Vec<Vec3>,
    /// Indices into [`Mesh::positions`].
    pub triangles: Vec<[u32; 3]>,
    /// What moves it.
    pub binding: Binding,
}

impl Mesh {
    /// One vertex in model space, for a pose in model space.
    pub fn posed_vertex(&self, vertex: usize, pose: &[Affine3A]) -> Vec3 {
        let position = self.positions[vertex];
        match &self.binding {
            Binding::Loose | Binding::Prop => position,
            Binding::Rigid(bone) => pose[*bone].transform_point3(position),
            Binding::Skinned(skin) => skin
                .influences_on(vertex)
                .map(|pull| {
                    let joint = &skin.joints[pull.joint as usize];
                    let on_bone = joint.inverse_bind.transform_point3(position);
                    pose[joint.bone].transform_point3(on_bone) * pull.weight
                })
                .sum(),
        }
    }

    /// Every vertex in model space, for a pose in model space.
    pub fn posed(&self, pose: &[Affine3A]) -> Vec<Vec3> {
        (0..self.positions.len()).map(|vertex| self.posed_vertex(vertex, pose)).collect()
    }

    /// Every face in model space, for a pose in model space.
    pub fn posed_faces(&self, pose: &[Affine3A]) -> Vec<[Vec3; 3]> {
        let corners = self.posed(pose);
        self.triangles.iter().map(|face| face.map(|corner| corners[corner as usize])).collect()
    }

    /// Makes the mesh follow `bone` alone. A [`Binding::Prop`] goes to the bone's origin and takes
    /// its axes but not its scale; any other mesh stays where it stands in `pose`.
    pub fn attach(&mut self, bone: usize, pose: &[Affine3A]) {
        let to_bone = if self.binding == Binding::Prop {
            Affine3A::from_scale(pose[bone].to_scale_rotation_translation().0.abs().recip())
        } else {
            pose[bone].inverse()
        };
        self.positions = self.posed(pose).iter().map(|&at| to_bone.transform_point3(at)).collect();
        self.binding = Binding::Rigid(bone);
    }

    /// The bone that weighs most on a vertex.
    pub fn owner(&self, vertex: usize) -> Option<usize> {
        match &self.binding {
            Binding::Loose | Binding::Prop => None,
            Binding::Rigid(bone) => Some(*bone),
            Binding::Skinned(skin) => skin
                .influences_on(vertex)
                .max_by(|a, b| a.weight.total_cmp(&b.weight))
                .map(|pull| skin.joints[pull.joint as usize].bone),
        }
    }

    /// The one bone that owns every vertex, by parenting or by weights.
    pub fn sole_owner(&self) -> Option<usize> {
        let mut owners = (0..self.positions.len()).map(|vertex| self.owner(vertex));
        let first = owners.next()??;
        owners.all(|owner| owner == Some(first)).then_some(first)
    }
}
