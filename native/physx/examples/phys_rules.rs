//! Prints the tables in docs/phys-measurements.md, for folders of passports.
//!
//! `cargo run --release -p rigforge_physx --example phys_rules -- [--tune] FOLDER...`

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use rigforge_phys::compare::{Comparison, Gravity, Span, Yardstick};
use rigforge_phys::passport::Passport;
use rigforge_phys::translate::{Options, Rules, Translation, translate};
use rigforge_phys::tune::Tuner;
use rigforge_physx::play;
use rigforge_plan::{Friction, Solver};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Scene {
    name: String,
    passport: Passport,
    yardstick: Yardstick,
}

fn main() -> Result<()> {
    let (flags, folders): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it == "--tune");
    let sets = folders.iter().map(|it| read(Path::new(it))).collect::<Result<Vec<_>>>()?;
    println!("| Scenes passed | {} |\n|---|{}", folders.join(" | "), "---|".repeat(sets.len()));
    for (name, options) in alternatives() {
        print!("| {name} |");
        for scenes in &sets {
            let mut passed = 0;
            for scene in scenes {
                passed += usize::from(scene.compare(&translate(&scene.passport, options)?).passed);
            }
            print!(" {passed} |");
        }
        println!();
    }
    if !flags.is_empty() {
        for (folder, scenes) in folders.iter().zip(&sets) {
            println!(
                "\n| {folder} | Plain | Untuned | Tuned | Changes | Runs | Seconds |\n{}|",
                "|---".repeat(7)
            );
            let passed = scenes.iter().map(Scene::print_tuned).sum::<Result<usize>>()?;
            println!("\n{passed} of {} pass with tuning.", scenes.len());
        }
    }
    Ok(())
}

/// Both sets of rules under both solvers, and ours with one choice made otherwise.
fn alternatives() -> Vec<(&'static str, Options)> {
    let (ours, plain) = (Rules::default(), Rules::PLAIN);
    let under = |solver, rules| Options { solver, rules, ..Options::default() };
    let changed = [
        ("Plain rules", plain),
        ("Our rules", ours),
        ("Plain patch friction", Rules { friction: Friction::Patch, ..ours }),
        ("One-directional friction", Rules { friction: Friction::OneDirectional, ..ours }),
        ("Two-directional friction", Rules { friction: Friction::TwoDirectional, ..ours }),
        ("Restitution as set", Rules { bounce_exponent: 1.0, ..ours }),
        ("Bounce Threshold 0.2 m/s", Rules { bounce_threshold_mps: 0.2, ..ours }),
        ("Contact offset 10 mm", Rules { contact_offset_m: 0.01, ..ours }),
        ("One velocity iteration", Rules { velocity_iterations: 1, ..ours }),
        ("Box-shaped hulls rounded", Rules { rounded_boxes: true, ..ours }),
        ("Sharp rims", Rules { rounded_rims: false, ..ours }),
        ("No spheres or capsules to roll on", Rules { smooth_rolling: false, ..ours }),
        ("No grip on what tilts", Rules { tilting_grip: 1.0, ..ours }),
        ("Hard stops", Rules { bullet_limits: false, ..ours }),
        ("Keys on time", Rules { leading_keys: false, ..ours }),
    ];
    let other_solver = [("Plain rules, TGS", plain), ("Our rules, TGS", ours)];
    let changed = changed.map(|(name, rules)| (name, under(Solver::Pgs, rules)));
    changed
        .into_iter()
        .chain(other_solver.map(|(name, it)| (name, under(Solver::Tgs, it))))
        .collect()
}

fn read(folder: &Path) -> Result<Vec<Scene>> {
    let mut scenes = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".passport.json") {
            let passport = Passport::from_bytes(&std::fs::read(entry.path())?)?;
            scenes.push(Scene {
                name: name.into(),
                yardstick: Yardstick::new(&passport),
                passport,
            });
        }
    }
    scenes.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(scenes)
}

impl Scene {
    fn compare(&self, translation: &Translation) -> Comparison {
        let run = self.yardstick.run(&translation.plan, Gravity::AsSet, Span::Judged);
        self.yardstick.compare(Gravity::AsSet, &run, &translation.constraint_of_joint, &play(&run))
    }

    /// The worst body's error and limit in millimetres, bold if the scene misses.
    fn cell(&self, translation: &Translation) -> String {
        let Comparison { passed, bodies, .. } = self.compare(translation);
        let worst = bodies.iter().max_by(|a, b| a.share.total_cmp(&b.share));
        let figures = worst.map(|body| format!("{:.1} / {:.1}", body.error_mm, body.limit_mm));
        format!("{0}{1}{0}", if passed { "" } else { "**" }, figures.unwrap_or_default())
    }

    /// One if it passes.
    fn print_tuned(&self) -> Result<usize> {
        let plain =
            translate(&self.passport, Options { rules: Rules::PLAIN, ..Options::default() })?;
        let ours = translate(&self.passport, Options::default())?;
        print!("| {} | {} | {} |", self.name, self.cell(&plain), self.cell(&ours));
        if self.compare(&ours).passed {
            println!(" | | | |");
            return Ok(1);
        }
        let (start, mut tuner) =
            (Instant::now(), Tuner::new(&self.passport, &self.yardstick, ours));
        while let Some(run) = tuner.ask() {
            tuner.tell(&play(&run));
        }
        let (seconds, tuned) = (start.elapsed().as_secs_f32(), tuner.finish());
        let only_as_set = !tuned.passed && self.compare(&tuned.translation).passed;
        let cell =
            self.cell(&tuned.translation) + if only_as_set { ", **not tilted**" } else { "" };
        println!(" {cell} | {} | {} | {seconds:.1} |", tuned.changes.len(), tuned.runs);
        Ok(tuned.passed.into())
    }
}
