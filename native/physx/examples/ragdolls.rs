//! Prints the table of figures in docs/ragdoll.md, for models given as `PATH` or `PATH@HEIGHT_M`.
//!
//! `cargo run --release -p rigforge_physx --example ragdolls -- [BODIES] MODEL...`

use std::time::Instant;

use rigforge_physx::Simulation;
use rigforge_ragdoll::check::{Check, Verdict};
use rigforge_ragdoll::{Settings, bake};
use rigforge_rig::{Progress, Result, Rig};

fn main() -> Result<()> {
    let mut settings = Settings::default();
    println!(
        "| Model | Bodies, shapes | Held | Predicted | At rest | Gap | In floor: rest, impact \
         | Skin out | Air | Volume | Gives, left | Closing | Bake |\n{}|",
        "|---".repeat(13)
    );
    for argument in std::env::args().skip(1) {
        match argument.parse() {
            Ok(bodies) => settings.bodies = bodies,
            Err(_) => println!("{}", row(&load(&argument)?, &settings)?),
        }
    }
    Ok(())
}

fn load(argument: &str) -> Result<Rig> {
    let sized =
        argument.rsplit_once('@').and_then(|(path, m)| Some((path, m.parse::<f32>().ok()?)));
    let mut rig = rigforge_import::load(&[sized.map_or(argument, |(path, _)| path)])?.rig;
    if let Some((_, height_m)) = sized {
        rig.resize(height_m / rig.height_m());
    }
    Ok(rig)
}

fn row(rig: &Rig, settings: &Settings) -> Result<String> {
    let (progress, started) = (Progress::default(), Instant::now());
    let profile = bake(rig, settings, &progress)?.profile;
    let bake_s = started.elapsed().as_secs_f32();
    let mut simulation = Simulation::new(&profile.plan);
    let Verdict { held, falls, powered } =
        Check::new(rig, &profile)?.run(|trial| simulation.run(trial), &progress)?;
    let (bodies, fit) = (&profile.plan.bodies, profile.fit);
    let shapes: usize = bodies.iter().map(|body| body.colliders.len()).sum();
    let cells = [
        rig.name.clone(),
        format!("{}, {shapes}", bodies.len()),
        format!("{} of {}", held.poses_held, held.poses),
        held.poses_predicted.to_string(),
        format!("{} of {}", falls.falls_at_rest, falls.falls),
        format!("{:.1}", falls.joint_gap_mm),
        format!("{:.2}, {:.0}", falls.penetration_mm, falls.impact_penetration_mm),
        format!("{:.1}, {:.1}", fit.skin_outside_p95_mm, fit.area_outside_p95_mm),
        format!("{:.0}", fit.air_p95_mm),
        format!("{:.2}", fit.shapes_volume_l / fit.body_volume_l),
        powered.map_or_else(String::new, |blow| {
            format!("{:.1}°, {:.1}°", blow.give_deg, blow.left_deg)
        }),
        format!("{:.0}", profile.frames.worst_closing_mm),
        format!("{bake_s:.2} s"),
    ];
    Ok(format!("| {} |", cells.join(" | ")))
}
