//! What cannot be read ends in a message that names the file and the cause.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rigforge_import::{Imported, load, load_bytes};
use rigforge_rig::Result;
use serde_json::{Value, json};

use crate::support::{Gltf, fixture, fixture_text, load_files, vertices};

const BINARY: [&str; 6] = [
    "arm_blender42.rfrig",
    "arm_blender42.fbx",
    "arm_blender42.glb",
    "arm_draco15.glb",
    "arm_gltfpack13_meshopt_ext.glb",
    "arm_gltfpack13_meshopt_khr.glb",
];
const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";

#[track_caller]
fn assert_refused(result: Result<Imported>, code: &str, words: &[&str]) {
    let error = result.map(drop).unwrap_err();
    assert_eq!(error.code, code, "{error}");
    assert!(words.iter().all(|word| error.message.contains(word)), "{error}");
}

fn leg_with_triangle() -> Gltf {
    let mut gltf = Gltf::leg();
    gltf.json["nodes"][1]["mesh"] = gltf.triangle().into();
    gltf.slide("Kick", &[1], "LINEAR", &[[0.0; 3], [1.0; 3]]);
    gltf
}

#[test]
fn files_that_are_no_model() {
    let cases: [(&[u8], _, _); 8] = [
        (LFS_POINTER.as_bytes(), "lfs-pointer", "git lfs pull"),
        (b"BLENDER-v402", "blend-file", "rigforge_export.py"),
        (b"\x28\xb5\x2f\xfd\0", "blend-file", "rigforge_export.py"),
        (b"<!DOCTYPE html>", "unknown-format", "web page"),
        (b"{\"format\": \"settings\"}", "unknown-format", "no glTF"),
        (b"v 0 0 0", "unknown-format", "FBX, BVH"),
        (b"RFRIG\0\r\n\x02\0\0\0", "file-too-new", "Update"),
        (b"", "file-cut-off", "empty"),
    ];
    for (bytes, code, word) in cases {
        assert_refused(load_files(&[("hero.glb", bytes)]), code, &["hero.glb", word]);
    }
    assert_refused(load(&["nowhere.glb"]), "file-unreadable", &["nowhere.glb"]);
    assert_refused(load(&["."]), "file-unreadable", &["folder"]);
    assert_refused(load(&[""; 0]), "no-model", &[]);
}

#[test]
fn a_data_file_that_is_missing_cut_off_or_a_pointer() {
    let json = leg_with_triangle().with_uri("leg%20data.bin");
    let with = |name, content| load_files(&[("leg.gltf", json.as_str()), (name, content)]);
    let names = ["leg.gltf", "leg data.bin"];
    assert_refused(with("other.bin", ""), "buffer-missing", &names);
    assert_refused(with("leg data.bin", "short"), "file-cut-off", &names);
    assert_refused(with("leg data.bin", LFS_POINTER), "lfs-pointer", &names);
}

#[test]
fn a_file_that_is_cut_off_anywhere_says_so() {
    let texts = [fixture("leg_ascii.fbx"), leg_with_triangle().text().into_bytes()];
    for bytes in BINARY.map(fixture).into_iter().chain(texts) {
        // What follows an FBX's last record is padding, and nothing is lost with it.
        let padding = if bytes.starts_with(b"Kaydara") { 200 } else { 1 };
        for length in (5..bytes.len() - padding).step_by(1 + bytes.len() / 400) {
            assert_refused(load_bytes("cut", &bytes[..length]), "file-cut-off", &["cut: "]);
        }
    }
}

#[test]
fn a_bvh_that_is_cut_off_is_refused_or_where_a_frame_ends_warned_of() {
    let bytes = fixture("leg.bvh");
    for length in 1..bytes.len() - "0.0\n".len() {
        let said = load_bytes("cut", &bytes[..length]).map(|file| file.warnings[0].clone());
        let said = said.unwrap_or_else(|error| error);
        assert!(said.message.contains("cut off"), "{length}: {said}");
    }
}

#[test]
fn a_bvh_fault_names_its_line() {
    let with =
        |from, to| load_bytes("leg", fixture_text("leg.bvh").replacen(from, to, 1).as_bytes());
    assert_refused(with("-45.0", "nan"), "model-damaged", &["Line 25", "nan"]);
    assert_refused(with("-45.0", "-45.0 1.0"), "model-damaged", &["line 25", "12 numbers"]);
    assert_refused(with("Zrotation", "Wrotation"), "model-damaged", &["Line 5"]);
    assert_refused(with("Time: 0.5", "Time: 0"), "model-damaged", &["Frame Time"]);
}

#[test]
fn limits_are_named() {
    let changed = |change: &dyn Fn(&mut Value)| {
        let mut gltf = leg_with_triangle();
        change(&mut gltf.json);
        gltf.load()
    };
    let huge = |accessor: usize| {
        changed(&|json| {
            json["accessors"][accessor]["count"] = json!(u64::MAX / 2);
            json["accessors"][accessor]["bufferView"] = Value::Null;
        })
    };
    assert_refused(huge(0), "too-large", &["5000000 vertices"]);
    assert_refused(huge(1), "too-large", &["500000 frames"]);
    assert_refused(huge(2), "too-large", &["numbers"]);
    let chain: Value =
        (1..2000).map(|child| json!({"children": [child]})).chain([json!({})]).collect();
    assert_refused(changed(&|json| json["nodes"] = chain.clone()), "too-large", &["1024 levels"]);
    let crowd = |json: &mut Value| {
        json["nodes"] = vec![json!({}); 5000].into();
        json["skins"][0]["joints"] = (0..5000).collect();
    };
    assert_refused(changed(&crowd), "too-large", &["4096 bones"]);
    let cycle = changed(&|json| json["nodes"][1]["children"] = json!([0]));
    assert_refused(cycle, "model-damaged", &["its own ancestor"]);

    let far = changed(&|json| json["nodes"][1]["translation"] = json!([0, 1e19, 0]));
    assert_refused(far, "too-large", &["Bone", "length or scale"]);

    let deep = format!("HIERARCHY {}", "JOINT a { ".repeat(100_000));
    assert_refused(load_bytes("deep", deep.as_bytes()), "too-large", &["1024 levels"]);
    let mut bomb = fixture("arm_blender42.rfrig");
    bomb[16..20].fill(0xff);
    assert_refused(load_bytes("bomb", &bomb), "too-large", &["bytes"]);
    let vast = tempfile::NamedTempFile::new().unwrap();
    vast.as_file().set_len((1 << 30) + 1).unwrap();
    assert_refused(load(&[vast.path()]), "too-large", &["bytes"]);
}

#[test]
fn a_bvh_with_frames_and_no_channels_is_refused() {
    let text = "HIERARCHY\nROOT a {\nOFFSET 0 0 0\n}\nMOTION\nFrames: 1\nFrame Time: 0.5\n1 2 3\n";
    assert_refused(load_bytes("bare", text.as_bytes()), "model-damaged", &["0 numbers"]);
}

#[test]
fn a_small_file_cannot_ask_for_much_by_repeating_itself() {
    let instanced = |mesh: Value| {
        let mut gltf = Gltf::leg();
        let mesh = gltf.push("meshes", mesh);
        for _ in 0..3000 {
            gltf.push("nodes", json!({"mesh": mesh}));
        }
        gltf.load()
    };
    let long_name = "a".repeat(5000);
    assert_refused(instanced(json!({"name": long_name})), "too-large", &["one name"]);
    let empty = vec![json!({"attributes": {}}); 3000];
    assert_refused(instanced(json!({"primitives": empty})), "too-large", &["vertices"]);
    let bvh = format!("HIERARCHY ROOT {long_name} {{ End Site {{");
    assert_refused(load_bytes("long", bvh.as_bytes()), "too-large", &["one name"]);
}

/// An .rfrig's checksum would stop every mutation, so they are made inside its compression.
fn mutated(file: &str, edits: &[(prop::sample::Index, u8)]) -> Vec<u8> {
    let edit = |mut bytes: Vec<u8>| {
        for (at, byte) in edits {
            let old = at.get_mut(&mut bytes);
            // A digit stays one, so that text still parses and its numbers are put to the test.
            *old = if old.is_ascii_digit() { b'0' + byte % 10 } else { *byte };
        }
        bytes
    };
    let bytes = fixture(file);
    if !file.ends_with(".rfrig") {
        return edit(bytes);
    }
    let content = edit(miniz_oxide::inflate::decompress_to_vec_zlib(&bytes[20..]).unwrap());
    [&bytes[..20], &miniz_oxide::deflate::compress_to_vec_zlib(&content, 1)].concat()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(3000, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mutated_file_is_refused_or_gives_a_rig_that_can_be_posed_and_joined(
        file in prop::sample::select([&BINARY[..], &["leg.bvh", "leg_ascii.fbx"]].concat()),
        edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let bytes = mutated(file, &edits);
        for files in [vec![("bad", bytes.clone())], vec![("good", fixture(file)), ("bad", bytes)]] {
            match load_files(&files) {
                Ok(Imported { rig, .. }) => {
                    for clip in 0..rig.clips.len() {
                        prop_assert_eq!(vertices(&rig, clip, 0.2).len(), rig.vertex_count());
                    }
                }
                Err(error) => prop_assert!(error.message.contains("bad: "), "{error}"),
            }
        }
    }
}
