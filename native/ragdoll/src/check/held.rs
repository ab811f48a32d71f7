//! Whether the ragdoll can hold its own animations' poses.

use rigforge_plan::{Pose, Trial};
use rigforge_rig::{Diagnostic, Result};
use serde::Serialize;

use super::Subject;
use crate::JointReading;

const DURATION_S: f32 = 0.1;
/// A pose is held if no joint turns further.
const HELD_DEG: f32 = 1.0;
const HELD_SHARE: f32 = 0.99;

/// The poses' results.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Held {
    /// How many were tried.
    pub poses: usize,
    /// Those in which no joint turned by more than 1° in 0.1 s.
    pub poses_held: usize,
    /// Those that the limits alone say will be held.
    pub poses_predicted: usize,
    /// Those that were held against the prediction, or slipped against it.
    pub poses_mispredicted: usize,
    /// The pose that slipped most, if any did.
    pub worst_pose: Option<Slip>,
}

/// A pose that was not held.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Slip {
    /// The clip's name.
    pub clip: String,
    /// From its start.
    pub time_s: f32,
    /// The most that a joint turned. 180 if the simulation gave NaN.
    pub turn_deg: f32,
}

pub(super) fn trial(subject: &Subject, clip: usize, time_s: f32) -> Result<Trial> {
    let start = subject.closed_pose(clip, time_s)?;
    Ok(Trial {
        ignored_pairs: subject.ragdoll.overlapping_pairs([&start[..]]),
        start,
        steps: subject.steps(DURATION_S),
        weightless: true,
        ..Trial::default()
    })
}

impl Held {
    pub(super) fn add(
        &mut self,
        subject: &Subject,
        clip: usize,
        time_s: f32,
        trial: &Trial,
        steps: Option<&[&[Pose]]>,
    ) -> Result<()> {
        let ragdoll = &subject.ragdoll;
        let turn_deg = steps.map_or(180.0, |steps| {
            let turns = steps.iter().map(|pose| ragdoll.widest_turn(&trial.start, pose));
            turns.fold(0.0, f32::max).to_degrees()
        });
        let mut readings = vec![JointReading::default(); ragdoll.body_count() - 1];
        let is_predicted = ragdoll.read_joints(&trial.start, &mut readings)? <= HELD_DEG;
        let is_held = turn_deg <= HELD_DEG;
        self.poses += 1;
        self.poses_held += usize::from(is_held);
        self.poses_predicted += usize::from(is_predicted);
        self.poses_mispredicted += usize::from(is_held != is_predicted);
        if turn_deg > self.worst_pose.as_ref().map_or(HELD_DEG, |worst| worst.turn_deg) {
            let clip = subject.rig.clips[clip].name.clone();
            self.worst_pose = Some(Slip { clip, time_s, turn_deg });
        }
        Ok(())
    }

    pub(super) fn shortfall(&self) -> Option<Diagnostic> {
        let Slip { clip, time_s, turn_deg } = self.worst_pose.as_ref()?;
        ((self.poses_held as f32) < HELD_SHARE * self.poses as f32).then(|| {
            Diagnostic::new(
                "poses-not-held",
                format!(
                    "The ragdoll holds {} of {} poses, and slips most, by {turn_deg:.0}°, at \
                     {time_s:.2} s of \"{clip}\"",
                    self.poses_held, self.poses
                ),
                "Bake it again from every frame of these clips, or with more bodies",
            )
        })
    }
}
