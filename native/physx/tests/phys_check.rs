//! The check passes scenes that Blender recorded, and fails each of them once its plan is spoilt.

use rigforge_phys::check::Check;
use rigforge_phys::compare::Yardstick;
use rigforge_phys::passport::Passport;
use rigforge_phys::translate::{Options, translate};
use rigforge_plan::Plan;

const GATE: &[u8] = include_bytes!("../../../tests/fixtures/phys/gate.passport.json");
const RAMP: &[u8] = include_bytes!("../../../tests/fixtures/phys/ramp.passport.json");
const SIGN: &[u8] = include_bytes!("../../../assets/prop/sign.passport.json");

fn passes(passport: &[u8], spoil: impl FnOnce(&mut Plan)) -> bool {
    let passport = Passport::from_bytes(passport).unwrap();
    let mut translation = translate(&passport, Options::default()).unwrap();
    spoil(&mut translation.plan);
    let check = Check::new(Yardstick::new(&passport), &translation, &translation, false);
    check.run(rigforge_physx::play).unwrap().passed()
}

#[test]
fn the_scenes_pass_as_they_are_translated() {
    assert_eq!([GATE, RAMP, SIGN].map(|passport| passes(passport, |_| {})), [true; 3]);
}

#[test]
fn a_flipped_axis_fails() {
    assert!(!passes(GATE, |plan| plan.joints[0].axis *= -1.0));
}

#[test]
fn a_mirrored_limit_fails() {
    assert!(!passes(GATE, |plan| {
        let joint = &mut plan.joints[0];
        let (low, high) = (&mut joint.low_angular_x_limit, &mut joint.high_angular_x_limit);
        (low.limit, high.limit) = (-high.limit, -low.limit);
    }));
}

#[test]
fn doubled_friction_fails() {
    assert!(!passes(RAMP, |plan| {
        let material = &mut plan.bodies[1].material;
        material.static_friction *= 2.0;
        material.dynamic_friction *= 2.0;
    }));
}

#[test]
fn doing_nothing_fails() {
    assert!(!passes(RAMP, |plan| plan.bodies[1].rigidbody.is_kinematic = true));
}
