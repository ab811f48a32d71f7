//! Constraints. Each is at the origin, with Blender's axes: so its X is Unity's -X, and its Z up.

use glam::{Vec3, vec3};
use rigforge_phys::passport::{Axis, Constraint, ConstraintType, SpringType};
use rigforge_phys::translate::{Options, translate};
use rigforge_plan::Motion::{Free, Limited, Locked};
use rigforge_plan::{Drive, Joint, Motion, RotationDrive, Solver};

use crate::scene::*;

fn joints(kind: ConstraintType, set: impl FnOnce(&mut Constraint)) -> Vec<Joint> {
    plan(&joined(kind, set)).joints
}

fn joint(kind: ConstraintType, set: impl FnOnce(&mut Constraint)) -> Joint {
    let [joint] = joints(kind, set).try_into().unwrap();
    joint
}

fn limit(axis: &mut Axis, lower: f32, upper: f32) {
    (axis.use_limit, axis.lower, axis.upper) = (true, lower, upper);
}

fn limit_deg(axis: &mut Axis, lower: f32, upper: f32) {
    limit(axis, lower.to_radians(), upper.to_radians());
}

fn lock_all(constraint: &mut Constraint) {
    constraint.lin.iter_mut().chain(&mut constraint.ang).for_each(|axis| limit(axis, 0.0, 0.0));
}

fn spring(axis: &mut Axis, stiffness: f32, damping: f32) {
    (axis.use_limit, axis.use_spring) = (false, true);
    (axis.stiffness, axis.damping) = (stiffness, damping);
}

fn motions(joint: &Joint) -> [[Motion; 3]; 2] {
    [joint.linear_motion, joint.angular_motion]
}

fn twist_deg(joint: &Joint) -> [f32; 2] {
    [joint.low_angular_x_limit.limit, joint.high_angular_x_limit.limit].map(f32::round)
}

fn twist_drive(joint: &Joint) -> Drive {
    let RotationDrive::XAndYz { x, .. } = joint.rotation_drive else { panic!("slerp") };
    x
}

#[test]
fn each_type_frees_its_own_axes() {
    use ConstraintType::{Fixed, Generic, GenericSpring, Hinge, Motor, Piston, Point, Slider};
    let (none, one, all) = ([Locked; 3], [Free, Locked, Locked], [Free; 3]);
    for (kind, expected, axis) in [
        (Fixed, [none, none], -Vec3::X),
        (Point, [none, all], -Vec3::X),
        (Hinge, [none, one], Vec3::Y),
        (Slider, [one, none], -Vec3::X),
        (Piston, [one, one], -Vec3::X),
        (Generic, [all, all], -Vec3::X),
        (GenericSpring, [all, all], -Vec3::X),
        (Motor, [all, all], -Vec3::X),
    ] {
        let joint = joint(kind, |_| {});
        assert_eq!((motions(&joint), joint.axis), (expected, axis), "{kind:?}");
        assert_eq!((joint.body, joint.connected_body), (0, Some(1)));
    }
}

#[test]
fn a_piston_counts_its_turn_the_other_way_from_a_hinge_and_a_generic() {
    let ends = |kind, axis: usize| {
        twist_deg(&joint(kind, |constraint| {
            lock_all(constraint);
            limit_deg(&mut constraint.ang[axis], -20.0, 60.0);
        }))
    };
    assert_eq!(ends(ConstraintType::Hinge, 2), [-20.0, 60.0]);
    assert_eq!(ends(ConstraintType::Generic, 1), [-20.0, 60.0]);
    assert_eq!(ends(ConstraintType::Piston, 0), [-60.0, 20.0]);
}

#[test]
fn a_mirrored_body_has_the_same_limits() {
    let mut passport =
        joined(ConstraintType::Hinge, |hinge| limit_deg(&mut hinge.ang[2], -20.0, 60.0));
    let upright = plan(&passport).joints;
    passport.bodies.iter_mut().for_each(|body| body.scale = Vec3::NEG_ONE);
    assert_eq!(plan(&passport).joints, upright);
}

#[test]
fn a_range_that_is_upside_down_or_a_whole_turn_is_free() {
    for (lower, upper) in [(10.0, -10.0), (-180.0, 180.0)] {
        let hinge = joint(ConstraintType::Hinge, |it| limit_deg(&mut it.ang[2], lower, upper));
        assert_eq!(hinge.angular_motion[0], Free);
    }
}

#[test]
fn an_uneven_slide_moves_the_anchor_to_its_middle() {
    let slider = joint(ConstraintType::Slider, |it| limit(&mut it.lin[0], -0.25, 1.25));
    assert_eq!((slider.linear_motion[0], slider.linear_limit.limit), (Limited, 0.75));
    assert_same(slider.anchor, vec3(-0.5, 0.0, 0.0));
    assert_same(slider.connected_anchor.unwrap(), vec3(1.0, 0.0, 0.0));
}

#[test]
fn a_stop_undoes_a_fifth_of_an_overshoot_in_each_step() {
    let slider = joint(ConstraintType::Slider, |it| limit(&mut it.lin[0], -1.0, 1.0));
    let soft = slider.linear_limit_spring;
    assert_near(soft.spring * STEP_S / (soft.spring * STEP_S + soft.damper), 0.2, 1e-5);
    assert!(slider.linear_limit.contact_distance > 0.0);
}

#[test]
fn a_hinge_through_the_middle_bounces_off_its_stop() {
    let mut passport = joined(ConstraintType::Hinge, |it| limit_deg(&mut it.ang[2], -20.0, 60.0));
    assert_eq!(plan(&passport).joints[0].low_angular_x_limit.bounciness, 0.0);
    passport.bodies[1].placement.location = Vec3::ZERO;
    assert_near(plan(&passport).joints[0].low_angular_x_limit.bounciness, 0.3, 1e-6);
}

#[test]
fn under_the_other_solver_a_turns_stop_is_hard() {
    let passport = joined(ConstraintType::Piston, |it| limit_deg(&mut it.ang[0], -20.0, 60.0));
    let spring = |solver| {
        let made = translate(&passport, Options { solver, ..Options::default() }).unwrap().plan;
        made.joints[0].angular_x_limit_spring.spring
    };
    assert!(spring(Solver::Pgs) > 0.0 && spring(Solver::Tgs) == 0.0);
}

fn two_slides_and_two_turns(constraint: &mut Constraint) {
    lock_all(constraint);
    limit(&mut constraint.lin[0], -1.0, 1.0);
    limit(&mut constraint.lin[1], -2.0, 2.0);
    limit_deg(&mut constraint.ang[0], -10.0, 30.0);
    limit_deg(&mut constraint.ang[1], 5.0, 40.0);
}

#[test]
fn each_further_range_gets_a_joint_of_its_own() {
    let translation = translated(&joined(ConstraintType::Generic, two_slides_and_two_turns));
    assert_eq!((&translation.constraint_of_joint, codes(&translation)), (&vec![0; 3], vec![]));
    let [first, slide, turn] = &translation.plan.joints[..] else { unreachable!() };
    assert_eq!(motions(first), [[Limited, Free, Locked]; 2]);
    assert_eq!(
        (motions(slide), slide.linear_limit.limit),
        ([[Limited, Free, Free], [Free; 3]], 2.0)
    );
    // That one is on the second body, and so sees the turn backwards.
    assert_eq!((turn.body, twist_deg(first), twist_deg(turn)), (1, [-10.0, 30.0], [-40.0, -5.0]));
}

#[test]
fn what_one_breakable_joint_or_three_twists_cannot_hold_gets_a_note() {
    let breakable = joined(ConstraintType::Generic, |constraint| {
        two_slides_and_two_turns(constraint);
        (constraint.use_breaking, constraint.disable_collisions) = (true, false);
    });
    assert_eq!(plan(&breakable).joints.len(), 1);
    assert_eq!(codes(&translated(&breakable)), ["phys-joint-approximate"]);
    let ball = joined(ConstraintType::Generic, |it| limit_deg(&mut it.ang[1], -10.0, 30.0));
    assert_eq!(codes(&translated(&ball)), ["phys-turns-approximate"]);
}

#[test]
fn a_threshold_is_an_impulse_in_one_step_and_the_pieces_still_pass_through_each_other() {
    let made =
        joints(ConstraintType::Fixed, |it| (it.use_breaking, it.breaking_threshold) = (true, 2.0));
    assert_near(made[0].break_force.unwrap(), 480.0, 0.01);
    assert_near(made[0].break_torque.unwrap(), 480.0, 0.01);
    // The torque is taken about the body that moves.
    assert_same(made[0].anchor, -Vec3::X);
    let lasting = &made[1];
    assert_eq!((motions(lasting), lasting.break_force), ([[Free; 3]; 2], None));
    assert!(!lasting.enable_collision);
}

#[test]
fn collisions_follow_the_switch_even_on_a_constraint_that_is_off() {
    assert!(!joint(ConstraintType::Point, |_| {}).enable_collision);
    assert!(joint(ConstraintType::Point, |it| it.disable_collisions = false).enable_collision);
    assert_eq!(motions(&joint(ConstraintType::Fixed, |it| it.enabled = false)), [[Free; 3]; 2]);
}

#[test]
fn what_blender_does_not_apply_is_left_out() {
    assert_eq!(joints(ConstraintType::Fixed, |it| it.object2 = None), []);
    assert_eq!(joints(ConstraintType::Fixed, |it| it.object2 = it.object1.clone()), []);
    assert_eq!(joints(ConstraintType::Fixed, |it| it.in_world = false), []);
    let off = |it: &mut Constraint| (it.enabled, it.disable_collisions) = (false, false);
    assert_eq!(joints(ConstraintType::Fixed, off), []);
}

#[test]
fn a_slide_spring_loses_the_damping_that_physx_adds_and_rests_at_the_start() {
    let made = joint(ConstraintType::GenericSpring, |constraint| {
        spring(&mut constraint.lin[2], 48.0, 0.5);
        limit(&mut constraint.lin[2], -1.0, 0.5);
    });
    assert_eq!(made.linear_drives[2].position_spring, 48.0);
    assert_near(made.linear_drives[2].position_damper, 0.3, 1e-6);
    // The joint's Z points down, and its anchor has moved a quarter of a metre that way.
    assert_same(made.target_position, vec3(0.0, 0.0, -0.25));
}

#[test]
fn a_spring_has_bullets_caps_and_one_of_blender_2_7_no_damper() {
    let drive = |kind| {
        joint(ConstraintType::GenericSpring, |constraint| {
            spring(&mut constraint.lin[0], 1e6, 1e6);
            constraint.spring_type = kind;
        })
        .linear_drives[0]
    };
    assert_near(drive(SpringType::Spring2).position_spring, 3600.0, 0.01);
    assert_near(drive(SpringType::Spring2).position_damper, 240.0 - 15.0, 0.01);
    assert_eq!(drive(SpringType::Spring1).position_damper, 0.0);
    let unsprung = joint(ConstraintType::Generic, |it| spring(&mut it.lin[0], 5.0, 5.0));
    assert_eq!(unsprung.linear_drives, [Drive::default(); 3]);
}

#[test]
fn each_turn_has_its_own_spring() {
    let made = joints(ConstraintType::GenericSpring, |constraint| {
        spring(&mut constraint.ang[1], 12.0, 1.0);
        spring(&mut constraint.ang[2], 24.0, 1.0);
    });
    let springs = made[1..].iter().map(|joint| (joint.axis, joint.angular_x_limit_spring.spring));
    assert_eq!(Vec::from_iter(springs), [(-Vec3::Z, 12.0), (Vec3::Y, 24.0)]);
    assert_near(twist_drive(&made[2]).position_damper, 0.9, 1e-6);
}

#[test]
fn a_turn_spring_on_a_long_arm_goes_soft_under_its_weight() {
    let made = joints(ConstraintType::GenericSpring, |constraint| {
        lock_all(constraint);
        spring(&mut constraint.ang[1], 100.0, 1.0);
    });
    let (lasting, fading) = (made[0].angular_x_limit_spring.spring, twist_drive(&made[1]));
    assert_near(lasting + fading.position_spring, 100.0, 1e-3);
    assert!((5.0..9.81).contains(&fading.maximum_force), "{fading:?}");
}

#[test]
fn a_motor_drives_towards_its_speed_with_its_max_impulse_as_a_force() {
    let made = joint(ConstraintType::Motor, |motor| {
        (motor.motor_lin.use_motor, motor.motor_ang.use_motor) = (true, true);
        (motor.motor_lin.target_velocity, motor.motor_lin.max_impulse) = (2.0, 5.0);
        (motor.motor_ang.target_velocity, motor.motor_ang.max_impulse) = (3.0, 7.0);
    });
    assert_eq!((made.target_velocity.x, made.linear_drives[0].maximum_force), (-2.0, 5.0));
    assert_eq!((made.target_angular_velocity.x, twist_drive(&made).maximum_force), (-3.0, 7.0));
    assert_eq!(twist_drive(&joint(ConstraintType::Motor, |_| {})), Drive::default());
}
