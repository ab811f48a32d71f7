//! What all commands share: reading a character with its settings, and writing files for it.

use std::path::{Path, PathBuf};

use rigforge_character::{Character, Format, Settings};
use rigforge_rig::{Diagnostic, Result, Rig, write_whole};
use serde::Serialize;

use crate::args::ModelArgs;
use crate::terminal::Terminal;

/// What `--json` prints, as a file.
const REPORT: Format = Format { name: "rigforge-report", version: 1 };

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

/// The folder of `--out`, for one character.
pub(crate) struct Folder<'a> {
    pub(crate) path: &'a Path,
    pub(crate) name: &'a str,
}

impl Folder<'_> {
    pub(crate) fn file(&self, extension: &str) -> PathBuf {
        self.path.join(format!("{}.{extension}", self.name))
    }

    pub(crate) fn write(
        &self,
        extension: &str,
        bytes: &[u8],
        is_ours: impl FnOnce(&[u8]) -> bool,
        terminal: &Terminal,
    ) -> Result<()> {
        let path = self.file(extension);
        write_whole(&path, bytes, is_ours)?;
        terminal.wrote(&path);
        Ok(())
    }

    pub(crate) fn write_report(
        &self,
        command: &str,
        report: &impl Serialize,
        terminal: &Terminal,
    ) -> Result<()> {
        let bytes = REPORT.write(&terminal.with_warnings(report));
        self.write(&format!("{command}.json"), &bytes, |present| REPORT.wrote(present), terminal)
    }

    /// A settings file is the user's from the moment it exists, so it is only ever made.
    pub(crate) fn write_settings(
        &self,
        settings: &Settings,
        terminal: &mut Terminal,
    ) -> Result<()> {
        let path = self.file(Settings::EXTENSION);
        if !path.exists() {
            return self.write(Settings::EXTENSION, &settings.to_bytes(), |_| false, terminal);
        }
        if Settings::from_bytes(&read(&path)?).as_ref() != Ok(settings) {
            terminal.warn(&[Diagnostic::new(
                "settings-kept",
                format!(
                    "{} is left as it is, and differs from the settings of this run",
                    path.display()
                ),
                "To bake with it, pass it to --settings. To replace it, delete it first",
            )]);
        }
        Ok(())
    }
}
