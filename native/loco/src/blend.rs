//! Our model of a Unity blend tree: children share normalised time, lengths and local transforms
//! are averaged by weight, and 2D weights are Johansen's polar gradient bands ("Automated
//! Semi-Procedural Animation for Character Locomotion", 2009). That Unity does just this is
//! unconfirmed, which is why its own Animator plays the survey there.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};
use rigforge_rig::{Clip, Skeleton, Transform};

use crate::map::SAMPLES;
use crate::maths::{bearing, wrapped};
use crate::profile::{Blend, Profile};
use crate::runtime::Pose;

/// How much more an angle counts than a difference in speed.
const ANGLE_WEIGHT: f32 = 2.0;

/// Plays a blend of clips.
#[derive(Clone, Debug)]
pub struct Player<'a> {
    skeleton: &'a Skeleton,
    blend: Blend,
    children: Vec<Child<'a>>,
}

/// A clip in a blend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child<'a> {
    pub(crate) place: Vec2,
    pub(crate) clip: &'a Clip,
    /// It plays this share of a cycle ahead of the blend.
    pub(crate) cycle_offset: f32,
}

impl<'a> Child<'a> {
    pub(crate) fn new(place: Vec2, clip: &'a Clip) -> Self {
        Self { place, clip, cycle_offset: 0.0 }
    }
}

/// A blend at one value of its parameters.
#[derive(Clone, Debug)]
pub struct Mix<'a> {
    skeleton: &'a Skeleton,
    parts: Vec<(f32, Child<'a>)>,
}

impl<'a> Player<'a> {
    /// Plays the strides that were baked with `profile`.
    pub fn new(skeleton: &'a Skeleton, profile: &Profile, strides: &'a [Clip]) -> Self {
        let children = profile.strides.iter().zip(strides).map(|(stride, clip)| Child {
            cycle_offset: stride.cycle_offset,
            ..Child::new(stride.velocity, clip)
        });
        Self::with_children(skeleton, profile.blend, children.collect())
    }

    pub(crate) fn with_children(
        skeleton: &'a Skeleton,
        blend: Blend,
        children: Vec<Child<'a>>,
    ) -> Self {
        Self { skeleton, blend, children }
    }

    /// Sets the parameters: to the right and ahead. A 1D blend takes their length.
    pub fn at(&self, parameters: Vec2) -> Mix<'a> {
        let weight = |own: &Child| {
            let others = self.children.iter().filter(|other| other.place != own.place);
            others
                .map(|other| self.band(own.place, other.place, parameters))
                .fold(1.0, f32::min)
                .max(0.0)
        };
        let weights: Vec<f32> = self.children.iter().map(weight).collect();
        let sum: f32 = weights.iter().sum();
        let share = |weight: f32| if sum > 0.0 { weight / sum } else { 1.0 / weights.len() as f32 };
        let parts = weights.iter().zip(&self.children).map(|(&w, child)| (share(w), *child));
        Mix { skeleton: self.skeleton, parts: parts.filter(|part| part.0 > 0.0).collect() }
    }

    /// Falls from 1 at `own` to 0 at `other`.
    fn band(&self, own: Vec2, other: Vec2, at: Vec2) -> f32 {
        let angle = |from, to| ANGLE_WEIGHT * wrapped(bearing(to) - bearing(from));
        let (to_other, to_point) = match self.blend {
            Blend::Speed => (0.0, 0.0),
            Blend::Directional if own == Vec2::ZERO => (0.0, angle(other, at)),
            Blend::Directional if other == Vec2::ZERO => (0.0, angle(own, at)),
            // Opposite children are as far apart either way round.
            Blend::Directional if own.normalize().dot(other.normalize()) < -0.999 => {
                (angle(own, other).abs(), angle(own, at).abs())
            }
            Blend::Directional => (angle(own, other), angle(own, at)),
        };
        let mean_speed = 0.5 * (own.length() + other.length());
        let faster = |point: Vec2| (point.length() - own.length()) / mean_speed;
        let span = Vec2::new(to_other, faster(other));
        1.0 - Vec2::new(to_point, faster(at)).dot(span) / span.length_squared().max(1e-12)
    }
}

impl Mix<'_> {
    /// Of one cycle, at a rate of 1.
    pub fn duration_s(&self) -> f32 {
        self.parts.iter().map(|(weight, child)| weight * child.clip.duration_s).sum()
    }

    /// Every bone in model space, `phase` cycles from the start.
    pub fn pose(&self, phase: f32) -> Vec<Affine3A> {
        self.skeleton.model_pose(|bone| self.local(bone, phase))
    }

    /// The poses that a [`Survey`](crate::map::Survey) is told.
    pub fn answer(&self, profile: &Profile) -> Vec<Pose> {
        let bones = profile.bones();
        let is_wanted = self.skeleton.all_above(bones.iter().copied());
        let poses = (0..SAMPLES).flat_map(|sample| {
            let pose = self.partial_pose(sample as f32 / SAMPLES as f32, &is_wanted);
            bones.iter().map(move |&bone| Pose::from(pose[bone]))
        });
        poses.collect()
    }

    /// The same for the bones that `is_wanted`, which must include their parents.
    pub(crate) fn partial_pose(&self, phase: f32, is_wanted: &[bool]) -> Vec<Affine3A> {
        self.skeleton.model_pose(|bone| match is_wanted[bone] {
            true => self.local(bone, phase),
            false => Transform::IDENTITY,
        })
    }

    fn local(&self, bone: usize, phase: f32) -> Transform {
        let (mut translation, mut rotation, mut scale) = (Vec3::ZERO, Vec4::ZERO, Vec3::ZERO);
        for &(weight, Child { clip, cycle_offset, .. }) in &self.parts {
            let phase = phase + cycle_offset;
            let local = clip.local(self.skeleton, bone, (phase - phase.floor()) * clip.duration_s);
            let turn = Vec4::from(local.rotation);
            translation += local.translation * weight;
            rotation += turn * if rotation.dot(turn) < 0.0 { -weight } else { weight };
            scale += local.scale * weight;
        }
        Transform { translation, rotation: Quat::from_vec4(rotation.normalize_or(Vec4::W)), scale }
    }
}
