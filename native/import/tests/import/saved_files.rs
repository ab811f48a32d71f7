//! Files as people and other systems save them give what the clean ones give.

use glam::{EulerRot, Quat};
use rigforge_import::load_bytes;

use crate::support::{
    Gltf, assert_near, codes, fixture, fixture_rig, fixture_text, load_files, place,
};

fn kicking_leg() -> Gltf {
    let mut gltf = Gltf::leg();
    gltf.slide("Kick", &[1], "LINEAR", &[[0.0; 3], [1.0; 3]]);
    gltf
}

#[test]
fn encodings_line_ends_tabs_and_blank_lines() {
    for clean in [fixture_text("leg.bvh"), fixture_text("leg_ascii.fbx"), kicking_leg().text()] {
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants: [Vec<u8>; 7] = [
            format!("\u{feff}{clean}").into(),
            utf16,
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', " \n\n").into(),
            clean.replace("  ", "\t").into(),
            format!("\n\n{clean}\n\n").into(),
            clean.trim_end().into(),
        ];
        let expected = load_bytes("leg", clean.as_bytes()).unwrap().rig;
        for (index, variant) in variants.iter().enumerate() {
            let imported = load_bytes("leg", variant).unwrap();
            assert!(imported.rig == expected && imported.warnings.is_empty(), "variant {index}");
        }
    }
}

#[test]
fn bvh_with_decimal_commas_other_case_and_braces_on_the_line() {
    let clean = fixture_text("leg.bvh");
    let variants = [
        clean.replace('.', ","),
        clean.replace(' ', "\t"),
        clean.replace('\n', "\r"),
        clean.replace("Knee\n  {", "Knee{").replace("Frames: ", "frames :"),
        clean.replace("End Site", "end site").replace("rotation", "ROTATION"),
    ];
    for variant in variants {
        assert_eq!(load_bytes("leg", variant.as_bytes()).unwrap().rig, fixture_rig("leg.bvh"));
    }
    let renamed = clean.replace("Knee", "rig:左 ひざ");
    assert_eq!(
        load_bytes("leg", renamed.as_bytes()).unwrap().rig.skeleton.bones[1].name,
        "rig:左 ひざ"
    );
}

#[test]
fn bvh_channels_in_any_order() {
    use EulerRot::{XYZ, XZY, YXZ, YZX, ZXY, ZYX};
    let rotation = Quat::from_euler(XYZ, 0.3, -0.7, 1.1);
    for order in [XYZ, XZY, YXZ, YZX, ZXY, ZYX] {
        let axes: Vec<char> = format!("{order:?}").chars().collect();
        let [a, b, c] = <[f32; 3]>::from(rotation.to_euler(order)).map(f32::to_degrees);
        let text = format!(
            "HIERARCHY ROOT Hip {{ OFFSET 0 0 0 \
             CHANNELS 6 {}rotation Zposition {}rotation Xposition {}rotation Yposition \
             End Site {{ OFFSET 1 2 3 }} }} MOTION Frames: 1 Frame Time: 0.1\n{a} 30 {b} 10 {c} 20",
            axes[0], axes[1], axes[2]
        );
        let rig = load_bytes("hip", text.as_bytes()).unwrap().rig;
        let reach = place(&rig, 0, "Hip_end", 0.0) - glam::vec3(10.0, 20.0, 30.0);
        assert_near(reach, (rotation * glam::vec3(1.0, 2.0, 3.0)).into());
    }
}

#[test]
fn a_wrong_frame_count_is_warned_of_and_the_frames_that_are_there_are_read() {
    for count in ["0", "2", "4", "4000000000000"] {
        let text = fixture_text("leg.bvh").replace("Frames: 3", &format!("Frames: {count}"));
        let imported = load_bytes("leg", text.as_bytes()).unwrap();
        assert_eq!(imported.rig, fixture_rig("leg.bvh"));
        assert_eq!(codes(&imported), ["frame-count-wrong"]);
    }
}

#[test]
fn the_extension_has_no_say() {
    for file in ["arm_blender42.rfrig", "arm_blender42.fbx", "arm_blender42.glb", "leg.bvh"] {
        for name in ["Герой 1.GLB", "Герой 1.FBX", "Герой 1"] {
            let rig = load_files(&[(name, fixture(file))]).unwrap().rig;
            assert_eq!((rig.name.as_str(), rig.skeleton), ("Герой 1", fixture_rig(file).skeleton));
        }
    }
}

#[test]
fn a_data_file_is_found_however_its_name_is_spelled_and_no_texture_is_missed() {
    let mut gltf = kicking_leg();
    gltf.json["images"] = serde_json::json!([{"uri": "missing.png"}]);
    let spellings = [
        ("my%20%D0%BD%D0%BE%D0%B3%D0%B0.bin", "my нога.bin"),
        ("my нога.bin", "my нога.bin"),
        ("100%25.bin", "100%25.bin"),
        ("data\\leg.bin", "data/LEG.BIN"),
    ];
    for (uri, name) in spellings {
        let files = [("leg.gltf", gltf.with_uri(uri).into_bytes()), (name, gltf.buffer.clone())];
        assert_eq!(load_files(&files).unwrap().rig, gltf.load().unwrap().rig);
    }
}
