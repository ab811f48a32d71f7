//! Motion capture, FBX and characters of several files, through the command line.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// A unit of the CMU captures, in metres.
const CMU_SCALE: [&str; 2] = ["--scale", "0.056444"];

fn in_checkout(path: &str) -> PathBuf {
    std::env::current_dir().unwrap().join("../..").join(path)
}

fn asset(name: &str) -> Option<PathBuf> {
    let path = in_checkout("../shared/assets").join(name);
    if !path.is_file() {
        eprintln!("skipped: ../shared/assets is missing");
    }
    path.is_file().then_some(path)
}

fn run(command: &str, models: &[PathBuf], flags: &[&str]) -> Output {
    let mut rigforge = Command::new(env!("CARGO_BIN_EXE_rigforge"));
    rigforge.arg(command).args(models).args(flags).arg("--json").output().unwrap()
}

/// Each window's clip, striker, start and end.
fn windows(models: &[PathBuf], flags: &[&str]) -> Vec<(String, String, f64, f64)> {
    let output = run("hit", models, &[flags, &["--no-measure"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let row = |row: &Value| {
        let [clip, striker] = ["clip", "striker"].map(|key| row[key].as_str().unwrap().to_owned());
        (clip, striker, row["start_s"].as_f64().unwrap(), row["end_s"].as_f64().unwrap())
    };
    report["windows"].as_array().unwrap().iter().map(row).collect()
}

/// Every window holds one of `blows`, given by striker and time, and at least `least` are held.
/// The times are the peaks of the limb's speed, on the capture as Blender imports it.
fn assert_windows_hold_blows(capture: &str, blows: &[(&str, f64)], least: usize) {
    let Some(capture) = asset(capture) else { return };
    let found = windows(&[capture], &CMU_SCALE);
    for (_, striker, start_s, end_s) in &found {
        let held = blows
            .iter()
            .filter(|(limb, at_s)| striker.contains(limb) && (start_s..=end_s).contains(&at_s));
        assert_eq!(held.count(), 1, "{striker} from {start_s} s to {end_s} s");
        assert!(end_s - start_s < 0.75);
    }
    assert!(found.len() >= least, "{found:?}");
}

#[test]
fn captured_punches_have_windows_and_their_retractions_have_none() {
    let punches_s = [1.17, 2.58, 4.11, 5.54, 6.97, 8.43, 9.84, 11.37, 12.91];
    assert_windows_hold_blows("cmu/02_05_punch.bvh", &punches_s.map(|at_s| ("RightHand", at_s)), 9);
}

#[test]
fn captured_cuts_have_windows_and_raising_the_sword_has_none() {
    let cuts_s = [1.32, 3.38, 5.26, 7.39, 9.28, 10.91, 12.16, 13.36, 14.48, 15.57, 16.57];
    assert_windows_hold_blows("cmu/02_07_swordplay.bvh", &cuts_s.map(|at_s| ("Hand", at_s)), 7);
}

#[test]
fn each_captured_kick_has_a_window_on_the_foot_that_kicks() {
    let kicks = [("RightFoot", 3.08), ("LeftFoot", 4.8), ("RightFoot", 6.72)];
    assert_windows_hold_blows("cmu/135_04_front_kick.bvh", &kicks, 3);
}

#[test]
fn a_t_pose_on_the_first_frame_is_no_blow_even_in_an_attack() {
    let Some(jumps) = asset("cmu/01_01_jumps_tpose.bvh") else { return };
    let jumps = [jumps];
    assert_eq!(windows(&jumps, &CMU_SCALE), []);
    let marked = windows(&jumps, &[&CMU_SCALE[..], &["--clip", "*"]].concat());
    // The T-pose is left in the first 120th of a second; the arms really swing from 0.3 s on.
    assert!(marked.iter().all(|&(_, _, start_s, _)| start_s > 0.25), "{marked:?}");
}

#[test]
fn captures_in_separate_files_make_one_character() {
    let names = ["02_01_walk", "02_03_jog", "02_05_punch"];
    let files: Option<Vec<_>> =
        names.iter().map(|name| asset(&format!("cmu/{name}.bvh"))).collect();
    let Some(files) = files else { return };
    let (joined, alone) = (windows(&files, &CMU_SCALE), windows(&files[2..], &CMU_SCALE));
    assert_eq!(joined.len(), alone.len());
    for (joined, alone) in joined.iter().zip(&alone) {
        assert_eq!((&joined.0, &joined.1), (&alone.0, &alone.1));
        assert!((joined.2 - alone.2).abs() < 1.0 / 120.0);
    }
}

#[test]
fn a_sword_from_its_own_file_strikes_from_the_bone_that_it_is_put_on() {
    let (Some(knight), Some(sword)) = (asset("fbx/KnightCharacter.fbx"), asset("fbx/Sword.fbx"))
    else {
        return;
    };
    let found = windows(&[knight, sword], &["--height", "1.8", "--striker", "Blade=Sword@Palm.R"]);
    let mut clips: Vec<&str> = found.iter().map(|window| window.0.as_str()).collect();
    clips.dedup();
    assert_eq!(clips, ["Run_swordAttack", "swordAttackJump"]);
}

#[test]
fn a_model_that_is_not_in_metres_is_told_of_the_height_flag() {
    let Some(fox) = asset("khronos/Fox.glb") else { return };
    let said = |flags| String::from_utf8(run("inspect", std::slice::from_ref(&fox), flags).stderr);
    assert!(said(&[]).unwrap().contains("--height"));
    assert_eq!(said(&["--height", "0.5"]).unwrap(), "");
}

#[test]
fn a_blend_file_is_bad_input_and_is_sent_to_the_exporter() {
    let folder = tempfile::tempdir().unwrap();
    let blend = folder.path().join("hero.blend");
    std::fs::write(&blend, "BLENDER-v402").unwrap();
    let output = run("inspect", &[blend], &[]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("rigforge_export.py"));
}
