//! `rigforge ragdoll`, on the fighter.

use std::process::Command;

use rigforge_character::Profile;
use serde_json::Value;

const FIGHTER: &str = "../../assets/fighter/fighter.glb";

/// The exit code and standard output.
fn run(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_rigforge")).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn ragdoll(flags: &[&str]) -> (i32, Value) {
    let (code, json) = run(&[&["ragdoll", FIGHTER, "--json"], flags].concat());
    (code, serde_json::from_str(&json).unwrap())
}

#[test]
fn the_json_has_the_promised_keys() {
    let (code, report) = ragdoll(&["--bodies", "15", "--mass", "90"]);
    let bodies = report["bodies"].as_array().unwrap();
    assert_eq!((code, bodies.len()), (0, 15));
    assert!(bodies.iter().all(|body| body["bone"].is_string()));
    let mass_kg: f64 = bodies.iter().map(|body| body["mass_kg"].as_f64().unwrap()).sum();
    assert!((mass_kg - 90.0).abs() < 0.01);
    assert!(report["skin_outside_p95_mm"].as_f64().unwrap() < 15.0);
    assert!(report["frames"].as_u64().unwrap() > 100);
    assert_eq!(report["frames_past_limits"], 0);
    assert_eq!(report.get("check"), None);
}

#[test]
fn the_text_shows_bodies_and_fit() {
    let (code, text) = run(&["ragdoll", FIGHTER]);
    assert_eq!((code, text.matches("hinge").count()), (0, 4));
    assert!(text.contains("skin outside the shapes"));
}

#[test]
fn bad_flags_are_refused_with_their_code() {
    for (flags, expected) in [
        (["--bodies", "0"], "invalid-settings"),
        (["--mass", "-3"], "invalid-settings"),
        (["--clip", "no such clip"], "unknown-clip"),
    ] {
        let (code, report) = ragdoll(&flags);
        assert_eq!((code, report["error"]["code"].as_str()), (2, Some(expected)));
    }
}

#[test]
fn writing_the_ragdoll_keeps_the_profiles_hits() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    assert_eq!(run(&["hit", FIGHTER, "--no-measure", "--out", out]).0, 0);
    assert_eq!(ragdoll(&["--out", out]).0, 0);
    let stored = std::fs::read(folder.path().join("fighter.rfprofile")).unwrap();
    let profile = Profile::from_bytes(&stored).unwrap();
    assert!(profile.hit.is_some());
    assert_eq!(profile.ragdoll.unwrap().parts.len(), 11);
}

#[test]
fn the_check_runs_on_physx_or_says_how_to_get_it() {
    let (code, report) = ragdoll(&["--check"]);
    if cfg!(feature = "physx") {
        let check = &report["check"];
        assert_eq!(code, 0);
        assert_eq!((&check["poses"], &check["poses_held"]), (&report["frames"], &report["frames"]));
        assert_eq!((check["falls"].as_u64(), check["falls_at_rest"].as_u64()), (Some(6), Some(6)));
        assert!(check["joint_gap_mm"].as_f64().unwrap() <= 15.0);
        assert!(check["penetration_mm"].as_f64().unwrap() <= 1.7);
    } else {
        assert_eq!((code, report["error"]["code"].as_str()), (2, Some("needs-physx")));
    }
}
