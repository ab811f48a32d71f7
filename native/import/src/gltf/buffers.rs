//! Finds a glTF's bytes: in the .glb, in a data URI or in a file beside it.

use std::borrow::Cow;
use std::path::Path;

use base64::Engine;
use rigforge_rig::{Diagnostic, Result};

use super::{item, schema};
use crate::{cut_off, damaged, limits};

/// The JSON and the binary chunk of a .glb. Anything else is all JSON.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
        word.map(|word| u32::from_le_bytes(*word) as usize)
    };
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    let json = chunk(12).ok_or_else(|| cut_off("its JSON"))?;
    if word(8) > Some(bytes.len()) {
        return Err(cut_off("its binary data"));
    }
    Ok((json, chunk(20 + json.len())))
}

pub(super) struct Buffers<'a>(Vec<Cow<'a, [u8]>>);

impl<'a> Buffers<'a> {
    pub(super) fn load(
        document: &schema::Document,
        binary_chunk: Option<&'a [u8]>,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let buffers = document.buffers.iter().map(|buffer| match &buffer.uri {
            None => Ok(Cow::Borrowed(binary_chunk.unwrap_or_default())),
            Some(uri) if uri.starts_with("data:") => embedded(uri).map(Cow::Owned),
            Some(uri) => external(uri, folder).map(Cow::Owned),
        });
        buffers.collect::<Result<_>>().map(Self)
    }

    pub(super) fn view(&self, view: &schema::View) -> Result<&[u8]> {
        let buffer = item(&self.0, view.buffer, "buffer")?;
        let bytes = buffer.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        bytes.ok_or_else(|| cut_off("its binary data"))
    }
}

fn embedded(uri: &str) -> Result<Vec<u8>> {
    let text = uri.split_once(',').map_or("", |(_, text)| text);
    base64::engine::general_purpose::STANDARD_NO_PAD
        .decode(text.trim_end_matches('='))
        .map_err(|_| damaged("An embedded buffer is not base64"))
}

fn external(uri: &str, folder: Option<&Path>) -> Result<Vec<u8>> {
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let bytes = folder.and_then(|folder| std::fs::read(folder.join(&*name)).ok());
    let bytes = bytes.ok_or_else(|| {
        Diagnostic::new(
            "buffer-missing",
            format!("Its data file \"{name}\" is missing"),
            "Put that file beside the .gltf, or export a .glb, which holds everything",
        )
    })?;
    limits::FILE_BYTES.check(bytes.len())?;
    Ok(bytes)
}
