//! How a call ended. No error and no panic leaves the library in any other way.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rigforge_rig::{Diagnostic, Result};

use crate::memory::{self, BUFFER_TOO_SMALL};

/// What every function returns. Unless it is `RF_OK`, `rf_last_error` says why.
pub type Status = i32;

/// The call did its work.
pub const RF_OK: Status = 0;
/// The call was refused, and changed nothing.
pub const RF_ERROR: Status = 1;
/// Nothing was written but the count that is needed. Call again with that much room.
pub const RF_BUFFER_TOO_SMALL: Status = 2;
/// A fault in RigForge. Destroy the object that the call was about.
pub const RF_INTERNAL_ERROR: Status = 3;

const INTERNAL_ERROR: &str = "internal-error";

thread_local! {
    static LAST_ERROR: RefCell<Option<Diagnostic>> = const { RefCell::new(None) };
}

/// Runs the body of an export.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> Status {
    let Err(error) = caught(body) else { return RF_OK };
    let status = status_of(&error);
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(Some(error)));
    status
}

/// Turns a panic into an error.
pub(crate) fn caught<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(internal_error(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown")))
    })
}

pub(crate) fn internal_error(cause: &str) -> Diagnostic {
    Diagnostic::new(
        INTERNAL_ERROR,
        format!("RigForge has a fault: {cause}"),
        "Destroy the object that the call was about, and report this",
    )
}

fn status_of(error: &Diagnostic) -> Status {
    match error.code {
        BUFFER_TOO_SMALL => RF_BUFFER_TOO_SMALL,
        INTERNAL_ERROR => RF_INTERNAL_ERROR,
        _ => RF_ERROR,
    }
}

/// Why this thread's last failed call failed, as JSON: `{"code": ..., "message": ...}`, or `null`
/// if none has. A failure of this function does not replace it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_last_error(json: *mut u8, capacity: u32, length: *mut u32) -> Status {
    let written = caught(|| {
        let text = LAST_ERROR.with_borrow(|last| serde_json::json!(last).to_string());
        // SAFETY: the caller's contract.
        unsafe { memory::fill(text.as_bytes(), json, capacity, length) }
    });
    written.map_or_else(|error| status_of(&error), |()| RF_OK)
}

#[cfg(test)]
#[track_caller]
pub(crate) fn assert_refused(status: Status, words: &str) {
    let error = LAST_ERROR.take().unwrap();
    assert!(status == RF_ERROR && error.message.contains(words), "{error}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("lost {}", 7)), RF_INTERNAL_ERROR);
        let error = LAST_ERROR.take().unwrap();
        assert_eq!(error.code, "internal-error");
        assert!(error.message.contains("lost 7"));
    }
}
