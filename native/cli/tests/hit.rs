//! `rigforge demo`, `inspect` and `hit`, as a script would use them.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

/// Runs in `folder`. Arguments are split at spaces.
fn rigforge(folder: impl AsRef<Path>, arguments: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rigforge"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// A folder with `fighter.glb` in it.
fn with_fighter() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("fighter.glb"), rigforge_character::FIGHTER_GLB).unwrap();
    folder
}

fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[key]).collect()
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<String> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_demo_needs_no_file_and_what_it_writes_bakes_to_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let demo = rigforge(&folder, "demo --out demo");
    assert_eq!(demo.code, Some(0), "{}", demo.stderr);
    assert!(
        ["Strikers", "Hurtboxes", "Attacks: 9 of 21", "Targets missed"]
            .iter()
            .all(|title| demo.stdout.contains(title))
    );

    let again = rigforge(&folder, "hit demo/fighter.glb --json").json();
    let read = |path: &str| std::fs::read(folder.path().join(path)).unwrap();
    let stored: Value = serde_json::from_slice(&read("demo/fighter.demo.json")).unwrap();
    assert_eq!(stored["format"], "rigforge-report");
    assert!(
        ["strikers", "hurtboxes", "windows", "measured"]
            .iter()
            .all(|&key| stored["hit"][key] == again[key])
    );
    assert!(again["strikers"][0]["air_p95_mm"].is_f64() && again["windows"][0]["end_s"].is_f64());
    let rows = again["measured"].as_array().unwrap();
    let missed = |method: &str| {
        let row = rows.iter().find(|row| row["method"] == method && row["fps"] == 15).unwrap();
        assert!(row["false_pct"].is_f64());
        row["miss_pct"].as_f64().unwrap()
    };
    assert!(["rigforge", "curve", "straight", "trigger"].map(missed).is_sorted_by(|a, b| a < b));
}

#[test]
fn inspect_counts_picks_and_resizes() {
    let folder = with_fighter();
    let whole = rigforge(&folder, "inspect fighter.glb --json").json();
    assert_eq!((&whole["bones"], &whole["hands"]), (&json!(26), &json!(["LeftHand", "RightHand"])));
    assert!(
        whole["vertices"].as_u64() > Some(100)
            && (whole["height_m"].as_f64().unwrap() - 1.8).abs() < 1e-4
    );

    let picked =
        rigforge(&folder, "inspect fighter.glb --json --height 0.9 --clip S??? --clip *_Back")
            .json();
    assert_eq!(column(&picked["clips"], "name"), ["Walk_Back", "Run_Back", "Stab", "Spin"]);
    assert_eq!(picked["clips"][3]["duration_s"], 0.8);
    assert!((picked["height_m"].as_f64().unwrap() - 0.9).abs() < 1e-4);
}

#[test]
fn flags_name_strikers_and_mark_attacks_and_beat_the_settings_file() {
    let folder = with_fighter();
    let settings = json!({"hit": {"strikers": [{"name": "boot", "bone": "RightFoot"}]}});
    std::fs::write(folder.path().join("fighter.rigforge.json"), settings.to_string()).unwrap();
    let by_file = rigforge(&folder, "hit fighter.glb --json --no-measure").json();
    assert_eq!(column(&by_file["strikers"], "name"), ["boot"]);

    let flags = "--striker blade=Sword --striker fist=LeftHand --clip Punch --clip Jump";
    let by_flags =
        rigforge(&folder, &format!("hit fighter.glb --json --no-measure {flags}")).json();
    assert_eq!(column(&by_flags["strikers"], "name"), ["blade", "fist"]);
    assert_eq!(column(&by_flags["windows"], "clip")[..2], ["Punch", "Jump"]);
    assert_eq!(by_flags["windows"][0]["striker"], "fist");
}

#[test]
fn targets_are_hit_at_the_same_time_whatever_the_frames() {
    let folder = with_fighter();
    // A wall of a ball ahead, one out of reach, and one that flies in through the top of the head.
    let targets = json!([
        {"center": [0, 1.3, 11.4], "radius": 10},
        {"center": [0, 1.3, 9], "radius": 0.05},
        {"center": [0, 36.3, 1], "radius": 0.5, "velocity": [0, -50, 0]},
    ]);
    std::fs::write(folder.path().join("t.json"), targets.to_string()).unwrap();
    let times_s = |frames: &str| {
        let arguments =
            format!("hit fighter.glb --json --no-measure --clip Stab --targets t.json {frames}");
        let mut hits = rigforge(&folder, &arguments).json()["target_hits"].take();
        hits.as_array_mut().unwrap().sort_by_key(|hit| hit["target"].as_u64());
        assert_eq!(column(&hits, "target"), [0, 2]);
        assert_eq!((&hits[0]["clip"], &hits[0]["striker"]), (&json!("Stab"), &json!("Sword")));
        [0, 1].map(|index| hits[index]["time_s"].as_f64().unwrap())
    };
    let (fine, coarse) = (times_s("--fps 240"), times_s("--fps 4 --phase 0.3"));
    assert!((0.63..0.8).contains(&fine[0]) && (0.68..0.7).contains(&fine[1]), "{fine:?}");
    assert!((0..2).all(|index| (fine[index] - coarse[index]).abs() < 1e-3), "{fine:?} {coarse:?}");
}

#[test]
fn bad_input_exits_2_names_the_cause_and_writes_nothing() {
    let folder = with_fighter();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("cut.glb", &rigforge_character::FIGHTER_GLB[..100_000]);
    write("notes.glb", b"Remember the milk");
    write("no-radius.json", br#"[{"center": [0, 0, 0]}]"#);
    write("inside-out.json", br#"[{"center": [0, 0, 0], "radius": -1}]"#);
    let cases = [
        ("absent.glb", "file-unreadable", "absent.glb"),
        ("cut.glb", "file-cut-off", "cut.glb"),
        ("notes.glb", "unknown-format", "notes.glb"),
        ("fighter.glb --striker axe=Axe", "unknown-striker", "Sword"),
        ("fighter.glb --striker axe=Sword@Tail", "unknown-striker", "Tail"),
        ("fighter.glb --clip Uppercut*", "unknown-clip", "Uppercut*"),
        ("fighter.glb --height -1", "invalid-settings", "-1"),
        ("fighter.glb --scale NaN", "invalid-settings", "NaN"),
        ("fighter.glb --settings notes.glb", "wrong-file", "notes.glb"),
        ("fighter.glb --targets no-radius.json --fps 30", "invalid-targets", "radius"),
        ("fighter.glb --targets inside-out.json --fps 30", "invalid-targets", "Target 0"),
        ("fighter.glb --targets inside-out.json --fps 0", "invalid-argument", "--fps"),
    ];
    for (arguments, code, words) in cases {
        let run = rigforge(&folder, &format!("hit {arguments} --json --out out"));
        assert_eq!(
            (run.code, &run.json()["error"]["code"]),
            (Some(2), &json!(code)),
            "{arguments}"
        );
        assert!(run.stderr.contains(words), "{}", run.stderr);
    }
    assert_eq!(rigforge(&folder, "hit fighter.glb --fps 30").code, Some(2));
    assert!(!folder.path().join("out").exists());
}

#[test]
fn the_users_files_are_never_replaced_and_a_refusal_writes_nothing() {
    let folder = with_fighter();
    let out = folder.path().join("out");
    let bake = || rigforge(&folder, "hit fighter.glb --no-measure --out out");
    std::fs::create_dir(&out).unwrap();
    std::fs::write(out.join("fighter.hit.json"), "mine").unwrap();
    let refused = bake();
    assert!(
        refused.code == Some(2) && refused.stderr.contains("foreign-file"),
        "{}",
        refused.stderr
    );
    assert_eq!(files_in(&out), ["fighter.hit.json"]);

    std::fs::remove_file(out.join("fighter.hit.json")).unwrap();
    assert_eq!(bake().code, Some(0));
    let written = ["hit.html", "hit.json", "rfprofile", "rigforge.json"];
    assert_eq!(files_in(&out), written.map(|end| format!("fighter.{end}")));
    std::fs::write(out.join("fighter.rigforge.json"), r#"{"scale": 2}"#).unwrap();
    let second = bake();
    assert!(second.code == Some(0) && second.stderr.contains("settings-kept"), "{}", second.stderr);
    assert_eq!(
        std::fs::read_to_string(out.join("fighter.rigforge.json")).unwrap(),
        r#"{"scale": 2}"#
    );
}

#[test]
fn baking_one_system_keeps_the_others_in_the_profile() {
    let folder = with_fighter();
    for command in ["ragdoll", "hit --no-measure"] {
        assert_eq!(rigforge(&folder, &format!("{command} fighter.glb --out out")).code, Some(0));
    }
    let bytes = std::fs::read(folder.path().join("out/fighter.rfprofile")).unwrap();
    let profile = rigforge_character::Profile::from_bytes(&bytes).unwrap();
    assert!(profile.hit.is_some() && profile.ragdoll.is_some() && profile.loco.is_none());
}
