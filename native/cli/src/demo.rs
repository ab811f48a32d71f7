//! `rigforge demo`.

use std::path::Path;

use rigforge_character::{Character, FIGHTER_GLB, Settings};
use rigforge_report::{BakeReport, Page};
use rigforge_rig::{Pool, Result};

use crate::args::DemoArgs;
use crate::bake;
use crate::folder::Folder;
use crate::terminal::Terminal;

pub(crate) fn run(args: &DemoArgs, terminal: &mut Terminal) -> Result<()> {
    let fighter = &Character::fighter(Settings::default())?;
    let findings = bake::find(fighter, true, &Pool::new(0)?, terminal)?;
    let report = BakeReport::new(&fighter.rig, &findings);
    let page = Page::of_findings(fighter, &findings)?;
    match &args.out {
        Some(path) => bake::draft(path, fighter, &fighter.settings, &findings, terminal)?
            .add("glb", FIGHTER_GLB, |present| present == FIGHTER_GLB)?
            .add_report("demo", &report)?
            .add_page("demo", &page)?
            .write()?,
        None => {
            // Nobody asked for this file, so the demo goes on without it.
            let here = Folder::new(Path::new(""), &fighter.rig.name, terminal);
            let written = here.add_page("demo", &page).and_then(Folder::write);
            terminal.warn(written.err().as_slice());
        }
    }
    terminal.show(&report);
    Ok(())
}
