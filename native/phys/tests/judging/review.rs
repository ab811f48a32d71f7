//! Every refusal and note: what brings it, that it names its object, and that nothing else comes.

use glam::{Quat, Vec3};
use rigforge_phys::passport::{
    Axis, Body, CollisionShape, Constraint, ConstraintType, Mesh, Passport, SpringType, Switch,
};
use rigforge_phys::review::review;

use crate::scene::{Scene, track};

/// A Wall with a Door on a Generic Spring that is locked in every way.
fn plain() -> Passport {
    let mut scene = Scene::new();
    scene.passive("Wall", Vec3::ZERO);
    scene.moving("Door", |_| Vec3::X);
    let joint = scene.join(ConstraintType::GenericSpring, [0, 1]);
    joint.lin.iter_mut().chain(&mut joint.ang).for_each(|axis| limit(axis, 0.0, 0.0));
    scene.0
}

/// In degrees, which for a slide is as good a unit as any.
fn limit(axis: &mut Axis, lower: f32, upper: f32) {
    (axis.use_limit, axis.lower, axis.upper) = (true, lower.to_radians(), upper.to_radians());
}

fn spring(axis: &mut Axis, stiffness: f32) {
    (axis.use_limit, axis.use_spring, axis.stiffness) = (false, true, stiffness);
}

fn door(passport: &mut Passport) -> &mut Body {
    &mut passport.bodies[1]
}

fn joint(passport: &mut Passport) -> &mut Constraint {
    &mut passport.constraints[0]
}

fn give_cube_mesh(passport: &mut Passport, kind: CollisionShape) {
    let shape = &mut door(passport).shape;
    (shape.collision_shape, shape.mesh) = (kind, Some(0));
    let vertices = shape.bound_box.corners().to_vec();
    passport.meshes.push(Mesh { name: "Door".into(), vertices, triangles: vec![[0, 1, 2]] });
}

fn switch() -> Vec<Switch> {
    vec![Switch { property: "enabled".into(), frame: 9, value: false }]
}

/// The edit brings these codes and no others, as refusals or as notes. The last names `subject`.
#[track_caller]
fn brings(refused: bool, codes: &[&str], subject: &str, edit: impl FnOnce(&mut Passport)) {
    let mut passport = plain();
    edit(&mut passport);
    passport.validate().unwrap();
    let found = review(&passport);
    assert_eq!(found.refusals.is_empty(), !refused, "{:?}", found.refusals);
    let messages = if refused { found.refusals } else { found.notes };
    assert_eq!(Vec::from_iter(messages.iter().map(|message| message.code)), codes);
    assert!(messages.last().is_none_or(|last| last.message.contains(subject)), "{messages:?}");
}

#[track_caller]
fn refuses(code: &str, subject: &str, edit: impl FnOnce(&mut Passport)) {
    brings(true, &[code], subject, edit);
}

#[track_caller]
fn notes(code: &str, subject: &str, edit: impl FnOnce(&mut Passport)) {
    brings(false, &[code], subject, edit);
}

#[track_caller]
fn is_silent(edit: impl FnOnce(&mut Passport)) {
    brings(false, &[], "", edit);
}

#[test]
fn a_plain_scene_is_counted_and_has_no_message() {
    is_silent(|_| {});
    let counts = review(&plain()).counts;
    assert_eq!((counts.bodies, counts.moving, counts.animated), (2, 1, 0));
    assert_eq!(counts.shapes[&CollisionShape::Box], 2);
    assert_eq!(counts.constraints[&ConstraintType::GenericSpring], 1);
}

#[test]
fn a_scene_with_nothing_to_check_against_is_refused() {
    refuses("world-off", "World", |it| it.world.enabled = false);
    refuses("world-off", "Speed", |it| it.world.time_scale = 0.0);
    refuses("nothing-recorded", "one frame", |it| {
        (it.tilted, it.recording.frames) = (None, 1);
        it.recording.tracks.iter_mut().for_each(|track| track.0.truncate(1));
    });
    refuses("simulation-blew-up", "Door", |it| it.recording.tracks[1].0[90].location.x = f32::NAN);
    refuses("simulation-blew-up", "Door", |it| {
        it.tilted.as_mut().unwrap().tracks[1].0[9].location.x = 1e20;
    });
}

#[test]
fn objects_that_unity_would_not_find_are_refused() {
    refuses("name-has-slash", "A/B", |it| it.model.objects[1].name = "A/B".into());
    refuses("object-excluded", "Door", |it| it.model.objects[1].excluded = true);
    refuses("object-hidden", "Door", |it| it.model.objects[1].hidden = true);
    refuses("object-linked", "Door", |it| it.model.objects[1].library = Some("a.blend".into()));
}

#[test]
fn shapes_that_cannot_be_made_are_refused() {
    for kind in [CollisionShape::ConvexHull, CollisionShape::Mesh] {
        refuses("shape-needs-mesh", "Door", |it| door(it).shape.collision_shape = kind);
        refuses("shape-empty", "Door", |it| {
            give_cube_mesh(it, kind);
            it.meshes[0] = Mesh::default();
        });
    }
    refuses("shape-empty", "Door", |it| door(it).shape.collision_shape = CollisionShape::Compound);
    refuses("zero-scale", "Door", |it| door(it).scale.y = 0.0);
    is_silent(|it| door(it).scale = Vec3::NEG_ONE);
}

#[test]
fn turns_that_no_unity_joint_has_are_refused() {
    for (kind, axis) in
        [(ConstraintType::Generic, 1), (ConstraintType::Hinge, 2), (ConstraintType::Piston, 0)]
    {
        let turn_to = |upper| {
            move |it: &mut Passport| {
                joint(it).kind = kind;
                limit(&mut joint(it).ang[axis], -10.0, upper);
            }
        };
        refuses("turn-past-177", "Wall-Door", turn_to(178.0));
        is_silent(turn_to(177.0));
        is_silent(turn_to(350.0));
    }
}

#[test]
fn a_break_that_cannot_be_seen_is_refused() {
    is_silent(|it| joint(it).use_breaking = true);
    refuses("break-unseen", "Wall-Door", |it| {
        (joint(it).use_breaking, joint(it).kind) = (true, ConstraintType::Motor);
    });
    refuses("break-unseen", "Wall-Door", |it| {
        joint(it).use_breaking = true;
        joint(it).lin.iter_mut().for_each(|axis| limit(axis, -9.0, 9.0));
    });
}

#[test]
fn a_constraint_needs_both_its_bodies_unless_blender_leaves_it_out() {
    refuses("end-not-selected", "\"Wall\"", |it| joint(it).object1.as_mut().unwrap().body = None);
    notes("constraint-left-out", "Wall-Door", |it| joint(it).object1 = None);
    notes("constraint-left-out", "Wall-Door", |it| joint(it).in_world = false);
    notes("constraint-left-out", "Wall-Door", |it| {
        let end = joint(it).object1.as_mut().unwrap();
        (end.body, end.in_world) = (None, false);
    });
    is_silent(|it| (joint(it).enabled, joint(it).use_override_solver_iterations) = (false, true));
}

#[test]
fn what_the_world_loses_is_noted() {
    notes("cache-baked", "tilted", |it| it.tilted = None);
    notes("recording-short", "0.80 s", |it| it.world.fps = 120.0);
    notes("nothing-moves", "nothing to judge", |it| door(it).enabled = false);
    notes("unit-scale", "0.981", |it| it.world.unit_scale = 0.1);
    notes("world-speed", "0.5", |it| it.world.time_scale = 0.5);
    notes("world-keyed", "gravity", |it| it.world.keyed = vec!["gravity".into()]);
    notes("force-fields", "Wind", |it| it.world.force_fields = vec!["Wind".into()]);
    notes("bodies-not-selected", "Floor", |it| it.not_selected = vec!["Floor".into()]);
    notes("bodies-not-in-world", "Spare", |it| it.not_in_world = vec!["Spare".into()]);
}

#[test]
fn bounces_are_noted_only_where_two_bodies_make_one() {
    is_silent(|it| door(it).restitution = 1.0);
    let both = |value| {
        move |it: &mut Passport| it.bodies.iter_mut().for_each(|body| body.restitution = value)
    };
    notes("bounce-lasts-longer", "Door", both(0.5));
    brings(false, &["bounce-lasts-longer", "bounce-gains-height"], "Door", both(1.0));
}

#[test]
fn a_box_set_to_convex_hull_is_noted_on_a_box_and_when_dropped_turned() {
    notes("hull-on-box", "Door", |it| give_cube_mesh(it, CollisionShape::ConvexHull));
    let dropped = |turn: f32| {
        move |it: &mut Passport| {
            give_cube_mesh(it, CollisionShape::ConvexHull);
            it.bodies[0].shape = it.bodies[1].shape.clone();
            let mut fall = track(|frame| Vec3::X + Vec3::Z * -4.9 * (frame / 24.0).powi(2));
            fall.0.iter_mut().for_each(|at| at.rotation = Quat::from_rotation_x(turn));
            (door(it).placement, it.recording.tracks[1]) = (fall.at(0), fall.clone());
        }
    };
    notes("hull-dropped-turned", "Door", dropped(0.5));
    is_silent(dropped(0.0));
}

#[test]
fn shapes_that_differ_from_their_models_are_noted() {
    notes("cone-rolls-apart", "Door", |it| door(it).shape.collision_shape = CollisionShape::Cone);
    notes("modifiers-not-in-shape", "Door", |it| door(it).shape.modifiers_change_mesh = true);
    notes("origin-off-centre", "Door", |it| door(it).shape.bound_box.max.z = 2.0);
    notes("scale-not-applied", "Door", |it| door(it).scale.x = 3.0);
    notes("body-sheared", "Door", |it| door(it).shear = 0.2);
    notes("shape-deforms", "Door", |it| {
        give_cube_mesh(it, CollisionShape::Mesh);
        door(it).shape.use_deform = true;
    });
}

#[test]
fn keys_and_settings_that_no_prefab_holds_are_noted() {
    notes("body-switch-keyed", "Door", |it| door(it).switches = switch());
    notes("body-setting-keyed", "Door", |it| door(it).keyed = vec!["rigid_body.mass".into()]);
    notes("body-may-sleep", "Door", |it| door(it).use_deactivation = true);
    notes("keys-ignored", "Wall", |it| it.bodies[0].keyed = vec!["location".into()]);
    is_silent(|it| (it.bodies[0].keyed, it.bodies[0].kinematic) = (vec!["location".into()], true));
    notes("constraint-switch-keyed", "Wall-Door", |it| joint(it).switches = switch());
    notes("constraint-setting-keyed", "Wall-Door", |it| {
        joint(it).keyed = vec!["rigid_body_constraint.motor_ang_target_velocity".into()];
    });
    notes("constraint-iterations", "Wall-Door", |it| {
        joint(it).use_override_solver_iterations = true
    });
}

#[test]
fn limits_that_act_differently_are_noted() {
    notes("starts-outside-range", "Wall-Door", |it| limit(&mut joint(it).lin[2], 10.0, 30.0));
    let slide_between_movers = |kind| {
        move |it: &mut Passport| {
            it.bodies[0].kind = it.bodies[1].kind;
            (joint(it).kind, joint(it).lin[0].use_limit) = (kind, false);
        }
    };
    notes("slide-between-movers", "Wall-Door", slide_between_movers(ConstraintType::Generic));
    is_silent(slide_between_movers(ConstraintType::Slider));
}

#[test]
fn springs_that_act_differently_are_noted() {
    is_silent(|it| spring(&mut joint(it).lin[2], 5.0));
    notes("spring-type-2-7", "Wall-Door", |it| {
        spring(&mut joint(it).lin[2], 5.0);
        joint(it).spring_type = SpringType::Spring1;
    });
    notes("turn-spring-drifts", "Wall-Door", |it| spring(&mut joint(it).ang[1], 5.0));
    notes("turn-springs-part", "Wall-Door", |it| {
        spring(&mut joint(it).ang[1], 5.0);
        spring(&mut joint(it).ang[2], 9.0);
    });
}
