//! What PhysX allows only once in a process.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_void};
use std::io::{self, Write};
use std::ptr::null_mut;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use physx_sys as px;

/// The factory for scenes, actors and materials. It lives until the process ends.
pub(crate) struct Sdk {
    pub(crate) physics: *mut px::PxPhysics,
}

// SAFETY: `PxPhysics` is tied to no thread, and the mutex lets one at a time use it.
unsafe impl Send for Sdk {}

/// Hold this while creating or releasing anything. Scenes themselves run side by side.
pub(crate) fn lock() -> MutexGuard<'static, Sdk> {
    static SDK: LazyLock<Mutex<Sdk>> = LazyLock::new(|| {
        // SAFETY: the static runs this once, so there is no other foundation. The allocator and
        // the callback are never freed.
        let physics = unsafe {
            px::physx_create_physics(created(px::phys_PxCreateFoundation(
                px::version(4, 1, 1),
                px::get_default_allocator().cast(),
                px::create_error_callback(warn, null_mut()),
            )))
        };
        Mutex::new(Sdk { physics: created(physics) })
    });
    SDK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// PhysX's own callback writes to standard output, which may be JSON. Tuning builds one scene
/// thousands of times, so each message is given once.
unsafe extern "C" fn warn(_: i32, message: *const i8, _: *const i8, _: u32, _: *const c_void) {
    static GIVEN: Mutex<BTreeSet<CString>> = Mutex::new(BTreeSet::new());
    // SAFETY: PhysX passes a C string that lasts for the call.
    let message = unsafe { CStr::from_ptr(message.cast()) };
    if GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(message.to_owned()) {
        // There is nobody to tell if this fails.
        let _ = writeln!(io::stderr(), "warning: PhysX says: {}", message.to_string_lossy());
    }
}

/// PhysX warns of a failure and returns null.
#[track_caller]
pub(crate) fn created<T>(object: *mut T) -> *mut T {
    assert!(!object.is_null(), "PhysX could not create a {}", std::any::type_name::<T>());
    object
}
