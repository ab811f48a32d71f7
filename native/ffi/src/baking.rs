//! Baking on a thread of the library's, which the caller polls. Only a library that bakes has these.

use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use rigforge_character::{Format, Request, Settings, bake_for_engine};
use rigforge_rig::{Diagnostic, Progress, Result, Sampled};
use serde_json::json;

use crate::handles::{self, Handle};
use crate::memory;
use crate::sampling::RIG;
use crate::status::{Status, caught, guard};

const REPORT: Format = Format { name: "rigforge-bake", version: 1 };

/// Long work. Dropping it cancels the work, and waits for that.
struct Job {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    progress: Progress,
    outcome: OnceLock<Result<Outcome>>,
}

struct Outcome {
    report: Vec<u8>,
    profile: Vec<u8>,
}

impl Job {
    fn start(work: impl FnOnce(&Progress) -> Result<Outcome> + Send + 'static) -> Result<Self> {
        let shared = Arc::<Shared>::default();
        let own = shared.clone();
        let run = move || drop(own.outcome.set(caught(|| work(&own.progress))));
        let thread = std::thread::Builder::new().name("rigforge".to_owned()).spawn(run);
        let thread = thread.map_err(|error| {
            let cause = format!("A thread could not be started: {error}");
            Diagnostic::new("no-threads", cause, "Close other programs")
        })?;
        Ok(Self { shared, thread: Some(thread) })
    }

    fn get(handle: Handle) -> Result<Arc<Self>> {
        handles::get(handle, "job")
    }

    fn outcome(&self) -> Result<&Outcome> {
        let outcome = self.shared.outcome.get().ok_or_else(|| {
            Diagnostic::new("job-running", "The job has not finished", "Poll it until it has")
        })?;
        outcome.as_ref().map_err(Clone::clone)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.shared.progress.cancel();
        drop(self.thread.take().map(JoinHandle::join));
    }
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
        let sampled = handles::change(rig, RIG, |rig: &mut Sampled| Ok(rig.clone()))?;
        let bake = move |progress: &Progress| {
            let bound = bake_for_engine(&sampled.finish()?, request, progress)?;
            Ok(Outcome { report: REPORT.write(&bound), profile: bound.profile.to_bytes() })
        };
        memory::output(job, "job", || Job::start(bake).map(handles::add))
    })
}

/// How far a job has come, as JSON: `{"stage", "done", "total", "finished"}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_job_progress(
    job: Handle,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let shared = &Job::get(job)?.shared;
        let ((stage, done, total), finished) =
            (shared.progress.read(), shared.outcome.get().is_some());
        let state = json!({"stage": stage, "done": done, "total": total, "finished": finished});
        // SAFETY: the caller's contract.
        unsafe { memory::fill(state.to_string().as_bytes(), json, capacity, length) }
    })
}

/// What a finished job found, as JSON. If the job failed, this fails with its error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_job_report(
    job: Handle,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::fill(&Job::get(job)?.outcome()?.report, json, capacity, length) })
}

/// The profile that a finished job baked, to store and to load. If the job failed, so does this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_job_profile(
    job: Handle,
    bytes: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::fill(&Job::get(job)?.outcome()?.profile, bytes, capacity, length) })
}
