//! Reads models into a [`Rig`].
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

mod gltf;
mod limits;
mod scene;
mod weights;

use std::path::Path;

use rigforge_rig::{Diagnostic, Result, Rig};

/// A character, and what was noticed while reading it.
#[derive(Clone, Debug)]
pub struct Imported {
    /// Has passed [`Rig::validate`].
    pub rig: Rig,
    /// Each names its file.
    pub warnings: Vec<Diagnostic>,
}

/// Reads one character. The first file gives the skeleton; the rest add clips and meshes.
pub fn load(paths: &[impl AsRef<Path>]) -> Result<Imported> {
    let [path] = paths else {
        return Err(Diagnostic::new("no-model", "One model file is needed", "Name one"));
    };
    let path = path.as_ref();
    let bytes = std::fs::read(path).map_err(|error| {
        Diagnostic::new("file-unreadable", error.to_string(), "Check the path")
            .about(path.display())
    })?;
    read(path, &bytes, path.parent())
}

/// Reads a model that needs no other file. `name` stands for the file's name.
pub fn load_bytes(name: &str, bytes: &[u8]) -> Result<Imported> {
    read(Path::new(name), bytes, None)
}

fn read(path: &Path, bytes: &[u8], folder: Option<&Path>) -> Result<Imported> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let rig = gltf::read(bytes, folder)
        .and_then(|scene| scene.into_rig(&name))
        .and_then(|rig| rig.validate().map(|()| rig))
        .map_err(|error| error.about(path.display()))?;
    Ok(Imported { rig, warnings: Vec::new() })
}

fn damaged(cause: impl AsRef<str>) -> Diagnostic {
    Diagnostic::new("model-damaged", cause, "Export the model again")
}

fn cut_off(what: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(
        "file-cut-off",
        format!("The file is cut off in {what}"),
        "Copy, download or export it again",
    )
}
