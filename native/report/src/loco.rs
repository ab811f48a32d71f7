//! What baking and measuring Loco found, by name instead of by index.

use rigforge_loco::Profile;
use rigforge_loco::map::MeasuredOn;
use rigforge_loco::measure::Measured;
use rigforge_loco::profile::{Blend, Leg, Stride, direction_deg};
use rigforge_loco::settings::Role;
use rigforge_rig::Skeleton;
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
    pub(crate) reversed: bool,
    pub(crate) turned_deg: f32,
    /// Whether the clip's travel was taken out.
    pub(crate) travels: bool,
    /// What was cut from the clip. The end lies past the clip's own where a loop's seam is crossed.
    pub(crate) start_s: f32,
    pub(crate) end_s: f32,
    pub(crate) start_phase: f32,
    pub(crate) cycle_offset: f32,
    pub(crate) plants: Vec<PlantRow>,
    pub(crate) duration_s: f32,
    pub(crate) speed_mps: f32,
    pub(crate) direction_deg: f32,
    pub(crate) loop_error_mm: f32,
}

/// In the stride's own time. A foot that is down over the seam lifts before it lands.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PlantRow {
    foot: String,
    lands_s: f32,
    lifts_s: f32,
}

impl PlantRow {
    fn all_of(stride: &Stride, legs: &[Leg], skeleton: &Skeleton) -> Vec<Self> {
        let plants = stride.plants.iter().zip(legs).map(|(phases, leg)| {
            let [lands_s, lifts_s] = phases.map(|phase| phase.rem_euclid(1.0) * stride.duration_s);
            Self { foot: skeleton.bones[leg.foot].name.clone(), lands_s, lifts_s }
        });
        plants.collect()
    }
}

impl LocoReport {
    /// Describes a profile and its measurement.
    pub fn new(skeleton: &Skeleton, profile: &Profile, measured: Measured) -> Self {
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
            reversed: stride.filled.is_some_and(|filled| filled.reversed),
            turned_deg: stride.filled.map_or(0.0, |filled| filled.turned_deg),
            travels: stride.travels,
            start_s: stride.start_s,
            end_s: stride.end_s,
            start_phase: stride.start_phase,
            cycle_offset: stride.cycle_offset,
            plants: PlantRow::all_of(stride, &profile.legs, skeleton),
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
