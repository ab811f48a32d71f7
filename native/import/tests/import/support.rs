use std::path::{Path, PathBuf};

/// The folder of real characters, which is not part of the repository.
pub(crate) fn assets() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/assets");
    if !folder.is_dir() {
        eprintln!("skipped: ../shared/assets is missing");
    }
    folder.is_dir().then_some(folder)
}
