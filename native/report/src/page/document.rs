//! What a page is made of. The scripts lay these out, and know nothing of the systems.

use rigforge_character::engine::System;
use rigforge_rig::Diagnostic;
use serde::Serialize;

use super::plot::Plot;
use super::scene::Scene;
use super::verdict::{Level, Remark};

/// A colour of the style sheet, which has a light and a dark form of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ink {
    Blue,
    Teal,
    Violet,
    Orange,
    Green,
    Lime,
    Amber,
    Red,
    Grey,
    /// For rules and rings.
    Faint,
}

/// One system's part of the page.
#[derive(Debug, Serialize)]
pub(super) struct Section {
    pub(super) name: &'static str,
    pub(super) level: Level,
    pub(super) headline: Headline,
    pub(super) remarks: Vec<Remark>,
    pub(super) cards: Vec<Card>,
}

/// The one figure that stands for a system in the verdict.
#[derive(Debug, Serialize)]
pub(super) struct Headline {
    pub(super) figure: String,
    /// Reads on from the figure.
    pub(super) meaning: String,
    pub(super) source: String,
}

/// A table, plots or a scene, with what a reader needs to judge it.
#[derive(Debug, Serialize)]
pub(super) struct Card {
    title: String,
    note: String,
    /// Where its figures were measured.
    source: String,
    size: Size,
    legend: Vec<(Ink, String)>,
    #[serde(flatten)]
    content: Content,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Size {
    Whole,
    Half,
    /// Closed until it is clicked.
    Folded,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Content {
    Table(Table),
    /// Side by side, in groups that each keep their plots together, one above the other.
    Plots(Vec<Vec<Plot>>),
    Scene(Box<Scene>),
}

#[derive(Debug, Serialize)]
pub(super) struct Table {
    /// One that starts with `>` has its column aligned right.
    headings: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Cell {
    pub(super) text: String,
    /// Stretches of a bar, as shares of its full length.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) bar: Vec<(Ink, f32)>,
    /// Clicking it shows this take in the section's scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) take: Option<usize>,
}

impl Section {
    /// Its level is that of its gravest remark.
    pub(super) fn new(
        name: &'static str,
        headline: Headline,
        remarks: Vec<Remark>,
        cards: Vec<Card>,
    ) -> Self {
        let needs_work = remarks.iter().any(|remark| remark.level == Level::Fix);
        let level = if needs_work { Level::Fix } else { Level::Good };
        Self { name, level, headline, remarks, cards }
    }

    /// For a system that the character cannot have.
    pub(super) fn left_out(system: System, reason: &Diagnostic) -> Self {
        let (name, meaning) = match system {
            System::Hit => ("Hit", "The character can neither hit nor be hit"),
            System::Loco => ("Loco", "No walk or run was found to blend"),
            System::Ragdoll => ("Ragdoll", "There is no skin to fit it to"),
        };
        let headline = Headline::new("Left out", meaning, "");
        let remarks = vec![Remark::of(Level::Note, reason)];
        Self { name, level: Level::Note, headline, remarks, cards: Vec::new() }
    }
}

impl Headline {
    pub(super) fn new(figure: impl Into<String>, meaning: impl Into<String>, source: &str) -> Self {
        Self { figure: figure.into(), meaning: meaning.into(), source: source.to_owned() }
    }
}

impl Card {
    pub(super) fn new(title: impl Into<String>, source: &str, content: Content) -> Self {
        let (title, source) = (title.into(), source.to_owned());
        Self { title, note: String::new(), source, size: Size::Whole, legend: Vec::new(), content }
    }

    pub(super) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    pub(super) fn legend(self, keys: impl IntoIterator<Item = (Ink, impl Into<String>)>) -> Self {
        Self { legend: keys.into_iter().map(|(ink, name)| (ink, name.into())).collect(), ..self }
    }
}

impl Content {
    pub(super) fn table<Row: IntoIterator<Item = impl Into<Cell>>>(
        headings: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self::Table(Table {
            headings: headings.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect(),
        })
    }

    pub(super) fn plots(plots: impl IntoIterator<Item = Plot>) -> Self {
        Self::Plots(plots.into_iter().map(|plot| vec![plot]).collect())
    }
}

impl Cell {
    pub(super) fn with_bar(text: String, ink: Ink, share: f32) -> Self {
        Self { text, bar: vec![(ink, share)], take: None }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// A figure without decimals, which has no negative zero.
pub(super) fn whole(figure: f32) -> String {
    (figure.round() as i64).to_string()
}
