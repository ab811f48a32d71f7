//! Writing files whole or not at all, and never over someone else's.

use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Diagnostic, Result};

/// A file that is written out beside its place, and takes that place only when it is committed.
/// Drafting several before committing any keeps a full disk or a refusal from leaving half a set.
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    file: NamedTempFile,
}

impl Draft {
    /// Makes the folder if need be. A file that is already at `path` will be replaced only if
    /// `is_ours` accepts its content.
    pub fn new(path: &Path, bytes: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> Result<Self> {
        let failed = |error| write_failed(path, &error);
        match std::fs::read(path) {
            Ok(present) if !is_ours(&present) => {
                return Err(Diagnostic::new(
                    "foreign-file",
                    format!(
                        "{} exists, and this version of RigForge did not write it",
                        path.display()
                    ),
                    "Move it away or choose another folder",
                ));
            }
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                return Err(failed(error));
            }
            _ => {}
        }
        let folder =
            path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder).map_err(failed)?;
        // A leading dot keeps Unity from importing the draft; `make_in` keeps ordinary permissions.
        let mut file = tempfile::Builder::new()
            .prefix(".rigforge")
            .make_in(folder, |draft| std::fs::File::create_new(draft))
            .map_err(failed)?;
        file.write_all(bytes).and_then(|()| file.as_file().sync_all()).map_err(failed)?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Puts the file in its place, and returns that.
    pub fn commit(self) -> Result<PathBuf> {
        match self.file.persist(&self.path) {
            Ok(_) => Ok(self.path),
            Err(refusal) => Err(write_failed(&self.path, &refusal.error)),
        }
    }
}

fn write_failed(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(
        "write-failed",
        format!("{} cannot be written: {error}", path.display()),
        "Choose a folder that has room and may be written to",
    )
}
