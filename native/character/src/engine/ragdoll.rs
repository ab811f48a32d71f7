//! Ragdoll for a character that Unity has sampled. A plan is in Unity's space from the start, so
//! binding only has to note how to know this skeleton again.

use rigforge_ragdoll::Profile;
use rigforge_ragdoll::profile::Landmark;
use rigforge_rig::{Pool, Progress, Result, Rig, largest_scale};
use serde::Serialize;

use super::{Section, Subject};

/// Of the character's height. A bone that is farther from its place belongs to another skeleton.
const TOLERANCE: f32 = 0.01;

/// What binding Ragdoll found.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// How many bones a character is recognised by.
    pub landmarks: usize,
}

pub(super) fn bake_section(
    &Subject { engine, rig, request }: &Subject,
    progress: &Progress,
) -> Result<Section<Profile, Findings>> {
    let baked =
        Pool::new(0)?.run(|| rigforge_ragdoll::bake(rig, &request.settings.ragdoll, progress))?;
    let landmarks = landmarks(engine, &baked.profile);
    let findings = Findings { landmarks: landmarks.len() };
    let profile = Profile { landmarks, ..baked.profile };
    Ok(Section { profile, findings, warnings: baked.warnings })
}

fn landmarks(engine: &Rig, profile: &Profile) -> Vec<Landmark> {
    let (skeleton, hips) = (&engine.skeleton, profile.parts[0].bone);
    let (rest, tolerance_m) = (skeleton.rest_pose(), TOLERANCE * engine.height_m());
    let landmark = |bone: usize| {
        let parent = skeleton.bones[bone].parent.filter(|&it| skeleton.is_under(it, hips))?;
        let position = skeleton.bones[bone].rest.translation;
        let tolerance = tolerance_m / largest_scale(&rest[parent]);
        let curves = engine.clips.iter().filter_map(|clip| clip.tracks[bone].translation.as_ref());
        let mut keys = curves.flat_map(|curve| &curve.values);
        let stays = keys.all(|key| key.distance(position) < tolerance / 2.0);
        (stays && tolerance.is_finite()).then_some(Landmark { bone, position, tolerance })
    };
    profile.moved_bones().filter_map(landmark).collect()
}
