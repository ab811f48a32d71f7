//! What the user decides: the Ragdoll section of the settings file.

use rigforge_rig::{Result, check_setting};
use serde::{Deserialize, Serialize};

use crate::limits::SWING_CAP_DEG;
use crate::profile::MAX_BODIES;

/// Every choice that baking takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// 11 is trunk, head and limbs; 15 adds hands and feet; 19 the next joints that matter.
    pub bodies: u32,
    /// Replaces `bodies`: the bones at which bodies start. The hips and mirror images are added.
    pub bones: Vec<String>,
    /// Which colliders may be used.
    pub shapes: Shapes,
    /// More follow the skin closer and cost more to simulate.
    pub max_shapes_per_body: u32,
    /// Of all bodies together.
    pub total_mass_kg: f32,
    /// Between the heaviest body and the lightest. Higher is truer to the volumes, and less stable.
    pub max_mass_ratio: f32,
    /// Added to the widest angles that the clips reach.
    pub margin_deg: f32,
    /// The least freedom about each axis, from end to end.
    pub minimum_range_deg: f32,
    /// The least swing of a ball joint, each way. A lying body bends further than its clips do.
    pub ball_swing_deg: f32,
    /// 2 reads every second frame of each clip, and so on.
    pub every_nth_frame: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bodies: 11,
            bones: Vec::new(),
            shapes: Shapes::Auto,
            max_shapes_per_body: 3,
            total_mass_kg: 70.0,
            max_mass_ratio: 8.0,
            margin_deg: 5.0,
            minimum_range_deg: 20.0,
            ball_swing_deg: 60.0,
            every_nth_frame: 1,
        }
    }
}

/// Which colliders may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shapes {
    /// Capsules, and boxes where they fit clearly better.
    Auto,
    /// Capsules alone.
    Capsules,
    /// Boxes alone.
    Boxes,
}

impl Settings {
    /// Checks what can be checked without a rig.
    pub fn validate(&self) -> Result<()> {
        let within = |name, value, range| check_setting("Ragdoll", name, value, range);
        within("bodies", self.bodies as f32, 1.0..=MAX_BODIES as f32)?;
        within("max_shapes_per_body", self.max_shapes_per_body as f32, 1.0..=8.0)?;
        within("total_mass_kg", self.total_mass_kg, 0.001..=1e6)?;
        within("max_mass_ratio", self.max_mass_ratio, 1.0..=100.0)?;
        within("margin_deg", self.margin_deg, 0.0..=SWING_CAP_DEG)?;
        within("minimum_range_deg", self.minimum_range_deg, 2.0..=2.0 * SWING_CAP_DEG)?;
        within("ball_swing_deg", self.ball_swing_deg, 0.0..=SWING_CAP_DEG)?;
        within("every_nth_frame", self.every_nth_frame as f32, 1.0..=1000.0)
    }
}
