use glam::Vec3;
use rigforge_loco::runtime::*;

use crate::game::{FRAME_S, Game, profile};

const WALK: Vec3 = Vec3::new(0.0, 0.0, 1.3);

fn walking() -> Game {
    let mut game = Game::new();
    game.run(WALK, 75);
    game
}

/// Walks on, and gives the most that the ball of a pinned foot strays, and leaves the ground.
fn stray_m(game: &mut Game, turn_rad_per_s: f32) -> (f32, f32) {
    let (mut pins, mut stray, mut off, mut judged) = ([None; 2], 0.0_f32, 0.0_f32, 0);
    let mut pinned_for = [0; 2];
    for _ in 0..240 {
        game.yaw += turn_rad_per_s * FRAME_S;
        game.step(game.root().transform_vector3(WALK), FRAME_S);
        game.assert_legs_are_whole();
        for leg in 0..2 {
            pinned_for[leg] =
                if game.feet.pinned >> leg & 1 == 1 { pinned_for[leg] + 1 } else { 0 };
            // A plant lasts 36 frames, and the grip outlasts it into the lift.
            if !(6..28).contains(&pinned_for[leg]) {
                pins[leg] = None;
                continue;
            }
            let ball = game.ball(leg);
            stray = stray.max((ball - *pins[leg].get_or_insert(ball)).with_y(0.0).length());
            // A foot may overhang a stair, so heel or toe will do.
            let sole = game.feet.soles[leg];
            let above = |ahead: f32| (sole.y - (game.terrain)(sole.z + ahead).0).abs();
            off = off.max(above(0.0).min(above(-0.3)).min(above(0.3)));
            judged += 1;
        }
    }
    assert!(judged > 120, "feet were pinned on {judged} frames");
    (stray, off)
}

#[test]
fn a_foot_holds_while_the_character_turns() {
    let (stray, _) = stray_m(&mut walking(), 1.0);
    assert!(stray < 0.005, "{stray}");
}

#[test]
fn a_foot_holds_ten_kilometres_from_the_origin() {
    let mut game = Game { place: Vec3::new(1e4, 0.0, 1e4), ..Game::new() };
    game.run(WALK, 75);
    let (stray, _) = stray_m(&mut game, 0.0);
    assert!(stray < 0.005, "{stray}");
}

#[test]
fn feet_follow_slopes_and_stairs() {
    let terrains: [fn(f32) -> (f32, Vec3); 3] = [
        |z| (0.25 * z, Vec3::new(0.0, 1.0, -0.25)),
        |z| (-0.25 * z, Vec3::new(0.0, 1.0, 0.25)),
        |z| (0.15 * (z / 0.65).floor(), Vec3::Y),
    ];
    for (index, terrain) in terrains.into_iter().enumerate() {
        let mut game = walking();
        game.terrain = terrain;
        game.run(WALK, 60);
        let (stray, off) = stray_m(&mut game, 0.0);
        assert!(stray < 0.01 && off < 0.01, "terrain {index}: {stray}, {off}");
    }
}

#[test]
fn each_step_is_one_footstep_and_the_feet_take_turns() {
    let mut game = walking();
    let mut steps = Vec::new();
    for _ in 0..300 {
        game.step(WALK, FRAME_S);
        steps.extend((game.feet.landed != 0).then_some(game.feet.landed));
    }
    assert_eq!(steps.len(), 10);
    assert!(steps.windows(2).all(|pair| pair[0] ^ pair[1] == 0b11));
}

#[test]
fn spinning_on_the_spot_lets_go_and_never_twists_a_leg() {
    let mut game = Game::new();
    let (mut held, mut free) = (0, 0);
    for _ in 0..240 {
        game.yaw += 0.08;
        game.step(Vec3::ZERO, FRAME_S);
        game.assert_legs_are_whole();
        assert!(game.correction_m() < 0.3);
        *if game.feet.pinned & 1 == 1 { &mut held } else { &mut free } += 1;
    }
    assert!(held > 20 && free > 20, "{held}, {free}");
}

#[test]
fn a_teleport_drags_no_foot_behind() {
    let mut game = walking();
    game.place.x += 50.0;
    game.step(WALK, FRAME_S);
    assert_eq!(game.feet.pinned, 0);
    for _ in 0..60 {
        game.step(WALK, FRAME_S);
        assert!(game.correction_m() < 0.08 && game.order.velocity.distance(WALK) < 0.05);
    }
}

#[test]
fn a_time_step_of_zero_changes_nothing_and_a_long_one_is_survived() {
    let mut game = walking();
    let (mut paused, shown) = (game.clone(), game.shown.clone());
    for _ in 0..10 {
        paused.step(WALK, 0.0);
        assert!(
            paused.shown.iter().zip(&shown).all(|(a, b)| a.position.distance(b.position) < 1e-4)
        );
    }
    game.run(WALK, 20);
    paused.run(WALK, 20);
    assert!(game.ball(0).distance(paused.ball(0)) < 1e-3);

    let start = game.place;
    for _ in 0..8 {
        game.step(WALK, 0.5);
        game.assert_legs_are_whole();
        assert!(game.correction_m() < 0.05);
    }
    assert!((game.place - start).distance(4.0 * WALK) < 0.05);
}

#[test]
fn mover_and_lock_yield_to_root_motion() {
    let mut game = walking();
    game.root_motion = 1.0;
    for _ in 0..40 {
        game.place.z += 0.05;
        game.step(WALK, FRAME_S);
        assert_eq!((game.order.played, game.feet.pinned), (Vec3::ZERO, 0));
    }
    assert!(game.correction_m() < 1e-3);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let game = walking();
    let good = LockInput { frame: game.frame(FRAME_S), velocity: WALK, ground: Default::default() };
    let mut broken = game.animated.clone();
    broken[3].position.x = f32::NAN;
    let root = glam::Affine3A::from_scale(Vec3::new(1e3, 1e3, 1e-22)).into();
    let paused_and_flat = Frame { root, ..game.frame(0.0) };
    for (input, poses) in [
        (LockInput { frame: paused_and_flat, ..good }, &game.animated[..]),
        (LockInput { velocity: Vec3::NAN, ..good }, &game.animated[..]),
        (LockInput { frame: game.frame(-1.0), ..good }, &game.animated[..]),
        (LockInput { frame: Frame { profile: 1, ..good.frame }, ..good }, &game.animated[..]),
        (good, &game.animated[1..]),
        (good, &broken[..]),
    ] {
        let (mut locks, mut poses) = ([Lock::default(); 2], [&game.animated[..], poses].concat());
        let outputs = &mut [LockOutput::default(); 2];
        let error = step_locks(&[profile()], &[good, input], &mut locks, &mut poses, outputs);
        assert_eq!((error.unwrap_err().code, locks), ("invalid-loco-input", [Lock::default(); 2]));
    }
}

#[test]
fn mover_and_lock_allocate_nothing() {
    let (mut game, profiles) = (Game::new(), [profile()]);
    for frame in 0..240 {
        // It starts, runs, turns back and stands.
        let wanted = Vec3::new(1.0, 0.0, 2.0) * [1.0, -0.5, 0.0][frame / 80];
        let (mut mover, mut lock, phase) = (game.mover, game.lock, game.order.phase);
        let whole_frame = allocation_counter::measure(|| game.step(wanted, FRAME_S));
        assert!(whole_frame.count_total > 0, "playing the blend allocates, and must be counted");

        let (frame, velocity) = (game.frame(FRAME_S), game.order.velocity);
        let ground = game.feet.soles.map(|point| Ground { point, normal: Vec3::Y });
        let runtime = allocation_counter::measure(|| {
            let input = [MoverInput { frame, wanted, phase }];
            step_movers(&profiles, &input, &mut mover, &mut [game.order]).unwrap();
            let input = [LockInput { frame, velocity, ground }];
            step_locks(&profiles, &input, &mut lock, &mut game.animated, &mut [game.feet]).unwrap();
        });
        assert_eq!(runtime.count_total, 0);
    }
}
