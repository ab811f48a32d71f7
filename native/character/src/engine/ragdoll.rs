//! Ragdoll for a character that Unity has sampled.

use rigforge_rig::{Pool, Progress, Result};
use serde::Serialize;

use super::{Section, Subject};

/// What binding Ragdoll found.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {}

pub(super) fn bake_section(
    &Subject { rig, request, .. }: &Subject,
    progress: &Progress,
) -> Result<Section<rigforge_ragdoll::Profile, Findings>> {
    let baked =
        Pool::new(0)?.run(|| rigforge_ragdoll::bake(rig, &request.settings.ragdoll, progress))?;
    Ok(Section { profile: baked.profile, findings: Findings {}, warnings: baked.warnings })
}
