//! Generates `src/without_baking/functions.rs`: the exports that need the feature `bake`.

use std::fs;
use std::path::Path;

use crate::{NOTICE, assert_fresh, folder};

const GATE: &str = "#[cfg(feature = \"bake\")]";

/// The signatures of the exports behind the gate, in a module and in those below it.
fn gated_exports(file: &Path, is_gated: bool, found: &mut Vec<String>) {
    let text = fs::read_to_string(file).unwrap();
    let is_root = file.ends_with("lib.rs") || file.ends_with("mod.rs");
    let home = if is_root { file.parent().unwrap().to_owned() } else { file.with_extension("") };
    let (mut lines, mut item_is_gated) = (text.lines(), is_gated);
    while let Some(line) = lines.next() {
        if line.starts_with("#[") || line.starts_with("///") {
            item_is_gated |= line == GATE;
            continue;
        }
        if let Some(name) = line.split_once("mod ").and_then(|(_, rest)| rest.strip_suffix(';')) {
            let places = [home.join(format!("{name}.rs")), home.join(name).join("mod.rs")];
            if let Some(module) = places.iter().find(|place| place.exists()) {
                gated_exports(module, item_is_gated, found);
            }
        } else if let Some((_, start)) = line.split_once("extern \"C\" fn ")
            && item_is_gated
        {
            let mut signature = start.to_owned();
            while !signature.ends_with('{') {
                signature += lines.next().unwrap();
            }
            found.push(with_plain_types(&signature));
        }
        item_is_gated = is_gated;
    }
}

/// WebAssembly's linker compares signatures, but what a pointer points at is nothing to it.
fn with_plain_types(signature: &str) -> String {
    let (name, rest) = signature.split_once('(').unwrap();
    let kinds = rest.split(')').next().unwrap().split(',').filter_map(|parameter| {
        Some(match parameter.split_once(':')?.1.trim() {
            pointer if pointer.starts_with('*') => "*const u8",
            "Handle" => "u64",
            number => number,
        })
    });
    format!("    {name}({});\n", Vec::from_iter(kinds).join(", "))
}

#[test]
fn the_refusals_of_a_players_library_are_fresh() {
    let mut exports = Vec::new();
    gated_exports(&folder().join("src/lib.rs"), false, &mut exports);
    assert!(exports.iter().any(|export| export.contains("rf_bake_start(u64, *const u8, u32,")));
    assert!(!exports.iter().any(|export| export.contains("rf_hit_world_step")));
    let generated = format!("// {NOTICE}\n\nrefuse! {{\n{}}}\n", exports.concat());
    assert_fresh("src/without_baking/functions.rs", &generated);
}
