//! Long lists as the base64 of little-endian 32-bit numbers: exact, small, and able to hold NaN.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::{Quat, Vec3};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use super::Placement;

/// An element of such a list.
pub(super) trait Row {
    const WORDS: usize;
    fn from_words(words: &[u32]) -> Self;
    fn words(&self) -> impl Iterator<Item = u32>;
}

impl Row for [u32; 3] {
    const WORDS: usize = 3;

    fn from_words(words: &[u32]) -> Self {
        [words[0], words[1], words[2]]
    }

    fn words(&self) -> impl Iterator<Item = u32> {
        self.iter().copied()
    }
}

impl Row for Vec3 {
    const WORDS: usize = 3;

    fn from_words(words: &[u32]) -> Self {
        Self::from(<[u32; 3]>::from_words(words).map(f32::from_bits))
    }

    fn words(&self) -> impl Iterator<Item = u32> {
        self.to_array().map(f32::to_bits).into_iter()
    }
}

impl Row for Placement {
    const WORDS: usize = 7;

    fn from_words(words: &[u32]) -> Self {
        let rotation = Quat::from_array([3, 4, 5, 6].map(|at| f32::from_bits(words[at])));
        Self { location: Vec3::from_words(words), rotation }
    }

    fn words(&self) -> impl Iterator<Item = u32> {
        self.location.words().chain(self.rotation.to_array().map(f32::to_bits))
    }
}

pub(super) fn serialize<T: Row, S: Serializer>(rows: &[T], to: S) -> Result<S::Ok, S::Error> {
    let bytes: Vec<u8> = rows.iter().flat_map(Row::words).flat_map(u32::to_le_bytes).collect();
    to.serialize_str(&STANDARD.encode(bytes))
}

pub(super) fn deserialize<'de, T: Row, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    let bytes = STANDARD
        .decode(String::deserialize(from)?)
        .map_err(|_| D::Error::custom("a list of numbers is not base64"))?;
    if !bytes.len().is_multiple_of(4 * T::WORDS) {
        return Err(D::Error::custom("a list of numbers ends in the middle of a row"));
    }
    let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    Ok(words.chunks_exact(T::WORDS).map(T::from_words).collect())
}
