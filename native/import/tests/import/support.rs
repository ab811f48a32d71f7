use std::path::PathBuf;

use base64::Engine;
use glam::Vec3;
use rigforge_import::{Imported, load, load_bytes};
use rigforge_rig::{Result, Rig};
use serde_json::{Value, json};

pub(crate) fn in_checkout(path: &str) -> PathBuf {
    std::env::current_dir().unwrap().join("../..").join(path)
}

/// The folder of real characters, which is not part of the repository.
pub(crate) fn assets() -> Option<PathBuf> {
    let folder = in_checkout("../shared/assets");
    if !folder.is_dir() {
        eprintln!("skipped: ../shared/assets is missing");
    }
    folder.is_dir().then_some(folder)
}

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(in_checkout("tests/fixtures/import").join(name)).unwrap()
}

pub(crate) fn fixture_text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap()
}

pub(crate) fn fixture_rig(name: &str) -> Rig {
    load_bytes(name, &fixture(name)).unwrap().rig
}

/// Writes files into a new folder, and loads all but the .bin files as one character.
pub(crate) fn load_files(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Imported> {
    let folder = tempfile::Builder::new().prefix("мои модели ").tempdir().unwrap();
    let mut models = Vec::new();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        models.extend((!name.to_lowercase().ends_with(".bin")).then_some(path));
    }
    load(&models)
}

pub(crate) fn clip_names(rig: &Rig) -> Vec<&str> {
    rig.clips.iter().map(|clip| clip.name.as_str()).collect()
}

pub(crate) fn codes(imported: &Imported) -> Vec<&str> {
    imported.warnings.iter().map(|warning| warning.code).collect()
}

pub(crate) fn place(rig: &Rig, clip: usize, bone: &str, time_s: f32) -> Vec3 {
    let bone = rig.skeleton.bones.iter().position(|it| it.name.ends_with(bone)).unwrap();
    rig.clips[clip].bone_pose(&rig.skeleton, bone, time_s).translation.into()
}

pub(crate) fn vertices(rig: &Rig, clip: usize, time_s: f32) -> Vec<Vec3> {
    let pose = rig.clips[clip].pose(&rig.skeleton, time_s);
    rig.meshes.iter().flat_map(|mesh| mesh.posed(&pose)).collect()
}

/// The farthest that a point of either set is from the other set.
pub(crate) fn apart(a: &[Vec3], b: &[Vec3]) -> f32 {
    let one_way = |from: &[Vec3], to: &[Vec3]| {
        let nearest = |p: &Vec3| to.iter().map(|q| p.distance(*q)).fold(f32::INFINITY, f32::min);
        from.iter().map(nearest).fold(0.0, f32::max)
    };
    one_way(a, b).max(one_way(b, a))
}

#[track_caller]
pub(crate) fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-5), "{found} is not {expected:?}");
}

/// A glTF under construction, as JSON and one buffer.
pub(crate) struct Gltf {
    pub(crate) json: Value,
    pub(crate) buffer: Vec<u8>,
}

impl Gltf {
    /// The joints Hip at (0, 1, 0) and Knee half a metre below it.
    pub(crate) fn leg() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "nodes": [
                {"name": "Hip", "translation": [0, 1, 0], "children": [1]},
                {"name": "Knee", "translation": [0, -0.5, 0]},
            ],
            "skins": [{"joints": [0, 1]}],
            "accessors": [], "bufferViews": [], "animations": [], "meshes": [],
        });
        Self { json, buffer: Vec::new() }
    }

    pub(crate) fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.push("bufferViews", view)
    }

    pub(crate) fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> = elements.as_flattened().iter().flat_map(|n| n.to_le_bytes()).collect();
        let (view, count) = (self.view(&bytes), elements.len());
        let shape = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
        let accessor =
            json!({"bufferView": view, "componentType": 5126, "count": count, "type": shape});
        self.push("accessors", accessor)
    }

    /// A mesh of one triangle, with a corner on each axis.
    pub(crate) fn triangle(&mut self) -> usize {
        let positions = self.floats(&Vec3::AXES.map(Vec3::into));
        self.push("meshes", json!({"primitives": [{"attributes": {"POSITION": positions}}]}))
    }

    /// A clip of one second that moves these nodes.
    pub(crate) fn slide(&mut self, name: &str, nodes: &[usize], how: &str, values: &[[f32; 3]]) {
        let (input, output) = (self.floats(&[[0.0], [1.0]]), self.floats(values));
        let samplers = json!([{"input": input, "output": output, "interpolation": how}]);
        let channel = |node| json!({"sampler": 0, "target": {"node": node, "path": "translation"}});
        let channels: Value = nodes.iter().map(channel).collect();
        self.push("animations", json!({"name": name, "samplers": samplers, "channels": channels}));
    }

    pub(crate) fn with_uri(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"uri": uri, "byteLength": self.buffer.len()}]);
        serde_json::to_string_pretty(&json).unwrap()
    }

    pub(crate) fn text(&self) -> String {
        let data = base64::engine::general_purpose::STANDARD.encode(&self.buffer);
        self.with_uri(&format!("data:application/octet-stream;base64,{data}"))
    }

    pub(crate) fn load(&self) -> Result<Imported> {
        load_bytes("leg.gltf", self.text().as_bytes())
    }
}
