//! `rigforge demo`.

use std::fmt;

use rigforge_character::{Character, FIGHTER_GLB, Settings};
use rigforge_report::{HitReport, Inspection};
use rigforge_rig::Result;
use serde::Serialize;

use crate::args::DemoArgs;
use crate::folder::Folder;
use crate::hit;
use crate::terminal::Terminal;

/// Each command's result under the command's name.
#[derive(Serialize)]
struct Demo {
    inspect: Inspection,
    hit: HitReport,
}

impl fmt::Display for Demo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.inspect, self.hit)
    }
}

pub(crate) fn run(args: &DemoArgs, terminal: &mut Terminal) -> Result<()> {
    let fighter = Character::fighter(Settings::default())?;
    let (profile, hit) = hit::bake(&fighter, true, terminal)?;
    if let Some(path) = &args.out {
        Folder::new(path, &fighter.rig.name, terminal)
            .add("glb", FIGHTER_GLB, |present| present == FIGHTER_GLB)?
            .add_profile(&profile)?
            .add_settings(&fighter.settings)?
            .add_report("hit", &hit)?
            .write()?;
    }
    terminal.show(&Demo { inspect: Inspection::of(&fighter.rig), hit });
    Ok(())
}
