//! The baseline finds what its method should, and no more.

use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3, vec3};
use rigforge_physx::{Capsule, HurtboxScene};

const NOBODY: usize = 9999;

fn ball(center: Vec3, radius: f32) -> Capsule {
    Capsule { a: center, b: center, radius }
}

/// One character for each ball.
fn scene_of(balls: impl IntoIterator<Item = Vec3>, radius: f32) -> HurtboxScene {
    let mut scene = HurtboxScene::new();
    for center in balls {
        let character = scene.add_character(&[(0, ball(Vec3::ZERO, radius))]);
        scene.set_pose(character, &[Affine3A::from_translation(center)]);
    }
    scene.commit();
    scene
}

/// An upright blade that passes through these places.
fn blade(places: [Vec3; 3], radius: f32) -> [Capsule; 3] {
    places.map(|place| Capsule { a: place - Vec3::Y, b: place + Vec3::Y, radius })
}

fn touched(scene: &mut HurtboxScene, attacker: usize, frames: [Capsule; 3]) -> Vec<(usize, usize)> {
    let mut found = BTreeSet::new();
    scene.sweep(attacker, frames, |character, hurtbox| {
        found.insert((character, hurtbox));
    });
    found.into_iter().collect()
}

#[test]
fn hits_between_the_last_two_frames_only() {
    let (grazed, cleared) = (vec3(0.5, 0.0, 0.068), vec3(0.5, 0.0, 0.072));
    let mut scene = scene_of([-0.5 * Vec3::X, grazed, cleared, 1.5 * Vec3::X], 0.02);
    let frames = blade([-Vec3::X, Vec3::ZERO, Vec3::X], 0.05);
    assert_eq!(touched(&mut scene, NOBODY, frames), [(1, 0)]);
}

#[test]
fn follows_the_curve_and_not_the_chord() {
    let (on_chord, on_curve) = (vec3(0.5, 0.0, 0.5), vec3(0.5, 0.0, 0.25));
    let mut scene = scene_of([on_chord, on_curve], 0.02);
    let frames = blade([vec3(-1.0, 0.0, 1.0), Vec3::ZERO, vec3(1.0, 0.0, 1.0)], 0.05);
    assert_eq!(touched(&mut scene, NOBODY, frames), [(1, 0)]);
}

#[test]
fn a_blow_too_fast_for_64_steps_passes_through_a_target_between_two() {
    let mut scene = scene_of([1.0 * Vec3::X, 1.05 * Vec3::X], 0.02);
    let frames = blade([-6.4 * Vec3::X, Vec3::ZERO, 6.4 * Vec3::X], 0.01);
    assert_eq!(touched(&mut scene, NOBODY, frames), [(0, 0)]);

    let mut steps = 0;
    scene_of([Vec3::ZERO], 10.0).sweep(NOBODY, frames, |_, _| steps += 1);
    assert_eq!(steps, 64);
}

#[test]
fn touches_a_whole_crowd_but_never_the_attacker() {
    let mut scene = scene_of([Vec3::ZERO; 300], 0.1);
    for attacker in [0, 1, 128, 255, 299] {
        let others: Vec<_> = (0..300).filter(|&c| c != attacker).map(|c| (c, 0)).collect();
        assert_eq!(touched(&mut scene, attacker, blade([Vec3::ZERO; 3], 0.05)), others);
    }
}

#[test]
fn a_hurtbox_lies_along_its_segment_and_turns_with_its_bone() {
    let turn = Quat::from_rotation_y(FRAC_PI_2) * Quat::from_rotation_x(0.3);
    let bone = Affine3A::from_rotation_translation(turn, vec3(5.0, 1.0, 0.0));
    for b in [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Z, vec3(-0.6, 0.48, 0.64)] {
        let mut scene = scene_of([Vec3::ZERO], 0.1);
        let limb = Capsule { a: 0.2 * b, b, radius: 0.05 };
        let character = scene.add_character(&[(0, ball(Vec3::ZERO, 0.1)), (2, limb)]);
        scene.set_pose(character, &[Affine3A::IDENTITY, Affine3A::IDENTITY, bone]);
        scene.commit();
        let mut probe =
            |point| touched(&mut scene, NOBODY, [ball(bone.transform_point3(point), 0.01); 3]);
        assert_eq!(probe(b * 1.055), [(1, 1)], "{b}");
        assert_eq!(probe(b * 1.065), [], "{b}");
        assert_eq!(probe(b * 0.135), [], "{b}");
    }
}

#[test]
fn hurtboxes_are_found_where_they_are_through_many_tree_rebuilds() {
    const CROWD: usize = 50;
    let place = |character: usize, frame: usize| {
        vec3(((character * 7 + frame * 3) % CROWD) as f32, 0.0, frame as f32)
    };
    let mut scene = scene_of([Vec3::ZERO; CROWD], 0.1);
    for frame in 0..300 {
        for character in 0..CROWD {
            scene.set_pose(character, &[Affine3A::from_translation(place(character, frame))]);
        }
        scene.commit();
        let target = frame % CROWD;
        let frames = blade([place(target, frame); 3], 0.05);
        assert_eq!(touched(&mut scene, NOBODY, frames), [(target, 0)]);
    }
}

#[test]
fn scenes_on_several_threads_keep_apart() {
    std::thread::scope(|scope| {
        for crowd in 1..=4 {
            scope.spawn(move || {
                for _ in 0..20 {
                    let mut scene = scene_of(vec![Vec3::ZERO; crowd], 0.1);
                    let found = touched(&mut scene, NOBODY, blade([Vec3::ZERO; 3], 0.05));
                    assert_eq!(found.len(), crowd);
                }
            });
        }
    });
}

#[test]
#[should_panic(expected = "bone 0 of character 0 is not finite")]
fn a_pose_with_nan_never_reaches_physx() {
    scene_of([Vec3::NAN], 0.1);
}

#[test]
#[should_panic(expected = "with a positive radius")]
fn a_striker_with_no_radius_never_reaches_physx() {
    scene_of([], 0.1).sweep(NOBODY, blade([Vec3::ZERO; 3], 0.0), |_, _| {});
}
