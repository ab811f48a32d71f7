//! `rigforge loco`.

use rigforge_character::{Character, Profile};
use rigforge_loco::settings::Role;
use rigforge_loco::{Baked, measure};
use rigforge_report::{LocoReport, Page};
use rigforge_rig::{Pool, Result};

use crate::args::ModelArgs;
use crate::folder::Folder;
use crate::model;
use crate::terminal::Terminal;

pub(crate) fn run(args: &ModelArgs, terminal: &mut Terminal) -> Result<()> {
    let mut character = model::load(args, terminal)?;
    leave_out_unpicked(&args.clips, &mut character)?;
    let (baked, report) = bake(&character, terminal)?;
    if let Some(path) = &args.out {
        let rig = &character.rig;
        Folder::new(path, &rig.name, terminal)
            .add_page("loco", &Page::of(&character).with_loco(&character, &baked, &report))?
            .add_profile(Profile {
                loco: Some(baked.profile.clone()),
                ..character.empty_profile()
            })?
            .add_strides(&rig.skeleton, &baked)?
            .add_settings(&character.settings)?
            .add_report("loco", &report)?
            .write()?;
    }
    terminal.show(&report)
}

fn bake(character: &Character, terminal: &mut Terminal) -> Result<(Baked, LocoReport)> {
    let (Character { rig, settings, .. }, pool) = (character, Pool::new(0)?);
    let baked = terminal
        .watch(|progress| pool.run(|| rigforge_loco::bake(rig, &settings.loco, progress)))?;
    terminal.warn(&baked.warnings);
    let measured =
        terminal.watch(|progress| pool.run(|| measure::measure(rig, &baked, progress)))?;
    let report = LocoReport::new(&rig.skeleton, &baked.profile, measured);
    Ok((baked, report))
}

fn leave_out_unpicked(patterns: &[String], character: &mut Character) -> Result<()> {
    let Character { rig, settings, .. } = character;
    if !patterns.is_empty() {
        for (clip, is_picked) in rig.clips.iter().zip(model::picked_clips(rig, patterns)?) {
            let role = &mut settings.loco.clips.entry(clip.name.clone()).or_default().role;
            *role = if is_picked {
                role.filter(|&role| role != Role::LeftOut)
            } else {
                Some(Role::LeftOut)
            };
        }
        settings.loco.clips.retain(|_, choice| *choice != Default::default());
    }
    Ok(())
}
