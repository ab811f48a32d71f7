//! `rigforge demo`.

use std::fmt;

use rigforge_character::{Character, FIGHTER_GLB, Settings};
use rigforge_report::{HitReport, Inspection};
use rigforge_rig::Result;
use serde::Serialize;

use crate::args::DemoArgs;
use crate::hit;
use crate::model::Folder;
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
        let folder = Folder { path, name: &fighter.rig.name };
        folder.write("glb", FIGHTER_GLB, |present| present == FIGHTER_GLB, terminal)?;
        hit::write(&folder, &fighter.settings, &profile, &hit, terminal)?;
    }
    terminal.show(&Demo { inspect: Inspection::of(&fighter.rig), hit });
    Ok(())
}
