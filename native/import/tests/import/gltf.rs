//! glTF's features, each in a file small enough to work out by eye.

use rigforge_rig::{Binding, Marker};
use serde_json::json;

use crate::support::{Gltf, assert_near, clip_names, codes, place, vertices};

const FORWARD: [[f32; 3]; 2] = [[0.0; 3], [0.0, 0.0, 1.0]];

#[test]
fn the_three_interpolations() {
    let mut gltf = Gltf::leg();
    gltf.slide("step", &[0], "STEP", &FORWARD);
    gltf.slide("linear", &[0], "LINEAR", &FORWARD);
    let still = [0.0; 3];
    gltf.slide(
        "cubic",
        &[0],
        "CUBICSPLINE",
        &[still, still, [2.0, 0.0, 0.0], still, FORWARD[1], still],
    );
    let rig = gltf.load().unwrap().rig;
    assert_near(place(&rig, 0, "Hip", 0.25), still);
    assert_near(place(&rig, 1, "Hip", 0.25), [0.0, 0.0, 0.25]);
    assert_near(place(&rig, 2, "Hip", 0.25), [0.28125, 0.0, 0.15625]);
}

#[test]
fn a_sparse_accessor_replaces_single_vertices() {
    let mut gltf = Gltf::leg();
    gltf.json["nodes"][1]["mesh"] = gltf.triangle().into();
    let (indices, values) = (gltf.view(&[2]), gltf.view(&7f32.to_le_bytes().repeat(3)));
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": {"bufferView": indices, "componentType": 5121},
        "values": {"bufferView": values},
    });
    let positions = &gltf.load().unwrap().rig.meshes[0].positions;
    assert_near(positions[1], [0.0, 1.0, 0.0]);
    assert_near(positions[2], [7.0; 3]);
}

#[test]
fn still_nodes_between_a_bone_and_its_mesh_are_folded_in() {
    let mut gltf = Gltf::leg();
    let mesh = gltf.triangle();
    gltf.json["nodes"][1]["children"] = json!([2]);
    gltf.push("nodes", json!({"name": "Grip", "scale": [2, 2, 2], "children": [3]}));
    gltf.push("nodes", json!({"name": "Sword", "translation": [0, 0, 1], "mesh": mesh}));
    gltf.push("nodes", json!({"name": "Floor", "translation": [5, 0, 0], "mesh": mesh}));
    let rig = gltf.load().unwrap().rig;
    assert_eq!(rig.skeleton.bones.len(), 2);
    assert_eq!(
        (rig.meshes[0].name.as_str(), &rig.meshes[0].binding),
        ("Sword", &Binding::Rigid(1))
    );
    assert_near(rig.meshes[0].positions[0], [2.0, 0.0, 2.0]);
    assert_eq!(rig.meshes[1].binding, Binding::Loose);
    assert_near(rig.meshes[1].positions[0], [6.0, 0.0, 0.0]);
}

#[test]
fn a_prop_is_a_bone_of_its_own_only_if_its_keys_move_it() {
    for (keys, bone) in [([[0.0; 3]; 2], 1), (FORWARD, 2)] {
        let mut gltf = Gltf::leg();
        let mesh = gltf.triangle();
        gltf.json["nodes"][1]["children"] = json!([2]);
        gltf.push("nodes", json!({"name": "Sword", "mesh": mesh}));
        gltf.slide("Throw", &[2], "LINEAR", &keys);
        let rig = gltf.load().unwrap().rig;
        assert_eq!(
            (rig.skeleton.joint_count(), &rig.meshes[0].binding),
            (2, &Binding::Rigid(bone))
        );
    }
}

#[test]
fn weights_beyond_the_fourth_count_and_all_are_normalised() {
    let mut gltf = Gltf::leg();
    let mesh = gltf.triangle();
    for (set, joints, weights) in [(0, [0.0; 4], [0.5; 4]), (1, [1.0; 4], [2.0, 0.0, 0.0, 0.0])] {
        let (joints, weights) = (gltf.floats(&[joints; 3]), gltf.floats(&[weights; 3]));
        let attributes = &mut gltf.json["meshes"][mesh]["primitives"][0]["attributes"];
        attributes[format!("JOINTS_{set}")] = joints.into();
        attributes[format!("WEIGHTS_{set}")] = weights.into();
    }
    gltf.push("nodes", json!({"mesh": mesh, "skin": 0, "translation": [9, 9, 9]}));
    let rig = gltf.load().unwrap().rig;
    assert_near(rig.meshes[0].posed_vertex(0, &rig.skeleton.rest_pose()), [1.0, 0.75, 0.0]);
}

#[test]
fn a_robot_with_no_skin_has_its_animated_nodes_for_joints() {
    let mut gltf = Gltf::leg();
    gltf.json["skins"] = json!([]);
    let mesh = gltf.triangle();
    gltf.json["nodes"][1]["children"] = json!([2]);
    gltf.push("nodes", json!({"name": "Shin", "mesh": mesh}));
    gltf.slide("Walk", &[0, 1], "LINEAR", &FORWARD);
    let rig = gltf.load().unwrap().rig;
    assert_eq!((rig.skeleton.joint_count(), &rig.meshes[0].binding), (2, &Binding::Rigid(1)));
    assert_near(vertices(&rig, 0, 1.0)[0], [1.0, 0.0, 2.0]);
}

#[test]
fn markers_come_from_extras_and_bad_ones_are_warned_of() {
    let mut gltf = Gltf::leg();
    for (clip, time) in [json!(0.3), json!("soon")].into_iter().enumerate() {
        gltf.slide("Kick", &[0], "LINEAR", &FORWARD);
        let markers = json!([{"name": "hit_on", "time_s": time}]);
        gltf.json["animations"][clip]["extras"] = json!({"markers": markers});
    }
    let imported = gltf.load().unwrap();
    assert_eq!(clip_names(&imported.rig), ["Kick", "Kick.2"]);
    assert_eq!(imported.rig.clips[0].markers, [Marker { name: "hit_on".into(), time_s: 0.3 }]);
    assert_eq!(codes(&imported), ["markers-ignored"]);
}
