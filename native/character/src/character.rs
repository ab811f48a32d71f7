//! A model together with its settings, ready to bake.

use std::path::Path;

use rigforge_hit::settings::StrikerChoice;
use rigforge_import::Imported;
use rigforge_rig::{Diagnostic, Pool, Progress, Result, Rig};

use crate::{Profile, Settings};

/// The project's own character, whose speeds and blows are known exactly.
pub const FIGHTER_GLB: &[u8] = include_bytes!("../../../assets/fighter/fighter.glb");

/// A rig at the size that its settings ask for.
#[derive(Clone, Debug)]
pub struct Character {
    /// Validated and resized.
    pub rig: Rig,
    /// Where they name no strikers, they have taken over those marked in Blender.
    pub settings: Settings,
    /// From reading the model.
    pub warnings: Vec<Diagnostic>,
}

/// A profile, and what the user should know about it.
#[derive(Clone, Debug)]
pub struct Baked {
    /// The result.
    pub profile: Profile,
    /// From baking alone.
    pub warnings: Vec<Diagnostic>,
}

impl Character {
    /// Reads model files. The first gives the skeleton.
    pub fn load(paths: &[impl AsRef<Path>], settings: Settings) -> Result<Self> {
        Self::new(rigforge_import::load(paths)?, settings)
    }

    /// The embedded fighter.
    pub fn fighter(settings: Settings) -> Result<Self> {
        Self::new(rigforge_import::load_bytes("fighter.glb", FIGHTER_GLB)?, settings)
    }

    /// Applies the settings to an imported model.
    pub(crate) fn new(imported: Imported, mut settings: Settings) -> Result<Self> {
        let Imported { mut rig, strikers, mut warnings } = imported;
        if settings.hit.strikers.is_empty() {
            let marked = strikers.into_iter().map(|marked| StrikerChoice {
                name: marked.name,
                object: marked.mesh,
                bone: marked.bone,
                extra_reach_mm: None,
            });
            settings.hit.strikers.extend(marked);
        }
        settings.validate()?;
        if let Some(factor) = settings.scale.or(settings.height_m.map(|to_m| to_m / rig.height_m()))
        {
            if !factor.is_normal() {
                let cause = format!("{} is flat, so it cannot be given a height", rig.name);
                return Err(Diagnostic::new("invalid-settings", cause, "Give a scale instead"));
            }
            rig.resize(factor);
            rig.validate()?;
        }
        warnings.extend(rig.size_warning());
        Ok(Self { rig, settings, warnings })
    }

    /// Bakes Hit alone, on all cores. The threads end before it returns.
    pub fn bake(&self, progress: &Progress) -> Result<Baked> {
        let hit =
            Pool::new(0)?.run(|| rigforge_hit::bake(&self.rig, &self.settings.hit, progress))?;
        let profile = Profile { hit: Some(hit.profile), ..self.empty_profile() };
        Ok(Baked { profile, warnings: hit.warnings })
    }

    /// A profile with no section baked.
    pub fn empty_profile(&self) -> Profile {
        Profile {
            name: self.rig.name.clone(),
            height_m: self.rig.height_m(),
            skeleton: self.rig.skeleton.clone(),
            hit: None,
            loco: None,
            ragdoll: None,
        }
    }
}
