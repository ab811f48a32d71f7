//! The Loco section of a profile. Lengths are metres in model space, unless they are on a bone.

use glam::{Affine3A, Vec2, Vec3, Vec3A, Vec4};
use rigforge_rig::{Diagnostic, Result, Skeleton};
use serde::{Deserialize, Serialize};

use crate::map::SpeedMap;
use crate::maths::bearing;
use crate::settings::{Role, Tuning};

/// The most legs that a character may have.
pub(crate) const MAX_LEGS: usize = 4;
/// The most points that stand for one sole.
pub(crate) const MAX_SOLE_POINTS: usize = 32;
/// Thigh, shin, foot and toe.
pub(crate) const BONES_PER_LEG: usize = 4;
/// No blend covers the directions in a wider gap well.
pub(crate) const WIDE_GAP_DEG: f32 = 100.0;
/// Strides whose speeds are within this ratio are one gait.
pub(crate) const ONE_GAIT: f32 = 1.7;

/// All that the runtime needs of one character, and what became of each clip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The level direction that the character faces.
    pub ahead: Vec3,
    /// The height at which its clips stand.
    pub floor_m: f32,
    /// From model space to the space of an engine's root, along each axis. X is negative in Unity.
    pub root_scale: Vec3,
    /// The bone that carries the trunk and the thighs.
    pub pelvis: usize,
    /// The first is the left one, on whose plant every stride starts.
    pub legs: Vec<Leg>,
    /// One for each clip of the rig.
    pub clips: Vec<Clip>,
    /// The children of the blend, slowest first.
    pub strides: Vec<Stride>,
    /// Which kind of blend tree plays them.
    pub blend: Blend,
    /// What that blend really does.
    pub map: SpeedMap,
    /// From the settings.
    pub tuning: Tuning,
}

/// A kind of blend tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    /// On speed.
    #[serde(rename = "1d")]
    Speed,
    /// Freeform directional, on the velocity to the right and ahead.
    #[serde(rename = "2d")]
    Directional,
}

/// A leg as two bones and a foot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    /// Starts at the hip joint.
    pub thigh: usize,
    /// Starts at the knee.
    pub shin: usize,
    /// Starts at the ankle. It need not be the shin's child.
    pub foot: usize,
    /// The foot again, where it does not bend.
    pub toe: usize,
    /// Where the shin ends, in its own space.
    pub ankle_on_shin: Vec3,
    /// The way that the shin folds, in the thigh's space. It decides while the leg is straight.
    pub fold_on_thigh: Vec3,
    /// The points that can be the foot's lowest.
    pub sole: Vec<SolePoint>,
}

/// A point that follows the foot, the toe and the shin, as skin does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SolePoint {
    /// For the foot, the toe and the shin: the point in that bone's space times the bone's weight,
    /// and the weight.
    pub pulls: [Vec4; 3],
}

/// The poses of [`Leg::sole_bones`].
pub(crate) type SoleBones = [Affine3A; 3];

/// What a clip was found to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// As in the rig.
    pub name: String,
    /// After the user's choices.
    pub role: Role,
    /// To the right and ahead. Zero where no stride was found.
    pub velocity: Vec2,
    /// Why it is left out.
    pub reason: Option<String>,
}

/// One cycle of a clip, in place, from a plant of the left foot to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stride {
    /// Of the new clip.
    pub name: String,
    /// Index into [`Profile::clips`].
    pub source: usize,
    /// Whether it is the source's mirror image.
    pub mirrored: bool,
    /// Whether the source moves through the world.
    pub travels: bool,
    /// Set if no clip goes this way. The source is then the clip that it is most like.
    pub filled: Option<Filled>,
    /// In the source.
    pub start_s: f32,
    /// Past the source's own end where it runs over the seam of a loop.
    pub end_s: f32,
    /// The new clip begins this share into that range, and goes round: a mirror image starts on
    /// the source's right plant, and a reversed stride runs backwards from a lift.
    pub start_phase: f32,
    /// In the blend it plays this share of a cycle ahead, so that all strides are in the middle of
    /// a stance together.
    pub cycle_offset: f32,
    /// Of the new clip.
    pub duration_s: f32,
    /// To the right and ahead: its place in the blend.
    pub velocity: Vec2,
    /// How far a joint was from closing the loop, before that was spread over the stride.
    pub loop_error_mm: f32,
    /// For each leg, when its foot lands and lifts, in strides. It may lift past 1.
    pub plants: Vec<[f32; 2]>,
}

/// How a stride was made, from its source's stride or that one's mirror image, for a direction
/// that the blend lacked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filled {
    /// Whether that is played backwards.
    pub reversed: bool,
    /// How far its steps were then turned to the right.
    pub turned_deg: f32,
}

impl Stride {
    /// Whether it is a stretch of its source as that stands: neither mirrored nor filled in.
    pub fn is_cut(&self) -> bool {
        !self.mirrored && self.filled.is_none()
    }

    /// Whether it was filled in to go the way of this unit vector.
    pub(crate) fn fills(&self, way: Vec2) -> bool {
        self.filled.is_some() && self.velocity.normalize().distance(way) < 0.01
    }

    /// The mean phase of the middles of its plants.
    pub(crate) fn mid_stance(&self) -> f32 {
        let middles = self.plants.iter().map(|&[lands, lifts]| lands.midpoint(lifts));
        middles.sum::<f32>() / self.plants.len() as f32
    }
}

/// In degrees: 0 is ahead, +90 to the character's right, and straight back is +180.
pub fn direction_deg(velocity: Vec2) -> f32 {
    let degrees = bearing(velocity).to_degrees();
    if degrees < -179.5 { 180.0 } else { degrees + 0.0 }
}

impl SolePoint {
    #[inline]
    pub(crate) fn posed(&self, bones: &SoleBones) -> Vec3 {
        let pulled = |bone: usize| {
            let (pose, pull) = (&bones[bone], self.pulls[bone]);
            pose.matrix3 * Vec3A::from_vec4(pull) + pose.translation * pull.w
        };
        (pulled(0) + pulled(1) + pulled(2)).into()
    }
}

impl Leg {
    /// In the order of the runtime's poses.
    pub fn bones(&self) -> [usize; BONES_PER_LEG] {
        [self.thigh, self.shin, self.foot, self.toe]
    }

    /// The bones that move the sole.
    pub(crate) fn sole_bones(&self) -> [usize; 3] {
        [self.foot, self.toe, self.shin]
    }

    /// Where the point of the sole that is lowest between two poses is in each.
    #[inline]
    pub(crate) fn tread(&self, before: &SoleBones, after: &SoleBones) -> [Vec3; 2] {
        let row = |b: &Affine3A| Vec4::new(b.x_axis.y, b.y_axis.y, b.z_axis.y, b.translation.y);
        let rows: [Vec4; 3] = std::array::from_fn(|bone| row(&before[bone]) + row(&after[bone]));
        let mut lowest = (f32::MAX, &self.sole[0]);
        for point in &self.sole {
            let [foot, toe, shin] = point.pulls;
            let height = (rows[0] * foot + rows[1] * toe + rows[2] * shin).element_sum();
            if height < lowest.0 {
                lowest = (height, point);
            }
        }
        [lowest.1.posed(before), lowest.1.posed(after)]
    }
}

impl Profile {
    /// The bones whose poses the lock and the survey take: the pelvis, then [`Leg::bones`] of
    /// each leg.
    pub fn bones(&self) -> Vec<usize> {
        std::iter::once(self.pelvis).chain(self.legs.iter().flat_map(Leg::bones)).collect()
    }

    /// The length of [`Profile::bones`].
    pub(crate) fn bone_count(&self) -> usize {
        1 + BONES_PER_LEG * self.legs.len()
    }

    /// The clip that plays while the character stands.
    pub fn standing(&self) -> Option<usize> {
        self.clips.iter().position(|clip| clip.role == Role::Standing)
    }

    /// The wide gaps between the directions of the clips and their mirror images, each from one
    /// side clockwise to the other, in degrees. Filled strides do not count.
    pub fn gaps_deg(&self) -> Vec<[f32; 2]> {
        let given = self.strides.iter().filter(|stride| stride.filled.is_none());
        let mut directions = Vec::from_iter(given.map(|stride| direction_deg(stride.velocity)));
        directions.sort_by(f32::total_cmp);
        let last = directions.len().saturating_sub(1);
        let gaps = directions.iter().enumerate().filter_map(|(index, &from)| {
            let (to, round) =
                if index == last { (directions[0], 360.0) } else { (directions[index + 1], 0.0) };
            (to + round - from > WIDE_GAP_DEG).then_some([from, to])
        });
        gaps.filter(|_| self.blend == Blend::Directional).collect()
    }

    /// Checks all that the runtime relies on.
    pub fn validate(&self, skeleton: &Skeleton) -> Result<()> {
        match self.fault(skeleton.bones.len()) {
            Some(fault) => {
                Err(Diagnostic::profile_damaged(format!("The Loco section has {fault}")))
            }
            None => Ok(()),
        }
    }

    fn fault(&self, bone_count: usize) -> Option<&'static str> {
        let is_sound_leg = |leg: &Leg| {
            let is_sound = |point: &SolePoint| point.pulls.iter().all(|pull| pull.length() < 1e9);
            (leg.ankle_on_shin + leg.fold_on_thigh).is_finite()
                && (1..=MAX_SOLE_POINTS).contains(&leg.sole.len())
                && leg.sole.iter().all(is_sound)
        };
        let is_sound_stride = |stride: &Stride| {
            stride.source < self.clips.len()
                && stride.duration_s.is_normal()
                && stride.duration_s > 0.0
                && (0.0..=1.0).contains(&stride.cycle_offset)
                && stride.velocity.length().is_normal()
        };
        if !self.ahead.is_normalized() || self.ahead.y != 0.0 || !self.floor_m.is_finite() {
            Some("no valid facing or floor")
        } else if !self.root_scale.to_array().iter().all(|scale| scale.is_normal()) {
            Some("no valid scale")
        } else if !(2..=MAX_LEGS).contains(&self.legs.len()) || !self.legs.iter().all(is_sound_leg)
        {
            Some("no valid legs")
        } else if self.bones().iter().any(|&bone| bone >= bone_count) {
            Some("a bone that the skeleton lacks")
        } else if self.strides.is_empty() || !self.strides.iter().all(is_sound_stride) {
            Some("no valid strides")
        } else if self.tuning.validate().is_err() {
            Some("a setting out of range")
        } else {
            let has_all_strides = self.map.stride_speeds_mps.len() == self.strides.len();
            (!has_all_strides || !self.map.is_sound()).then_some("no valid speed map")
        }
    }
}
