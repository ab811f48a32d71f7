//! Errors and warnings, in the one form that every interface shows.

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

    /// Names the file or object that the message is about.
    #[must_use]
    pub fn about(self, subject: impl std::fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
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
