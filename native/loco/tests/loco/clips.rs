use glam::{Quat, Vec3};
use rigforge_loco::profile::{Blend, direction_deg};
use rigforge_loco::settings::Role;
use rigforge_loco::{Settings, bake};
use rigforge_rig::{Bone, Curve, Interpolation, Progress, Rig, Track, Transform};

use crate::support::*;

fn curves(rig: &mut Rig, vectors: impl Fn(&mut Curve<Vec3>), rotations: impl Fn(&mut Curve<Quat>)) {
    for track in &mut rig.clips[0].tracks {
        track.translation.iter_mut().chain(&mut track.scale).for_each(&vectors);
        track.rotation.iter_mut().for_each(&rotations);
    }
}

#[test]
fn the_fighters_gaits_have_their_known_speeds_directions_and_plants() {
    let known = include_str!("../../../../assets/fighter/fighter.json");
    let known: serde_json::Value = serde_json::from_str(known).unwrap();
    let (gaits, profile) = (known["gaits"].as_array().unwrap(), &FIGHTER.baked.profile);
    assert_eq!(FIGHTER.strides().len(), gaits.len());
    for gait in gaits {
        let number = |value: &serde_json::Value| value.as_f64().unwrap() as f32;
        let name = gait["clip"].as_str().unwrap();
        FIGHTER.assert_goes(name, number(&gait["speed_mps"]), number(&gait["direction_deg"]), 0.5);
        let stride = profile.strides.iter().find(|s| s.name == format!("{name} stride")).unwrap();
        assert!((stride.duration_s - number(&gait["duration_s"])).abs() < 1e-3);
        assert!(stride.start_s.min(stride.duration_s - stride.start_s) < 0.04, "{stride:?}");
        assert!((stride.plants[1][0] - 0.5).abs() < 0.03, "{stride:?}");
    }
    assert_eq!(FIGHTER.clip("Idle").role, Role::Standing);
    assert!(profile.clips.iter().all(|c| c.reason.is_some() == (c.role == Role::LeftOut)));
    assert_eq!((profile.blend, FIGHTER.baked.warnings.len()), (Blend::Directional, 0));
}

#[test]
fn real_clips_agree_with_independent_measurements_and_all_else_is_left_out() {
    let (Some(medieval), Some(knight), Some(library), Some(cmu)) =
        (&*MEDIEVAL, &*KNIGHT, &*LIBRARY, &*CMU)
    else {
        return;
    };
    medieval.assert_goes("Walk", 1.10, 0.0, 5.0);
    for (clip, way) in [("Run", 0.0), ("Run_Right", 90.0), ("Run_Left", -90.0), ("Run_Back", 180.0)]
    {
        medieval.assert_goes(clip, 2.47, way, 5.0);
    }
    for (clip, way) in [("Running_Strafe_Left", -60.0), ("Running_Strafe_Right", 60.0)] {
        assert!((direction_deg(knight.clip(clip).velocity) - way).abs() < 5.0);
    }
    library.assert_goes("Walk_Loop", 1.06, 0.0, 5.0);
    cmu.assert_goes("16_15_walk", 1.09, 0.0, 5.0);
    cmu.assert_goes("16_35_jog", 2.77, 0.0, 5.0);

    assert_eq!(medieval.strides(), ["Run", "Run_Back", "Run_Left", "Run_Right", "Walk"]);
    assert_eq!(library.strides(), ["Jog_Fwd_Loop", "Sprint_Loop", "Walk_Loop"]);
    assert!(knight.strides().iter().all(|s| s.starts_with("Walking") || s.starts_with("Running")));
    assert!(knight.clip("Walking_B").reason.as_ref().unwrap().contains("Walking_A"));
    assert!(knight.warns("direction-gap") && !medieval.warns("direction-gap"));
    assert_eq!(library.baked.profile.blend, Blend::Speed);
    assert_eq!(library.clip("Idle_Loop").role, Role::Standing);
}

#[test]
fn legs_are_the_bones_that_bend_the_skin_and_no_helpers() {
    for (character, bones) in [
        (&*KNIGHT, ["upperleg.l", "lowerleg.l", "foot.l"]),
        (&*MEDIEVAL, ["UpperLeg.L", "LowerLeg.L", "Foot.L"]),
        (&*LIBRARY, ["DEF-thigh.L", "DEF-shin.L", "DEF-foot.L"]),
    ] {
        let Some(Character { rig, baked }) = character else { return };
        let names = baked.profile.legs[0].bones().map(|bone| &rig.skeleton.bones[bone].name);
        assert_eq!(names[..3], bones);
    }
}

#[test]
fn a_walk_that_turns_is_left_out_for_that() {
    fn thrice<T: Copy>(curve: &mut Curve<T>) {
        let (times_s, values) = (curve.times_s[1..].to_vec(), curve.values[1..].to_vec());
        for lap in [1.0, 2.0] {
            curve.times_s.extend(times_s.iter().map(|time_s| time_s + lap));
            curve.values.extend(&values);
        }
    }
    let mut rig = fighter_with(&["Walk_Forward"]);
    curves(&mut rig, thrice, thrice);
    rig.clips[0].duration_s = 3.0;
    let top = rig.skeleton.lineage(FIGHTER.baked.profile.pelvis).last().unwrap();
    let times_s = Vec::from_iter((0..=90).map(|frame| frame as f32 / 30.0));
    // 40° a second, on a circle that takes 1.3 m/s.
    let (rate, rest) = (40.0_f32.to_radians(), rig.skeleton.bones[top].rest);
    let turn = |time_s: &f32| Quat::from_rotation_y(rate * time_s);
    let place = |time_s: &f32| (Vec3::X - turn(time_s) * Vec3::X) * (1.3 / rate) + rest.translation;
    let (interpolation, track) = (Interpolation::Linear, &mut rig.clips[0].tracks[top]);
    let values = times_s.iter().map(|time_s| turn(time_s) * rest.rotation).collect();
    track.rotation = Some(Curve { interpolation, times_s: times_s.clone(), values });
    track.translation =
        Some(Curve { interpolation, values: times_s.iter().map(place).collect(), times_s });
    let error = bake(&rig, &Settings::default(), &Progress::default()).unwrap_err();
    assert!(error.message.contains("every stride turns"), "{error}");
}

#[test]
fn a_stride_of_a_travelling_take_loops_in_place() {
    let Some(cmu) = &*CMU else { return };
    for clip in &cmu.baked.strides {
        let poses = clip.sample_times_s(1.0).into_iter().map(|t| clip.pose(&cmu.rig.skeleton, t));
        let poses = Vec::from_iter(poses);
        let hips = cmu.baked.profile.pelvis;
        assert!(poses.iter().all(|pose| pose[hips].translation.with_y(0.0).length() < 0.1));
        let mut ends = poses[0].iter().zip(&poses[poses.len() - 1]);
        assert!(ends.all(|(first, last)| first.abs_diff_eq(*last, 1e-3)));
    }
}

#[test]
fn four_legs_are_measured() {
    let Some(fox) = real(&["khronos/Fox.glb"], 0.01) else { return };
    assert_eq!((fox.baked.profile.legs.len(), fox.strides()), (4, vec!["Run", "Walk"]));
    let slide = fox.measure().slide_mm;
    assert!(slide.mapped.median < 0.5 * slide.as_they_come.median && slide.locked.median < 3.0);
}

#[test]
fn a_loop_is_read_without_its_repeated_frame_and_from_the_right_foot() {
    fn cut<T: Copy>(curve: &mut Curve<T>) {
        if curve.times_s.len() == 31 {
            curve.times_s.pop();
            curve.values.pop();
            curve.values.rotate_left(12);
        }
    }
    let mut rig = fighter_with(&["Walk_Forward"]);
    curves(&mut rig, cut, cut);
    rig.clips[0].duration_s = 29.0 / 30.0;
    let fighter = Character::of(rig);
    fighter.assert_goes("Walk_Forward", 1.3, 0.0, 1.0);
    let stride = &fighter.baked.profile.strides[0];
    assert!((stride.duration_s - 1.0).abs() < 1e-3 && (stride.start_s - 0.6).abs() < 0.04);
}

#[test]
fn a_missing_side_is_mirrored_whatever_the_bones_are_called() {
    let mut rig = fighter_with(&["Walk_Left"]);
    rig.skeleton.bones.iter_mut().for_each(|bone| bone.name = "骨".to_owned());
    assert_eq!(Character::with(rig.clone(), r#"{"mirror": false}"#).strides(), ["Walk_Left"]);
    let half = Character::of(rig);
    let made = |whole: &'static Character, name: &str| {
        whole.baked.strides.iter().find(|clip| clip.name == name).unwrap()
    };
    let image = half.baked.strides.iter().find(|clip| clip.name.ends_with("mirrored")).unwrap();
    let real = made(&FIGHTER, "Walk_Right stride");
    for time_s in real.sample_times_s(1.0) {
        for bone in half.baked.profile.bones() {
            let [a, b] = [image, real].map(|clip| clip.bone_pose(&half.rig.skeleton, bone, time_s));
            assert!(a.abs_diff_eq(b, 0.01), "bone {bone} at {time_s}");
        }
    }
}

#[test]
fn the_users_roles_overrule_the_proposals() {
    let settings = r#"{"clips": {"Run_Forward": {"role": "left_out"},
        "Flinch": {"role": "standing"}, "Punch": {"role": "stride"}}}"#;
    let rig = fighter_with(&["Idle", "Flinch", "Punch", "Walk_Forward", "Run_Forward"]);
    let fighter = Character::with(rig, settings);
    assert_eq!(fighter.strides(), ["Walk_Forward"]);
    assert_eq!(fighter.baked.profile.standing(), fighter.rig.clip_named("Flinch").ok());
    assert!(fighter.warns("stride-refused"));
}

#[test]
fn a_character_without_a_stride_gets_the_reason_for_each_clip() {
    let clips = ["Idle", "Jump", "Death", "Lunge", "Spin"];
    let error =
        bake(&fighter_with(&clips), &Settings::default(), &Progress::default()).unwrap_err();
    assert_eq!(error.code, "no-strides");
    assert!(clips.iter().all(|clip| error.message.contains(&format!("\"{clip}\": "))), "{error}");
}

#[test]
fn poses_and_a_t_pose_as_first_frame_are_no_strides() {
    let mut rig = fighter_with(&["Walk_Forward"]);
    fn prefix<T: Copy>(curve: &mut Option<Curve<T>>, rest: T) {
        let Some(curve) = curve else { return };
        curve.times_s.iter_mut().for_each(|time_s| *time_s += 1.0 / 30.0);
        curve.times_s.insert(0, 0.0);
        curve.values.insert(0, rest);
    }
    for (track, bone) in rig.clips[0].tracks.iter_mut().zip(&rig.skeleton.bones) {
        prefix(&mut track.rotation, bone.rest.rotation);
        prefix(&mut track.translation, bone.rest.translation);
    }
    rig.clips[0].duration_s += 1.0 / 30.0;
    let pose = rigforge_rig::Clip { name: "Pose".into(), duration_s: 0.0, ..rig.clips[0].clone() };
    rig.clips.push(pose);
    let fighter = Character::of(rig);
    fighter.assert_goes("Walk_Forward", 1.3, 0.0, 1.0);
    assert!(fighter.baked.profile.strides[0].loop_error_mm < 1.0);
    assert_eq!(fighter.clip("Pose").reason.as_deref(), Some("it is a single pose"));

    let Some(jumps) = real_rig(&["cmu/01_01_jumps_tpose.bvh"], CMU_SCALE) else { return };
    let error = bake(&jumps, &Settings::default(), &Progress::default()).unwrap_err();
    assert_eq!(error.code, "no-strides");
}

#[test]
fn clips_in_a_file_of_their_own_are_strides() {
    let files = ["format/mannequin_meshopt.glb", "format/mannequin_walk.glb"];
    let Some(mannequin) = real(&files, 1.0) else { return };
    assert_eq!(mannequin.strides().len(), 1);
    assert!(mannequin.measure().slide_mm.locked.median < 3.0);
}

#[test]
fn directions_are_the_characters_own_however_it_faces_in_its_file() {
    for turn_deg in [180.0_f32, 90.0] {
        let mut rig = fighter_with(&["Walk_Forward", "Walk_Right"]);
        let top = rig.skeleton.bones.iter().position(|bone| bone.parent.is_none()).unwrap();
        let turn = Quat::from_rotation_y(turn_deg.to_radians());
        let Bone { rest: Transform { translation, rotation, .. }, .. } =
            &mut rig.skeleton.bones[top];
        (*translation, *rotation) = (turn * *translation, turn * *rotation);
        for Track { translation, rotation, .. } in rig.clips.iter_mut().map(|c| &mut c.tracks[top])
        {
            translation.iter_mut().flat_map(|c| &mut c.values).for_each(|v| *v = turn * *v);
            rotation.iter_mut().flat_map(|c| &mut c.values).for_each(|v| *v = turn * *v);
        }
        let fighter = Character::of(rig);
        assert!(fighter.baked.profile.ahead.abs_diff_eq(turn * Vec3::Z, 1e-3));
        fighter.assert_goes("Walk_Forward", 1.3, 0.0, 1.0);
        fighter.assert_goes("Walk_Right", 1.1, 90.0, 1.0);
        assert!(fighter.measure().slide_mm.mapped.median < 20.0);
    }
}
