//! How another file's skeleton differs from the character's: in size, units and bone axes.

use glam::{Affine3A, Vec3, Vec3A};
use rigforge_rig::{Diagnostic, Result, Rig};

use super::pairing;

/// Two bones are as long as each other within this share, and point alike within this sine.
const SAME_LENGTH: f32 = 0.02;
const SAME_DIRECTION: f32 = 0.35;

pub(super) struct Fit {
    /// For each of the other's bones.
    own_bones: Vec<Option<usize>>,
    /// For each of the other's bones, from its pair's space to its own.
    pub(super) axes: Vec<Affine3A>,
    /// The character's local units in one of the other's.
    pub(super) unit: f32,
    /// Whether `axes` only change the unit.
    pub(super) same_axes: bool,
    pub(super) same_lengths: bool,
}

/// From a paired bone to the paired bone below it, at rest.
struct Limb {
    in_model: Vec3A,
    /// In the upper bone's space, where no pose changes it.
    on_bone: Vec3A,
}

impl Fit {
    /// Also brings `other` to the size of `own`.
    pub(super) fn find(own: &Rig, other: &mut Rig) -> Result<(Self, Vec<Diagnostic>)> {
        let mismatch = |cause: String| {
            Diagnostic::new(
                "skeleton-mismatch",
                cause,
                format!("Export it from the skeleton of {}, or retarget it first", own.name),
            )
        };
        let own_bones = pairing::pair(&own.skeleton, &other.skeleton).ok_or_else(|| {
            let (theirs, ours) = (other.skeleton.joint_count(), own.skeleton.joint_count());
            let name = &own.name;
            mismatch(format!("Its skeleton ({theirs} bones) is not that of {name} ({ours} bones)"))
        })?;

        let length_ratio = |ours: Vec3A, theirs: Vec3A| ours.length() / theirs.length();
        let size =
            median(&limbs(own, other, &own_bones), |a, b| length_ratio(a.in_model, b.in_model));
        let size = size.filter(|size| (size - 1.0).abs() > SAME_LENGTH);
        size.inspect(|&size| other.resize(size));
        let limbs = limbs(own, other, &own_bones);
        let turn = |ours: Vec3A, theirs: Vec3A| ours.normalize().distance(theirs.normalize());
        let agree = |part: fn(&Limb) -> Vec3A| {
            let turns = limbs.iter().map(|(ours, theirs)| turn(part(ours), part(theirs)));
            4 * turns.filter(|&turn| turn > SAME_DIRECTION).count() <= limbs.len()
        };
        let same_axes = agree(|limb| limb.on_bone);
        if !same_axes && !agree(|limb| limb.in_model) {
            let cause = "Its bones have other axes than the character's, and another rest pose too";
            return Err(mismatch(cause.to_owned()));
        }
        let stretch = |a: &Limb, b: &Limb| length_ratio(a.in_model, b.in_model);
        let unequal = limbs.iter().filter(|(a, b)| (stretch(a, b) - 1.0).abs() > SAME_LENGTH);
        let same_lengths = 4 * unequal.count() <= limbs.len();
        let unit = median(&limbs, |a, b| length_ratio(a.on_bone, b.on_bone) / stretch(a, b));
        let unit = unit.unwrap_or(1.0);

        let (own_rest, other_rest) = (own.skeleton.rest_pose(), other.skeleton.rest_pose());
        let axes = own_bones.iter().zip(&other_rest).map(|(&pair, theirs)| match pair {
            Some(pair) if !same_axes => Affine3A {
                matrix3: theirs.matrix3.inverse() * own_rest[pair].matrix3,
                translation: Vec3A::ZERO,
            },
            _ => Affine3A::from_scale(Vec3::splat(unit.recip())),
        });
        let fit = Self { axes: axes.collect(), own_bones, unit, same_axes, same_lengths };
        let warning = (size.is_some() || !same_lengths).then(|| {
            Diagnostic::new(
                "skeleton-differs",
                format!(
                    "Its bones have other lengths than those of {}, and it was scaled by {:.3}",
                    own.name,
                    size.unwrap_or(1.0)
                ),
                "Export it from the same skeleton if hands and feet must land exactly",
            )
        });
        Ok((fit, warning.into_iter().collect()))
    }

    pub(super) fn own_bone(&self, other_bone: usize) -> Option<usize> {
        self.own_bones[other_bone]
    }

    /// The other's bone, then the character's.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.own_bones.iter().enumerate().filter_map(|(from, &to)| Some((from, to?)))
    }
}

/// Each limb that has a length, as the character has it and as the other file has it.
fn limbs(own: &Rig, other: &Rig, pairs: &[Option<usize>]) -> Vec<(Limb, Limb)> {
    let (own_rest, other_rest) = (own.skeleton.rest_pose(), other.skeleton.rest_pose());
    let limb = |rest: &[Affine3A], upper: usize, lower: usize| {
        let in_model = rest[lower].translation - rest[upper].translation;
        let on_bone = rest[upper].matrix3.inverse() * in_model;
        let has_length = in_model.length() > 1e-4 * rest[lower].translation.length();
        (has_length && on_bone.is_finite()).then_some(Limb { in_model, on_bone })
    };
    let both = |lower: usize| {
        let upper = pairing::above(&other.skeleton, lower, |bone| pairs[bone].is_some())?;
        limb(&own_rest, pairs[upper]?, pairs[lower]?).zip(limb(&other_rest, upper, lower))
    };
    (0..pairs.len()).filter_map(both).collect()
}

fn median(limbs: &[(Limb, Limb)], measure: impl Fn(&Limb, &Limb) -> f32) -> Option<f32> {
    let mut values: Vec<f32> = limbs.iter().map(|(ours, theirs)| measure(ours, theirs)).collect();
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
