//! Phys's functions. Only a library that bakes has these.

mod fit;
mod scene;
mod stamp;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use rigforge_character::Format;
use rigforge_phys::passport::Passport;
use rigforge_plan::{Outcome, Pose};
use rigforge_ragdoll::actor::RigidPose;
use rigforge_report::{FORMAT as REPORT, Page, PhysReport};
use rigforge_rig::{Diagnostic, Result};
use serde_json::json;

use crate::handles::{self, Handle};
use crate::memory::{self, invalid_argument};
use crate::status::{Status, guard};
use scene::Scene;

/// The report as `rigforge phys --json` has it.
pub const RF_PHYS_REPORT_JSON: u32 = 0;
/// As tables.
pub const RF_PHYS_REPORT_TEXT: u32 = 1;
/// As a page that plays both simulations.
pub const RF_PHYS_REPORT_HTML: u32 = 2;

const SET_UP: Format = Format { name: "rigforge-phys-set-up", version: 1 };
const FIT: Format = Format { name: "rigforge-phys-fit", version: 1 };
const QUESTION: Format = Format { name: "rigforge-phys-question", version: 1 };

fn with_scene<T>(handle: Handle, work: impl FnOnce(&mut Scene) -> Result<T>) -> Result<T> {
    handles::change(handle, "rigid body scene", work)
}

/// Reads a passport, reviews and translates it. `docs/c-api.md` has the request's JSON. A passport
/// that is readable but refused gives a scene with only a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_phys_create(
    passport: *const u8,
    passport_length: u32,
    json: *const u8,
    json_length: u32,
    scene: *mut Handle,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        memory::output(scene, "scene", || {
            let request = memory::json(json, json_length)?;
            let passport = memory::slice(passport, passport_length, "passport")?;
            Ok(handles::add(Mutex::new(Scene::new(Passport::from_bytes(passport)?, request))))
        })
    })
}

/// What to build, as JSON: `{"model", "plan", "stamp", "stale"}`. After tuning, the plan and the
/// stamp are the tuned ones. It fails with all the refusals of a refused passport.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_phys_plan(
    scene: Handle,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let set_up = with_scene(scene, |scene| Ok(SET_UP.write(&scene.set_up()?)))?;
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&set_up, json, capacity, length) }
    })
}

/// Places an imported model on the bodies. `nodes` is a JSON object with the world matrix of each
/// node at its top, by name, as 12 numbers: the three axes and the position. The result is
/// `{"bodies": [{"position", "rotation", "scale"}]}`: each body's node, in that body's space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_phys_fit(
    scene: Handle,
    nodes: *const u8,
    nodes_length: u32,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let nodes = memory::json(nodes, nodes_length)?;
        let bodies = with_scene(scene, |scene| fit::fit(&scene.passport, &nodes))?;
        memory::fill(&FIT.write(&json!({"bodies": bodies})), json, capacity, length)
    })
}

/// As JSON, `{"progress", "run", "as_set_up"}`: what to simulate, the same until it is answered.
/// With `as_set_up`, play what was built and saved in place of the run's bodies and joints. At the
/// end, `run` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_phys_ask(
    scene: Handle,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let question = with_scene(scene, |scene| Ok(QUESTION.write(&scene.ask()?)))?;
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&question, json, capacity, length) }
    })
}

/// Answers the run with every body's pose at the start and after each frame, frame after frame,
/// and for each joint the step in which it broke, counted from 0, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_phys_tell(
    scene: Handle,
    poses: *const RigidPose,
    pose_count: u32,
    broke_in_step: *const i32,
    joint_count: u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let poses = memory::slice(poses, pose_count, "poses")?.iter().map(|&it| Pose::from(it));
        let steps = memory::slice(broke_in_step, joint_count, "broke_in_step")?;
        let broke_in_step = steps.iter().map(|&step| usize::try_from(step).ok()).collect();
        with_scene(scene, |scene| scene.tell(&Outcome { poses: poses.collect(), broke_in_step }))
    })
}

/// All that has been found so far, in one of the forms `RF_PHYS_REPORT_*`. To write it to a file,
/// pass what that holds now as `present`: the call fails unless it is nothing, or such a report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_phys_report(
    scene: Handle,
    form: u32,
    present: *const u8,
    present_length: u32,
    text: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let present = memory::slice(present, present_length, "present")?;
        let report = with_scene(scene, |scene| write_report(scene, form, present))?;
        memory::fill(&report, text, capacity, length)
    })
}

fn write_report(scene: &Scene, form: u32, present: &[u8]) -> Result<Vec<u8>> {
    let Scene { passport, report, .. } = scene;
    let (bytes, is_replaceable) = match form {
        RF_PHYS_REPORT_JSON => (REPORT.write(report), REPORT.wrote(present)),
        RF_PHYS_REPORT_TEXT => (report.to_string().into(), PhysReport::wrote(present)),
        RF_PHYS_REPORT_HTML => {
            (Page::of_rigid_bodies(passport, report).to_html().into(), Page::wrote(present))
        }
        _ => return Err(invalid_argument(format!("{form} is no form"), "Pass RF_PHYS_REPORT_*")),
    };
    match is_replaceable || present.is_empty() {
        true => Ok(bytes),
        false => Err(Diagnostic::new(
            "foreign-file",
            "It is in the way, and is no report of RigForge's",
            "Move or rename it",
        )),
    }
}
