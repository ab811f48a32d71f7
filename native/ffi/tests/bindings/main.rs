//! Generates the C header and the C# bindings, and fails if the committed ones differ.
//!
//! To write them anew: `RIGFORGE_BLESS=1 cargo test -p rigforge_native --test bindings`.

mod without_baking;

use std::fs;
use std::path::{Path, PathBuf};

use cbindgen::{Config, DocumentationStyle, Language, Style};

const NOTICE: &str = "Generated from native/ffi by its test \"bindings\". Do not edit.";
const LINKS_STATICALLY: &str = "(UNITY_IOS || UNITY_WEBGL || RIGFORGE_STATIC) && !UNITY_EDITOR";
/// The generators cannot see into glam.
const VECTOR: &str = "
/// A point or a direction.
#[repr(C)]
pub struct Vec3 { pub x: f32, pub y: f32, pub z: f32 }
";
/// The header has one name space for all systems.
const RENAMED: [(&str, &str); 2] =
    [("Filter", "QueryFilter"), ("WorldSettings", "HitWorldSettings")];

fn folder() -> PathBuf {
    std::env::current_dir().unwrap()
}

/// The exports, and the plain data of other crates that crosses the ABI as it is.
fn sources(scratch: &Path) -> Vec<PathBuf> {
    let mut sources = files_under(&folder().join("src"));
    sources.retain(|path| !path.ends_with("lib.rs"));
    sources.push(folder().join("../rig/src/pose.rs"));
    sources.push(folder().join("../hit/src/world/types.rs"));
    sources.push(folder().join("../ragdoll/src/actor/types.rs"));
    sources.push(scratch.join("vector.rs"));
    fs::write(scratch.join("vector.rs"), VECTOR).unwrap();
    sources
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.to_owned()] };
    let mut entries: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries.iter().flat_map(|entry| files_under(entry)).collect()
}

fn header(sources: &[PathBuf]) -> String {
    let mut config = Config {
        language: Language::C,
        header: Some(format!("// RigForge's C interface: see docs/c-api.md.\n// {NOTICE}")),
        include_guard: Some("RIGFORGE_H".to_owned()),
        no_includes: true,
        sys_includes: vec!["stdint.h".to_owned()],
        cpp_compat: true,
        style: Style::Both,
        documentation_style: DocumentationStyle::C99,
        ..Config::default()
    };
    config.export.prefix = Some("Rf".to_owned());
    config.export.rename = RENAMED.map(|(from, to)| (from.to_owned(), to.to_owned())).into();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut text = Vec::new();
    // It follows a `mod.rs` to the files beside that, and would declare their functions twice.
    let exports = folder().join("src");
    let is_followed = |path: &PathBuf| {
        path.starts_with(&exports) && path.parent() != Some(&exports) && !path.ends_with("mod.rs")
    };
    let roots = sources.iter().filter(|path| !is_followed(path));
    roots.fold(builder, cbindgen::Builder::with_src).generate().unwrap().write(&mut text);
    let text = String::from_utf8(text).unwrap().replace("RfRF_", "RF_");
    text.lines().map(in_c_terms).collect()
}

/// Spells constants as C does, and takes Rust's links out of comments.
fn in_c_terms(line: &str) -> String {
    if let Some((name, value)) = line.strip_prefix("#define Rf").and_then(|it| it.split_once(' ')) {
        return format!("#define {} {value}\n", constant(name));
    }
    let mut line =
        line.replace("[`World::add_mask`](super::World::add_mask)", "`rf_hit_world_add_mask`");
    while let Some((start, end)) = line.find("[`").zip(line.find("`]")) {
        let path = &line[start + 2..end];
        let member = path.rsplit("::").next().unwrap();
        let is_constant = member == member.to_uppercase();
        let path = path.replace("Filter", "QueryFilter").replace("::", "_");
        let name = if is_constant { constant(&path) } else { member.to_owned() };
        line.replace_range(start..end + 2, &format!("`{name}`"));
    }
    line + "\n"
}

/// `ActorFrame_TELEPORTED` becomes `RF_ACTOR_FRAME_TELEPORTED`.
fn constant(name: &str) -> String {
    let mut spelled = String::from("RF_");
    for (letter, next) in name.chars().zip(name.chars().skip(1).chain([' '])) {
        spelled.push(letter.to_ascii_uppercase());
        spelled.extend((letter.is_lowercase() && next.is_uppercase()).then_some('_'));
    }
    spelled
}

fn csharp(sources: &[PathBuf], scratch: &Path) -> String {
    let file = scratch.join("Native.cs");
    sources
        .iter()
        .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
        .csharp_namespace("RigForge.Core.Interop")
        .csharp_class_name("Native")
        .csharp_dll_name("rigforge_native")
        .csharp_dll_name_if(LINKS_STATICALLY, "__Internal")
        .csharp_generate_const_filter(|name| name.starts_with("RF_"))
        .csharp_type_rename(|name| match name.starts_with(char::is_uppercase) {
            true => format!("Rf{name}"),
            false => name,
        })
        .generate_csharp_file(&file)
        .unwrap();
    // The header has the comments.
    let text = fs::read_to_string(file).unwrap();
    let mut lines: Vec<&str> = text.lines().filter(|it| !it.trim().starts_with("//")).collect();
    lines.dedup_by(|a, b| a.trim().is_empty() && b.trim().is_empty());
    format!("// <auto-generated>\n// {NOTICE}\n// </auto-generated>\n{}\n", lines.join("\n").trim())
}

fn assert_fresh(path: &str, generated: &str) {
    let path = folder().join(path);
    if std::env::var_os("RIGFORGE_BLESS").is_some() {
        fs::write(&path, generated).unwrap();
    }
    let is_fresh = fs::read_to_string(&path).unwrap() == generated;
    assert!(is_fresh, "{} is stale: run this test with RIGFORGE_BLESS=1", path.display());
}

#[test]
fn the_header_is_fresh() {
    let scratch = tempfile::tempdir().unwrap();
    assert_fresh("include/rigforge.h", &header(&sources(scratch.path())));
}

#[test]
fn the_csharp_bindings_are_fresh() {
    let scratch = tempfile::tempdir().unwrap();
    let generated = csharp(&sources(scratch.path()), scratch.path());
    assert_fresh("../../csharp/Runtime/Core/Interop/Native.g.cs", &generated);
}
