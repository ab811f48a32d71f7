//! `rigforge bake`, as a script would use it.

use std::path::Path;
use std::process::Command;

use glam::Vec3;
use rigforge_character::{Character, FIGHTER_GLB, Profile, Settings};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A standing clip, a walk and a blow keep a bake short.
const FEW_CLIPS: &str = "--clip Idle --clip Walk_Forward --clip Stab";

/// The exit code and the JSON. Arguments are split at spaces.
fn bake(folder: impl AsRef<Path>, arguments: &str) -> (i32, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rigforge"));
    command.args(["bake", "--json", "--no-measure"]).args(arguments.split(' '));
    let output = command.current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[key]).collect()
}

fn profile(path: &Path) -> Profile {
    Profile::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn one_settings_file_steers_all_three_systems() {
    let settings = json!({
        "hit": {"strikers": [{"name": "blade", "object": "Sword"}], "clips": {"Spin": {"attack": true}}},
        "loco": {"clips": {"Run_Forward": {"role": "left_out"}}},
        "ragdoll": {"bodies": 15},
    });
    let settings = settings.to_string();
    let folder = folder_with(&[("a.glb", FIGHTER_GLB), ("a.rigforge.json", settings.as_bytes())]);
    let (code, report) = bake(&folder, &format!("a.glb --out . {FEW_CLIPS} --clip Run_Forward"));
    assert_eq!(code, 0, "{report}");
    assert_eq!(column(&report["hit"]["windows"], "striker"), ["blade"]);
    assert_eq!(column(&report["loco"]["strides"], "clip"), ["Walk_Forward"]);
    assert_eq!(report["ragdoll"]["bodies"].as_array().unwrap().len(), 15);
    assert!(!column(&report["warnings"], "code").contains(&&json!("settings-kept")));

    let profile = profile(&folder.path().join("a.rfprofile"));
    assert!(profile.hit.is_some() && profile.loco.is_some() && profile.ragdoll.is_some());
    for file in ["a.bake.json", "a.bake.html", "a.strides.glb"] {
        assert!(folder.path().join(file).is_file(), "{file}");
    }
}

#[test]
fn ragdoll_shapes_put_on_their_bones_hold_the_skin() {
    let folder = folder_with(&[("a.glb", FIGHTER_GLB)]);
    let (_, report) = bake(&folder, "a.glb --clip Idle --scale 1.5");
    let mut rig = Character::fighter(Settings::default()).unwrap().rig;
    rig.resize(1.5);
    let rest = rig.skeleton.rest_pose();
    let vector = |value: &Value| serde_json::from_value::<Vec3>(value.clone()).unwrap();
    let holds = |shape: &Value, point: Vec3| {
        let bone = rig.skeleton.bones.iter().position(|bone| shape["bone"] == bone.name).unwrap();
        let point = rest[bone].inverse().transform_point3(point);
        if shape["kind"] == "box" {
            let axes = shape["half_axes"].as_array().unwrap().iter().map(vector);
            let offset = point - vector(&shape["center"]);
            return axes
                .map(|axis| offset.dot(axis).abs() / axis.length_squared())
                .all(|s| s < 1.2);
        }
        let (a, b) = (vector(&shape["a"]), vector(&shape["b"]));
        let share = ((point - a).dot(b - a) / (b - a).length_squared().max(1e-12)).clamp(0.0, 1.0);
        f64::from(point.distance(a.lerp(b, share))) < 1.2 * shape["radius"].as_f64().unwrap()
    };
    let skin = rig.meshes.iter().max_by_key(|mesh| mesh.positions.len()).unwrap().posed(&rest);
    let share_held = |shift: Vec3| {
        let shapes = report["ragdoll_shapes"].as_array().unwrap();
        let held = skin.iter().filter(|&&it| shapes.iter().any(|shape| holds(shape, it + shift)));
        held.count() as f32 / skin.len() as f32
    };
    assert!(share_held(Vec3::ZERO) > 0.95, "{}", share_held(Vec3::ZERO));
    assert!(share_held(Vec3::Z * 0.1) < 0.8);
}

#[test]
fn a_system_that_the_character_cannot_have_is_left_out_and_leaves_the_profile() {
    let folder = folder_with(&[("a.glb", FIGHTER_GLB)]);
    assert_eq!(bake(&folder, &format!("a.glb --out out {FEW_CLIPS}")).1["left_out"], json!([]));
    let (code, report) = bake(&folder, "a.glb --out out --clip Stab");
    assert_eq!((code, &report["loco"]), (0, &Value::Null));
    assert_eq!(column(&report["left_out"], "system"), ["loco"]);
    assert_eq!(column(&report["left_out"], "code"), ["no-strides"]);
    let profile = profile(&folder.path().join("out/a.rfprofile"));
    assert!(profile.hit.is_some() && profile.loco.is_none() && profile.ragdoll.is_some());
}

#[test]
fn a_wrong_setting_or_a_foreign_page_stops_the_bake_and_nothing_is_written() {
    let wrong = json!({"ragdoll": {"bones": ["Tail"]}}).to_string();
    let folder = folder_with(&[
        ("a.glb", FIGHTER_GLB),
        ("wrong.json", wrong.as_bytes()),
        ("out/a.bake.html", b"<!doctype html>\nmine"),
    ]);
    for (flags, error) in [(" --settings wrong.json", "unknown-body-bone"), ("", "foreign-file")] {
        let (code, report) = bake(&folder, &format!("a.glb --out out --clip Stab{flags}"));
        assert_eq!((code, &report["error"]["code"]), (2, &json!(error)));
        assert_eq!(std::fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
    }
}

#[test]
fn a_folder_is_baked_past_a_bad_character_and_props_are_passed_over() {
    let prop = json!({"asset": {"version": "2.0"}, "nodes": [{"name": "Crate"}]}).to_string();
    let small = json!({"height_m": 1.2}).to_string();
    let folder = folder_with(&[
        ("cast/Broken.glb", &FIGHTER_GLB[..1000]),
        ("cast/Crate.gltf", prop.as_bytes()),
        ("cast/Hero.glb", FIGHTER_GLB),
        ("cast/clips/Hero@More.glb", FIGHTER_GLB),
        ("cast/small/Imp.glb", FIGHTER_GLB),
        ("cast/small/Imp.rigforge.json", small.as_bytes()),
        ("cast/.trash/Old.glb", b""),
    ]);
    let arguments = format!("cast --out cast/baked {FEW_CLIPS}");
    let (code, report) = bake(&folder, &arguments);
    assert_eq!((code, &report["baked"], &report["failed"]), (2, &json!(2), &json!(1)), "{report}");
    let characters = &report["characters"];
    assert_eq!(column(characters, "name"), ["Broken", "Hero", "small/Imp"]);
    assert_eq!(characters[0]["error"]["code"], "file-cut-off");
    assert_eq!(characters[1]["models"].as_array().unwrap().len(), 2);
    assert_eq!(column(&report["warnings"], "code"), ["file-passed-over"]);
    let imp = profile(&folder.path().join("cast/baked/small/Imp.rfprofile"));
    assert!((imp.height_m - 1.2).abs() < 1e-3);

    // What the first run wrote into the folder is not taken for more characters.
    std::fs::remove_file(folder.path().join("cast/Broken.glb")).unwrap();
    let (code, report) = bake(&folder, &arguments);
    assert_eq!((code, &report["baked"], &report["failed"]), (0, &json!(2), &json!(0)), "{report}");
}

#[test]
fn a_folder_without_a_character_is_bad_input() {
    let folder = folder_with(&[("notes.txt", b"")]);
    let (code, report) = bake(&folder, ".");
    assert_eq!((code, &report["error"]["code"]), (2, &json!("no-model")));
}
