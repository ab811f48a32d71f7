//! What a passport holds, what in it cannot be taken to Unity, and where Unity will differ.
//!
//! It reads the passport alone. Notes on the choices of a translation come with that translation.

mod bodies;
mod constraints;
mod scene;

use std::collections::BTreeMap;

use rigforge_rig::{Diagnostic, name_list};
use serde::Serialize;

use crate::passport::{CollisionShape, ConstraintType, Passport};

/// A message names all the objects that it is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Review {
    /// By type.
    pub counts: Counts,
    /// With any of these, the passport must be neither set up nor checked.
    pub refusals: Vec<Diagnostic>,
    /// Where the engines part, and what is left out.
    pub notes: Vec<Diagnostic>,
}

/// How much there is of everything.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Counts {
    /// A Compound is one.
    pub bodies: usize,
    /// Those that the simulation moves.
    pub moving: usize,
    /// Those that their keys move.
    pub animated: usize,
    /// Of the bodies.
    pub shapes: BTreeMap<CollisionShape, usize>,
    /// Those that Blender applies.
    pub constraints: BTreeMap<ConstraintType, usize>,
}

/// The passport must be valid.
pub fn review(passport: &Passport) -> Review {
    let mut review = Review { counts: Counts::new(passport), ..Review::default() };
    scene::refuse(passport, &mut review.refusals);
    bodies::refuse(passport, &mut review.refusals);
    constraints::refuse(passport, &mut review.refusals);
    scene::note(passport, &mut review.notes);
    bodies::note(passport, &mut review.notes);
    constraints::note(passport, &mut review.notes);
    review
}

impl Counts {
    fn new(passport: &Passport) -> Self {
        let bodies = &passport.bodies;
        let applied = passport.constraints.iter().filter(|each| each.joined().is_some());
        Self {
            bodies: bodies.len(),
            moving: bodies.iter().filter(|body| body.is_dynamic()).count(),
            animated: bodies.iter().filter(|body| body.kinematic).count(),
            shapes: tally(bodies.iter().map(|body| body.shape.collision_shape)),
            constraints: tally(applied.map(|constraint| constraint.kind)),
        }
    }
}

fn tally<T: Ord>(kinds: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    kinds.for_each(|kind| *counts.entry(kind).or_default() += 1);
    counts
}

/// The message under these names, unless there are none.
fn about<'a>(
    names: impl IntoIterator<Item = &'a String>,
    message: Diagnostic,
) -> Option<Diagnostic> {
    let mut names = names.into_iter().map(String::as_str).peekable();
    names.peek()?;
    Some(message.about(name_list(names)))
}
