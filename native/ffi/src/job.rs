//! Long work on a thread of the library's, which the caller polls.

use std::any::Any;
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use rigforge_rig::{Diagnostic, Progress, Result};
use serde_json::json;

use crate::handles::{self, Handle};
use crate::memory;
use crate::status::{Status, caught, guard};

/// Dropping it cancels the work, and waits for that.
pub(crate) struct Job {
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
    product: Box<dyn Any + Send + Sync>,
}

impl Job {
    /// `work` gives a report as JSON, and whatever it made.
    pub(crate) fn start<T: Any + Send + Sync>(
        work: impl FnOnce(&Progress) -> Result<(Vec<u8>, T)> + Send + 'static,
    ) -> Result<Handle> {
        let shared = Arc::<Shared>::default();
        let own = shared.clone();
        let run = move || {
            let done = caught(|| work(&own.progress));
            let outcome = done.map(|(report, made)| Outcome { report, product: Box::new(made) });
            drop(own.outcome.set(outcome));
        };
        let thread = std::thread::Builder::new().name("rigforge".to_owned()).spawn(run);
        let thread = thread.map_err(|error| {
            let cause = format!("A thread could not be started: {error}");
            Diagnostic::new("no-threads", cause, "Close other programs")
        })?;
        Ok(handles::add(Self { shared, thread: Some(thread) }))
    }

    pub(crate) fn get(handle: Handle) -> Result<Arc<Self>> {
        handles::get(handle, "job")
    }

    /// What the finished job made, or its error.
    pub(crate) fn product<T: Any>(&self) -> Result<&T> {
        let product = self.outcome()?.product.downcast_ref();
        let cause = || "The job was started to make something else".to_owned();
        product.ok_or_else(|| memory::invalid_argument(cause(), "Pass the job that makes this"))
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
