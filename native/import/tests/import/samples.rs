//! Real files, against an inventory that another program made.

use rigforge_import::load;
use serde_json::Value;

use crate::support::assets;

#[test]
fn every_sample_agrees_with_the_inventory() {
    let Some(assets) = assets() else { return };
    let inventory = std::fs::read(assets.join("inventory.json")).unwrap();
    let inventory: Value = serde_json::from_slice(&inventory).unwrap();
    for (file, facts) in inventory.as_object().unwrap() {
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
