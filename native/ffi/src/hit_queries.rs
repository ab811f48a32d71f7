//! Queries against the hurtboxes as the last step left them.

use glam::Vec3;
use rigforge_hit::world::{Filter, QueryHit};

use crate::handles::Handle;
use crate::hit_world::{HitWorld, with_world};
use crate::memory::{self, Capsule};
use crate::status::{Status, guard};

/// The actors that a capsule or sphere overlaps, one entry for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_overlap(
    world: Handle,
    capsule: *const Capsule,
    filter: *const Filter,
    hits: *mut QueryHit,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let capsule = memory::value(capsule, "capsule")?.into();
        let filter = *memory::value(filter, "filter")?;
        with_world(world, |HitWorld { world, found }| {
            world.overlap(&capsule, &filter, found)?;
            memory::fill(found, hits, capacity, count)
        })
    })
}

/// The actors on a ray, one entry for each, the nearest first. `distance_m` may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_raycast(
    world: Handle,
    origin: *const Vec3,
    direction: *const Vec3,
    distance_m: f32,
    filter: *const Filter,
    hits: *mut QueryHit,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let origin = *memory::value(origin, "origin")?;
        let direction = *memory::value(direction, "direction")?;
        let filter = *memory::value(filter, "filter")?;
        with_world(world, |HitWorld { world, found }| {
            world.raycast(origin, direction, distance_m, &filter, found)?;
            memory::fill(found, hits, capacity, count)
        })
    })
}

/// The actors that a capsule or sphere touches on a straight way, one entry for each, the nearest
/// first. `distance_m` may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_capsule_cast(
    world: Handle,
    capsule: *const Capsule,
    direction: *const Vec3,
    distance_m: f32,
    filter: *const Filter,
    hits: *mut QueryHit,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let capsule = memory::value(capsule, "capsule")?.into();
        let direction = *memory::value(direction, "direction")?;
        let filter = *memory::value(filter, "filter")?;
        with_world(world, |HitWorld { world, found }| {
            world.sweep_capsule(&capsule, direction, distance_m, &filter, found)?;
            memory::fill(found, hits, capacity, count)
        })
    })
}
