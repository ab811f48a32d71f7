//! `rigforge demo`.

use std::fmt;

use rigforge_character::{Character, FIGHTER_GLB, Profile, Settings};
use rigforge_report::{HitReport, Inspection, LocoReport, RagdollReport};
use rigforge_rig::Result;
use serde::Serialize;

use crate::args::DemoArgs;
use crate::folder::Folder;
use crate::terminal::Terminal;
use crate::{hit, loco, ragdoll};

/// Each command's result under the command's name.
#[derive(Serialize)]
struct Demo {
    inspect: Inspection,
    hit: HitReport,
    loco: LocoReport,
    ragdoll: RagdollReport,
}

impl fmt::Display for Demo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { inspect, hit, loco, ragdoll } = self;
        write!(out, "{inspect}\n== Hit\n{hit}\n== Loco\n{loco}\n== Ragdoll\n{ragdoll}")
    }
}

pub(crate) fn run(args: &DemoArgs, terminal: &mut Terminal) -> Result<()> {
    let fighter = Character::fighter(Settings::default())?;
    let (profile, hit) = hit::bake(&fighter, true, terminal)?;
    let (strides, loco) = loco::bake(&fighter, terminal)?;
    let bodies = ragdoll::bake(&fighter, terminal)?.profile;
    let ragdoll = RagdollReport::new(&bodies);
    if let Some(path) = &args.out {
        Folder::new(path, &fighter.rig.name, terminal)
            .add("glb", FIGHTER_GLB, |present| present == FIGHTER_GLB)?
            .add_profile(Profile { loco: Some(strides.profile), ragdoll: Some(bodies), ..profile })?
            .add_settings(&fighter.settings)?
            .add_report("hit", &hit)?
            .add_report("loco", &loco)?
            .add_report("ragdoll", &ragdoll)?
            .write()?;
    }
    terminal.show(&Demo { inspect: Inspection::of(&fighter.rig), hit, loco, ragdoll });
    Ok(())
}
