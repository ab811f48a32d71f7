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
pub(crate) const NODES: Limit = Limit { most: 100_000, unit: "objects and bones", cure: ALONE };
pub(crate) const BONES: Limit = Limit { most: 4096, unit: "bones", cure: ALONE };
pub(crate) const DEPTH: Limit = Limit {
    most: 256,
    unit: "levels in its hierarchy",
    cure: "Shorten its longest chain of bones",
};
pub(crate) const CLIPS: Limit =
    Limit { most: 4096, unit: "clips", cure: "Export only the clips that the character plays" };
pub(crate) const VERTICES: Limit =
    Limit { most: 5_000_000, unit: "vertices", cure: "Export a mesh with less detail" };
pub(crate) const NUMBERS: Limit = Limit {
    most: 250_000_000,
    unit: "numbers in its meshes and clips",
    cure: "Export fewer clips, or a mesh with less detail",
};

impl Limit {
    pub(crate) fn check(self, count: usize) -> Result<()> {
        if count <= self.most {
            return Ok(());
        }
        let cause = format!("It has {count} or more {}; the limit is {}", self.unit, self.most);
        Err(Diagnostic::new("too-large", cause, self.cure))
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
