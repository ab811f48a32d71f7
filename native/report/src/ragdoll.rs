//! What baking and checking a ragdoll found, by name instead of by index.

use rigforge_plan::Shape;
use rigforge_ragdoll::Profile;
use rigforge_ragdoll::check::Verdict;
use rigforge_ragdoll::profile::{Fit, Region};
use serde::Serialize;

/// The result of `rigforge ragdoll`.
#[derive(Clone, Debug, Serialize)]
pub struct RagdollReport {
    pub(crate) bodies: Vec<BodyRow>,
    pub(crate) overlapping_at_rest: Vec<[String; 2]>,
    #[serde(flatten)]
    pub(crate) fit: Fit,
    pub(crate) clips: usize,
    pub(crate) frames: usize,
    pub(crate) frames_past_limits: usize,
    pub(crate) worst_past_limits_deg: f32,
    pub(crate) worst_closing_mm: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) check: Option<CheckRow>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BodyRow {
    pub(crate) bone: String,
    pub(crate) mass_kg: f32,
    region: Region,
    pub(crate) shapes: Vec<Shape>,
    /// `None` for the hips.
    pub(crate) joint: Option<JointRow>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct JointRow {
    pub(crate) parent: String,
    pub(crate) hinge: bool,
    /// Low and high, with Unity's signs.
    pub(crate) twist_deg: [f32; 2],
    /// About Y and Z.
    pub(crate) swing_deg: [f32; 2],
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CheckRow {
    pub(crate) passed: bool,
    #[serde(flatten)]
    pub(crate) verdict: Verdict,
    pub(crate) measured_in: &'static str,
}

impl RagdollReport {
    /// Describes a validated profile.
    pub fn new(profile: &Profile) -> Self {
        let (plan, frames) = (&profile.plan, profile.frames);
        let name = |body: usize| plan.bodies[body].name.clone();
        let bodies =
            plan.bodies.iter().zip(&profile.parts).enumerate().map(|(index, (body, part))| {
                let joint = plan.joints.iter().find(|joint| joint.body == index);
                BodyRow {
                    bone: name(index),
                    mass_kg: body.rigidbody.mass,
                    region: part.region,
                    shapes: body.colliders.iter().map(|collider| collider.shape.clone()).collect(),
                    joint: joint.map(|joint| JointRow {
                        parent: joint.connected_body.map(name).unwrap_or_default(),
                        hinge: part.is_hinge,
                        twist_deg: [
                            joint.low_angular_x_limit.limit,
                            joint.high_angular_x_limit.limit,
                        ],
                        swing_deg: [joint.angular_y_limit.limit, joint.angular_z_limit.limit],
                    }),
                }
            });
        Self {
            bodies: bodies.collect(),
            overlapping_at_rest: plan.ignored_pairs.iter().map(|pair| pair.map(name)).collect(),
            fit: profile.fit,
            clips: frames.clips,
            frames: frames.read,
            frames_past_limits: frames.past_limits,
            worst_past_limits_deg: frames.worst_past_deg,
            worst_closing_mm: frames.worst_closing_mm,
            check: None,
        }
    }

    /// Adds a check. `measured_in` is `physx` or `unity`, so that neither is taken for the other.
    pub fn add_check(&mut self, verdict: Verdict, measured_in: &'static str) {
        let passed = verdict.shortfalls().is_empty();
        self.check = Some(CheckRow { passed, verdict, measured_in });
    }
}
