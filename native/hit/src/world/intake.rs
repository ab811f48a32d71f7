//! Checking a frame and turning it into a snapshot. Nothing else is changed until all of it passed.

use rigforge_rig::{Diagnostic, Result};

use super::actors::Actors;
use super::mask::Masks;
use super::model::Model;
use super::playback::{self, MAX_PLAYING_CLIPS};
use super::snapshot::{Entry, LARGEST, Snapshot, is_usable};
use super::{ActorFrame, Frame, NO_CLIP, PlayingClip, Pose, WorldSettings};

/// A root that turns faster than this, by more than a right angle in one frame, has snapped round.
const SNAP_RAD_PER_S: f32 = 30.0;

pub(super) struct Intake<'a> {
    pub(super) settings: &'a WorldSettings,
    pub(super) masks: &'a Masks,
    pub(super) before: &'a Snapshot,
    /// Counts every call of `step`.
    pub(super) attempt: u64,
    /// Counts those that succeeded.
    pub(super) step: u32,
}

impl Intake<'_> {
    pub(super) fn take(
        &self,
        frame: &Frame,
        actors: &mut Actors,
        now: &mut Snapshot,
    ) -> Result<()> {
        if !(0.0..=LARGEST).contains(&frame.dt_s) {
            return Err(invalid_frame(
                format!("The time step is {}", frame.dt_s),
                "Pass 0 or more seconds",
            ));
        }
        now.clear(frame.dt_s);
        now.make_room_for_actors(frame.actors.len());
        for input in frame.actors {
            let actor = actors.get_mut(input.actor)?;
            let taken = if std::mem::replace(&mut actor.named_in, self.attempt) == self.attempt {
                Err(invalid_frame("It is in the frame twice", "List each actor once"))
            } else {
                self.take_actor(frame, input, &actor.model, actor.entry, now)
            };
            taken.map_err(|error| error.about(format_args!("Actor {}", input.actor.index)))?;
        }
        Ok(())
    }

    #[inline]
    fn take_actor(
        &self,
        frame: &Frame,
        input: &ActorFrame,
        model: &Model,
        last_entry: u32,
        now: &mut Snapshot,
    ) -> Result<()> {
        let poses = part_of(frame.poses, input.first_pose, model.pose_count(), "poses")?;
        let clips = part_of(frame.clips, input.first_clip, input.clip_count as usize, "clips")?;
        check_switches(input, model)?;
        clips.iter().try_for_each(|clip| self.check_clip(clip, model))?;

        let before = self.before.entries.get(last_entry as usize);
        let before = before.filter(|entry| entry.frame.actor == input.actor);
        let first = [now.hurtboxes.len(), now.poses.len(), now.playbacks.len()].map(|at| at as u32);
        let bounds = now.place(model, poses).ok_or_else(|| unusable_pose(model, poses))?;
        let context = playback::Context { model, dt_s: frame.dt_s, step: self.step };
        let playbacks_before = before.map(|entry| self.before.playbacks_of(entry));
        let is_cut = playback::follow(playbacks_before, clips, &context, &mut now.playbacks);
        let has_travelled = input.flags & ActorFrame::TELEPORTED == 0
            && before.is_some_and(|entry| {
                !self.is_jump(self.before.pose_of(entry, 0), &poses[0], frame.dt_s, model)
            });
        now.entries.push(Entry {
            bounds,
            frame: *input,
            before: before.map(|_| last_entry),
            has_travelled,
            is_cut,
            hurtboxes: first[0]..now.hurtboxes.len() as u32,
            first_pose: first[1],
            playbacks: first[2]..now.playbacks.len() as u32,
        });
        Ok(())
    }

    /// Whether the root went too far, or a character snapped round or flipped as in a side-scroller.
    #[inline]
    fn is_jump(&self, from: &Pose, to: &Pose, dt_s: f32, model: &Model) -> bool {
        let way_squared = from.position.distance_squared(to.position);
        let is_past = |limit_m: f32| way_squared > limit_m * limit_m;
        let turned_away = || {
            from.x_axis.dot(to.x_axis) < 0.0
                || from.y_axis.dot(to.y_axis) < 0.0
                || from.z_axis.dot(to.z_axis) < 0.0
        };
        let handedness = |pose: &Pose| pose.x_axis.dot(pose.y_axis.cross(pose.z_axis));
        let is_snap = || {
            let is_quick = dt_s * SNAP_RAD_PER_S < std::f32::consts::FRAC_PI_2;
            (is_quick && !model.posed_bones().is_empty()) || handedness(from) * handedness(to) < 0.0
        };
        (is_past(self.settings.teleport_distance_m)
            && is_past(self.settings.teleport_speed_mps * dt_s))
            || (turned_away() && is_snap())
    }

    #[inline]
    fn check_clip(&self, clip: &PlayingClip, model: &Model) -> Result<()> {
        let PlayingClip { clip: index, time_s, speed, weight, mask, .. } = *clip;
        if index != NO_CLIP && index as usize >= model.clips.len() {
            Err(Diagnostic::new(
                "unknown-clip",
                format!("It plays clip {index}, but its profile has {} clips", model.clips.len()),
                "Pass a clip's index in the profile, or NO_CLIP for one that it lacks",
            ))
        } else if !(time_s.abs() <= LARGEST
            && speed.abs() <= LARGEST
            && (0.0..=1.001).contains(&weight))
        {
            Err(invalid_frame(
                format!("Clip {index} has time {time_s}, speed {speed} and weight {weight}"),
                "Pass a finite time and speed, and a weight from 0 to 1",
            ))
        } else if !self.masks.exists(mask) {
            Err(invalid_frame(
                format!("Clip {index} has mask {mask}, which this world does not have"),
                "Pass 0, or a mask that was added to this world",
            ))
        } else {
            Ok(())
        }
    }
}

#[inline]
fn check_switches(input: &ActorFrame, model: &Model) -> Result<()> {
    if input.strikers_on.checked_shr(model.strikers.len() as u32).is_some_and(|rest| rest != 0) {
        Err(Diagnostic::new(
            "unknown-striker",
            format!(
                "Striker {} is switched on, but it has {}",
                input.strikers_on.ilog2(),
                model.strikers.len()
            ),
            "Set only the bits of its profile's strikers",
        ))
    } else if input.clip_count as usize > MAX_PLAYING_CLIPS {
        Err(invalid_frame(
            format!("It plays {} clips; the limit is {MAX_PLAYING_CLIPS}", input.clip_count),
            "Leave out the lightest",
        ))
    } else if !(0.0..).contains(&input.rehit_s) {
        Err(invalid_frame(
            format!("Its time between hits is {}", input.rehit_s),
            "Pass 0 or more seconds",
        ))
    } else {
        Ok(())
    }
}

#[inline]
fn part_of<'a, T>(all: &'a [T], first: u32, count: usize, what: &str) -> Result<&'a [T]> {
    all.get(first as usize..).and_then(|rest| rest.get(..count)).ok_or_else(|| {
        invalid_frame(
            format!(
                "It needs {count} {what} from index {first} on, but the frame has {}",
                all.len()
            ),
            "Pass the whole buffer",
        )
    })
}

#[cold]
fn unusable_pose(model: &Model, poses: &[Pose]) -> Diagnostic {
    let pose = poses.iter().position(|pose| !is_usable(pose)).unwrap_or(0);
    Diagnostic::new(
        "invalid-pose",
        format!("The pose of {} is NaN, infinite or beyond 10,000 km", model.pose_name(pose)),
        "Mend what moves it, or leave the actor out of the frame",
    )
}

#[cold]
fn invalid_frame(cause: impl AsRef<str>, cure: &str) -> Diagnostic {
    Diagnostic::new("invalid-frame", cause, cure)
}
