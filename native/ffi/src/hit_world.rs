//! The hit world: its actors, and the step.

use std::sync::{Arc, Mutex};

use glam::Vec3;
use rigforge_hit::world::{
    self, ActorFrame, ActorId, Hit, Model, PlayingClip, Pose, QueryHit, Shape, World, WorldSettings,
};
use rigforge_rig::Result;

use crate::handles::{self, Handle};
use crate::memory::{self, Capsule};
use crate::profile::Loaded;
use crate::status::{Status, guard};

/// Everything that one step takes. The arrays are read in place, and not kept. An actor that is
/// left out is switched off: it deals and takes nothing, and comes back with no history.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HitFrame {
    /// In any order, each at most once.
    pub actors: *const ActorFrame,
    /// In world space, at the end of the frame.
    pub poses: *const Pose,
    /// Without additive clips.
    pub clips: *const PlayingClip,
    /// The length of `actors`.
    pub actor_count: u32,
    /// The length of `poses`.
    pub pose_count: u32,
    /// The length of `clips`.
    pub clip_count: u32,
    /// Since the last step. 0 in a hit-stop.
    pub dt_s: f32,
}

pub(crate) struct HitWorld {
    pub(crate) world: World,
    /// Kept so that queries do not allocate.
    pub(crate) found: Vec<QueryHit>,
}

pub(crate) fn with_world<T>(
    handle: Handle,
    work: impl FnOnce(&mut HitWorld) -> Result<T>,
) -> Result<T> {
    handles::change(handle, "hit world", work)
}

pub(crate) unsafe fn read_frame<'a>(frame: *const HitFrame) -> Result<world::Frame<'a>> {
    // SAFETY: the caller's contract.
    unsafe {
        let frame = memory::value(frame, "frame")?;
        Ok(world::Frame {
            dt_s: frame.dt_s,
            actors: memory::slice(frame.actors, frame.actor_count, "actors")?,
            poses: memory::slice(frame.poses, frame.pose_count, "poses")?,
            clips: memory::slice(frame.clips, frame.clip_count, "clips")?,
        })
    }
}

pub(crate) unsafe fn add(world: Handle, model: Arc<Model>, actor: *mut ActorId) -> Result<()> {
    // SAFETY: the caller's contract.
    unsafe { memory::output(actor, "actor", || with_world(world, |it| Ok(it.world.add(model)))) }
}

/// The settings that suit most games. Start from these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_default_settings(settings: *mut WorldSettings) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::output(settings, "settings", || Ok(WorldSettings::default())) })
}

/// Makes an empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_create(
    settings: *const WorldSettings,
    world: *mut Handle,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        memory::output(world, "world", || {
            let world = World::new(*memory::value(settings, "settings")?)?;
            Ok(handles::add(Mutex::new(HitWorld { world, found: Vec::with_capacity(64) })))
        })
    })
}

/// Adds a character. Its poses in a frame are its root's, then those of `rf_profile_hit_bones`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_add_character(
    world: Handle,
    profile: Handle,
    actor: *mut ActorId,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { add(world, Loaded::get(profile)?.hit_model()?, actor) })
}

/// Adds a capsule or a sphere as a target. It has one pose in a frame, and is in that pose's space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_add_capsule(
    world: Handle,
    capsule: *const Capsule,
    actor: *mut ActorId,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let shape = Shape::Capsule(memory::value(capsule, "capsule")?.into());
        add(world, Model::of_shape(shape)?.into(), actor)
    })
}

/// Adds a box as a target. It has one pose in a frame, and lies along that pose's axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_add_box(
    world: Handle,
    center: *const Vec3,
    half_extents: *const Vec3,
    actor: *mut ActorId,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let center = *memory::value(center, "center")?;
        let half_extents = *memory::value(half_extents, "half_extents")?;
        add(world, Model::of_shape(Shape::Box { center, half_extents })?.into(), actor)
    })
}

/// Removes an actor. The hits of the last step stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn rf_hit_world_remove(world: Handle, actor: ActorId) -> Status {
    guard(|| with_world(world, |it| it.world.remove(actor)))
}

/// Makes a mask for playing clips from indices into a profile's bones. Equal sets share one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_add_mask(
    world: Handle,
    bones: *const u32,
    bone_count: u32,
    mask: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let bones = memory::slice(bones, bone_count, "bones")?;
        memory::output(mask, "mask", || with_world(world, |it| Ok(it.world.add_mask(bones))))
    })
}

/// Moves the actors to their new poses and finds the hits on the way. A frame that is refused
/// leaves the world as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_step(world: Handle, frame: *const HitFrame) -> Status {
    guard(|| {
        // SAFETY: the caller's contract.
        let frame = unsafe { read_frame(frame) }?;
        with_world(world, |it| it.world.step(&frame).map(drop))
    })
}

/// The hits of the last step, the earliest first. They can be read until the next step, so a
/// short buffer loses none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_hit_world_hits(
    world: Handle,
    hits: *mut Hit,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        with_world(world, |it| memory::fill(it.world.hits(), hits, capacity, count))
    })
}
