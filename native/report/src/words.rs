//! Wording that the tables and the page share.

use std::fmt::Debug;

use rigforge_plan::Shape;

/// "1 clip", "2 clips".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `BodyPart` as "body part".
pub(crate) fn lower_case(variant: impl Debug) -> String {
    let name = format!("{variant:?}");
    let spaced =
        name.chars().flat_map(|letter| [letter.is_uppercase().then_some(' '), Some(letter)]);
    spaced.flatten().collect::<String>().trim().to_lowercase()
}

pub(crate) fn outcome(passed: bool) -> &'static str {
    if passed { "passed" } else { "fell short" }
}

pub(crate) fn shape_name(shape: &Shape) -> &'static str {
    match shape {
        Shape::Box { .. } => "box",
        Shape::Sphere { .. } => "sphere",
        Shape::Capsule { .. } => "capsule",
        Shape::Mesh { .. } => "mesh",
    }
}
