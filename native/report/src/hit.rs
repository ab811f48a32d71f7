//! What baking and measuring Hit found, by name instead of by index.

use rigforge_hit::Profile;
use rigforge_hit::measure::{Measured, TargetHit};
use rigforge_hit::profile::{FrameData, MarkedBy, SkinOutside, StrikerKind};
use rigforge_rig::{Capsule, Skeleton, largest_scale};
use serde::Serialize;

/// The result of `rigforge hit`.
#[derive(Clone, Debug, Serialize)]
pub struct HitReport {
    pub(crate) strikers: Vec<StrikerRow>,
    pub(crate) hurtboxes: Vec<HurtboxRow>,
    pub(crate) skin_outside: SkinOutside,
    pub(crate) clips: Vec<ClipRow>,
    pub(crate) windows: Vec<WindowRow>,
    pub(crate) measured: Vec<Measured>,
    /// Where the figures come from, so that none is taken for Unity's.
    measured_in: &'static str,
    /// Present when targets were given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_hits: Option<Vec<TargetHitRow>>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct StrikerRow {
    pub(crate) name: String,
    pub(crate) kind: StrikerKind,
    pub(crate) bone: String,
    pub(crate) capsules: Vec<CapsuleRow>,
    pub(crate) air_p95_mm: f32,
    pub(crate) skin_outside_mm: f32,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct HurtboxRow {
    pub(crate) bone: String,
    pub(crate) capsule: CapsuleRow,
    pub(crate) skin_outside: SkinOutside,
}

/// A capsule in its bone's space, and its size in the world.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct CapsuleRow {
    #[serde(flatten)]
    on_bone: Capsule,
    pub(crate) length_mm: f32,
    pub(crate) radius_mm: f32,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ClipRow {
    pub(crate) name: String,
    pub(crate) attack: bool,
    pub(crate) marked_by: MarkedBy,
    pub(crate) frame_data: Option<FrameData>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct WindowRow {
    pub(crate) clip: String,
    pub(crate) striker: String,
    pub(crate) start_s: f32,
    pub(crate) end_s: f32,
}

/// A hit on one of the user's targets.
#[derive(Clone, Debug, Serialize)]
pub struct TargetHitRow {
    pub(crate) clip: String,
    pub(crate) striker: String,
    pub(crate) target: usize,
    pub(crate) time_s: f32,
    pub(crate) point: [f32; 3],
    pub(crate) speed_mps: f32,
}

impl HitReport {
    /// Describes a profile, which has not been measured yet.
    pub(crate) fn new(skeleton: &Skeleton, profile: &Profile) -> Self {
        let rest = skeleton.rest_pose();
        let bone_name = |bone: usize| skeleton.bones[bone].name.clone();
        let sized = |bone: usize, on_bone: Capsule| CapsuleRow {
            on_bone,
            length_mm: 1000.0 * on_bone.transformed(&rest[bone]).length(),
            radius_mm: 1000.0 * on_bone.radius * largest_scale(&rest[bone]),
        };
        let strikers = profile.strikers.iter().map(|striker| StrikerRow {
            name: striker.name.clone(),
            kind: striker.kind,
            bone: bone_name(striker.bone),
            capsules: striker
                .capsules
                .iter()
                .map(|&capsule| sized(striker.bone, capsule))
                .collect(),
            air_p95_mm: striker.air_p95_mm,
            skin_outside_mm: striker.skin_outside_mm,
        });
        let hurtboxes = profile.hurtboxes.iter().map(|hurtbox| HurtboxRow {
            bone: bone_name(hurtbox.bone),
            capsule: sized(hurtbox.bone, hurtbox.capsule),
            skin_outside: hurtbox.skin_outside,
        });
        let clips = profile.clips.iter().map(|clip| ClipRow {
            name: clip.name.clone(),
            attack: clip.attack,
            marked_by: clip.marked_by,
            frame_data: clip.frame_data,
        });
        let windows = profile.clips.iter().flat_map(|clip| {
            clip.windows.iter().map(|window| WindowRow {
                clip: clip.name.clone(),
                striker: profile.strikers[window.striker].name.clone(),
                start_s: window.start_s,
                end_s: window.end_s,
            })
        });
        Self {
            strikers: strikers.collect(),
            hurtboxes: hurtboxes.collect(),
            skin_outside: profile.skin_outside,
            clips: clips.collect(),
            windows: windows.collect(),
            measured: Vec::new(),
            measured_in: "rust",
            target_hits: None,
        }
    }
}

impl TargetHitRow {
    /// Names what a replay of one of the profile's clips hit.
    pub fn new(profile: &Profile, TargetHit { target, hit }: &TargetHit) -> Self {
        Self {
            clip: profile.clips[hit.clip as usize].name.clone(),
            striker: profile.strikers[hit.striker as usize].name.clone(),
            target: *target,
            time_s: hit.clip_time_s,
            point: hit.point.to_array(),
            speed_mps: hit.velocity.length(),
        }
    }
}
