//! One wanted velocity, walked in every way that is compared.

use glam::{Affine3A, Vec2, Vec3};
use rigforge_rig::Result;

use super::slide::{Contact, Place, Slide};
use super::soles::Sole;
use crate::Profile;
use crate::runtime::{
    self, Frame, Lock, LockInput, LockOutput, Mover, MoverInput, MoverOutput, Pose,
};
use crate::settings::Tuning;

const FPS: f32 = 60.0;
/// A cycle has at least this many frames, or a sprint's contact would have too few to judge.
const FRAMES: std::ops::RangeInclusive<f32> = 40.0..=600.0;
/// Cycles for the lock to settle in, before the two that are judged.
const WARM_UP: usize = 1;

/// What stays the same from one velocity to the next.
pub(super) struct Course<'a> {
    pub(super) profile: &'a Profile,
    /// Of the bones that the soles and the lock need.
    pub(super) parents: Vec<Option<usize>>,
    pub(super) soles: &'a [Sole],
}

/// What was seen at one velocity. Lists have an entry for each contact.
#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    pub(super) asked: Vec2,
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
    /// What the mover sets the blend to. `asked` is to the right and ahead.
    pub(super) fn parameters(&self, asked: Vec2) -> Result<Vec2> {
        let order =
            self.order(&mut Mover::default(), Vec3::ZERO, self.in_model(asked), 0.0, 0.0)?;
        Ok(Vec2::new(order.right, order.forward))
    }

    /// Takes the strides at those parameters: a cycle's length, and the pose at a phase.
    pub(super) fn walk(
        &self,
        asked: Vec2,
        duration_s: f32,
        pose: impl Fn(f32) -> Vec<Affine3A>,
    ) -> Result<Walk> {
        let (velocity, mut walk) = (self.in_model(asked), Walk { asked, ..Walk::default() });
        let mut mover = Mover::default();
        let order = self.order(&mut mover, Vec3::ZERO, velocity, 0.0, 0.0)?;
        let (plain, delta_s) = cycle(pose, duration_s / order.rate.max(1e-3));
        let frames = plain.len() - 1;
        let (places, locked) = self.run(mover, &plain, velocity, delta_s)?;
        let moved = |frame: usize| places[frame + 1] - places[frame];
        let steady = self.in_model(Vec2::new(order.right, order.forward) * order.rate * delta_s);
        let stride = places[frames] - places[0];

        for (leg, sole) in self.soles.iter().enumerate() {
            let steps = sole.steps(&plain);
            let Some(contact) = Contact::find(&steps, self.profile.floor_m, order.velocity) else {
                continue;
            };
            let at = places[contact.start] - places[0] + steps[contact.start][0];
            let place = Place { leg, at, stride };
            let own = |frame: usize| steps[frame % frames][1] - steps[frame % frames][0];
            let held = sole.steps(&locked[contact.start..=contact.start + contact.length]);
            let held =
                |frame: usize| held[frame - contact.start][1] - held[frame - contact.start][0];
            walk.unmapped.push(contact.slide(place, |frame| own(frame) + steady));
            walk.mapped.push(contact.slide(place, |frame| own(frame) + moved(frame)));
            walk.locked.push(contact.slide(place, |frame| held(frame) + moved(frame)));
            walk.contact_shares.push(contact.length as f32 / frames as f32);
        }
        // The feet played what the body covered, less what they slipped.
        let down_s = walk.mapped.iter().map(|slide| slide.frames).sum::<f32>() * delta_s;
        let slip = walk.mapped.iter().map(|slide| slide.drift).sum::<Vec3>() / down_s;
        let played = stride / (frames as f32 * delta_s) - slip;
        walk.speed_error = (down_s > 0.0).then(|| played.distance(velocity) / asked.length());
        self.compare(&plain, &locked, &places, &mut walk);
        Ok(walk)
    }

    /// Takes the whole clips and the standing one, and moves them at the blend's value.
    pub(super) fn as_they_come(
        &self,
        asked: Vec2,
        duration_s: f32,
        pose: impl Fn(f32) -> Vec<Affine3A>,
    ) -> Vec<Slide> {
        let ((poses, delta_s), velocity) = (cycle(pose, duration_s), self.in_model(asked));
        let slide = |(leg, sole): (usize, &Sole)| {
            let mut steps = sole.steps(&poses);
            // A take need not loop, and its jump back to the start is no slide.
            let last = steps.len() - 1;
            steps[last] = steps[last - 1];
            let own = |frame: usize| steps[frame % steps.len()][1] - steps[frame % steps.len()][0];
            let contact = Contact::find(&steps, self.profile.floor_m, velocity)?;
            let at = velocity * (delta_s * contact.start as f32) + steps[contact.start][0];
            let place = Place { leg, at, stride: velocity * duration_s };
            Some(contact.slide(place, |frame| own(frame) + velocity * delta_s))
        };
        self.soles.iter().enumerate().filter_map(slide).collect()
    }

    fn in_model(&self, plan: Vec2) -> Vec3 {
        self.profile.ahead.cross(Vec3::Y) * plan.x + self.profile.ahead * plan.y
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
        for (index, parent) in self.parents.iter().enumerate() {
            if let Some(set) = bones.iter().position(|&set| set == index) {
                pose[index] = poses[set].into();
            } else if let Some(parent) = parent.filter(|&p| pose[p] != plain[p]) {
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

/// A whole number of frames with the first again at the end, and the length of one.
fn cycle(pose: impl Fn(f32) -> Vec<Affine3A>, duration_s: f32) -> (Poses, f32) {
    let frames = (duration_s * FPS).round().clamp(*FRAMES.start(), *FRAMES.end());
    let poses = (0..=frames as usize).map(|frame| pose(frame as f32 / frames));
    (poses.collect(), duration_s / frames)
}
