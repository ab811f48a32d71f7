//! Shows the tests in `tests/blender` what the importer makes of a model.
//!
//! `poses MODEL...` reads `[[clip, time_s], ...]` from standard input. It prints a line of JSON
//! about the rig, then for each request every bone's position and every vertex, as raw `f32`.

use std::error::Error;
use std::io::{BufWriter, Write};

use glam::Vec3;
use rigforge_import::Imported;
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let imported = rigforge_import::load(&paths)?;
    let requests: Vec<(String, f32)> = serde_json::from_reader(std::io::stdin())?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    writeln!(out, "{}", describe(&imported))?;
    let rig = &imported.rig;
    for (clip, time_s) in requests {
        let pose = rig.clips[rig.clip_named(&clip)?].pose(&rig.skeleton, time_s);
        let bones = pose.iter().map(|bone| Vec3::from(bone.translation));
        let points = bones.chain(rig.meshes.iter().flat_map(|mesh| mesh.posed(&pose)));
        for number in points.flat_map(|point| point.to_array()) {
            out.write_all(&number.to_le_bytes())?;
        }
    }
    Ok(out.flush()?)
}

fn describe(Imported { rig, strikers, warnings }: &Imported) -> Value {
    let bones = &rig.skeleton.bones;
    let meshes = rig.meshes.iter().map(|mesh| {
        let bone = mesh.sole_owner().map(|bone| &bones[bone].name);
        json!({"name": mesh.name, "vertices": mesh.positions.len(), "bone": bone})
    });
    let clips = rig.clips.iter().map(
        |clip| json!({"name": clip.name, "duration_s": clip.duration_s, "markers": clip.markers}),
    );
    let strikers =
        strikers.iter().map(|it| json!({"name": it.name, "mesh": it.mesh, "bone": it.bone}));
    json!({
        "bones": bones.iter().map(|bone| bone.name.as_str()).collect::<Value>(),
        "joints": rig.skeleton.joint_count(),
        "height_m": rig.height_m(),
        "meshes": meshes.collect::<Value>(),
        "clips": clips.collect::<Value>(),
        "strikers": strikers.collect::<Value>(),
        "warnings": warnings,
    })
}
