//! Whether the ragdoll stays whole when it is knocked over, and comes to rest.

use glam::Vec3;
use rigforge_plan::{Pose, Push, Trial};
use rigforge_rig::Diagnostic;
use serde::Serialize;

use super::Subject;

pub(super) const COUNT: usize = 6;
const DURATION_S: f32 = 10.0;
/// The impulse for each kilogram of the whole character: 105 N·s for a person.
const PUSH_MPS: f32 = 1.5;
/// At rest, no point of any shape moves farther than this in the last half second.
const REST_TRAVEL_M: f32 = 0.005;
const REST_S: f32 = 0.5;
const WIDEST_GAP_MM: f32 = 15.0;
const DEEPEST_PENETRATION_MM: f32 = 1.7;

/// The falls' results.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Falls {
    /// How many were tried.
    pub falls: usize,
    /// Those in which the simulation gave NaN.
    pub falls_exploded: usize,
    /// Those that lay still on the floor at the end, without being put to sleep by us.
    pub falls_at_rest: usize,
    /// The widest that any joint opened, after any step.
    pub joint_gap_mm: f32,
    /// The deepest that any shape lay in the floor at the end.
    pub penetration_mm: f32,
    /// The deepest that any went in, after any step. It is reported, not judged.
    pub impact_penetration_mm: f32,
}

/// The chest is pushed each of four ways, and the hips up and away on two diagonals.
pub(super) fn trial(subject: &Subject, index: usize) -> Trial {
    let profile = &subject.profile;
    let (ahead, right) = (profile.ahead, Vec3::Y.cross(profile.ahead));
    let ways = [-ahead, ahead, right, -right, Vec3::Y - ahead + right, Vec3::Y + ahead - right];
    let body = if index < 4 { profile.chest } else { 0 };
    let start = profile.bind_pose();
    Trial {
        floor_y: Some(subject.ragdoll.lowest_y(&start)),
        start,
        steps: subject.steps(DURATION_S),
        push: Some(Push {
            step: 0,
            body,
            point: profile.plan.bodies[body].rigidbody.center_of_mass,
            impulse: ways[index].normalize() * PUSH_MPS * subject.ragdoll.mass_kg,
        }),
        ..Trial::default()
    }
}

impl Falls {
    pub(super) fn add(&mut self, subject: &Subject, trial: &Trial, steps: Option<&[&[Pose]]>) {
        self.falls += 1;
        let Some(steps @ [.., end]) = steps else {
            self.falls_exploded += 1;
            return;
        };
        let ragdoll = &subject.ragdoll;
        let depth_mm =
            |pose: &[Pose]| 1000.0 * (trial.floor_y.unwrap_or(0.0) - ragdoll.lowest_y(pose));
        for pose in steps {
            self.joint_gap_mm = self.joint_gap_mm.max(1000.0 * ragdoll.widest_gap(pose));
            self.impact_penetration_mm = self.impact_penetration_mm.max(depth_mm(pose));
        }
        self.penetration_mm = self.penetration_mm.max(depth_mm(end));
        let is_as_at_the_end = |pose: &&[Pose]| {
            (0..end.len()).all(|body| ragdoll.travel(body, pose[body], end[body]) <= REST_TRAVEL_M)
        };
        let is_still = steps.iter().rev().take(subject.steps(REST_S) + 1).all(is_as_at_the_end);
        let is_on_floor = -depth_mm(end) <= 2000.0 * subject.profile.plan.world.contact_offset;
        self.falls_at_rest += usize::from(is_still && is_on_floor);
    }

    pub(super) fn shortfall(&self) -> Option<Diagnostic> {
        let is_sound = self.falls_at_rest == self.falls
            && self.joint_gap_mm <= WIDEST_GAP_MM
            && self.penetration_mm <= DEEPEST_PENETRATION_MM;
        (!is_sound).then(|| {
            Diagnostic::new(
                "falls-unsound",
                format!(
                    "{} of {} falls came to rest; joints opened by {:.1} mm ({WIDEST_GAP_MM} \
                     allowed), and shapes lay {:.1} mm in the floor ({DEEPEST_PENETRATION_MM})",
                    self.falls_at_rest, self.falls, self.joint_gap_mm, self.penetration_mm
                ),
                "Check the model's size, or try fewer bodies or a lower max_mass_ratio",
            )
        })
    }
}
