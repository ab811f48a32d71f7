//! What baking leaves: the Ragdoll section of a character's profile.

use glam::Vec3;
use rigforge_plan::{Joint, Motion, Plan, Pose, RotationDrive};
use rigforge_rig::{Diagnostic, Result, Skeleton};
use serde::{Deserialize, Serialize};

use crate::solid::Solid;

/// Sets of bodies are the bits of a 64-bit word.
pub(crate) const MAX_BODIES: usize = 64;
/// On one body. Each step tests every pair for overlap.
const MAX_COLLIDERS: usize = 64;
/// A check plays for seconds, and keeps every step.
const SHORTEST_STEP_S: f32 = 1e-4;

/// A ragdoll, in Unity's space. Bone indices point into the character's skeleton.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The hips come first, and joint `i` hangs body `i + 1` from an earlier one. The plan's pose
    /// is not the bind pose: it has each joint in the middle of its swing.
    pub plan: Plan,
    /// One for each of the plan's bodies.
    pub parts: Vec<Part>,
    /// The body that carries the shoulders.
    pub chest: usize,
    /// The level direction that the character faces in its bind pose.
    pub ahead: Vec3,
    /// How well the shapes fit the skin.
    pub fit: Fit,
    /// How well the limits hold the clips.
    pub frames: Frames,
    /// What tells this skeleton from another. Only a bake for an engine's own character has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub landmarks: Vec<Landmark>,
}

/// A bone that no clip shifts on its parent, so that any pose shows whether it is in its place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    /// Below the hips.
    pub bone: usize,
    /// In the parent's space.
    pub position: Vec3,
    /// In the parent's units.
    pub tolerance: f32,
}

/// What a body is to the character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The bone that gets the Rigidbody.
    pub bone: usize,
    /// The body in the character's bind pose.
    pub bind: Pose,
    /// For setting a strength per limb.
    pub region: Region,
    /// Whether its joint is an elbow or a knee, which twists about its hinge.
    pub is_hinge: bool,
    /// Other bones of its skin that it must put in their places while it is limp: those on the way
    /// to the next body, such as a clavicle, and those that do not hang below its own in the file,
    /// such as a foot on the root.
    pub riders: Vec<Rider>,
}

/// A bone that a body carries along.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rider {
    /// It starts no body.
    pub bone: usize,
    /// In the body's space, in the bind pose.
    pub bind: Pose,
}

/// A limb, or the rest. A quadruped has four legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Region {
    /// With head and tail.
    Trunk,
    /// The character's own left.
    LeftArm,
    /// Its right.
    RightArm,
    /// Its left.
    LeftLeg,
    /// Its right.
    RightLeg,
}

/// Shapes against skin, in the bind pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    /// 95% of the vertices are no farther outside their own body's shapes.
    pub skin_outside_p95_mm: f32,
    /// The same for 95% of the skin's area, where dense fingers count for less.
    pub area_outside_p95_mm: f32,
    /// 95% of the shapes' outer surface is no farther outside the skin.
    pub air_p95_mm: f32,
    /// The sum over all shapes, so overlaps count twice.
    pub shapes_volume_l: f32,
    /// What the skin encloses.
    pub body_volume_l: f32,
}

/// Limits against the frames that were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frames {
    /// How many clips they came from.
    pub clips: usize,
    /// How many were read.
    pub read: usize,
    /// Those in which a joint is outside its limits, which only the caps can cause.
    pub past_limits: usize,
    /// How far the worst of them settles when the character goes limp in it.
    pub worst_past_deg: f32,
    /// The farthest that a body moves when the joints are closed in any frame.
    pub worst_closing_mm: f32,
}

impl Profile {
    /// Checks everything that the runtime relies on, since a stored profile may have been edited.
    pub fn validate(&self, skeleton: &Skeleton) -> Result<()> {
        let bones = self.moved_bones().chain(self.landmarks.iter().map(|landmark| landmark.bone));
        if bones.max().is_some_and(|bone| bone >= skeleton.bones.len()) {
            return Err(Diagnostic::profile_damaged("The ragdoll has a body on a missing bone"));
        }
        self.validate_alone()
    }

    pub(crate) fn validate_alone(&self) -> Result<()> {
        if let Some(fault) = self.plan.fault() {
            return Err(Diagnostic::profile_damaged(fault));
        }
        if self.plan.world.fixed_timestep_s < SHORTEST_STEP_S {
            let cause = format!("The ragdoll's time step is below {SHORTEST_STEP_S} s");
            return Err(Diagnostic::profile_damaged(cause));
        }
        let Plan { bodies, joints, .. } = &self.plan;
        let hangs_in_order = |(index, joint): (usize, &Joint)| {
            joint.body == index + 1
                && joint.connected_body.is_some_and(|parent| parent <= index)
                && joint.angular_motion == [Motion::Limited; 3]
                && joint.angular_y_limit.limit.min(joint.angular_z_limit.limit) > 0.0
        };
        let is_whole = bodies.len() <= MAX_BODIES
            && bodies.len() == joints.len() + 1
            && bodies.len() == self.parts.len()
            && bodies.iter().all(|body| (1..=MAX_COLLIDERS).contains(&body.colliders.len()))
            && self.plan.meshes.is_empty()
            && joints.iter().enumerate().all(hangs_in_order)
            && self.parts.iter().all(|part| part.bind.is_valid())
            && self.parts.iter().flat_map(|part| &part.riders).all(|rider| rider.bind.is_valid())
            && self.chest < bodies.len()
            && self.ahead.is_normalized();
        match is_whole {
            true => Ok(()),
            false => Err(Diagnostic::profile_damaged(
                "The ragdoll's bodies and joints do not form one character",
            )),
        }
    }

    /// The bodies' bones and their riders.
    pub fn moved_bones(&self) -> impl Iterator<Item = usize> + '_ {
        let riders = self.parts.iter().flat_map(|part| &part.riders);
        self.parts.iter().map(|part| part.bone).chain(riders.map(|rider| rider.bone))
    }

    /// For an instance that is `size` times as large. It weighs the same.
    #[must_use]
    pub fn resized(&self, size: f32) -> Self {
        let mut resized = self.clone();
        for (body, part) in resized.plan.bodies.iter_mut().zip(&mut resized.parts) {
            body.pose.position *= size;
            body.rigidbody.center_of_mass *= size;
            body.rigidbody.inertia_tensor *= size * size;
            for collider in &mut body.colliders {
                *collider = Solid::of(collider).resized(size).to_collider();
            }
            part.bind.position *= size;
            part.riders.iter_mut().for_each(|rider| rider.bind.position *= size);
        }
        for joint in &mut resized.plan.joints {
            joint.anchor *= size;
            joint.connected_anchor = joint.connected_anchor.map(|anchor| anchor * size);
            if let RotationDrive::Slerp(friction) = &mut joint.rotation_drive {
                friction.position_damper *= size * size;
                friction.maximum_force *= size * size;
            }
        }
        resized
    }

    /// Every body in the bind pose.
    pub fn bind_pose(&self) -> Vec<Pose> {
        self.parts.iter().map(|part| part.bind).collect()
    }
}
