//! Bones and their hierarchy.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::limits::{self, Limit};

/// A bone's place relative to its parent: scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    /// In the parent's units.
    pub translation: Vec3,
    /// Of unit length.
    pub rotation: Quat,
    /// Along the bone's own axes. May be uneven or negative.
    pub scale: Vec3,
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The same transform as a matrix.
    pub fn to_affine(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Whether no number is NaN or infinite.
    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }
}

/// A node of the skeleton.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bone {
    /// For people and for the settings file. It decides nothing, and need not be unique.
    pub name: String,
    /// Always lower than the bone's own index.
    pub parent: Option<usize>,
    /// The file's default pose, which holds wherever a clip is silent.
    pub rest: Transform,
    /// False for nodes that only carry a transform, such as the armature object.
    pub is_joint: bool,
}

/// Bones, parents before children.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skeleton {
    /// There may be several roots.
    pub bones: Vec<Bone>,
}

impl Skeleton {
    /// Turns each bone's local transform into a matrix from that bone to model space.
    pub fn model_pose(&self, mut local: impl FnMut(usize) -> Transform) -> Vec<Affine3A> {
        let mut pose: Vec<Affine3A> = Vec::with_capacity(self.bones.len());
        for (index, bone) in self.bones.iter().enumerate() {
            let matrix = local(index).to_affine();
            pose.push(bone.parent.map_or(matrix, |parent| pose[parent] * matrix));
        }
        pose
    }

    /// The default pose in model space.
    pub fn rest_pose(&self) -> Vec<Affine3A> {
        self.model_pose(|bone| self.bones[bone].rest)
    }

    /// `bone`, its parent, and so on up to a root.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(bone), |&bone| self.bones[bone].parent)
    }

    /// The bones from a root down to `bone`.
    pub fn chain(&self, bone: usize) -> Vec<usize> {
        let mut chain: Vec<usize> = self.lineage(bone).collect();
        chain.reverse();
        chain
    }

    /// Whether `bone` is `ancestor` or hangs below it.
    pub fn is_under(&self, bone: usize, ancestor: usize) -> bool {
        self.lineage(bone).any(|above| above == ancestor)
    }

    /// For each bone, whether it [is under](Self::is_under) `top`.
    pub fn all_under(&self, top: usize) -> Vec<bool> {
        let mut is_under = Vec::with_capacity(self.bones.len());
        for (index, bone) in self.bones.iter().enumerate() {
            is_under.push(index == top || bone.parent.is_some_and(|parent| is_under[parent]));
        }
        is_under
    }

    /// For each bone, whether it is one of `bones` or above one.
    pub fn all_above(&self, bones: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut is_above = vec![false; self.bones.len()];
        for bone in bones {
            for above in self.lineage(bone) {
                if std::mem::replace(&mut is_above[above], true) {
                    break;
                }
            }
        }
        is_above
    }

    /// `bones` and all above them, each once, rising.
    pub fn chains(&self, bones: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let is_above = self.all_above(bones);
        (0..is_above.len()).filter(|&bone| is_above[bone]).collect()
    }

    /// Says what breaks a limit, or the promises of [`Bone`]'s fields.
    pub fn fault(&self) -> Option<String> {
        if let Some(limit) = self.exceeded_limit() {
            return Some(limit.cause());
        }
        self.bones.iter().enumerate().find_map(|(index, bone)| {
            if bone.parent.is_some_and(|parent| parent >= index) {
                Some(format!("Bone \"{}\" comes before its parent", bone.name))
            } else {
                let is_broken = !bone.rest.is_finite();
                is_broken.then(|| format!("Bone \"{}\" has a NaN or infinite pose", bone.name))
            }
        })
    }

    /// Its parents need not be valid yet.
    pub(crate) fn exceeded_limit(&self) -> Option<Limit> {
        let mut depths: Vec<usize> = Vec::with_capacity(self.bones.len());
        for bone in &self.bones {
            let above = bone.parent.and_then(|parent| depths.get(parent).copied());
            depths.push(above.unwrap_or(0) + 1);
        }
        let deepest = depths.into_iter().max().unwrap_or(0);
        let counts = [(limits::DEPTH, deepest), (limits::BONES, self.bones.len())];
        counts.into_iter().find(|(limit, count)| *count > limit.most).map(|(limit, _)| limit)
    }

    /// The number of bones that the file calls bones.
    pub fn joint_count(&self) -> usize {
        self.bones.iter().filter(|bone| bone.is_joint).count()
    }
}
