//! Reading a character with its settings, and picking its clips.

use std::path::Path;

use rigforge_character::{Character, Settings};
use rigforge_rig::{Clip, Diagnostic, Result, Rig};

use crate::args::ModelArgs;
use crate::terminal::Terminal;

/// Reads the models and the settings file. Flags beat the file.
pub(crate) fn load(args: &ModelArgs, terminal: &mut Terminal) -> Result<Character> {
    let beside_model = args.models[0].with_extension(Settings::EXTENSION);
    let mut settings =
        match args.settings.as_ref().or(beside_model.is_file().then_some(&beside_model)) {
            Some(path) => {
                Settings::from_bytes(&read(path)?).map_err(|error| error.about(path.display()))?
            }
            None => Settings::default(),
        };
    if args.height.is_some() || args.scale.is_some() {
        (settings.height_m, settings.scale) = (args.height, args.scale);
    }
    let character = Character::load(&args.models, settings)?;
    terminal.warn(&character.warnings);
    Ok(character)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| {
        Diagnostic::new(
            "file-unreadable",
            format!("{} cannot be read: {error}", path.display()),
            "Check the path",
        )
    })
}

/// Leaves the clips that `patterns` pick, or all if there is none, and returns the others.
pub(crate) fn take_unpicked_clips(rig: &mut Rig, patterns: &[String]) -> Result<Vec<Clip>> {
    if patterns.is_empty() {
        return Ok(Vec::new());
    }
    let mut picked = picked_clips(rig, patterns)?.into_iter();
    Ok(rig.clips.extract_if(.., |_| picked.next() == Some(false)).collect())
}

/// Whether each clip is picked by one of `patterns`. A pattern that picks none is an error.
pub(crate) fn picked_clips(rig: &Rig, patterns: &[String]) -> Result<Vec<bool>> {
    let mut picked = vec![false; rig.clips.len()];
    for pattern in patterns {
        let glob = glob::Pattern::new(pattern).ok();
        // A name with brackets in it means itself.
        let matches =
            |name: &str| name == pattern || glob.as_ref().is_some_and(|g| g.matches(name));
        if !rig.clips.iter().any(|clip| matches(&clip.name)) {
            return Err(rig.unknown_clip(pattern));
        }
        picked
            .iter_mut()
            .zip(&rig.clips)
            .for_each(|(is_picked, clip)| *is_picked |= matches(&clip.name));
    }
    Ok(picked)
}
