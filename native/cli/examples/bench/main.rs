//! The hit step beside PhysX 4.1 on the same poses, and the cost of Loco. Run it through `build/bench`.

mod crowd;
mod loco;
mod referee;
mod sides;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use rigforge_character::{Character, Settings};
use rigforge_hit::world::Model;
use rigforge_rig::{Clip, Progress, Result};
use serde::Serialize;

use crowd::{Crowd, Style};
use sides::{Hits, Physx, RigForge, Side};

/// A crowd repeats itself, so several are dealt. The sides take turns on each, so that a busy
/// spell of the machine falls on all of them.
const CROWDS: u64 = 10;
/// The first frames fill caches, buffers and PhysX's tree, and are not timed.
const WARM_UP_FRAMES: usize = 45;
const FRAMES: usize = 105;

#[derive(Parser)]
#[command(name = "build/bench")]
struct Args {
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
    /// A character whose bones are not scaled [default: the embedded fighter]
    #[arg(long)]
    model: Option<PathBuf>,
    /// Sizes of the crowd
    #[arg(long, value_delimiter = ',', default_value = "20,200,2000")]
    characters: Vec<std::num::NonZeroUsize>,
    /// Frames a second
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(10..=240))]
    fps: u32,
    /// Blend 30% of this clip into every attack
    #[arg(long, value_name = "CLIP")]
    blend: Option<String>,
    /// Everybody circles, winds up and follows through, instead of standing idle between blows
    #[arg(long)]
    brawl: bool,
}

/// Times are medians over the frames.
#[derive(Default, Serialize)]
struct Row {
    characters: usize,
    rigforge_us: f64,
    physx_us: f64,
    rigforge_two_threads_us: f64,
    swinging_pct: f64,
    physx_hits: usize,
    physx_hits_found_pct: f64,
    /// Of the hits that only PhysX finds, those in which the two really touch.
    true_hits_missed: usize,
    /// How deep the deepest of those goes.
    deepest_missed_mm: f32,
    rigforge_hits: usize,
    threads_agree: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let (rows, loco) = match run(&args) {
        Ok(results) => results,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    if args.json {
        println!("{:#}", serde_json::json!({ "fps": args.fps, "hit": rows, "loco": loco }));
    } else {
        print_table(&rows, args.fps);
        loco.iter().for_each(loco::Cost::print);
    }
    // A time means nothing if the hits are not the same.
    let agrees = |row: &Row| row.threads_agree && 100 * row.true_hits_missed <= row.physx_hits;
    if rows.iter().all(agrees) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(args: &Args) -> Result<(Vec<Row>, Option<loco::Cost>)> {
    let character = match &args.model {
        Some(path) => Character::load(&[path], Settings::default())?,
        None => Character::fighter(Settings::default())?,
    };
    Ok((hit_rows(args, &character)?, loco::Cost::of(&character.rig, args.fps)?))
}

fn hit_rows(args: &Args, character: &Character) -> Result<Vec<Row>> {
    let (rig, fps) = (&character.rig, args.fps as f32);
    let mut profile = character.bake(&Progress::default())?.profile.hit()?.clone();
    crowd::snap_windows(&mut profile, fps);
    let model = Arc::new(Model::new(&rig.skeleton, &profile)?);
    let partner = args.blend.as_deref().map(|name| rig.clip_named(name)).transpose()?;

    let is_idle = |clip: &Clip| clip.name.to_lowercase().starts_with("idle");
    let style = Style { partner, idle: rig.clips.iter().position(is_idle).filter(|_| !args.brawl) };

    let contest = |count: usize| {
        let mut row = Row { characters: count, threads_agree: true, ..Row::default() };
        let mut times: [Vec<Duration>; 3] = Default::default();
        let (mut swinging, mut found) = (0, 0);
        for seed in 0..CROWDS {
            let crowd = Crowd::new(rig, &profile, &model, count, fps, style, seed);
            let ours = play(&crowd, RigForge::new(&model, count, 1)?, &mut times[0]);
            let theirs = play(&crowd, Physx::new(&profile, &model, count), &mut times[1]);
            row.threads_agree &=
                ours == play(&crowd, RigForge::new(&model, count, 2)?, &mut times[2]);

            let gaps_m =
                theirs.difference(&ours).map(|&hit| referee::nearest_m(&crowd, &profile, hit));
            for gap_m in gaps_m.filter(|&gap_m| gap_m <= 0.0) {
                row.true_hits_missed += 1;
                row.deepest_missed_mm = row.deepest_missed_mm.max(-1000.0 * gap_m);
            }
            row.rigforge_hits += ours.len();
            row.physx_hits += theirs.len();
            found += theirs.intersection(&ours).count();
            swinging += (0..FRAMES)
                .flat_map(|frame| (0..count).map(move |m| (m, frame)))
                .filter_map(|(m, frame)| crowd.swing(m, frame))
                .count();
        }
        [row.rigforge_us, row.physx_us, row.rigforge_two_threads_us] = times.map(median_us);
        row.swinging_pct = 100.0 * swinging as f64 / (count * FRAMES * CROWDS as usize) as f64;
        row.physx_hits_found_pct = 100.0 * found as f64 / row.physx_hits.max(1) as f64;
        Ok(row)
    };
    args.characters.iter().map(|count| contest(count.get())).collect()
}

/// Adds the frames' times, and returns the hits of the swings that were played whole.
fn play(crowd: &Crowd, mut side: impl Side, times: &mut Vec<Duration>) -> Hits {
    let mut hits = Hits::new();
    let all: Vec<Duration> = (0..FRAMES).map(|frame| side.step(crowd, frame, &mut hits)).collect();
    times.extend(&all[WARM_UP_FRAMES..]);
    // The curve needs two frames of history.
    hits.retain(|&(attacker, began, _)| {
        began >= 2
            && crowd.swing(attacker, FRAMES).is_none_or(|(_, last_began)| last_began != began)
    });
    hits
}

fn median_us(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e6
}

fn print_table(rows: &[Row], fps: u32) {
    println!("Hit step at {fps} fps, median µs per frame. RigForge in Rust, beside PhysX 4.1.\n");
    println!(
        "characters  swinging  RigForge     PhysX   ratio  2 threads  PhysX's hits  found  true ones missed"
    );
    for row in rows {
        println!(
            "{:10} {:8.1}% {:9.1} {:9.1} {:6.1}x {:10.1} {:13} {:5.1}% {:6} ({:.1} mm deep)",
            row.characters,
            row.swinging_pct,
            row.rigforge_us,
            row.physx_us,
            row.physx_us / row.rigforge_us,
            row.rigforge_two_threads_us,
            row.physx_hits,
            row.physx_hits_found_pct,
            row.true_hits_missed,
            row.deepest_missed_mm,
        );
    }
}
