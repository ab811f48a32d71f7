//! Posing a striker's chain of bones from the baked clips, at four moments at once.

use glam::{Quat, Vec3};
use rigforge_rig::{Skeleton, Transform};

use super::lanes::{Affinex4, Quatx4, Vec3x4, f32x4, splat};
use super::mask::Masks;
use crate::profile::Motion;

/// A bone's local transform, packed for loading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    /// On the same side of the sphere as the key before it.
    rotation: f32x4,
    /// The fourth number is the [`ease`] towards the next key.
    translation: f32x4,
    scale: f32x4,
}

impl Key {
    fn new(Transform { translation, rotation, scale }: Transform, ease: f32) -> Self {
        Self {
            rotation: rotation.to_array().into(),
            translation: translation.extend(ease).to_array().into(),
            scale: scale.extend(0.0).to_array().into(),
        }
    }
}

/// The strength of the bend in time that makes a straight line between two rotations turn at an
/// even rate, as a slerp does. It is the series of `tan(u·θ/4) / tan(θ/4)` up to its second term.
pub(super) fn ease(from: Quat, to: Quat) -> f32 {
    let cosine = from.dot(to).abs().min(1.0);
    (1.0 - cosine) / (1.0 + cosine) / 6.0
}

#[inline(always)]
pub(super) fn eased(share: f32x4, ease: f32) -> f32x4 {
    let centred = share + share - f32x4::ONE;
    share + centred * (centred * centred - f32x4::ONE) * ease
}

/// One bone of a chain.
#[derive(Debug)]
pub(super) struct Link {
    bone: u32,
    /// Its place in each row of keys.
    column: usize,
    rest: Key,
}

impl Link {
    pub(super) fn new(skeleton: &Skeleton, bone: usize, column: usize) -> Self {
        Self { bone: bone as u32, column, rest: Key::new(skeleton.bones[bone].rest, 0.0) }
    }
}

/// A clip's keys: a row for each time, a column for each bone of any chain.
#[derive(Debug)]
pub(super) struct ClipKeys {
    pub(super) times_s: Vec<f32>,
    columns: usize,
    keys: Vec<Key>,
    /// How far the clip carries the character from its first key to its last.
    pub(super) travel: Vec3,
}

impl ClipKeys {
    pub(super) fn new(skeleton: &Skeleton, bones: &[usize], motion: &Motion) -> Self {
        let rows = motion.times_s.0.len();
        let mut motion_of = vec![None; skeleton.bones.len()];
        motion.bones.iter().rev().for_each(|keyed| motion_of[keyed.bone] = Some(keyed));
        let local = |bone: usize, row: usize| {
            motion_of[bone].map_or(skeleton.bones[bone].rest, |keyed| keyed.key(row.min(rows - 1)))
        };
        let mut keys: Vec<Key> = Vec::with_capacity((rows + 1) * bones.len());
        // The last row is there twice, so that every row has a next one.
        for row in 0..=rows {
            for &bone in bones {
                let mut key = local(bone, row);
                let previous = keys.len().checked_sub(bones.len()).map(|at| keys[at].rotation);
                if previous.is_some_and(|q| Quat::from_array(q.to_array()).dot(key.rotation) < 0.0)
                {
                    key.rotation = -key.rotation;
                }
                keys.push(Key::new(key, ease(key.rotation, local(bone, row + 1).rotation)));
            }
        }
        let [first, last] = [0, rows].map(|row| skeleton.model_pose(|bone| local(bone, row)));
        let shifts = bones.iter().map(|&bone| last[bone].translation - first[bone].translation);
        let travel = shifts.map(Vec3::from).find(|shift| shift.length() > 1e-4).unwrap_or_default();
        Self { times_s: motion.times_s.0.clone(), columns: bones.len(), keys, travel }
    }

    /// The keys on either side of `inside_s`, and how far between them each of `times_s` lies.
    #[inline]
    pub(super) fn between(&self, inside_s: f32, times_s: f32x4) -> (&[Key], f32x4) {
        let row = self.times_s.partition_point(|&key_s| key_s <= inside_s).saturating_sub(1);
        let shares = match self.times_s[row..] {
            [from_s, to_s, ..] => (times_s - from_s) / splat(to_s - from_s),
            _ => f32x4::ZERO,
        };
        (&self.keys[row * self.columns..][..2 * self.columns], super::lanes::clamp_to_unit(shares))
    }
}

/// One playing clip over one piece of a frame.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    /// Two rows of keys, or none for a clip that the profile does not have.
    pub(super) rows: &'a [Key],
    pub(super) shares: f32x4,
    pub(super) weights: f32x4,
    pub(super) layer: u32,
    pub(super) mask: u32,
    /// The travel of the laps that a looping clip has finished within this frame.
    pub(super) carried: Vec3,
}

/// Local transforms, or a weighted sum of them.
#[derive(Clone, Copy, Default)]
struct Local {
    rotation: Quatx4,
    translation: Vec3x4,
    scale: Vec3x4,
}

impl Local {
    #[inline(always)]
    fn of_key(key: &Key) -> Self {
        Self {
            rotation: Quatx4::splat_packed(key.rotation),
            translation: Vec3x4::splat_packed(key.translation),
            scale: Vec3x4::splat_packed(key.scale),
        }
    }

    #[inline(always)]
    fn of_sample(sample: &Sample, link: &Link) -> Self {
        let (row, next_row) = sample.rows.split_at(sample.rows.len() / 2);
        let (key, next) = (&row[link.column], &next_row[link.column]);
        let from = Self::of_key(key);
        let turn = Quatx4::splat_packed(next.rotation - key.rotation);
        let shift = Vec3x4::splat_packed(next.translation - key.translation);
        Self {
            rotation: from.rotation.plus(turn, eased(sample.shares, key.translation.as_array()[3])),
            translation: from.translation + shift * sample.shares,
            scale: from.scale + Vec3x4::splat_packed(next.scale - key.scale) * sample.shares,
        }
    }

    #[inline(always)]
    fn add(&mut self, other: &Self, weights: f32x4) {
        let agreeing = weights.flipsign(self.rotation.dot(other.rotation) + f32x4::ZERO);
        let per_length = f32x4::ONE / other.rotation.dot(other.rotation).sqrt();
        self.rotation = self.rotation.plus(other.rotation, agreeing * per_length);
        self.translation = self.translation + other.translation * weights;
        self.scale = self.scale + other.scale * weights;
    }

    #[inline(always)]
    fn matrix(&self) -> Affinex4 {
        Affinex4::from_parts(self.scale, self.rotation, self.translation)
    }
}

/// The chain's last bone in the space of the character's root. `samples` go from the top layer
/// down, and whatever weight they leave goes to the rest pose.
pub(super) fn pose(chain: &[Link], samples: &[Sample], masks: &Masks) -> Affinex4 {
    match samples {
        [only] if only.mask == 0 && only.weights == f32x4::ONE && !only.rows.is_empty() => {
            compose(chain, Vec3x4::splat(only.carried), |link| Local::of_sample(only, link))
        }
        _ => {
            let mut carried = Vec3x4::default();
            for_each_share(samples, masks, chain[0].bone, |sample, weights| {
                carried = carried + Vec3x4::splat(sample.carried) * weights;
            });
            compose(chain, carried, |link| blend(link, samples, masks))
        }
    }
}

#[inline(always)]
fn compose(chain: &[Link], carried: Vec3x4, local: impl Fn(&Link) -> Local) -> Affinex4 {
    let mut pose = local(&chain[0]).matrix();
    pose.position = pose.position + carried;
    chain[1..].iter().fold(pose, |parent, link| parent.times(&local(link).matrix()))
}

#[inline(always)]
fn blend(link: &Link, samples: &[Sample], masks: &Masks) -> Local {
    let mut sum = Local::default();
    let mut unclaimed = f32x4::ONE;
    for_each_share(samples, masks, link.bone, |sample, weights| {
        if !sample.rows.is_empty() {
            sum.add(&Local::of_sample(sample, link), weights);
            unclaimed -= weights;
        }
    });
    if unclaimed.simd_gt(splat(1e-5)).any() {
        sum.add(&Local::of_key(&link.rest), unclaimed.fast_max(f32x4::ZERO));
    }
    sum
}

/// Gives each sample that moves `bone` its weight there, after the layers above have had theirs.
#[inline(always)]
fn for_each_share(
    samples: &[Sample],
    masks: &Masks,
    bone: u32,
    mut take: impl FnMut(&Sample, f32x4),
) {
    let (mut layer, mut for_layer, mut left) = (u32::MAX, f32x4::ONE, f32x4::ONE);
    for sample in samples.iter().filter(|sample| masks.contains(sample.mask, bone)) {
        if sample.layer != layer {
            (layer, for_layer) = (sample.layer, left);
        }
        let weights = (sample.weights * for_layer).fast_min(left);
        if weights.simd_gt(f32x4::ZERO).any() {
            left -= weights;
            take(sample, weights);
        }
    }
}
