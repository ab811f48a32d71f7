//! Prints misses and false hits under every condition, for the models named on the command line.
//!
//! `cargo run --release -p rigforge_hit --example accuracy -- MODEL...`

mod trials;

use rigforge_hit::Settings;
use rigforge_hit::measure::Measured;
use rigforge_rig::{Progress, Result};

use trials::Condition;

fn main() -> Result<()> {
    let conditions = [
        Condition::Standing,
        Condition::CrossingTargets,
        Condition::Turning { hides_run: false },
        Condition::Turning { hides_run: true },
        Condition::Masked { hides_run: false },
        Condition::Masked { hides_run: true },
    ];
    let figures = |row: &Measured| {
        let Measured { miss_pct, worst_miss_pct, false_pct, worst_false_pct, .. } = row;
        format!("{miss_pct:6.2} ({worst_miss_pct:5.2}) {false_pct:6.2} ({worst_false_pct:5.2})")
    };
    for path in std::env::args_os().skip(1) {
        let rig = rigforge_import::load(&[path])?.rig;
        let profile = rigforge_hit::bake(&rig, &Settings::default(), &Progress::default())?.profile;
        println!(
            "\n{}: % missed (worst clip), % false (worst clip); the curve | RigForge",
            rig.name
        );
        for condition in conditions {
            for [curve, ours] in condition.measure(&rig, &profile, 1500)? {
                println!(
                    "{:30}{:3} fps {} |{}",
                    format!("{condition:?}"),
                    ours.fps,
                    figures(&curve),
                    figures(&ours)
                );
            }
        }
    }
    Ok(())
}
