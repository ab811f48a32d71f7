//! From the local poses that an engine has to the model space of the lock, and back.

use glam::{Affine3A, Mat3A, Quat};
use rigforge_rig::{Skeleton, Transform};

use crate::Profile;
use crate::runtime::Pose;

/// The bones from the root down to the pelvis and the toes.
#[derive(Clone, Debug)]
pub struct Chains {
    links: Vec<Link>,
    /// For each of [`Profile::bones`], its link.
    solved: Vec<usize>,
    /// From the root's space to model space.
    from_root: Affine3A,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    bone: usize,
    /// An earlier link.
    parent: Option<usize>,
    /// Its place among [`Profile::bones`].
    solved: Option<usize>,
}

impl Chains {
    /// Of a validated profile.
    pub fn new(skeleton: &Skeleton, profile: &Profile) -> Self {
        let solved = profile.bones();
        let bones = skeleton.chains(solved.iter().copied());
        let link_of = |bone: usize| bones.partition_point(|&other| other < bone);
        let link = |&bone: &usize| Link {
            bone,
            parent: skeleton.bones[bone].parent.map(link_of),
            solved: solved.iter().position(|&other| other == bone),
        };
        Self {
            links: bones.iter().map(link).collect(),
            solved: solved.iter().copied().map(link_of).collect(),
            from_root: Affine3A::from_scale(profile.root_scale.recip()),
        }
    }

    /// In the order of their poses, parents first.
    pub fn bones(&self) -> impl ExactSizeIterator<Item = usize> {
        self.links.iter().map(|link| link.bone)
    }

    /// Appends [`Profile::bones`] in model space to `poses`. `room` only saves an allocation.
    pub fn read(&self, locals: &[Transform], room: &mut Vec<Affine3A>, poses: &mut Vec<Pose>) {
        room.clear();
        for (link, local) in self.links.iter().zip(locals) {
            room.push(self.parent_of(link, room) * local.to_affine());
        }
        poses.extend(self.solved.iter().map(|&link| Pose::from(room[link])));
    }

    /// Moves and turns `locals` so that they give `poses`. The bones between keep theirs.
    pub fn write(&self, poses: &[Pose], room: &mut Vec<Affine3A>, locals: &mut [Transform]) {
        room.clear();
        for (link, local) in self.links.iter().zip(locals) {
            let parent = self.parent_of(link, room);
            let Some(solved) = link.solved else {
                room.push(parent * local.to_affine());
                continue;
            };
            room.push(poses[solved].into());
            let own = parent.inverse() * Affine3A::from(poses[solved]);
            let axes = own.matrix3 * Mat3A::from_diagonal(local.scale.recip());
            local.translation = own.translation.into();
            local.rotation = Quat::from_mat3a(&axes).normalize();
        }
    }

    fn parent_of(&self, link: &Link, poses: &[Affine3A]) -> Affine3A {
        link.parent.map_or(self.from_root, |parent| poses[parent])
    }
}
