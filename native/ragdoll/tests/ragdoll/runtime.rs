use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};
use rigforge_plan::{Muscle, Pose, Velocity};
use rigforge_ragdoll::profile::Region;
use rigforge_ragdoll::{JointReading, Ragdoll, Settling, Tone};

use crate::support::{FIGHTER, frames, real, turned};

fn fighter() -> (Ragdoll, Vec<Pose>) {
    (Ragdoll::new(&FIGHTER.1).unwrap(), FIGHTER.1.bind_pose())
}

#[test]
fn closing_moves_a_stretched_limb_back_and_says_how_far() {
    let (ragdoll, bind) = fighter();
    let mut pose = bind.clone();
    pose[10].position.y += 0.28;
    assert!((ragdoll.close_joints(&mut pose).unwrap() - 0.28).abs() < 1e-5);
    assert!(pose[10].position.distance(bind[10].position) < 1e-5);
    assert!(ragdoll.close_joints(&mut pose).unwrap() < 1e-5);
}

#[test]
fn a_shin_inside_the_other_overlaps_it_until_they_part() {
    let (ragdoll, mut pose) = fighter();
    let shin = |side| FIGHTER.1.parts.iter().position(|p| p.is_hinge && p.region == side).unwrap();
    let (left, right) = (shin(Region::LeftLeg), shin(Region::RightLeg));
    let mut masks = [u64::MAX; 11];
    ragdoll.overlaps(&pose, &mut masks).unwrap();
    assert_eq!(masks, [0; 11]);
    pose[left].position = pose[right].position;
    ragdoll.overlaps(&pose, &mut masks).unwrap();
    assert_eq!(masks[left.max(right)] >> left.min(right) & 1, 1);
}

#[test]
fn it_sleeps_after_half_a_still_second_whatever_one_limb_does() {
    let (ragdoll, _) = fighter();
    let moving = Velocity { linear: Vec3::X, angular: Vec3::ZERO };
    let mut twitching = [Velocity::default(); 11];
    twitching[10] = moving;
    let steps_to_sleep = |velocities: &[Velocity], mut state: Settling| {
        (1..500).find(|_| ragdoll.settle(velocities, 0.02, &mut state).unwrap())
    };
    assert!(matches!(steps_to_sleep(&twitching, Settling::default()), Some(25..=26)));
    assert_eq!(steps_to_sleep(&[moving; 11], Settling::default()), None);
    let never = Settling { settle_time_s: 0.0, ..Settling::default() };
    assert_eq!(steps_to_sleep(&twitching, never), None);
}

#[test]
fn it_rises_towards_its_head_from_its_belly_and_towards_its_feet_from_its_back() {
    let (ragdoll, bind) = fighter();
    let yaw = Quat::from_rotation_y(2.0);
    for (pitch, is_face_up) in [(FRAC_PI_2, false), (-FRAC_PI_2, true)] {
        let pose = turned(&FIGHTER.1, yaw * Quat::from_rotation_x(pitch));
        let rise = ragdoll.rise(&pose).unwrap();
        assert_eq!(rise.is_face_up, is_face_up);
        assert!((rise.root.rotation * Vec3::Z).distance(yaw * Vec3::Z) < 0.01);
        let hips = rise.root.transform_point(bind[0].position);
        assert!((hips - pose[0].position).with_y(0.0).length() < 1e-4);
    }
}

#[test]
fn a_quadruped_is_face_up_on_its_back_and_keeps_its_heading() {
    let Some((_, fox)) = real("Fox") else { return };
    let ragdoll = Ragdoll::new(fox).unwrap();
    for (roll, is_face_up) in [(1.0, false), (2.5, true)] {
        let rise = ragdoll.rise(&turned(fox, Quat::from_axis_angle(fox.ahead, roll))).unwrap();
        assert_eq!(rise.is_face_up, is_face_up);
        assert!(rise.root.rotation.abs_diff_eq(Quat::IDENTITY, 0.01));
    }
}

#[test]
fn strength_is_per_joint_and_a_shock_wears_off() {
    let (ragdoll, bind) = fighter();
    let (mut tones, mut muscles) = ([Tone::default(); 10], [Muscle::default(); 10]);
    let mut springs = |tones: &mut [Tone], step_s| {
        ragdoll.muscles(&bind, &bind, step_s, tones, &mut muscles).unwrap();
        muscles.map(|muscle| muscle.drive.position_spring)
    };
    let (full, chest) = (springs(&mut tones, 0.0), FIGHTER.1.chest);
    ragdoll.shock(chest, &mut tones).unwrap();
    assert!(springs(&mut tones, 1.0)[chest - 1] < 0.01 * full[chest - 1]);
    tones[9].strength = 0.0;
    let after = springs(&mut tones, 0.02);
    assert_eq!((&after[..9], after[9]), (&full[..9], 0.0));
}

#[test]
fn short_buffers_and_nan_are_errors() {
    let (ragdoll, mut pose) = fighter();
    let mut velocities = [Velocity::default(); 11];
    let mut errors = vec![
        ragdoll.read_joints(&pose, &mut []).map(drop),
        ragdoll.close_joints(&mut pose[..3]).map(drop),
        ragdoll.velocities(&pose, &pose, f32::NAN, &mut velocities),
        ragdoll.shock(11, &mut [Tone::default(); 10]),
    ];
    pose[4].position.x = f32::NAN;
    errors.push(ragdoll.rise(&pose).map(drop));
    assert!(errors.into_iter().all(|result| result.unwrap_err().code == "invalid-argument"));
}

#[test]
fn a_frame_allocates_nothing() {
    let (ragdoll, bind) = fighter();
    let mut poses = frames(&FIGHTER);
    let count = |work: &mut dyn FnMut()| allocation_counter::measure(work).count_total;
    assert_eq!(count(&mut || drop(std::hint::black_box(vec![0_u8; 1]))), 1);
    let mut frames = || {
        let (mut tones, mut velocities) = ([Tone::default(); 10], [Velocity::default(); 11]);
        for pose in &mut poses {
            ragdoll.read_joints(pose, &mut [JointReading::default(); 10]).unwrap();
            ragdoll.close_joints(pose).unwrap();
            ragdoll.clamp_to_limits(pose).unwrap();
            ragdoll.overlaps(pose, &mut [0; 11]).unwrap();
            ragdoll.velocities(&bind, pose, 0.02, &mut velocities).unwrap();
            ragdoll.settle(&velocities, 0.02, &mut Settling::default()).unwrap();
            ragdoll.shock(3, &mut tones).unwrap();
            ragdoll.muscles(&bind, pose, 0.02, &mut tones, &mut [Muscle::default(); 10]).unwrap();
            ragdoll.rise(pose).unwrap();
        }
    };
    assert_eq!(count(&mut frames), 0);
}
