//! Crowds: no allocation, and the same hits on any number of threads.

use glam::{Affine3A, Quat, Vec3};
use rigforge_hit::world::{Filter, Hit, PlayingClip, WorldSettings};
use rigforge_rig::Random;

use crate::arena::{Arena, FRAME_S, playing};
use crate::characters::fighter;

pub(crate) fn brawl(threads: u32) -> Arena<'static> {
    let mut arena = Arena::with(WorldSettings { threads, ..Default::default() });
    let mut random = Random::new(3);
    for index in 0..64 {
        let attack = playing(["Slash", "Chop", "Kick", "Combo", "Spin"][index % 5], random.unit());
        let clips = [(attack, 0.7), (playing("Run_Forward", 0.0), 0.3)];
        let clips =
            clips.map(|(clip, weight)| PlayingClip { weight, flags: PlayingClip::LOOPING, ..clip });
        arena.add_character(fighter(), clips.to_vec());
        let at = Vec3::new((index % 8) as f32, 0.0, (index / 8) as f32) * 1.3;
        arena.actors[index].root =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(random.unit() * 6.0), at);
    }
    arena
}

#[test]
fn threads_change_no_bit_of_the_hits() {
    let hits = |threads: u32| {
        let mut arena = brawl(threads);
        arena.play(2.0);
        // Only the generations differ from world to world.
        for Hit { attacker, target, .. } in &mut arena.hits {
            (attacker.generation, target.generation) = (0, 0);
        }
        arena.hits
    };
    let alone = hits(1);
    assert!(alone.len() > 100, "{}", alone.len());
    assert_eq!(hits(2), alone);
    assert_eq!(hits(5), alone);
}

#[test]
fn steps_and_queries_allocate_nothing_after_warm_up() {
    let mut arena = brawl(1);
    let mut found = Vec::with_capacity(64);
    let (mut allocations, mut hits) = (Vec::new(), 0);
    for frame in 0..120 {
        arena.advance_clips(FRAME_S);
        arena.actors[7].is_enabled = frame % 20 < 15;
        let input = arena.input();
        let counted = allocation_counter::measure(|| {
            hits += arena.world.step(&input.frame(FRAME_S)).unwrap().len();
            arena.world.raycast(Vec3::Y, Vec3::X, 20.0, &Filter::default(), &mut found).unwrap();
        });
        allocations.push(counted.count_total);
    }
    assert!(hits > 100 && !found.is_empty());
    assert!(allocations[0] > 0, "the counter sees the buffers grow");
    assert_eq!(allocations[3..], [0; 117]);
}

#[test]
fn no_hit_is_dropped_however_many_there_are() {
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![playing("Slash", 0.0)]);
    for _ in 0..1000 {
        arena.add_ball(Vec3::ZERO, 5.0);
    }
    arena.play(1.0);
    assert_eq!(arena.victims(), Vec::from_iter(1..=1000));
}
