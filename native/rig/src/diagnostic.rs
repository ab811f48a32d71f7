//! Errors and warnings, in the one form that every interface shows.

use std::ops::RangeInclusive;

use serde::Serialize;

/// An error or a warning. Its message names the object, the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message} [{code}]")]
pub struct Diagnostic {
    /// Stable across releases, and listed in `docs/messages.md`. The wording is not stable.
    pub code: &'static str,
    /// For people.
    pub message: String,
}

/// The result of anything that bad input can stop.
pub type Result<T> = std::result::Result<T, Diagnostic>;

impl Diagnostic {
    /// Joins two sentences, each given without its full stop.
    pub fn new(code: &'static str, cause: impl AsRef<str>, cure: impl AsRef<str>) -> Self {
        Self { code, message: format!("{}. {}.", cause.as_ref(), cure.as_ref()) }
    }

    /// For a model that contradicts itself.
    pub fn model_damaged(cause: impl AsRef<str>) -> Self {
        Self::new("model-damaged", cause, "Export the model again")
    }

    /// For a profile that does.
    pub fn profile_damaged(cause: impl AsRef<str>) -> Self {
        Self::new("profile-damaged", cause, "Bake the profile again")
    }

    /// Names the file or object that the message is about.
    #[must_use]
    pub fn about(self, subject: impl std::fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

/// Refuses a setting of `system` that is out of its range, or NaN.
#[inline]
pub fn check_setting(
    system: &str,
    name: &str,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Diagnostic::new(
        "invalid-settings",
        format!("In the {system} settings, {name} is {value}"),
        format!("Give a value from {} to {}", range.start(), range.end()),
    ))
}

/// Lists the names that a user could have meant, cut short where they would fill the screen.
pub fn name_list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_SHOWN: usize = 12;
    let names: Vec<&str> = names.into_iter().collect();
    match names.len() {
        0 => "none".to_owned(),
        count if count <= MOST_SHOWN => names.join(", "),
        count => format!("{} and {} more", names[..MOST_SHOWN].join(", "), count - MOST_SHOWN),
    }
}
