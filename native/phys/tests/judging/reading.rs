//! Passports that are cut off, edited into nonsense, or newer.

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rigforge_phys::compare::Yardstick;
use rigforge_phys::passport::Passport;
use rigforge_phys::review::review;
use rigforge_phys::translate::{Options, translate};
use serde_json::{Value, json};

use crate::scene::Scene;

const SIGN: &[u8] = include_bytes!("../../../../assets/prop/sign.passport.json");

fn edited(pointer: &str, value: Value) -> Vec<u8> {
    let mut passport: Value = serde_json::from_slice(SIGN).unwrap();
    *passport.pointer_mut(pointer).unwrap() = value;
    serde_json::to_vec(&passport).unwrap()
}

/// Of every value, however deep.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(map) => map.iter().map(|(key, it)| (format!("{at}/{key}"), it)).collect(),
        Value::Array(list) => (0..).zip(list).map(|(i, it)| (format!("{at}/{i}"), it)).collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(|(at, it)| [pointers(it, &at), vec![at]].concat()).collect()
}

#[test]
fn what_blender_wrote_is_read_and_written_again_unchanged() {
    let passport = Passport::from_bytes(SIGN).unwrap();
    assert_eq!((passport.bodies.len(), passport.recording.frames), (5, 97));
    assert_eq!(Passport::from_bytes(&passport.to_bytes()).unwrap(), passport);
}

#[test]
fn one_that_is_cut_off_anywhere_says_so() {
    for length in (1..SIGN.len() - 2).step_by(97) {
        let error = Passport::from_bytes(&SIGN[..length]).unwrap_err();
        assert_eq!(error.code, "passport-damaged");
        assert!(error.message.contains("cut off"), "{error}");
    }
}

#[test]
fn a_newer_one_asks_for_an_update_whatever_it_holds() {
    let newer = br#"{"format": "rigforge-passport", "version": 2, "bodies": 7}"#;
    assert_eq!(Passport::from_bytes(newer).unwrap_err().code, "file-too-new");
}

#[test]
fn nonsense_is_named() {
    for (pointer, value, expected) in [
        ("/bodies/2/mass", json!(-1), "\"Sign\" has no valid `mass`"),
        ("/bodies/2/shape/mesh", json!(9), "\"Sign\" has no valid `mesh`"),
        ("/bodies/2/placement/rotation", json!([0, 0, 0, 0]), "`placement`"),
        ("/bodies/2/shape/collision_shape", json!("BLOB"), "BLOB"),
        ("/bodies/3/name", json!("Sign"), "Two bodies are named \"Sign\""),
        ("/constraints/0/object1/body", json!(99), "\"Sign hinge\" has no valid `object1`"),
        ("/constraints/0/object1/body", json!(0), "\"Sign hinge\" has no valid `object1`"),
        ("/world/fps", json!(0), "`fps`"),
        ("/recording/tracks", json!([]), "`tracks`"),
        ("/recording/tracks/2", json!("AAAA"), "middle of a row"),
        ("/tilted/frames", json!(5), "`frames`"),
        ("/model/file", json!("../other.fbx"), "`file`"),
    ] {
        let error = Passport::from_bytes(&edited(pointer, value)).unwrap_err();
        assert!(error.code == "passport-damaged" && error.message.contains(expected), "{error}");
    }
}

#[test]
fn more_poses_than_a_check_can_keep_are_refused() {
    let mut scene = Scene::new();
    for body in 0..1250 {
        scene.passive(&body.to_string(), Vec3::ZERO);
    }
    (scene.0.recording.frames, scene.0.tilted) = (4000, None);
    scene.0.validate().unwrap();
    scene.0.recording.frames += 1;
    assert_eq!(scene.0.validate().unwrap_err().code, "too-large");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_edit_makes_any_later_step_panic(
        pointer in prop::sample::select(pointers(&serde_json::from_slice(SIGN).unwrap(), "")),
        value in prop::sample::select(vec![
            json!(0), json!(1), json!(-1), json!(1e-30), json!(9e6), json!(3e38), json!(null),
            json!(true), json!(false), json!(""), json!([]), json!("MESH"), json!("MOTOR"),
        ]),
    ) {
        if let Ok(passport) = Passport::from_bytes(&edited(&pointer, value))
            && review(&passport).refusals.is_empty()
        {
            prop_assert!(Yardstick::new(&passport).demands().all(|it| it.limit_mm.is_finite()));
            let plan = translate(&passport, Options::default()).map(|it| it.plan);
            prop_assert_eq!(plan.ok().and_then(|plan| plan.fault()), None);
        }
    }
}
