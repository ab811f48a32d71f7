//! Ragdolls in a running game. A call steps any number of them, and allocates nothing.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use glam::Vec3;
use rigforge_ragdoll::actor::{self, Actor, RagdollOrder, RagdollStatus, RagdollWish, RigidPose};
use rigforge_rig::{Pose, Result};

use crate::handles::{self, Handle};
use crate::memory::{self, extent, invalid_argument};
use crate::profile::Loaded;
use crate::status::{Status, guard};

/// One ragdoll's part of a batch.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RagdollEntry {
    /// From `rf_ragdoll_create`.
    pub ragdoll: Handle,
    /// Where its `posed_bones` start, in `bones` and `locals`.
    pub first_bone: u32,
    /// Where its bodies start, in `bodies` and `orders`.
    pub first_body: u32,
    /// Start from `rf_ragdoll_default_wish`.
    pub wish: RagdollWish,
    /// Must be 0.
    pub reserved: u32,
}

/// Everything that one step takes and gives. No two arrays may overlap.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RagdollBatch {
    /// In any order, and each ragdoll once.
    pub entries: *const RagdollEntry,
    /// Written: one for each entry.
    pub statuses: *mut RagdollStatus,
    /// In world space, as the animation has them.
    pub bones: *const Pose,
    /// Written, unless the ragdoll is animated: each bone's position and rotation on its parent,
    /// or in the world if it has none. All zeros leave a bone as it is.
    pub locals: *mut RigidPose,
    /// In world space, as physics has them. Those of an animated or rising ragdoll are not read.
    pub bodies: *const RigidPose,
    /// Written: one for each body.
    pub orders: *mut RagdollOrder,
    /// The length of `entries` and `statuses`.
    pub entry_count: u32,
    /// The length of `bones` and `locals`. `rf_ragdolls_guide` needs none.
    pub bone_count: u32,
    /// The length of `bodies` and `orders`.
    pub body_count: u32,
    /// The length of the frame, or of the physics step.
    pub dt_s: f32,
}

struct Instance {
    actor: Actor,
    /// The number of the last batch that named it, which finds a repeat without allocating.
    batch: u64,
}

fn with_instance<T>(handle: Handle, work: impl FnOnce(&mut Instance) -> Result<T>) -> Result<T> {
    handles::change(handle, "ragdoll", work)
}

fn stretch(first: u32, length: usize, count: u32, name: &str) -> Result<Range<usize>> {
    let range = first as usize..(first as usize).saturating_add(length);
    if range.end > count as usize {
        let cause = format!("A ragdoll needs \"{name}\" {range:?}, and there are {count}");
        return Err(invalid_argument(cause, "Pass them all"));
    }
    Ok(range)
}

impl RagdollEntry {
    fn bones(&self, actor: &Actor, batch: &RagdollBatch) -> Result<Range<usize>> {
        stretch(self.first_bone, actor.model().posed_bones().len(), batch.bone_count, "bones")
    }

    fn bodies(&self, actor: &Actor, batch: &RagdollBatch) -> Result<Range<usize>> {
        stretch(self.first_body, actor.model().body_count(), batch.body_count, "bodies")
    }
}

/// Comes before the first entry is stepped, so that a refused batch changes nothing.
fn validate(batch: &RagdollBatch, entries: &[RagdollEntry], is_frame: bool) -> Result<()> {
    static BATCHES: AtomicU64 = AtomicU64::new(1);
    let number = BATCHES.fetch_add(1, Ordering::Relaxed);
    let (mut bones, mut bodies) = (0, 0);
    for entry in entries {
        entry.wish.validate()?;
        if entry.reserved != 0 {
            let cause = format!("A ragdoll's \"reserved\" is {}", entry.reserved);
            return Err(invalid_argument(cause, "Pass 0"));
        }
        with_instance(entry.ragdoll, |instance| {
            if std::mem::replace(&mut instance.batch, number) == number {
                let cause = format!("Ragdoll {} is twice in one batch", entry.ragdoll);
                return Err(invalid_argument(cause, "Create one for each character"));
            }
            bones += if is_frame { entry.bones(&instance.actor, batch)?.len() } else { 0 };
            bodies += entry.bodies(&instance.actor, batch)?.len();
            Ok(())
        })?;
    }
    if bones > batch.bone_count as usize || bodies > batch.body_count as usize {
        let cause = "Two ragdolls of a batch share bones or bodies".to_owned();
        return Err(invalid_argument(cause, "Give each its own first_bone and first_body"));
    }
    Ok(())
}

unsafe fn step(batch: *const RagdollBatch, is_frame: bool) -> Result<()> {
    // SAFETY: the caller's contract.
    let batch = *unsafe { memory::value(batch, "batch") }?;
    memory::apart(&[
        extent(batch.entries, batch.entry_count, "entries"),
        extent(batch.statuses, batch.entry_count, "statuses"),
        extent(batch.bones, batch.bone_count, "bones"),
        extent(batch.locals, batch.bone_count, "locals"),
        extent(batch.bodies, batch.body_count, "bodies"),
        extent(batch.orders, batch.body_count, "orders"),
    ])?;
    // SAFETY: the caller's contract, and the check above.
    let (entries, statuses, bones, locals, bodies, orders) = unsafe {
        (
            memory::slice(batch.entries, batch.entry_count, "entries")?,
            memory::slice_mut(batch.statuses, batch.entry_count, "statuses")?,
            memory::slice(batch.bones, batch.bone_count, "bones")?,
            memory::slice_mut(batch.locals, batch.bone_count, "locals")?,
            memory::slice(batch.bodies, batch.body_count, "bodies")?,
            memory::slice_mut(batch.orders, batch.body_count, "orders")?,
        )
    };
    validate(&batch, entries, is_frame)?;
    for (entry, status) in entries.iter().zip(statuses) {
        *status = with_instance(entry.ragdoll, |Instance { actor, .. }| {
            let own = entry.bodies(actor, &batch)?;
            let (bodies, orders) = (&bodies[own.clone()], &mut orders[own]);
            if !is_frame {
                return actor.guide(&entry.wish, batch.dt_s, bodies, orders);
            }
            let own = entry.bones(actor, &batch)?;
            let skeleton = (&bones[own.clone()], &mut locals[own]);
            actor.show(&entry.wish, batch.dt_s, skeleton, (bodies, orders))
        })?;
    }
    Ok(())
}

/// The wish that suits most games. Start from this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_default_wish(wish: *mut RagdollWish) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::output(wish, "wish", || Ok(RagdollWish::default())) })
}

/// Makes one character's ragdoll, `size` times as large as it was baked. It starts animated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_create(
    profile: Handle,
    size: f32,
    ragdoll: *mut Handle,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        memory::output(ragdoll, "ragdoll", || {
            let model: Arc<actor::Model> = super::sized(&*Loaded::get(profile)?, size)?;
            Ok(handles::add(Mutex::new(Instance { actor: Actor::new(model), batch: 0 })))
        })
    })
}

/// Each frame, after the animation: changes the ragdolls' states, and says where their bones go.
/// Before the next frame's animation is read, put back what it did not write itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdolls_show(batch: *const RagdollBatch) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { step(batch, true) })
}

/// Before each physics step: gives the drives and the ignored pairs, and says who falls asleep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdolls_guide(batch: *const RagdollBatch) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { step(batch, false) })
}

/// Tells a powered or limp ragdoll of a blow at a point in the world, which slackens or wakes it.
/// Gives the body to push, and the point in that body's space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_strike(
    ragdoll: Handle,
    point: *const Vec3,
    body: *mut u32,
    body_point: *mut Vec3,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let point = *memory::value(point, "point")?;
        memory::apart(&[extent(body, 1, "body"), extent(body_point, 1, "body_point")])?;
        let body = &mut memory::slice_mut(body, 1, "body")?[0];
        memory::output(body_point, "body_point", || {
            let (index, on_body) = with_instance(ragdoll, |it| it.actor.strike(point))?;
            *body = index as u32;
            Ok(on_body)
        })
    })
}

#[cfg(test)]
mod tests {
    use std::ptr::{null, null_mut};

    use super::*;
    use crate::status::assert_refused;

    #[test]
    fn arrays_that_overlap_are_refused() {
        let (bones, mut orders) = ([[0_u64; 64]], [RagdollOrder::default()]);
        let mut poses = [RigidPose::default()];
        let both = poses.as_mut_ptr();
        let batch = RagdollBatch {
            entries: null(),
            statuses: null_mut(),
            bones: bones.as_ptr().cast(),
            locals: both,
            bodies: both,
            orders: orders.as_mut_ptr(),
            entry_count: 0,
            bone_count: 1,
            body_count: 1,
            dt_s: 0.02,
        };
        // SAFETY: each array has room for its count.
        unsafe {
            assert_refused(rf_ragdolls_show(&batch), "\"locals\" and \"bodies\" overlap");
            assert_refused(rf_ragdoll_strike(0, &Vec3::ZERO, both.cast(), both.cast()), "overlap");
        }
    }
}
