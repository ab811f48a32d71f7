//! `rigforge ragdoll`.

use rigforge_character::{Character, Profile};
use rigforge_ragdoll::Baked;
use rigforge_ragdoll::check::Verdict;
use rigforge_report::{Page, RagdollReport};
use rigforge_rig::{Pool, Progress, Result, Rig};

use crate::args::RagdollArgs;
use crate::folder::Folder;
use crate::terminal::Terminal;
use crate::{model, no_physx};

type Simulator = fn(&Rig, &rigforge_ragdoll::Profile, &Progress) -> Result<Verdict>;

#[cfg(feature = "physx")]
const PHYSX: Option<Simulator> = Some(|rig, profile, progress| {
    let check = rigforge_ragdoll::check::Check::new(rig, profile)?;
    let mut simulation = rigforge_physx::Simulation::new(&profile.plan);
    check.run(|trial| simulation.run(trial), progress)
});
#[cfg(not(feature = "physx"))]
const PHYSX: Option<Simulator> = None;

/// Returns whether the check passed, if there was one.
pub(crate) fn run(args: &RagdollArgs, terminal: &mut Terminal) -> Result<bool> {
    let simulator = args.check.then(|| PHYSX.ok_or_else(|| no_physx("--check"))).transpose()?;
    let mut character = model::load(&args.model, terminal)?;
    apply_flags(args, &mut character)?;
    let Character { rig, settings, .. } = &character;
    let baked = bake(&character, terminal)?;

    let mut report = RagdollReport::new(&baked.profile);
    let mut shortfalls = Vec::new();
    if let Some(simulate) = simulator {
        let verdict = terminal.watch(|progress| simulate(rig, &baked.profile, progress))?;
        shortfalls = verdict.shortfalls();
        report.add_check(verdict, "physx");
    }
    terminal.warn(&shortfalls);
    if let Some(path) = &args.model.out {
        Folder::new(path, &rig.name, terminal)
            .add_page("ragdoll", &Page::of(&character).with_ragdoll(&character, &baked, &report)?)?
            .add_profile(Profile { ragdoll: Some(baked.profile), ..character.empty_profile() })?
            .add_settings(settings)?
            .add_report("ragdoll", &report)?
            .write()?;
    }
    terminal.show(&report)?;
    Ok(shortfalls.is_empty())
}

fn bake(Character { rig, settings, .. }: &Character, terminal: &mut Terminal) -> Result<Baked> {
    let baked = terminal.watch(|progress| {
        Pool::new(0)?.run(|| rigforge_ragdoll::bake(rig, &settings.ragdoll, progress))
    })?;
    terminal.warn(&baked.warnings);
    Ok(baked)
}

fn apply_flags(args: &RagdollArgs, Character { rig, settings, .. }: &mut Character) -> Result<()> {
    let settings = &mut settings.ragdoll;
    if let Some(bodies) = args.bodies {
        (settings.bodies, settings.bones) = (bodies, Vec::new());
    }
    settings.total_mass_kg = args.mass.unwrap_or(settings.total_mass_kg);
    model::take_unpicked_clips(rig, &args.model.clips).map(drop)
}
