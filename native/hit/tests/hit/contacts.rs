//! The sweep against parry's distances, on random shapes in random motion.

use glam::{Affine3A, Quat, Vec3};
use parry3d::math::Pose;
use parry3d::shape::{Cuboid, SharedShape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rigforge_hit::measure::{Performance, Staging};
use rigforge_hit::world::Shape;
use rigforge_rig::{Capsule, Random};

use crate::arena::{Arena, playing, sword_tip};
use crate::characters::fighter;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

/// parry's distance between a capsule and a shape with a rigid pose. 0 where they overlap.
pub(crate) fn gap(capsule: &Capsule, shape: &Shape, pose: &Affine3A) -> f32 {
    let local = capsule.transformed(&pose.inverse());
    let (other, at, radius) = match *shape {
        Shape::Capsule(other) => (SharedShape::segment(other.a, other.b), Vec3::ZERO, other.radius),
        Shape::Box { center, half_extents } => {
            (SharedShape::new(Cuboid::new(half_extents)), center, 0.0)
        }
    };
    let axis = SharedShape::segment(local.a, local.b);
    let between =
        parry3d::query::distance(&Pose::IDENTITY, &*axis, &Pose::from_translation(at), &*other);
    (between.unwrap().distance - local.radius - radius).max(0.0)
}

pub(crate) fn random_shape(random: &mut Random) -> Shape {
    let (center, size) = (random.in_ball() * 0.1, random.in_ball() * 0.4);
    match random.index(3) {
        0 => Shape::sphere(random.between(0.0, 0.2)),
        1 => Shape::Capsule(Capsule {
            a: center,
            b: center + size,
            radius: random.between(0.0, 0.1),
        }),
        _ => Shape::Box { center, half_extents: size.abs() },
    }
}

pub(crate) fn random_rotation(random: &mut Random) -> Quat {
    Quat::from_scaled_axis(random.in_ball() * 3.0)
}

proptest! {
    #![proptest_config(seeded(120))]

    /// The hit comes no later than the first true touch, and only where the gap is under 2 mm.
    #[test]
    fn the_first_touch_agrees_with_dense_sampling(seed: u64, fps in 5.0_f32..90.0) {
        let mut random = Random::new(seed);
        let character = fighter();
        let name = ["Slash", "Chop", "Stab"][random.index(3)];
        let window = character.windows(name)[0];
        let meets_s = random.between(window.start_s, window.end_s);
        let (shape, rotation) = (random_shape(&mut random), random_rotation(&mut random));
        let (place, velocity) = (sword_tip(name, meets_s) + random.in_ball() * 0.4, random.in_ball() * 10.0);
        // A box turns as it goes. A capsule's ends go straight between frames, so it does not.
        let spin = if matches!(shape, Shape::Box { center: _, .. }) { random.in_ball() * 5.0 } else { Vec3::ZERO };
        let shape = match shape {
            Shape::Box { half_extents, .. } => Shape::Box { center: Vec3::ZERO, half_extents },
            other => other,
        };
        let pose_at = |time_s: f32| {
            let turned = Quat::from_scaled_axis(spin * time_s) * rotation;
            Affine3A::from_rotation_translation(turned, place + velocity * (time_s - meets_s))
        };

        let mut arena = Arena::new();
        arena.add_character(character, vec![playing(name, 0.0)]);
        arena.add_shape(shape, Vec3::ZERO);
        arena.play_with(1.1, fps.recip(), |arena, time_s| arena.actors[1].root = pose_at(time_s));

        let (rig, profile, model) = (&character.rig, &character.profile, &character.model);
        let truth = Performance { rig, profile, model, clip: character.clip(name), staging: &Staging::default() };
        let gap_at = |time_s: f32| {
            let capsules = truth.capsules(window.striker, time_s);
            capsules.iter().map(|capsule| gap(capsule, &shape, &pose_at(time_s))).fold(f32::MAX, f32::min)
        };
        let mut times_s = (0..=600).map(|step| window.start_s + (window.end_s - window.start_s) * step as f32 / 600.0);
        let touch_s = times_s.find(|&time_s| gap_at(time_s) == 0.0);
        match arena.hits[..] {
            [] => prop_assert_eq!(touch_s, None),
            [hit] => {
                prop_assert!(touch_s.is_none_or(|touch_s| hit.clip_time_s <= touch_s + 1e-5), "{hit:?}");
                prop_assert!(gap_at(hit.clip_time_s) < 0.002, "{hit:?}");
                let point = Capsule { a: hit.point, b: hit.point, radius: 0.0 };
                prop_assert!(gap(&point, &shape, &pose_at(hit.clip_time_s)) < 0.001, "{hit:?}");
                prop_assert!(hit.normal.is_normalized());
            }
            _ => prop_assert!(false, "{:?}", arena.hits),
        }
    }
}
