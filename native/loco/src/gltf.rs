//! Strides as a binary glTF, for other engines: the skeleton and one animation for each.

use rigforge_rig::{Clip, Curve, Skeleton};
use serde_json::{Value, json};

use crate::profile::{Profile, direction_deg};

const GENERATOR: &str = "RigForge strides";
const FLOAT: u32 = 5126;
/// The file's header and the first chunk's.
const JSON_START: usize = 20;

/// The `.glb` of the strides that were baked with `profile`. Each animation's extras hold its
/// speed, direction and cycle offset.
pub fn write(skeleton: &Skeleton, profile: &Profile, strides: &[Clip]) -> Vec<u8> {
    let mut buffer = Buffer::default();
    let animations = strides.iter().zip(&profile.strides).map(|(clip, stride)| {
        let (speed, direction) = (stride.velocity.length(), direction_deg(stride.velocity));
        let mut animation = buffer.animation(clip);
        animation["extras"] = json!({
            "speed_mps": speed,
            "direction_deg": direction,
            "cycle_offset": stride.cycle_offset,
        });
        animation
    });
    let animations: Vec<Value> = animations.collect();
    let bones = &skeleton.bones;
    let children = |parent| Vec::from_iter((0..bones.len()).filter(|&b| bones[b].parent == parent));
    let nodes = bones.iter().enumerate().map(|(index, bone)| {
        let mut node = json!(bone.rest);
        node["name"] = json!(bone.name);
        let children = children(Some(index));
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        node
    });
    let document = json!({
        "asset": { "version": "2.0", "generator": GENERATOR },
        "scene": 0,
        "scenes": [{ "nodes": children(None) }],
        "nodes": Vec::from_iter(nodes),
        "skins": [{ "joints": Vec::from_iter((0..bones.len()).filter(|&b| bones[b].is_joint)) }],
        "animations": animations,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{ "byteLength": buffer.bytes.len() }],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let length = JSON_START + text.len() + 8 + buffer.bytes.len();
    let header = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"];
    let binary_header = [word(buffer.bytes.len()), *b"BIN\0"];
    [header.as_flattened(), &text, binary_header.as_flattened(), &buffer.bytes].concat()
}

/// Whether [`write`] made this file.
pub fn wrote(bytes: &[u8]) -> bool {
    let text = bytes.get(JSON_START..).unwrap_or_default();
    let document = serde_json::Deserializer::from_slice(text).into_iter::<Value>().next();
    matches!(document, Some(Ok(document)) if document["asset"]["generator"] == GENERATOR)
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn animation(&mut self, clip: &Clip) -> Value {
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (node, track) in clip.tracks.iter().enumerate() {
            let curves = [
                ("translation", track.translation.as_ref().map(|c| self.sampler::<_, 3>(c))),
                ("rotation", track.rotation.as_ref().map(|c| self.sampler::<_, 4>(c))),
                ("scale", track.scale.as_ref().map(|c| self.sampler::<_, 3>(c))),
            ];
            for (path, sampler) in curves.into_iter().filter(|curve| curve.1.is_some()) {
                let target = json!({ "node": node, "path": path });
                channels.push(json!({ "sampler": samplers.len(), "target": target }));
                samplers.push(sampler);
            }
        }
        json!({ "name": clip.name, "samplers": samplers, "channels": channels })
    }

    /// A stride's curves are linear, which is glTF's default.
    fn sampler<T: Copy + Into<[f32; N]>, const N: usize>(&mut self, curve: &Curve<T>) -> Value {
        let times = &curve.times_s;
        let input = self.accessor(times, 1, "SCALAR");
        self.accessors[input]["min"] = json!([times.first()]);
        self.accessors[input]["max"] = json!([times.last()]);
        let values: Vec<f32> = curve.values.iter().flat_map(|&value| value.into()).collect();
        json!({ "input": input, "output": self.accessor(&values, N, &format!("VEC{N}")) })
    }

    fn accessor(&mut self, numbers: &[f32], width: usize, kind: &str) -> usize {
        let (index, offset) = (self.accessors.len(), self.bytes.len());
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        let (length, count) = (self.bytes.len() - offset, numbers.len() / width);
        self.views.push(json!({ "buffer": 0, "byteOffset": offset, "byteLength": length }));
        self.accessors.push(
            json!({ "bufferView": index, "componentType": FLOAT, "count": count, "type": kind }),
        );
        index
    }
}
