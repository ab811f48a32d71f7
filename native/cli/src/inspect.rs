//! `rigforge inspect`.

use rigforge_report::Inspection;
use rigforge_rig::Result;

use crate::args::ModelArgs;
use crate::folder::Folder;
use crate::model;
use crate::terminal::Terminal;

pub(crate) fn run(args: &ModelArgs, terminal: &mut Terminal) -> Result<()> {
    let mut rig = model::load(args, terminal)?.rig;
    if !args.clips.is_empty() {
        let mut picked = model::picked_clips(&rig, &args.clips)?.into_iter();
        rig.clips.retain(|_| picked.next() == Some(true));
    }
    let inspection = Inspection::of(&rig);
    if let Some(path) = &args.out {
        Folder::new(path, &rig.name, terminal).add_report("inspect", &inspection)?.write()?;
    }
    terminal.show(&inspection);
    Ok(())
}
