//! What all characters of one profile and size share.

use glam::Affine3A;
use rigforge_plan::Pose;
use rigforge_rig::{Pose as BonePose, Result, Skeleton};

use super::bones::{Bones, rigid};
use crate::profile::MAX_BODIES;
use crate::runtime::{expect_count, invalid};
use crate::{JointReading, Profile, Ragdoll};

/// Distances between bodies must stay finite when they are squared.
const FARTHEST_M: f32 = 1e9;

/// A profile, laid out on its skeleton.
#[derive(Clone, Debug)]
pub struct Model {
    /// At the model's size.
    pub profile: Profile,
    pub(super) ragdoll: Ragdoll,
    pub(super) bones: Bones,
}

impl Model {
    /// Fails if the profile is damaged.
    pub fn new(skeleton: &Skeleton, profile: Profile) -> Result<Self> {
        profile.validate(skeleton)?;
        let (ragdoll, bones) = (Ragdoll::new(&profile)?, Bones::new(skeleton, &profile));
        Ok(Self { profile, ragdoll, bones })
    }

    /// The bones whose poses a frame takes. Parents come first.
    pub fn posed_bones(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.bones.nodes.iter().map(|node| node.bone)
    }

    /// There is one joint fewer.
    pub fn body_count(&self) -> usize {
        self.ragdoll.body_count()
    }

    /// [`Ragdoll::read_joints`], for the bone of each body.
    pub fn read_joints(&self, bones: &[BonePose], readings: &mut [JointReading]) -> Result<f32> {
        self.ragdoll.read_joints(&self.bodies_of(bones)?[..bones.len()], readings)
    }

    /// Turns the bone of each body until its joint is inside its limits. What hangs from it goes
    /// along, and no bone is stretched.
    pub fn clamp_to_limits(&self, bones: &mut [BonePose]) -> Result<()> {
        let given = self.bodies_of(bones)?;
        let mut inside = given;
        self.ragdoll.clamp_to_limits(&mut inside[..bones.len()])?;
        for (body, bone) in bones.iter_mut().enumerate() {
            if let Some(parent) = self.ragdoll.parent(body) {
                let on_parent = super::poses::seen_from(given[parent], given[body]);
                inside[body].position = inside[parent].transform_point(on_parent.position);
            }
            let turn = inside[body].rotation * given[body].rotation.conjugate();
            let turned = Affine3A::from_quat(turn) * Affine3A::from(*bone);
            *bone = BonePose { position: inside[body].position, ..turned.into() };
        }
        Ok(())
    }

    fn bodies_of(&self, bones: &[BonePose]) -> Result<[Pose; MAX_BODIES]> {
        expect_count("poses", bones.len(), self.body_count())?;
        let mut bodies = [Pose::default(); MAX_BODIES];
        for (index, &bone) in bones.iter().enumerate() {
            let is_near = |body: &Pose| body.position.length() <= FARTHEST_M;
            bodies[index] = rigid(&bone.into()).filter(is_near).ok_or_else(|| {
                let cause =
                    format!("The bone of body {index} is NaN, far out or scaled to nothing");
                invalid(cause, "Pass the world matrix of each body's bone")
            })?;
        }
        Ok(bodies)
    }
}
