//! Loco for a character that Unity has sampled.

use rigforge_rig::{Pool, Progress, Result};
use serde::Serialize;

use super::{Section, Subject};

/// What binding Loco found.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {}

pub(super) fn bake_section(
    &Subject { rig, request, .. }: &Subject,
    progress: &Progress,
) -> Result<Section<rigforge_loco::Profile, Findings>> {
    let baked = Pool::new(0)?.run(|| rigforge_loco::bake(rig, &request.settings.loco, progress))?;
    Ok(Section { profile: baked.profile, findings: Findings {}, warnings: baked.warnings })
}
