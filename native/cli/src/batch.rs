//! `rigforge bake FOLDER`.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rigforge_report::{BatchReport, CharacterRow};
use rigforge_rig::{Diagnostic, Pool, Progress, Result};

use crate::args::{BakeArgs, ModelArgs};
use crate::bake;
use crate::cast::{self, Member};
use crate::terminal::Terminal;

/// A folder of characters has their weapons and scenery in it too.
const IS_NO_CHARACTER: &str = "no-skeleton";

/// Returns whether every character was baked.
pub(crate) fn run(
    folder: &Path,
    args: &BakeArgs,
    pool: &Pool,
    terminal: &mut Terminal,
) -> Result<bool> {
    let (members, warnings) = cast::find(folder)?;
    terminal.warn(&warnings);
    let rows =
        terminal.watch(|progress| in_parallel(&members, progress, |it| bake(it, args, pool)));

    let mut characters = Vec::new();
    for row in rows {
        match row.error.as_ref().filter(|error| error.code == IS_NO_CHARACTER) {
            Some(_) => terminal.warn(&[passed_over(&row)]),
            None => characters.push(row),
        }
    }
    if characters.is_empty() {
        let cause = format!("{} holds no character", folder.display());
        let cure = "Give a folder of .rfrig, .glb, .gltf, .fbx or .bvh files with skeletons";
        return Err(Diagnostic::new("no-model", cause, cure));
    }
    let report = BatchReport::new(characters);
    terminal.show(&report)?;
    Ok(report.is_whole())
}

fn bake(member: &Member, args: &BakeArgs, pool: &Pool) -> CharacterRow {
    let name = Vec::from_iter(member.name.iter().map(|part| part.to_string_lossy())).join("/");
    let subfolder = member.name.parent().unwrap_or(Path::new(""));
    let out = args.model.out.as_ref().map(|out| out.join(subfolder));
    let own_args = ModelArgs { models: member.models.clone(), out, ..args.model.clone() };

    let mut terminal = Terminal::for_one_of_many(&name);
    let work = AssertUnwindSafe(|| bake::one(&own_args, !args.no_measure, pool, &mut terminal));
    let baked = catch_unwind(work).unwrap_or_else(|_| {
        Err(Diagnostic::new("internal-error", "RigForge has a fault", "Report it with the model"))
    });
    let error = baked.as_ref().err().cloned();
    error.iter().filter(|it| it.code != IS_NO_CHARACTER).for_each(|error| terminal.fail(error));
    let models = member.models.iter().map(|path| path.display().to_string()).collect();
    CharacterRow { name, models, report: baked.ok(), error, warnings: terminal.into_warnings() }
}

fn passed_over(row: &CharacterRow) -> Diagnostic {
    Diagnostic::new(
        "file-passed-over",
        format!("{} has no skeleton, so it is no character", row.models[0]),
        "If a character holds it, bake the two together by naming their files",
    )
}

/// One character for each core at a time. With rayon, a thread that waits would take up one
/// character after another, and hold them all in memory.
fn in_parallel<Row: Send + Sync>(
    members: &[Member],
    progress: &Progress,
    work: impl Fn(&Member) -> Row + Sync,
) -> Vec<Row> {
    progress.begin("Baking characters", members.len());
    let rows = Vec::from_iter(members.iter().map(|_| OnceLock::new()));
    let next = AtomicUsize::new(0);
    let take = || members.iter().zip(&rows).nth(next.fetch_add(1, Ordering::Relaxed));
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    std::thread::scope(|scope| {
        for _ in 0..cores.min(members.len()) {
            scope.spawn(|| {
                while let Some((member, row)) = take() {
                    row.get_or_init(|| work(member));
                    // It fails only when it is cancelled, and nothing cancels it.
                    let _ = progress.advance();
                }
            });
        }
    });
    rows.into_iter().filter_map(OnceLock::into_inner).collect()
}
