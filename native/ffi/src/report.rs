//! The HTML report of a sampled character. Only a library that bakes has these.

use rigforge_character::Format;
use rigforge_character::engine::Request;
use rigforge_report::{Findings, Page};
use rigforge_rig::Progress;
use serde_json::json;

use crate::handles::Handle;
use crate::job::Job;
use crate::memory;
use crate::sampling::copy_of_rig;
use crate::status::{Status, guard};

const REPORT: Format = Format { name: "rigforge-page", version: 1 };

/// What a job makes for `rf_job_page`.
pub(crate) struct Html(pub(crate) String);

/// Starts making the HTML report for a copy of a rig. The request is that of `rf_bake_start`.
/// Destroying the job cancels it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_page_start(
    rig: Handle,
    json: *const u8,
    json_length: u32,
    job: *mut Handle,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let request: Request = memory::json(json, json_length)?;
        let sampled = copy_of_rig(rig)?;
        let write = move |progress: &Progress| {
            let (character, found) = Findings::of_sampled(&sampled.finish()?, &request, progress)?;
            let page = Page::of_findings(&character, &found)?;
            Ok((REPORT.write(&json!({"warnings": found.warnings()})), Html(page.to_html())))
        };
        memory::output(job, "job", || Job::start(write))
    })
}

/// The HTML file that a finished job made. If the job failed, so does this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_job_page(
    job: Handle,
    html: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let job = Job::get(job)?;
        // SAFETY: the caller's contract.
        unsafe { memory::fill(job.product::<Html>()?.0.as_bytes(), html, capacity, length) }
    })
}
