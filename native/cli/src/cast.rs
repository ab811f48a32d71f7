//! Which files of a folder make which character.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rigforge_rig::{Diagnostic, Result};
use walkdir::{DirEntry, WalkDir};

/// Of two files with one name, the earlier format is read. An .rfrig has all that its FBX has.
const EXTENSIONS: [&str; 5] = ["rfrig", "glb", "gltf", "fbx", "bvh"];
/// What `--out` writes beside a profile.
const OUR_OWN_STEM_END: &str = ".strides";

/// One character.
#[derive(Debug, PartialEq)]
pub(crate) struct Member {
    /// Its path below the folder, without an extension.
    pub(crate) name: PathBuf,
    /// The first gives the skeleton.
    pub(crate) models: Vec<PathBuf>,
}

/// Every character in a folder and below it, by name, and a warning for each file passed over.
pub(crate) fn find(folder: &Path) -> Result<(Vec<Member>, Vec<Diagnostic>)> {
    let is_seen = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let (mut files, mut warnings) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_seen) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) if error.depth() == 0 => {
                let cause = format!("The folder cannot be read: {error}");
                return Err(Diagnostic::new("file-unreadable", cause, "Check the path"));
            }
            Err(error) => warnings.push(passed_over(error.to_string(), "Check that path")),
        }
    }
    let members = group(folder, one_of_each_name(files, &mut warnings));
    Ok((members, warnings))
}

/// The models among some files, by their paths without the extension.
fn one_of_each_name(
    files: Vec<PathBuf>,
    warnings: &mut Vec<Diagnostic>,
) -> BTreeMap<PathBuf, PathBuf> {
    let ranked = files.into_iter().filter_map(|file| {
        let extension = file.extension()?;
        let rank = EXTENSIONS.iter().position(|known| extension.eq_ignore_ascii_case(known))?;
        let is_our_own = file.file_stem()?.to_string_lossy().ends_with(OUR_OWN_STEM_END);
        (!is_our_own).then_some((rank, file))
    });
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort();

    let mut models: BTreeMap<PathBuf, PathBuf> = BTreeMap::new();
    for (_, file) in ranked {
        let kept = models.entry(file.with_extension("")).or_insert_with(|| file.clone());
        // The exporter writes both, so there is nothing to tell.
        let is_exported_pair = kept.extension().is_some_and(|it| it == EXTENSIONS[0]);
        if *kept != file && !is_exported_pair {
            let cause = format!("{} has the name of {}", file.display(), kept.display());
            warnings.push(passed_over(cause, "To bake it too, rename it"));
        }
    }
    models
}

/// `Hero@Run` joins the `Hero` in its own folder, or else the only `Hero` that there is. Where
/// there is none, the `Hero@` files of a folder make one character.
fn group(folder: &Path, models: BTreeMap<PathBuf, PathBuf>) -> Vec<Member> {
    let owner_of = |name: &Path| {
        let stem = name.file_name()?.to_string_lossy();
        let (owner, _) = stem.split_once('@').filter(|(owner, _)| !owner.is_empty())?;
        let beside = name.with_file_name(owner);
        let namesakes = models.keys().filter(|other| other.file_name() == beside.file_name());
        match Vec::from_iter(namesakes).as_slice() {
            [only] => Some((*only).clone()),
            _ => Some(beside),
        }
    };
    let mut characters: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for (name, file) in &models {
        match owner_of(name) {
            Some(owner) => characters.entry(owner).or_default().push(file.clone()),
            None => characters.entry(name.clone()).or_default().insert(0, file.clone()),
        }
    }
    let member = |models: Vec<PathBuf>| {
        let name = models[0].strip_prefix(folder).unwrap_or(&models[0]).with_extension("");
        Member { name, models }
    };
    characters.into_values().map(member).collect()
}

fn passed_over(cause: String, cure: &str) -> Diagnostic {
    Diagnostic::new("file-passed-over", cause, cure)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each character's files, and the number of warnings.
    fn cast_of(files: &str) -> (Vec<String>, usize) {
        let files = files.split(' ').map(|file| Path::new("top").join(file)).collect();
        let mut warnings = Vec::new();
        let members = group(Path::new("top"), one_of_each_name(files, &mut warnings));
        let listed = members.iter().map(|member| {
            let files = member.models.iter().map(|file| file.to_str().unwrap()[4..].to_owned());
            Vec::from_iter(files).join(" ").replace('\\', "/")
        });
        (listed.collect(), warnings.len())
    }

    #[test]
    fn clips_join_the_character_beside_them_or_the_only_one_of_that_name() {
        let (cast, _) = cast_of("a/Orc@Run.fbx a/Orc.fbx b/Orc.fbx Anims/Elf@Run.FBX z/Elf.glb");
        assert_eq!(cast, ["a/Orc.fbx a/Orc@Run.fbx", "b/Orc.fbx", "z/Elf.glb Anims/Elf@Run.FBX"]);
    }

    #[test]
    fn clips_without_their_character_make_one() {
        let (cast, _) = cast_of("Imp@Run.fbx Imp@Idle.fbx @Odd.fbx");
        assert_eq!(cast, ["@Odd.fbx", "Imp@Idle.fbx Imp@Run.fbx"]);
    }

    #[test]
    fn one_file_of_a_name_is_read_and_our_own_output_is_not() {
        let files = "A.fbx A.rfrig A.strides.glb A.rfprofile B.v2.fbx B.v2.glb B.v3.fbx";
        let (cast, warnings) = cast_of(files);
        assert_eq!(cast, ["A.rfrig", "B.v2.glb", "B.v3.fbx"]);
        assert_eq!(warnings, 1);
    }
}
