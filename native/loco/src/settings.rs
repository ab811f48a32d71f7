//! What the user decides: the Loco section of the settings file.

use std::collections::BTreeMap;

use rigforge_rig::{Diagnostic, Result, check_setting};
use serde::{Deserialize, Serialize};

/// Every choice that baking takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Gives a strafe or diagonal that goes only one way its mirror image.
    pub mirror: bool,
    /// Gives a 2D blend turned or reversed strides where its own leave a gap or cancel out.
    pub fill: bool,
    /// How the mover and the lock behave, until the game says otherwise.
    pub tuning: Tuning,
    /// By the clip's name.
    pub clips: BTreeMap<String, ClipChoice>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { mirror: true, fill: true, tuning: Tuning::default(), clips: BTreeMap::new() }
    }
}

/// What the user decides for one clip.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClipChoice {
    /// Overrules the proposal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
}

/// What a clip is to the blend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A walk or run, of which one stride is blended.
    Stride,
    /// Plays while the character stands.
    Standing,
    /// Not used.
    LeftOut,
}

/// The runtime's settings. They may change on any frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// How fast the velocity may change. 0 is at once.
    pub acceleration_mps2: f32,
    /// The character stands below this share of the slowest stride's speed.
    pub idle_below: f32,
    /// Where the feet cannot go the wanted way, the character is moved up to this far
    /// from their way towards it. More follows the player better, and slides.
    pub steer_deg: f32,
    /// The lock lets go of a foot this share of the leg's length from its animated place.
    /// More holds through worse blends, and spreads the legs wider.
    pub lock_reach: f32,
    /// The lock turns a foot no further than this from its animated heading.
    pub lock_twist_deg: f32,
    /// About how long a foot takes to return to its animated place. Less is more abrupt.
    pub lock_release_s: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            acceleration_mps2: 8.0,
            idle_below: 0.2,
            steer_deg: 0.0,
            lock_reach: 0.6,
            lock_twist_deg: 40.0,
            lock_release_s: 0.15,
        }
    }
}

impl Settings {
    /// Checks what can be checked without a rig.
    pub fn validate(&self) -> Result<()> {
        self.tuning.validate()?;
        let mut standing = self.clips.keys().filter(|name| self.role(name) == Some(Role::Standing));
        match (standing.next(), standing.next()) {
            (Some(first), Some(second)) => Err(Diagnostic::new(
                "invalid-settings",
                format!("Both \"{first}\" and \"{second}\" have the role standing"),
                "Give it to one clip",
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn role(&self, clip: &str) -> Option<Role> {
        self.clips.get(clip)?.role
    }
}

impl Tuning {
    /// Checks each value's range.
    pub fn validate(&self) -> Result<()> {
        let within = |name, value, range| check_setting("Loco", name, value, range);
        within("acceleration_mps2", self.acceleration_mps2, 0.0..=10_000.0)?;
        within("idle_below", self.idle_below, 0.0..=1.0)?;
        within("steer_deg", self.steer_deg, 0.0..=180.0)?;
        within("lock_reach", self.lock_reach, 0.01..=1.0)?;
        within("lock_twist_deg", self.lock_twist_deg, 1.0..=90.0)?;
        within("lock_release_s", self.lock_release_s, 0.01..=2.0)
    }
}
