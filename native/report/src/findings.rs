//! Baking and measuring a character's systems, for the command line and for Unity's window alike.

use rigforge_character::engine::System;
use rigforge_character::{Character, Profile};
use rigforge_hit::measure::Trial;
use rigforge_rig::{Diagnostic, Progress, Result};

use crate::{HitReport, LocoReport, RagdollReport};

/// The errors which mean that a character cannot have a system, rather than that input is bad.
const LACKS: [&str; 3] = ["no-legs", "no-strides", "ragdoll-needs-skin"];

/// What one system made of a character.
#[derive(Clone, Debug)]
pub struct Found<Baked, Report> {
    /// Its section of the profile, and its warnings.
    pub baked: Baked,
    /// Its figures.
    pub report: Report,
}

/// All that is known of one character. A system that is neither found nor lacking was not asked for.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Even a character without attacks has it, for its hurtboxes.
    pub(crate) hit: Option<Found<rigforge_hit::Baked, HitReport>>,
    /// Strides, blend and slide.
    pub loco: Option<Found<rigforge_loco::Baked, LocoReport>>,
    /// Bodies and limits.
    pub(crate) ragdoll: Option<Found<rigforge_ragdoll::Baked, RagdollReport>>,
    /// The systems that the character cannot have, each with the reason.
    pub(crate) lacking: Vec<(System, Diagnostic)>,
}

impl Found<rigforge_hit::Baked, HitReport> {
    /// Bakes on the current rayon pool.
    pub fn bake(character: &Character, progress: &Progress) -> Result<Self> {
        let baked = rigforge_hit::bake(&character.rig, &character.settings.hit, progress)?;
        Ok(Self::new(character, baked))
    }

    /// Takes what was baked for this character.
    pub(crate) fn new(character: &Character, baked: rigforge_hit::Baked) -> Self {
        Self { report: HitReport::new(&character.rig.skeleton, &baked.profile), baked }
    }

    /// Adds the misses and false hits.
    pub fn measure(&mut self, character: &Character, progress: &Progress) -> Result<()> {
        let (rig, trial) = (&character.rig, Trial::standard(&character.settings.hit));
        self.report.measured =
            rigforge_hit::measure::measure(rig, &self.baked.profile, &trial, progress)?;
        Ok(())
    }
}

impl Findings {
    /// Bakes every system that the character can have, on the current rayon pool.
    pub fn bake(character: &Character, measures_hits: bool, progress: &Progress) -> Result<Self> {
        let mut findings = Self::default();
        let mut hit = Found::bake(character, progress)?;
        findings.bake_loco(character, progress)?;
        findings.bake_ragdoll(character, progress)?;
        // It takes longest, and a wrong setting of any system should be told before it.
        if measures_hits {
            hit.measure(character, progress)?;
        }
        Ok(Self { hit: Some(hit), ..findings })
    }

    /// Bakes and measures Loco, unless the character cannot have it.
    pub(crate) fn bake_loco(&mut self, character: &Character, progress: &Progress) -> Result<()> {
        let baked = rigforge_loco::bake(&character.rig, &character.settings.loco, progress);
        if let Some(baked) = self.unless_lacking(System::Loco, baked)? {
            let measured = rigforge_loco::measure::measure(&character.rig, &baked, progress)?;
            let report = LocoReport::new(&character.rig.skeleton, &baked.profile, measured);
            self.loco = Some(Found { report, baked });
        }
        Ok(())
    }

    /// Bakes the ragdoll, unless the character cannot have one.
    pub(crate) fn bake_ragdoll(
        &mut self,
        character: &Character,
        progress: &Progress,
    ) -> Result<()> {
        let baked = rigforge_ragdoll::bake(&character.rig, &character.settings.ragdoll, progress);
        self.ragdoll = (self.unless_lacking(System::Ragdoll, baked)?)
            .map(|baked| Found { report: RagdollReport::new(&baked.profile), baked });
        Ok(())
    }

    /// The character's profile, with a section for each system that was baked.
    pub fn profile(&self, character: &Character) -> Profile {
        Profile {
            hit: self.hit.as_ref().map(|found| found.baked.profile.clone()),
            loco: self.loco.as_ref().map(|found| found.baked.profile.clone()),
            ragdoll: self.ragdoll.as_ref().map(|found| found.baked.profile.clone()),
            ..character.empty_profile()
        }
    }

    /// Those of every system that was baked, and one for each that is lacking.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let hit = self.hit.iter().flat_map(|found| &found.baked.warnings);
        let loco = self.loco.iter().flat_map(|found| &found.baked.warnings);
        let ragdoll = self.ragdoll.iter().flat_map(|found| &found.baked.warnings);
        let lacking = (self.lacking.iter())
            .map(|(system, reason)| reason.clone().about(format_args!("{system:?} is left out")));
        hit.chain(loco).chain(ragdoll).cloned().chain(lacking).collect()
    }

    fn unless_lacking<T>(&mut self, system: System, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(reason) if LACKS.contains(&reason.code) => {
                self.lacking.push((system, reason));
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}
