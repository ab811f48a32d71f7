//! `rigforge inspect`.

use rigforge_report::{Inspection, Page};
use rigforge_rig::Result;

use crate::args::ModelArgs;
use crate::folder::Folder;
use crate::model;
use crate::terminal::Terminal;

pub(crate) fn run(args: &ModelArgs, terminal: &mut Terminal) -> Result<()> {
    let mut character = model::load(args, terminal)?;
    model::take_unpicked_clips(&mut character.rig, &args.clips)?;
    let inspection = Inspection::of(&character.rig);
    if let Some(path) = &args.out {
        Folder::new(path, &character.rig.name, terminal)
            .add_report("inspect", &inspection)?
            .add_page("inspect", &Page::of(&character).with_model(&character))?
            .write()?;
    }
    terminal.show(&inspection)
}
