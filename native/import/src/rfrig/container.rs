//! The bytes of an .rfrig: a JSON header, and arrays of 32-bit numbers that it points into.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use rigforge_rig::{Diagnostic, Marker, Result};
use serde::Deserialize;

use super::placement::Placement;
use crate::limits::{self, Budget};
use crate::{MarkedStriker, cut_off, damaged, files};

pub(crate) const MAGIC: &[u8] = b"RFRIG\0\r\n";
const VERSION: usize = 1;

#[derive(Deserialize)]
pub(super) struct Header {
    pub(super) unit_m: f32,
    pub(super) frame_rate: f32,
    pub(super) nodes: Vec<Node>,
    pub(super) meshes: Vec<Mesh>,
    pub(super) clips: Vec<Clip>,
    pub(super) strikers: Vec<MarkedStriker>,
    pub(super) notes: Vec<Note>,
}

#[derive(Deserialize)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    pub(super) deforms: bool,
    pub(super) rest: [f32; Placement::NUMBERS],
}

#[derive(Deserialize)]
pub(super) struct Mesh {
    pub(super) name: String,
    pub(super) node: usize,
    pub(super) positions: Array,
    pub(super) triangles: Array,
    pub(super) skin: Option<Skin>,
}

#[derive(Deserialize)]
pub(super) struct Skin {
    pub(super) nodes: Vec<usize>,
    pub(super) vertices: Array,
    pub(super) joints: Array,
    pub(super) weights: Array,
}

#[derive(Deserialize)]
pub(super) struct Clip {
    pub(super) name: String,
    pub(super) times_s: Vec<f32>,
    pub(super) markers: Vec<Marker>,
    key_counts: Array,
    keys: Array,
}

#[derive(Deserialize)]
pub(super) struct Note {
    pub(super) message: String,
}

/// A run of the data, counted in numbers.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Array {
    start: usize,
    pub(super) count: usize,
}

pub(super) struct Container {
    data: Vec<u8>,
    pub(super) numbers: Budget,
}

pub(super) fn open(bytes: &[u8]) -> Result<(Header, Container)> {
    let word = |at: usize| files::word_at(bytes, at).ok_or_else(|| cut_off("its header"));
    let version = word(8)?;
    if version > VERSION {
        return Err(Diagnostic::new(
            "file-too-new",
            format!(
                "It is an .rfrig of version {version}, and this RigForge reads up to {VERSION}"
            ),
            "Update RigForge",
        ));
    }
    let (json_size, data_size) = (word(12)?, word(16)?);
    let size = json_size.saturating_add(data_size);
    limits::FILE_BYTES.check(size)?;
    let mut json = match decompress_to_vec_zlib_with_limit(&bytes[20..], size) {
        Ok(content) if content.len() == size => content,
        Err(error) if error.status == TINFLStatus::FailedCannotMakeProgress => {
            return Err(cut_off("its data"));
        }
        _ => return Err(damaged("Its data does not match its length or checksum")),
    };
    let data = json.split_off(json_size);
    let header = serde_json::from_slice(&json)
        .map_err(|error| damaged(format!("Its header is not valid: {error}")))?;
    Ok((header, Container { data, numbers: Budget::new(limits::NUMBERS) }))
}

impl Container {
    pub(super) fn floats(&mut self, array: Array) -> Result<Vec<f32>> {
        Ok(self.integers(array)?.into_iter().map(f32::from_bits).collect())
    }

    pub(super) fn integers(&mut self, array: Array) -> Result<Vec<u32>> {
        self.numbers.spend(array.count)?;
        let words = self.data.as_chunks().0.get(array.start..).and_then(|r| r.get(..array.count));
        let words = words.ok_or_else(|| damaged("An array lies outside its data"))?;
        Ok(words.iter().copied().map(u32::from_le_bytes).collect())
    }

    /// For each node, its placement at each of the clip's times, or once if it holds still.
    pub(super) fn keys(&mut self, clip: &Clip, node_count: usize) -> Result<Vec<Vec<Placement>>> {
        limits::FRAMES.check(clip.times_s.len())?;
        let misfit = || damaged(format!("The keys of clip \"{}\" do not fit its bones", clip.name));
        let (counts, keys) = (self.integers(clip.key_counts)?, self.floats(clip.keys)?);
        let counts: Vec<usize> = counts.into_iter().map(|count| count as usize).collect();
        let fits = !clip.times_s.is_empty()
            && counts.len() == node_count * Placement::NUMBERS
            && counts.iter().all(|&count| count == 1 || count == clip.times_s.len())
            && counts.iter().sum::<usize>() == keys.len();
        if !fits {
            return Err(misfit());
        }
        let mut unread = keys.as_slice();
        let node = |counts: &[usize; Placement::NUMBERS]| {
            let channels = counts.map(|count| unread.split_off(..count).unwrap_or_default());
            let frames = counts.iter().copied().max().unwrap_or(1);
            self.numbers.spend(frames * Placement::NUMBERS)?;
            let at = |frame: usize| channels.map(|keys| keys[frame.min(keys.len() - 1)]);
            Ok((0..frames).map(at).map(Placement::from_array).collect())
        };
        counts.as_chunks().0.iter().map(node).collect()
    }
}
