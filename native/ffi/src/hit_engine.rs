//! What an engine adds to the hit world: its own objects, swapped weapons, and hitboxes.

use rigforge_hit::world::{ActorId, Model, Probe, Stroke, Touch};
use rigforge_rig::Result;

use crate::handles::Handle;
use crate::hit_world::{HitFrame, add, read_frame, with_world};
use crate::memory::{self, Capsule};
use crate::status::{Status, guard};

unsafe fn read_capsules(
    capsules: *const Capsule,
    count: u32,
) -> Result<Vec<rigforge_rig::Capsule>> {
    // SAFETY: the caller's contract.
    Ok(unsafe { memory::slice(capsules, count, "capsules") }?.iter().map(Into::into).collect())
}

/// The first half of a step. Ask the engine what the probes overlap, then resolve.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_sweep(world: Handle, frame: *const HitFrame) -> Status {
    guard(|| {
        // SAFETY: the caller's contract.
        let frame = unsafe { read_frame(frame) }?;
        with_world(world, |it| it.world.sweep(&frame))
    })
}

/// The live strikers of the last sweep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_strokes(
    world: Handle,
    strokes: *mut Stroke,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        with_world(world, |it| memory::fill(it.world.strokes(), strokes, capacity, count))
    })
}

/// The capsules along the strokes of the last sweep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_probes(
    world: Handle,
    probes: *mut Probe,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        with_world(world, |it| memory::fill(it.world.probes(), probes, capacity, count))
    })
}

/// The second half of a step. `rf_hit_world_hits` then has the hits on actors and on the touched
/// objects in one order, without those that come after a swing was blocked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_resolve(
    world: Handle,
    touches: *const Touch,
    touch_count: u32,
) -> Status {
    guard(|| {
        // SAFETY: the caller's contract.
        let touches = unsafe { memory::slice(touches, touch_count, "touches") }?;
        with_world(world, |it| it.world.resolve(touches).map(drop))
    })
}

/// Gives one actor's striker other capsules, in its bone's space. With none it hits nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_set_capsules(
    world: Handle,
    actor: ActorId,
    striker: u32,
    capsules: *const Capsule,
    capsule_count: u32,
) -> Status {
    guard(|| {
        // SAFETY: the caller's contract.
        let capsules = unsafe { read_capsules(capsules, capsule_count) }?;
        with_world(world, |it| it.world.set_capsules(actor, striker, capsules))
    })
}

/// Adds an actor that takes no hits and has one striker, in the space of its one pose. Bit 0 of
/// `strikers_on` makes it live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_add_hitbox(
    world: Handle,
    capsules: *const Capsule,
    capsule_count: u32,
    actor: *mut ActorId,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        add(world, Model::of_hitbox(read_capsules(capsules, capsule_count)?)?.into(), actor)
    })
}

/// Makes an actor's strikers spare `owner` as they spare the actor itself. A zeroed id is nobody.
#[unsafe(no_mangle)]
pub extern "C" fn rf_hit_world_set_owner(world: Handle, actor: ActorId, owner: ActorId) -> Status {
    guard(|| with_world(world, |it| it.world.set_owner(actor, owner)))
}
