use glam::Vec3;
use rigforge_loco::runtime::figure_of_eight;

use crate::game::{FRAME_S, Game, profile};

#[test]
fn the_character_covers_the_ground_that_was_asked_whichever_way_it_faces() {
    for wanted in [Vec3::new(0.0, 0.0, 3.0), Vec3::new(-1.0, 0.0, 0.7), Vec3::new(0.4, 0.0, 0.0)] {
        let mut game = Game { yaw: 0.7, ..Game::new() };
        game.tuning.steer_deg = 180.0;
        game.run(wanted, 60);
        let start = game.place;
        game.run(wanted, 1200);
        assert!(((game.place - start) / 20.0).distance(wanted) < 0.01 * wanted.length());
    }
}

#[test]
fn it_accelerates_slows_its_pace_and_stands() {
    let mut game = Game::new();
    game.run(Vec3::Z * 3.0, 15);
    assert!((game.order.velocity.z - 2.0).abs() < 0.01);
    game.run(Vec3::Z * 0.65, 60);
    assert!((game.order.rate - 0.5).abs() < 0.01 && game.order.is_moving == 1);
    game.run(Vec3::Z * 0.18, 60);
    assert_eq!(game.order.is_moving, 1, "it stops later than it starts");
    game.run(Vec3::Z * 0.1, 60);
    assert!(game.order.is_moving == 0 && game.order.played.length() < 1e-3);
}

#[test]
fn a_wall_stops_the_run_and_its_end_starts_it_again() {
    let mut game = Game { wall_z: 3.0, ..Game::new() };
    game.run(Vec3::Z * 3.0, 120);
    for _ in 0..60 {
        game.step(Vec3::Z * 3.0, FRAME_S);
        game.assert_legs_are_whole();
        assert!(game.order.is_moving == 0 && game.order.played.z > 1.0);
    }
    game.run(Vec3::new(1.5, 0.0, 1.5), 120);
    assert!(game.order.velocity.distance(Vec3::X * 1.5) < 0.2, "{:?}", game.order);
    game.wall_z = f32::MAX;
    game.run(Vec3::Z * 3.0, 90);
    assert!(game.order.velocity.distance(Vec3::Z * 3.0) < 0.05);
}

#[test]
fn a_hill_is_no_obstacle() {
    let hills: [fn(f32) -> (f32, Vec3); 2] =
        [|z| (0.6 * z, Vec3::new(0.0, 1.0, -0.6)), |z| (-0.6 * z, Vec3::new(0.0, 1.0, 0.6))];
    for terrain in hills {
        let mut game = Game { terrain, ..Game::new() };
        game.run(Vec3::Z * 1.3, 120);
        assert!(game.order.velocity.distance(Vec3::Z * 1.3) < 0.01, "{:?}", game.order);
    }
}

#[test]
fn the_demo_goes_through_the_whole_blend() {
    let (mut game, mut seen) = (Game::new(), std::collections::BTreeSet::new());
    for frame in 0..64 * 30 {
        game.step(figure_of_eight(profile(), frame as f32 / 30.0), 1.0 / 30.0);
        game.assert_legs_are_whole();
        seen.insert((game.order.right > 0.0, game.order.forward > 0.0, game.order.speed > 2.5));
    }
    assert_eq!(seen.len(), 8);
}
