//! The settings file: everything that the user decides, so that a profile can always be baked again.

use rigforge_rig::{Diagnostic, Result};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::Format;

/// One character's settings. Whatever is left out has its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Resizes the model to this height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height_m: Option<f32>,
    /// Or by this factor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f32>,
    /// Strikers, windows and hurtboxes.
    pub hit: rigforge_hit::Settings,
    /// Roles, mirroring, mover and foot lock.
    pub loco: rigforge_loco::Settings,
    /// Bodies, shapes, mass and limits.
    pub ragdoll: rigforge_ragdoll::Settings,
    /// The header is checked apart. Naming its keys lets every other unknown key be refused.
    #[serde(skip_serializing)]
    format: IgnoredAny,
    #[serde(skip_serializing)]
    version: IgnoredAny,
}

impl Settings {
    /// The file's name and version.
    const FORMAT: Format = Format { name: "rigforge-settings", version: 1 };
    /// `Knight.glb` has its settings in `Knight.rigforge.json`.
    pub const EXTENSION: &str = "rigforge.json";

    /// Reads and checks a settings file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause| Diagnostic::new("invalid-settings", cause, "Correct the settings");
        let settings: Self = Self::FORMAT.read(bytes, damaged)?;
        settings.validate()?;
        Ok(settings)
    }

    /// The settings file, with every default spelled out.
    pub fn to_bytes(&self) -> Vec<u8> {
        Self::FORMAT.write(self)
    }

    /// Checks what can be checked without a model.
    pub fn validate(&self) -> Result<()> {
        let invalid = |cause: String, cure| Err(Diagnostic::new("invalid-settings", cause, cure));
        match (self.height_m, self.scale) {
            (Some(_), Some(_)) => {
                invalid("Both a height and a scale are given".to_owned(), "Give one")
            }
            (Some(size), None) | (None, Some(size)) if !(1e-6..=1e6).contains(&size) => {
                invalid(format!("The height or scale is {size}"), "Give a positive number")
            }
            _ => self.hit.validate().and(self.loco.validate()).and(self.ragdoll.validate()),
        }
    }
}
