//! Baking a sampled character. Only a library that bakes has these.

use rigforge_character::engine::{self, Bound, Request};
use rigforge_character::{Format, Settings};
use rigforge_rig::Progress;

use crate::handles::Handle;
use crate::job::Job;
use crate::memory;
use crate::sampling::copy_of_rig;
use crate::status::{Status, guard};

const REPORT: Format = Format { name: "rigforge-bake", version: 1 };

/// What a baking job makes.
pub(crate) struct Bake {
    pub(crate) bound: Bound,
    profile_bytes: Vec<u8>,
}

/// Checks a settings file, and gives it back with every default spelled out. No bytes give the
/// defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_settings_complete(
    file: *const u8,
    file_length: u32,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let settings = match memory::slice(file, file_length, "file")? {
            [] => Settings::default(),
            bytes => Settings::from_bytes(bytes)?,
        };
        memory::fill(&settings.to_bytes(), json, capacity, length)
    })
}

/// Starts baking a profile for a copy of a rig. `docs/c-api.md` has the request's JSON.
/// Destroying the job cancels it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_bake_start(
    rig: Handle,
    json: *const u8,
    json_length: u32,
    job: *mut Handle,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let request: Request = memory::json(json, json_length)?;
        let sampled = copy_of_rig(rig)?;
        let bake = move |progress: &Progress| {
            let bound = engine::bake(&sampled.finish()?, &request, progress)?;
            let profile_bytes = bound.profile.to_checked_bytes()?;
            Ok((REPORT.write(&bound), Bake { profile_bytes, bound }))
        };
        memory::output(job, "job", || Job::start(bake))
    })
}

/// The profile that a finished job baked, to store and to load. If the job failed, so does this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_job_profile(
    job: Handle,
    bytes: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let job = Job::get(job)?;
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&job.product::<Bake>()?.profile_bytes, bytes, capacity, length) }
    })
}
