use rigforge_loco::measure::{Measured, Spread};

use crate::support::*;

#[track_caller]
fn assert_within(spread: Spread, median: f32, worst: f32) {
    assert!(spread.median <= median && spread.worst <= worst, "{spread:?}");
}

fn assert_holds(character: &Character) -> Measured {
    let measured = character.measure();
    assert!(measured.slide_mm.as_they_come.median > 50.0);
    assert_within(measured.slide_mm.mapped, 20.0, 100.0);
    assert_within(measured.slide_mm.locked, 3.0, 15.0);
    assert_eq!(measured.steps_without_contact, 0);
    let jolt = measured.jolt_mm;
    assert_within(jolt.locked, 1.15 * jolt.mapped.median, 1.15 * jolt.mapped.worst);
    measured
}

#[test]
fn feet_stay_where_they_land_and_the_lock_adds_no_pop() {
    for character in [Some(&*FIGHTER), LIBRARY.as_ref(), CMU.as_ref()].into_iter().flatten() {
        assert!(assert_holds(character).speed_error_pct < 1.0);
    }
}

#[test]
fn legs_are_solved_to_feet_that_are_children_of_the_root() {
    let Some(medieval) = &*MEDIEVAL else { return };
    let Measured { speed_error_pct, ankle_gap_mm: gap, .. } = assert_holds(medieval);
    assert!(speed_error_pct < 1.0);
    assert!(gap.mapped.worst > 170.0 && gap.locked.worst < 5.0, "{gap:?}");
}

#[test]
fn feet_stay_where_they_land_in_directions_that_no_clip_goes() {
    let Some(knight) = &*KNIGHT else { return };
    assert!(assert_holds(knight).speed_error_pct < 1.0);
}

#[test]
fn strides_are_lined_up_on_the_middle_of_their_stances() {
    let mut fighter = Character::of(fighter_with(&["Walk_Forward", "Run_Forward"]));
    let offsets = Vec::from_iter(fighter.baked.profile.strides.iter().map(|s| s.cycle_offset));
    assert!((offsets[0] - 0.15).abs() < 0.02 && offsets[1] == 0.0, "{offsets:?}");
    let lined_up = fighter.measure().slide_mm.mapped.median;
    fighter.baked.profile.strides[0].cycle_offset = 0.0;
    assert!(fighter.measure().slide_mm.mapped.median > 2.0 * lined_up);
}

#[test]
fn a_map_that_is_a_fifth_wrong_shows_in_the_slide() {
    let mut fighter = Character::of(fighter_with(&["Walk_Forward", "Run_Forward"]));
    let right = fighter.measure();
    let travels = fighter.baked.profile.map.nodes.iter_mut().flat_map(|node| &mut node.travel);
    travels.for_each(|travel| *travel *= 1.2);
    let wrong = fighter.measure();
    eprintln!("{:?}, then {:?}", right.slide_mm, wrong.slide_mm);
    assert!(right.slide_mm.mapped.median < 20.0 && wrong.slide_mm.mapped.median > 60.0);
    assert!(wrong.speed_error_pct > 15.0);
}

#[test]
fn a_lock_that_lets_go_early_still_counts() {
    let settings = r#"{"tuning": {"lock_reach": 0.01}}"#;
    let mut fighter = Character::with(fighter_with(&["Walk_Forward"]), settings);
    fighter.baked.profile.map.nodes[0].travel.iter_mut().for_each(|travel| *travel *= 1.2);
    assert!(fighter.measure().slide_mm.locked.median > 50.0);
}
