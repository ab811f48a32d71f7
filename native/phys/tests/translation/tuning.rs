//! The tuner, answered by a simulator that knows only falling through air.

use glam::Vec3;
use rigforge_phys::compare::Yardstick;
use rigforge_phys::passport::{ConstraintType, Passport, Placement, Recording, Track};
use rigforge_phys::tune::{Property, Tuned, Tuner};
use rigforge_plan::{Outcome, Pose, Run};

use crate::scene::*;

const FRAMES: usize = 25;

/// How far a body has fallen on each frame, for each unit of gravity.
fn fall(damping: f32) -> impl Iterator<Item = f32> {
    let step = move |&(depth, speed): &(f32, f32)| {
        let speed = (speed + STEP_S) * (1.0 - damping * STEP_S);
        Some((depth + speed * STEP_S, speed))
    };
    std::iter::successors(Some((0.0, 0.0)), step).step_by(10).map(|(depth, _)| depth)
}

fn simulate(run: &Run) -> Outcome {
    let depths = fall(run.plan.bodies[0].rigidbody.linear_damping).take(run.frames + 1);
    let pose = |depth| Pose { position: run.plan.world.gravity * depth, ..Pose::default() };
    Outcome { poses: depths.map(pose).collect(), broke_in_step: Vec::new() }
}

/// A cube with Blender's default damping, whose recording shows another.
fn recorded_with(damping: f32) -> Passport {
    let mut passport = cube();
    let gravity = passport.world.gravity;
    let at = |depth| Placement { location: gravity * depth, ..Placement::default() };
    let tracks = vec![Track(fall(damping).take(FRAMES).map(at).collect())];
    passport.recording = Recording { gravity, frames: FRAMES, tracks };
    passport.tilted = Some(passport.recording.clone());
    passport
}

fn tune(passport: &Passport, mut simulate: impl FnMut(&Run) -> Outcome) -> Tuned {
    let mut tuner = Tuner::new(passport, &Yardstick::new(passport), translated(passport));
    while let Some(run) = tuner.ask() {
        assert!(run.plan.is_savable() && run.plan.fault().is_none());
        tuner.tell(&simulate(&run));
    }
    assert_eq!(tuner.progress(), 1.0);
    tuner.finish()
}

#[test]
fn a_scene_that_passes_is_left_alone() {
    let passport = recorded_with(0.04);
    let tuned = tune(&passport, simulate);
    assert_eq!((tuned.passed, tuned.runs, &tuned.changes), (true, 2, &vec![]));
    assert_eq!(tuned.translation, translated(&passport));
}

#[test]
fn only_the_value_that_matters_changes_and_it_is_listed() {
    let passport = recorded_with(0.2);
    let tuned = tune(&passport, simulate);
    let [change] = &tuned.changes[..] else { panic!("{:?}", tuned.changes) };
    assert!(tuned.passed && change.property == Property::LinearDamping);
    assert_near(change.to, 0.2, 0.04);
    assert!(change.to_string().starts_with("Thing: linear damping from 0.0408 to 0."), "{change}");

    let mut expected = translated(&passport);
    expected.plan.bodies[0].rigidbody.linear_damping = change.to;
    assert_eq!(tuned.translation, expected);
    assert_eq!(tune(&passport, simulate), tuned);
}

#[test]
fn no_value_leaves_its_bounds_to_pass() {
    let tuned = tune(&recorded_with(1.0), simulate);
    assert!(!tuned.passed);
    assert_near(tuned.changes[0].to, 0.0408 + 0.245, 0.006);
}

#[test]
fn values_that_fail_under_the_tilted_gravity_do_not_pass() {
    let mut passport = recorded_with(0.2);
    passport.tilted.as_mut().unwrap().gravity.x = 0.001;
    let tuned = tune(&passport, |run| {
        let mut outcome = simulate(run);
        if run.plan.world.gravity.x != 0.0 {
            outcome.poses[1].position += Vec3::X;
        }
        outcome
    });
    assert!(!tuned.passed && tuned.changes.is_empty());
}

#[test]
fn a_baked_scene_is_tuned_against_its_one_recording() {
    let passport = Passport { tilted: None, ..recorded_with(0.2) };
    assert!(tune(&passport, simulate).passed);
}

#[test]
fn a_question_stands_until_it_is_answered_and_a_search_may_be_cut_short() {
    let passport = recorded_with(0.2);
    let mut tuner = Tuner::new(&passport, &Yardstick::new(&passport), translated(&passport));
    for _ in 0..2 {
        let run = tuner.ask().unwrap();
        tuner.tell(&simulate(&run));
    }
    assert_eq!(tuner.ask(), tuner.ask());
    let tuned = tuner.finish();
    assert!(!tuned.passed && tuned.translation == translated(&passport));
}

#[test]
fn a_body_on_hundreds_of_springs_has_a_thousand_values_searched_at_most() {
    let mut passport = joined(ConstraintType::GenericSpring, |constraint| {
        constraint.lin.iter_mut().for_each(|axis| axis.use_spring = true);
    });
    passport.constraints = vec![passport.constraints[0].clone(); 200];
    let tracks = passport.bodies.iter().map(|body| Track(vec![body.placement])).collect();
    passport.recording = Recording { gravity: Vec3::ZERO, frames: FRAMES, tracks };

    // The untuned plan misses and the first candidate passes, so nearly every knob is changed.
    let mut tuner = Tuner::new(&passport, &Yardstick::new(&passport), translated(&passport));
    for off in [Vec3::X, Vec3::ZERO] {
        let Run { plan, frames, .. } = tuner.ask().unwrap();
        let poses =
            plan.bodies.iter().map(|it| Pose { position: it.pose.position + off, ..it.pose });
        let poses = Vec::from_iter(poses).repeat(frames + 1);
        tuner.tell(&Outcome { poses, broke_in_step: vec![None; plan.joints.len()] });
    }
    let changed = tuner.finish().changes.len();
    assert!((900..=1000).contains(&changed), "{changed}");
}
