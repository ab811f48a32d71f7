//! How large a model may be. Readers ask before they allocate. `docs/import.md` lists the values.

use rigforge_rig::{Diagnostic, Result};

/// The most there may be of something.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) most: usize,
    unit: &'static str,
    cure: &'static str,
}

const ALONE: &str = "Export the character alone, without the rest of the scene";

pub(crate) const FILE_BYTES: Limit = Limit {
    most: 1 << 30,
    unit: "bytes",
    cure: "Export it without textures, or with its clips in separate files",
};
pub(crate) const FBX_MEMORY: Limit =
    Limit { most: 1 << 31, unit: "bytes once unpacked", cure: FILE_BYTES.cure };
pub(crate) const NODES: Limit = Limit { most: 100_000, unit: "objects and bones", cure: ALONE };
pub(crate) const BONES: Limit = Limit { most: 4096, unit: "bones", cure: ALONE };
pub(crate) const DEPTH: Limit = Limit {
    most: 1024,
    unit: "levels in its hierarchy",
    cure: "Shorten its longest chain of bones",
};
pub(crate) const CLIPS: Limit =
    Limit { most: 4096, unit: "clips", cure: "Export only the clips that the character plays" };
pub(crate) const TRACKS: Limit = Limit {
    most: 1_000_000,
    unit: "tracks (bones times clips)",
    cure: "Export only the clips that the character plays",
};
pub(crate) const FRAMES: Limit =
    Limit { most: 500_000, unit: "frames in one clip", cure: "Cut it into shorter clips" };
pub(crate) const VERTICES: Limit =
    Limit { most: 5_000_000, unit: "vertices", cure: "Export a mesh with less detail" };
pub(crate) const NUMBERS: Limit = Limit {
    most: 100_000_000,
    unit: "numbers in its meshes and clips",
    cure: "Export fewer clips, or a mesh with less detail",
};

impl Limit {
    pub(crate) fn check(self, count: usize) -> Result<()> {
        if count <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    pub(crate) fn exceeded(self) -> Diagnostic {
        let cause = format!("It has more than the limit of {} {}", self.most, self.unit);
        Diagnostic::new("too-large", cause, self.cure)
    }
}

/// A running total held to a limit, for what a small file can ask for again and again.
pub(crate) struct Budget {
    limit: Limit,
    spent: usize,
}

impl Budget {
    pub(crate) fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    pub(crate) fn spend(&mut self, count: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(count);
        self.limit.check(self.spent)
    }
}
