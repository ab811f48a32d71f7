//! Saving and restoring a world.

use glam::Vec3;
use rigforge_hit::world::{ActorFrame, Filter, World};

use crate::arena::{Arena, FRAME_S, Input, middle_s, sword_tip};
use crate::scale::brawl;

const BACK: usize = 8;

/// A brawl with re-hits, clashes, switched strikers, and one who comes and goes.
fn eventful_brawl(frames: usize) -> (World, Vec<Input>) {
    let mut arena = brawl(1);
    for (index, actor) in arena.actors.iter_mut().enumerate() {
        actor.frame.rehit_s = if index % 3 == 0 { 0.07 } else { 0.0 };
        actor.frame.flags = if index % 4 == 0 { ActorFrame::CLASHES } else { 0 };
    }
    let inputs = Vec::from_iter((0..frames).map(|frame| {
        arena.advance_clips(FRAME_S);
        arena.actors[7].is_enabled = frame % 20 < 15;
        arena.actors[9].frame.strikers_on = u32::from(frame % 11 < 6);
        arena.actors[9].root.translation.x += 0.05;
        arena.input()
    }));
    (arena.world, inputs)
}

/// `Debug` tells every two floats apart, even the two zeros.
fn play(world: &mut World, inputs: &[Input]) -> Vec<String> {
    let mut step = |input: &Input| format!("{:?}", world.step(&input.frame(FRAME_S)).unwrap());
    inputs.iter().map(&mut step).collect()
}

#[test]
fn eight_frames_replayed_from_any_frame_give_the_same_bits() {
    let (mut world, inputs) = eventful_brawl(70);
    let mut state = world.new_state().unwrap();
    let start = world.new_state().unwrap();
    let straight = play(&mut world, &inputs);
    assert!(straight.concat().matches("swing").count() > 100);

    world.restore(&start).unwrap();
    for frame in 0..inputs.len() - BACK {
        world.save(&mut state).unwrap();
        // A prediction that turns out wrong: the frames of another moment.
        play(&mut world, &inputs[(frame + 23) % (inputs.len() - BACK)..][..BACK]);
        world.restore(&state).unwrap();
        assert_eq!(play(&mut world, &inputs[frame..][..BACK]), straight[frame..][..BACK]);
        world.restore(&state).unwrap();
        play(&mut world, &inputs[frame..=frame]);
    }
    assert_ne!(play(&mut world, &inputs[20..][..BACK]), straight[20..][..BACK], "with no restore");
}

#[test]
fn saving_and_restoring_allocate_nothing() {
    let (mut world, inputs) = eventful_brawl(60);
    let mut ring = Vec::new();
    let made =
        allocation_counter::measure(|| ring.resize_with(BACK, || world.new_state().unwrap()));
    assert!(made.count_total > 0);
    play(&mut world, &inputs[..3]);
    for frame in 3..inputs.len() {
        let state = &mut ring[frame % BACK];
        assert_eq!(allocation_counter::measure(|| world.save(state).unwrap()).count_total, 0);
        play(&mut world, &inputs[frame..=frame]);
        assert_eq!(allocation_counter::measure(|| world.restore(state).unwrap()).count_total, 0);
        play(&mut world, &inputs[frame..=frame]);
    }
}

#[test]
fn queries_see_the_restored_hurtboxes() {
    let mut arena = Arena::new();
    let ball = arena.add_ball(Vec3::X, 0.2);
    arena.try_step(FRAME_S).unwrap();
    let state = arena.world.new_state().unwrap();
    arena.actors[ball].root.translation.z = 9.0;
    arena.play(0.2);
    let seen = |world: &World| {
        let mut found = Vec::new();
        world.raycast(Vec3::ZERO, Vec3::X, 5.0, &Filter::default(), &mut found).unwrap();
        found.len()
    };
    assert_eq!(seen(&arena.world), 0);
    arena.world.restore(&state).unwrap();
    assert_eq!(seen(&arena.world), 1);
}

#[test]
fn a_newcomer_in_a_removed_actors_place_stays_and_inherits_nothing() {
    let mut arena = Arena::slash_at_a_ball();
    arena.play(0.1);
    let (state, clips) = (arena.world.new_state().unwrap(), arena.actors[0].clips.clone());
    arena.play(1.0);
    let gone = arena.id(1);
    arena.world.remove(gone).unwrap();
    arena.actors[1].is_enabled = false;
    let newcomer = arena.add_ball(sword_tip("Slash", middle_s("Slash")), 0.05);
    assert_eq!(arena.id(newcomer).index, gone.index);

    arena.world.restore(&state).unwrap();
    arena.actors[0].clips = clips;
    arena.play(1.0);
    assert_eq!(arena.victims(), [1, newcomer]);
    assert_eq!(arena.world.remove(gone).unwrap_err().code, "stale-actor");
}

#[test]
fn a_foreign_state_and_half_a_step_are_refused() {
    let (mut own, other) = (Arena::slash_at_a_ball(), Arena::slash_at_a_ball());
    let mut state = other.world.new_state().unwrap();
    assert_eq!(own.world.restore(&state).unwrap_err().code, "invalid-state");
    let input = own.input();
    own.world.sweep(&input.frame(FRAME_S)).unwrap();
    assert_eq!(own.world.save(&mut state).unwrap_err().code, "invalid-state");
    own.world.resolve(&[]).unwrap();
    own.world.save(&mut state).unwrap();
    own.world.restore(&state).unwrap();
}
