//! Adds the clips and meshes of a further file to a character.

mod fit;
mod pairing;

use std::collections::HashSet;

use glam::Affine3A;
use rigforge_rig::{Binding, Clip, Diagnostic, Mesh, Result, Rig, Skeleton, Track, Transform};

use crate::limits::{self, Budget};
use fit::Fit;

/// Moves what `other` holds into `rig`. Returns warnings about `other`.
pub(crate) fn join(rig: &mut Rig, mut other: Rig) -> Result<Vec<Diagnostic>> {
    // Clips are often exported each with its own copy of the skin.
    let identity = |mesh: &Mesh| (mesh.name.clone(), mesh.triangles.len());
    let known: HashSet<_> = rig.meshes.iter().map(identity).collect();
    other.meshes.retain(|mesh| !known.contains(&identity(mesh)));
    if other.skeleton.bones.is_empty() {
        let prop = |mesh| Mesh { binding: Binding::Prop, ..mesh };
        rig.meshes.extend(other.meshes.into_iter().map(prop));
        return Ok(Vec::new());
    }
    limits::CLIPS.check(rig.clips.len() + other.clips.len())?;
    limits::TRACKS.check(rig.skeleton.bones.len() * (rig.clips.len() + other.clips.len()))?;
    let (fit, warnings) = Fit::find(rig, &mut other)?;
    let mut numbers = Budget::new(limits::NUMBERS);
    for clip in &other.clips {
        rig.clips.push(move_clip(&rig.skeleton, &other.skeleton, &fit, clip, &mut numbers)?);
    }
    let rest = other.skeleton.rest_pose();
    let meshes = other.meshes.into_iter();
    rig.meshes.extend(meshes.map(|mesh| move_mesh(&other.skeleton, &rest, &fit, mesh)));
    Ok(warnings)
}

/// Keys are copied wherever they mean the same on both skeletons, and sampled elsewhere.
fn move_clip(
    own: &Skeleton,
    other: &Skeleton,
    fit: &Fit,
    source: &Clip,
    numbers: &mut Budget,
) -> Result<Clip> {
    let tracks = vec![Track::default(); own.bones.len()];
    let (name, markers) = (source.name.clone(), source.markers.clone());
    let mut clip = Clip { name, markers, tracks, ..*source };
    let mut pairs: Vec<(usize, usize)> = fit.pairs().map(|(from, to)| (to, from)).collect();
    pairs.sort_unstable();
    for (to, from) in pairs {
        let parent = own.bones[to].parent;
        let same_parent =
            other.bones[from].parent.and_then(|parent| fit.own_bone(parent)) == parent;
        clip.tracks[to] = if parent.is_some() && same_parent && fit.same_axes {
            copied(&source.tracks[from], other.bones[from].rest, own.bones[to].rest, fit)
        } else {
            let mut times_s = source.sample_times_s(1.0);
            times_s.extend(other.lineage(from).flat_map(|bone| source.tracks[bone].key_times_s()));
            times_s.sort_unstable_by(f32::total_cmp);
            times_s.dedup_by(|later, earlier| *later - *earlier < 1e-4);
            numbers.spend(10 * times_s.len())?;
            let local = |&time_s: &f32| {
                let above = parent.map_or(Affine3A::IDENTITY, |p| clip.bone_pose(own, p, time_s));
                let local =
                    above.inverse() * source.bone_pose(other, from, time_s) * fit.axes[from];
                let (scale, rotation, translation) = local.to_scale_rotation_translation();
                Some(Transform { translation, rotation: rotation.normalize(), scale })
                    .filter(Transform::is_finite)
                    .unwrap_or(own.bones[to].rest)
            };
            let poses: Vec<Transform> = times_s.iter().map(local).collect();
            Track::through(&times_s, &poses, own.bones[to].rest)
        };
    }
    Ok(clip)
}

/// Where the clip is silent its own file's default pose holds, but for the lengths of bones.
fn copied(track: &Track, mut default: Transform, rest: Transform, fit: &Fit) -> Track {
    default.translation =
        if fit.same_lengths { default.translation * fit.unit } else { rest.translation };
    let (mut track, silent) = (track.clone(), Track::through(&[0.0], &[default], rest));
    for value in track.translation.iter_mut().flat_map(|curve| &mut curve.values) {
        *value *= fit.unit;
    }
    Track {
        translation: track.translation.or(silent.translation),
        rotation: track.rotation.or(silent.rotation),
        scale: track.scale.or(silent.scale),
    }
}

fn move_mesh(other: &Skeleton, rest: &[Affine3A], fit: &Fit, mut mesh: Mesh) -> Mesh {
    // A bone that the character lacks is stood in for by the nearest one above that it has.
    let stand_in = |bone: usize| {
        let paired = other.lineage(bone).find_map(|from| Some((from, fit.own_bone(from)?)));
        let (from, to) = paired.or_else(|| fit.pairs().next())?;
        Some((to, (rest[from] * fit.axes[from]).inverse() * rest[bone]))
    };
    match &mut mesh.binding {
        Binding::Loose | Binding::Prop => {}
        Binding::Rigid(bone) => {
            if let Some((to, shift)) = stand_in(*bone) {
                *bone = to;
                mesh.positions.iter_mut().for_each(|at| *at = shift.transform_point3(*at));
            }
        }
        Binding::Skinned(skin) => {
            for joint in &mut skin.joints {
                if let Some((to, shift)) = stand_in(joint.bone) {
                    (joint.bone, joint.inverse_bind) = (to, shift * joint.inverse_bind);
                }
            }
        }
    }
    mesh
}
