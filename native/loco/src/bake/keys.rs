//! Poses as local transforms, and new clips made of them.

use glam::{Affine3A, Quat, Vec3};
use rigforge_rig::{Clip, Curve, Interpolation, Skeleton, Track, Transform};

/// One transform for each bone, relative to its parent.
pub(super) type Locals = Vec<Transform>;

pub(super) fn sample(skeleton: &Skeleton, clip: &Clip, time_s: f32) -> Locals {
    (0..skeleton.bones.len()).map(|bone| clip.local(skeleton, bone, time_s)).collect()
}

/// Applies a rigid motion in model space to `bones`, none of which is below another.
pub(super) fn carry(skeleton: &Skeleton, locals: &mut Locals, bones: &[usize], motion: Affine3A) {
    for &bone in bones {
        let above = skeleton.lineage(bone).skip(1);
        let parent = above.fold(Affine3A::IDENTITY, |below, up| locals[up].to_affine() * below);
        let own = parent.inverse() * motion * parent;
        let local = &mut locals[bone];
        local.translation = own.transform_point3(local.translation);
        local.rotation = (own.to_scale_rotation_translation().1 * local.rotation).normalize();
    }
}

/// Puts each bone that has a place in model space there, at the scale that it has. The others
/// follow their parents.
pub(super) fn place(
    skeleton: &Skeleton,
    locals: &mut Locals,
    place_of: impl Fn(usize) -> Option<Affine3A>,
) {
    let mut pose: Vec<Affine3A> = Vec::with_capacity(locals.len());
    for (index, (bone, local)) in skeleton.bones.iter().zip(locals).enumerate() {
        let parent = bone.parent.map_or(Affine3A::IDENTITY, |parent| pose[parent]);
        if let Some(place) = place_of(index) {
            let unscaled = parent.inverse() * place * Affine3A::from_scale(local.scale.recip());
            let (_, rotation, translation) = unscaled.to_scale_rotation_translation();
            let placed = Transform { translation, rotation: rotation.normalize(), ..*local };
            *local = if placed.is_finite() { placed } else { *local };
        }
        pose.push(parent * local.to_affine());
    }
}

/// Adds a `share` of what it takes to get from `last` to `first`.
pub(super) fn mend(locals: &mut Locals, first: &Locals, last: &Locals, share: f32) {
    for ((local, first), last) in locals.iter_mut().zip(first).zip(last) {
        let turn = Quat::IDENTITY.slerp(first.rotation * last.rotation.inverse(), share);
        local.translation += (first.translation - last.translation) * share;
        local.rotation = (turn * local.rotation).normalize();
        local.scale += (first.scale - last.scale) * share;
    }
}

/// A clip of evenly spaced frames, at least two. What stays at rest has no curve.
pub(super) fn clip(skeleton: &Skeleton, name: String, duration_s: f32, frames: &[Locals]) -> Clip {
    let steps = (frames.len() - 1) as f32;
    let times_s: Vec<f32> = (0..frames.len()).map(|k| duration_s * (k as f32 / steps)).collect();
    fn curve<T>(times_s: &[f32], values: Vec<T>, rests: impl Fn(&T) -> bool) -> Option<Curve<T>> {
        let interpolation = Interpolation::Linear;
        (!values.iter().all(rests)).then(|| Curve {
            interpolation,
            times_s: times_s.into(),
            values,
        })
    }
    let tracks = skeleton.bones.iter().enumerate().map(|(index, bone)| {
        let keys = || frames.iter().map(|frame| frame[index]);
        let vectors = |of: fn(Transform) -> Vec3| {
            let rests = |value: &Vec3| value.abs_diff_eq(of(bone.rest), 1e-7);
            curve(&times_s, keys().map(of).collect(), rests)
        };
        // Engines that blend a quaternion's numbers need neighbours on the same side.
        let rotations = keys().scan(bone.rest.rotation, |before, Transform { rotation, .. }| {
            *before = if before.dot(rotation) < 0.0 { -rotation } else { rotation };
            Some(*before)
        });
        let rests = |value: &Quat| value.abs_diff_eq(bone.rest.rotation, 1e-7);
        Track {
            translation: vectors(|key| key.translation),
            rotation: curve(&times_s, rotations.collect(), rests),
            scale: vectors(|key| key.scale),
        }
    });
    let (tracks, frame_rate) = (tracks.collect(), steps / duration_s);
    Clip { name, duration_s, frame_rate, tracks, markers: Vec::new() }
}
