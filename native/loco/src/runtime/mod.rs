//! What runs each frame, for any number of characters: [`step_movers`] before the animation, and
//! [`step_locks`] after it.
//!
//! The caller owns all state and all buffers. They are plain data, a default state is a fresh
//! one, nothing is allocated, and a step that fails has changed nothing. Profiles must have
//! passed [`Profile::validate`].

mod foot;
mod lock;
mod mover;
mod reach;
mod types;

use std::borrow::Borrow;

use rigforge_rig::{Diagnostic, Result};

pub use lock::Lock;
pub use mover::{Mover, figure_of_eight};
pub(crate) use reach::Reach;
pub use rigforge_rig::Pose;
pub(crate) use types::is_sound;
pub use types::{Frame, Ground, LockInput, LockOutput, MoverInput, MoverOutput};

use crate::Profile;

/// Turns each character's wanted velocity into what to play and how to move.
pub fn step_movers(
    profiles: &[impl Borrow<Profile>],
    inputs: &[MoverInput],
    movers: &mut [Mover],
    outputs: &mut [MoverOutput],
) -> Result<()> {
    check_counts(inputs.len(), movers.len(), outputs.len())?;
    for (index, input) in inputs.iter().enumerate() {
        let is_sound = input.wanted.length() < types::FASTEST_MPS && input.phase.is_finite();
        check(index, &input.frame, profiles.len(), is_sound)?;
    }
    for ((input, mover), output) in inputs.iter().zip(movers).zip(outputs) {
        *output = mover.step(profiles[input.frame.profile as usize].borrow(), input);
    }
    Ok(())
}

/// Pins each character's planted feet. `poses` holds [`Profile::bones`] of one character after
/// another, in model space: as animated going in, and as they are to be shown coming out.
pub fn step_locks(
    profiles: &[impl Borrow<Profile>],
    inputs: &[LockInput],
    locks: &mut [Lock],
    poses: &mut [Pose],
    outputs: &mut [LockOutput],
) -> Result<()> {
    check_counts(inputs.len(), locks.len(), outputs.len())?;
    let profile_of = |input: &LockInput| profiles[input.frame.profile as usize].borrow();
    let mut needed = 0;
    for (index, input) in inputs.iter().enumerate() {
        let is_sound = input.velocity.length() < types::FASTEST_MPS
            && input.ground.iter().all(|ground| (ground.point + ground.normal).is_finite());
        check(index, &input.frame, profiles.len(), is_sound)?;
        let start = needed;
        needed += profile_of(input).bone_count();
        if !poses.get(start..needed).unwrap_or_default().iter().all(types::is_sound) {
            return Err(invalid(format!("Character {index} has a bone that is NaN or flat")));
        }
    }
    if poses.len() != needed {
        return Err(invalid(format!("The characters have {needed} bones, not {}", poses.len())));
    }
    let mut start = 0;
    for ((input, lock), output) in inputs.iter().zip(locks).zip(outputs) {
        let profile = profile_of(input);
        *output = lock.step(profile, input, &mut poses[start..][..profile.bone_count()]);
        start += profile.bone_count();
    }
    Ok(())
}

fn check_counts(inputs: usize, states: usize, outputs: usize) -> Result<()> {
    match inputs == states && inputs == outputs {
        true => Ok(()),
        false => {
            Err(invalid(format!("{inputs} inputs have {states} states and {outputs} outputs")))
        }
    }
}

fn check(index: usize, frame: &Frame, profiles: usize, is_sound: bool) -> Result<()> {
    if frame.profile as usize >= profiles {
        Err(invalid(format!("Character {index} asks for profile {} of {profiles}", frame.profile)))
    } else if !is_sound || !frame.is_sound() {
        Err(invalid(format!("Character {index} has a number that is NaN or out of range")))
    } else {
        frame.tuning.validate()
    }
}

#[cold]
fn invalid(cause: String) -> Diagnostic {
    Diagnostic::new("invalid-loco-input", cause, "Correct it; nothing was changed")
}
