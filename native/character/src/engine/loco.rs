//! Loco for a character that Unity has sampled.

use rigforge_loco::engine::{self, Keys};
use rigforge_rig::{Pool, Progress, Result, Rig, Transform, space};
use serde::Serialize;

use super::{Section, Subject};

/// Compression leaves this much noise on a bone that does not move.
const AT_REST: f32 = 1e-5;

/// The strides, for the engine to make clips of.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// One for each of the profile's strides, in Unity's space.
    #[serde(skip)]
    pub strides: Vec<Keys>,
    /// The bones whose translation and rotation those clips must key.
    pub keyed_bones: Vec<usize>,
    /// And whose scale.
    pub scaled_bones: Vec<usize>,
    /// While it stays the same, a map that the engine measured earlier still holds.
    pub digest: String,
}

pub(super) fn bake_section(
    &Subject { engine, rig, request }: &Subject,
    progress: &Progress,
) -> Result<Section<rigforge_loco::Profile, Findings>> {
    let mut settings = request.settings.loco.clone();
    // The choice for a clip that is gone stays in the file, for when it comes back.
    settings.clips.retain(|name, _| rig.clip_named(name).is_ok());
    let baked = Pool::new(0)?.run(|| rigforge_loco::bake(rig, &settings, progress))?;
    let (skeleton, mut profile) = (&engine.skeleton, baked.profile);
    engine::bind(&mut profile, skeleton.bones[0].rest.scale);

    // The mirror is its own inverse.
    let clips = space::from_unity(Rig { clips: baked.strides, ..Rig::default() }).clips;
    let strides = Vec::from_iter(clips.iter().map(|clip| Keys::of(skeleton, clip)));
    let ever = |bone: usize, differs: fn(&Transform, &Transform) -> bool| {
        let poses = strides.iter().map(|keys| keys.poses[bone..].iter());
        let mut poses = poses.flat_map(|poses| poses.step_by(skeleton.bones.len()));
        poses.any(|pose| differs(pose, &skeleton.bones[bone].rest))
    };
    // A joint at rest is keyed too: another instance may have been left in another pose.
    let is_keyed = |&bone: &usize| skeleton.bones[bone].is_joint || ever(bone, is_moved);
    let keyed_bones = (1..skeleton.bones.len()).filter(is_keyed).collect();
    let scaled_bones = (1..skeleton.bones.len()).filter(|&bone| ever(bone, is_scaled)).collect();
    let digest = digest(&profile, &strides);
    let findings = Findings { strides, keyed_bones, scaled_bones, digest };
    Ok(Section { profile, findings, warnings: baked.warnings })
}

fn digest(profile: &rigforge_loco::Profile, strides: &[Keys]) -> String {
    let rigforge_loco::Profile { root_scale, legs, map, .. } = profile;
    let poses = strides.iter().flat_map(|keys| &keys.poses).map(|pose| pose.to_affine());
    crate::digest(&(root_scale, legs, map, poses.collect::<Vec<_>>()))
}

fn is_moved(pose: &Transform, rest: &Transform) -> bool {
    !pose.translation.abs_diff_eq(rest.translation, AT_REST)
        || !pose.rotation.abs_diff_eq(rest.rotation, AT_REST)
}

fn is_scaled(pose: &Transform, rest: &Transform) -> bool {
    !pose.scale.abs_diff_eq(rest.scale, AT_REST * rest.scale.length())
}
