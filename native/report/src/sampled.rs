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

#[cfg(test)]
mod tests {
    use rigforge_character::Settings;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_sampled_character_shows_the_files_shapes_and_the_users_windows() {
        let mut fighter = Character::fighter(Settings::default()).unwrap();
        fighter.rig.clips.retain(|clip| clip.name == "Slash");
        let progress = &Progress::default();
        let direct = Found::bake(&fighter, progress).unwrap().baked.profile;
        let request = serde_json::from_value(json!({
            "settings": {"loco": {"clips": {"Gone": {"role": "stride"}}}},
            "optional_systems": ["loco"],
            "clips": [{"windows": [{"striker": "Sword", "start_s": 0.5, "end_s": 0.55}]}],
        }));
        // Unity's mirror is its own inverse.
        let engine = space::from_unity(fighter.rig);
        let (_, findings) = Findings::of_sampled(&engine, &request.unwrap(), progress).unwrap();

        assert!(findings.ragdoll.is_none() && findings.lacking[0].1.code == "no-strides");
        let Found { baked, report } = findings.hit.unwrap();
        assert_eq!(baked.profile.strikers, direct.strikers);
        assert_eq!(baked.profile.hurtboxes, direct.hurtboxes);
        assert_eq!(Vec::from_iter(report.windows.iter().map(|it| it.start_s)), [0.5]);
        assert!(!report.measured.is_empty());
    }
}
