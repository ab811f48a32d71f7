//! The caller's memory.
//!
//! The contract of every export: a pointer is null, or leads to as many values as its count says,
//! which nothing else changes during the call. Null and misaligned pointers are refused, and so are
//! arrays that overlap, in a call that works on them in place.

use std::ops::Range;

use glam::Vec3;
use rigforge_rig::{Diagnostic, Result};

pub(crate) const BUFFER_TOO_SMALL: &str = "buffer-too-small";

/// Every point within `radius` of the segment from `a` to `b`. A sphere has `a` and `b` alike.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    /// The centre of one cap.
    pub a: Vec3,
    /// The centre of the other.
    pub b: Vec3,
    /// In the units of `a` and `b`.
    pub radius: f32,
}

impl From<&Capsule> for rigforge_rig::Capsule {
    fn from(&Capsule { a, b, radius }: &Capsule) -> Self {
        Self { a, b, radius }
    }
}

/// An array. With a count of 0 the pointer may be null.
pub(crate) unsafe fn slice<'a, T>(items: *const T, count: u32, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(items, name)?;
    if (count as usize).checked_mul(size_of::<T>()).is_none_or(|size| size > isize::MAX as usize) {
        return Err(invalid_argument(format!("\"{name}\" has {count} items"), "Pass its count"));
    }
    // SAFETY: the caller's contract, and the checks above.
    Ok(unsafe { std::slice::from_raw_parts(items, count as usize) })
}

/// An array that the call may change. Show first that it is [`apart`] from the call's others.
pub(crate) unsafe fn slice_mut<'a, T>(
    items: *mut T,
    count: u32,
    name: &str,
) -> Result<&'a mut [T]> {
    // SAFETY: the caller's contract, and the checks of `slice`.
    unsafe {
        Ok(match slice(items, count, name)?.len() {
            0 => &mut [],
            length => std::slice::from_raw_parts_mut(items, length),
        })
    }
}

/// The addresses that an array covers, with its name.
pub(crate) fn extent<T>(items: *const T, count: u32, name: &str) -> (Range<usize>, &str) {
    let size = if items.is_null() { 0 } else { size_of::<T>().saturating_mul(count as usize) };
    (items.addr()..items.addr().saturating_add(size), name)
}

/// Refuses arrays that share a byte: a mutable slice must be the only way to its items.
pub(crate) fn apart(extents: &[(Range<usize>, &str)]) -> Result<()> {
    for (index, (own, name)) in extents.iter().enumerate() {
        for (other, other_name) in &extents[..index] {
            if own.start.max(other.start) < own.end.min(other.end) {
                let cause = format!("\"{other_name}\" and \"{name}\" overlap");
                return Err(invalid_argument(cause, "Give each its own memory"));
            }
        }
    }
    Ok(())
}

/// One value.
pub(crate) unsafe fn value<'a, T>(item: *const T, name: &str) -> Result<&'a T> {
    // SAFETY: the caller's contract.
    unsafe { slice(item, 1, name) }.map(|items| &items[0])
}

/// An argument that is JSON text.
#[cfg(feature = "bake")]
pub(crate) unsafe fn json<T: serde::de::DeserializeOwned>(
    text: *const u8,
    length: u32,
) -> Result<T> {
    // SAFETY: the caller's contract.
    serde_json::from_slice(unsafe { slice(text, length, "json") }?).map_err(|error| {
        invalid_argument(format!("The JSON cannot be read: {error}"), "Pass what the header says")
    })
}

/// Writes what `make` gives. The pointer is checked first, so that nothing is made and then lost.
pub(crate) unsafe fn output<T>(
    place: *mut T,
    name: &str,
    make: impl FnOnce() -> Result<T>,
) -> Result<()> {
    check(place, name)?;
    let made = make()?;
    // SAFETY: the caller's contract, and the check above.
    unsafe { place.write(made) };
    Ok(())
}

/// Writes the number of `items`, and then all of them or none.
pub(crate) unsafe fn fill<T: Copy>(
    items: &[T],
    buffer: *mut T,
    capacity: u32,
    count: *mut u32,
) -> Result<()> {
    // SAFETY: the caller's contract.
    unsafe { output(count, "count", || Ok(u32::try_from(items.len()).unwrap_or(u32::MAX))) }?;
    if items.len() > capacity as usize {
        return Err(Diagnostic::new(
            BUFFER_TOO_SMALL,
            format!("The buffer holds {capacity} items, and there are {}", items.len()),
            "Call again with that much room",
        ));
    }
    if !items.is_empty() {
        check(buffer, "buffer")?;
        // SAFETY: the caller's contract, and the checks above.
        unsafe { buffer.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    }
    Ok(())
}

fn check<T>(pointer: *const T, name: &str) -> Result<()> {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(invalid_argument(
            format!("\"{name}\" is null or not aligned"),
            "Pass the address of a value of its type",
        ));
    }
    Ok(())
}

#[cold]
pub(crate) fn invalid_argument(cause: String, cure: &str) -> Diagnostic {
    Diagnostic::new("invalid-argument", cause, cure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrays_may_touch_or_be_empty_but_not_share_an_item() {
        let items = [0_u32; 8];
        let part = |first: usize, count| extent(items[first..].as_ptr(), count, "part");
        let null = || extent(std::ptr::null::<u32>(), 8, "null");
        assert!(apart(&[part(4, 4), part(0, 4), part(2, 0), null(), null()]).is_ok());
        assert!(apart(&[part(0, 5), null(), part(4, 4)]).is_err());
        assert!(apart(&[part(3, 1), part(0, 8)]).is_err());
    }
}
