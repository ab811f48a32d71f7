//! Reads a file's bytes, and tells from them what it is. Its name has no say.

use std::path::Path;

pub(crate) use rigforge_rig::json_text as text;
use rigforge_rig::{Diagnostic, Result};

use crate::limits::Budget;
use crate::{cut_off, rfrig};

pub(crate) enum Format {
    Bvh,
    Fbx,
    Gltf,
    Rfrig,
}

/// Refuses a file that is over `budget` before reading any of it.
pub(crate) fn read(path: &Path, budget: &mut Budget) -> Result<Vec<u8>> {
    let unreadable = |cause: String| {
        Diagnostic::new("file-unreadable", cause, "Check the path and that the file may be read")
    };
    let failed = |error: std::io::Error| unreadable(format!("It cannot be read: {error}"));
    let metadata = path.metadata().map_err(failed)?;
    if !metadata.is_file() {
        return Err(unreadable("It is a folder or a device, not a file".to_owned()));
    }
    budget.spend(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
    let bytes = std::fs::read(path).map_err(failed)?;
    if text(head(&bytes)).starts_with("version https://git-lfs") {
        return Err(Diagnostic::new(
            "lfs-pointer",
            "It is a Git LFS pointer, not the file that it stands for",
            "Fetch the real file with `git lfs pull`",
        ));
    }
    Ok(bytes)
}

pub(crate) fn format(bytes: &[u8]) -> Result<Format> {
    const ZSTANDARD: &[u8] = b"\x28\xb5\x2f\xfd";
    const GZIP: &[u8] = b"\x1f\x8b";
    const BINARY_FBX: &[u8] = b"Kaydara FBX Binary";
    let head = text(head(bytes));
    let head = head.trim_start();
    let opens_with =
        |word: &str| head.get(..word.len()).is_some_and(|w| w.eq_ignore_ascii_case(word));
    if bytes.starts_with(rfrig::MAGIC) {
        Ok(Format::Rfrig)
    } else if bytes.starts_with(b"glTF") || opens_with("{") {
        Ok(Format::Gltf)
    } else if opens_with("HIERARCHY") {
        Ok(Format::Bvh)
    } else if bytes.starts_with(BINARY_FBX) || opens_with("; FBX") || head.contains("FBXHeaderExt")
    {
        Ok(Format::Fbx)
    } else if bytes.starts_with(b"BLENDER") {
        Err(blend_file("It is a .blend file, which only Blender can read"))
    } else if bytes.starts_with(ZSTANDARD) || bytes.starts_with(GZIP) {
        Err(blend_file("It is compressed, most likely a .blend file, which only Blender can read"))
    } else if bytes.starts_with(b"PK\x03\x04") {
        Err(Diagnostic::new(
            "unknown-format",
            "It is a zip archive",
            "Unpack it and name the model",
        ))
    } else if head.is_empty() {
        Err(Diagnostic::new(
            "file-cut-off",
            "The file is empty",
            "Copy, download or export it again",
        ))
    } else if [rfrig::MAGIC, b"glTF", b"HIERARCHY", BINARY_FBX].iter().any(|m| m.starts_with(bytes))
    {
        Err(cut_off("its header"))
    } else if opens_with("<!DOCTYPE html") || opens_with("<html") {
        Err(Diagnostic::new(
            "unknown-format",
            "It is a web page, not a model",
            "Download the file itself, not the page that shows it",
        ))
    } else {
        Err(unknown_format("Its content is no model that RigForge knows"))
    }
}

pub(crate) fn unknown_format(cause: &str) -> Diagnostic {
    Diagnostic::new("unknown-format", cause, "Export the model as glTF 2.0, FBX, BVH or .rfrig")
}

fn blend_file(cause: &str) -> Diagnostic {
    Diagnostic::new(
        "blend-file",
        cause,
        "Press Export for Unity in Blender's RigForge panel, or run \
         `python blender_exporter/rigforge_export.py FILE.blend --out DIR`, and name the .rfrig",
    )
}

/// The little-endian `u32` at a place, unless the bytes end before it does.
pub(crate) fn word_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(4096)]
}
