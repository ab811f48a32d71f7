//! The findings on a character that Unity has sampled.

use rigforge_character::Character;
use rigforge_character::engine::{self, Request, System};
use rigforge_hit::profile::ClipLink;
use rigforge_rig::space::{self, SpaceFit};
use rigforge_rig::{Pool, Progress, Result, Rig};

use crate::{Findings, Found};

impl Findings {
    /// Bakes and measures what `request` asks for, on all cores. `engine` is in Unity's space; the
    /// character that is returned, and its findings, are right-handed.
    pub fn of_sampled(
        engine: &Rig,
        request: &Request,
        progress: &Progress,
    ) -> Result<(Character, Self)> {
        request.settings.validate()?;
        let (rig, mut settings) = (space::from_unity(engine.clone()), request.settings.clone());
        // The choice for a clip that is gone stays in the file, for when it comes back.
        settings.loco.clips.retain(|name, _| rig.clip_named(name).is_ok());
        let character = Character { rig, settings, warnings: Vec::new() };
        let hit = hit_as_played(engine, &character.rig, request, progress)?;

        let is_wanted = |system| {
            request.systems.iter().chain(&request.optional_systems).any(|&it| it == system)
        };
        let findings = Pool::new(0)?.run(|| -> Result<Self> {
            let hit = hit.map(|baked| Found::new(&character, baked));
            let mut findings = Self { hit, ..Self::default() };
            if is_wanted(System::Loco) {
                findings.bake_loco(&character, progress)?;
            }
            if is_wanted(System::Ragdoll) {
                findings.bake_ragdoll(&character, progress)?;
            }
            findings.hit.iter_mut().try_for_each(|hit| hit.measure(&character, progress))?;
            Ok(findings)
        })?;
        Ok((character, findings))
    }
}

/// The very profile that the game gets, with the source file's shapes and the user's windows,
/// mirrored back onto `rig`.
fn hit_as_played(
    engine: &Rig,
    rig: &Rig,
    request: &Request,
    progress: &Progress,
) -> Result<Option<rigforge_hit::Baked>> {
    let mut request = request.clone();
    for systems in [&mut request.systems, &mut request.optional_systems] {
        systems.retain(|&system| system == System::Hit);
    }
    let engine::Bound { profile, warnings, .. } = engine::bake(engine, &request, progress)?;
    let mirror = SpaceFit::to_unity(rig.skeleton.bones.len());
    let itself = |clip| ClipLink { source: Some(clip), ..ClipLink::default() };
    let links = Vec::from_iter((0..rig.clips.len()).map(itself));
    let bound = profile.hit.and_then(|hit| hit.bind(&mirror, rig, &links)).transpose()?;
    Ok(bound.map(|bound| rigforge_hit::Baked { profile: bound.profile, warnings }))
}
