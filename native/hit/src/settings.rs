//! What the user decides: the Hit section of the settings file.

use std::collections::BTreeMap;

use rigforge_rig::{Diagnostic, Marker, Result, check_setting};
use serde::{Deserialize, Serialize};

use crate::profile::MAX_STRIKERS;

/// Every choice that baking and measuring take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// With none, the weapons, fists and feet are proposed.
    pub strikers: Vec<StrikerChoice>,
    /// How windows are found in a clip that has no markers.
    pub rule: Rule,
    /// A striker is live above this share of its top speed. Lower gives longer windows.
    pub active_above: f32,
    /// Nothing slower is a blow for the speed rule, or proposes a clip as an attack.
    pub slowest_blow_mps: f32,
    /// Windows open this many of the clip's frames early.
    pub lead_in_frames: f32,
    /// Added to every striker's radius. More makes hits more forgiving.
    pub extra_reach_mm: f32,
    /// From 1 to 4 for each striker. More leave less air and cost more to sweep.
    pub max_capsules: u32,
    /// How many the body is cut into, if it has that many parts.
    pub hurtboxes: u32,
    /// The share of a part's skin that its hurtbox holds. Less is tighter.
    pub hurtbox_cover: f32,
    /// The radius of the targets that misses are measured with.
    pub smallest_target_cm: f32,
    /// By the clip's name.
    pub clips: BTreeMap<String, ClipChoice>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            strikers: Vec::new(),
            rule: Rule::Blow,
            active_above: 0.5,
            slowest_blow_mps: 4.0,
            lead_in_frames: 1.0,
            extra_reach_mm: 0.0,
            max_capsules: 4,
            hurtboxes: 15,
            hurtbox_cover: 0.95,
            smallest_target_cm: 5.0,
            clips: BTreeMap::new(),
        }
    }
}

/// How windows are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    /// The strokes that carry the striker out towards an opponent.
    Blow,
    /// Wherever the striker is near its top speed, which may be the wind-up.
    Speed,
}

/// A striker that the user names: a mesh, a bone, or a mesh and the bone that is to hold it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrikerChoice {
    /// What the game and the markers call it.
    pub name: String,
    /// The weapon's mesh.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    /// Without an object, the body part: this bone and all below it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bone: Option<String>,
    /// Replaces [`Settings::extra_reach_mm`] for this striker.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra_reach_mm: Option<f32>,
}

/// What the user decides for one clip.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClipChoice {
    /// Overrules the proposal. Giving strikers, markers or windows implies `true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<bool>,
    /// The strikers that the rule is run for, instead of the one that seems to do the blow.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strikers: Vec<String>,
    /// Replace the clip's own, for formats that have none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<Marker>,
    /// Replace markers and rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub windows: Vec<WindowChoice>,
}

/// A window that the user set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowChoice {
    /// A striker's name.
    pub striker: String,
    /// From the start of the clip.
    pub start_s: f32,
    /// Likewise.
    pub end_s: f32,
}

impl ClipChoice {
    /// Whether the user has said that the clip is an attack, or that it is none.
    pub(crate) fn marking(&self) -> Option<bool> {
        let says_more =
            !(self.strikers.is_empty() && self.markers.is_empty() && self.windows.is_empty());
        self.attack.or(says_more.then_some(true))
    }
}

impl Settings {
    /// Checks what can be checked without a rig.
    pub fn validate(&self) -> Result<()> {
        let within = |name, value, range| check_setting("Hit", name, value, range);
        within("active_above", self.active_above, 0.01..=1.0)?;
        within("slowest_blow_mps", self.slowest_blow_mps, 0.0..=1000.0)?;
        within("lead_in_frames", self.lead_in_frames, 0.0..=1000.0)?;
        within("extra_reach_mm", self.extra_reach_mm, 0.0..=10_000.0)?;
        within("max_capsules", self.max_capsules as f32, 1.0..=4.0)?;
        within("hurtboxes", self.hurtboxes as f32, 1.0..=64.0)?;
        within("hurtbox_cover", self.hurtbox_cover, 0.5..=1.0)?;
        within("smallest_target_cm", self.smallest_target_cm, 0.0..=1000.0)?;
        within("the number of strikers", self.strikers.len() as f32, 0.0..=MAX_STRIKERS as f32)?;
        for (index, StrikerChoice { name, object, bone, extra_reach_mm }) in
            self.strikers.iter().enumerate()
        {
            within("extra_reach_mm", extra_reach_mm.unwrap_or(0.0), 0.0..=10_000.0)?;
            if name.is_empty() || self.strikers[..index].iter().any(|other| other.name == *name) {
                let cause = format!("The striker name \"{name}\" is empty or used twice");
                return Err(invalid(cause, "Give each striker a name of its own"));
            }
            if object.is_none() && bone.is_none() {
                return Err(invalid(
                    format!("Striker \"{name}\" is nothing"),
                    "Give it an object or a bone",
                ));
            }
        }
        for (clip, choice) in &self.clips {
            let is_timed = choice.markers.iter().all(|marker| marker.time_s.is_finite())
                && choice.windows.iter().all(|window| window.start_s <= window.end_s);
            if !is_timed {
                let cause = format!(
                    "Clip \"{clip}\" has a window that ends before it starts, or a marker with no time"
                );
                return Err(invalid(cause, "Correct its times"));
            }
        }
        Ok(())
    }
}

fn invalid(cause: String, cure: impl AsRef<str>) -> Diagnostic {
    Diagnostic::new("invalid-settings", cause, cure)
}
