use rigforge_loco::map::{MeasuredOn, Survey};
use rigforge_loco::{Player, Profile, Settings, bake, gltf};
use rigforge_rig::{Pool, Progress};

use crate::support::*;

#[test]
fn a_profile_is_stored_whole_and_a_damaged_one_is_refused() {
    let (profile, skeleton) = (&FIGHTER.baked.profile, &FIGHTER.rig.skeleton);
    let stored: Profile = serde_json::from_slice(&serde_json::to_vec(profile).unwrap()).unwrap();
    assert!(stored == *profile && stored.validate(skeleton).is_ok());
    let damages: [fn(&mut Profile); 5] = [
        |profile| profile.legs[1].toe = 999,
        |profile| profile.legs[0].sole.clear(),
        |profile| profile.map.nodes.truncate(7),
        |profile| profile.map.speeds_mps.reverse(),
        |profile| profile.strides[0].source = 999,
    ];
    for damage in damages {
        let mut damaged = stored.clone();
        damage(&mut damaged);
        assert_eq!(damaged.validate(skeleton).unwrap_err().code, "profile-damaged");
    }
}

#[test]
fn bad_settings_are_refused() {
    assert!(serde_json::from_str::<Settings>(r#"{"miror": true}"#).is_err());
    for (settings, code) in [
        (r#"{"tuning": {"idle_below": 2}}"#, "invalid-settings"),
        (
            r#"{"clips": {"Idle": {"role": "standing"}, "Jump": {"role": "standing"}}}"#,
            "invalid-settings",
        ),
        (r#"{"clips": {"Amble": {}}}"#, "unknown-clip"),
    ] {
        let settings = serde_json::from_str(settings).unwrap();
        assert_eq!(bake(&FIGHTER.rig, &settings, &Progress::default()).unwrap_err().code, code);
    }
}

#[test]
fn the_bake_does_not_depend_on_the_threads() {
    let rig = fighter_with(&["Idle", "Walk_Forward", "Run_Forward"]);
    let on = |threads| Pool::new(threads).unwrap().run(|| Character::of(rig.clone()).baked.profile);
    assert!(on(1) == on(3));
}

#[test]
fn strides_read_back_from_gltf_as_they_were_written() {
    let (skeleton, baked) = (&FIGHTER.rig.skeleton, &FIGHTER.baked);
    let bytes = gltf::write(skeleton, &baked.profile, &baked.strides);
    assert!(
        gltf::wrote(&bytes)
            && !gltf::wrote(include_bytes!("../../../../assets/fighter/fighter.glb"))
    );
    let read = rigforge_import::load_bytes("strides.glb", &bytes).unwrap().rig;
    assert_eq!(read.clips.len(), baked.strides.len());
    for (stride, clip) in baked.strides.iter().zip(&read.clips) {
        assert_eq!((&stride.name, stride.duration_s), (&clip.name, clip.duration_s));
        for (bone, after) in read.skeleton.bones.iter().zip(clip.pose(&read.skeleton, 0.37)) {
            let index = skeleton.bones.iter().position(|own| own.name == bone.name).unwrap();
            assert!(stride.bone_pose(skeleton, index, 0.37).abs_diff_eq(after, 1e-4));
        }
    }
}

#[test]
fn a_survey_measures_whatever_plays_the_blend_and_names_a_stride_that_differs() {
    let Character { rig, baked } = Character::of(fighter_with(&["Walk_Forward", "Run_Forward"]));
    let (profile, player) =
        (&baked.profile, Player::new(&rig.skeleton, &baked.profile, &baked.strides));
    for (slowed, warnings) in [(1.0, 0), (2.0, 2)] {
        let mut survey = Survey::new(profile, MeasuredOn::Unity);
        assert_eq!(survey.tell(1.0, &[]).unwrap_err().code, "invalid-survey");
        assert!(survey.clone().finish().is_err());
        while let Some(parameters) = survey.ask() {
            let mix = player.at(parameters);
            survey.tell(slowed * mix.duration_s(), &mix.answer(profile)).unwrap();
        }
        let (map, found) = survey.finish().unwrap();
        assert_eq!(found.iter().filter(|w| w.code == "speed-differs").count(), warnings);
        let walk = map.gait(glam::Vec2::Y * 1.3, glam::Vec2::ZERO);
        assert!((walk.rate - slowed).abs() < 0.02, "{}", walk.rate);
    }
}
