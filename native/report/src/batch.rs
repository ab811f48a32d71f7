//! What became of each character in a folder.

use std::fmt;

use rigforge_rig::Diagnostic;
use serde::Serialize;

use crate::{BakeReport, table};

/// The result of `rigforge bake FOLDER`.
#[derive(Clone, Debug, Serialize)]
pub struct BatchReport {
    baked: usize,
    failed: usize,
    characters: Vec<CharacterRow>,
}

/// One character of a folder.
#[derive(Clone, Debug, Serialize)]
pub struct CharacterRow {
    /// Its path below the folder, without an extension.
    pub name: String,
    /// The files that it was read from.
    pub models: Vec<String>,
    /// Absent if it failed.
    #[serde(flatten)]
    pub report: Option<BakeReport>,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Diagnostic>,
    /// Its own.
    pub warnings: Vec<Diagnostic>,
}

impl BatchReport {
    /// Counts them.
    pub fn new(characters: Vec<CharacterRow>) -> Self {
        let failed = characters.iter().filter(|row| row.error.is_some()).count();
        Self { baked: characters.len() - failed, failed, characters }
    }

    /// Whether every character was baked.
    pub fn is_whole(&self) -> bool {
        self.failed == 0
    }
}

impl fmt::Display for BatchReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rows = self.characters.iter().map(|row| {
            let mut cells = vec![row.name.clone(), row.warnings.len().to_string()];
            cells.extend(row.error.iter().map(|error| format!("failed: {}", error.code)));
            cells.extend(row.report.iter().flat_map(BakeReport::summary));
            cells
        });
        let title = format!("Baked {} of {}", self.baked, self.characters.len());
        table::write(out, &title, &["character", ">warnings", "hit", "loco", "ragdoll"], rows)
    }
}
