//! Real files, against an inventory that another program made.

use std::path::Path;

use rigforge_import::load;
use rigforge_rig::Binding;
use serde_json::{Map, Value};

use crate::support::assets;

#[test]
fn every_sample_agrees_with_the_inventory() {
    let Some(assets) = assets() else { return };
    for (file, facts) in &inventory(&assets) {
        let Some(joints) = facts["joints"].as_u64() else { continue };
        let imported = load(&[assets.join(file)]);
        if joints == 0 {
            assert_eq!(imported.unwrap_err().code, "no-skeleton", "{file}");
            continue;
        }
        let rig = imported.unwrap().rig;
        assert_eq!(rig.skeleton.joint_count() as u64, joints, "{file}");
        assert_eq!(rig.vertex_count() as u64, facts["vertices"].as_u64().unwrap_or(0), "{file}");
        if let Some(height) = facts["height"].as_f64() {
            assert!((f64::from(rig.height_m()) - height).abs() < 1e-3, "{file} {}", rig.height_m());
        }
        for (name, seconds) in facts["animations"].as_object().into_iter().flatten() {
            let Ok(clip) = rig.clip_named(name) else {
                assert_eq!(rig.clips.len(), 1);
                continue;
            };
            let error_s = f64::from(rig.clips[clip].duration_s) - seconds.as_f64().unwrap();
            assert!(error_s.abs() < 0.006, "{file}: {name}");
        }
    }
}

#[test]
fn a_real_fbx_with_its_sword_in_another_file() {
    let Some(assets) = assets() else { return };
    let (knight, sword) = (assets.join("fbx/KnightCharacter.fbx"), assets.join("fbx/Sword.fbx"));
    assert_eq!(load(&[&sword]).unwrap_err().code, "no-skeleton");
    let rig = load(&[knight, sword]).unwrap().rig;
    assert_eq!(rig.clips.len(), 12);
    let attack = &rig.clips[rig.clip_named("Run_swordAttack").unwrap()];
    assert_eq!((attack.duration_s * attack.frame_rate).round(), 20.0);
    assert_eq!(rig.meshes[1].binding, Binding::Prop);
}

#[test]
fn captures_travel_as_fast_as_the_inventory_says() {
    const UNIT_M: f32 = 0.056444;
    let Some(assets) = assets() else { return };
    for (file, facts) in inventory(&assets).iter().filter(|(file, _)| file.ends_with(".bvh")) {
        let imported = load(&[assets.join(file)]).unwrap();
        let (rig, clip) = (&imported.rig, &imported.rig.clips[0]);
        assert_eq!((rig.skeleton.joint_count(), clip.frame_rate), (31, 120.0), "{file}");
        assert!(imported.warnings.is_empty(), "{file}");
        let Some(expected) = facts["net_hip_speed_m_s"].as_f64() else { continue };
        let hips = |time_s| clip.bone_pose(&rig.skeleton, 0, time_s).translation.with_y(0.0);
        let speed = hips(0.0).distance(hips(clip.duration_s)) * UNIT_M / clip.duration_s;
        assert!((f64::from(speed) - expected).abs() < 0.025, "{file}: {speed} m/s");
    }
}

#[test]
fn real_blend_files_are_sent_to_the_exporter() {
    let Some(assets) = assets() else { return };
    for file in ["KnightCharacter.blend", "physics.blend", "rig-human.blend"] {
        assert_eq!(load(&[assets.join("blend").join(file)]).unwrap_err().code, "blend-file");
    }
}

fn inventory(assets: &Path) -> Map<String, Value> {
    serde_json::from_slice(&std::fs::read(assets.join("inventory.json")).unwrap()).unwrap()
}
