//! Writing files whole or not at all, and never over someone else's.

use std::io::Write;
use std::path::Path;

use crate::{Diagnostic, Result};

/// Writes `bytes` to `path`, making its folder if need be.
///
/// A file that is already there is replaced only if `is_ours` accepts its content.
pub fn write_whole(path: &Path, bytes: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> Result<()> {
    let failed = |error: std::io::Error| {
        Diagnostic::new(
            "write-failed",
            format!("{} cannot be written: {error}", path.display()),
            "Choose a folder that has room and may be written to",
        )
    };
    match std::fs::read(path) {
        Ok(present) if !is_ours(&present) => {
            return Err(Diagnostic::new(
                "foreign-file",
                format!("{} exists, and this version of RigForge did not write it", path.display()),
                "Move it away or choose another folder",
            ));
        }
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(failed(error)),
        _ => {}
    }
    let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).map_err(failed)?;
    // A leading dot keeps Unity from importing the draft; `make_in` keeps ordinary permissions.
    let mut draft = tempfile::Builder::new()
        .prefix(".rigforge")
        .make_in(folder, |draft| std::fs::File::create_new(draft))
        .map_err(failed)?;
    draft.write_all(bytes).and_then(|()| draft.as_file().sync_all()).map_err(failed)?;
    draft.persist(path).map(drop).map_err(|refusal| failed(refusal.error))
}
