//! Finds a glTF's bytes: in the .glb, in a data URI or in a file beside it, packed or plain.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use meshoptimizer_rs::{Workspace, codec};
use rigforge_rig::{Diagnostic, Result};

use super::{item, schema};
use crate::limits::{self, Budget};
use crate::{cut_off, damaged, files};

/// The JSON and the binary chunk of a .glb. Anything else is all JSON.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let word = |at: usize| files::word_at(bytes, at);
    if word(4) == Some(1) {
        return Err(files::unknown_format("It is glTF 1.0, which glTF 2.0 has replaced"));
    }
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    let json = chunk(12).ok_or_else(|| cut_off("its JSON"))?;
    if word(8) > Some(bytes.len()) {
        return Err(cut_off("its binary data"));
    }
    Ok((json, chunk(20 + json.len())))
}

/// Loads and unpacks on first use, so a file that holds only textures is never missed.
pub(super) struct Buffers<'a> {
    document: &'a schema::Document,
    binary_chunk: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    loaded: HashMap<usize, Cow<'a, [u8]>>,
    unpacked_views: HashMap<usize, Vec<u8>>,
    bytes: Budget,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(
        document: &'a schema::Document,
        binary_chunk: Option<&'a [u8]>,
        folder: Option<&'a Path>,
    ) -> Self {
        let (loaded, unpacked_views) = Default::default();
        let bytes = Budget::new(limits::FILE_BYTES);
        Self { document, binary_chunk, folder, loaded, unpacked_views, bytes }
    }

    pub(super) fn view(&mut self, index: usize) -> Result<&[u8]> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let Some(packed) = &view.extensions.meshopt else {
            return self.range(view.buffer, view.byte_offset, view.byte_length);
        };
        if !self.unpacked_views.contains_key(&index) {
            self.bytes.spend(packed.count.saturating_mul(packed.byte_stride))?;
            let stream = self.range(packed.buffer, packed.byte_offset, packed.byte_length)?;
            let bytes = unpack(packed, stream).map_err(|error| {
                damaged(format!("The meshopt data of buffer view {index} is not valid: {error}"))
            })?;
            self.unpacked_views.insert(index, bytes);
        }
        Ok(&self.unpacked_views[&index])
    }

    fn range(&mut self, index: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let uri = item(&self.document.buffers, index, "buffer")?.uri.as_deref();
        let data = uri.and_then(|uri| uri.strip_prefix("data:"));
        if !self.loaded.contains_key(&index) {
            let bytes = match (data, uri) {
                (Some(data), _) => embedded(data)?.into(),
                (None, Some(uri)) => self.external(uri)?.into(),
                (None, None) => self.binary_chunk.unwrap_or_default().into(),
            };
            self.loaded.insert(index, bytes);
        }
        let bytes = self.loaded[&index].get(offset..).and_then(|rest| rest.get(..length));
        bytes.ok_or_else(|| match (data, uri) {
            (None, Some(uri)) => cut_off(format!("its data file \"{}\"", file_name(uri))),
            _ => cut_off("its binary data"),
        })
    }

    fn external(&mut self, uri: &str) -> Result<Vec<u8>> {
        let name = file_name(uri);
        let path = self.folder.and_then(|folder| find(folder, &name).or_else(|| find(folder, uri)));
        let path = path.ok_or_else(|| {
            Diagnostic::new(
                "buffer-missing",
                format!("Its data file \"{name}\" is missing"),
                "Put that file beside the .gltf, or export a .glb, which holds everything",
            )
        })?;
        files::read(&path, &mut self.bytes).map_err(|error| error.about(name))
    }
}

fn embedded(data: &str) -> Result<Vec<u8>> {
    let text = data.split_once(',').map_or("", |(_, text)| text);
    base64::engine::general_purpose::STANDARD_NO_PAD
        .decode(text.trim_end_matches('='))
        .map_err(|_| damaged("An embedded buffer is not base64"))
}

fn file_name(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}

/// Looks as Windows and macOS would, where the file may come from: letter case does not count.
fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let path = Path::new(".").join(folder).join(name);
    if path.is_file() {
        return Some(path);
    }
    let folded = |path: &Path| Some(path.file_name()?.to_string_lossy().to_lowercase());
    let neighbours = path.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    neighbours.filter(|other| folded(other) == folded(&path) && other.is_file()).min()
}

fn unpack(
    packed: &schema::Meshopt,
    stream: &[u8],
) -> std::result::Result<Vec<u8>, meshoptimizer_rs::Error> {
    let (count, stride, work) = (packed.count, packed.byte_stride, &mut Workspace::default());
    let mode = codec::Mode::parse(&packed.mode)?;
    if mode != codec::Mode::Attributes {
        return codec::decode_buffer_view(mode, codec::Filter::None, count, stride, stream, work);
    }
    // Unlike `decode_buffer_view`, this takes the newer stream of KHR_meshopt_compression too.
    let mut bytes = codec::decode_vertex_buffer(count, stride, stream, work)?;
    match codec::Filter::parse(packed.filter.as_deref().unwrap_or("NONE"))? {
        codec::Filter::None => {}
        codec::Filter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, work)?,
        codec::Filter::Quaternion => codec::decode_filter_quat(&mut bytes, count, stride, work)?,
        codec::Filter::Exponential => codec::decode_filter_exp(&mut bytes, count, stride, work)?,
    }
    Ok(bytes)
}
