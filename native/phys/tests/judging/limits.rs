//! Each term of the limit, against figures worked out on paper.

use glam::{Quat, Vec3, vec3};
use rigforge_phys::compare::{CutoffCause, Gravity, Span, Yardstick};
use rigforge_phys::passport::{Bounds, CollisionShape, ConstraintType, Switch};

use crate::scene::{Scene, assert_near, exact, off, track};

/// A crate that goes 10 cm a frame.
fn slide() -> Scene {
    let mut scene = Scene::new();
    scene.moving("Crate", |frame| Vec3::X * 0.1 * frame);
    scene
}

/// Bodies 0 and 1: a plank whose joint to a post gives by 4 mm from the first step.
fn sagging_plank() -> Scene {
    let mut scene = Scene::new();
    scene.passive("Post", Vec3::NEG_Z);
    scene.moving("Plank", |frame| Vec3::NEG_Z * 0.004 * frame.min(1.0));
    scene.join(ConstraintType::Hinge, [0, 1]);
    scene
}

/// Bodies 0 and 1: a shelf that leaves its wall on this frame, at 10 cm a frame.
fn breaking_shelf(first: f32) -> Scene {
    let mut scene = Scene::new();
    scene.passive("Wall", Vec3::NEG_X);
    scene.moving("Shelf", |frame| Vec3::NEG_Z * 0.1 * (frame - first + 1.0).max(0.0));
    scene.join(ConstraintType::Fixed, [0, 1]).use_breaking = true;
    scene
}

#[test]
fn the_limit_is_2_mm_and_a_hundredth_of_the_way_so_far() {
    let scene = slide();
    assert!(scene.judge(off(0, 3, 4.9)).passed);
    assert!(scene.judge(off(0, 24, 25.9)).passed);
    assert!(!scene.judge(off(0, 24, 26.1)).passed);
    let early = scene.judge(off(0, 3, 5.1));
    assert!(!early.passed && early.worst_share > 1.0);
    assert_eq!(early.bodies[0].frame, 3);
    assert_near(early.bodies[0].error_mm, 5.1);
    assert_near(early.bodies[0].limit_mm, 5.0);
}

#[test]
fn swinging_to_and_fro_does_not_add_up() {
    let mut scene = Scene::new();
    scene.moving("Bob", |frame| Vec3::X * (frame % 2.0));
    assert_near(scene.limit_mm("Bob", 24), 12.0);
}

#[test]
fn millimetres_are_millimetres_at_any_unit_scale() {
    let mut scene = slide();
    scene.0.world.unit_scale = 0.1;
    assert_near(scene.limit_mm("Crate", 20), 4.0);
    let run = Yardstick::new(&scene.0).run(&scene.plan(), Gravity::AsSet, Span::Judged);
    assert_near(run.plan.world.gravity.y, -0.981);
}

#[test]
fn a_turn_counts_by_the_corners_even_on_a_scaled_ball() {
    let mut scene = slide();
    scene.0.bodies[0].shape.collision_shape = CollisionShape::Sphere;
    scene.0.bodies[0].scale = Vec3::splat(-2.0);
    let turned = scene.judge(|_, _, pose| pose.rotation = Quat::from_rotation_y(0.01));
    assert_near(turned.worst_mm, 10.0 * 2f32.sqrt());
    assert!(!turned.passed);
}

#[test]
fn what_comes_after_a_second_is_shown_beside_doing_nothing_but_not_judged() {
    let late = slide().judge(off(0, 25, 500.0));
    assert!(late.passed);
    let expected = [(0.5, 0.0, 1.2), (1.0, 0.0, 2.4), (2.0, 500.0, 4.8), (4.0, 500.0, 9.6)];
    assert_eq!(late.marks.len(), expected.len());
    for (mark, (time_s, error_mm, way_m)) in late.marks.iter().zip(expected) {
        assert_eq!(mark.time_s, time_s);
        assert_near(mark.error_mm, error_mm);
        assert_near(mark.do_nothing_mm / 1000.0, way_m);
    }
}

#[test]
fn three_times_blenders_own_spread_counts_where_it_is_more() {
    let mut scene = slide();
    let parted = |frame: f32| vec3(0.1 * frame, if frame >= 10.0 { 0.006 } else { 0.0 }, 0.0);
    scene.0.tilted.as_mut().unwrap().tracks[0] = track(parted);
    for (frame, limit_mm) in [(9, 11.0), (10, 18.0), (20, 22.0)] {
        assert_near(scene.limit_mm("Crate", frame), limit_mm);
    }
    assert_near(scene.judge(exact).marks[0].spread_mm, 6.0);
    scene.0.tilted = None;
    assert_near(scene.limit_mm("Crate", 10), 12.0);
}

#[test]
fn a_body_lost_to_infinity_fails_with_a_number() {
    let lost = slide().judge(off(0, 5, f32::NAN));
    assert!(!lost.passed && lost.worst_mm.is_finite() && lost.worst_share.is_finite());
}

#[test]
fn only_bodies_that_start_dynamic_are_judged() {
    let mut scene = slide();
    let [lift, asleep] = ["Lift", "Asleep"].map(|name| scene.moving(name, |_| Vec3::ZERO));
    scene.0.bodies[lift].kinematic = true;
    scene.0.bodies[asleep].enabled = false;
    let judged = scene.judge(|body, _, pose| pose.position.x += body as f32);
    assert!(judged.passed && judged.bodies.len() == 1);
}

#[test]
fn three_times_the_give_reaches_jointed_bodies_but_not_through_a_post() {
    let mut scene = sagging_plank();
    let tail = scene.moving("Tail", |frame| vec3(5.0, 0.0, -0.004 * frame.min(1.0)));
    let sign = scene.moving("Sign", |_| Vec3::Y);
    scene.join(ConstraintType::Point, [1, tail]);
    scene.join(ConstraintType::Point, [0, sign]);
    for (name, limit_mm) in [("Plank", 14.04), ("Tail", 14.04), ("Sign", 2.0)] {
        assert_near(scene.limit_mm(name, 5), limit_mm);
    }
}

#[test]
fn sliding_is_not_give() {
    let mut scene = slide();
    let rail = scene.passive("Rail", Vec3::Y * 5.0);
    scene.join(ConstraintType::Slider, [rail, 0]);
    assert_near(scene.limit_mm("Crate", 10), 12.0);
}

#[test]
fn neither_being_pulled_into_a_lock_nor_being_let_go_by_a_key_is_give() {
    let mut scene = sagging_plank();
    let lock = &mut scene.0.constraints[0];
    lock.kind = ConstraintType::Generic;
    (lock.lin[2].use_limit, lock.lin[2].lower, lock.lin[2].upper) = (true, -0.004, -0.004);
    assert_near(scene.limit_mm("Plank", 5), 2.04);

    let mut scene = breaking_shelf(10.0);
    scene.0.constraints[0].use_breaking = false;
    scene.0.constraints[0].switches =
        vec![Switch { property: "enabled".into(), frame: 10, value: false }];
    assert_near(scene.limit_mm("Shelf", 5), 2.0);
}

#[test]
fn a_box_on_a_box_on_a_seesaw_takes_its_give_from_the_touch() {
    let mut scene = sagging_plank();
    let landing =
        |height: f32| move |frame: f32| Vec3::Z * (height + if frame < 6.0 { 0.1 } else { 0.0 });
    scene.moving("Box", landing(1.01));
    scene.moving("Top", landing(2.02));
    scene.moving("Near", |_| Vec3::X * 1.03);
    let ghost = scene.moving("Ghost", |_| Vec3::ZERO);
    scene.0.bodies[ghost].collision_collections = vec![3];
    for name in ["Box", "Top"] {
        assert_near(scene.limit_mm(name, 5), 2.0);
        assert_near(scene.limit_mm(name, 6), 15.0);
    }
    assert_near(scene.limit_mm("Near", 24), 2.0);
    assert_near(scene.limit_mm("Ghost", 24), 2.0);
}

#[test]
fn a_joint_must_break_within_a_frame_of_blenders() {
    let scene = breaking_shelf(10.0);
    let frames = [Some(8), Some(9), Some(10), Some(11), Some(12), None];
    let judged = frames.map(|frame| scene.judge_break(frame, exact));
    assert_eq!(judged.each_ref().map(|it| it.passed), [false, true, true, true, false, false]);
    assert!(judged.iter().all(|it| it.passed == (it.worst_share <= 1.0)));
    assert_eq!(judged[0].breaks[0].blender_frame, Some(10));

    let holding = breaking_shelf(1000.0);
    assert!(holding.judge(exact).passed && !holding.judge_break(Some(60), exact).passed);
    assert_eq!(
        Yardstick::new(&scene.0).run(&scene.plan(), Gravity::AsSet, Span::Judged).frames,
        96
    );
}

#[test]
fn pieces_and_what_they_touch_are_judged_up_to_the_frame_before() {
    let mut scene = breaking_shelf(10.0);
    let hook = scene.moving("Hook", |frame| vec3(0.0, 5.0, -0.1 * (frame - 9.0).max(0.0)));
    let below = scene.moving("Crate", |_| Vec3::NEG_Z * 1.51);
    let door = scene.moving("Door", |_| Vec3::NEG_Y * 5.0);
    scene.join(ConstraintType::Point, [1, hook]);
    scene.join(ConstraintType::Hinge, [0, door]);
    for (body, last) in [(1, 9), (hook, 9), (below, 13), (door, 24)] {
        assert!(!scene.judge_break(Some(10), off(body, last, 50.0)).passed, "{body}");
        assert!(scene.judge_break(Some(10), off(body, last + 1, 50.0)).passed, "{body}");
    }
    let bodies = scene.judge(exact).bodies;
    let cutoff = |at: usize| bodies[at].cutoff.as_ref().map(|it| (it.cause, it.by.as_str()));
    assert_eq!(cutoff(1), Some((CutoffCause::Break, "Wall-Shelf")));
    assert_eq!(cutoff(2), Some((CutoffCause::Touch, "Shelf")));
    assert_eq!(cutoff(3), None);
}

#[test]
fn thousands_of_bodies_in_one_place_need_no_deep_stack() {
    let mut scene = Scene::new();
    for name in 0..3000 {
        let body = scene.moving(&name.to_string(), |_| Vec3::ZERO);
        scene.0.bodies[body].collision_collections.clear();
    }
    scene.join(ConstraintType::Fixed, [0, 1]);
    (scene.0.recording.frames, scene.0.tilted) = (2, None);
    let small = std::thread::Builder::new().stack_size(128 * 1024);
    let judged = small.spawn(move || Yardstick::new(&scene.0).demands().count());
    assert_eq!(judged.unwrap().join().unwrap(), 3000);
}

#[test]
fn bodies_as_large_as_a_passport_allows_still_get_limits() {
    let mut scene = Scene::new();
    let vast = Vec3::splat(1e7);
    for name in ["A", "B", "C"] {
        let body = scene.moving(name, |_| Vec3::ZERO);
        scene.0.bodies[body].scale = vast;
        scene.0.bodies[body].shape.bound_box = Bounds { min: -vast, max: vast };
    }
    scene.join(ConstraintType::Fixed, [0, 1]);
    scene.0.world.unit_scale = 1e7;
    scene.0.validate().unwrap();
    assert_eq!(Yardstick::new(&scene.0).demands().filter(|it| it.limit_mm.is_finite()).count(), 3);
}
