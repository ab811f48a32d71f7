//! What PhysX allows only once in a process.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use physx_sys::{PxPhysics, physx_create_foundation, physx_create_physics};

/// The factory for scenes, actors and materials. It lives until the process ends.
pub(crate) struct Sdk {
    pub(crate) physics: *mut PxPhysics,
}

// SAFETY: `PxPhysics` is tied to no thread, and the mutex lets one at a time use it.
unsafe impl Send for Sdk {}

/// Hold this while creating or releasing anything. Scenes themselves run side by side.
pub(crate) fn lock() -> MutexGuard<'static, Sdk> {
    static SDK: LazyLock<Mutex<Sdk>> = LazyLock::new(|| {
        // SAFETY: the static runs this once, so there is no other foundation.
        let physics = unsafe { physx_create_physics(created(physx_create_foundation())) };
        Mutex::new(Sdk { physics: created(physics) })
    });
    SDK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// PhysX reports a failure on standard output and returns null.
#[track_caller]
pub(crate) fn created<T>(object: *mut T) -> *mut T {
    assert!(!object.is_null(), "PhysX could not create a {}", std::any::type_name::<T>());
    object
}
