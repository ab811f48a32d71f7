//! A clip's motion as stored: keys that all its bones share.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::{Quat, Vec3};
use rigforge_rig::Transform;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Local transforms at shared times. Between two keys a striker's path is smooth enough for one
/// cubic to follow it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// Rising, from 0 to the clip's length.
    pub times_s: Floats,
    /// A bone that is not listed stays at rest.
    pub bones: Vec<BoneMotion>,
}

/// One bone's keys. A property that never changes has one key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoneMotion {
    /// Index into the skeleton.
    pub bone: usize,
    /// Three numbers to a key.
    pub translations: Floats,
    /// Four numbers to a key: x, y, z, w.
    pub rotations: Floats,
    /// Three numbers to a key.
    pub scales: Floats,
}

/// Bulk numbers, stored as the base64 of their little-endian bytes: exact, and a third the size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floats(pub Vec<f32>);

impl Motion {
    pub(super) fn fault(&self, bone_count: usize, duration_s: f32) -> Option<&'static str> {
        let times = &self.times_s.0;
        let spans_the_clip = times.first() == Some(&0.0) && times.last() == Some(&duration_s);
        if !spans_the_clip || !times.is_sorted_by(|a, b| a < b) {
            return Some("has key times that do not run from its start to its end");
        }
        let is_whole = |Floats(numbers): &Floats, width: usize| {
            [width, width * times.len()].contains(&numbers.len())
                && numbers.iter().all(|number| number.is_finite())
        };
        let is_sound = |bone: &BoneMotion| {
            bone.bone < bone_count
                && is_whole(&bone.translations, 3)
                && is_whole(&bone.rotations, 4)
                && is_whole(&bone.scales, 3)
                && bone
                    .rotations
                    .0
                    .chunks(4)
                    .all(|q| (Quat::from_slice(q).length() - 1.0).abs() < 0.1)
        };
        (!self.bones.iter().all(is_sound)).then_some("has missing or invalid keys")
    }
}

impl BoneMotion {
    pub(crate) fn new(bone: usize, keys: &[Transform]) -> Self {
        Self {
            bone,
            translations: Floats::of_keys(keys.iter().map(|key| key.translation.to_array())),
            rotations: Floats::of_keys(keys.iter().map(|key| key.rotation.to_array())),
            scales: Floats::of_keys(keys.iter().map(|key| key.scale.to_array())),
        }
    }

    pub(crate) fn key(&self, index: usize) -> Transform {
        Transform {
            translation: Vec3::from_slice(self.translations.key(index, 3)),
            rotation: Quat::from_slice(self.rotations.key(index, 4)),
            scale: Vec3::from_slice(self.scales.key(index, 3)),
        }
    }
}

impl Floats {
    fn of_keys<const N: usize>(keys: impl Iterator<Item = [f32; N]>) -> Self {
        let mut keys: Vec<[f32; N]> = keys.collect();
        // Exporters leave rounding noise on properties that nobody animated.
        let size = keys[0].iter().fold(0.0, |size: f32, number| size.max(number.abs()));
        let is_first = |key: &[f32; N]| (0..N).all(|i| (key[i] - keys[0][i]).abs() <= 2e-6 * size);
        if keys.iter().all(is_first) {
            keys.truncate(1);
        }
        Self(keys.into_flattened())
    }

    fn key(&self, index: usize, width: usize) -> &[f32] {
        if self.0.len() == width { &self.0 } else { &self.0[index * width..][..width] }
    }
}

impl Serialize for Floats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes: Vec<u8> = self.0.iter().flat_map(|number| number.to_le_bytes()).collect();
        serializer.serialize_str(&STANDARD.encode(bytes))
    }
}

impl<'de> Deserialize<'de> for Floats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let bytes = STANDARD.decode(String::deserialize(deserializer)?).map_err(Error::custom)?;
        match bytes.as_chunks() {
            (numbers, []) => Ok(Self(numbers.iter().copied().map(f32::from_le_bytes).collect())),
            _ => Err(Error::custom("a list of numbers is cut short")),
        }
    }
}
