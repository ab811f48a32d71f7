//! A clip as it is meant to be read: without a stray first frame, and round and round if it loops.

use glam::{Affine3A, Vec3};
use rigforge_rig::{Clip, percentile};

use super::Subject;
use super::keys::{self, Locals};
use crate::maths::{level, origin};

/// Hips that end this share of the height from where they start have travelled.
const TRAVEL: f32 = 0.15;

/// How a clip's end meets its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seam {
    /// It does not.
    Open,
    /// The last frame stands for the first.
    Repeats,
    /// The first frame comes next.
    Follows,
}

pub(super) struct Take<'a> {
    pub(super) subject: &'a Subject<'a>,
    pub(super) clip: &'a Clip,
    /// In the clip. The take's own time starts here.
    pub(super) start_s: f32,
    pub(super) frame_s: f32,
    /// Steps from the first frame to the last.
    steps: usize,
    pub(super) seam: Seam,
    /// How far a joint is from closing the loop.
    pub(super) seam_error_m: f32,
    /// The highest bones that travel. None in a clip made in place.
    pub(super) carriers: Vec<usize>,
    /// The velocity that a loop has had taken out.
    pub(super) drift: Vec3,
    ends: [Locals; 2],
}

impl<'a> Take<'a> {
    /// `None` for a clip of fewer than four frames.
    pub(super) fn read(subject: &'a Subject<'a>, clip: &'a Clip) -> Option<Self> {
        let (skeleton, height_m) = (&subject.rig.skeleton, subject.body.height_m);
        // Exporters that count frames from 1 leave a hold before the first key.
        let keys_s = clip.tracks.iter().filter_map(|track| {
            track.key_times_s().reduce(f32::min).filter(|&t| track.key_times_s().any(|u| u > t))
        });
        let mut start_s = keys_s.reduce(f32::min)?.max(0.0);
        let mut steps = ((clip.duration_s - start_s) * clip.frame_rate).round() as usize;
        if steps < 3 {
            return None;
        }
        let frame_s = (clip.duration_s - start_s) / steps as f32;
        let pose = |time_s: f32| clip.pose(skeleton, time_s);
        let step_at = |time_s: f32| subject.gap(&pose(time_s), &pose(time_s + frame_s));
        let spread = (0..16).map(|k| step_at(start_s + frame_s * (k * steps / 16) as f32));
        let usual_step = percentile(&mut Vec::from_iter(spread), 0.75);
        let opens_with_a_pose = step_at(start_s) > (5.0 * usual_step).max(0.1 * height_m);
        if opens_with_a_pose {
            (start_s, steps) = (start_s + frame_s, steps - 1);
        }

        let (first, last) = (pose(start_s), pose(clip.duration_s));
        let seam_error_m = subject.gap(&first, &last);
        let step = step_at(start_s).max(step_at(clip.duration_s - frame_s));
        let leads_on = subject.gap(&pose(clip.duration_s - frame_s), &first) > 1.4 * seam_error_m;
        let seam = if seam_error_m <= (0.3 * step).max(0.002 * height_m) {
            Seam::Repeats
        } else if seam_error_m <= 1.5 * step && leads_on {
            Seam::Follows
        } else {
            Seam::Open
        };

        let spread: Vec<_> =
            (1..=16).map(|k| pose(start_s + frame_s * steps as f32 * k as f32 / 16.0)).collect();
        let range = |bone: usize| {
            let away = |pose: &Vec<Affine3A>| level(origin(&pose[bone]) - origin(&first[bone]));
            spread.iter().map(|pose| away(pose).length()).fold(0.0, f32::max)
        };
        let hips = subject.body.hips;
        let travel = level(origin(&last[hips]) - origin(&first[hips]));
        let travels = travel.length() > TRAVEL * height_m || range(hips) > height_m;
        let moves = |bone: usize| travels && range(bone) > 0.5 * range(hips);
        let is_carrier = |&b: &usize| moves(b) && !skeleton.lineage(b).skip(1).any(moves);
        let take = Self {
            subject,
            clip,
            start_s,
            frame_s,
            steps,
            seam: Seam::Open,
            seam_error_m,
            carriers: (0..first.len()).filter(is_carrier).collect(),
            drift: Vec3::ZERO,
            ends: Default::default(),
        };
        Some(if seam == Seam::Open { take } else { take.looped(seam) })
    }

    /// The same frames, read as a loop.
    pub(super) fn looped(mut self, seam: Seam) -> Self {
        let (skeleton, span_s) = (&self.subject.rig.skeleton, self.frame_s * self.steps as f32);
        if let Some(carrier) = self.hips_carrier() {
            let at = |t: f32| origin(&self.clip.bone_pose(skeleton, carrier, self.start_s + t));
            self.drift = level(at(span_s) - at(0.0)) / span_s;
        }
        if seam == Seam::Follows {
            self.seam_error_m = 0.0;
        }
        Self { seam, ends: [self.without_drift(0.0), self.without_drift(span_s)], ..self }
    }

    /// Frames to a loop, or from the start to the end.
    pub(super) fn frames(&self) -> usize {
        self.steps + usize::from(self.seam == Seam::Follows)
    }

    pub(super) fn travels(&self) -> bool {
        !self.carriers.is_empty()
    }

    /// The bone that takes the hips along.
    pub(super) fn hips_carrier(&self) -> Option<usize> {
        let mut lineage = self.subject.rig.skeleton.lineage(self.subject.body.hips);
        lineage.find(|bone| self.carriers.contains(bone))
    }

    /// The pose at a frame, less [`Take::drift`].
    pub(super) fn locals(&self, frame: f32) -> Locals {
        if self.seam == Seam::Open {
            return self.without_drift(frame * self.frame_s);
        }
        let (frame, steps) = (frame.rem_euclid(self.frames() as f32), self.steps as f32);
        let mut locals = self.without_drift(frame.min(steps) * self.frame_s);
        let share = if self.seam == Seam::Repeats { frame / steps } else { frame - steps };
        if share > 0.0 {
            keys::mend(&mut locals, &self.ends[0], &self.ends[1], share);
        }
        locals
    }

    /// The pose at a frame in model space, travel and all.
    pub(super) fn pose(&self, frame: f32) -> Vec<Affine3A> {
        let locals = self.locals(frame);
        let mut pose = self.subject.rig.skeleton.model_pose(|bone| locals[bone]);
        let travel = glam::Vec3A::from(self.drift * frame * self.frame_s);
        pose.iter_mut().for_each(|bone| bone.translation += travel);
        pose
    }

    fn without_drift(&self, time_s: f32) -> Locals {
        let skeleton = &self.subject.rig.skeleton;
        let mut locals = keys::sample(skeleton, self.clip, self.start_s + time_s);
        if self.drift != Vec3::ZERO {
            let back = Affine3A::from_translation(-self.drift * time_s);
            keys::carry(skeleton, &mut locals, &self.carriers, back);
        }
        locals
    }
}
