//! The check, on simulators whose answers are scripted.

use glam::Quat;
use rigforge_plan::Pose;
use rigforge_ragdoll::check::{Check, Verdict};
use rigforge_rig::Progress;

use crate::support::FIGHTER;

/// Nothing moves, but for what `edit` does to the pose after each step.
fn verdict(edit: impl Fn(usize, &mut [Pose])) -> Verdict {
    let simulate = |trial: &rigforge_plan::Trial| {
        let mut poses = trial.start.repeat(trial.steps);
        poses.chunks_mut(trial.start.len()).enumerate().for_each(|(step, pose)| edit(step, pose));
        poses
    };
    Check::new(&FIGHTER.0, &FIGHTER.1).unwrap().run(simulate, &Progress::default()).unwrap()
}

fn codes(verdict: &Verdict) -> Vec<&'static str> {
    verdict.shortfalls().iter().map(|shortfall| shortfall.code).collect()
}

#[test]
fn a_statue_holds_every_pose_and_rests_but_does_not_flinch() {
    let statue = verdict(|_, _| {});
    assert_eq!((statue.held.poses_held, statue.falls.falls_at_rest), (FIGHTER.1.frames.read, 6));
    assert_eq!(codes(&statue), ["flinch-unsound"]);
}

#[test]
fn a_joint_may_turn_by_one_degree_and_no_more() {
    let held = |degrees: f32| {
        let turn = Quat::from_rotation_x(degrees.to_radians());
        verdict(|_, pose| pose[10].rotation *= turn).held.poses_held
    };
    assert_eq!((held(0.95), held(1.05)), (FIGHTER.1.frames.read, 0));
}

#[test]
fn a_gap_sinking_creeping_and_nan_each_fail_the_falls() {
    let gap = verdict(|step, pose| pose[10].position.x += if step == 30 { 0.016 } else { 0.0 });
    assert!((gap.falls.joint_gap_mm - 16.0).abs() < 0.01);
    let sunk = verdict(|_, pose| pose.iter_mut().for_each(|body| body.position.y -= 0.002));
    assert!((sunk.falls.penetration_mm - 2.0).abs() < 0.01);
    let creeping = verdict(|step, pose| {
        pose.iter_mut().for_each(|body| body.position.x += step as f32 * 3e-4)
    });
    assert_eq!(creeping.falls.falls_at_rest, 0);
    let exploded = verdict(|_, pose| pose[2].position.x = f32::NAN);
    assert_eq!((exploded.falls.falls_exploded, exploded.held.poses_held), (6, 0));
    assert!([gap, sunk, creeping, exploded].iter().all(|v| codes(v).contains(&"falls-unsound")));
}

#[test]
fn an_answer_that_was_not_asked_for_or_is_short_is_refused_and_can_be_repeated() {
    let mut check = Check::new(&FIGHTER.0, &FIGHTER.1).unwrap();
    assert!(check.tell(&[]).is_err());
    let trial = check.ask().unwrap().unwrap().clone();
    assert!(check.tell(&trial.start).is_err());
    check.tell(&trial.start.repeat(trial.steps)).unwrap();
    assert_eq!(check.verdict().held.poses, 1);
}
