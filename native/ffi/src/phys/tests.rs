//! What the C# wrapper never gets wrong, and so never tests.

use std::ptr::null;

use serde_json::Value;

use super::*;
use crate::status::{RF_ERROR, RF_OK};

const SIGN: &[u8] = include_bytes!("../../../../assets/prop/sign.passport.json");

fn create(request: &str) -> (Status, Handle) {
    let (mut scene, lengths) = (0, [SIGN.len() as u32, request.len() as u32]);
    // SAFETY: the lengths are those of the texts.
    let status = unsafe {
        rf_phys_create(SIGN.as_ptr(), lengths[0], request.as_ptr(), lengths[1], &raw mut scene)
    };
    (status, scene)
}

fn ask(scene: Handle) -> Value {
    with_scene(scene, |scene| Ok(json!(scene.ask()?))).unwrap()
}

#[test]
fn the_packages_sign_is_the_one_that_blender_exported() {
    let copy = include_bytes!("../../../../csharp/Editor/Phys/Sign.bytes");
    assert!(copy == SIGN, "copy assets/prop/sign.passport.json over Sign.bytes");
}

#[test]
fn an_answer_to_no_question_is_refused_and_changes_nothing() {
    for task in ["review", "check", "tune"] {
        let (status, scene) = create(&json!({"task": task}).to_string());
        let question = ask(scene);
        assert_eq!((status, question["run"].is_null()), (RF_OK, task == "review"));
        // SAFETY: an empty array may be null.
        assert_eq!(unsafe { rf_phys_tell(scene, null(), 0, null(), 0) }, RF_ERROR, "{task}");
        assert_eq!(ask(scene), question);
        handles::rf_destroy(scene);
    }
}

#[test]
fn an_unknown_task_is_refused_and_an_unreadable_stamp_counts_as_none() {
    assert_eq!(create(r#"{"task": "guess"}"#).0, RF_ERROR);
    let (_, scene) = create(r#"{"task": "check", "stamp": {"export": 7}}"#);
    let set_up = with_scene(scene, |scene| Ok(json!(scene.set_up()?))).unwrap();
    assert_eq!(set_up["stale"]["code"], "not-set-up");
    assert_eq!(ask(scene)["as_set_up"], false);
    handles::rf_destroy(scene);
}

#[test]
fn a_stamp_changes_only_numbers_of_bodies_and_joints() {
    let set_up = |request: Value| {
        let (_, scene) = create(&request.to_string());
        let set_up = with_scene(scene, |scene| Ok(json!(scene.set_up()?))).unwrap();
        handles::rf_destroy(scene);
        set_up
    };
    let untuned = set_up(json!({}));
    let plan_with = |pointer: &str, value: Value| {
        let mut stamp = untuned["stamp"].clone();
        stamp["tuning"] = json!({"runs": 1, "changes": [], "values": {pointer: value}});
        set_up(json!({"stamp": stamp}))["plan"].take()
    };
    let damping = "/bodies/2/rigidbody/linear_damping";
    assert_eq!(plan_with(damping, json!(0.25)).pointer(damping), Some(&json!(0.25)));
    assert_eq!(plan_with("/world/fixed_timestep_s", json!(1e-30)), untuned["plan"]);
    assert_eq!(plan_with("/bodies/2/colliders", json!([])), untuned["plan"]);
}
