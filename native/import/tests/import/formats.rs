//! One character in every format.

use rigforge_import::{MarkedStriker, load_bytes};

use crate::support::{apart, assert_near, clip_names, fixture, fixture_rig, place, vertices};

#[test]
fn every_format_moves_the_same_vertices_to_the_same_places() {
    let plain = fixture_rig("arm_blender42.glb");
    assert!(apart(&vertices(&plain, 0, 0.0), &vertices(&plain, 0, 0.4)) > 0.5);
    // Compression rounds positions, weights and rotations.
    let tolerances_m = [
        ("arm_blender42.rfrig", 1e-5),
        ("arm_blender42.fbx", 1e-5),
        ("arm_draco15.glb", 1e-3),
        ("arm_gltfpack13_quantised.glb", 2e-3),
        ("arm_gltfpack13_meshopt_ext.glb", 2e-3),
        ("arm_gltfpack13_meshopt_khr.glb", 2e-3),
    ];
    for (file, tolerance_m) in tolerances_m {
        let rig = fixture_rig(file);
        assert_eq!((clip_names(&rig), rig.clips[0].frame_rate), (vec!["Swing"], 24.0), "{file}");
        let faces = rig.meshes.iter().map(|mesh| mesh.triangles.len());
        assert_eq!((rig.skeleton.joint_count(), faces.sum()), (3, 60), "{file}");
        for time_s in plain.clips[0].sample_times_s(1.0) {
            let gap_m = apart(&vertices(&rig, 0, time_s), &vertices(&plain, 0, time_s));
            assert!(gap_m < tolerance_m, "{file} is {gap_m} m off at {time_s} s");
        }
    }
}

#[test]
fn an_rfrig_of_version_1_keeps_its_markers_and_strikers() {
    let imported = load_bytes("arm", &fixture("arm_blender42.rfrig")).unwrap();
    let blade = MarkedStriker { name: "Blade".into(), mesh: Some("Sword".into()), bone: None };
    assert_eq!(imported.strikers, [blade]);
    let marker = &imported.rig.clips[0].markers[0];
    assert_eq!((marker.name.as_str(), marker.time_s), ("hit_on", 0.25));
}

#[test]
fn ascii_fbx_in_centimetres_with_z_up_agrees_with_bvh() {
    for file in ["leg_ascii.fbx", "leg.bvh"] {
        let rig = fixture_rig(file);
        assert_eq!((rig.skeleton.joint_count(), rig.clips.len()), (3, 1), "{file}");
        assert_eq!(rig.clips[0].duration_s, 1.0);
        assert_near(place(&rig, 0, "Ankle", 0.0), [0.0, 0.1, 0.0]);
        assert_near(place(&rig, 0, "Ankle", 1.0), [0.0, 0.5, 0.4]);
    }
}

#[test]
fn a_bvh_end_site_is_a_bone_but_no_joint() {
    let rig = fixture_rig("leg.bvh");
    assert!(!rig.skeleton.bones[3].is_joint);
    assert_near(place(&rig, 0, "Ankle_end", 1.0), [0.0, 0.7, 0.4]);
}

#[test]
fn a_bvh_is_turned_upright_only_if_it_stands_on_the_floor_along_z() {
    let top_of = |root: &str| {
        let text = format!(
            "HIERARCHY ROOT Hip {{ OFFSET {root} CHANNELS 1 Xrotation \
             End Site {{ OFFSET 0 0 2 }} }} MOTION Frames: 1 Frame Time: 0.1\n0"
        );
        place(&load_bytes("hip", text.as_bytes()).unwrap().rig, 0, "Hip_end", 0.0)
    };
    assert_near(top_of("0 0 0"), [0.0, 2.0, 0.0]);
    assert_near(top_of("0 1 -1"), [0.0, 1.0, 1.0]);
}
