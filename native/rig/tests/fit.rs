//! Capsules around random and degenerate shapes.

use glam::{Affine3A, Quat, Vec3};
use parry3d::query::PointQuery;
use parry3d::shape::{Capsule as ParryCapsule, Cuboid, Segment};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rigforge_rig::fit::{self, Triangle};
use rigforge_rig::{Capsule, Random};

fn faces_of((corners, faces): (Vec<Vec3>, Vec<[u32; 3]>), place: Affine3A) -> Vec<Triangle> {
    faces
        .iter()
        .map(|face| face.map(|corner| place.transform_point3(corners[corner as usize])))
        .collect()
}

fn cuboid(half_extents: Vec3, center: Vec3) -> Vec<Triangle> {
    faces_of(Cuboid::new(half_extents).to_trimesh(), Affine3A::from_translation(center))
}

fn holds(capsule: &Capsule, point: Vec3, slack: f32) -> bool {
    Segment::new(capsule.a, capsule.b).distance_to_local_point(point, true)
        <= capsule.radius + slack
}

#[test]
fn a_capsules_mesh_gives_that_capsule_with_no_air() {
    let place = Affine3A::from_rotation_translation(Quat::from_scaled_axis(Vec3::ONE), Vec3::X);
    let faces = faces_of(ParryCapsule::new_y(0.5, 0.1).to_trimesh(32, 16), place);
    let [capsule] = fit::capsules_around(&faces, 4)[..] else { panic!("no cut saves anything") };
    assert!(
        (capsule.radius - 0.1).abs() < 0.001 && (capsule.length() - 1.0).abs() < 0.005,
        "{capsule:?}"
    );
    assert!(fit::air_p95(&[capsule], &faces) < 0.002);
    let fat = Capsule { radius: 0.15, ..capsule };
    assert!((fit::air_p95(&[fat], &faces) - 0.05).abs() < 0.003);
}

#[test]
fn a_hammer_is_cut_and_a_rod_is_not() {
    let handle = cuboid(Vec3::new(0.02, 0.5, 0.02), Vec3::ZERO);
    assert_eq!(fit::capsules_around(&handle, 4).len(), 1);
    let hammer = [handle, cuboid(Vec3::new(0.15, 0.05, 0.05), Vec3::Y * 0.5)].concat();
    let volume =
        |most: usize| fit::capsules_around(&hammer, most).iter().map(Capsule::volume).sum::<f32>();
    assert!(volume(2) < 0.25 * volume(1), "{} and {}", volume(2), volume(1));
}

#[test]
fn a_stray_point_does_not_grow_a_capsule_around_most() {
    let mut random = Random::new(1);
    let mut points: Vec<Vec3> = (0..2000).map(|_| random.direction() * 0.1).collect();
    points.push(Vec3::X);
    let capsule = fit::capsule_around_most(&points, 0.95);
    assert!((capsule.radius - 0.1).abs() < 0.003 && capsule.length() < 0.01, "{capsule:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    /// Corners lie on a coarse lattice, so flat shapes, lines, points and ties are common.
    #[test]
    fn every_face_is_held_whole(seed: u64, count in 1_usize..12, size in prop::array::uniform3(1_usize..6), unit in prop::sample::select(&[1e-3, 0.1, 100.0][..])) {
        let (mut random, unit): (_, f32) = (Random::new(seed), unit);
        let turn = [Quat::IDENTITY, Quat::from_scaled_axis(random.in_ball())][random.index(2)];
        let mut corner = || turn * Vec3::from_array(size.map(|steps| random.index(steps) as f32)) * unit;
        let faces: Vec<Triangle> = (0..count).map(|_| [corner(), corner(), corner()]).collect();
        let capsules = fit::capsules_around(&faces, 4);
        prop_assert!((1..=4).contains(&capsules.len()) && capsules.iter().all(Capsule::is_valid));
        prop_assert!(fit::air_p95(&capsules, &faces).is_finite());
        for &[a, b, c] in &faces {
            for _ in 0..30 {
                let point = a.lerp(b.lerp(c, random.unit()), random.unit());
                prop_assert!(capsules.iter().any(|capsule| holds(capsule, point, 1e-4 * unit)), "{point}");
            }
        }
    }
}
