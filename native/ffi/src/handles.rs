//! The objects that callers hold. A handle is the generation in which its object was made, and no
//! generation comes twice, so a stale handle can never name a later object.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rigforge_rig::{Diagnostic, Result};

use crate::memory;
use crate::status::{Status, guard, internal_error};

/// An object in the library, until `rf_destroy`. Never 0, and never given out twice.
pub type Handle = u64;

struct Registry {
    generation: Handle,
    objects: BTreeMap<Handle, Arc<dyn Any + Send + Sync>>,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { generation: 0, objects: BTreeMap::new() });

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn add(object: impl Any + Send + Sync) -> Handle {
    let mut registry = registry();
    registry.generation += 1;
    let handle = registry.generation;
    registry.objects.insert(handle, Arc::new(object));
    handle
}

/// The object stays alive while it is in use, even if another thread destroys its handle.
pub(crate) fn get<T: Any + Send + Sync>(handle: Handle, kind: &str) -> Result<Arc<T>> {
    let object = registry().objects.get(&handle).cloned();
    object.and_then(|object| object.downcast().ok()).ok_or_else(|| stale(handle, kind))
}

/// Works on an object that was added inside a `Mutex`.
pub(crate) fn change<T: Any + Send, R>(
    handle: Handle,
    kind: &str,
    work: impl FnOnce(&mut T) -> Result<R>,
) -> Result<R> {
    let object = get::<Mutex<T>>(handle, kind)?;
    let mut object =
        object.lock().map_err(|_| internal_error("an earlier call broke off half way"))?;
    work(&mut object)
}

#[cold]
fn stale(handle: Handle, kind: &str) -> Diagnostic {
    Diagnostic::new(
        "stale-handle",
        format!(
            "Handle {handle} is no {kind}: it was destroyed, never made, or is of another kind"
        ),
        "Pass the handle that making it returned, and drop that when you destroy it",
    )
}

/// Destroys an object of any kind, and waits for its threads to end. Destroying 0 does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn rf_destroy(handle: Handle) -> Status {
    guard(|| {
        // Taken out first, so that other threads need not wait while it ends.
        let object = registry().objects.remove(&handle);
        if object.is_some() || handle == 0 { Ok(()) } else { Err(stale(handle, "object")) }
    })
}

/// How many objects have not been destroyed, for finding leaks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_object_count(count: *mut u32) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::output(count, "count", || Ok(registry().objects.len() as u32)) })
}
