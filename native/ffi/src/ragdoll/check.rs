//! The check on an engine's own physics, by ask and tell. Only a library that bakes has these.

use std::sync::Mutex;

use rigforge_character::Format;
use rigforge_plan::Pose;
use rigforge_ragdoll::actor::RigidPose;
use rigforge_ragdoll::check::Check;
use rigforge_rig::{Diagnostic, Result, Sampled, space};
use serde_json::json;

use crate::handles::{self, Handle};
use crate::memory::{self, invalid_argument};
use crate::profile::Loaded;
use crate::sampling::copy_of_rig;
use crate::status::{Status, guard};

const QUESTION: Format = Format { name: "rigforge-ragdoll-check", version: 1 };

fn with_check<T>(handle: Handle, work: impl FnOnce(&mut Check) -> Result<T>) -> Result<T> {
    handles::change(handle, "ragdoll check", work)
}

fn create(loaded: &Loaded, sampled: Sampled, step_s: f32) -> Result<Check> {
    if !(0.001..=0.1).contains(&step_s) {
        let cause = format!("The check's physics step is {step_s} s");
        return Err(invalid_argument(cause, "Use a fixed time step from 0.001 to 0.1 s"));
    }
    let mut profile = loaded.ragdoll_model()?.0.profile.clone();
    profile.plan.world.fixed_timestep_s = step_s;
    let rig = space::from_unity(sampled.finish()?);
    let (sampled, baked) = (&rig.skeleton.bones, &loaded.profile.skeleton.bones);
    if !sampled.iter().map(|bone| bone.parent).eq(baked.iter().map(|bone| bone.parent)) {
        return Err(Diagnostic::new(
            "skeleton-mismatch",
            format!("{} has other bones than the profile of {}", rig.name, loaded.profile.name),
            "Set it up again",
        ));
    }
    Check::new(&rig, &profile)
}

/// Starts checking a profile's ragdoll against the clips of the rig that it was baked from, on a
/// simulator that takes steps of `step_s`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_check_create(
    profile: Handle,
    rig: Handle,
    step_s: f32,
    check: *mut Handle,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        memory::output(check, "check", || {
            let sampled = copy_of_rig(rig)?;
            Ok(handles::add(Mutex::new(create(&*Loaded::get(profile)?, sampled, step_s)?)))
        })
    })
}

/// As JSON, `{"remaining", "trial"}`: what to play on the plan, the same until it is answered.
/// At the end it is `{"remaining": 0, "verdict", "shortfalls"}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_check_ask(
    check: Handle,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let question = with_check(check, |check| {
            let remaining = check.remaining();
            if let Some(trial) = check.ask()? {
                return Ok(json!({"remaining": remaining, "trial": trial}));
            }
            let verdict = check.verdict();
            Ok(json!({"remaining": 0, "verdict": verdict, "shortfalls": verdict.shortfalls()}))
        })?;
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&QUESTION.write(&question), json, capacity, length) }
    })
}

/// Answers the trial with every body's pose after each step, step after step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_check_tell(
    check: Handle,
    poses: *const RigidPose,
    pose_count: u32,
) -> Status {
    guard(|| {
        // SAFETY: the caller's contract.
        let poses = unsafe { memory::slice(poses, pose_count, "poses") }?;
        let poses = Vec::from_iter(poses.iter().map(|&pose| Pose::from(pose)));
        with_check(check, |check| check.tell(&poses))
    })
}
