//! `rigforge phys`, on passports that Blender wrote.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

const RAMP: &str = "../../tests/fixtures/phys/ramp.passport.json";

/// The exit code, standard output and standard error.
fn run(path: impl AsRef<Path>, flags: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rigforge"));
    let output = command.arg("phys").arg(path.as_ref()).args(flags).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, error)
}

fn phys(path: impl AsRef<Path>, flags: &[&str]) -> (i32, Value) {
    let (code, out, _) = run(path, &[flags, &["--json"]].concat());
    (code, serde_json::from_str(&out).unwrap())
}

/// The ramp with one value changed, and its recording as it was.
fn edited(folder: &Path, name: &str, pointer: &str, value: Value) -> PathBuf {
    let mut passport: Value = serde_json::from_slice(&fs::read(RAMP).unwrap()).unwrap();
    *passport.pointer_mut(pointer).unwrap() = value;
    let path = folder.join(format!("{name}.passport.json"));
    fs::write(&path, passport.to_string()).unwrap();
    path
}

#[test]
fn without_a_check_it_reviews_and_claims_no_verdict() {
    let (code, report) = phys(RAMP, &[]);
    assert_eq!((code, report.get("passed")), (0, Some(&Value::Null)));
    assert_eq!(report["counts"]["shapes"], json!({"BOX": 2}));
    let body = &report["bodies"][0];
    assert_eq!((&body["name"], body.get("error_mm")), (&json!("Crate"), Some(&Value::Null)));
    // It slides 1.39 m in a second, at g (sin 30° - 0.25 cos 30°).
    assert!((body["limit_mm"].as_f64().unwrap() - 15.9).abs() < 0.3);
    let (_, text, _) = run(RAMP, &[]);
    assert!(text.contains("ramp, not checked") && text.contains("[project-differs]"), "{text}");
}

#[test]
fn the_check_and_tuning_run_on_physx_or_say_how_to_get_it() {
    for flag in ["--check", "--tune"] {
        let (code, report) = phys(RAMP, &[flag]);
        if cfg!(feature = "physx") {
            let body = &report["bodies"][0];
            assert_eq!((code, &report["passed"]), (0, &json!(true)));
            assert!(body["error_mm"].as_f64().unwrap() <= body["limit_mm"].as_f64().unwrap());
            assert_eq!(report["check"]["measured_in"], "physx");
            assert_eq!(report["check"]["runs"][1]["solver"], "tgs");
        } else {
            assert_eq!((code, &report["error"]["code"]), (2, &json!("needs-physx")));
        }
    }
}

#[test]
#[cfg(feature = "physx")]
fn a_miss_exits_with_1_and_tuning_lists_what_mends_it() {
    let folder = tempfile::tempdir().unwrap();
    let rough = edited(folder.path(), "rough", "/bodies/1/friction", json!(0.55));
    let (code, report) = phys(&rough, &["--check"]);
    let body = &report["bodies"][0];
    assert_eq!((code, &report["passed"]), (1, &json!(false)));
    assert!(body["error_mm"].as_f64().unwrap() > body["limit_mm"].as_f64().unwrap());
    let (code, text, _) = run(&rough, &["--tune"]);
    assert!(code == 0 && text.contains("friction from") && text.contains("tilted"), "{text}");
}

#[test]
fn a_refusal_exits_with_2_and_names_its_body() {
    let folder = tempfile::tempdir().unwrap();
    let flat = edited(folder.path(), "flat", "/bodies/1/scale", json!([1, 0, 1]));
    let (code, report) = phys(&flat, &[]);
    assert_eq!((code, &report["passed"]), (2, &json!(false)));
    assert_eq!(report["error"]["code"], "zero-scale");
    assert!(run(&flat, &[]).2.contains("error: flat: Crate: "));
}

#[test]
fn a_file_that_is_no_whole_passport_exits_with_2() {
    let folder = tempfile::tempdir().unwrap();
    let cut = folder.path().join("cut.json");
    fs::write(&cut, &fs::read(RAMP).unwrap()[..900]).unwrap();
    for (path, expected) in [
        (folder.path().join("missing.json"), "file-unreadable"),
        (cut, "passport-damaged"),
        (edited(folder.path(), "newer", "/version", json!(2)), "file-too-new"),
        (tempfile::tempdir_in(&folder).unwrap().keep(), "no-passports"),
    ] {
        let (code, report) = phys(path, &[]);
        assert_eq!((code, report["error"]["code"].as_str()), (2, Some(expected)));
    }
}

#[test]
fn a_folder_goes_on_past_a_bad_passport() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(RAMP, folder.path().join("b.Passport.JSON")).unwrap();
    fs::write(folder.path().join("._b.passport.json"), "left by macOS").unwrap();
    assert_eq!(phys(&folder, &[]).0, 0);
    edited(folder.path(), "a", "/bodies/1/mass", json!("heavy"));
    let (code, report) = phys(&folder, &[]);
    assert_eq!((code, &report["passed"]), (2, &json!(false)));
    assert_eq!(report["passports"][0]["error"]["code"], "passport-damaged");
    assert_eq!(report["passports"][1]["bodies"][0]["name"], "Crate");
    assert!(run(&folder, &[]).1.contains("1 refused, 1 not checked"));
}

#[test]
fn the_report_files_replace_their_own_kind_only() {
    let folder = tempfile::tempdir().unwrap();
    let (out, file) =
        (["--out", folder.path().to_str().unwrap()], folder.path().join("ramp.phys.txt"));
    assert_eq!(run(RAMP, &out).0, 0);
    let (code, text, _) = run(RAMP, &out);
    assert_eq!((code, text), (0, fs::read_to_string(&file).unwrap()));
    assert!(folder.path().join("ramp.phys.json").is_file());
    fs::write(&file, "my notes").unwrap();
    assert_eq!(phys(RAMP, &out).1["error"]["code"], "foreign-file");
    assert_eq!(fs::read_to_string(&file).unwrap(), "my notes");
}

#[cfg(feature = "physx")]
#[test]
fn a_warning_of_physx_stays_out_of_the_json() {
    let folder = tempfile::tempdir().unwrap();
    let two_km_wide = json!([{
        "name": "Ground",
        "vertices": "AAB6xAAAesQAAAAAAAB6RAAAesQAAAAAAAAAAAAAekQAAAAA",
        "triangles": "AAAAAAEAAAACAAAA",
    }]);
    let path = edited(folder.path(), "wide", "/meshes", two_km_wide);
    let mut passport: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let shape = &mut passport["bodies"][0]["shape"];
    (shape["collision_shape"], shape["mesh"]) = (json!("MESH"), json!(0));
    fs::write(&path, passport.to_string()).unwrap();
    let (_, out, error) = run(path, &["--check", "--json"]);
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["check"]["measured_in"], "physx");
    assert_eq!(error.matches("triangles are too big").count(), 1, "{error}");
}
