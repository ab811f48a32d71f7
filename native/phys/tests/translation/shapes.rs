//! Colliders, judged by how far they reach in each direction.

use glam::{Quat, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rigforge_phys::passport::{BodyType, CollisionShape, Part, Passport, Placement};
use rigforge_phys::translate::{Options, translate};
use rigforge_plan::{Plan, Shape};

use crate::scene::*;

const MARGIN: f32 = 0.04;

fn shapes(passport: &Passport) -> Vec<Shape> {
    plan(passport).bodies[0].colliders.iter().map(|collider| collider.shape.clone()).collect()
}

/// Evenly over the sphere.
fn directions(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let z = 1.0 - (2 * index + 1) as f32 / count as f32;
        (glam::Vec2::from_angle(index as f32 * 2.399_963) * (1.0 - z * z).sqrt()).extend(z)
    })
}

/// The most that the colliders' reach differs from a formula's.
fn worst_m(plan: &Plan, expected: impl Fn(Vec3) -> f32) -> f32 {
    directions(500).map(|along| (reach(plan, along) - expected(along)).abs()).fold(0.0, f32::max)
}

/// With square faces towards the diagonals, and a point along each axis.
fn octahedron(reach: f32) -> Vec<Vec3> {
    Vec3::AXES.iter().flat_map(|axis| [axis * reach, axis * -reach]).collect()
}

#[test]
fn primitives_take_the_bounding_box_and_sit_on_the_origin() {
    let of = |shape| {
        let mut passport = primitive(shape, vec3(1.0, 2.0, 6.0));
        let bounds = &mut passport.bodies[0].shape.bound_box;
        (bounds.min, bounds.max) = (bounds.min + 5.0, bounds.max + 5.0);
        assert_eq!(plan(&passport).bodies[0].colliders[0].pose.position, Vec3::ZERO);
        shapes(&passport)
    };
    assert_eq!(of(CollisionShape::Box), [Shape::Box { size: vec3(1.0, 6.0, 2.0) }]);
    assert_eq!(of(CollisionShape::Sphere), [Shape::Sphere { radius: 3.0 }]);
    assert_eq!(of(CollisionShape::Capsule), [Shape::Capsule { radius: 1.0, height: 6.0 }]);
}

#[test]
fn a_mirrored_or_uneven_scale_gives_positive_sizes() {
    let of = |shape| {
        let mut passport = primitive(shape, vec3(1.0, 1.0, 3.0));
        passport.bodies[0].scale = vec3(-2.0, -3.0, -4.0);
        shapes(&passport)
    };
    assert_eq!(of(CollisionShape::Box), [Shape::Box { size: vec3(2.0, 12.0, 3.0) }]);
    assert_eq!(of(CollisionShape::Sphere), [Shape::Sphere { radius: 3.0 }]);
    assert_eq!(of(CollisionShape::Capsule), [Shape::Capsule { radius: 1.5, height: 11.0 }]);
}

#[test]
fn a_cylinder_is_round_with_rounded_rims_and_rolls_on_a_capsule_if_it_is_long_enough() {
    let wheel = primitive(CollisionShape::Cylinder, vec3(1.0, 1.0, 0.4));
    let expected = |along: Vec3| along.truncate().length() * 0.46 + along.z.abs() * 0.16 + MARGIN;
    assert!(worst_m(&plan(&wheel), expected) < 0.004);
    assert!(shapes(&wheel).iter().all(|shape| matches!(shape, Shape::Mesh { convex: true, .. })));
    let log = primitive(CollisionShape::Cylinder, vec3(1.0, 1.0, 3.0));
    assert_eq!(shapes(&log)[0], Shape::Capsule { radius: 0.5, height: 3.0 });
}

#[test]
fn a_cone_grows_by_its_margin_though_the_switch_is_off() {
    for margin in [0.0, MARGIN, 0.15] {
        let mut passport = primitive(CollisionShape::Cone, Vec3::ONE);
        passport.bodies[0].shape.collision_margin = margin;
        let made = plan(&passport);
        let sharp = |along: Vec3| (along.truncate().length() - along.z).max(along.z) / 2.0;
        assert!(worst_m(&made, |along| sharp(along) + margin) < 0.006, "{margin}");
        assert_near(reach(&made, -Vec3::Z), 0.5 + margin, 1e-5);
    }
}

#[test]
fn a_hull_keeps_its_faces_and_is_rounded_by_four_centimetres_whatever_the_field_says() {
    let mut passport = hull(octahedron(0.5));
    passport.bodies[0].shape.collision_margin = 0.2;
    let made = plan(&passport);
    let core = 0.5 - MARGIN * 3_f32.sqrt();
    assert!(worst_m(&made, |along| along.abs().max_element() * core + MARGIN) < 0.002);
    assert_near(reach(&made, Vec3::ONE), 0.5 / 3_f32.sqrt(), 1e-5);

    passport.bodies[0].scale = Vec3::splat(2.0);
    assert_near(reach(&plan(&passport), Vec3::ONE), 1.0 / 3_f32.sqrt(), 1e-5);
}

#[test]
fn a_hull_thinner_than_eight_centimetres_stays_sharp() {
    let made = plan(&hull(octahedron(0.06)));
    assert!(worst_m(&made, |along| along.abs().max_element() * 0.06) < 1e-6);
}

#[test]
fn with_margin_on_a_hull_grows_by_it_after_the_scale() {
    let mut passport = hull(octahedron(0.25));
    passport.bodies[0].scale = Vec3::splat(2.0);
    (passport.bodies[0].shape.use_margin, passport.bodies[0].shape.collision_margin) = (true, 0.05);
    assert!(worst_m(&plan(&passport), |along| along.abs().max_element() * 0.5 + 0.05) < 0.003);
}

#[test]
fn a_hull_that_is_a_box_becomes_one_where_its_mesh_is() {
    let passport = hull(box_corners(vec3(1.0, 2.0, 3.0)).iter().map(|at| at + Vec3::Z).collect());
    let [collider] = &plan(&passport).bodies[0].colliders[..] else { panic!("several") };
    let Shape::Box { size } = collider.shape else { panic!("no box") };
    assert_same(size, vec3(1.0, 3.0, 2.0));
    assert_same(collider.pose.position, Vec3::Y);
}

#[test]
fn a_hull_gets_spheres_to_rock_on_only_if_it_starts_off_its_faces() {
    let mut passport = hull(octahedron(0.5));
    assert_eq!(shapes(&passport)[1..], vec![Shape::Sphere { radius: MARGIN }; 4]);
    passport.bodies[0].placement.rotation = Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Z);
    assert_eq!(shapes(&passport).len(), 1);
}

#[test]
fn a_dense_sphere_is_reduced_to_what_physx_takes_with_its_error_stated() {
    for count in [500, 5000] {
        let translation = translated(&hull(directions(count).map(|at| at * 0.5).collect()));
        let mesh = &translation.plan.meshes[0];
        assert!(mesh.vertices.len() <= 128 && mesh.triangles.len() <= 255);
        assert_eq!(codes(&translation), ["phys-hull-reduced"]);
        let before_unit = translation.notes[0].message.split(" mm").next().unwrap();
        let stated_mm: f32 = before_unit.rsplit(' ').next().unwrap().parse().unwrap();
        let found_mm = worst_m(&translation.plan, |_| 0.5) * 1000.0;
        assert_near(stated_mm, found_mm, 4.0);
        assert!(found_mm < 22.0, "{found_mm}");
    }
}

#[test]
fn a_plane_on_convex_hull_is_a_thin_box_and_a_disc_a_sheet() {
    let mut plane = hull(box_corners(vec3(20.0, 20.0, 0.0)));
    plane.bodies[0].kind = BodyType::Passive;
    assert_eq!(shapes(&plane), [Shape::Box { size: vec3(20.0, 0.001, 20.0) }]);
    plane.meshes[0].vertices = octahedron(20.0)[..4].to_vec();
    assert_eq!(shapes(&plane), [Shape::Mesh { mesh: 0, convex: false }]);
    assert_near(reach(&plan(&plane), Vec3::Z), 0.0, 0.001);
}

#[test]
fn bodies_with_the_same_shape_share_its_mesh() {
    let mut passport = hull(octahedron(0.5));
    passport.bodies = vec![passport.bodies[0].clone(); 50];
    assert_eq!(plan(&passport).meshes.len(), 1);
}

/// A passive sheet that faces up, under moving bodies of these shapes.
fn sheet_under(movers: &[CollisionShape]) -> Passport {
    let mut passport =
        meshed(CollisionShape::Mesh, vec![Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]]);
    passport.bodies[0].kind = BodyType::Passive;
    passport
        .bodies
        .extend(movers.iter().map(|&shape| primitive(shape, Vec3::ONE).bodies.remove(0)));
    passport
}

#[test]
fn a_passive_mesh_stays_concave_and_collides_on_both_sides_of_its_margin() {
    let made = plan(&sheet_under(&[CollisionShape::Box]));
    assert_eq!(made.bodies[0].colliders[0].shape, Shape::Mesh { mesh: 0, convex: false });
    let mesh = &made.meshes[0];
    let sides = mesh.triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize]);
        ((b - a).cross(c - a).y, (a.y * 100.0).round())
    });
    assert_eq!(Vec::from_iter(sides), [(1.0, 4.0), (-1.0, -4.0)]);
}

#[test]
fn spheres_lie_on_a_mesh_itself_and_a_mixture_gets_a_note() {
    use CollisionShape::{Box, Sphere};
    let alone = translated(&sheet_under(&[Sphere]));
    assert_eq!((reach(&alone.plan, Vec3::Z), codes(&alone)), (0.0, vec![]));
    assert_eq!(codes(&translated(&sheet_under(&[Sphere, Box]))), ["phys-mesh-margin"]);
}

/// Two cubes with a gap of a metre between them, as one mesh.
fn dumbbell() -> Passport {
    let (corners, faces) = parry3d::shape::Cuboid::new(Vec3::splat(0.5)).to_trimesh();
    let vertices =
        [-Vec3::X, Vec3::X].into_iter().flat_map(|by| corners.iter().map(move |at| at + by));
    let faces = [0, 8].iter().flat_map(|by| faces.iter().map(move |face| face.map(|at| at + by)));
    meshed(CollisionShape::Mesh, vertices.collect(), &Vec::from_iter(faces))
}

#[test]
fn a_moving_mesh_becomes_its_hull_or_convex_pieces_where_asked() {
    let spans_the_gap = |plan: &Plan| {
        plan.meshes.iter().any(|mesh| {
            [1.0, -1.0].iter().all(|side| mesh.vertices.iter().any(|at| at.x * side > 0.4))
        })
    };
    let whole = translated(&dumbbell());
    assert!(spans_the_gap(&whole.plan) && codes(&whole).contains(&"phys-mesh-convex"));

    let cut = translate(&dumbbell(), Options { decompose: true, ..Options::default() }).unwrap();
    assert!(!spans_the_gap(&cut.plan) && codes(&cut).contains(&"phys-mesh-decomposed"));
    assert!(worst_m(&cut.plan, |along| along.abs().dot(vec3(1.5, 0.5, 0.5)) + MARGIN) < 0.01);
}

#[test]
fn a_moving_mesh_that_is_flat_or_has_no_area_still_gets_colliders() {
    for (tip, decompose) in [(Vec3::Y, true), (Vec3::X * 0.5, true), (Vec3::Y, false)] {
        let passport = meshed(CollisionShape::Mesh, vec![Vec3::ZERO, Vec3::X, tip], &[[0, 1, 2]]);
        let made = translate(&passport, Options { decompose, ..Options::default() }).unwrap().plan;
        assert_near(reach(&made, Vec3::X), 1.0 + MARGIN, 0.005);
    }
}

#[test]
fn a_compound_has_its_childrens_shapes_under_its_own_scale_but_not_theirs() {
    let mut passport = primitive(CollisionShape::Compound, Vec3::splat(50.0));
    let part = |shape, size, location, rotation| Part {
        name: String::new(),
        placement: Placement { location, rotation },
        scale: Vec3::ONE,
        shape: primitive(shape, size).bodies.remove(0).shape,
    };
    let upright = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    passport.bodies[0].shape.parts = vec![
        part(CollisionShape::Box, vec3(4.0, 1.0, 1.0), Vec3::Z, upright),
        part(CollisionShape::Sphere, Vec3::ONE, Vec3::Y * 2.0, Quat::IDENTITY),
    ];
    let reaches = |passport: &Passport| Vec3::AXES.map(|axis| reach(&plan(passport), axis)).into();
    assert_same(reaches(&passport), vec3(0.5, 2.5, 3.0));
    assert_eq!(codes(&translated(&passport)), [""; 0]);

    passport.bodies[0].scale = Vec3::splat(2.0);
    passport.bodies[0].shape.parts[1].scale = Vec3::splat(9.0);
    assert_same(reaches(&passport), vec3(1.0, 5.0, 6.0));
    assert_eq!(codes(&translated(&passport)), ["phys-part-scaled"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    /// On a coarse grid, points often coincide or lie in a line or a plane.
    #[test]
    fn any_points_give_colliders_within_their_own_reach(
        cells in prop::collection::vec([-2..3_i8, -2..3_i8, -2..3_i8], 1..12),
        size in [0..4_usize, 0..4_usize, 0..4_usize],
        is_passive: bool,
    ) {
        let size = Vec3::from(size.map(|index| [0.0, 0.002, 0.1, 5.0][index]));
        let points = Vec::from_iter(cells.iter().map(|cell| Vec3::from(cell.map(f32::from)) * size));
        let mut passport = hull(points.clone());
        if is_passive {
            passport.bodies[0].kind = BodyType::Passive;
        }
        let made = plan(&passport);
        for along in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let own = points.iter().map(|point| point.dot(along)).fold(f32::MIN, f32::max);
            prop_assert!(reach(&made, along) <= own + 0.004 + 0.012 * size.length());
        }
    }
}
