//! Mass, materials, damping, kinds, layers, keys and the world.

use glam::{Quat, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rigforge_phys::passport::{
    Body, BodyType, CollisionShape, ConstraintType, Passport, Placement, Track,
};
use rigforge_phys::translate::{Options, Rules, translate};
use rigforge_plan::{Combine, Friction};

use crate::scene::*;

fn inertia(passport: &Passport) -> Vec3 {
    plan(passport).bodies[0].rigidbody.inertia_tensor
}

#[test]
fn the_mass_sits_at_the_origin_wherever_the_mesh_is() {
    let mut passport = hull(box_corners(Vec3::ONE).iter().map(|at| at + Vec3::Z).collect());
    passport.bodies[0].mass = 6.0;
    let rigidbody = &plan(&passport).bodies[0].rigidbody;
    assert_eq!((rigidbody.mass, rigidbody.center_of_mass), (6.0, Vec3::ZERO));
    assert_same(rigidbody.inertia_tensor, Vec3::ONE);
}

#[test]
fn inertia_is_exact_for_spheres_and_cylinders_and_a_bounding_boxs_for_the_others() {
    let of = |shape| inertia(&primitive(shape, vec3(2.0, 2.0, 4.0)));
    assert_same(of(CollisionShape::Sphere), Vec3::splat(1.6));
    assert_same(of(CollisionShape::Cylinder), vec3(19.0, 6.0, 19.0) / 12.0);
    assert_same(of(CollisionShape::Box), vec3(20.0, 8.0, 20.0) / 12.0);
    assert_same(of(CollisionShape::Capsule), of(CollisionShape::Box));
    // With twice its margin on each side.
    let grown = primitive(CollisionShape::Box, vec3(2.16, 2.16, 4.16));
    assert_same(of(CollisionShape::Cone), inertia(&grown));
}

#[test]
fn a_scale_changes_the_shape_but_not_the_inertia() {
    let mut passport = cube();
    passport.bodies[0].scale = vec3(2.0, 3.0, 4.0);
    assert_same(inertia(&passport), inertia(&cube()));
    assert_near(reach(&plan(&passport), Vec3::Y), 1.5, 1e-6);
}

#[test]
fn materials_multiply_and_are_set_for_the_projects_friction() {
    let mut passport = cube();
    (passport.bodies[0].friction, passport.bodies[0].restitution) = (0.8, 0.5);
    let made = |friction| {
        let options =
            Options { rules: Rules { friction, ..Rules::default() }, ..Options::default() };
        translate(&passport, options).unwrap().plan.bodies[0].material
    };
    let material = made(Friction::ImprovedPatch);
    assert_eq!((material.static_friction, material.dynamic_friction), (0.8, 0.8));
    assert_eq!([material.friction_combine, material.bounce_combine], [Combine::Multiply; 2]);
    assert_near(material.bounciness, 0.5664, 1e-4);
    assert_near(made(Friction::Patch).dynamic_friction.powi(2), 0.64 / 2.0, 1e-6);
}

#[test]
fn bounciness_stays_between_none_and_all() {
    for (restitution, expected) in [(0.0, 0.0), (1.0, 1.0), (3.0, 1.0)] {
        let mut passport = cube();
        passport.bodies[0].restitution = restitution;
        assert_eq!(plan(&passport).bodies[0].material.bounciness, expected);
    }
}

#[test]
fn damping_leaves_the_same_speed_after_a_second() {
    for share in [0.0, 0.04, 0.9, 1.0] {
        let mut passport = cube();
        (passport.bodies[0].linear_damping, passport.bodies[0].angular_damping) =
            (share, share / 2.0);
        let rigidbody = &plan(&passport).bodies[0].rigidbody;
        let left = |damping: f32| (1.0 - damping * STEP_S).powi(240);
        assert_near(left(rigidbody.linear_damping), 1.0 - share, 1e-4);
        assert_near(left(rigidbody.angular_damping), 1.0 - share / 2.0, 1e-4);
    }
}

#[test]
fn only_an_active_dynamic_body_that_is_not_animated_falls() {
    let bodies = vec![
        Body::default(),
        Body { kind: BodyType::Passive, ..Body::default() },
        Body { kinematic: true, ..Body::default() },
        Body { enabled: false, ..Body::default() },
    ];
    let made = plan(&Passport { bodies, ..Passport::default() }).bodies;
    assert!(made.iter().map(|body| body.rigidbody.is_kinematic).eq([false, true, true, true]));
}

#[test]
fn locks_freeze_the_same_axes() {
    let mut passport = cube();
    passport.bodies[0].lock_location = [false, false, true];
    passport.bodies[0].lock_rotation = [true, true, false];
    let rigidbody = &plan(&passport).bodies[0].rigidbody;
    assert_eq!(rigidbody.freeze_position, [false, true, false]);
    assert_eq!(rigidbody.freeze_rotation, [true, false, true]);
}

#[test]
fn only_a_box_that_tilts_grips_harder_at_rest() {
    let frictions = |kind, shape| {
        let mut passport = joined(kind, |_| {});
        passport.bodies[1].shape.collision_shape = shape;
        Vec::from_iter(plan(&passport).bodies.iter().map(|body| body.material.static_friction))
    };
    assert_eq!(frictions(ConstraintType::Hinge, CollisionShape::Box), [0.5, 2.0]);
    assert_eq!(frictions(ConstraintType::Hinge, CollisionShape::Cylinder), [0.5, 0.5]);
    assert_eq!(frictions(ConstraintType::Slider, CollisionShape::Box), [0.5, 0.5]);

    let keyed = |turn: Quat| {
        let mut passport = animated(&[0.0, 0.0]);
        passport.bodies[0].keys.as_mut().unwrap().0[1].rotation = turn;
        plan(&passport).bodies[0].material.static_friction
    };
    assert_eq!([Quat::from_rotation_x(0.3), Quat::from_rotation_z(0.3)].map(keyed), [2.0, 0.5]);
}

#[test]
fn the_project_gets_blenders_world() {
    let mut passport = cube();
    (passport.world.fps, passport.world.substeps_per_frame) = (50.0, 4);
    (passport.world.solver_iterations, passport.world.effector_weights.gravity) = (25, 0.5);
    let world = plan(&passport).world;
    assert_same(world.gravity, vec3(0.0, -4.905, 0.0));
    assert_eq!((world.fixed_timestep_s, world.solver_iterations), (0.005, 25));
    assert_eq!(
        [world.contact_offset, world.bounce_threshold, world.sleep_threshold],
        [0.002, 0.05, 0.0]
    );

    passport.world.solver_iterations = 1000;
    assert_eq!(codes(&translated(&passport)), ["phys-iterations-capped"]);
}

#[test]
fn a_unit_scale_turns_every_length_into_metres() {
    let mut passport = joined(ConstraintType::Slider, |slider| {
        (slider.lin[0].use_limit, slider.use_breaking) = (true, true);
    });
    passport.world.unit_scale = 0.1;
    let made = plan(&passport);
    assert_near(made.world.gravity.y, -0.981, 1e-6);
    assert_near(reach(&made, Vec3::Z), 0.05, 1e-6);
    assert_same(made.bodies[1].pose.position, vec3(-0.1, 0.0, 0.0));
    assert_same(made.bodies[1].rigidbody.inertia_tensor * 600.0, Vec3::ONE);
    assert_near(made.joints[0].linear_limit.limit, 0.1, 1e-6);
    assert_near(made.joints[0].break_force.unwrap(), 240.0, 0.01);
    assert_near(made.joints[0].break_torque.unwrap(), 24.0, 0.01);
}

#[test]
fn what_unity_cannot_hold_is_an_error_that_names_the_body() {
    let mut passport = primitive(CollisionShape::Box, Vec3::splat(1e6));
    passport.bodies[0].mass = f32::MAX;
    let error = translate(&passport, Options::default()).unwrap_err();
    assert_eq!(error.code, "phys-out-of-range");
    assert!(error.message.contains("Thing"), "{error}");
}

fn animated(heights: &[f32]) -> Passport {
    let mut passport = cube();
    let at = |&height: &f32| Placement { location: Vec3::Z * height, ..Placement::default() };
    passport.bodies[0].kinematic = true;
    passport.bodies[0].keys = Some(Track(heights.iter().map(at).collect()));
    passport
}

#[test]
fn keys_travel_a_step_early_and_without_those_that_only_hold() {
    let track = &plan(&animated(&[0.0, 1.0, 1.0, 1.0, 1.0, 3.0, 3.0])).tracks[0];
    let keys = track.keys.iter().map(|key| ((key.time_s / STEP_S).round(), key.pose.position.y));
    assert_eq!(Vec::from_iter(keys), [(0.0, 0.0), (9.0, 1.0), (39.0, 1.0), (49.0, 3.0)]);
    assert_eq!(plan(&animated(&[2.0; 5])).tracks, []);
}

#[test]
fn keys_are_ignored_while_animated_is_off() {
    let mut passport = animated(&[0.0, 1.0]);
    (passport.bodies[0].kinematic, passport.bodies[0].kind) = (false, BodyType::Passive);
    assert_eq!(plan(&passport).tracks, []);
}

#[test]
fn keys_turn_the_short_way() {
    let mut passport = animated(&[0.0, 0.0]);
    passport.bodies[0].keys.as_mut().unwrap().0[1].rotation = -Quat::from_rotation_z(0.2);
    let keys = &plan(&passport).tracks[0].keys;
    assert!(keys[0].pose.rotation.dot(keys[1].pose.rotation) > 0.99);
}

fn in_collections(sets: impl IntoIterator<Item = Vec<u8>>) -> Passport {
    let body = |collision_collections| Body { collision_collections, ..Body::default() };
    Passport { bodies: sets.into_iter().map(body).collect(), ..Passport::default() }
}

#[test]
fn layers_are_left_alone_where_everything_collides() {
    assert_eq!(plan(&in_collections([vec![0, 1], vec![1, 2], vec![0, 2]])).layers, []);
}

#[test]
fn more_combinations_than_layers_are_refused() {
    let sets = (0..20).map(|one| vec![one]).chain((0..10).map(|one| vec![one, one + 10]));
    let error = translate(&in_collections(sets), Options::default()).unwrap_err();
    assert_eq!(error.code, "phys-too-many-layers");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn two_bodies_collide_just_if_they_share_a_collection(
        sets in prop::collection::vec(prop::collection::vec(0..5_u8, 0..4), 2..12),
    ) {
        let layers = plan(&in_collections(sets.clone())).layers;
        let layer = |body: usize| layers.get(body).copied().unwrap_or_default();
        for a in 0..sets.len() {
            prop_assert!(!(1..6).contains(&layer(a).index));
            for b in 0..a {
                let is_excluded = layer(a).excludes >> layer(b).index & 1 == 1;
                prop_assert_eq!(is_excluded, !sets[a].iter().any(|it| sets[b].contains(it)));
            }
        }
    }
}
