//! The promised miss rates, on the fighter and the real characters.

#[path = "../../examples/accuracy/trials.rs"]
mod trials;

use rigforge_hit::measure::Measured;

use crate::characters::{Character, fighter, real};
use trials::Condition;

const TARGETS: usize = 500;

fn check(condition: Condition, is_good: impl Fn(&Measured, &Measured) -> bool) {
    for Character { rig, profile, .. } in real().iter().chain([fighter()]) {
        let rows = condition.measure(rig, profile, TARGETS).unwrap();
        assert!(!rows.is_empty());
        for [curve, ours] in rows {
            assert!(is_good(&curve, &ours), "{}: {ours:?} beside {curve:?}", rig.name);
        }
    }
}

#[test]
fn still_targets_are_neither_missed_nor_falsely_hit() {
    check(Condition::Standing, |_, ours| ours.worst_miss_pct <= 0.1 && ours.worst_false_pct <= 0.1);
}

#[test]
fn crossing_targets_are_hit() {
    check(Condition::CrossingTargets, |curve, ours| {
        ours.worst_miss_pct <= 0.5 && curve.miss_pct > 5.0
    });
}

#[test]
fn a_turning_blended_attacker_misses_half_as_often_as_the_curve() {
    check(Condition::Turning { hides_run: false }, |curve, ours| {
        ours.miss_pct <= 0.5 * curve.miss_pct && ours.false_pct <= curve.false_pct
    });
}

#[test]
fn an_attack_masked_over_a_run_hits() {
    check(Condition::Masked { hides_run: false }, |_, ours| ours.worst_miss_pct <= 0.5);
}

#[test]
fn a_run_that_was_not_baked_costs_a_masked_attack_little() {
    check(Condition::Masked { hides_run: true }, |_, ours| ours.worst_miss_pct <= 1.5);
}

#[test]
fn the_measurement_notices_a_wrong_motion() {
    let Character { rig, profile, .. } = fighter();
    let mut wrong = profile.clone();
    let [slash, chop] = ["Slash", "Chop"].map(|name| fighter().clip(name));
    let mut stolen = wrong.clips[chop].motion.clone();
    let stretch = wrong.clips[slash].duration_s / wrong.clips[chop].duration_s;
    stolen.times_s.0.iter_mut().for_each(|time_s| *time_s *= stretch);
    *stolen.times_s.0.last_mut().unwrap() = wrong.clips[slash].duration_s;
    wrong.clips[slash].motion = stolen;
    let [_, ours] = Condition::Standing.measure(rig, &wrong, TARGETS).unwrap().remove(0);
    assert!(ours.worst_miss_pct > 1.0 && ours.worst_false_pct > 1.0, "{ours:?}");
    assert_eq!(ours.worst_clip.as_deref(), Some("Slash"));
}
