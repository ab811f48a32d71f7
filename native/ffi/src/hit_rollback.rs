//! Saving and restoring the hit world, for games with rollback.

use std::sync::Mutex;

use rigforge_hit::world::{State, World};
use rigforge_rig::Result;

use crate::handles::{self, Handle};
use crate::hit_world::with_world;
use crate::memory;
use crate::status::{Status, guard};

fn with_both(
    world: Handle,
    state: Handle,
    work: impl FnOnce(&mut World, &mut State) -> Result<()>,
) -> Status {
    let with_state = |world: &mut World| handles::change(state, "hit state", |it| work(world, it));
    guard(|| with_world(world, |it| with_state(&mut it.world)))
}

/// Saves a world into a new state, which has room for the actors that it has now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_create_state(world: Handle, state: *mut Handle) -> Status {
    let create = || with_world(world, |it| it.world.new_state()).map(Mutex::new).map(handles::add);
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::output(state, "state", create) })
}

/// Writes all that steps change over a state. It allocates only if the world has outgrown it.
#[unsafe(no_mangle)]
pub extern "C" fn rf_hit_world_save(world: Handle, state: Handle) -> Status {
    with_both(world, state, |world, state| world.save(state))
}

/// Returns to a state of this world: the same frames then give the same hits, bit for bit. Which
/// actors exist, and their capsules and owners, stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn rf_hit_world_restore(world: Handle, state: Handle) -> Status {
    with_both(world, state, |world, state| world.restore(state))
}
