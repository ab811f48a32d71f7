//! Each rule of the translation against Blender's recording, and what only an engine can show.

use glam::{Vec3, vec3};
use rigforge_phys::compare::{Comparison, Gravity, Span, Yardstick};
use rigforge_phys::passport::{
    Body, BodyType, Bounds, CollisionShape, Constraint, ConstraintType, End, Mesh, Passport,
};
use rigforge_phys::translate::{Options, Rules, Translation, translate};
use rigforge_phys::tune::{Property, Tuner};
use rigforge_physx::play;
use rigforge_plan::{Friction, Plan, Pose, Run};

const GALLERY: &[u8] = include_bytes!("../../../tests/fixtures/phys/gallery.passport.json");
const BOUNCE: &[u8] = include_bytes!("../../../tests/fixtures/phys/bounce.passport.json");

fn compare(passport: &Passport, translation: &Translation, gravity: Gravity) -> Comparison {
    let yardstick = Yardstick::new(passport);
    let run = yardstick.run(&translation.plan, gravity, Span::Judged);
    yardstick.compare(gravity, &run, &translation.constraint_of_joint, &play(&run))
}

/// The names of the gallery's bodies and constraints that miss.
fn misses(rules: Rules) -> Vec<String> {
    let passport = Passport::from_bytes(GALLERY).unwrap();
    let translation = translate(&passport, Options { rules, ..Options::default() }).unwrap();
    let Comparison { bodies, breaks, .. } = compare(&passport, &translation, Gravity::AsSet);
    assert!(bodies.len() > 30 && breaks.len() == 2);
    let bodies = bodies.into_iter().filter(|body| !body.passed()).map(|body| body.name);
    bodies.chain(breaks.into_iter().filter(|it| !it.passed).map(|it| it.name)).collect()
}

#[test]
fn every_shape_and_constraint_moves_as_in_blender() {
    assert_eq!(misses(Rules::default()), [""; 0]);
}

#[test]
fn without_a_rule_its_exhibit_misses() {
    let all = Rules::default();
    for (exhibit, rules) in [
        ("swing scaled", Rules { bullet_inertia: false, ..all }),
        ("swing MESH", Rules { bullet_inertia: false, ..all }),
        ("rock", Rules { smooth_rolling: false, ..all }),
        ("drum", Rules { smooth_rolling: false, ..all }),
        ("drum", Rules { friction: Friction::Patch, ..all }),
        ("rider", Rules { tilting_grip: 1.0, ..all }),
        ("on mesh", Rules { mesh_margins: false, ..all }),
        ("outside", Rules { bullet_limits: false, ..all }),
        ("stiff spring", Rules { bullet_springs: false, ..all }),
        ("three slides", Rules { several_joints: false, ..all }),
        ("turn spring", Rules { several_joints: false, ..all }),
        ("lifted", Rules { leading_keys: false, ..all }),
    ] {
        assert!(misses(rules).contains(&exhibit.to_owned()), "{exhibit}");
    }
}

#[test]
fn tuning_finds_the_bounce_of_one_drop() {
    let passport = Passport::from_bytes(BOUNCE).unwrap();
    let untuned = translate(&passport, Options::default()).unwrap();
    assert!(!compare(&passport, &untuned, Gravity::AsSet).passed);
    let mut tuner = Tuner::new(&passport, &Yardstick::new(&passport), untuned);
    while let Some(run) = tuner.ask() {
        tuner.tell(&play(&run));
    }
    let tuned = tuner.finish();
    assert!(tuned.changes.iter().any(|change| change.property == Property::Bounciness));
    for gravity in [Gravity::AsSet, Gravity::Tilted] {
        assert!(compare(&passport, &tuned.translation, gravity).passed);
    }
}

fn body(shape: CollisionShape, size: Vec3, at: Vec3, kind: BodyType) -> Body {
    let mut body = Body { kind, linear_damping: 0.0, angular_damping: 0.0, ..Body::default() };
    body.placement.location = at;
    body.shape.collision_shape = shape;
    body.shape.bound_box = Bounds { min: -size / 2.0, max: size / 2.0 };
    body
}

fn floor() -> Body {
    body(CollisionShape::Box, vec3(100.0, 100.0, 1.0), Vec3::Z * -0.5, BodyType::Passive)
}

/// The last body on each step of a second.
fn path(plan: Plan) -> Vec<Pose> {
    let bodies = plan.bodies.len();
    let poses = play(&Run { plan, frames: 240, steps_per_frame: 1 }).poses;
    poses.into_iter().skip(bodies - 1).step_by(bodies).collect()
}

/// Of the last body after a second, in rad/s: as translated, and under Unity's default cap.
fn spins(passport: &Passport) -> [f32; 2] {
    let uncapped = translate(passport, Options::default()).unwrap().plan;
    let mut capped = uncapped.clone();
    capped.bodies.iter_mut().for_each(|body| body.rigidbody.max_angular_velocity = 50.0);
    [uncapped, capped]
        .map(path)
        .map(|path| path[239].rotation.angle_between(path[240].rotation) * 240.0)
}

#[test]
fn a_small_ball_rolling_fast_is_not_slowed_by_unitys_cap() {
    let ball = body(CollisionShape::Sphere, Vec3::splat(0.02), Vec3::Z * 0.01, BodyType::Active);
    let mut passport = Passport { bodies: vec![floor(), ball], ..Passport::default() };
    passport.world.gravity.x = 2.8;
    // Rolling, it gains five sevenths of that each second: 2 m/s on a radius of 1 cm.
    let [spin, capped] = spins(&passport);
    assert!((spin - 200.0).abs() < 4.0 && capped < 60.0, "{spin} {capped}");
}

#[test]
fn a_fast_motor_is_not_slowed_by_unitys_cap() {
    let wheel = body(CollisionShape::Sphere, Vec3::ONE, Vec3::Z * 20.0, BodyType::Active);
    let end = |body| Some(End { name: String::new(), body: Some(body), in_world: true });
    let kind = ConstraintType::Motor;
    let mut motor = Constraint { kind, object1: end(0), object2: end(1), ..Constraint::default() };
    (motor.motor_ang.use_motor, motor.motor_ang.target_velocity) = (true, 200.0);
    motor.motor_ang.max_impulse = 50.0;
    let (bodies, constraints) = (vec![floor(), wheel], vec![motor]);
    let [spin, capped] = spins(&Passport { bodies, constraints, ..Passport::default() });
    assert!((spin - 200.0).abs() < 1.0 && capped < 60.0, "{spin} {capped}");
}

#[test]
fn a_stop_undoes_a_fifth_of_an_overshoot_in_a_step_and_leaves_that_speed() {
    let block = body(CollisionShape::Box, Vec3::ONE, Vec3::Z * 20.0, BodyType::Active);
    let end = |body| Some(End { name: String::new(), body: Some(body), in_world: true });
    let kind = ConstraintType::Slider;
    let mut rail = Constraint { kind, object1: end(0), object2: end(1), ..Constraint::default() };
    rail.placement = block.placement;
    (rail.lin[0].use_limit, rail.lin[0].lower, rail.lin[0].upper) = (true, 0.2, 3.0);
    let (bodies, constraints) = (vec![floor(), block], vec![rail]);
    let passport = Passport { bodies, constraints, ..Passport::default() };
    let path = path(translate(&passport, Options::default()).unwrap().plan);
    let way_m = path[25].position.distance(path[0].position);
    assert!((way_m - 25.0 * 0.04).abs() < 3e-5, "{way_m}");
}

fn with_mesh(shape: CollisionShape, at: Vec3, mesh: Mesh) -> Passport {
    let mut thing = body(shape, Vec3::ONE, at, BodyType::Active);
    thing.shape.mesh = Some(0);
    Passport { bodies: vec![floor(), thing], meshes: vec![mesh], ..Passport::default() }
}

#[test]
fn a_ball_falls_into_a_moving_trough_only_once_that_is_decomposed() {
    // A U, two metres wide and one high, drawn along Y.
    let outline = [
        (-1.0, 0.0),
        (1.0, 0.0),
        (1.0, 1.0),
        (0.7, 1.0),
        (0.7, 0.3),
        (-0.7, 0.3),
        (-0.7, 1.0),
        (-1.0, 1.0),
    ];
    let ring = |y: f32| outline.map(|(x, z)| vec3(x, y, z));
    let cap = [[0, 1, 4], [1, 2, 4], [2, 3, 4], [0, 4, 5], [0, 5, 7], [5, 6, 7]];
    let sides =
        (0..8).map(|a| (a, (a + 1) % 8)).flat_map(|(a, b)| [[a, a + 8, b], [b, a + 8, b + 8]]);
    let triangles = cap.into_iter().chain(cap.map(|[a, b, c]| [a + 8, c + 8, b + 8])).chain(sides);
    let vertices = [ring(-1.0), ring(1.0)].concat();
    let trough = Mesh { vertices, triangles: triangles.collect(), ..Mesh::default() };
    let mut passport = with_mesh(CollisionShape::Mesh, Vec3::ZERO, trough);
    passport.bodies[1].shape.collision_margin = 0.0;
    passport.bodies.push(body(
        CollisionShape::Sphere,
        Vec3::splat(0.2),
        Vec3::Z * 1.2,
        BodyType::Active,
    ));
    let rests_at = |decompose| {
        let plan = translate(&passport, Options { decompose, ..Options::default() }).unwrap().plan;
        path(plan)[240].position.y
    };
    assert!((rests_at(false) - 1.1).abs() < 0.005);
    assert!((rests_at(true) - 0.4).abs() < 0.05, "{}", rests_at(true));
}

#[test]
fn a_flat_hull_stops_a_ball_from_either_side() {
    let vertices = vec![Vec3::X * 9.0, Vec3::Y * 9.0, Vec3::X * -9.0, Vec3::Y * -9.0];
    let disc = Mesh { vertices, ..Mesh::default() };
    for side in [1.0, -1.0] {
        let mut passport = with_mesh(CollisionShape::ConvexHull, Vec3::Z * 20.0, disc.clone());
        passport.bodies[1].kind = BodyType::Passive;
        let start = vec3(1.0, 2.0, 20.0 + side);
        passport.bodies.push(body(CollisionShape::Sphere, Vec3::ONE, start, BodyType::Active));
        passport.world.gravity *= side;
        let end = path(translate(&passport, Options::default()).unwrap().plan)[240].position;
        assert!((end.y - 20.0 - side / 2.0).abs() < 0.002, "{end}");
    }
}

#[test]
fn physx_cooks_hulls_that_are_flat_thin_tiny_or_huge() {
    let extents = [0.0, 0.0005, 0.02, 1.0, 300.0];
    let sizes = (0..125).map(|it| vec3(extents[it % 5], extents[it / 5 % 5], extents[it / 25]));
    for size in sizes {
        let point =
            |index: u8| (Vec3::splat(index.into()) * vec3(1.3, 2.9, 4.7)).map(f32::sin) * size;
        let mesh = Mesh { vertices: (0..20).map(point).collect(), ..Mesh::default() };
        let mut passport = with_mesh(CollisionShape::ConvexHull, Vec3::Z * 400.0, mesh);
        passport.bodies[1].shape.bound_box = Bounds { min: -size, max: size };
        for shape in [CollisionShape::ConvexHull, CollisionShape::Cylinder, CollisionShape::Cone] {
            passport.bodies[1].shape.collision_shape = shape;
            let plan = translate(&passport, Options::default()).unwrap().plan;
            let fallen = play(&Run { plan, frames: 1, steps_per_frame: 1 }).poses[3];
            assert!(fallen.position.y < 400.0, "{shape:?} of {size}");
        }
    }
}
