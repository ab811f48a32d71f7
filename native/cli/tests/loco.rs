//! `rigforge loco`, as a script uses it.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const FIGHTER: &str = "../../assets/fighter/fighter.glb";

fn loco(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_rigforge")).arg("loco").args(arguments).output().unwrap()
}

fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_json_has_the_promised_keys() {
    let report = json(&loco(&[FIGHTER, "--json"]));
    let clips = report["clips"].as_array().unwrap();
    let clip = |name: &str| clips.iter().find(|clip| clip["name"] == name).unwrap();
    let roles = ["Run_Right", "Idle", "Jump"].map(|name| &clip(name)["role"]);
    assert_eq!(roles, ["stride", "standing", "left_out"]);
    assert!((clip("Run_Right")["speed_mps"].as_f64().unwrap() - 3.0).abs() < 0.03);
    assert!((clip("Run_Right")["direction_deg"].as_f64().unwrap() - 90.0).abs() < 1.0);
    for figure in ["median", "worst"] {
        let [plain, mapped, locked] = ["as_they_come", "mapped", "locked"]
            .map(|way| report["slide_mm"][way][figure].as_f64().unwrap());
        assert!(plain > mapped && mapped > locked);
    }
    assert!(report["speed_error_pct"].as_f64().unwrap() < 1.0);
    let strides = report["strides"].as_array().unwrap();
    let walk = strides.iter().find(|stride| stride["name"] == "Walk_Forward stride").unwrap();
    let number = |value: &Value| value.as_f64().unwrap();
    assert!((number(&walk["end_s"]) - number(&walk["start_s"]) - 1.0).abs() < 1e-3);
    assert!((number(&walk["plants"][1]["lands_s"]) - 0.5).abs() < 0.03, "{walk}");
    assert!(walk["plants"][1]["foot"].is_string() && walk["reversed"] == false);
    assert!(strides.iter().any(|s| s["filled"] == true && number(&s["turned_deg"]).abs() > 30.0));
    assert_eq!(report["map_measured_on"], "blend_model");
}

#[test]
fn picked_clips_alone_are_blended_and_the_text_says_where_it_was_measured() {
    let text = String::from_utf8(loco(&[FIGHTER, "--clip", "*_Forward"]).stdout).unwrap();
    assert!(text.contains("1D blend") && text.contains("not in Unity"), "{text}");
    assert!(text.contains("Run_Forward stride") && !text.contains("Run_Back stride"), "{text}");
}

#[test]
fn without_a_stride_each_clip_gets_its_reason() {
    let output = loco(&[FIGHTER, "--clip", "Idle", "--json"]);
    let error = &json(&output)["error"];
    assert_eq!((output.status.code(), error["code"].as_str()), (Some(2), Some("no-strides")));
    assert!(error["message"].as_str().unwrap().contains("\"Idle\": its feet stay"));
}

#[test]
fn written_strides_bake_again_and_a_foreign_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = [FIGHTER, "--clip", "Walk_Forward", "--out", folder.path().to_str().unwrap()];
    assert!(loco(&arguments).status.success() && loco(&arguments).status.success());
    let strides = folder.path().join("fighter.strides.glb");
    let text = |path: &Path| path.to_str().unwrap().to_owned();
    let again = json(&loco(&[FIGHTER, &text(&strides), "--clip", "* stride", "--json"]));
    assert!((again["strides"][0]["speed_mps"].as_f64().unwrap() - 1.3).abs() < 0.01, "{again}");

    std::fs::write(&strides, "mine").unwrap();
    assert_eq!(loco(&arguments).status.code(), Some(2));
    assert_eq!(std::fs::read(&strides).unwrap(), b"mine");
}
