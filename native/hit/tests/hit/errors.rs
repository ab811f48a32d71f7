//! Bad input gets a message that names the cause, and changes nothing.

use std::sync::Arc;

use glam::Vec3;
use proptest::prelude::*;
use rigforge_hit::Profile;
use rigforge_hit::world::{ActorId, Filter, Model, Shape, World, WorldSettings};
use rigforge_rig::{Bone, Diagnostic, Progress, Random};
use serde_json::json;

use crate::arena::{Arena, FRAME_S, Input, playing};
use crate::characters::{fighter, fighter_with, settings};
use crate::contacts::seeded;

fn assert_says(error: &Diagnostic, code: &str, words: &str) {
    assert!(
        error.code == code && error.message.contains(words),
        "{error}: not {code}, \"{words}\""
    );
}

#[test]
fn a_bad_frame_is_refused_and_leaves_the_world_as_it_was() {
    let head = 1 + fighter()
        .model
        .posed_bones()
        .iter()
        .position(|&b| b as usize == fighter().bone("Head"))
        .unwrap();
    type Spoil = Box<dyn Fn(&mut Input)>;
    let spoils: [(Spoil, &str, &str); 13] = [
        (Box::new(move |input| input.poses[head].y_axis.z = f32::NAN), "invalid-pose", "\"Head\""),
        (Box::new(|input| input.poses[0].position.x = f32::INFINITY), "invalid-pose", "its root"),
        (
            Box::new(|input| input.poses.last_mut().unwrap().position.y = 1e30),
            "invalid-pose",
            "Actor 1",
        ),
        (Box::new(|input| input.poses.truncate(9)), "invalid-frame", "poses"),
        (Box::new(|input| input.clips.clear()), "invalid-frame", "clips"),
        (Box::new(|input| input.actors.push(input.actors[0])), "invalid-frame", "twice"),
        (Box::new(|input| input.actors[1].actor.generation ^= 1 << 30), "stale-actor", "Actor 1"),
        (
            Box::new(|input| input.actors[1].actor = ActorId::default()),
            "stale-actor",
            "never added",
        ),
        (Box::new(|input| input.actors[0].strikers_on = 1 << 9), "unknown-striker", "Striker 9"),
        (Box::new(|input| input.clips[0].clip = 99), "unknown-clip", "clip 99"),
        (Box::new(|input| input.clips[0].time_s = f32::NAN), "invalid-frame", "time NaN"),
        (Box::new(|input| input.clips[0].weight = 2.0), "invalid-frame", "weight 2"),
        (Box::new(|input| input.clips[0].mask = 4), "invalid-frame", "mask 4"),
    ];
    let mut undisturbed = Arena::slash_at_a_ball();
    undisturbed.play(1.0);
    let mut arena = Arena::slash_at_a_ball();
    arena.play_with(1.0, FRAME_S, |arena, _| {
        for (spoil, code, words) in &spoils {
            let mut input = arena.input();
            spoil(&mut input);
            assert_says(&arena.world.step(&input.frame(FRAME_S)).unwrap_err(), code, words);
        }
        for dt_s in [-1.0, f32::NAN] {
            assert_says(&arena.try_step(dt_s).unwrap_err(), "invalid-frame", "time step");
        }
    });
    assert_eq!((arena.hits.len(), arena.hits[0].point), (1, undisturbed.hits[0].point));
}

#[test]
fn an_id_is_stale_after_removal_and_in_another_world() {
    let ball = Arc::new(Model::of_shape(Shape::sphere(1.0)).unwrap());
    let [mut world, mut other] = [(); 2].map(|()| World::new(WorldSettings::default()).unwrap());
    let (id, _) = (world.add(ball.clone()), other.add(ball));
    assert_eq!(other.remove(id).unwrap_err().code, "stale-actor");
    assert_eq!(world.remove(id), Ok(()));
    assert_eq!(world.remove(id).unwrap_err().code, "stale-actor");
}

#[test]
fn bad_shapes_queries_and_world_settings_are_refused() {
    for shape in [
        Shape::sphere(f32::NAN),
        Shape::sphere(-1.0),
        Shape::Box { center: Vec3::ZERO, half_extents: -Vec3::X },
    ] {
        assert_eq!(Model::of_shape(shape).unwrap_err().code, "invalid-shape");
    }
    let world = World::new(WorldSettings::default()).unwrap();
    for (origin, direction, distance_m) in
        [(Vec3::NAN, Vec3::X, 1.0), (Vec3::ZERO, Vec3::ZERO, 1.0), (Vec3::ZERO, Vec3::X, f32::NAN)]
    {
        let found =
            world.raycast(origin, direction, distance_m, &Filter::default(), &mut Vec::new());
        assert_eq!(found.unwrap_err().code, "invalid-query");
    }
    let settings = WorldSettings { threads: 0, ..Default::default() };
    assert_eq!(World::new(settings).unwrap_err().code, "invalid-settings");
}

#[test]
fn a_damaged_profile_is_refused() {
    type Spoil = fn(&mut Profile);
    let spoils: [(Spoil, &str); 6] = [
        (|profile| profile.strikers[0].bone = 999, "Striker \"Sword\""),
        (|profile| profile.strikers.truncate(1), "missing striker"),
        (|profile| profile.hurtboxes[3].capsule.radius = f32::NAN, "Hurtbox 3"),
        (|profile| profile.clips[0].duration_s = -1.0, "length"),
        (|profile| profile.clips[0].motion.times_s.0.reverse(), "key times"),
        (|profile| profile.clips[0].motion.bones[0].rotations.0.push(0.0), "invalid keys"),
    ];
    for (spoil, words) in spoils {
        let mut profile = fighter().profile.clone();
        spoil(&mut profile);
        assert_says(
            &Model::new(&fighter().rig.skeleton, &profile).unwrap_err(),
            "profile-damaged",
            words,
        );
    }
}

#[test]
fn a_small_profile_cannot_ask_for_a_vast_table_of_keys() {
    let (mut skeleton, mut profile) = (fighter().rig.skeleton.clone(), fighter().profile.clone());
    for _ in 0..1000 {
        let parent = std::mem::replace(&mut profile.strikers[0].bone, skeleton.bones.len());
        skeleton.bones.push(Bone { parent: Some(parent), ..skeleton.bones[0].clone() });
    }
    assert_eq!(profile.validate(&skeleton), Ok(()));
    let clip = &mut profile.clips[0];
    clip.motion.bones.clear();
    clip.motion.times_s.0 =
        (0..=32_768).map(|key| clip.duration_s * (key as f32 / 32_768.0)).collect();
    assert_says(&profile.validate(&skeleton).unwrap_err(), "profile-damaged", "25000000 poses");
}

#[test]
fn settings_that_do_not_fit_the_rig_are_refused() {
    let rig = fighter_with(&["Slash"]);
    let skin = &rig.meshes.iter().find(|mesh| mesh.sole_owner().is_none()).unwrap().name;
    let cases = [
        (json!({"strikers": [{"name": "axe", "object": "Axe"}]}), "unknown-striker", "Sword"),
        (
            json!({"strikers": [{"name": "tail", "bone": "Tail"}]}),
            "unknown-striker",
            "bone \"Tail\"",
        ),
        (
            json!({"strikers": [{"name": "all", "object": skin}]}),
            "striker-not-held",
            "no single bone",
        ),
        (json!({"strikers": [{"name": "nothing"}]}), "invalid-settings", "\"nothing\""),
        (json!({"clips": {"Slsh": {"attack": true}}}), "unknown-clip", "Slash"),
        (json!({"clips": {"Slash": {"strikers": ["Axe"]}}}), "unknown-striker", "\"Axe\""),
        (json!({"max_capsules": 5}), "invalid-settings", "max_capsules is 5"),
    ];
    for (json, code, words) in cases {
        assert_says(
            &rigforge_hit::bake(&rig, &settings(json), &Progress::default()).unwrap_err(),
            code,
            words,
        );
    }
}

#[test]
fn a_cancelled_bake_stops() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        rigforge_hit::bake(&fighter().rig, &Default::default(), &progress).unwrap_err().code,
        "cancelled"
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn wild_frames_give_finite_hits_or_an_error(seed: u64) {
        const WILD: [f32; 10] = [0.0, -0.0, 1e-30, 1e-6, -1.0, 0.5, 1.0, 40.0, 9e6, -9e6];
        let mut random = Random::new(seed);
        let mut arena = Arena::new();
        arena.add_character(fighter(), vec![playing("Spin", 0.0), playing("Slash", 0.4)]);
        arena.add_character(fighter(), vec![playing("Combo", 0.3)]);
        arena.add_shape(Shape::Box { center: Vec3::ZERO, half_extents: Vec3::ONE }, Vec3::Z);
        for _ in 0..20 {
            arena.advance_clips(FRAME_S);
            let (mut input, mut dt_s) = (arena.input(), FRAME_S);
            for _ in 0..random.index(4) {
                let value = WILD[random.index(WILD.len())];
                let (pose, clip) = (random.index(input.poses.len()) * random.index(2), random.index(3));
                match random.index(9) {
                    0 => dt_s = value,
                    1 => input.poses[pose].position.x = value,
                    2 => input.poses[pose].y_axis *= value,
                    3 => input.clips[clip].time_s = value,
                    4 => input.clips[clip].speed = value,
                    5 => input.clips[clip].weight = value,
                    6 => input.clips[clip].flags ^= 1,
                    7 => input.clips[clip].layer = value.to_bits(),
                    _ => input.actors[0].strikers_on = random.index(32) as u32,
                }
            }
            for hit in arena.world.step(&input.frame(dt_s)).unwrap_or_default() {
                let is_finite = (hit.point + hit.normal + hit.velocity + hit.striker_pose.position).is_finite();
                prop_assert!(is_finite && (0.0..=1.0).contains(&hit.fraction), "{hit:?}");
            }
        }
    }
}
