//! Baking for a character that Unity has sampled.

pub mod hit;
pub mod loco;
pub mod ragdoll;

use std::path::PathBuf;

use rigforge_rig::{Diagnostic, Progress, Result, Rig, space};
use serde::{Deserialize, Serialize};

use crate::{Profile, Settings};

/// A section of the profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum System {
    Hit,
    Loco,
    Ragdoll,
}

/// What to bake.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// As in the settings file.
    pub settings: Settings,
    /// The bake fails if one of these does.
    pub systems: Vec<System>,
    /// One of these that fails is left out, and its error becomes a warning.
    pub optional_systems: Vec<System>,
    /// A profile, or any model file, to take Hit's shapes and windows from instead of the samples.
    pub source_file: Option<PathBuf>,
    /// For the sampled clips, in their order.
    pub clips: Vec<hit::ClipRequest>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            systems: vec![System::Hit],
            optional_systems: Vec::new(),
            source_file: None,
            clips: Vec::new(),
        }
    }
}

/// A profile whose bones and clips are the sampled ones, index for index, in Unity's space. The
/// rest is the bake's report.
#[derive(Clone, Debug, Serialize)]
pub struct Bound {
    /// The result.
    #[serde(skip)]
    pub profile: Profile,
    /// Empty if Hit was not baked.
    #[serde(flatten)]
    pub hit: hit::Findings,
    /// Absent if Loco was not baked.
    pub loco: Option<loco::Findings>,
    /// Absent if Ragdoll was not baked.
    pub ragdoll: Option<ragdoll::Findings>,
    /// None of them stopped the bake.
    pub warnings: Vec<Diagnostic>,
}

/// The character that every system bakes.
struct Subject<'a> {
    /// As it was sampled, in Unity's space.
    engine: &'a Rig,
    /// The same bones and clips, right-handed.
    rig: &'a Rig,
    request: &'a Request,
}

/// One system's part of a [`Bound`].
struct Section<P, F> {
    profile: P,
    findings: F,
    warnings: Vec<Diagnostic>,
}

/// Bakes for `engine`, a rig in Unity's space.
pub fn bake(engine: &Rig, request: &Request, progress: &Progress) -> Result<Bound> {
    request.settings.validate()?;
    let subject = &Subject { engine, rig: &space::from_unity(engine.clone()), request };
    let mut baker = Baker { subject, progress, warnings: Vec::new() };
    let (hit, hit_findings) = baker.section(System::Hit, hit::bake_section)?.unzip();
    let (loco, loco_findings) = baker.section(System::Loco, loco::bake_section)?.unzip();
    let (ragdoll, ragdoll_findings) =
        baker.section(System::Ragdoll, ragdoll::bake_section)?.unzip();

    let (name, height_m, skeleton) =
        (engine.name.clone(), engine.height_m(), engine.skeleton.clone());
    Ok(Bound {
        profile: Profile { name, height_m, skeleton, hit, loco, ragdoll },
        hit: hit_findings.unwrap_or_default(),
        loco: loco_findings,
        ragdoll: ragdoll_findings,
        warnings: baker.warnings,
    })
}

struct Baker<'a> {
    subject: &'a Subject<'a>,
    progress: &'a Progress,
    warnings: Vec<Diagnostic>,
}

impl Baker<'_> {
    fn section<P, F>(
        &mut self,
        system: System,
        bake: impl FnOnce(&Subject, &Progress) -> Result<Section<P, F>>,
    ) -> Result<Option<(P, F)>> {
        let Request { systems, optional_systems, .. } = self.subject.request;
        let is_required = systems.contains(&system);
        if !is_required && !optional_systems.contains(&system) {
            return Ok(None);
        }
        match bake(self.subject, self.progress) {
            Ok(Section { profile, findings, warnings }) => {
                self.warnings.extend(warnings);
                Ok(Some((profile, findings)))
            }
            Err(error) if is_required || error.code == "cancelled" => Err(error),
            Err(error) => {
                self.warnings.push(error.about(format_args!("{system:?} is left out")));
                Ok(None)
            }
        }
    }
}
