//! `rigforge hit`.

use std::path::Path;
use std::sync::Arc;

use rigforge_character::{Character, Profile, json_text};
use rigforge_hit::measure::{self, Performance, Staging, Target};
use rigforge_hit::settings::{Rule, StrikerChoice};
use rigforge_hit::world::Model;
use rigforge_report::{Found, Page, TargetHitRow};
use rigforge_rig::{Diagnostic, Pool, Result, Rig, name_list};

use crate::args::{self, HitArgs};
use crate::folder::Folder;
use crate::model;
use crate::terminal::Terminal;

const FRAME_RATES: std::ops::RangeInclusive<f32> = 0.1..=10_000.0;

pub(crate) fn run(args: &HitArgs, terminal: &mut Terminal) -> Result<()> {
    let replay = args.targets.as_deref().map(|path| Replay::new(path, args)).transpose()?;
    let mut character = model::load(&args.model, terminal)?;
    apply_flags(args, &mut character)?;
    let (rig, pool) = (&character.rig, Pool::new(0)?);
    let mut hit = terminal.watch(|progress| pool.run(|| Found::bake(&character, progress)))?;
    terminal.warn(&hit.baked.warnings);
    if !args.no_measure {
        terminal.watch(|progress| pool.run(|| hit.measure(&character, progress)))?;
    }
    let Found { baked, mut report } = hit;
    report.target_hits = replay.map(|replay| replay.play(rig, &baked.profile)).transpose()?;
    if let Some(path) = &args.model.out {
        Folder::new(path, &rig.name, terminal)
            .add_page("hit", &Page::of(&character).with_hit(&character, &baked, &report))?
            .add_profile(Profile { hit: Some(baked.profile), ..character.empty_profile() })?
            .add_settings(&character.settings)?
            .add_report("hit", &report)?
            .write()?;
    }
    terminal.show(&report)
}

fn apply_flags(args: &HitArgs, Character { rig, settings, .. }: &mut Character) -> Result<()> {
    let settings = &mut settings.hit;
    if !args.strikers.is_empty() {
        settings.strikers =
            args.strikers.iter().map(|flag| striker(rig, flag)).collect::<Result<_>>()?;
    }
    settings.rule = match args.rule {
        Some(args::Rule::Blow) => Rule::Blow,
        Some(args::Rule::Speed) => Rule::Speed,
        None => settings.rule,
    };
    if !args.model.clips.is_empty() {
        for (clip, is_picked) in rig.clips.iter().zip(model::picked_clips(rig, &args.model.clips)?)
        {
            settings.clips.entry(clip.name.clone()).or_default().attack = Some(is_picked);
        }
    }
    Ok(())
}

/// Reads `NAME=OBJECT`, `NAME=BONE` or `NAME=OBJECT@BONE`. Without `NAME=` it is named after itself.
fn striker(rig: &Rig, flag: &str) -> Result<StrikerChoice> {
    let (name, source) = flag.split_once('=').unwrap_or((flag, flag));
    let meshes = || rig.meshes.iter().map(|mesh| mesh.name.as_str());
    let bones = || rig.skeleton.bones.iter().map(|bone| bone.name.as_str());
    let (object, bone) = if meshes().any(|mesh| mesh == source) {
        (Some(source), None)
    } else if bones().any(|bone| bone == source) {
        (None, Some(source))
    } else if let Some((object, bone)) = source.rsplit_once('@') {
        (Some(object), Some(bone))
    } else {
        return Err(Diagnostic::new(
            "unknown-striker",
            format!("Striker \"{name}\": {} has no mesh or bone \"{source}\"", rig.name),
            format!(
                "Choose among its meshes ({}) or bones ({})",
                name_list(meshes()),
                name_list(bones())
            ),
        ));
    };
    let (object, bone) = (object.map(str::to_owned), bone.map(str::to_owned));
    Ok(StrikerChoice { name: name.to_owned(), object, bone, extra_reach_mm: None })
}

/// What `--targets`, `--fps` and `--phase` ask for.
struct Replay {
    targets: Vec<Target>,
    fps: f32,
    phase: f32,
}

impl Replay {
    fn new(path: &Path, args: &HitArgs) -> Result<Self> {
        let (fps, phase) = (args.fps.unwrap_or_default(), args.phase.unwrap_or_default());
        if !FRAME_RATES.contains(&fps) || !phase.is_finite() {
            return Err(Diagnostic::new(
                "invalid-argument",
                format!("--fps is {fps} and --phase is {phase}"),
                format!(
                    "Give a rate from {} to {}, and a phase from 0 to 1",
                    FRAME_RATES.start(),
                    FRAME_RATES.end()
                ),
            ));
        }
        let invalid = |cause: String| {
            let cure = r#"Write [{"center": [x, y, z], "radius": r}], with "velocity": [x, y, z] if it moves"#;
            Diagnostic::new("invalid-targets", cause, cure).about(path.display())
        };
        let targets: Vec<Target> = serde_json::from_str(&json_text(&model::read(path)?))
            .map_err(|error| invalid(format!("It is no list of targets: {error}")))?;
        if let Some(index) = targets.iter().position(|target| !target.is_valid()) {
            return Err(invalid(format!(
                "Target {index} has a negative radius, or a number past a million"
            )));
        }
        Ok(Self { targets, fps, phase: phase.rem_euclid(1.0) })
    }

    fn play(&self, rig: &Rig, profile: &rigforge_hit::Profile) -> Result<Vec<TargetHitRow>> {
        let model = &Arc::new(Model::new(&rig.skeleton, profile)?);
        let mut rows = Vec::new();
        for (clip, baked) in profile.clips.iter().enumerate().filter(|(_, c)| !c.windows.is_empty())
        {
            // The frame before the clip shows where the targets came from.
            let frames = -1..=(baked.duration_s * self.fps).ceil() as i32;
            let times_s: Vec<f32> =
                frames.map(|frame| (frame as f32 + self.phase) / self.fps).collect();
            let performance =
                Performance { rig, profile, model, clip, staging: &Staging::default() };
            let hits = measure::play(&performance, &self.targets, &times_s)?;
            rows.extend(hits.iter().map(|hit| TargetHitRow::new(profile, hit)));
        }
        Ok(rows)
    }
}
