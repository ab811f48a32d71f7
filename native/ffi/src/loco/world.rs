//! The Loco world: its characters, and the two steps of a frame.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rigforge_rig::{Diagnostic, Result};

use super::types::{LocoFoot, LocoFrame, LocoId, LocoMove, LocoStance, LocoWish};
use super::walker::{Room, Walker};
use crate::handles::{self, Handle};
use crate::local_pose::LocalPose;
use crate::memory::{self, extent, invalid_argument};
use crate::profile::Loaded;
use crate::status::{Status, guard};

#[derive(Default)]
struct LocoWorld {
    last_id: LocoId,
    steps: u64,
    walkers: Walkers,
    room: Room,
}

#[derive(Default)]
struct Walkers(BTreeMap<LocoId, Walker>);

impl Walkers {
    fn of(&mut self, frame: &LocoFrame) -> Result<&mut Walker> {
        self.0.get_mut(&frame.character).ok_or_else(|| unknown(frame.character))
    }

    /// The same, once in a step: twice would run its clock at double speed.
    fn name(&mut self, frame: &LocoFrame, step: u64) -> Result<&Walker> {
        let walker = self.of(frame)?;
        if std::mem::replace(&mut walker.named_in, step) == step {
            let cause = format!("The step names character {} twice", frame.character);
            return Err(invalid_argument(cause, "Pass each character once"));
        }
        Ok(walker)
    }
}

fn with_world<T>(handle: Handle, work: impl FnOnce(&mut LocoWorld) -> Result<T>) -> Result<T> {
    handles::change(handle, "Loco world", work)
}

#[cold]
fn unknown(character: LocoId) -> Diagnostic {
    let cause = format!("The Loco world has no character {character}");
    invalid_argument(cause, "Pass the id that adding it gave, until you remove it")
}

/// Makes an empty world of movers and foot locks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_world_create(world: *mut Handle) -> Status {
    let create = || Ok(handles::add(Mutex::new(LocoWorld::default())));
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::output(world, "world", create) })
}

/// Adds a character. It takes part in the steps that name it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_world_add(
    world: Handle,
    profile: Handle,
    character: *mut LocoId,
) -> Status {
    let add = |world: &mut LocoWorld| {
        let walker = Walker::new(Loaded::get(profile)?.loco_model()?);
        world.last_id += 1;
        world.walkers.0.insert(world.last_id, walker);
        Ok(world.last_id)
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::output(character, "character", || with_world(world, add)) })
}

/// Removes a character.
#[unsafe(no_mangle)]
pub extern "C" fn rf_loco_world_remove(world: Handle, character: LocoId) -> Status {
    let remove = |world: &mut LocoWorld| {
        world.walkers.0.remove(&character).map(drop).ok_or_else(|| unknown(character))
    };
    guard(|| with_world(world, remove))
}

/// Before the animation: writes a move for each of `count` wishes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_world_move(
    world: Handle,
    wishes: *const LocoWish,
    moves: *mut LocoMove,
    count: u32,
) -> Status {
    guard(|| {
        memory::apart(&[extent(wishes, count, "wishes"), extent(moves, count, "moves")])?;
        // SAFETY: the caller's contract.
        let (wishes, moves) = unsafe {
            (memory::slice(wishes, count, "wishes")?, memory::slice_mut(moves, count, "moves")?)
        };
        with_world(world, |LocoWorld { walkers, steps, .. }| {
            *steps += 1;
            wishes.iter().try_for_each(|wish| walkers.name(&wish.frame, *steps).map(drop))?;
            for (wish, order) in wishes.iter().zip(moves) {
                *order = walkers.of(&wish.frame)?.step_mover(wish);
            }
            Ok(())
        })
    })
}

/// After the animation: pins the planted feet. Stance after stance, `poses` holds the
/// description's `posed_bones` and `feet` its `legs`. The poses go in as animated, and come out as
/// they are to be shown. That of a bone with no parent is in the root's space, so it is the
/// identity for the first node of `rf_rig_create`, which is the root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_world_lock(
    world: Handle,
    stances: *const LocoStance,
    count: u32,
    poses: *mut LocalPose,
    pose_count: u32,
    feet: *mut LocoFoot,
    foot_count: u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        memory::apart(&[
            extent(stances, count, "stances"),
            extent(poses, pose_count, "poses"),
            extent(feet, foot_count, "feet"),
        ])?;
        let stances = memory::slice(stances, count, "stances")?;
        let poses = memory::slice_mut(poses, pose_count, "poses")?;
        let feet = memory::slice_mut(feet, foot_count, "feet")?;
        with_world(world, |world| world.lock(stances, poses, feet))
    })
}

impl LocoWorld {
    fn lock(
        &mut self,
        stances: &[LocoStance],
        mut poses: &mut [LocalPose],
        mut feet: &mut [LocoFoot],
    ) -> Result<()> {
        let (mut bones, mut legs) = (0, 0);
        self.steps += 1;
        for stance in stances {
            let counts = self.walkers.name(&stance.frame, self.steps)?.counts();
            (bones, legs) = (bones + counts.0, legs + counts.1);
        }
        if (bones, legs) != (poses.len(), feet.len()) {
            let (poses, feet) = (poses.len(), feet.len());
            return Err(invalid_argument(
                format!(
                    "The characters have {bones} poses and {legs} feet, not {poses} and {feet}"
                ),
                "Pass each one's posed bones and legs",
            ));
        }
        for stance in stances {
            let walker = self.walkers.of(&stance.frame)?;
            let (own_poses, own_feet);
            let (bones, legs) = walker.counts();
            (own_poses, poses) = poses.split_at_mut(bones);
            (own_feet, feet) = feet.split_at_mut(legs);
            walker.step_lock(stance, own_poses, own_feet, &mut self.room);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::ptr::null;

    use super::*;
    use crate::status::assert_refused;

    #[test]
    fn arrays_that_overlap_are_refused() {
        let mut room = [0_u64; 64];
        let at = room.as_mut_ptr();
        // SAFETY: there is room for one item of any kind.
        unsafe {
            assert_refused(rf_loco_world_move(0, at.cast(), at.cast(), 1), "overlap");
            assert_refused(rf_loco_world_lock(0, null(), 0, at.cast(), 1, at.cast(), 1), "overlap");
        }
    }
}
