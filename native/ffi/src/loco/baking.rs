//! The strides of a bake, and measuring their blend as an engine plays it. Only a library that
//! bakes has these.

use std::sync::Mutex;

use rigforge_character::{Format, Profile};
use rigforge_loco::engine::Session;
use rigforge_loco::map::SAMPLES;
use rigforge_loco::measure::Tree;
use rigforge_rig::Result;
use serde_json::json;

use crate::baking::Bake;
use crate::handles::{self, Handle};
use crate::job::Job;
use crate::local_pose::LocalPose;
use crate::memory::{self, invalid_argument};
use crate::profile::Loaded;
use crate::status::{Status, guard};

const REPORT: Format = Format { name: "rigforge-loco-survey", version: 1 };

/// No question is left.
pub const RF_LOCO_TREE_NONE: u32 = 0;
/// The blend of the strides.
pub const RF_LOCO_TREE_STRIDES: u32 = 1;
/// The same blend of the whole clips that strides are cut from, with the standing clip at zero.
pub const RF_LOCO_TREE_TAKES: u32 = 2;

/// What a survey wants played.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LocoQuestion {
    /// One of `RF_LOCO_TREE_`.
    pub tree: u32,
    /// The parameter of a 1D blend.
    pub speed: f32,
    /// The first parameter of a 2D blend.
    pub right: f32,
    /// The second.
    pub forward: f32,
    /// The answer has a pose at the phases 0, 1 / `samples`, and so on below 1.
    pub samples: u32,
    /// How far the survey has come, from 0 to 1.
    pub progress: f32,
}

struct Survey {
    profile: Profile,
    session: Session,
}

fn with_survey<T>(handle: Handle, work: impl FnOnce(&mut Survey) -> Result<T>) -> Result<T> {
    handles::change(handle, "survey", work)
}

/// One of the strides that a finished job baked, to make a looping clip of: every bone's pose,
/// frame after frame, evenly spaced from its start to its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_job_stride(
    job: Handle,
    stride: u32,
    poses: *mut LocalPose,
    capacity: u32,
    count: *mut u32,
) -> Status {
    guard(|| {
        let job = Job::get(job)?;
        let bound = &job.product::<Bake>()?.bound;
        let strides = &bound.loco.as_ref().ok_or_else(|| bound.profile.lacks("Loco"))?.strides;
        let keys = strides.get(stride as usize).ok_or_else(|| {
            let cause = format!("There is no stride {stride} among {}", strides.len());
            invalid_argument(cause, "Pass an index into the description's strides")
        })?;
        let keys = Vec::from_iter(keys.poses.iter().map(LocalPose::from));
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&keys, poses, capacity, count) }
    })
}

/// Starts measuring a profile's speed map, and then its slide, on the caller's own blend.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_survey_create(profile: Handle, survey: *mut Handle) -> Status {
    let create = || {
        let loaded = Loaded::get(profile)?;
        let session = Session::new(&loaded.profile.skeleton, &loaded.loco_model()?.profile);
        Ok(handles::add(Mutex::new(Survey { profile: loaded.profile.clone(), session })))
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::output(survey, "survey", create) })
}

/// What to play next. It stays the same until it is answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_survey_ask(survey: Handle, question: *mut LocoQuestion) -> Status {
    let ask = |Survey { session, .. }: &mut Survey| {
        let progress = session.progress();
        let none = LocoQuestion { tree: RF_LOCO_TREE_NONE, progress, ..LocoQuestion::default() };
        Ok(session.ask().map_or(none, |asked| LocoQuestion {
            tree: match asked.tree {
                Tree::Strides => RF_LOCO_TREE_STRIDES,
                Tree::Takes => RF_LOCO_TREE_TAKES,
            },
            speed: asked.parameters.length(),
            right: asked.parameters.x,
            forward: asked.parameters.y,
            samples: SAMPLES as u32,
            progress,
        }))
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { memory::output(question, "question", || with_survey(survey, ask)) })
}

/// Answers the question: how long a cycle takes at a rate of 1, and sample after sample the poses
/// that `rf_loco_world_lock` would take.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_survey_tell(
    survey: Handle,
    duration_s: f32,
    poses: *const LocalPose,
    pose_count: u32,
) -> Status {
    guard(|| {
        // SAFETY: the caller's contract.
        let poses = unsafe { memory::slice(poses, pose_count, "poses") }?;
        let poses = Vec::from_iter(poses.iter().map(Into::into));
        with_survey(survey, |survey| survey.session.tell(duration_s, &poses))
    })
}

/// Once no question is left: the whole profile with the map that was measured, to store and load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_survey_profile(
    survey: Handle,
    bytes: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let profile = with_survey(survey, |Survey { profile, session }| {
            Ok(Profile { loco: Some(session.outcome()?.profile), ..profile.clone() })
        })?;
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&stored(&profile)?, bytes, capacity, length) }
    })
}

/// The whole of `profile` with the speed map of `earlier`. It saves a survey where the reports of
/// both bakes have the same `loco.digest`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_keep_map(
    profile: Handle,
    earlier: Handle,
    bytes: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let loaded = Loaded::get(profile)?;
        let mut loco = loaded.loco_model()?.profile.clone();
        loco.map = Loaded::get(earlier)?.loco_model()?.profile.map.clone();
        if loco.map.stride_speeds_mps.len() != loco.strides.len() {
            let cause = "The earlier profile has other strides".to_owned();
            return Err(invalid_argument(cause, "Survey the blend again"));
        }
        let profile = Profile { loco: Some(loco), ..loaded.profile.clone() };
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&stored(&profile)?, bytes, capacity, length) }
    })
}

/// Once no question is left: slide, drift and warnings, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_loco_survey_report(
    survey: Handle,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let outcome = with_survey(survey, |survey| survey.session.outcome())?;
        let report = json!({
            "measured": outcome.measured,
            "compares_takes": outcome.has_takes,
            "warnings": outcome.warnings,
        });
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&REPORT.write(&report), json, capacity, length) }
    })
}

/// What would not load must not replace what does.
fn stored(profile: &Profile) -> Result<Vec<u8>> {
    profile.loco.iter().try_for_each(|loco| loco.validate(&profile.skeleton))?;
    Ok(profile.to_bytes())
}
