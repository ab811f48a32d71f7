//! Loco's functions.

#[cfg(feature = "bake")]
mod baking;
mod types;
mod walker;
mod world;

use glam::Vec3;
use rigforge_character::Profile;
use rigforge_loco::engine::Chains;
use rigforge_loco::profile::{Stride, direction_deg};
use serde_json::{Value, json};

/// A profile's Loco section, laid out once for all the characters that use it.
pub(crate) struct Model {
    profile: rigforge_loco::Profile,
    chains: Chains,
}

impl Model {
    pub(crate) fn new(profile: &Profile) -> Option<Self> {
        let loco = profile.loco.as_ref()?;
        Some(Self { profile: loco.clone(), chains: Chains::new(&profile.skeleton, loco) })
    }

    /// The key `loco` of `rf_profile_describe`.
    pub(crate) fn description(&self, profile: &Profile) -> Value {
        let (loco, rest) = (&self.profile, profile.skeleton.rest_pose());
        let joint = |bone: usize| Vec3::from(rest[bone].translation);
        let legs = loco.legs.iter().map(|leg| {
            let (hip, knee, ankle) = (joint(leg.thigh), joint(leg.shin), joint(leg.foot));
            let length = (hip.distance(knee) + knee.distance(ankle)) * loco.root_scale.y.abs();
            json!({"thigh": leg.thigh, "shin": leg.shin, "foot": leg.foot, "length": length})
        });
        let clips = loco.clips.iter().map(|clip| {
            json!({
                "name": clip.name,
                "role": clip.role,
                "speed_mps": clip.velocity.length(),
                "direction_deg": direction_deg(clip.velocity),
                "reason": clip.reason,
            })
        });
        let stride = |(stride, played_mps): (&Stride, &f32)| {
            json!({
                "name": stride.name,
                "clip": stride.source,
                "is_cut": stride.is_cut(),
                "start_s": stride.start_s,
                "end_s": stride.end_s,
                "start_phase": stride.start_phase,
                "reversed": stride.filled.is_some_and(|filled| filled.reversed),
                "duration_s": stride.duration_s,
                "cycle_offset": stride.cycle_offset,
                "right_mps": stride.velocity.x,
                "forward_mps": stride.velocity.y,
                "played_mps": played_mps,
            })
        };
        let strides = loco.strides.iter().zip(&loco.map.stride_speeds_mps).map(stride);
        json!({
            "blend": loco.blend,
            "ahead": (loco.ahead * loco.root_scale).normalize(),
            "posed_bones": Vec::from_iter(self.chains.bones()),
            "legs": Vec::from_iter(legs),
            "clips": Vec::from_iter(clips),
            "strides": Vec::from_iter(strides),
            "slowest_mps": loco.map.speeds_mps.first(),
            "fastest_mps": loco.map.speeds_mps.last(),
            "measured_on": loco.map.measured_on,
            "tuning": loco.tuning,
        })
    }
}
