//! Several files that make one character.

use rigforge_import::load;
use rigforge_rig::{Binding, Rig};
use serde_json::json;

use crate::support::{
    Gltf, apart, assert_near, assets, clip_names, codes, fixture, fixture_text, in_checkout,
    load_files, place, vertices,
};

/// How far the skin in one clip is from the skin in another, at worst.
fn worst_gap_m(rig: &Rig, clip: usize, other: usize) -> f32 {
    let gaps = rig.clips[clip].sample_times_s(1.0).into_iter().flat_map(|time_s| {
        let pairs = vertices(rig, clip, time_s).into_iter().zip(vertices(rig, other, time_s));
        pairs.map(|(a, b)| a.distance(b))
    });
    gaps.fold(0.0, f32::max)
}

#[test]
fn a_clip_joins_from_any_format_and_its_copy_of_the_skin_does_not() {
    let formats = ["arm_blender42.glb", "arm_blender42.fbx", "arm_blender42.rfrig"];
    for (first, second) in formats.into_iter().flat_map(|a| formats.map(|b| (a, b))) {
        let imported =
            load_files(&[("Hero", fixture(first)), ("Hero@Cut", fixture(second))]).unwrap();
        assert_eq!((imported.rig.meshes.len(), codes(&imported)), (2, vec![]));
        assert_eq!(clip_names(&imported.rig)[1], "Cut");
        assert!(worst_gap_m(&imported.rig, 0, 1) < 1e-5, "{first} and {second}");
    }
}

#[test]
fn a_clip_joins_across_units_bone_axes_and_namespaces() {
    let (bvh, fbx) = (fixture("leg.bvh"), fixture("leg_ascii.fbx"));
    for files in [[("a", &bvh), ("b", &fbx)], [("a", &fbx), ("b", &bvh)]] {
        let rig = load_files(&files).unwrap().rig;
        assert_near(place(&rig, 1, "Ankle", 1.0), [0.0, 0.5, 0.4]);
        let pose = |clip: usize| rig.clips[clip].pose(&rig.skeleton, 1.0)[2];
        assert!(pose(0).abs_diff_eq(pose(1), 1e-5));
    }
}

#[test]
fn a_capture_of_another_size_is_scaled_to_the_character_with_a_warning() {
    let metres = fixture_text("leg.bvh");
    let centimetres = metres.replace("1.0", "100").replace("-0.5", "-50").replace("-0.4", "-40");
    let imported = load_files(&[("a", metres), ("b", centimetres.replace("0.2", "20"))]).unwrap();
    assert_near(place(&imported.rig, 1, "Ankle", 1.0), [0.0, 0.5, 0.4]);
    assert_eq!(codes(&imported), ["skeleton-differs"]);
}

#[test]
fn bones_that_are_renamed_nameless_or_all_named_alike_join_by_their_shape() {
    let glb = std::fs::read(in_checkout("assets/fighter/fighter.glb")).unwrap();
    let json_end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let renamings: [fn(usize) -> serde_json::Value; 3] =
        [|index| json!(format!("骨{index}")), |_| json!(null), |_| json!("Bone")];
    for rename in renamings {
        let json = serde_json::from_slice(&glb[20..json_end]).unwrap();
        let mut clips = Gltf { json, buffer: glb[json_end + 8..].to_vec() };
        for (index, node) in clips.json["nodes"].as_array_mut().unwrap().iter_mut().enumerate() {
            node["name"] = rename(index);
            node["mesh"] = json!(null);
        }
        // The order of the nodes must not be what tells left from right.
        let last = clips.json["nodes"].as_array().unwrap().len() - 1;
        let flip =
            |index: &mut serde_json::Value| *index = json!(last - index.as_u64().unwrap() as usize);
        let nodes = clips.json["nodes"].as_array_mut().unwrap();
        nodes.reverse();
        let children = nodes.iter_mut().filter_map(|node| node.get_mut("children")?.as_array_mut());
        children.flatten().for_each(flip);
        clips.json["skins"][0]["joints"].as_array_mut().unwrap().iter_mut().for_each(flip);
        for animation in clips.json["animations"].as_array_mut().unwrap() {
            let channels = animation["channels"].as_array_mut().unwrap();
            channels.iter_mut().for_each(|channel| flip(&mut channel["target"]["node"]));
        }

        let rig = load_files(&[("a", glb.clone()), ("b", clips.text().into())]).unwrap().rig;
        for name in ["Slash", "Punch", "Kick", "Lunge"] {
            let (own, joined) = (rig.clip_named(name), rig.clip_named(&format!("b.{name}")));
            assert!(worst_gap_m(&rig, own.unwrap(), joined.unwrap()) < 1e-5, "{name}");
        }
    }
}

#[test]
fn another_skeleton_is_refused_by_file() {
    let fighter = std::fs::read(in_checkout("assets/fighter/fighter.glb")).unwrap();
    let error = load_files(&[("hero", fighter), ("leg.bvh", fixture("leg.bvh"))]).unwrap_err();
    assert_eq!(error.code, "skeleton-mismatch");
    assert!(
        error.message.contains("leg.bvh: Its skeleton (3 bones) is not that of hero"),
        "{error}"
    );
}

#[test]
fn clips_that_all_have_one_name_are_told_apart_by_file() {
    let files = ["Idle.fbx", "Hero@Run.fbx", "a/Kick.fbx", "b/Kick.fbx"];
    let rig = load_files(&files.map(|name| (name, fixture("leg_ascii.fbx")))).unwrap().rig;
    assert_eq!(clip_names(&rig), ["Idle", "Run", "Kick", "Kick.2"]);
}

#[test]
fn a_prop_in_its_own_file_goes_to_the_origin_of_the_bone_it_is_put_on() {
    let mut sword = Gltf::leg();
    let mesh = sword.triangle();
    sword.json["skins"] = json!([]);
    sword.json["nodes"] = json!([{"name": "Sword", "mesh": mesh}]);
    assert_eq!(sword.load().unwrap_err().code, "no-skeleton");

    let files = [("leg", fixture("leg_ascii.fbx")), ("sword", sword.text().into())];
    let mut rig = load_files(&files).unwrap().rig;
    assert_eq!(rig.meshes[0].binding, Binding::Prop);
    // The leg's bones count in centimetres, and the sword must not shrink with them.
    rig.meshes[0].attach(2, &rig.skeleton.rest_pose());
    for corner in vertices(&rig, 0, 1.0) {
        assert!((corner.distance(place(&rig, 0, "Ankle", 1.0)) - 1.0).abs() < 1e-5);
    }
}

#[test]
fn a_skin_from_a_later_file_follows_the_first_files_bones() {
    let glb = fixture("arm_blender42.glb");
    let mut bare = glb.clone();
    // Renaming the key hides the meshes and keeps every length in the .glb.
    while let Some(at) = bare.windows(7).position(|key| key == b"\"mesh\":") {
        bare[at + 1] = b'x';
    }
    let joined = load_files(&[("a", bare), ("b", fixture("arm_blender42.fbx"))]).unwrap().rig;
    let whole = load_files(&[("a", glb)]).unwrap().rig;
    assert!(apart(&vertices(&joined, 0, 0.25), &vertices(&whole, 0, 0.25)) < 1e-5);
}

#[test]
fn a_real_walk_joins_a_compressed_mannequin() {
    let Some(assets) = assets() else { return };
    let files =
        ["mannequin_meshopt.glb", "mannequin_walk.glb"].map(|it| assets.join("format").join(it));
    let (joined, alone) = (load(&files).unwrap(), load(&files[1..]).unwrap().rig);
    assert!((joined.rig.height_m() - 1.829).abs() < 0.002);
    assert!(joined.warnings.is_empty());
    for bone in alone.skeleton.bones.iter().filter(|bone| bone.is_joint) {
        let expected = place(&alone, 0, &bone.name, 0.4);
        assert_near(place(&joined.rig, 0, &bone.name, 0.4), expected.into());
    }
}
