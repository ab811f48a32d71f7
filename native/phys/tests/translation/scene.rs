//! Small passports, and ways to look at their plans.

use glam::{Vec3, vec3};
use rigforge_phys::passport::{
    Body, BodyType, Bounds, CollisionShape, Constraint, ConstraintType, End, Mesh, Passport,
};
use rigforge_phys::translate::{Options, Translation, translate};
use rigforge_plan::{Plan, Shape};

/// Blender's default.
pub(crate) const STEP_S: f32 = 1.0 / 240.0;

/// One moving body with a primitive shape.
pub(crate) fn primitive(shape: CollisionShape, size: Vec3) -> Passport {
    let mut body = Body { name: "Thing".into(), ..Body::default() };
    body.shape.collision_shape = shape;
    body.shape.bound_box = Bounds { min: -size / 2.0, max: size / 2.0 };
    Passport { bodies: vec![body], ..Passport::default() }
}

pub(crate) fn cube() -> Passport {
    primitive(CollisionShape::Box, Vec3::ONE)
}

/// One moving body whose shape is made from a mesh.
pub(crate) fn meshed(
    shape: CollisionShape,
    vertices: Vec<Vec3>,
    triangles: &[[u32; 3]],
) -> Passport {
    let mut passport = primitive(shape, Vec3::ONE);
    passport.bodies[0].shape.mesh = Some(0);
    passport.meshes.push(Mesh { name: "Thing".into(), vertices, triangles: triangles.to_vec() });
    passport
}

pub(crate) fn hull(vertices: Vec<Vec3>) -> Passport {
    meshed(CollisionShape::ConvexHull, vertices, &[])
}

pub(crate) fn box_corners(size: Vec3) -> Vec<Vec3> {
    Bounds { min: -size / 2.0, max: size / 2.0 }.corners().to_vec()
}

/// A cube of 1 kg, one metre along X from a passive one. The constraint is on that one.
pub(crate) fn joined(kind: ConstraintType, set: impl FnOnce(&mut Constraint)) -> Passport {
    let mut passport = cube();
    passport.bodies[0].placement.location = vec3(1.0, 0.0, 0.0);
    passport.bodies.insert(0, Body { kind: BodyType::Passive, ..Body::default() });
    let end = |body| Some(End { name: String::new(), body: Some(body), in_world: true });
    let mut constraint =
        Constraint { kind, object1: end(0), object2: end(1), ..Constraint::default() };
    set(&mut constraint);
    passport.constraints.push(constraint);
    passport
}

pub(crate) fn translated(passport: &Passport) -> Translation {
    let translation = translate(passport, Options::default()).unwrap();
    assert!(translation.plan.is_savable());
    translation
}

pub(crate) fn plan(passport: &Passport) -> Plan {
    translated(passport).plan
}

pub(crate) fn codes(translation: &Translation) -> Vec<&str> {
    translation.notes.iter().map(|note| note.code).collect()
}

/// How far the first body's colliders reach from its origin, along a direction of Blender's.
pub(crate) fn reach(plan: &Plan, blender: Vec3) -> f32 {
    let direction = vec3(-blender.x, blender.z, -blender.y).normalize();
    let reaches = plan.bodies[0].colliders.iter().map(|collider| {
        let own = collider.pose.rotation.conjugate() * direction;
        collider.pose.position.dot(direction)
            + match collider.shape {
                Shape::Box { size } => own.abs().dot(size) / 2.0,
                Shape::Sphere { radius } => radius,
                Shape::Capsule { radius, height } => own.y.abs() * (height / 2.0 - radius) + radius,
                Shape::Mesh { mesh, .. } => {
                    plan.meshes[mesh].vertices.iter().map(|at| at.dot(own)).fold(f32::MIN, f32::max)
                }
            }
    });
    reaches.fold(f32::MIN, f32::max)
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}

#[track_caller]
pub(crate) fn assert_same(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-4), "{found} is not {expected}");
}
