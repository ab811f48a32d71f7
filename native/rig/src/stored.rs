//! What every JSON file of ours has in common: a format name and a version.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Result};

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The value of its `format` key.
    pub name: &'static str,
    /// The newest version, which is the one written.
    pub version: u32,
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize)]
struct Stamped<'a, T> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

impl Format {
    /// `content`, which must be a JSON object, with the name and version in front of its keys.
    pub fn stamp<T: Serialize>(self, content: &T) -> impl Serialize {
        Stamped { format: self.name, version: self.version, content }
    }

    /// The stamped content as indented text, with a final line break.
    pub fn write(self, content: &impl Serialize) -> Vec<u8> {
        let mut text = serde_json::to_vec_pretty(&self.stamp(content))
            .expect("our types have only string keys, and a Vec takes any bytes");
        text.push(b'\n');
        text
    }

    /// Whether `bytes` are a file of this kind, in a version that is known, and so may be replaced.
    pub fn wrote(self, bytes: &[u8]) -> bool {
        serde_json::from_str::<Header>(&json_text(bytes)).is_ok_and(|header| {
            header.format.as_deref() == Some(self.name) && header.version <= Some(self.version)
        })
    }

    /// Reads a file of this kind. One without a header is taken for the first version.
    pub fn read<T: DeserializeOwned>(
        self,
        bytes: &[u8],
        damaged: impl Fn(String) -> Diagnostic,
    ) -> Result<T> {
        let text = json_text(bytes);
        if !text.trim_start().starts_with('{') {
            return Err(self.wrong_file("It is not a JSON object"));
        }
        if text.contains(char::REPLACEMENT_CHARACTER) && std::str::from_utf8(bytes).is_err() {
            return Err(damaged("It has letters that are not saved as UTF-8".to_owned()));
        }
        // Half a number is a fault of syntax to the parser.
        let ends_in_a_number = text.ends_with(['-', '+', '.', 'e', 'E']);
        let unreadable = |error: serde_json::Error| match error.is_eof() || ends_in_a_number {
            true => damaged(format!("It is cut off after {} bytes", bytes.len())),
            false => damaged(format!("It cannot be read: {error}")),
        };
        let header: Header = serde_json::from_str(&text).map_err(unreadable)?;
        if let Some(other) = header.format.filter(|name| name != self.name) {
            return Err(self.wrong_file(format!("It is a \"{other}\" file")));
        }
        if let Some(newer) = header.version.filter(|&version| version > self.version) {
            return Err(Diagnostic::new(
                "file-too-new",
                format!(
                    "It is {} version {newer}, and this RigForge knows up to {}",
                    self.name, self.version
                ),
                "Update RigForge",
            ));
        }
        serde_json::from_str(&text).map_err(unreadable)
    }

    fn wrong_file(self, cause: impl AsRef<str>) -> Diagnostic {
        Diagnostic::new("wrong-file", cause, format!("Give a \"{}\" file", self.name))
    }
}

/// The text of a file as editors save it: UTF-8 with or without a byte order mark, or the
/// UTF-16 that Windows PowerShell writes.
pub fn json_text(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}
