//! What a comparison with a recording asks of a simulator, be it Unity or PhysX alone.

use serde::{Deserialize, Serialize};

use crate::{Plan, Pose};

/// Build the plan afresh in an empty scene, under its [world](Plan::world), and play it from rest.
///
/// Before step `n`, counted from 0, each body with a track gets `MovePosition` and `MoveRotation`
/// to the track's pose at `(n + 1) * fixed_timestep_s`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// With the gravity and the solver of this run.
    pub plan: Plan,
    /// How many to play, the start not counted.
    pub frames: usize,
    /// Fixed time steps from one frame to the next.
    pub steps_per_frame: usize,
}

/// What a [`Run`] did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Every body at the start and after each frame, frame after frame.
    pub poses: Vec<Pose>,
    /// For each joint, the step in which it broke, counted from 0.
    pub broke_in_step: Vec<Option<usize>>,
}

impl Outcome {
    /// Whether it has the run's numbers of frames, bodies and joints.
    pub fn answers(&self, run: &Run) -> bool {
        self.poses.len() == (run.frames + 1) * run.plan.bodies.len()
            && self.broke_in_step.len() == run.plan.joints.len()
    }
}
