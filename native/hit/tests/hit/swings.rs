//! When a striker is live, and what counts as one swing.

use glam::Vec3;
use rigforge_hit::world::{NO_CLIP, PlayingClip};

use crate::arena::{Arena, FRAME_S, middle_s, playing, sword_tip};
use crate::characters::{Character, fighter, fighter_with, settings};

/// The fighter inside a ball so large that any live striker hits it at once.
fn enclosed(clips: Vec<PlayingClip>) -> Arena<'static> {
    let mut arena = Arena::new();
    arena.add_character(fighter(), clips);
    arena.add_ball(Vec3::ZERO, 5.0);
    arena
}

fn weighing(weight: f32, clip: PlayingClip) -> PlayingClip {
    PlayingClip { weight, ..clip }
}

fn looping(speed: f32, clip: PlayingClip) -> PlayingClip {
    PlayingClip { speed, flags: PlayingClip::LOOPING, ..clip }
}

/// Fades actor 0 from what it plays to `next`, and plays on until `then_s` after the start.
fn cross_fade(arena: &mut Arena, next: PlayingClip, fade_s: f32, then_s: f32) {
    arena.actors[0].clips.push(next);
    arena.play_with(then_s, FRAME_S, |arena, time_s| {
        let clips = &mut arena.actors[0].clips;
        match (time_s / fade_s, &mut clips[..]) {
            (share @ ..1.0, [from, to]) => (from.weight, to.weight) = (1.0 - share, share),
            (_, [.., to]) => *clips = vec![weighing(1.0, *to)],
            _ => unreachable!(),
        }
    });
}

#[test]
fn a_window_opens_at_its_exact_time_inside_a_frame() {
    let mut arena = enclosed(vec![playing("Slash", 0.0)]);
    arena.play(1.2);
    let opens_s = fighter().windows("Slash")[0].start_s;
    let [hit] = arena.hits[..] else { panic!("{:?}", arena.hits) };
    assert!((hit.clip_time_s - opens_s).abs() < 1e-5, "{hit:?}");
    assert!((hit.time_s - opens_s % FRAME_S).abs() < 1e-5, "{hit:?}");
    assert_eq!(hit.clip as usize, fighter().clip("Slash"));
}

#[test]
fn a_window_closes_at_its_exact_time_inside_a_frame() {
    let choice = serde_json::json!({"striker": "Sword", "start_s": 0.48, "end_s": 0.52});
    let settings = settings(serde_json::json!({"clips": {"Slash": {"windows": [choice]}}}));
    let character = Character::bake(fighter_with(&["Slash"]), &settings);
    let mut arena = Arena::new();
    arena.add_character(&character, vec![PlayingClip::new(0, 0.0)]);
    for time_s in [0.47, 0.481, 0.519, 0.53] {
        arena.add_ball(sword_tip("Slash", time_s), 0.001);
    }
    arena.play_with(1.2, 0.3, |_, _| {});
    assert_eq!(arena.victims(), [2, 3]);
}

#[test]
fn a_cross_fade_into_the_middle_of_a_window_is_live() {
    let mut arena = enclosed(vec![playing("Idle", 0.0)]);
    arena.play(0.2);
    // The window is over long before the attack has half the weight.
    cross_fade(&mut arena, playing("Slash", middle_s("Slash")), 0.5, 0.6);
    assert_eq!(arena.victims(), [1]);
}

#[test]
fn restarting_an_attack_whose_window_starts_at_zero_is_a_new_swing() {
    for flags in [0, PlayingClip::LOOPING] {
        assert_eq!(fighter().windows("Spin")[0].start_s, 0.0);
        let mut arena = enclosed(vec![PlayingClip { flags, ..playing("Spin", 0.0) }]);
        arena.play(0.3);
        assert_eq!(arena.hits.len(), 1);
        arena.actors[0].clips[0].time_s = 0.0;
        arena.play(0.3);
        assert_eq!((arena.victims(), arena.swing_count()), (vec![1, 1], 2));
    }
}

#[test]
fn a_restart_sweeps_nothing_on_the_way_back() {
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![playing("Spin", 0.0)]);
    arena.add_ball(sword_tip("Spin", 0.3).midpoint(sword_tip("Spin", FRAME_S)), 0.05);
    arena.actors[1].is_enabled = false;
    arena.play(0.3);
    (arena.actors[0].clips[0].time_s, arena.actors[1].is_enabled) = (0.0, true);
    arena.play(FRAME_S);
    assert_eq!(arena.victims(), [0_usize; 0]);
}

#[test]
fn a_cross_fade_of_an_attack_into_itself_is_a_new_swing() {
    let mut arena = enclosed(vec![playing("Spin", 0.0)]);
    arena.play(0.3);
    cross_fade(&mut arena, playing("Spin", 0.0), 0.2, 0.4);
    assert_eq!((arena.hits.len(), arena.swing_count()), (2, 2));
}

#[test]
fn an_attack_with_little_or_no_weight_hits_nothing() {
    for (weight, hits) in [(0.0, 0), (0.3, 0), (0.7, 1)] {
        let mut arena = enclosed(vec![
            weighing(1.0 - weight, playing("Idle", 0.0)),
            weighing(weight, playing("Slash", 0.0)),
        ]);
        arena.play(1.0);
        assert_eq!(arena.hits.len(), hits, "at weight {weight}");
    }
}

#[test]
fn an_attack_that_fades_out_after_an_interruption_hits_nothing() {
    // Before the window opens, and inside it before the blade has reached the ball.
    for interrupted_s in [11.0 * FRAME_S, 13.0 * FRAME_S] {
        let mut arena = enclosed(vec![playing("Slash", 0.0)]);
        arena.actors[1].is_enabled = false;
        arena.play(interrupted_s);
        arena.actors[1].is_enabled = true;
        cross_fade(&mut arena, playing("Flinch", 0.0), 0.5, 2.0 * FRAME_S);
        // A hit-stop in the fade does not bring the attack back.
        arena.try_step(0.0).unwrap();
        assert_eq!(arena.hits.len(), 0);
    }
}

#[test]
fn a_layer_that_covers_the_striker_switches_it_off() {
    let hand = fighter().bone("RightHand") as u32;
    for (bones, hits) in [(vec![hand], 0), (vec![fighter().bone("LeftHand") as u32], 1)] {
        let mut arena = enclosed(Vec::new());
        let mask = arena.world.add_mask(&bones);
        arena.actors[0].clips =
            vec![playing("Slash", 0.0), PlayingClip { layer: 1, mask, ..playing("Idle", 0.0) }];
        arena.play(1.0);
        assert_eq!(arena.hits.len(), hits);
    }
}

#[test]
fn a_hit_stop_repeats_no_hit_and_the_swing_goes_on() {
    let mut arena = Arena::slash_at_a_ball();
    let later =
        arena.add_ball(sword_tip("Slash", fighter().windows("Slash")[0].end_s - 0.005), 0.05);
    while arena.hits.is_empty() {
        arena.play(FRAME_S);
    }
    for _ in 0..10 {
        assert_eq!(arena.try_step(0.0), Ok(0));
    }
    arena.play(0.5);
    assert_eq!((arena.victims(), arena.swing_count()), (vec![1, later], 1));
    assert!(arena.hits.iter().all(|hit| hit.point.is_finite() && hit.velocity.length() > 1.0));
}

#[test]
fn a_target_that_appears_in_a_hit_stop_is_hit_with_finite_numbers() {
    let mut arena = enclosed(vec![playing("Slash", 0.0)]);
    arena.actors[1].is_enabled = false;
    arena.play(0.5);
    arena.actors[1].is_enabled = true;
    assert_eq!(arena.try_step(0.0), Ok(1));
    let hit = arena.hits[0];
    assert!(hit.point.is_finite() && hit.normal.is_normalized());
    assert_eq!((hit.time_s, hit.velocity), (0.0, Vec3::ZERO));
}

#[test]
fn a_window_that_falls_between_two_frames_still_hits() {
    let window = fighter().windows("Slash")[0];
    assert!(0.4 < window.start_s && window.end_s < 0.6);
    let mut arena = Arena::slash_at_a_ball();
    arena.play_with(1.2, 0.2, |_, _| {});
    assert_eq!(arena.victims(), [1]);
}

#[test]
fn each_pass_through_a_window_is_one_swing() {
    let slash_s = fighter().rig.clips[fighter().clip("Slash")].duration_s;
    for (speed, dt_s) in [(1.0, FRAME_S), (-1.0, FRAME_S), (3.0, FRAME_S), (3.0, 1.0), (-3.0, 1.0)]
    {
        for wraps_its_time in [false, true] {
            let mut arena = Arena::slash_at_a_ball();
            arena.actors[0].clips = vec![looping(speed, playing("Slash", 0.0))];
            arena.try_step(0.0).unwrap();
            arena.play_with(5.0 * slash_s / speed.abs(), dt_s, |arena, _| {
                let time_s = &mut arena.actors[0].clips[0].time_s;
                *time_s = if wraps_its_time { time_s.rem_euclid(slash_s) } else { *time_s };
            });
            assert_eq!((arena.hits.len(), arena.swing_count()), (5, 5), "at {speed}x, {dt_s} s");
        }
    }
}

#[test]
fn a_loop_that_is_live_throughout_hits_once_a_lap() {
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![looping(1.0, playing("Spin", 0.0))]);
    arena.add_ball(sword_tip("Spin", 0.3), 0.05);
    arena.play(4.0 * 0.8);
    assert_eq!((arena.hits.len(), arena.swing_count()), (4, 4));
}

#[test]
fn a_clip_that_holds_its_last_frame_does_not_stay_live() {
    let mut arena = enclosed(vec![playing("Spin", 0.0)]);
    arena.actors[1].is_enabled = false;
    arena.play_with(2.0, FRAME_S, |arena, time_s| {
        arena.actors[0].clips[0].time_s = time_s.min(0.8);
        arena.actors[1].is_enabled = time_s > 1.0;
    });
    assert_eq!(arena.hits.len(), 0);
}

#[test]
fn a_seek_past_the_window_hits_nothing() {
    let mut arena = Arena::slash_at_a_ball();
    arena.play(0.1);
    arena.actors[0].clips[0].time_s = 0.9;
    arena.play(0.2);
    assert_eq!(arena.hits.len(), 0);
}

#[test]
fn a_combo_hits_once_with_each_swing() {
    let mut arena = enclosed(vec![playing("Slash", 0.0)]);
    arena.play(0.5);
    // A target that steps in as the fade begins still takes the first blow.
    let latecomer = arena.add_ball(Vec3::ZERO, 5.0);
    cross_fade(&mut arena, playing("Chop", 0.4), 0.25, 0.8);
    assert_eq!(arena.victims(), [1, latecomer, 1, latecomer]);
    let clips: Vec<usize> = arena.hits.iter().map(|hit| hit.clip as usize).collect();
    assert_eq!(clips, ["Slash", "Slash", "Chop", "Chop"].map(|name| fighter().clip(name)));
    assert_eq!(arena.swing_count(), 2);
}

#[test]
fn two_blows_of_one_clip_are_two_swings_even_in_one_frame() {
    for dt_s in [FRAME_S, 1.5] {
        let mut arena = enclosed(vec![playing("Combo", 0.0)]);
        arena.play_with(1.5, dt_s, |_, _| {});
        assert_eq!((arena.hits.len(), arena.swing_count()), (2, 2));
    }
}

#[test]
fn a_blend_tree_of_attacks_is_one_swing_whichever_leads() {
    let mut arena = enclosed(vec![playing("Slash", 0.0), playing("Chop", 0.1)]);
    arena.play_with(1.0, FRAME_S, |arena, time_s| {
        let clips = &mut arena.actors[0].clips;
        (clips[0].weight, clips[1].weight) = if time_s < 0.48 { (0.6, 0.4) } else { (0.4, 0.6) };
    });
    assert_eq!(arena.hits.len(), 1);
}

#[test]
fn a_striker_can_be_switched_on_and_off_by_hand() {
    let mut arena = enclosed(vec![playing("Idle", 0.0)]);
    for strikers_on in [0, 1, 1, 0, 1] {
        arena.actors[0].frame.strikers_on = strikers_on;
        arena.play(0.1);
    }
    assert_eq!((arena.hits.len(), arena.swing_count()), (2, 2));
    assert!(arena.hits.iter().all(|hit| (hit.striker, hit.clip) == (0, NO_CLIP)));

    let mut arena = enclosed(vec![playing("Slash", 0.0)]);
    arena.actors[0].frame.strikers_off = 1;
    arena.play(1.0);
    assert_eq!(arena.hits.len(), 0);
}

#[test]
fn an_exit_fade_does_not_take_back_a_blow_that_came_before_it() {
    let fade_start_s = fighter().windows("Slash")[0].end_s;
    for (fps, phase) in
        [5.0, 15.0, 30.0].into_iter().flat_map(|fps| [0.1, 0.4, 0.7].map(|phase| (fps, phase)))
    {
        let mut arena = Arena::new();
        arena.add_character(fighter(), vec![playing("Slash", phase / fps)]);
        arena.add_ball(sword_tip("Slash", fade_start_s - 0.01), 0.02);
        arena.play_with(0.8, 1.0 / fps, |arena, _| {
            let slash = arena.actors[0].clips[0];
            let share = (slash.time_s - fade_start_s) / 0.25;
            if (0.0..1.0).contains(&share) {
                let idle = playing("Idle", slash.time_s - fade_start_s);
                arena.actors[0].clips = vec![weighing(1.0 - share, slash), weighing(share, idle)];
            }
        });
        assert_eq!(arena.victims(), [1], "at {fps} fps, phase {phase}");
    }
}

#[test]
fn a_weight_that_only_jitters_is_no_fade() {
    for (weight, hits) in [(0.2, 0), (0.95, 1)] {
        let mut arena = Arena::slash_at_a_ball();
        arena.actors[0].clips.push(playing("Idle", 0.0));
        let mut jitter = 0.04;
        arena.play_with(1.0, FRAME_S, |arena, _| {
            jitter = -jitter;
            let clips = &mut arena.actors[0].clips;
            (clips[0].weight, clips[1].weight) = (weight + jitter, 1.0 - weight - jitter);
        });
        assert_eq!(arena.hits.len(), hits, "around {weight}");
    }
}

#[test]
fn a_faint_second_attack_does_not_hit_again() {
    let mut arena = enclosed(vec![playing("Slash", 0.0)]);
    arena.play(0.5);
    arena.actors[0].clips =
        vec![weighing(0.95, playing("Slash", 0.5)), weighing(0.05, playing("Chop", 0.55))];
    arena.play(0.3);
    assert_eq!(arena.hits.len(), 1);
}

#[test]
fn a_clock_that_is_set_back_a_little_starts_no_new_swing() {
    let mut arena = enclosed(vec![playing("Slash", 0.0)]);
    arena.play(0.5);
    arena.actors[0].clips[0].time_s -= FRAME_S + 0.02;
    arena.play(0.3);
    assert_eq!(arena.hits.len(), 1);
}
