use glam::{Affine3A, Vec2, Vec3};
use rigforge_loco::profile::direction_deg;
use rigforge_loco::runtime::{Frame, Mover, MoverInput, MoverOutput, step_movers};

use crate::game::FRAME_S;
use crate::support::*;

const FORWARD_AND_BACK: [&str; 2] = ["Walk_Forward", "Walk_Back"];

fn filled_deg(character: &Character) -> Vec<i32> {
    let filled = character.baked.profile.strides.iter().filter(|s| s.filled.is_some());
    let mut ways = Vec::from_iter(filled.map(|s| direction_deg(s.velocity).round() as i32));
    ways.sort_unstable();
    ways
}

#[test]
fn a_gap_is_named_and_filled_unless_the_settings_say_no() {
    let filled = Character::of(fighter_with(&FORWARD_AND_BACK));
    assert_eq!(filled_deg(&filled), [-100, -90, 90, 100]);
    let measured = filled.measure();
    assert!(measured.speed_error_pct < 1.0 && measured.slide_mm.locked.worst < 15.0);

    let open = Character::with(fighter_with(&FORWARD_AND_BACK), r#"{"fill": false}"#);
    assert!(filled_deg(&open).is_empty() && open.measure().speed_error_pct > 20.0);
    assert!(filled.warns("direction-gap") && open.warns("direction-gap"));
}

#[test]
fn strides_that_cancel_get_one_between_them_and_others_do_not() {
    assert_eq!(filled_deg(&FIGHTER), [-140, -140, 140, 140]);
}

#[test]
fn a_filled_stride_loops_on_whole_legs_and_starts_on_the_left_plant() {
    let fighter = Character::of(fighter_with(&["Run_Forward", "Run_Left"]));
    let (skeleton, baked) = (&fighter.rig.skeleton, &fighter.baked);
    let strides = baked.profile.strides.iter().zip(&baked.strides);
    assert!(strides.clone().any(|(stride, _)| stride.filled.is_some_and(|f| f.reversed)));
    for (stride, clip) in strides.filter(|(stride, _)| stride.filled.is_some()) {
        let ankle = |leg: usize, phase: f32| {
            clip.bone_pose(skeleton, baked.profile.legs[leg].foot, phase * clip.duration_s)
        };
        assert!(ankle(0, 0.0).abs_diff_eq(ankle(0, 1.0), 1e-5));
        let [from, to] = [0.1, 0.2].map(|phase| ankle(0, phase).translation);
        let ground = Vec2::new(to.x - from.x, from.z - to.z) / (0.1 * clip.duration_s);
        assert!(ground.distance(stride.velocity) < 0.15 * stride.velocity.length(), "{stride:?}");
        for (time_s, leg) in [0.1, 0.3].into_iter().zip(&baked.profile.legs) {
            for bone in [leg.shin, leg.foot] {
                let offset = clip.local(skeleton, bone, time_s).translation;
                assert!(offset.distance(skeleton.bones[bone].rest.translation) < 1e-4);
            }
        }
    }
}

#[test]
fn legs_flip_gradually_and_not_to_and_fro() {
    let fighter = Character::of(fighter_with(&FORWARD_AND_BACK));
    let profile = &fighter.baked.profile;
    let (mut mover, mut order, mut place) =
        ([Mover::default()], [MoverOutput::default()], Vec3::ZERO);
    let mut aim_deg = |way_deg: f32| {
        let (root, tuning) = (Affine3A::from_translation(place).into(), profile.tuning);
        let frame = Frame { profile: 0, delta_s: FRAME_S, root, root_motion: 0.0, tuning };
        let wanted = Vec3::new(-way_deg.to_radians().sin(), 0.0, way_deg.to_radians().cos());
        let input = MoverInput { frame, wanted, phase: order[0].phase };
        step_movers(&[profile], &[input], &mut mover, &mut order).unwrap();
        place += order[0].played * FRAME_S;
        direction_deg(Vec2::new(order[0].right, order[0].forward))
    };
    let mut hold = |way_deg: f32| Vec::from_iter((0..60).map(|_| aim_deg(way_deg)));
    hold(90.0);
    assert!(hold(96.0).iter().all(|&aim| aim < 90.5));
    let flip = hold(100.0);
    assert!(flip.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 1.5), "{flip:?}");
    assert!(flip[0] < 92.0 && flip[59] > 99.5 && hold(94.0)[59] > 99.5);
}
