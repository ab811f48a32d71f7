//! Between an engine's bones, which may be scaled, mirrored and hung anywhere, and rigid bodies.

use glam::{Affine3A, Mat3A, Quat, Vec3};
use rigforge_plan::Pose;
use rigforge_rig::space::MIRROR;
use rigforge_rig::{Pose as BonePose, Skeleton};

use super::poses::{blend, seen_from};
use super::types::RigidPose;
use crate::Profile;

/// The bones that a ragdoll moves, and all above them. Parents come first.
#[derive(Clone, Debug)]
pub(super) struct Bones {
    pub(super) nodes: Vec<Node>,
    /// The node of each body.
    of_body: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) bone: usize,
    pub(super) role: Role,
    parent: Option<usize>,
    /// A world matrix does not tell which axes a bone's own scale mirrors.
    signs: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Animated,
    Body(usize),
    Rider { body: usize, bind: Pose },
}

/// The bodies as the bones are to show them.
pub(super) struct Picture<'a> {
    pub(super) shown: &'a [Pose],
    pub(super) animated: &'a [Pose],
    /// From 0, where riders sit on their bodies as they are animated, to 1, as they were bound.
    pub(super) rigidity: f32,
}

/// A bone of Unity's space as a body, as [`Pose::of_bone`] has it.
pub(super) fn rigid(bone: &Affine3A) -> Option<Pose> {
    let mirror = Affine3A::from_scale(MIRROR);
    Pose::of_bone(&(mirror * *bone * mirror))
}

impl Bones {
    pub(super) fn new(skeleton: &Skeleton, profile: &Profile) -> Self {
        let bones = skeleton.chains(profile.moved_bones());
        let node_of = |bone: usize| bones.partition_point(|&other| other < bone);
        let node = |&bone: &usize| Node {
            bone,
            role: Role::Animated,
            parent: skeleton.bones[bone].parent.map(node_of),
            signs: skeleton.bones[bone].rest.scale.signum(),
        };
        let mut nodes = Vec::from_iter(bones.iter().map(node));
        for (body, part) in profile.parts.iter().enumerate() {
            for rider in &part.riders {
                nodes[node_of(rider.bone)].role = Role::Rider { body, bind: rider.bind };
            }
            nodes[node_of(part.bone)].role = Role::Body(body);
        }
        Self { nodes, of_body: profile.parts.iter().map(|part| node_of(part.bone)).collect() }
    }

    /// `None` if its bone is scaled to nothing.
    pub(super) fn body(&self, bones: &[BonePose], body: usize) -> Option<Pose> {
        rigid(&bones[self.of_body[body]].into())
    }

    /// Each node's place on its parent that shows the picture. Scales stay as they are animated.
    pub(super) fn place(
        &self,
        bones: &[BonePose],
        picture: &Picture,
        placed: &mut [Affine3A],
        locals: &mut [RigidPose],
    ) {
        for (index, node) in self.nodes.iter().enumerate() {
            let bone = Affine3A::from(bones[index]);
            let (above, placed_above) = match node.parent {
                Some(parent) => (bones[parent].into(), placed[parent]),
                None => (Affine3A::IDENTITY, Affine3A::IDENTITY),
            };
            let local = relative(&above, &bone);
            let wanted = picture.pose_of(node.role, &bone);
            let Some(pose) = wanted.and_then(|wanted| node.local_pose(&placed_above, wanted))
            else {
                placed[index] = placed_above * local;
                locals[index] = RigidPose::default();
                continue;
            };
            let axes = local.matrix3;
            let lengths = Vec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(|it| it.length()));
            let scale = lengths * node.signs;
            placed[index] = placed_above
                * Affine3A::from_scale_rotation_translation(scale, pose.rotation, pose.position);
            locals[index] = pose.into();
        }
    }
}

impl Picture<'_> {
    fn pose_of(&self, role: Role, bone: &Affine3A) -> Option<Pose> {
        match role {
            Role::Animated => None,
            Role::Body(body) => Some(self.shown[body]),
            Role::Rider { body, bind } => {
                let animated = seen_from(self.animated[body], rigid(bone)?);
                Some(self.shown[body] * blend(animated, bind, self.rigidity))
            }
        }
    }
}

impl Node {
    /// The local position and rotation that make this bone's body `wanted`.
    fn local_pose(&self, above: &Affine3A, wanted: Pose) -> Option<Pose> {
        // A mirrored bone is its body with X flipped.
        let flip = |sign: f32| Mat3A::from_diagonal(Vec3::new(sign, 1.0, 1.0));
        let sign_above = above.matrix3.determinant().signum();
        let turn = rigid(above)?.rotation.conjugate() * wanted.rotation;
        let axes = flip(sign_above)
            * Mat3A::from_quat(turn)
            * flip(sign_above * self.signs.element_product())
            * Mat3A::from_diagonal(self.signs);
        let position = relative(above, &Affine3A::from_translation(wanted.position)).translation;
        Some(Pose { position: position.into(), rotation: Quat::from_mat3a(&axes).normalize() })
            .filter(Pose::is_valid)
    }
}

/// Subtracting first keeps the precision far from the origin.
fn relative(above: &Affine3A, bone: &Affine3A) -> Affine3A {
    let back = above.matrix3.inverse();
    let translation = back * (bone.translation - above.translation);
    Affine3A { matrix3: back * bone.matrix3, translation }
}
