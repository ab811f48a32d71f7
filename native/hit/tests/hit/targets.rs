//! Who is hit, where, and how often.

use glam::{Affine3A, Quat, Vec3};
use rigforge_hit::world::{ActorFrame, Filter, Shape};
use rigforge_rig::Capsule;

use crate::arena::{Arena, FRAME_S, middle_s, playing, sword_tip};
use crate::characters::fighter;

/// Actor 0 is about to attack actor 1, who stands facing it.
fn duel(clip: &str) -> Arena<'static> {
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![playing(clip, 0.0)]);
    arena.add_character(fighter(), vec![playing("Idle", 0.0)]);
    let facing = Quat::from_rotation_y(std::f32::consts::PI);
    arena.actors[1].root = Affine3A::from_rotation_translation(facing, Vec3::Z * 1.2);
    arena
}

#[test]
fn a_hit_says_where_when_and_how_fast() {
    let mut arena = Arena::slash_at_a_ball();
    arena.play(1.0);
    let [hit] = arena.hits[..] else { panic!("{:?}", arena.hits) };
    let (ball, time_s) = (Vec3::from(arena.actors[1].root.translation), hit.clip_time_s);
    assert_eq!(
        (hit.attacker, hit.target, hit.striker, hit.hurtbox),
        (arena.id(0), arena.id(1), 0, 0)
    );
    assert!((middle_s("Slash") - 0.01..middle_s("Slash")).contains(&time_s), "{hit:?}");
    assert!(hit.point.abs_diff_eq(ball + hit.normal * 0.05, 1e-4), "{hit:?}");

    let velocity = (sword_tip("Slash", time_s + 1e-4) - sword_tip("Slash", time_s - 1e-4)) / 2e-4;
    assert!(hit.velocity.distance(velocity) < 0.05 * velocity.length(), "{hit:?}, not {velocity}");
    assert!(hit.normal.dot(velocity.normalize()) < -0.8, "{hit:?}");
    let rig = &fighter().rig;
    let hand =
        rig.clips[hit.clip as usize].bone_pose(&rig.skeleton, fighter().bone("RightHand"), time_s);
    assert!(Affine3A::from(hit.striker_pose).abs_diff_eq(hand, 1e-3), "{hit:?}");
}

#[test]
fn hits_come_in_order_of_time() {
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![playing("Slash", 0.0)]);
    for time_s in [0.56, 0.48, 0.52, 0.50] {
        arena.add_ball(sword_tip("Slash", time_s), 0.02);
    }
    arena.play_with(0.8, 0.4, |_, _| {});
    assert_eq!(arena.victims(), [2, 4, 3, 1]);
    assert!(arena.hits.is_sorted_by_key(|hit| hit.time_s));
}

#[test]
fn a_long_blade_never_passes_a_thin_post() {
    let rod = Capsule { a: Vec3::ZERO, b: Vec3::Y * 3.0, radius: 0.01 };
    let plank = Shape::Box { center: Vec3::Y * 1.5, half_extents: Vec3::new(0.01, 1.5, 0.01) };
    for (fps, speed) in [(5.0, 1.0), (15.0, 1.0), (30.0, 1.0), (144.0, 1.0), (30.0, 50.0)] {
        let mut arena = Arena::new();
        let mut slash = playing("Slash", 0.0);
        slash.speed = speed;
        arena.add_character(fighter(), vec![slash]);
        // Half as large again, the sword is over 1.5 m long.
        arena.actors[0].root = Affine3A::from_scale(Vec3::splat(1.5));
        for step in 0..40 {
            let at = 1.45 * sword_tip("Slash", 0.45 + 0.003 * step as f32).with_y(0.0);
            arena.add_shape(if step % 2 == 0 { Shape::Capsule(rod) } else { plank }, at);
        }
        arena.play_with(1.2, 1.0 / fps, |_, _| {});
        assert_eq!(arena.victims(), Vec::from_iter(1..=40), "at {fps} fps, {speed}x");
    }
}

#[test]
fn a_character_is_hit_once_on_the_part_touched_first() {
    for (clip, part) in [("Chop", "Head"), ("Kick", "Hips")] {
        let mut arena = duel(clip);
        arena.actors[1].root.translation.z = if clip == "Kick" { 1.05 } else { 1.2 };
        arena.actors[1].root.translation.x = sword_tip("Chop", 0.62).x;
        arena.play(1.2);
        let [hit] = arena.hits[..] else { panic!("{clip}: {:?}", arena.hits) };

        // Dense sampling of both bodies says which part it should be.
        let (rig, profile) = (&fighter().rig, &fighter().profile);
        let striker = &profile.strikers[hit.striker as usize];
        let touched = (0..12_000).map(|step| step as f32 * 1e-4).find_map(|time_s| {
            let pose = |clip: &str, bone| {
                rig.clips[fighter().clip(clip)].bone_pose(&rig.skeleton, bone, time_s)
            };
            let touches = |hurtbox: &&rigforge_hit::profile::Hurtbox| {
                let target = hurtbox
                    .capsule
                    .transformed(&(arena.actors[1].root * pose("Idle", hurtbox.bone)));
                let mut capsules =
                    striker.capsules.iter().map(|c| c.transformed(&pose(clip, striker.bone)));
                capsules.any(|capsule| {
                    crate::contacts::gap(&capsule, &Shape::Capsule(target), &Affine3A::IDENTITY)
                        <= 0.0
                })
            };
            let is_live = !fighter().live_at(clip, time_s).is_empty();
            is_live.then(|| profile.hurtboxes.iter().find(touches)).flatten()
        });
        let bone = profile.hurtboxes[hit.hurtbox as usize].bone;
        assert_eq!(Some(bone), touched.map(|hurtbox| hurtbox.bone), "{clip}");
        assert!(clip == "Kick" || rig.skeleton.bones[bone].name == part);
    }
}

#[test]
fn a_swing_hits_again_only_when_asked() {
    for (rehit_s, hits) in [(0.0, 1), (0.29, 3)] {
        let mut arena = Arena::new();
        arena.add_character(fighter(), vec![playing("Spin", 0.0)]);
        arena.add_ball(Vec3::ZERO, 5.0);
        arena.actors[0].frame.rehit_s = rehit_s;
        arena.play(1.0);
        assert_eq!((arena.hits.len(), arena.swing_count()), (hits, 1));
    }
}

#[test]
fn two_attackers_on_their_first_swing_both_hit_one_target() {
    let mut arena = Arena::slash_at_a_ball();
    let second = arena.add_character(fighter(), vec![playing("Slash", 0.0)]);
    for attacker in [0, second] {
        arena.actors[attacker].frame.team = 1;
    }
    arena.play(1.0);
    assert_eq!((arena.victims(), arena.swing_count()), (vec![1, 1], 2));
}

#[test]
fn a_blade_that_already_overlaps_when_the_window_opens_hits_once() {
    let opens_s = fighter().windows("Stab")[0].start_s;
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![playing("Stab", 0.0)]);
    arena.add_ball(sword_tip("Stab", opens_s), 0.4);
    arena.play(1.3);
    assert_eq!(arena.victims(), [1]);
    assert!((arena.hits[0].clip_time_s - opens_s).abs() < 1e-5);
}

#[test]
fn teams_and_layers_choose_who_is_hit() {
    let cases = [(0, 0, 1, 1), (1, 2, 1, 1), (1, 1, 1, 0), (0, 0, 0b100, 0), (0, 0, 0b110, 1)];
    for (team, target_team, target_layers, hits) in cases {
        let mut arena = duel("Slash");
        (arena.actors[0].frame.team, arena.actors[0].frame.hits_layers) = (team, 0b011);
        (arena.actors[1].frame.team, arena.actors[1].frame.layers) = (target_team, target_layers);
        arena.play(1.0);
        assert_eq!(
            arena.hits.len(),
            hits,
            "teams {team} and {target_team}, layers {target_layers}"
        );
    }
}

#[test]
fn invulnerability_does_not_use_up_the_swing() {
    for (ends_s, hits) in [(9.0, 0), (0.55, 1)] {
        let mut arena = Arena::new();
        arena.add_character(fighter(), vec![playing("Slash", 0.0)]);
        arena.add_ball(Vec3::ZERO, 5.0);
        arena.play_with(1.0, FRAME_S, |arena, time_s| {
            arena.actors[1].frame.flags =
                if time_s < ends_s { ActorFrame::INVULNERABLE } else { 0 };
        });
        assert_eq!(arena.hits.len(), hits);
    }
}

#[test]
fn a_removed_target_is_gone_and_its_successor_is_a_new_target() {
    let mut arena = Arena::new();
    arena.add_character(fighter(), vec![playing("Spin", 0.0)]);
    arena.add_ball(Vec3::ZERO, 5.0);
    arena.play(0.1);
    arena.world.remove(arena.id(1)).unwrap();
    arena.actors[1].is_enabled = false;
    let (mut found, filter) = (Vec::new(), Filter { ignore: arena.id(0), ..Filter::default() });
    arena.world.raycast(Vec3::ZERO, Vec3::Y, 9.0, &filter, &mut found).unwrap();
    assert_eq!(found, []);

    let successor = arena.add_ball(Vec3::ZERO, 5.0);
    assert_eq!(arena.id(successor).index, arena.id(1).index);
    arena.play(0.1);
    assert_eq!(arena.victims(), [1, successor]);
}
