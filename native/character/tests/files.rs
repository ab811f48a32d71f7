//! Settings files and profiles: what is stored comes back whole, and nothing else gets in.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rigforge_character::{Character, Profile, Settings};
use rigforge_hit::world::Model;
use rigforge_rig::{Diagnostic, Progress};

fn bake(settings: Settings) -> Profile {
    let mut fighter = Character::fighter(settings).unwrap();
    fighter.rig.clips.retain(|clip| ["Idle", "Slash"].contains(&clip.name.as_str()));
    fighter.bake(&Progress::default()).unwrap().profile
}

static PROFILE: LazyLock<Profile> = LazyLock::new(|| bake(Settings::default()));

fn assert_says(error: &Diagnostic, code: &str, words: &str) {
    assert!(
        error.code == code && error.message.contains(words),
        "{error}: not {code}, \"{words}\""
    );
}

#[test]
fn a_profile_that_the_runtime_would_refuse_is_not_written() {
    assert!(PROFILE.to_checked_bytes().is_ok());
    let mut vast = PROFILE.clone();
    vast.hit.as_mut().unwrap().strikers[0].capsules[0].radius = 1e18;
    assert_says(&vast.to_checked_bytes().unwrap_err(), "model-damaged", "too large");
}

#[test]
fn a_profile_comes_back_bit_for_bit_and_bakes_the_same_twice() {
    assert_eq!(Profile::from_bytes(&PROFILE.to_bytes()).unwrap(), *PROFILE);
    assert_eq!(bake(Settings::default()).to_bytes(), PROFILE.to_bytes());
}

#[test]
fn a_profile_that_is_cut_off_newer_or_another_file_says_so() {
    let bytes = PROFILE.to_bytes();
    let newer = String::from_utf8_lossy(&bytes).replacen("\"version\": 1", "\"version\": 2", 1);
    let cases: [(&[u8], &str, &str); 5] = [
        (&bytes[..bytes.len() / 2], "profile-damaged", "cut off"),
        (newer.as_bytes(), "file-too-new", "version 2"),
        (&Settings::default().to_bytes(), "wrong-file", "rigforge-settings"),
        (b"glTF\x02\0\0\0", "wrong-file", "not a JSON object"),
        (b"{}", "profile-damaged", "missing field"),
    ];
    for (bytes, code, words) in cases {
        assert_says(&Profile::from_bytes(bytes).unwrap_err(), code, words);
    }
    assert!(Profile::FORMAT.wrote(&bytes) && !Profile::FORMAT.wrote(newer.as_bytes()));
}

#[test]
fn settings_come_back_whole() {
    let text = r#"{"height_m": 2, "hit": {
        "strikers": [{"name": "Épée", "object": "Sword", "extra_reach_mm": 5}], "rule": "speed",
        "clips": {"Slash": {"attack": true, "markers": [{"name": "hit_on", "time_s": 0.25}],
                            "windows": [{"striker": "Épée", "start_s": 0.1, "end_s": 0.3}]}}}}"#;
    let settings = Settings::from_bytes(text.as_bytes()).unwrap();
    assert_eq!((settings.hit.strikers[0].name.as_str(), settings.hit.active_above), ("Épée", 0.5));
    assert_eq!(Settings::from_bytes(&settings.to_bytes()).unwrap(), settings);

    let with_mark = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<u8> = with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [with_mark.as_bytes(), &wide] {
        assert_eq!(Settings::from_bytes(bytes).unwrap(), settings);
    }
}

#[test]
fn a_mistake_in_the_settings_is_named() {
    let cases: [(&[u8], &str); 7] = [
        (b"{\"hit\": {\n\"lead_in\": 2}}", "unknown field `lead_in`"),
        (b"{\"heigth_m\": 2}", "unknown field `heigth_m`"),
        (b"{\"hit\": {\n\"active_above\": 0,5}}", "line 2"),
        (b"{\"hit\": {\"active_above\": 50}}", "active_above is 50"),
        (b"{\"scale\": 2, \"height_m\": 2}", "Both"),
        (b"{\"scale\": -1}", "scale is -1"),
        (b"{\"hit\": {\"strikers\": [{\"name\": \"\xc9p\xe9e\", \"bone\": \"a\"}]}}", "UTF-8"),
    ];
    for (bytes, words) in cases {
        assert_says(&Settings::from_bytes(bytes).unwrap_err(), "invalid-settings", words);
    }
}

#[test]
fn a_model_in_other_units_gets_a_warning_that_names_the_cure() {
    let sized =
        |json: &str| Character::fighter(Settings::from_bytes(json.as_bytes()).unwrap()).unwrap();
    assert_says(&sized(r#"{"height_m": 79}"#).warnings[0], "model-not-in-metres", "--height");
    let half = sized(r#"{"scale": 0.5}"#);
    assert!(half.warnings.is_empty() && (half.rig.height_m() - 0.9).abs() < 1e-4);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_edited_profile_is_refused_or_runs(edits in prop::collection::vec((any::<prop::sample::Index>(), b'0'..=b'9'), 1..6)) {
        let mut bytes = PROFILE.to_bytes();
        let digits: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        edits.iter().for_each(|(at, digit)| bytes[*at.get(&digits)] = *digit);
        match Profile::from_bytes(&bytes) {
            Ok(profile) => prop_assert!(Model::new(&profile.skeleton, profile.hit().unwrap()).is_ok()),
            Err(error) => prop_assert!(["profile-damaged", "file-too-new"].contains(&error.code), "{error}"),
        }
    }
}
