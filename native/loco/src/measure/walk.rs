//! One wanted velocity, walked in every way that is compared.

use glam::{Affine3A, Vec2, Vec3};
use rigforge_rig::{Result, Skeleton};

use super::slide::{Contact, Slide};
use super::soles::Sole;
use crate::runtime::{
    self, Frame, Lock, LockInput, LockOutput, Mover, MoverInput, MoverOutput, Pose,
};
use crate::settings::Tuning;
use crate::{Player, Profile};

/// A cycle has at least this many frames, or a sprint's contact would have too few to judge.
const FRAMES: std::ops::RangeInclusive<f32> = 40.0..=600.0;
/// Cycles for the lock to settle in, before the two that are judged.
const WARM_UP: usize = 1;

/// What stays the same from one velocity to the next.
pub(super) struct Course<'a> {
    pub(super) skeleton: &'a Skeleton,
    pub(super) profile: &'a Profile,
    pub(super) strides: Player<'a>,
    pub(super) takes: Player<'a>,
    pub(super) soles: Vec<Sole>,
    /// The bones that the soles and the lock need.
    pub(super) is_wanted: Vec<bool>,
    pub(super) fps: f32,
}

/// What was seen at one velocity. Lists have an entry for each contact.
#[derive(Default)]
pub(super) struct Walk {
    pub(super) as_they_come: Vec<Slide>,
    pub(super) unmapped: Vec<Slide>,
    pub(super) mapped: Vec<Slide>,
    pub(super) locked: Vec<Slide>,
    pub(super) contact_shares: Vec<f32>,
    /// As a share of the asked speed.
    pub(super) speed_error: Option<f32>,
    pub(super) foot_moved_m: f32,
    pub(super) pelvis_moved_m: f32,
    /// These two without the lock and with it.
    pub(super) jolt_m: [f32; 2],
    pub(super) ankle_gap_m: [f32; 2],
}

type Poses = Vec<Vec<Affine3A>>;

impl Course<'_> {
    /// `asked` is to the right and ahead.
    pub(super) fn walk(&self, asked: Vec2) -> Result<Walk> {
        let profile = self.profile;
        let velocity = profile.ahead.cross(Vec3::Y) * asked.x + profile.ahead * asked.y;
        let mut walk = Walk { as_they_come: self.as_they_come(asked, velocity), ..Walk::default() };

        let mut mover = Mover::default();
        let order = self.order(&mut mover, Vec3::ZERO, velocity, 0.0, 0.0)?;
        let mix = self.strides.at(Vec2::new(order.right, order.forward));
        let (plain, delta_s) = self.cycle(
            |phase| mix.partial_pose(phase, &self.is_wanted),
            mix.duration_s() / order.rate.max(1e-3),
        );
        let frames = plain.len() - 1;
        let (places, locked) = self.run(mover, &plain, velocity, delta_s)?;
        let moved = |frame: usize| places[frame + 1] - places[frame];
        let steady = Vec2::new(order.right, order.forward) * order.rate * delta_s;
        let steady = profile.ahead.cross(Vec3::Y) * steady.x + profile.ahead * steady.y;

        for sole in &self.soles {
            let steps = sole.steps(&plain);
            let Some(contact) = Contact::find(&steps, profile.floor_m, order.velocity) else {
                continue;
            };
            let own = |frame: usize| steps[frame % frames][1] - steps[frame % frames][0];
            let held = sole.steps(&locked[contact.start..=contact.start + contact.length]);
            let held =
                |frame: usize| held[frame - contact.start][1] - held[frame - contact.start][0];
            walk.unmapped.push(contact.slide(|frame| own(frame) + steady));
            walk.mapped.push(contact.slide(|frame| own(frame) + moved(frame)));
            walk.locked.push(contact.slide(|frame| held(frame) + moved(frame)));
            walk.contact_shares.push(contact.length as f32 / frames as f32);
        }
        // The feet played what the body covered, less what they slipped.
        let down_s = walk.mapped.iter().map(|slide| slide.frames).sum::<f32>() * delta_s;
        let slip = walk.mapped.iter().map(|slide| slide.drift).sum::<Vec3>() / down_s;
        let played = (places[frames] - places[0]) / (frames as f32 * delta_s) - slip;
        walk.speed_error = (down_s > 0.0).then(|| played.distance(velocity) / asked.length());
        self.compare(&plain, &locked, &places, &mut walk);
        Ok(walk)
    }

    /// The whole takes and the standing clip, moved at the blend's value.
    fn as_they_come(&self, asked: Vec2, velocity: Vec3) -> Vec<Slide> {
        let mix = self.takes.at(asked);
        let (poses, delta_s) =
            self.cycle(|phase| mix.partial_pose(phase, &self.is_wanted), mix.duration_s());
        let slide = |sole: &Sole| {
            let mut steps = sole.steps(&poses);
            // A take need not loop, and its jump back to the start is no slide.
            let last = steps.len() - 1;
            steps[last] = steps[last - 1];
            let own = |frame: usize| steps[frame % steps.len()][1] - steps[frame % steps.len()][0];
            let contact = Contact::find(&steps, self.profile.floor_m, velocity)?;
            Some(contact.slide(|frame| own(frame) + velocity * delta_s))
        };
        self.soles.iter().filter_map(slide).collect()
    }

    /// A whole number of frames with the first again at the end, and the length of one.
    fn cycle(&self, pose: impl Fn(f32) -> Vec<Affine3A>, duration_s: f32) -> (Poses, f32) {
        let frames = (duration_s * self.fps).round().clamp(*FRAMES.start(), *FRAMES.end());
        let poses = (0..=frames as usize).map(|frame| pose(frame as f32 / frames));
        (poses.collect(), duration_s / frames)
    }

    fn frame(&self, place: Vec3, delta_s: f32) -> Frame {
        let tuning = Tuning { acceleration_mps2: 0.0, idle_below: 0.0, ..self.profile.tuning };
        let root = Affine3A::from_translation(place).into();
        Frame { profile: 0, delta_s, root, root_motion: 0.0, tuning }
    }

    fn order(
        &self,
        mover: &mut Mover,
        place: Vec3,
        wanted: Vec3,
        phase: f32,
        delta_s: f32,
    ) -> Result<MoverOutput> {
        let input = MoverInput { frame: self.frame(place, delta_s), wanted, phase };
        let mut output = [MoverOutput::default()];
        runtime::step_movers(&[self.profile], &[input], std::slice::from_mut(mover), &mut output)?;
        Ok(output[0])
    }

    /// Plays the runtime as a game would: the root's place and the locked pose on each frame of
    /// two cycles.
    fn run(
        &self,
        mut mover: Mover,
        plain: &Poses,
        wanted: Vec3,
        delta_s: f32,
    ) -> Result<(Vec<Vec3>, Poses)> {
        let (frames, bones) = (plain.len() - 1, self.profile.bones());
        let (mut lock, mut place) = ([Lock::default()], Vec3::ZERO);
        let (mut places, mut locked) = (Vec::new(), Vec::new());
        for frame in 1..=(WARM_UP + 2) * frames {
            let phase = ((frame - 1) % frames) as f32 / frames as f32;
            let order = self.order(&mut mover, place, wanted, phase, delta_s)?;
            place += order.played * delta_s;
            let pose = &plain[frame % frames];
            let mut poses: Vec<Pose> = bones.iter().map(|&bone| pose[bone].into()).collect();
            let (velocity, ground) = (order.velocity, Default::default());
            let input = LockInput { frame: self.frame(place, delta_s), velocity, ground };
            let output = &mut [LockOutput::default()];
            runtime::step_locks(&[self.profile], &[input], &mut lock, &mut poses, output)?;
            if frame >= WARM_UP * frames {
                places.push(place);
                locked.push(self.applied(pose, &bones, &poses));
            }
        }
        Ok((places, locked))
    }

    /// Sets `bones` as an engine would: whatever hangs from them follows.
    fn applied(&self, plain: &[Affine3A], bones: &[usize], poses: &[Pose]) -> Vec<Affine3A> {
        let mut pose = plain.to_vec();
        for (index, bone) in self.skeleton.bones.iter().enumerate().filter(|b| self.is_wanted[b.0])
        {
            if let Some(set) = bones.iter().position(|&set| set == index) {
                pose[index] = poses[set].into();
            } else if let Some(parent) = bone.parent.filter(|&p| pose[p] != plain[p]) {
                pose[index] = pose[parent] * plain[parent].inverse() * plain[index];
            }
        }
        pose
    }

    /// What the lock did to the pose.
    fn compare(&self, plain: &Poses, locked: &Poses, places: &[Vec3], walk: &mut Walk) {
        let (frames, bones) = (plain.len() - 1, self.profile.bones());
        let at = |way: usize, frame: usize| [&plain[frame % frames], &locked[frame]][way];
        let joint = |way, frame, bone: usize| Vec3::from(at(way, frame)[bone].translation);
        for frame in 1..=frames {
            let moved = |bone: usize| joint(0, frame, bone).distance(joint(1, frame, bone));
            walk.pelvis_moved_m = walk.pelvis_moved_m.max(moved(self.profile.pelvis));
            for leg in &self.profile.legs {
                walk.foot_moved_m = walk.foot_moved_m.max(moved(leg.foot));
                for (way, gap_m) in walk.ankle_gap_m.iter_mut().enumerate() {
                    let end = at(way, frame)[leg.shin].transform_point3(leg.ankle_on_shin);
                    *gap_m = gap_m.max(end.distance(joint(way, frame, leg.foot)));
                }
            }
            for (way, jolt_m) in walk.jolt_m.iter_mut().enumerate() {
                for &bone in &bones {
                    let [a, b, c] =
                        [frame - 1, frame, frame + 1].map(|f| joint(way, f, bone) + places[f]);
                    *jolt_m = jolt_m.max((c - b).distance(b - a));
                }
            }
        }
    }
}
