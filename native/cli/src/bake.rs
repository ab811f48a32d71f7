//! `rigforge bake`.

use std::path::Path;

use rigforge_character::{Character, Settings};
use rigforge_report::{BakeReport, Findings, Page};
use rigforge_rig::{Pool, Result};

use crate::args::{BakeArgs, ModelArgs};
use crate::folder::Folder;
use crate::terminal::Terminal;
use crate::{batch, model};

/// Returns whether every character was baked.
pub(crate) fn run(args: &BakeArgs, terminal: &mut Terminal) -> Result<bool> {
    let pool = &Pool::new(0)?;
    let is_whole = match args.model.models.as_slice() {
        [folder] if folder.is_dir() => batch::run(folder, args, pool, terminal)?,
        _ => {
            let report = one(&args.model, !args.no_measure, pool, terminal)?;
            terminal.show(&report)?;
            true
        }
    };
    if args.model.out.is_none() {
        terminal.hint("Nothing was written. --out DIR keeps the profile and the report");
    }
    Ok(is_whole)
}

/// Reads, bakes and writes one character.
pub(crate) fn one(
    args: &ModelArgs,
    measures_hits: bool,
    pool: &Pool,
    terminal: &mut Terminal,
) -> Result<BakeReport> {
    let mut character = model::load(args, terminal)?;
    let settings = character.settings.clone();
    drop_unpicked_clips(&args.clips, &mut character)?;
    let findings = find(&character, measures_hits, pool, terminal)?;
    let report = BakeReport::new(&character.rig, &findings);
    if let Some(path) = &args.out {
        draft(path, &character, &settings, &findings, terminal)?
            .add_report("bake", &report)?
            .add_page("bake", &Page::of_findings(&character, &findings)?)?
            .write()?;
    }
    Ok(report)
}

/// Bakes every system that the character can have.
pub(crate) fn find(
    character: &Character,
    measures_hits: bool,
    pool: &Pool,
    terminal: &mut Terminal,
) -> Result<Findings> {
    let findings = terminal
        .watch(|progress| pool.run(|| Findings::bake(character, measures_hits, progress)))?;
    terminal.warn(&findings.warnings());
    Ok(findings)
}

/// The files that a game needs.
pub(crate) fn draft<'a>(
    path: &'a Path,
    character: &'a Character,
    settings: &Settings,
    findings: &Findings,
    terminal: &'a mut Terminal,
) -> Result<Folder<'a>> {
    let folder = Folder::new(path, &character.rig.name, terminal)
        .replace_profile(&findings.profile(character))?
        .add_settings(settings)?;
    match &findings.loco {
        Some(loco) => folder.add_strides(&character.rig.skeleton, &loco.baked),
        None => Ok(folder),
    }
}

/// What the settings say of the other clips goes with them.
fn drop_unpicked_clips(patterns: &[String], character: &mut Character) -> Result<()> {
    let Character { rig, settings, .. } = character;
    for clip in model::take_unpicked_clips(rig, patterns)? {
        settings.hit.clips.remove(&clip.name);
        settings.loco.clips.remove(&clip.name);
    }
    Ok(())
}
