//! Bodies and their shapes.

use glam::{Mat3, Vec3};
use rigforge_rig::Diagnostic;

use super::about;
use crate::passport::{Body, CollisionShape, Passport, Shape, Track};

/// Sizes within this share of each other count as the same.
const ALIKE: f32 = 0.01;
const PLACEMENT_PATHS: [&str; 3] = ["location", "rotation_", "delta_"];

pub(super) fn refuse(passport: &Passport, refusals: &mut Vec<Diagnostic>) {
    let mut refuse = adder(passport, refusals);
    refuse(
        &|body| any_shape(&body.shape, &|shape| needs_mesh(shape) && shape.mesh.is_none()),
        Diagnostic::new(
            "shape-needs-mesh",
            "A Convex Hull or Mesh shape needs a mesh object",
            "Convert it to a mesh, or choose another shape",
        ),
    );
    refuse(
        &|body| any_shape(&body.shape, &|shape| is_empty(passport, shape)),
        Diagnostic::new(
            "shape-empty",
            "Its shape has no size, no vertices, no faces or no children to be made from",
            "Give it some, or choose another shape",
        ),
    );
    refuse(
        &|body| body.scale.abs().min_element() < 1e-6,
        Diagnostic::new("zero-scale", "It is scaled to nothing", "Give each axis a scale"),
    );
}

pub(super) fn note(passport: &Passport, notes: &mut Vec<Diagnostic>) {
    note_bounces(passport, notes);
    note_box_hulls(passport, notes);
    note_shapes(passport, notes);
    note_keys_and_sleep(passport, notes);
}

fn note_bounces(passport: &Passport, notes: &mut Vec<Diagnostic>) {
    let mut restitutions = Vec::from_iter(passport.bodies.iter().map(|body| body.restitution));
    restitutions.sort_by(|a, b| b.total_cmp(a));
    let [highest, next, ..] = restitutions[..] else { return };
    // With the liveliest body other than itself.
    let bounce = |body: &Body| match body.is_dynamic() {
        true => body.restitution * if body.restitution == highest { next } else { highest },
        false => 0.0,
    };
    let mut note = adder(passport, notes);
    note(
        &|body| bounce(body) > 0.0,
        Diagnostic::new(
            "bounce-lasts-longer",
            "Blender's bounces weaken as they slow and Unity's do not, so it rests a little later",
            "Where later bounces matter more than the first, lower its Bounciness",
        ),
    );
    note(
        &|body| bounce(body) >= 1.0,
        Diagnostic::new(
            "bounce-gains-height",
            "With both at a Bounciness of 1 it rises higher than it fell, which Unity cannot do",
            "Lower one of the two",
        ),
    );
}

fn note_box_hulls(passport: &Passport, notes: &mut Vec<Diagnostic>) {
    let is_box_hull = |body: &Body| body.is_dynamic() && is_box_hull(passport, &body.shape);
    let is_fixed_box =
        |body: &&Body| !body.is_dynamic() && body.shape.collision_shape == CollisionShape::Box;
    let fixed_boxes = Vec::from_iter(passport.bodies.iter().filter(is_fixed_box));
    adder(passport, notes)(
        &|body| is_box_hull(body) && fixed_boxes.iter().any(|other| body.collides_with(other)),
        Diagnostic::new(
            "hull-on-box",
            "It is a box set to Convex Hull, which Blender slides over a Box in a way of its own",
            "Set its Shape to Box too",
        ),
    );
    let bodies = passport.bodies.iter().zip(&passport.recording.tracks);
    let dropped = bodies.filter(|(body, track)| is_box_hull(body) && drops_turned(passport, track));
    notes.extend(about(
        dropped.map(|(body, _)| &body.name),
        Diagnostic::new(
            "hull-dropped-turned",
            "It is a box set to Convex Hull that lands on an edge or corner, and may settle \
             differently in Unity",
            "Set its Shape to Box",
        ),
    ));
}

fn note_shapes(passport: &Passport, notes: &mut Vec<Diagnostic>) {
    let mut note = adder(passport, notes);
    note(
        &|body| {
            let is_cone = |shape: &Shape| shape.collision_shape == CollisionShape::Cone;
            body.is_dynamic() && any_shape(&body.shape, &is_cone)
        },
        Diagnostic::new(
            "cone-rolls-apart",
            "Unity has no cone, and the hull that stands for one rolls differently on its rim",
            "Expect centimetres within a second, or choose another shape",
        ),
    );
    note(
        &|body| any_shape(&body.shape, &|shape| shape.modifiers_change_mesh),
        Diagnostic::new(
            "modifiers-not-in-shape",
            "The model has all its modifiers, but in both engines it collides without some",
            "Set the shape's Source to Final",
        ),
    );
    note(
        &|body| body.shape.collision_shape == CollisionShape::Mesh && body.shape.use_deform,
        Diagnostic::new(
            "shape-deforms",
            "Its shape deforms in Blender, and keeps that of the first frame in Unity",
            "Turn Deforming off, or split it into animated bodies",
        ),
    );
    note(
        &|body| any_shape(&body.shape, &is_off_centre),
        Diagnostic::new(
            "origin-off-centre",
            "Its shape is centred on its origin in both engines, and its mesh is not",
            "If that is not meant, use Object > Set Origin > Origin to Geometry",
        ),
    );
    note(
        &|body| body.is_dynamic() && !body.scale.abs().abs_diff_eq(Vec3::ONE, ALIKE),
        Diagnostic::new(
            "scale-not-applied",
            "Blender gives a scaled body the inertia of its unscaled shape, and so does Unity",
            "If that is not meant, use Object > Apply > Scale",
        ),
    );
    note(
        &|body| body.shear > ALIKE,
        Diagnostic::new(
            "body-sheared",
            "A parent's uneven scale shears its model, and in neither engine its shape",
            "Apply the parent's scale",
        ),
    );
}

fn note_keys_and_sleep(passport: &Passport, notes: &mut Vec<Diagnostic>) {
    let mut note = adder(passport, notes);
    note(
        &|body| !body.switches.is_empty(),
        Diagnostic::new(
            "body-switch-keyed",
            "Dynamic or Animated is keyed, and Unity keeps it as on the first frame. A body that \
             starts Animated or not Dynamic is not judged, even once it is let go",
            "Set Rigidbody.isKinematic from a script at that moment",
        ),
    );
    note(
        &|body| {
            let mut settings = body.keyed.iter().filter_map(|it| it.strip_prefix("rigid_body."));
            settings.any(|setting| !["enabled", "kinematic"].contains(&setting))
                || body.keyed.iter().any(|path| path == "scale")
        },
        Diagnostic::new(
            "body-setting-keyed",
            "Its scale or a Rigid Body setting is keyed, and Unity keeps the first frame's value",
            "Change it from a script",
        ),
    );
    note(
        &|body| {
            let places = |path: &String| PLACEMENT_PATHS.iter().any(|it| path.starts_with(it));
            !body.kinematic && body.switches.is_empty() && body.keyed.iter().any(places)
        },
        Diagnostic::new(
            "keys-ignored",
            "It has keys but Animated is off, so neither engine's simulation follows them",
            "Turn Animated on if it should move by them",
        ),
    );
    note(
        &|body| body.is_dynamic() && body.use_deactivation,
        Diagnostic::new(
            "body-may-sleep",
            "Deactivation lets it sleep in Blender, and a prefab holds no such setting",
            "Turn Deactivation off, or call Rigidbody.Sleep from a script",
        ),
    );
}

/// Adds a message about the bodies that a test holds for.
fn adder<'a>(
    passport: &'a Passport,
    messages: &'a mut Vec<Diagnostic>,
) -> impl FnMut(&dyn Fn(&Body) -> bool, Diagnostic) + 'a {
    |applies, message| {
        let bodies = passport.bodies.iter().filter(|body| applies(body));
        messages.extend(about(bodies.map(|body| &body.name), message));
    }
}

fn any_shape(shape: &Shape, test: &dyn Fn(&Shape) -> bool) -> bool {
    test(shape) || shape.parts.iter().any(|part| any_shape(&part.shape, test))
}

fn needs_mesh(shape: &Shape) -> bool {
    matches!(shape.collision_shape, CollisionShape::ConvexHull | CollisionShape::Mesh)
}

fn is_empty(passport: &Passport, shape: &Shape) -> bool {
    let mesh = shape.mesh.map(|mesh| &passport.meshes[mesh]);
    match shape.collision_shape {
        CollisionShape::Compound => shape.parts.is_empty(),
        CollisionShape::ConvexHull => mesh.is_some_and(|mesh| mesh.vertices.is_empty()),
        CollisionShape::Mesh => mesh.is_some_and(|mesh| mesh.triangles.is_empty()),
        _ => shape.bound_box.size() == Vec3::ZERO,
    }
}

fn is_off_centre(shape: &Shape) -> bool {
    let bounds = shape.bound_box;
    !needs_mesh(shape)
        && shape.collision_shape != CollisionShape::Compound
        && bounds.min.midpoint(bounds.max).length() > ALIKE * bounds.size().max_element()
}

/// Whether it is a Convex Hull with a vertex in each corner of its bounding box.
fn is_box_hull(passport: &Passport, shape: &Shape) -> bool {
    let Some(mesh) = shape.mesh.filter(|_| shape.collision_shape == CollisionShape::ConvexHull)
    else {
        return false;
    };
    let near = ALIKE * shape.bound_box.size().min_element();
    let vertices = &passport.meshes[mesh].vertices;
    let is_taken = |corner: Vec3| vertices.iter().any(|vertex| vertex.distance(corner) <= near);
    shape.bound_box.corners().into_iter().all(is_taken)
}

/// Whether it starts in free fall with no face level.
fn drops_turned(passport: &Passport, track: &Track) -> bool {
    const FRAMES: usize = 2;
    let gravity = passport.recording.gravity;
    let time_s = FRAMES as f32 * passport.world.time_scale / passport.world.fps;
    let down = gravity.normalize_or_zero();
    let fall = (track.at(FRAMES).location - track.at(0).location).dot(down);
    let axes = Mat3::from_quat(track.at(0).rotation.normalize());
    fall > 0.9 * gravity.length() * time_s * time_s / 2.0
        && (axes.transpose() * down).abs().max_element() < 1.0 - ALIKE
}
