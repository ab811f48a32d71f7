//! `rigforge demo`.

use std::fmt;
use std::path::Path;

use rigforge_character::{Character, FIGHTER_GLB, Settings};
use rigforge_phys::passport::Passport;
use rigforge_report::{BakeReport, Page, PhysReport};
use rigforge_rig::{Pool, Result};
use serde::Serialize;

use crate::args::DemoArgs;
use crate::folder::Folder;
use crate::terminal::Terminal;
use crate::{bake, phys};

const SIGN_PASSPORT: &[u8] = include_bytes!("../../../assets/prop/sign.passport.json");

/// Each command's result under the command's name.
#[derive(Serialize)]
struct Demo {
    #[serde(flatten)]
    fighter: BakeReport,
    phys: PhysReport,
}

impl fmt::Display for Demo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}\n== Phys\n\n{}", self.fighter, self.phys)
    }
}

pub(crate) fn run(args: &DemoArgs, terminal: &mut Terminal) -> Result<()> {
    let fighter = &Character::fighter(Settings::default())?;
    let findings = bake::find(fighter, true, &Pool::new(0)?, terminal)?;
    let sign = Passport::from_bytes(SIGN_PASSPORT)?;
    let wanted = phys::Wanted { simulator: phys::PHYSX, ..Default::default() };
    let report = Demo {
        fighter: BakeReport::new(&fighter.rig, &findings),
        phys: phys::examine("sign", &sign, wanted),
    };
    let page = Page::of_findings(fighter, &findings)?.with_phys(&sign, &report.phys);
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
    terminal.show(&report)?;
    let page = args.out.clone().unwrap_or_default().join("fighter.demo.html");
    if page.is_file() {
        terminal.hint(&format!("Open {} in a browser to see all this", page.display()));
    }
    Ok(())
}
