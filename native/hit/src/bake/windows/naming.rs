//! What the words in a clip's name suggest. They only propose: the user overrules them, and a name
//! that says nothing leaves the decision to the motion.

use crate::profile::StrikerKind;

/// Lists of words, the most telling first.
const VERDICTS: [(&str, bool); 5] = [
    // Standing ready, or taking the blow.
    (
        "idle pose stance enter exit ready react reaction receive recieve hitreact attacked punched
        kicked stabbed slashed stunned hurt flinch stagger death die dying dead victim taunt recover
        recovery rec",
        false,
    ),
    (
        "punch kick slash stab chop slice smash jab uppercut haymaker bash bite thrust cleave claw
        swipe headbutt swordplay roundhouse slap slam",
        true,
    ),
    // Fighting from afar.
    ("ranged shoot aim reload bow gun pistol rifle spell spellcast cast magic throw", false),
    ("attack atk strike", true),
    // Anything else that animators commonly make.
    (
        "walk run jog sprint strafe sneak crouch crawl turn jump land fall fly climb swim roll dodge
        evade slide duck damage stun impact knockback knockdown block parry guard draw sheathe equip
        unequip sit lie sleep stand standup getup kneel cheer victory wave dance talk interact pick
        pickup use push pull carry drink eat drive spawn survey gallop trot greet hello salute look",
        false,
    ),
];
/// Failing those: "Combo" is an attack and "Hit" is none, but "Sword_Hit" could be either.
const HINTS_FOR: &str = "sword weapon melee combo swing hook lunge";
const HINTS_AGAINST: &str = "hit air dash step";

const KICKS: &str = "kick roundhouse stomp";
const PUNCHES: &str = "punch jab uppercut haymaker hook cross slap unarmed fist";
const BITES: &str = "bite headbutt peck gore";
const SHOVES: &str = "shield block";
const CUTS: &str = "slash stab chop slice cleave thrust sword swordplay axe spear weapon";

/// Whether the name says that the clip is an attack, or that it is none.
pub(super) fn marking(name: &str) -> Option<bool> {
    let words = words(name);
    let told = VERDICTS.into_iter().find(|(list, _)| mentions(&words, list));
    let (is_for, is_against) = (mentions(&words, HINTS_FOR), mentions(&words, HINTS_AGAINST));
    told.map(|(_, verdict)| verdict).or((is_for != is_against).then_some(is_for))
}

/// What the name says the blow is dealt with.
pub(super) fn means(name: &str) -> Option<StrikerKind> {
    use StrikerKind::{BodyPart, Fist, Foot, Shield, Weapon};
    let words = words(name);
    // "Sword_And_Shield_Slash" is a cut, and "Unarmed_Kick" a kick.
    let kinds =
        [(KICKS, Foot), (PUNCHES, Fist), (BITES, BodyPart), (CUTS, Weapon), (SHOVES, Shield)];
    kinds.into_iter().find(|(list, _)| mentions(&words, list)).map(|(_, kind)| kind)
}

/// How many words two names share, such as "2H" in a clip's and a sword's.
pub(super) fn kinship(a: &str, b: &str) -> usize {
    let chunks = |name: &str| -> Vec<String> {
        name.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect()
    };
    let others = chunks(b);
    chunks(a).iter().filter(|chunk| !chunk.is_empty() && others.contains(chunk)).count()
}

fn mentions(words: &[String], list: &str) -> bool {
    list.split_whitespace().any(|stem| words.iter().any(|word| is_form_of(word, stem)))
}

/// "stab", "stabs", "stabbing"; "slice", "slicing"; but not "stable".
fn is_form_of(word: &str, stem: &str) -> bool {
    let (body, last) = stem.split_at(stem.len() - 1);
    let ending = word
        .strip_prefix(stem)
        .or(word.strip_prefix(body).filter(|rest| last == "e" && *rest == "ing"));
    ending.is_some_and(|ending| {
        ["", "s", "es", "ing"].contains(&ending) || ending.strip_prefix(last) == Some("ing")
    })
}

/// Splits at anything but a letter, and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_small = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (follows_small && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        follows_small = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blows_beat_gaits_and_stances_beat_blows() {
        for name in [
            "Run_swordAttack",
            "attack01",
            "Stabbing",
            "SLICING",
            "Jump Kick",
            "Rig|Jab",
            "Sword_A",
            "Draw_Slash",
        ] {
            assert_eq!(marking(name), Some(true), "{name}");
        }
        for name in [
            "Punch_Enter",
            "Attack_Idle",
            "Walking_A",
            "HitRecieve_2",
            "Ranged Attack",
            "Get_Punched",
        ] {
            assert_eq!(marking(name), Some(false), "{name}");
        }
        for name in ["Stable", "Take 001", "mixamo.com", "攻撃", "Special2", "Sword_Hit", ""] {
            assert_eq!(marking(name), None, "{name}");
        }
    }

    #[test]
    fn the_most_particular_word_names_the_means() {
        assert_eq!(means("Unarmed_Melee_Attack_Kick"), Some(StrikerKind::Foot));
        assert_eq!(means("Sword And Shield Slash"), Some(StrikerKind::Weapon));
        assert_eq!(means("Block_Attack"), Some(StrikerKind::Shield));
        assert_eq!(means("Attack3"), None);
    }
}
