//! Overlap queries that report everything they touch.

use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};

use physx_sys as px;

use crate::Capsule;
use crate::scene::Scene;
use crate::sdk::created;

/// PhysX hands its hits over whenever it has this many, and goes on.
const BATCH: usize = 32;

/// What PhysX keeps pointers to.
struct Buffers {
    batch: [px::PxOverlapHit; BATCH],
    found: Vec<usize>,
}

/// A reusable query. It allocates only when it touches more actors than ever before.
pub(crate) struct OverlapQuery {
    callback: *mut px::PxOverlapCallback,
    /// Not a `Box`, whose moves would invalidate PhysX's pointers.
    buffers: NonNull<Buffers>,
}

impl OverlapQuery {
    pub(crate) fn new() -> Self {
        let no_hit = px::PxOverlapHit {
            actor: null_mut(),
            shape: null_mut(),
            faceIndex: 0,
            padTo16Bytes: 0,
        };
        let buffers = Buffers { batch: [no_hit; BATCH], found: Vec::with_capacity(BATCH) };
        let buffers = NonNull::from(Box::leak(Box::new(buffers)));
        // SAFETY: the buffers stay where they are until the callback is deleted.
        let callback = unsafe {
            let batch = &raw mut (*buffers.as_ptr()).batch;
            let found = &raw mut (*buffers.as_ptr()).found;
            px::create_overlap_callback(collect, finish, batch.cast(), BATCH as u32, found.cast())
        };
        Self { callback: created(callback), buffers }
    }

    /// The actor's `userData` for each shape that touches `capsule` and shares a bit with `mask`.
    pub(crate) fn run(
        &mut self,
        scene: &Scene,
        capsule: Capsule,
        mask: px::PxFilterData,
    ) -> &[usize] {
        use px::PxQueryFlag::{eDYNAMIC, eNO_BLOCK, eSTATIC};
        let (geometry, pose) = capsule.to_physx();
        let flags = px::PxQueryFlags { mBits: (eSTATIC | eDYNAMIC | eNO_BLOCK) as u16 };
        let filter = px::PxQueryFilterData { data: mask, flags, structgen_pad0: [0; 2] };
        // SAFETY: every pointer is live, and no reference to the buffers is held across the query.
        unsafe {
            (*self.buffers.as_ptr()).found.clear();
            let geometry = (&raw const geometry).cast();
            px::PxScene_overlap(scene.raw(), geometry, &pose, self.callback, &filter, null_mut());
            &(*self.buffers.as_ptr()).found
        }
    }
}

impl Drop for OverlapQuery {
    fn drop(&mut self) {
        // SAFETY: both were made in `new`, and the callback goes before what it points to.
        unsafe {
            px::delete_overlap_callback(self.callback);
            drop(Box::from_raw(self.buffers.as_ptr()));
        }
    }
}

unsafe extern "C" fn collect(
    hits: *const px::PxOverlapHit,
    count: u32,
    found: *mut c_void,
) -> bool {
    // SAFETY: PhysX passes `count` hits on live actors, and the vector that `new` gave it.
    unsafe {
        let hits = std::slice::from_raw_parts(hits, count as usize);
        (*found.cast::<Vec<usize>>()).extend(hits.iter().map(|hit| (*hit.actor).userData.addr()));
    }
    true
}

extern "C" fn finish(_: *mut c_void) {}
