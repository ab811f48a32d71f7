//! How large a model may be. Readers ask before they allocate, and every rig is held to them when
//! it is validated, wherever it comes from. `docs/import.md` lists the values.

use crate::{Diagnostic, Result};

/// The most there may be of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// So many are still allowed.
    pub most: usize,
    unit: &'static str,
    cure: &'static str,
}

const ALONE: &str = "Export the character alone, without the rest of the scene";

/// Of a file, or of what it unpacks to.
pub const FILE_BYTES: Limit = Limit {
    most: 1 << 30,
    unit: "bytes",
    cure: "Export it without textures, or with its clips in separate files",
};
/// What ufbx may allocate.
pub const FBX_MEMORY: Limit =
    Limit { most: 1 << 31, unit: "bytes once unpacked", cure: FILE_BYTES.cure };
/// In a file, of which only some become bones.
pub const NODES: Limit = Limit { most: 100_000, unit: "objects and bones", cure: ALONE };
/// Of a skeleton.
pub const BONES: Limit = Limit { most: 4096, unit: "bones", cure: ALONE };
/// From a root to a tip, both included.
pub const DEPTH: Limit = Limit {
    most: 1024,
    unit: "levels in its hierarchy",
    cure: "Shorten its longest chain of bones",
};
/// Of a rig.
pub const CLIPS: Limit =
    Limit { most: 4096, unit: "clips", cure: "Export only the clips that the character plays" };
/// Every clip has one for every bone.
pub const TRACKS: Limit = Limit {
    most: 1_000_000,
    unit: "tracks (bones times clips)",
    cure: "Export only the clips that the character plays",
};
/// Keyed or not.
pub const FRAMES: Limit =
    Limit { most: 500_000, unit: "frames in one clip", cure: "Cut it into shorter clips" };
/// Two keys can span an hour, and baking samples all of it.
pub const POSES: Limit = Limit {
    most: 25_000_000,
    unit: "poses (bones times the frames of all clips)",
    cure: "Export fewer or shorter clips",
};
/// Each may open a window.
pub(crate) const MARKERS: Limit =
    Limit { most: 4096, unit: "markers in one clip", cure: "Cut it into shorter clips" };
/// A name is copied for each instance of what it names.
pub const NAME_BYTES: Limit = Limit { most: 4096, unit: "bytes in one name", cure: "Shorten it" };
/// Each instance of a mesh counts.
pub const VERTICES: Limit =
    Limit { most: 5_000_000, unit: "vertices", cure: "Export a mesh with less detail" };
/// Likewise.
pub const NUMBERS: Limit = Limit {
    most: 100_000_000,
    unit: "numbers in its meshes and clips",
    cure: "Export fewer clips, or a mesh with less detail",
};

impl Limit {
    /// Fails if `count` is more.
    pub fn check(self, count: usize) -> Result<()> {
        if count <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    /// The error for having more.
    pub fn exceeded(self) -> Diagnostic {
        Diagnostic::new("too-large", self.cause(), self.cure)
    }

    /// That error's first sentence.
    pub fn cause(self) -> String {
        format!("It has more than the limit of {} {}", self.most, self.unit)
    }
}

/// A running total held to a limit, for what a small file can ask for again and again.
#[derive(Debug)]
pub struct Budget {
    limit: Limit,
    spent: usize,
}

impl Budget {
    /// With nothing spent.
    pub fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    /// Costs at least 1, or empty things could be asked for without end.
    pub fn spend(&mut self, count: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(count.max(1));
        self.limit.check(self.spent)
    }
}
