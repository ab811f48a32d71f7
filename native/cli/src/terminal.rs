//! Results to standard output; progress, warnings and errors to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rigforge_rig::{Diagnostic, Progress, Result};
use serde::Serialize;

pub(crate) struct Terminal {
    json: bool,
    /// Names the character in each message, where several are baked at once.
    subject: Option<String>,
    warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct WithWarnings<'a, T> {
    #[serde(flatten)]
    result: &'a T,
    warnings: &'a [Diagnostic],
}

impl Terminal {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, subject: None, warnings: Vec::new() }
    }

    /// It shows no progress and no JSON, which are left to the terminal of the whole.
    pub(crate) fn for_one_of_many(name: &str) -> Self {
        Self { subject: Some(name.to_owned()), ..Self::new(false) }
    }

    pub(crate) fn into_warnings(self) -> Vec<Diagnostic> {
        self.warnings
    }

    pub(crate) fn hint(&self, text: &str) {
        if !self.json {
            aside("hint", text);
        }
    }

    pub(crate) fn warn(&mut self, warnings: &[Diagnostic]) {
        warnings.iter().for_each(|warning| self.tell("warning", warning));
        self.warnings.extend_from_slice(warnings);
    }

    pub(crate) fn wrote(&self, path: &std::path::Path) {
        aside("wrote", path.display());
    }

    /// The result as JSON has it: its own keys, and `warnings`.
    pub(crate) fn with_warnings<'a, T: Serialize>(&'a self, result: &'a T) -> impl Serialize {
        WithWarnings { result, warnings: &self.warnings }
    }

    pub(crate) fn show(&self, result: &(impl Serialize + Display)) -> Result<()> {
        match self.json {
            true => print_json(&self.with_warnings(result)),
            false => print(result),
        }
    }

    pub(crate) fn fail(&self, error: &Diagnostic) {
        self.tell("error", error);
        if self.json {
            // Standard error and the exit code have told of it, even if this fails too.
            let _ = print_json(&self.with_warnings(&serde_json::json!({ "error": error })));
        }
    }

    /// Runs `work` with a progress bar, which shows only on a terminal.
    pub(crate) fn watch<T>(&self, work: impl FnOnce(&Progress) -> T) -> T {
        if self.subject.is_some() {
            return work(&Progress::default());
        }
        let style = ProgressStyle::with_template("{msg:24} [{bar:30}] {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(0).with_style(style.progress_chars("=> "));
        let progress = &Progress::default();
        let (working, done) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(Duration::from_millis(100))
                    == Err(RecvTimeoutError::Timeout)
                {
                    let (stage, parts_done, parts) = progress.read();
                    bar.set_length(parts as u64);
                    bar.set_position(parts_done as u64);
                    bar.set_message(stage);
                }
                bar.finish_and_clear();
            });
            let _until_the_work_ends = working;
            work(progress)
        })
    }

    fn tell(&self, kind: &str, message: &Diagnostic) {
        match &self.subject {
            Some(subject) => aside(kind, format_args!("{subject}: {message}")),
            None => aside(kind, message),
        }
    }
}

fn print_json(value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(value).expect("reports have only string keys");
    print(format_args!("{text}\n"))
}

// Unlike `println!`, these two do not panic when the reader has gone, as under `| head`.

fn print(text: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Diagnostic::new(
            "write-failed",
            format!("Standard output cannot be written: {error}"),
            "Send it to a place that has room",
        )),
        _ => Ok(()),
    }
}

fn aside(kind: &str, text: impl Display) {
    let _ = writeln!(
        io::stderr().lock(),
        "{kind}: {}",
        text.to_string().replace(char::is_control, " ")
    );
}
