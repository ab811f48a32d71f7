//! Real characters, sampled as Unity would hand them over, against the bake of their own files.

use std::path::PathBuf;

use rigforge_character::engine::hit::ClipRequest;
use rigforge_character::engine::{self, Request};
use rigforge_character::{Character, Settings};
use rigforge_rig::{Binding, Bone, Progress, Rig, Sampled, SampledSkin, space};

const ATTACK: &str = "Slash";

fn checkout() -> PathBuf {
    std::env::current_dir().unwrap().join("../..")
}

/// One clip from `start_s` on, twice a frame. Unity's mirror is its own inverse.
fn sampled(rig: &Rig, clip: &str, start_s: f32) -> Rig {
    let rig = space::from_unity(rig.clone());
    let nodes = rig.skeleton.bones.iter().map(|bone| Bone { is_joint: false, ..bone.clone() });
    let mut sampled = Sampled::new(rig.name.clone(), nodes.collect()).unwrap();
    for mesh in rig.meshes.iter().cloned() {
        let (node, skin) = match mesh.binding {
            Binding::Rigid(node) => (node, None),
            Binding::Skinned(skin) => {
                let counts = vec![skin.influences_per_vertex as u8; mesh.positions.len()];
                (0, Some(SampledSkin { joints: skin.joints, counts, influences: skin.influences }))
            }
            Binding::Loose | Binding::Prop => continue,
        };
        sampled.add_mesh(mesh.name, node, mesh.positions, mesh.triangles, skin).unwrap();
    }
    let clip = &rig.clips[rig.clip_named(clip).unwrap()];
    let times_s = clip.sample_times_s(2.0).into_iter().filter(|&time_s| time_s > start_s - 1e-4);
    let (skeleton, bones) = (&rig.skeleton, 0..rig.skeleton.bones.len());
    let poses =
        times_s.flat_map(|at_s| bones.clone().map(move |it| clip.local(skeleton, it, at_s)));
    let (name, duration_s) = (clip.name.clone(), clip.duration_s - start_s);
    sampled.add_clip(name, duration_s, clip.frame_rate, &Vec::from_iter(poses)).unwrap();
    sampled.finish().unwrap()
}

fn windows(profile: &rigforge_character::Profile) -> Vec<(String, f32, f32)> {
    let hit = profile.hit().unwrap();
    let windows = hit.clips[0].windows.iter();
    windows.map(|it| (hit.strikers[it.striker].name.clone(), it.start_s, it.end_s)).collect()
}

fn assert_alike(found: &[(String, f32, f32)], expected: &[(String, f32, f32)], earlier_s: f32) {
    let is_alike = |(a, b): (&(String, f32, f32), &(String, f32, f32))| {
        a.0 == b.0 && (a.1 + earlier_s - b.1).abs() < 0.01 && (a.2 + earlier_s - b.2).abs() < 0.01
    };
    let holds = found.len() == expected.len() && found.iter().zip(expected).all(is_alike);
    assert!(holds && !found.is_empty(), "{found:?} against {expected:?}");
}

#[test]
fn samples_give_the_windows_that_the_file_gives() {
    let folder = checkout().join("../shared/assets/characters");
    if !folder.is_dir() {
        return eprintln!("Skipped: {} is missing", folder.display());
    }
    for (file, attack) in [
        ("Knight.glb", "2H_Melee_Attack_Stab"),
        ("Medieval.gltf", "Kick_Left"),
        ("AnimationLibrary_Godot_Standard.gltf", "Punch_Jab"),
    ] {
        let mut character = Character::load(&[folder.join(file)], Settings::default()).unwrap();
        character.rig.clips.retain(|clip| clip.name == attack);
        let expected = character.bake(&Progress::default()).unwrap().profile;
        let engine = sampled(&character.rig, attack, 0.0);
        let bound = engine::bake(&engine, &Request::default(), &Progress::default()).unwrap();
        assert_alike(&windows(&bound.profile), &windows(&expected), 0.0);

        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("source.rfprofile");
        std::fs::write(&path, expected.to_bytes()).unwrap();
        let request = Request { source_file: Some(path), ..Request::default() };
        let fitted = engine::bake(&engine, &request, &Progress::default()).unwrap();
        assert!(fitted.hit.strikers[0].error_mm < 5.0, "{file}: {:?}", fitted.hit.strikers);
    }
}

#[test]
fn a_files_windows_follow_a_trimmed_clip_and_a_wrong_trim_shows() {
    let fighter = Character::fighter(Settings::default()).unwrap();
    let bake = |start_s: f32, take_start_s: f32| {
        let request = Request {
            source_file: Some(checkout().join("assets/fighter/fighter.glb")),
            clips: vec![ClipRequest {
                take: format!("Rig|{ATTACK}"),
                take_start_s,
                ..Default::default()
            }],
            ..Request::default()
        };
        engine::bake(&sampled(&fighter.rig, ATTACK, start_s), &request, &Progress::default())
            .unwrap()
    };
    let (whole, trimmed, wrong) = (bake(0.0, 0.0), bake(0.2, 0.2), bake(0.2, 0.1));
    assert_alike(&windows(&trimmed.profile), &windows(&whole.profile), 0.2);
    assert!(trimmed.hit.strikers[0].error_mm < 0.5);
    assert!(wrong.warnings.iter().any(|warning| warning.code == "striker-lands-off"));
}
