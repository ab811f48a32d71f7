//! Overlaps, rays and sweeps.

use glam::{Affine3A, Vec3};
use proptest::prelude::*;
use rigforge_hit::world::{ActorFrame, Filter, QueryHit, Shape};
use rigforge_rig::{Capsule, Random};

use crate::arena::{Arena, playing};
use crate::characters::fighter;
use crate::contacts::{gap, random_rotation, random_shape, seeded};

fn ray(
    arena: &Arena,
    origin: Vec3,
    direction: Vec3,
    distance_m: f32,
    filter: Filter,
) -> Vec<QueryHit> {
    let mut found = Vec::new();
    arena.world.raycast(origin, direction, distance_m, &filter, &mut found).unwrap();
    found
}

#[test]
fn a_ray_finds_each_actor_once_the_nearest_first() {
    let mut arena = Arena::new();
    let far = arena.add_ball(Vec3::new(0.0, 1.7, 900.0), 0.5);
    let wall = Shape::Box { center: Vec3::Y, half_extents: Vec3::new(9.0, 9.0, 0.25) };
    let wall = arena.add_shape(wall, Vec3::Z * 5.0);
    let body = arena.add_character(fighter(), Vec::new());
    assert_eq!(
        ray(&arena, Vec3::ZERO, Vec3::Z, 9.0, Filter::default()),
        [],
        "nothing is placed yet"
    );
    arena.play(0.1);

    let origin = Vec3::new(0.0, 1.7, -3.0);
    let found = ray(&arena, origin, Vec3::Z * 7.0, f32::INFINITY, Filter::default());
    assert_eq!(
        Vec::from_iter(found.iter().map(|hit| hit.target)),
        [body, wall, far].map(|a| arena.id(a))
    );
    assert_eq!(fighter().profile.hurtboxes[found[0].hurtbox as usize].bone, fighter().bone("Head"));
    for (hit, z) in found[1..].iter().zip([4.75, 899.5]) {
        assert!(
            (hit.distance_m - z - 3.0).abs() < 3e-4 && (hit.point.z - z).abs() < 3e-4,
            "{hit:?}"
        );
        assert!(hit.normal.abs_diff_eq(-Vec3::Z, 1e-3), "{hit:?}");
    }
    assert_eq!(ray(&arena, origin, Vec3::Z, 7.7, Filter::default()).len(), 1);
    assert_eq!(ray(&arena, origin, -Vec3::Z, f32::INFINITY, Filter::default()), []);
}

#[test]
fn a_filter_spares_the_asker_teams_layers_and_the_invulnerable() {
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![playing("Idle", 0.0)]);
    let frame = &mut arena.actors[0].frame;
    (frame.team, frame.layers, frame.flags) = (3, 0b10, ActorFrame::INVULNERABLE);
    arena.play(0.1);
    let sees = Filter { flags: Filter::SEES_INVULNERABLE, ..Filter::default() };
    let count = |filter| ray(&arena, Vec3::new(0.0, 1.2, -3.0), Vec3::Z, 9.0, filter).len();
    assert_eq!(count(sees), 1);
    let blind = [
        Filter::default(),
        Filter { ignore: arena.id(0), ..sees },
        Filter { team: 3, ..sees },
        Filter { layers: 1, ..sees },
    ];
    assert_eq!(blind.map(count), [0; 4]);
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Also shows that the broad phase drops nothing, at any spread and with sizes far apart.
    #[test]
    fn overlaps_and_sweeps_agree_with_parry(seed: u64, spread_m in 0.5_f32..30.0, count in 1_usize..120) {
        let mut random = Random::new(seed);
        let mut arena = Arena::new();
        let mut shapes = vec![Shape::sphere(0.4 * spread_m)];
        shapes.extend((1..count).map(|_| random_shape(&mut random)));
        for &shape in &shapes {
            let (actor, at) = (arena.add_shape(shape, Vec3::ZERO), random.in_ball() * spread_m * Vec3::new(1.0, 0.1, 1.0));
            arena.actors[actor].root = Affine3A::from_rotation_translation(random_rotation(&mut random), at);
        }
        arena.play(0.1);

        let a = Vec3::from(arena.actors[random.index(count)].root.translation) + random.in_ball();
        let radius = [0.0, random.between(0.0, 1.5)][random.index(2)];
        let capsule = Capsule { a, b: a + random.in_ball(), radius };
        let (direction, distance_m) = (random.direction(), random.between(0.0, 3.0));
        let (mut swept, mut overlapped) = (Vec::new(), Vec::new());
        arena.world.sweep_capsule(&capsule, direction, distance_m, &Filter::default(), &mut swept).unwrap();
        arena.world.overlap(&capsule, &Filter::default(), &mut overlapped).unwrap();

        for (actor, shape) in arena.actors.iter().zip(&shapes) {
            let gap_after = |way_m: f32| {
                gap(&capsule.transformed(&Affine3A::from_translation(direction * way_m)), shape, &actor.root)
            };
            for (found, distance_m) in [(&overlapped, 0.0), (&swept, distance_m)] {
                // No step of a gap's length can pass through the shape.
                let ways_m = std::iter::successors(Some(0.0), |&way_m| Some(way_m + gap_after(way_m).max(1e-3)));
                let touch_m = ways_m.take_while(|&way_m| way_m <= distance_m).find(|&way_m| gap_after(way_m) == 0.0);
                match found.iter().filter(|hit| hit.target == actor.frame.actor).collect::<Vec<_>>()[..] {
                    [] => prop_assert_eq!(touch_m, None),
                    [hit] => {
                        prop_assert!(touch_m.is_none_or(|touch_m| hit.distance_m <= touch_m + 1e-4), "{hit:?}");
                        prop_assert!(gap_after(hit.distance_m) < 1e-3, "{hit:?}");
                    }
                    _ => prop_assert!(false, "{found:?}"),
                }
            }
        }
    }
}
