//! Reads glTF, FBX, BVH and .rfrig files into a [`Rig`].
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

mod bvh;
mod clips;
mod fbx;
mod files;
mod gltf;
mod join;
mod rfrig;
mod scene;
mod weights;

use std::collections::HashSet;
use std::path::Path;

use rigforge_rig::{Diagnostic, Result, Rig, limits};
use serde::Deserialize;

use files::Format;

/// A character, and what was noticed while reading it.
#[derive(Clone, Debug)]
pub struct Imported {
    /// Has passed [`Rig::validate`].
    pub rig: Rig,
    /// What was marked in Blender. Other formats have none.
    pub strikers: Vec<MarkedStriker>,
    /// Each names its file.
    pub warnings: Vec<Diagnostic>,
}

/// A striker as the user marked it in Blender: a mesh, or else a bone.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct MarkedStriker {
    /// What the game will call it.
    pub name: String,
    /// The name of a mesh that follows a bone.
    pub mesh: Option<String>,
    /// The name of the bone at which a body part starts.
    pub bone: Option<String>,
}

/// Reads one character. The first file gives the skeleton; the rest add clips and meshes.
pub fn load(paths: &[impl AsRef<Path>]) -> Result<Imported> {
    let read = |path: &Path| {
        let bytes = files::read(path, &mut limits::Budget::new(limits::FILE_BYTES))?;
        parse(path, &bytes, path.parent())
    };
    let files = paths.iter().map(AsRef::as_ref).map(|path| {
        read(path).map(|file| (path, file)).map_err(|error| error.about(path.display()))
    });
    combine(files.collect::<Result<_>>()?)
}

/// Reads a model that needs no other file. `name` stands for the file's name.
pub fn load_bytes(name: &str, bytes: &[u8]) -> Result<Imported> {
    let path = Path::new(name);
    combine(vec![(path, parse(path, bytes, None).map_err(|error| error.about(name))?)])
}

fn parse(path: &Path, bytes: &[u8], folder: Option<&Path>) -> Result<Imported> {
    let scene = match files::format(bytes)? {
        Format::Bvh => bvh::read(&files::text(bytes)),
        Format::Fbx => fbx::read(bytes),
        Format::Gltf => gltf::read(bytes, folder),
        Format::Rfrig => rfrig::read(bytes),
    };
    scene?.assemble(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn combine(mut files: Vec<(&Path, Imported)>) -> Result<Imported> {
    clips::name(&mut files.iter_mut().map(|(_, file)| &mut file.rig).collect::<Vec<_>>());
    let mut character = None;
    for (path, file) in files {
        let grown = add(character, file, path).map_err(|error| error.about(path.display()))?;
        character = Some(grown);
    }
    character.ok_or_else(|| Diagnostic::new("no-model", "No model was given", "Name its file"))
}

fn add(character: Option<Imported>, file: Imported, path: &Path) -> Result<Imported> {
    let Imported { rig, strikers, mut warnings } = file;
    let is_prop = character.is_some() && rig.skeleton.bones.is_empty() && !rig.meshes.is_empty();
    if !is_prop {
        rig.validate()?;
        warnings.extend(clips::motionless(&rig));
    }
    let mut character = match character {
        None => Imported { rig, strikers: Vec::new(), warnings: Vec::new() },
        Some(mut character) => {
            warnings.extend(join::join(&mut character.rig, rig)?);
            character.rig.validate()?;
            character
        }
    };
    let mut names: HashSet<String> = character.strikers.iter().map(|it| it.name.clone()).collect();
    character.strikers.extend(strikers.into_iter().filter(|it| names.insert(it.name.clone())));
    character.warnings.extend(warnings.into_iter().map(|warning| warning.about(path.display())));
    Ok(character)
}

fn damaged(cause: impl AsRef<str>) -> Diagnostic {
    Diagnostic::model_damaged(cause)
}

fn cut_off(place: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(
        "file-cut-off",
        format!("The file is cut off in {place}"),
        "Copy, download or export it again",
    )
}
