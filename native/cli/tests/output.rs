//! Standard output that cannot take the result.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::{Command, Output, Stdio};

use rigforge_character::FIGHTER_GLB;

fn inspect_into(out: impl Into<Stdio>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.glb"), FIGHTER_GLB).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rigforge"));
    command.args(["inspect", "a.glb", "--json"]).current_dir(&folder).stdout(out).output().unwrap()
}

#[test]
fn a_full_disk_is_an_error() {
    let output = inspect_into(File::options().write(true).open("/dev/full").unwrap());
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("write-failed"));
}

#[test]
fn a_reader_that_has_gone_is_not() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(inspect_into(writer).status.success());
}
