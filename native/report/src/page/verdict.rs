//! What the page leads with: whether all is well, and what to do if not.

use rigforge_rig::Diagnostic;
use serde::Serialize;

use super::document::Section;
use crate::words::counted;

/// Warnings that tell of something that RigForge has already dealt with, or that may be meant.
const ONLY_NOTES: [&str; 9] = [
    "bvh-z-up",
    "clip-motionless",
    "fewer-bodies",
    "frames-past-limits",
    "jump-ignored",
    "no-attacks",
    "no-skin",
    "no-standing-clip",
    "noted-at-export",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Level {
    Good,
    /// Worth knowing, but no fault. Of a section: there is nothing to judge.
    Note,
    Fix,
}

/// A finding with its cure.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Remark {
    pub(super) level: Level,
    text: String,
    /// Of the warning that it repeats, for looking it up.
    code: Option<&'static str>,
}

#[derive(Debug, Serialize)]
pub(super) struct Verdict {
    level: Level,
    text: String,
}

impl Remark {
    pub(super) fn fix(text: String) -> Self {
        Self { level: Level::Fix, text, code: None }
    }

    pub(super) fn note(text: String) -> Self {
        Self { level: Level::Note, text, code: None }
    }

    pub(super) fn of(level: Level, Diagnostic { code, message }: &Diagnostic) -> Self {
        Self { level, text: message.clone(), code: Some(code) }
    }

    pub(super) fn of_warning(warning: &Diagnostic) -> Self {
        Self::of(if ONLY_NOTES.contains(&warning.code) { Level::Note } else { Level::Fix }, warning)
    }
}

impl Verdict {
    pub(super) fn on(model_remarks: &[Remark], sections: &[Section]) -> Self {
        let remarks = model_remarks.iter().chain(sections.iter().flat_map(|it| &it.remarks));
        let is_judged = sections.iter().any(|section| section.level != Level::Note);
        let (level, text) = match remarks.filter(|remark| remark.level == Level::Fix).count() {
            0 if is_judged => (Level::Good, "Nothing to fix".to_owned()),
            0 => (Level::Note, "Not checked".to_owned()),
            count => (Level::Fix, counted(count, "thing to fix", "things to fix")),
        };
        Self { level, text }
    }
}
