//! Flat drawings, in the units of what they show.

use glam::{Vec2, vec2};
use serde::Serialize;

use super::document::Ink;
use super::packed::Packed;

#[derive(Debug, Serialize)]
pub(super) struct Plot {
    title: String,
    x: Axis,
    y: Axis,
    /// In CSS pixels. Without one, both axes have the same scale.
    height: Option<u32>,
    /// Later ones lie on top.
    marks: Vec<Mark>,
}

/// One without a label is not drawn.
#[derive(Debug, Serialize)]
pub(super) struct Axis {
    label: &'static str,
    range: [f32; 2],
}

#[derive(Debug, Serialize)]
pub(super) struct Mark {
    form: Form,
    ink: Ink,
    points: Packed,
    /// Written beside the first point.
    #[serde(skip_serializing_if = "String::is_empty")]
    label: String,
    /// Shown under the pointer.
    #[serde(skip_serializing_if = "String::is_empty")]
    tip: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Form {
    Line,
    /// A thin line.
    Rule,
    Dashes,
    /// A pale polygon.
    Area,
    /// A pale polygon with an edge.
    Outline,
    /// A full polygon.
    Patch,
    Dots,
    /// Dots for thousands of points.
    Specks,
    /// Only the label, centred on the point.
    Text,
    /// Only the label, to the right of the point.
    Caption,
}

impl Plot {
    pub(super) fn new(title: impl Into<String>, x: Axis, y: Axis, height: u32) -> Self {
        Self { height: Some(height), ..Self::to_scale(title, x, y) }
    }

    pub(super) fn to_scale(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), x, y, height: None, marks: Vec::new() }
    }

    pub(super) fn with(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }
}

impl Axis {
    pub(super) fn new(label: &'static str, low: f32, high: f32) -> Self {
        let range = if low < high && (high - low).is_finite() { [low, high] } else { [0.0, 1.0] };
        Self { label, range }
    }
}

impl Mark {
    pub(super) fn new(form: Form, ink: Ink, points: impl IntoIterator<Item = Vec2>) -> Self {
        let points = Packed::new(points.into_iter().map(Into::<[f32; 2]>::into));
        Self { form, ink, points, label: String::new(), tip: String::new() }
    }

    pub(super) fn rectangle(form: Form, ink: Ink, from: Vec2, to: Vec2) -> Self {
        Self::new(form, ink, [from, vec2(to.x, from.y), to, vec2(from.x, to.y)])
    }

    pub(super) fn text(ink: Ink, at: Vec2, text: impl Into<String>) -> Self {
        Self::new(Form::Text, ink, [at]).label(text)
    }

    pub(super) fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub(super) fn tip(self, tip: impl Into<String>) -> Self {
        Self { tip: tip.into(), ..self }
    }
}

/// The point at a compass bearing: 0° is up, and +90° to the right.
pub(super) fn polar(radius: f32, bearing_deg: f32) -> Vec2 {
    radius * Vec2::from_angle((90.0 - bearing_deg).to_radians())
}

/// Points along a circle, from one bearing to another.
pub(super) fn arc(radius: f32, from_deg: f32, to_deg: f32) -> impl Iterator<Item = Vec2> {
    let steps = ((to_deg - from_deg).abs() / 5.0).ceil().max(1.0);
    let bearing = move |step: u32| from_deg + (to_deg - from_deg) * step as f32 / steps;
    (0..=steps as u32).map(move |step| polar(radius, bearing(step)))
}
