//! Roots and targets that move: travel is swept, teleports are not.

use glam::{Affine3A, Quat, Vec3};
use rigforge_hit::world::{ActorFrame, PlayingClip};

use crate::arena::{Arena, FRAME_S, middle_s, playing, sword_tip};
use crate::characters::{Character, fighter, real_named};

/// The fighter holds its sword out, live, and a ball lies `at` from the blade.
fn holding_out(at: Vec3) -> Arena<'static> {
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![PlayingClip { speed: 0.0, ..playing("Stab", 0.85) }]);
    arena.actors[0].frame.strikers_on = 1;
    arena.add_ball(sword_tip("Stab", 0.85) + at, 0.05);
    arena.play(0.1);
    arena
}

#[test]
fn nothing_is_hit_along_a_teleport() {
    // A flagged hop, a jump too fast to be travel, and the same hop as travel.
    let cases = [(0.8, ActorFrame::TELEPORTED, 0), (20.0, 0, 0), (0.8, 0, 1)];
    for (way_m, flags, hits) in cases {
        for (mover, side) in [(0, 1.0), (1, -1.0)] {
            for tells_clips in [true, false] {
                let mut arena = holding_out(Vec3::X * 0.5 * way_m);
                arena.actors[0].tells_clips = tells_clips;
                arena.play(0.1);
                arena.actors[mover].root.translation.x += side * way_m;
                arena.actors[mover].frame.flags = flags;
                arena.play(FRAME_S);
                arena.actors[mover].frame.flags = 0;
                arena.play(0.1);
                assert_eq!(
                    arena.hits.len(),
                    hits,
                    "actor {mover} goes {way_m} m with flags {flags}"
                );
            }
        }
    }
}

#[test]
fn a_swing_goes_on_where_its_attacker_lands() {
    let mut arena = Arena::slash_at_a_ball();
    arena.actors[0].root.translation.x = 100.0;
    let lands_s = middle_s("Slash") - 0.01;
    arena.play_with(1.0, FRAME_S, |arena, time_s| {
        arena.actors[0].root.translation.x = if time_s < lands_s { 100.0 } else { 0.0 };
    });
    assert_eq!(arena.victims(), [1]);
}

#[test]
fn snapping_round_or_flipping_sweeps_nothing() {
    let tip = sword_tip("Stab", 0.85);
    let turns = [
        (Affine3A::from_rotation_y(3.0), 1.5, 0),
        (Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0)), 1.5, 0),
        (Affine3A::from_rotation_y(0.6), 0.3, 1),
    ];
    for (root, ball_rad, hits) in turns {
        let mut arena = holding_out(Quat::from_rotation_y(ball_rad) * tip - tip);
        arena.actors[0].root = root;
        arena.play(0.1);
        assert_eq!(arena.hits.len(), hits, "{root}");
    }
}

#[test]
fn a_pooled_actor_comes_back_with_no_history() {
    let mut arena = holding_out(Vec3::X * 0.4);
    let around = arena.add_ball(Vec3::ZERO, 5.0);
    arena.play(0.1);
    arena.actors[0].is_enabled = false;
    arena.play(FRAME_S);
    (arena.actors[0].is_enabled, arena.actors[0].root.translation.x) = (true, 0.8);
    arena.play(0.1);
    assert_eq!((arena.victims(), arena.swing_count()), (vec![around, around], 2));
}

#[test]
fn a_fight_far_from_the_origin_or_mirrored_has_the_same_hits() {
    let fight = |place: Affine3A| {
        let mut arena = Arena::new();
        arena.add_character(fighter(), vec![playing("Slash", 0.0)]);
        for step in 0..20 {
            // Every second ball is out of reach by 2 cm or more.
            let tip = sword_tip("Slash", 0.44 + 0.007 * step as f32);
            arena.add_ball(tip + tip.with_y(0.0).normalize() * 0.12 * (step % 2) as f32, 0.05);
        }
        arena.actors.iter_mut().for_each(|actor| actor.root = place * actor.root);
        arena.play(1.0);
        (arena.victims(), Vec::from_iter(arena.hits.iter().map(|hit| hit.clip_time_s)))
    };
    let (victims, times_s) = fight(Affine3A::IDENTITY);
    assert_eq!(victims, Vec::from_iter((1..=20).step_by(2)));
    let far = Affine3A::from_rotation_translation(
        Quat::from_rotation_y(1.0),
        Vec3::new(10e3, 0.0, -10e3),
    );
    for place in [far, Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0))] {
        let (there, times_there_s) = fight(place);
        assert_eq!(there, victims);
        assert!(times_s.iter().zip(times_there_s).all(|(here, there)| (here - there).abs() < 5e-4));
    }
}

#[test]
fn a_target_that_crosses_between_two_frames_is_hit() {
    let mut arena = holding_out(Vec3::new(0.3, 0.0, -0.3));
    arena.actors[1].root.translation.x -= 0.6;
    arena.play(FRAME_S);
    let [hit] = arena.hits[..] else { panic!("{:?}", arena.hits) };
    assert!((0.3..0.5).contains(&hit.fraction), "{hit:?}");
}

#[test]
fn with_no_clips_known_the_striker_follows_the_curve_through_three_frames() {
    let (dt_s, frame_s) = (0.1, 0.4);
    let [earlier, before, now] =
        [-2.0, -1.0, 0.0].map(|frames| sword_tip("Spin", frame_s + frames * dt_s));
    let on_curve = before.midpoint(now) - (earlier + now - before * 2.0) / 8.0;
    let outwards = on_curve.with_y(0.0).normalize();
    assert!(
        (on_curve - before.midpoint(now)).dot(outwards) > 0.08,
        "a straight sweep would miss it"
    );

    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![playing("Spin", 0.0)]);
    arena.actors[0].tells_clips = false;
    arena.add_ball(on_curve, 0.001);
    arena.add_ball(on_curve + outwards * 0.05, 0.001);
    arena.play_with(frame_s, dt_s, |arena, time_s| {
        arena.actors[0].frame.strikers_on = u32::from(time_s > frame_s - 0.5 * dt_s);
    });
    assert_eq!(arena.victims(), [1]);
}

/// Plays a lunge whose travel the game has taken out of the pose and applied `share` of to the
/// root. A ball lies on the striker's true way, and another 3 cm clear of its farthest reach.
fn lunge(character: &Character, clip_name: &str, root_bone: &str, share: f32) {
    let (rig, index) = (&character.rig, character.clip(clip_name));
    let (clip, window) = (&rig.clips[index], character.windows(clip_name)[0]);
    let origin = |bone: usize, time_s: f32| {
        Vec3::from(clip.bone_pose(&rig.skeleton, bone, time_s).translation)
    };
    let travel = |time_s: f32| {
        origin(character.bone(root_bone), time_s) - origin(character.bone(root_bone), 0.0)
    };
    assert!(travel(clip.duration_s).length() > 1.4);

    let striker = &character.profile.strikers[window.striker];
    let fronts = (0..=200).flat_map(|step| {
        let time_s = window.start_s + (window.end_s - window.start_s) * step as f32 / 200.0;
        let pose = Affine3A::from_translation(travel(time_s) * (share - 1.0))
            * clip.bone_pose(&rig.skeleton, striker.bone, time_s);
        striker
            .capsules
            .iter()
            .map(move |c| c.transformed(&pose))
            .flat_map(|c| [c.a, c.b].map(|end| end + Vec3::Z * c.radius))
    });
    let front = fronts.max_by(|a, b| a.z.total_cmp(&b.z)).unwrap();

    let mut arena = Arena::new();
    arena.add_character(character, vec![PlayingClip::new(index as u32, 0.0)]);
    arena.add_ball(front + Vec3::Z * 0.02, 0.05);
    arena.add_ball(front + Vec3::Z * 0.08, 0.05);
    let around = arena.add_ball(Vec3::ZERO, 20.0);
    arena.play_with(clip.duration_s, FRAME_S, |arena, time_s| {
        arena.actors[0].offset = -travel(time_s);
        arena.actors[0].root.translation = (travel(time_s) * share).into();
    });
    assert_eq!(arena.victims(), [around, 1], "{clip_name} with {share} of its travel");
    assert!((arena.hits[0].clip_time_s - window.start_s).abs() < 1e-5);
}

#[test]
fn a_lunge_hits_with_its_travel_applied_discarded_or_stretched() {
    for share in [1.0, 0.0, 2.0] {
        lunge(fighter(), "Lunge", "Root", share);
        if let Some(library) = real_named("AnimationLibrary") {
            lunge(library, "Sword_Attack_RM", "root", share);
        }
    }
}

#[test]
fn root_travel_does_not_move_a_window() {
    let Some(library) = real_named("AnimationLibrary") else { return };
    assert_eq!(library.windows("Sword_Attack_RM"), library.windows("Sword_Attack"));
}

#[test]
fn a_loop_that_travels_is_followed_across_its_seam() {
    let lunge_s = fighter().rig.clips[fighter().clip("Lunge")].duration_s;
    let mut arena = Arena::new();
    arena.add_character(
        fighter(),
        vec![PlayingClip { flags: PlayingClip::LOOPING, ..playing("Lunge", 1.21) }],
    );
    // The clip's own root jumps back at the seam; the game's goes on.
    let tip = sword_tip("Lunge", lunge_s);
    arena.add_ball(tip + Vec3::Z * 0.3, 0.05);
    arena.add_ball(tip - Vec3::Z * 1.5, 0.05);
    let on_tip = arena.add_ball(tip, 0.05);
    arena.actors[0].frame.strikers_on = 1;
    arena.play_with(0.2, FRAME_S, |arena, _| {
        let laps = (arena.actors[0].clips[0].time_s / lunge_s).floor();
        arena.actors[0].offset = Vec3::Z * 1.5 * laps;
    });
    assert_eq!(arena.victims(), [on_tip]);
}

#[test]
fn a_target_that_cuts_to_another_pose_is_not_hit_along_the_jump() {
    let mut arena = holding_out(Vec3::Y * 9.0);
    let target =
        arena.add_character(fighter(), vec![PlayingClip { speed: 0.0, ..playing("Lunge", 1.33) }]);
    // The lunge's own travel has carried it past the blade, and a restart takes it back.
    let on_blade = sword_tip("Stab", 0.85).with_y(0.0) - Vec3::Z * 0.2;
    arena.actors[target].root =
        Affine3A::from_rotation_translation(Quat::from_rotation_y(1.57), on_blade - Vec3::X * 0.8);
    arena.play(0.1);
    arena.actors[target].clips[0].time_s = 0.0;
    arena.play(0.1);
    assert_eq!(arena.hits.len(), 0);
    // A root that travels on the frame of a cut still does.
    (arena.actors[target].clips[0], arena.actors[target].root.translation.x) =
        (playing("Idle", 0.0), on_blade.x + 0.7);
    arena.play(FRAME_S);
    assert_eq!(arena.victims(), [target]);
}
