//! `rigforge inspect`.

use rigforge_report::Inspection;
use rigforge_rig::Result;

use crate::args::ModelArgs;
use crate::model::{self, Folder};
use crate::terminal::Terminal;

pub(crate) fn run(args: &ModelArgs, terminal: &mut Terminal) -> Result<()> {
    let mut rig = model::load(args, terminal)?.rig;
    if !args.clips.is_empty() {
        let mut picked = model::picked_clips(&rig, &args.clips)?.into_iter();
        rig.clips.retain(|_| picked.next() == Some(true));
    }
    let inspection = Inspection::of(&rig);
    if let Some(path) = &args.out {
        Folder { path, name: &rig.name }.write_report("inspect", &inspection, terminal)?;
    }
    terminal.show(&inspection);
    Ok(())
}
