//! Which clips are attacks, and where their windows lie.

use glam::Quat;
use rigforge_hit::Settings;
use rigforge_hit::profile::{MarkedBy, StrikerKind};
use rigforge_rig::{Curve, Interpolation, Marker, Rig};
use serde_json::json;

use crate::arena::sword_tip;
use crate::characters::{
    Character, asset, fighter, fighter_facts, fighter_with, real, real_named, settings,
};

fn seconds(value: &serde_json::Value, key: &str) -> f32 {
    value[key].as_f64().unwrap() as f32
}

/// Every window of a character's only clip, as striker, start and end.
fn windows_of(rig: Rig, json: serde_json::Value) -> Vec<(String, f32, f32)> {
    let Character { profile, .. } = Character::bake(rig, &settings(json));
    let windows = profile.clips[0].windows.iter();
    windows.map(|w| (profile.strikers[w.striker].name.clone(), w.start_s, w.end_s)).collect()
}

#[test]
fn the_fighters_windows_lie_in_its_blows_and_go_to_the_right_striker() {
    let facts = fighter_facts();
    for attack in facts["attacks"].as_array().unwrap().iter().filter(|a| a["markers"] == json!([]))
    {
        let (clip, blows) = (attack["clip"].as_str().unwrap(), attack["blows"].as_array().unwrap());
        let striker =
            attack["striker"].as_object().unwrap().values().next().unwrap().as_str().unwrap();
        assert_eq!(fighter().windows(clip).len(), blows.len(), "{clip}");
        for (window, blow) in fighter().windows(clip).iter().zip(blows) {
            let (start_s, end_s) = (seconds(blow, "start_s"), seconds(blow, "end_s"));
            assert!(
                window.start_s >= start_s - 0.01 && window.end_s <= end_s + 0.01,
                "{clip}: {window:?}"
            );
            assert_eq!(fighter().live_at(clip, start_s.midpoint(end_s)), [striker], "{clip}");
        }
    }
    for other in ["gaits", "others"].iter().flat_map(|key| facts[key].as_array().unwrap()) {
        assert_eq!(fighter().windows(other["clip"].as_str().unwrap()), [], "{other}");
    }
}

fn is_melee(name: &str) -> bool {
    let name = name.to_lowercase();
    ["attack", "punch", "kick", "slash"].iter().any(|word| name.contains(word))
        && name != "punch_enter"
}

#[test]
fn every_real_melee_clip_has_a_window_and_no_other_clip_has_one() {
    for clip in real().iter().flat_map(|character| &character.profile.clips) {
        assert_eq!(!clip.windows.is_empty(), is_melee(&clip.name), "{}", clip.name);
    }
}

#[test]
fn real_windows_cover_the_blow_and_not_the_wind_up() {
    let cases = [
        ("Knight", "2H_Melee_Attack_Stab", "2H_Sword", 0.38, [0.05, 0.3, 1.1]),
        ("Knight", "1H_Melee_Attack_Stab", "1H_Sword", 0.38, [0.05, 0.3, 1.1]),
        ("Knight", "Unarmed_Melee_Attack_Punch_A", "hand.r", 0.4, [0.05, 0.3, 1.0]),
        ("Knight", "Unarmed_Melee_Attack_Kick", "foot.r", 0.3, [0.03, 0.6, 0.75]),
        ("Medieval", "Kick_Left", "Foot.L", 0.5, [0.15, 0.25, 0.72]),
        ("Medieval", "Sword_Slash", "Sword", 0.48, [0.12, 0.25, 0.9]),
        ("Medieval", "Punch_Right", "Wrist.R", 0.55, [0.1, 0.3, 0.95]),
        ("AnimationLibrary", "Punch_Jab", "DEF-hand.L", 0.15, [0.03, 0.08, 0.55]),
        ("mannequiny", "fight_kick", "foot.r", 0.6, [0.25, 0.45, 0.8]),
    ];
    for (name, clip, striker, blow_s, other_times_s) in cases {
        let Some(character) = real_named(name) else { continue };
        assert_eq!(character.live_at(clip, blow_s), [striker], "{clip}");
        assert!(
            other_times_s.iter().all(|&time_s| character.live_at(clip, time_s).is_empty()),
            "{clip}"
        );
    }
}

#[test]
fn a_hands_wind_up_is_no_blow_however_the_model_is_turned() {
    let Some(medieval) = real_named("Medieval") else { return };
    for turn_rad in [0.0, 0.5] {
        let mut rig = medieval.rig.clone();
        rig.clips.retain(|clip| clip.name == "Sword_Slash");
        rig.skeleton.bones[0].rest.rotation *= Quat::from_rotation_y(turn_rad);
        let windows = windows_of(rig, json!({"strikers": [{"name": "hand", "bone": "Wrist.R"}]}));
        assert!(matches!(windows[..], [(_, 0.25..0.45, 0.5..0.65)]), "{windows:?}");
    }
}

#[test]
fn a_runners_free_arm_deals_no_blow() {
    let Some(mut rig) = asset("fbx/KnightCharacter.fbx") else { return };
    rig.clips.retain(|clip| clip.name.starts_with("Run"));
    rig.clips.sort_by_key(|clip| clip.name != "Run_swordAttack");
    let windows = windows_of(rig, json!({}));
    assert!(
        matches!(&windows[..], [(hand, ..0.25, 0.3..0.45)] if hand.ends_with(".R")),
        "{windows:?}"
    );
}

/// Names that say nothing, so that only the motion is left to go by.
fn nameless(character: &Character) -> Character {
    let mut rig = character.rig.clone();
    rig.clips.iter_mut().enumerate().for_each(|(index, clip)| clip.name = format!("Take {index}"));
    Character::bake(rig, &Settings::default())
}

#[test]
fn motion_alone_proposes_the_fighters_attacks() {
    for (clip, named) in nameless(fighter()).profile.clips.iter().zip(&fighter().profile.clips) {
        assert_eq!(clip.windows, named.windows, "{}", named.name);
        assert_ne!(clip.marked_by, MarkedBy::Name);
    }
}

#[test]
fn motion_alone_proposes_most_real_attacks_and_few_other_clips() {
    let (mut missed, mut mistaken) = (Vec::new(), Vec::new());
    for character in real() {
        for (clip, named) in nameless(character).profile.clips.iter().zip(&character.rig.clips) {
            match (clip.attack, is_melee(&named.name)) {
                (false, true) => missed.push(&named.name),
                (true, false) => mistaken.push(&named.name),
                _ => {}
            }
        }
    }
    assert!(missed.len() <= 3 && mistaken.len() <= 6, "missed {missed:?}, mistaken {mistaken:?}");
}

#[test]
fn the_user_overrules_the_marking() {
    let json = json!({"clips": {"Slash": {"attack": false}, "Bash": {"attack": false}, "Jump": {"attack": true}}});
    let character = Character::bake(fighter_with(&["Slash", "Bash", "Jump"]), &settings(json));
    let has_window = ["Slash", "Bash", "Jump"].map(|clip| !character.windows(clip).is_empty());
    assert_eq!(has_window, [false, false, true]);
    assert!(character.profile.clips.iter().all(|clip| clip.marked_by == MarkedBy::User));
}

#[test]
fn a_named_striker_gets_only_the_blows_that_it_deals_unless_the_user_insists() {
    let strikers = json!([{"name": "blade", "object": "Sword"}]);
    let character =
        Character::bake(fighter_with(&["Slash", "Kick"]), &settings(json!({"strikers": strikers})));
    assert_eq!(
        (character.live_at("Slash", 0.5), character.windows("Kick")),
        (vec!["blade"], &[][..])
    );
    assert_eq!(character.warnings, ["no-blow"]);
    let insisting = json!({"strikers": strikers, "clips": {"Kick": {"attack": true}}});
    assert_eq!(windows_of(fighter_with(&["Kick"]), insisting)[0].0, "blade");
}

fn marked(markers: &[(&str, f32)]) -> Rig {
    let mut rig = fighter_with(&["Slash"]);
    rig.clips[0].markers =
        markers.iter().map(|&(name, time_s)| Marker { name: name.to_owned(), time_s }).collect();
    rig
}

#[test]
fn markers_replace_the_rule_and_the_users_windows_replace_markers() {
    let bash = fighter().windows("Bash")[0];
    assert_eq!((bash.start_s, bash.end_s), (0.41, 0.62));
    let of = |name: &str, start_s: f32, end_s: f32| (name.to_owned(), start_s, end_s);

    let rig =
        marked(&[("hit_off", 0.2), ("hit_on", -1.0), ("hit_on:LeftFoot", 0.7), ("step", 0.8)]);
    assert_eq!(
        windows_of(rig.clone(), json!({})),
        [of("Sword", 0.0, 0.2), of("LeftFoot", 0.7, 1.2)]
    );
    let chosen = json!({"clips": {"Slash": {"windows": [{"striker": "LeftHand", "start_s": 0.1, "end_s": 9}]}}});
    assert_eq!(windows_of(rig, chosen), [of("LeftHand", 0.1, 1.2)]);

    let two =
        json!({"strikers": [{"name": "a", "object": "Sword"}, {"name": "b", "bone": "Head"}]});
    let rig = marked(&[("hit_on", 0.1), ("hit_off", 0.2), ("hit_on:b", 0.2), ("hit_off:b", 0.3)]);
    assert_eq!(windows_of(rig, two), [of("a", 0.1, 0.2), of("b", 0.1, 0.2), of("b", 0.2, 0.3)]);
}

#[test]
fn a_marker_that_makes_no_sense_gets_a_warning() {
    let character =
        Character::bake(marked(&[("hit_off", 0.1), ("hit_on:Axe", 0.2)]), &Settings::default());
    assert_eq!(character.warnings, ["marker-ignored"; 2]);
    assert_eq!(character.windows("Slash"), fighter().windows("Slash"));
}

/// The fighter at rest but for its sword hand, which turns by these angles from frame to frame.
fn flicking(steps_rad: &[f32]) -> Rig {
    let mut rig = fighter_with(&["Slash"]);
    let (hand, clip) = (fighter().bone("RightHand"), &mut rig.clips[0]);
    let (rest, blade) =
        (rig.skeleton.bones[hand].rest.rotation, &fighter().profile.strikers[0].capsules[3]);
    let axis = (blade.b - blade.a).any_orthogonal_vector().normalize();
    let angle = |frame: usize| steps_rad[..frame].iter().sum::<f32>();
    clip.tracks.fill(Default::default());
    clip.duration_s = steps_rad.len() as f32 / 30.0;
    clip.tracks[hand].rotation = Some(Curve {
        interpolation: Interpolation::Linear,
        times_s: (0..=steps_rad.len()).map(|frame| frame as f32 / 30.0).collect(),
        values: (0..=steps_rad.len())
            .map(|frame| rest * Quat::from_axis_angle(axis, angle(frame)))
            .collect(),
    });
    rig
}

/// The speed rule's windows in frames. The blade is 0.95 m long, so 0.14 a frame is 4 m/s.
fn speed_rule(steps_rad: &[f32], mut json: serde_json::Value) -> Vec<(f32, f32)> {
    json["rule"] = json!("speed");
    json["strikers"] = json!([{"name": "blade", "object": "Sword"}]);
    let frames = |time_s: f32| (time_s * 30.0 * 8.0).round() / 8.0;
    windows_of(flicking(steps_rad), json).iter().map(|w| (frames(w.1), frames(w.2))).collect()
}

#[test]
fn the_speed_rule_takes_runs_near_the_top_speed() {
    let blow = [0.0, 0.0, 0.0, 0.1, 0.3, 0.5, 0.3, 0.1, 0.0, 0.0];
    assert_eq!(speed_rule(&blow, json!({})), [(3.0, 7.0)]);
    assert_eq!(speed_rule(&blow, json!({"lead_in_frames": 0})), [(4.0, 7.0)]);
    assert_eq!(speed_rule(&blow, json!({"lead_in_frames": 9})), [(0.0, 7.0)]);
    assert_eq!(speed_rule(&blow, json!({"active_above": 0.8})), [(4.0, 6.0)]);
    assert_eq!(
        speed_rule(&blow.map(|step| step / 4.0), json!({})),
        [],
        "slower than the slowest blow"
    );
    assert_eq!(
        speed_rule(&blow.map(|step| step / 4.0), json!({"slowest_blow_mps": 2})),
        [(3.0, 7.0)]
    );
    let wound_up = [-0.3, -0.3, 0.0, 0.0, 0.0, 0.5, 0.5, 0.0];
    assert_eq!(speed_rule(&wound_up, json!({})), [(4.0, 7.0)], "under 70% of the top");
}

#[test]
fn windows_less_than_a_frame_apart_become_one() {
    let twice = [0.0, 0.5, 0.5, 0.0, 0.0, 0.5, 0.5, 0.0];
    assert_eq!(speed_rule(&twice, json!({"lead_in_frames": 0.5})), [(0.5, 3.0), (4.5, 7.0)]);
    assert_eq!(speed_rule(&twice, json!({"lead_in_frames": 1.5})), [(0.0, 7.0)]);
}

#[test]
fn a_jump_in_the_data_is_no_blow_and_does_not_set_the_top_speed() {
    let snaps = [2.5, 0.0, 0.0, 0.0, 0.3, 0.3, 0.3, 0.0, 0.0, 2.0, -2.0, 0.0, 0.0];
    assert_eq!(speed_rule(&snaps, json!({})), [(3.0, 7.0)]);
    let character =
        Character::bake(flicking(&[2.5, 0.0, 0.0, 0.0, 2.0, -2.0, 0.0, 0.0]), &Settings::default());
    assert_eq!(
        (character.windows("Slash"), &character.warnings[..]),
        (&[][..], &["jump-ignored", "no-blow"][..])
    );
    assert_eq!(fighter().warnings, [""; 0]);
}

#[test]
fn the_speed_rule_takes_a_fast_wind_up_for_the_blow() {
    let windows = windows_of(fighter_with(&["Stab"]), json!({"rule": "speed"}));
    assert!(matches!(windows[..], [(_, 0.3..0.4, 0.4..0.5)]), "{windows:?}");
}

#[test]
fn frame_data_adds_up_and_reach_includes_the_lunge() {
    let data = |clip: &str| fighter().profile.clips[fighter().clip(clip)].frame_data;
    assert_eq!(data("Idle"), None);
    let (combo, windows) = (data("Combo").unwrap(), fighter().windows("Combo"));
    assert_eq!(
        (combo.startup_s, combo.active_s),
        (windows[0].start_s, windows[1].end_s - windows[0].start_s)
    );
    assert!((combo.startup_s + combo.active_s + combo.recovery_s - 1.8).abs() < 1e-5);
    for clip in ["Stab", "Lunge"] {
        let rig = &fighter().rig;
        let hips =
            rig.clips[fighter().clip(clip)].bone_pose(&rig.skeleton, fighter().bone("Hips"), 0.0);
        let tip =
            sword_tip(clip, fighter().windows(clip)[0].end_s) - glam::Vec3::from(hips.translation);
        assert!((data(clip).unwrap().reach_m - tip.with_y(0.0).length()).abs() < 0.03, "{clip}");
    }
}

#[test]
fn captured_blows_are_found_without_a_mesh() {
    for (file, kind, counts) in
        [("02_05_punch", StrikerKind::Fist, 9..=9), ("135_04_front_kick", StrikerKind::Foot, 3..=3)]
    {
        let Some(mut rig) = asset(&format!("cmu/{file}.bvh")) else { continue };
        rig.resize(0.056444);
        let Character { profile, warnings, .. } = Character::bake(rig, &Settings::default());
        let windows = &profile.clips[0].windows;
        assert!(
            counts.contains(&windows.len()) && warnings == ["no-skin"],
            "{windows:?} {warnings:?}"
        );
        assert!(
            windows
                .iter()
                .all(|w| profile.strikers[w.striker].kind == kind && w.end_s - w.start_s < 0.4)
        );
    }
}
