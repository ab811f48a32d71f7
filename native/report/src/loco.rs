//! What baking and measuring Loco found, by name instead of by index.

use rigforge_loco::Profile;
use rigforge_loco::map::MeasuredOn;
use rigforge_loco::measure::Measured;
use rigforge_loco::profile::{Blend, direction_deg};
use rigforge_loco::settings::Role;
use serde::Serialize;

/// The result of `rigforge loco`.
#[derive(Clone, Debug, Serialize)]
pub struct LocoReport {
    pub(crate) clips: Vec<ClipRow>,
    pub(crate) strides: Vec<StrideRow>,
    pub(crate) blend: Blend,
    /// Between the clips' own directions, each clockwise from one side to the other.
    #[serde(rename = "gaps_deg")]
    pub(crate) gaps: Vec<[f32; 2]>,
    #[serde(flatten)]
    pub(crate) measured: Measured,
    /// Where the figures come from, so that none is taken for Unity's.
    measured_in: &'static str,
    map_measured_on: MeasuredOn,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ClipRow {
    pub(crate) name: String,
    pub(crate) role: Role,
    /// 0 where no stride was found.
    pub(crate) speed_mps: f32,
    pub(crate) direction_deg: f32,
    pub(crate) reason: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct StrideRow {
    pub(crate) name: String,
    pub(crate) clip: String,
    pub(crate) mirrored: bool,
    /// Made for a direction that no clip has.
    pub(crate) filled: bool,
    pub(crate) travels: bool,
    pub(crate) start_s: f32,
    pub(crate) duration_s: f32,
    pub(crate) speed_mps: f32,
    pub(crate) direction_deg: f32,
    pub(crate) loop_error_mm: f32,
}

impl LocoReport {
    /// Describes a profile and its measurement.
    pub fn new(profile: &Profile, measured: Measured) -> Self {
        let clips = profile.clips.iter().map(|clip| ClipRow {
            name: clip.name.clone(),
            role: clip.role,
            speed_mps: clip.velocity.length(),
            direction_deg: direction_deg(clip.velocity),
            reason: clip.reason.clone(),
        });
        let strides = profile.strides.iter().map(|stride| StrideRow {
            name: stride.name.clone(),
            clip: profile.clips[stride.source].name.clone(),
            mirrored: stride.mirrored,
            filled: stride.filled.is_some(),
            travels: stride.travels,
            start_s: stride.start_s,
            duration_s: stride.duration_s,
            speed_mps: stride.velocity.length(),
            direction_deg: direction_deg(stride.velocity),
            loop_error_mm: stride.loop_error_mm,
        });
        Self {
            clips: clips.collect(),
            strides: strides.collect(),
            blend: profile.blend,
            gaps: profile.gaps_deg(),
            measured,
            measured_in: "rust",
            map_measured_on: profile.map.measured_on,
        }
    }
}
