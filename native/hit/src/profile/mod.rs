//! What baking leaves for the runtime: the Hit section of a character's profile.

mod motion;

use rigforge_rig::limits::POSES;
use rigforge_rig::{Capsule, Diagnostic, Result, Skeleton};
use serde::{Deserialize, Serialize};

pub use crate::bake::bind::{Bound, ClipLink};
pub use motion::{BoneMotion, Floats, Motion};

/// Strikers are switched by the bits of a 32-bit word.
pub(crate) const MAX_STRIKERS: usize = 32;

/// Strikers, hurtboxes and clips. Bone indices point into the character's skeleton.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// What deals hits.
    pub strikers: Vec<Striker>,
    /// What takes them.
    pub hurtboxes: Vec<Hurtbox>,
    /// How far the whole skin leaves the hurtboxes, over all clips.
    pub skin_outside: SkinOutside,
    /// Every clip, since any may be blended with an attack.
    pub clips: Vec<Clip>,
}

/// What a striker is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StrikerKind {
    /// A mesh, other than a shield.
    Weapon,
    /// A wide, flat mesh in a hand.
    Shield,
    /// A hand with its fingers.
    Fist,
    /// A foot with its toes.
    Foot,
    /// Any other bone with the bones below it: a head, a knee, a tail.
    BodyPart,
}

/// A weapon or body part that deals hits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Striker {
    /// Unique within the profile.
    pub name: String,
    /// What it is.
    pub kind: StrikerKind,
    /// The bone that carries it.
    pub bone: usize,
    /// In the bone's space, extra reach included.
    pub capsules: Vec<Capsule>,
    /// How far 95% of the capsules' surface stays from the shape, before extra reach.
    pub air_p95_mm: f32,
    /// How far a body part's skin leaves the capsules between the frames that they were fitted on.
    pub skin_outside_mm: f32,
}

/// A part of the body that takes hits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hurtbox {
    /// The bone that carries it.
    pub bone: usize,
    /// In the bone's space.
    pub capsule: Capsule,
    /// How far this part's skin leaves the hurtboxes.
    pub skin_outside: SkinOutside,
}

/// Distances from skin to the nearest hurtbox, on every second frame of every clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SkinOutside {
    /// 95% of the skin's area is no farther out.
    pub p95_mm: f32,
    /// 99% is no farther out.
    pub p99_mm: f32,
}

/// One animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// Unique within the profile.
    pub name: String,
    /// Zero for a single pose.
    pub duration_s: f32,
    /// Whether it is marked as an attack.
    pub attack: bool,
    /// What decided that.
    pub marked_by: MarkedBy,
    /// In order of their starts. Only attacks have any.
    pub windows: Vec<Window>,
    /// Present when there are windows.
    pub frame_data: Option<FrameData>,
    /// The bones from the root down to each striker.
    pub motion: Motion,
}

/// What decided whether a clip is an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkedBy {
    /// The settings or the command line.
    User,
    /// It has `hit_on` markers.
    Markers,
    /// A word in its name.
    Name,
    /// Its motion alone.
    Motion,
}

/// A stretch of a clip in which a striker is live.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// Index into [`Profile::strikers`].
    pub striker: usize,
    /// From the start of the clip.
    pub start_s: f32,
    /// Not before `start_s`, nor after the clip's end.
    pub end_s: f32,
}

/// An attack as a fighting game's move list gives it. The three times add up to the clip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameData {
    /// Until the first window opens.
    pub startup_s: f32,
    /// From there until the last one closes.
    pub active_s: f32,
    /// From there to the end.
    pub recovery_s: f32,
    /// The farthest that a live striker gets, on the level, from where the hips began.
    pub reach_m: f32,
}

impl Profile {
    /// Checks everything that the runtime relies on, since a stored profile may have been edited.
    pub fn validate(&self, skeleton: &Skeleton) -> Result<()> {
        let fault = (skeleton.fault())
            .or_else(|| self.fault(skeleton.bones.len()))
            .or_else(|| (self.pose_count(skeleton) > POSES.most).then(|| POSES.cause()));
        fault.map_or(Ok(()), |fault| Err(Diagnostic::profile_damaged(fault)))
    }

    /// The runtime lays out every bone of every chain at every key, whether it moves or not.
    fn pose_count(&self, skeleton: &Skeleton) -> usize {
        let keys: usize = self.clips.iter().map(|clip| clip.motion.times_s.0.len()).sum();
        keys.saturating_mul(skeleton.chains(self.strikers.iter().map(|it| it.bone)).len())
    }

    fn fault(&self, bone_count: usize) -> Option<String> {
        if self.strikers.len() > MAX_STRIKERS {
            return Some(format!("The profile has more than {MAX_STRIKERS} strikers"));
        }
        let is_broken = |striker: &&Striker| {
            striker.bone >= bone_count
                || striker.capsules.is_empty()
                || !striker.capsules.iter().all(Capsule::is_valid)
        };
        if let Some(striker) = self.strikers.iter().find(is_broken) {
            return Some(format!("Striker \"{}\" has no valid bone or capsules", striker.name));
        }
        let is_broken = |part: &Hurtbox| part.bone >= bone_count || !part.capsule.is_valid();
        if let Some(index) = self.hurtboxes.iter().position(is_broken) {
            return Some(format!("Hurtbox {index} has no valid bone or capsule"));
        }
        self.clips.iter().find_map(|clip| {
            let fits = |window: &Window| {
                window.striker < self.strikers.len()
                    && [0.0, window.start_s, window.end_s, clip.duration_s].is_sorted()
            };
            let fault = if !(0.0..=rigforge_rig::MAX_CLIP_S).contains(&clip.duration_s) {
                Some("has no valid length")
            } else if !clip.windows.iter().all(fits) {
                Some("has a window outside it, or for a missing striker")
            } else {
                clip.motion.fault(bone_count, clip.duration_s)
            };
            fault.map(|fault| format!("Clip \"{}\" {fault}", clip.name))
        })
    }
}
