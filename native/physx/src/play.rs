//! Playing a plan from rest, frame by frame.

use rigforge_plan::{Outcome, Run};

use crate::stage::Stage;

/// Answers a run in a scene of its own. The same run gives the same bits.
///
/// # Panics
/// If its plan has a [fault](rigforge_plan::Plan::fault).
pub fn play(run: &Run) -> Outcome {
    let plan = &run.plan;
    let mut stage = Stage::new(plan);
    let mut outcome =
        Outcome { poses: stage.poses().collect(), broke_in_step: vec![None; plan.joints.len()] };
    for step in 0..run.frames * run.steps_per_frame {
        let end_s = (step + 1) as f32 * plan.world.fixed_timestep_s;
        for track in &plan.tracks {
            // SAFETY: a plan without a fault has tracks on kinematic bodies only.
            unsafe { stage.move_to(track.body, track.pose_at(end_s)) };
        }
        stage.step();
        for (joint, broke) in stage.joints.iter().zip(&mut outcome.broke_in_step) {
            *broke = broke.or_else(|| joint.is_broken().then_some(step));
        }
        if (step + 1) % run.steps_per_frame == 0 {
            outcome.poses.extend(stage.poses());
        }
    }
    outcome
}
