//! Files are written whole or not at all.

use std::path::{Path, PathBuf};

use rigforge_rig::{Draft, Result};

fn write_whole(path: &Path, bytes: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> Result<PathBuf> {
    Draft::new(path, bytes, is_ours)?.commit()
}

#[test]
fn a_file_of_ours_is_replaced_and_a_foreign_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/Épée.txt");
    let is_ours = |present: &[u8]| present.starts_with(b"ours");
    write_whole(&path, b"ours 1", is_ours).unwrap();
    write_whole(&path, b"theirs", is_ours).unwrap();
    assert_eq!(write_whole(&path, b"ours 2", is_ours).unwrap_err().code, "foreign-file");
    drop(Draft::new(&path, b"never committed", |_| true).unwrap());
    assert_eq!(std::fs::read(&path).unwrap(), b"theirs");
    assert_eq!(std::fs::read_dir(path.parent().unwrap()).unwrap().count(), 1, "no draft is left");
}

#[test]
fn a_path_that_cannot_be_written_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = write_whole(&file.path().join("below a file"), b"", |_| true).unwrap_err();
    assert!(error.code == "write-failed" && error.message.contains("below a file"), "{error}");
}
