//! The files of `--out`, which are written all together or not at all.

use std::path::{Path, PathBuf};

use rigforge_character::{Profile, Settings};
use rigforge_loco::gltf;
use rigforge_report::{FORMAT as REPORT, Page};
use rigforge_rig::{Diagnostic, Draft, Result, Skeleton};
use serde::Serialize;

use crate::terminal::Terminal;

/// One character's files in one folder.
pub(crate) struct Folder<'a> {
    path: &'a Path,
    name: &'a str,
    terminal: &'a mut Terminal,
    drafts: Vec<Draft>,
}

impl<'a> Folder<'a> {
    pub(crate) fn new(path: &'a Path, name: &'a str, terminal: &'a mut Terminal) -> Self {
        Self { path, name, terminal, drafts: Vec::new() }
    }

    pub(crate) fn add(
        mut self,
        extension: &str,
        bytes: &[u8],
        is_ours: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Self> {
        self.drafts.push(Draft::new(&self.file(extension), bytes, is_ours)?);
        Ok(self)
    }

    /// Sections that another command baked into the folder's profile are kept, if the skeleton is
    /// still the same.
    pub(crate) fn add_profile(self, mut profile: Profile) -> Result<Self> {
        let present = std::fs::read(self.file(Profile::EXTENSION)).unwrap_or_default();
        if let Some(present) = Profile::from_bytes(&present)
            .ok()
            .filter(|present| present.skeleton == profile.skeleton)
        {
            profile.hit = profile.hit.or(present.hit);
            profile.loco = profile.loco.or(present.loco);
            profile.ragdoll = profile.ragdoll.or(present.ragdoll);
        }
        self.replace_profile(&profile)
    }

    pub(crate) fn replace_profile(self, profile: &Profile) -> Result<Self> {
        let bytes = profile.to_checked_bytes()?;
        self.add(Profile::EXTENSION, &bytes, |present| Profile::FORMAT.wrote(present))
    }

    pub(crate) fn add_strides(
        self,
        skeleton: &Skeleton,
        loco: &rigforge_loco::Baked,
    ) -> Result<Self> {
        self.add("strides.glb", &gltf::write(skeleton, &loco.profile, &loco.strides), gltf::wrote)
    }

    pub(crate) fn add_page(self, command: &str, page: &Page) -> Result<Self> {
        self.add(&format!("{command}.html"), page.to_html().as_bytes(), Page::wrote)
    }

    pub(crate) fn add_report(self, command: &str, report: &impl Serialize) -> Result<Self> {
        let bytes = REPORT.write(&self.terminal.with_warnings(report));
        self.add(&format!("{command}.json"), &bytes, |present| REPORT.wrote(present))
    }

    /// A settings file is the user's from the moment it exists, so it is only ever made.
    pub(crate) fn add_settings(self, settings: &Settings) -> Result<Self> {
        let path = self.file(Settings::EXTENSION);
        if !path.exists() {
            return self.add(Settings::EXTENSION, &settings.to_bytes(), |_| false);
        }
        if Settings::from_bytes(&crate::model::read(&path)?).as_ref() != Ok(settings) {
            self.terminal.warn(&[Diagnostic::new(
                "settings-kept",
                format!(
                    "{} is left as it is, and differs from the settings of this run",
                    path.display()
                ),
                "To bake with it, pass it to --settings. To replace it, delete it first",
            )]);
        }
        Ok(self)
    }

    pub(crate) fn write(self) -> Result<()> {
        self.drafts
            .into_iter()
            .try_for_each(|draft| draft.commit().map(|path| self.terminal.wrote(&path)))
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.path.join(format!("{}.{extension}", self.name))
    }
}
