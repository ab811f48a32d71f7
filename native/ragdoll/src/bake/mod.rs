//! From a rig and the user's settings to a profile.

mod anatomy;
mod assemble;
mod bodies;
mod interior;
mod joints;
mod mass;
mod search;
mod shapes;
mod skin;

use glam::{Affine3A, Vec3};
use rayon::prelude::*;
use rigforge_plan::Pose;
use rigforge_rig::{Body, Diagnostic, Progress, Result, Rig, name_list};

use crate::profile::{Frames, Part, Profile, Region, Rider};
use crate::{JointReading, Ragdoll, Settings, frames};
use anatomy::{Anatomy, Role, mean};
use bodies::Division;
use joints::{Fitted, Hinge, Observed};
use skin::Skin;

/// A bone whose axes have a larger cosine between them is sheared.
const SHEAR: f32 = 0.05;

/// A profile, and what the user should know about it.
#[derive(Clone, Debug)]
pub struct Baked {
    /// The result.
    pub profile: Profile,
    /// None of them stopped the bake.
    pub warnings: Vec<Diagnostic>,
}

/// Bakes a validated rig. Bodies and clips are shared out over the current rayon pool; the result
/// does not depend on how.
pub fn bake(rig: &Rig, settings: &Settings, progress: &Progress) -> Result<Baked> {
    settings.validate()?;
    let body = Body::of(rig);
    if body.skin_is_stand_in {
        return Err(Diagnostic::new(
            "ragdoll-needs-skin",
            format!("{} has no mesh that follows its bones, so no shapes can be fitted", rig.name),
            "Give a model with a skin as the first file",
        ));
    }
    let anatomy = Anatomy::of(rig, &body);
    let division = Division::choose(rig, &anatomy, settings)?;
    let parts = parts(rig, &anatomy, &division).ok_or_else(|| rig.too_extreme())?;

    let skin = Skin::new(&anatomy, &division);
    let shapes = skin.shapes(settings, progress)?;
    let poses = read_clips(rig, &parts, settings, progress)?;
    progress.begin("Setting the limits", parts.len() - 1);
    let fit_joint = |child: usize| {
        progress.advance()?;
        Ok(observe(&anatomy, &division, &parts, &poses, child).fit(settings))
    };
    let joints: Vec<Fitted> =
        (1..parts.len()).into_par_iter().map(fit_joint).collect::<Result<_>>()?;

    let volumes = skin.filled_volumes(&shapes);
    let mut profile = Profile {
        plan: assemble::plan(rig, &parts, &division.parents, &shapes, &volumes, &joints, settings),
        chest: chest(&anatomy, &division),
        parts,
        ahead: anatomy.ahead,
        fit: skin.measure(&shapes),
        frames: Frames::default(),
        landmarks: Vec::new(),
    };
    let ragdoll = Ragdoll::new(&profile).map_err(|_| rig.too_extreme())?;
    profile.plan.ignored_pairs = ragdoll.overlapping_pairs([&profile.bind_pose()[..]]);
    profile.frames = count_frames(&ragdoll, rig, poses)?;
    let warnings = warnings(rig, &body, &profile, settings);
    Ok(Baked { profile, warnings })
}

fn parts(rig: &Rig, anatomy: &Anatomy, division: &Division) -> Option<Vec<Part>> {
    let part = |(body, &bone): (usize, &usize)| {
        let members = division.members(anatomy, body);
        let bind = Pose::of_bone(&anatomy.body.stance[bone])?;
        let rides = |&member: &usize| {
            let is_stray = !rig.skeleton.lineage(member).skip(1).any(|up| members.contains(&up));
            let leads_on = division.tops.iter().any(|&top| anatomy.hangs_from(top, member));
            member != bone && (is_stray || leads_on)
        };
        let rider = |bone: usize| {
            Some(Rider { bone, bind: bind.inverse() * Pose::of_bone(&anatomy.body.stance[bone])? })
        };
        Some(Part {
            bone,
            bind,
            region: anatomy.regions[bone],
            is_hinge: anatomy.roles[bone] == Role::Hinge
                && anatomy.regions[division.tops[division.parents[body]]] != Region::Trunk,
            riders: members.iter().copied().filter(rides).filter_map(rider).collect(),
        })
    };
    division.tops.iter().enumerate().map(part).collect()
}

/// The body from which the limbs hang that are farthest from the hips.
fn chest(anatomy: &Anatomy, division: &Division) -> usize {
    let hips = anatomy.heads[anatomy.body.hips];
    let uppers = anatomy.body.fleshed_bones().iter().filter(|&&b| anatomy.roles[b] == Role::Upper);
    let away = |bone: &&usize| anatomy.heads[**bone].distance(hips);
    let Some(&shoulder) = uppers.max_by(|a, b| away(a).total_cmp(&away(b))) else {
        return 1.min(division.tops.len() - 1);
    };
    let mut lineage = std::iter::successors(Some(shoulder), |&bone| anatomy.body.parent(bone));
    lineage.find(|&bone| anatomy.regions[bone] == Region::Trunk).map_or(0, |b| division.body_of[b])
}

/// Every body's pose, frame by frame.
fn read_clips(
    rig: &Rig,
    parts: &[Part],
    settings: &Settings,
    progress: &Progress,
) -> Result<Vec<Vec<Pose>>> {
    progress.begin("Reading the clips", rig.clips.len());
    let read = |clip| -> Result<Vec<Vec<Pose>>> {
        progress.advance()?;
        let times_s = frames::times_s(clip).into_iter().step_by(settings.every_nth_frame as usize);
        Ok(times_s.map(|time_s| frames::body_poses(rig, parts, clip, time_s)).collect())
    };
    let clips: Vec<_> = rig.clips.par_iter().map(read).collect::<Result<_>>()?;
    Ok(clips.into_iter().flatten().collect())
}

fn observe(
    anatomy: &Anatomy,
    division: &Division,
    parts: &[Part],
    poses: &[Vec<Pose>],
    child: usize,
) -> Observed {
    let parent = division.parents[child];
    let (part, bind, parent_bind) = (&parts[child], parts[child].bind, parts[parent].bind);
    let relative = |parent: Pose, child: Pose| parent.rotation.conjugate() * child.rotation;
    let rotations = poses.iter().map(|pose| relative(pose[parent], pose[child]));

    let from_parent = (bind.position - parent_bind.position).normalize_or(Vec3::NEG_Y);
    let members = division.members(anatomy, child);
    let flesh: Vec<Vec3> = members.iter().flat_map(|&bone| &anatomy.flesh[bone]).copied().collect();
    let towards = anatomy.next_joint(part.bone).map_or(mean(&flesh), |next| anatomy.heads[next]);
    let along = (towards - bind.position).normalize_or(from_parent);
    let is_arm = matches!(part.region, Region::LeftArm | Region::RightArm);
    let hinge = part.is_hinge.then(|| Hinge {
        upper: parent_bind.rotation.conjugate() * from_parent,
        folds_to: bind.rotation.conjugate() * if is_arm { anatomy.ahead } else { -anatomy.ahead },
    });
    Observed {
        bind: relative(parent_bind, bind),
        rotations: rotations.chain([relative(parent_bind, bind)]).collect(),
        along: bind.rotation.conjugate() * along,
        hinge,
    }
}

fn count_frames(ragdoll: &Ragdoll, rig: &Rig, poses: Vec<Vec<Pose>>) -> Result<Frames> {
    let mut frames = Frames { clips: rig.clips.len(), read: poses.len(), ..Frames::default() };
    let mut readings = vec![JointReading::default(); ragdoll.body_count() - 1];
    for mut pose in poses {
        let past_deg = ragdoll.read_joints(&pose, &mut readings)?;
        if past_deg > joints::ROUNDING.to_degrees() {
            frames.past_limits += 1;
            frames.worst_past_deg = frames.worst_past_deg.max(past_deg);
        }
        let closing_mm = 1000.0 * ragdoll.close_joints(&mut pose)?;
        frames.worst_closing_mm = frames.worst_closing_mm.max(closing_mm);
    }
    Ok(frames)
}

fn warnings(rig: &Rig, body: &Body, profile: &Profile, settings: &Settings) -> Vec<Diagnostic> {
    let (name, frames, count) = (&rig.name, profile.frames, profile.parts.len());
    let no_clips = rig.clips.is_empty().then(|| {
        Diagnostic::new(
            "ragdoll-no-clips",
            format!("{name} has no clips, so every joint gets the least range that it may have"),
            "For limits that fit, add clips, or a few extreme poses",
        )
    });
    let fewer = (settings.bones.is_empty() && count < settings.bodies as usize).then(|| {
        Diagnostic::new(
            "fewer-bodies",
            format!(
                "{name} gets {count} bodies instead of {}: it has no more bones with skin, or \
                 only pairs of them",
                settings.bodies
            ),
            "Ask for another number, or name the bones in the settings file",
        )
    });
    let past_limits = (frames.past_limits > 0).then(|| {
        Diagnostic::new(
            "frames-past-limits",
            format!(
                "In {} of {} frames a joint of {name} turns further than a stable joint can, by \
                 up to {:.1}°",
                frames.past_limits, frames.read, frames.worst_past_deg
            ),
            "It settles by that much if it goes limp there; more bodies share the turn out",
        )
    });
    let sheared = profile.parts.iter().filter(|part| is_sheared(&body.stance[part.bone]));
    let sheared: Vec<&str> = sheared.map(|part| &*rig.skeleton.bones[part.bone].name).collect();
    let sheared = (!sheared.is_empty()).then(|| {
        Diagnostic::new(
            "bone-sheared",
            format!(
                "Uneven scale above them shears these bones of {name}: {}. The shapes fit the \
                 bind pose, but the skin changes shape as they turn",
                name_list(sheared)
            ),
            "Apply the scale and export the model again",
        )
    });
    [no_clips, fewer, past_limits, sheared].into_iter().flatten().collect()
}

fn is_sheared(bone: &Affine3A) -> bool {
    let [x, y, z] = [bone.x_axis, bone.y_axis, bone.z_axis].map(|axis| axis.normalize_or_zero());
    [x.dot(y), y.dot(z), z.dot(x)].iter().any(|cosine| cosine.abs() > SHEAR)
}
