//! What the words in a clip's name suggest. They only propose: the user overrules them, and a name
//! that says nothing leaves the decision to the motion.

use crate::profile::StrikerKind;

/// These make even a "punch" no attack: standing ready, taking the blow, or fighting from afar.
const NEVER: &str = "idle pose stance enter exit ready react reaction receive recieve hurt hitreact
    flinch stagger stun death die dying dead victim ranged shoot aim reload bow gun pistol rifle
    spell spellcast cast magic throw taunt recover recovery rec draw sheathe equip unequip";
/// These make even a "run" an attack.
const BLOWS: &str = "attack atk punch kick slash stab chop slice strike smash jab uppercut haymaker
    bash bite thrust cleave claw swipe headbutt swordplay roundhouse slap slam";
/// Anything else that animators commonly make.
const OTHER: &str =
    "walk run jog sprint dash strafe sneak crouch crawl turn step jump land fall air
    fly climb swim roll dodge evade slide hit damage impact knockback knockdown block parry guard
    sit lie sleep stand standup getup kneel cheer victory wave dance talk interact pick pickup use
    push pull carry drink eat drive spawn survey";

const KICKS: &str = "kick roundhouse stomp";
const PUNCHES: &str = "punch jab uppercut haymaker hook cross slap unarmed fist";
const SHOVES: &str = "shield block";
const CUTS: &str = "slash stab chop slice cleave thrust sword swordplay axe spear weapon";

/// Whether the name says that the clip is an attack, or that it is none.
pub(super) fn marking(name: &str) -> Option<bool> {
    let words = words(name);
    let verdicts = [(NEVER, false), (BLOWS, true), (OTHER, false)];
    verdicts.into_iter().find(|(list, _)| mentions(&words, list)).map(|(_, verdict)| verdict)
}

/// What the name says the blow is dealt with.
pub(super) fn means(name: &str) -> Option<StrikerKind> {
    use StrikerKind::{Fist, Foot, Shield, Weapon};
    let words = words(name);
    // "Sword_And_Shield_Slash" is a cut, and "Unarmed_Kick" a kick.
    let kinds = [(KICKS, Foot), (PUNCHES, Fist), (CUTS, Weapon), (SHOVES, Shield)];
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
        ["", "s", "es", "d", "ed", "ing"].contains(&ending)
            || ending.strip_prefix(last) == Some("ing")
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
        for name in ["Run_swordAttack", "attack01", "Stabbing", "SLICING", "Jump Kick", "Rig|Jab"] {
            assert_eq!(marking(name), Some(true), "{name}");
        }
        for name in ["Punch_Enter", "Attack_Idle", "Walking_A", "HitRecieve_2", "Ranged Attack"] {
            assert_eq!(marking(name), Some(false), "{name}");
        }
        for name in ["Stable", "Take 001", "mixamo.com", "攻撃", "Combo2", ""] {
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
