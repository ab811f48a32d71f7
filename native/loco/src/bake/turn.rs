//! A stride sent another way: the body turns as a whole, the path of each foot turns the rest,
//! and the legs are solved to the feet. The heights of the feet stay.

use glam::{Affine3A, Quat, Vec2, Vec3};
use rigforge_rig::Clip;

use super::keys::{self, Locals};
use super::{Child, Subject, legs};
use crate::maths::{bearing, level, origin, to_plan, towards, wrapped};
use crate::profile::{Filled, Leg, Stride, direction_deg};
use crate::runtime::Reach;

/// Solved legs need close keys, or the feet would cut corners between them.
const FRAMES: usize = 48;
/// In leg lengths: in a side step one foot passes this far in front of its place, and the other
/// as far behind.
const STAGGER: f32 = 0.1;
/// Steps are shortened, and quickened to match, until the hips need sink no more than this share
/// of a leg. They keep at least the last of these shares of their length.
const DEEPEST_SINK: f32 = 0.05;
const LENGTHS: [f32; 6] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5];

/// A stride, as it is or played backwards.
pub(super) struct Source<'a> {
    pub(super) child: &'a Child,
    pub(super) reversed: bool,
    /// The bearing of [`hips_facing`].
    pub(super) hips: f32,
}

/// The bearings that a stride is to go and that its hips are to face.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) way: f32,
    pub(super) hips: f32,
}

/// The way that the hips face on average, to the right and ahead.
pub(super) fn hips_facing(subject: &Subject, clip: &Clip) -> Vec2 {
    let across = clip.sample_times_s(1.0).into_iter().map(|time_s| {
        let hip = |leg: &Leg| origin(&clip.bone_pose(&subject.rig.skeleton, leg.thigh, time_s));
        hip(&subject.legs[1]) - hip(&subject.legs[0])
    });
    to_plan(across.sum(), subject.ahead).perp().normalize_or(Vec2::Y)
}

impl Source<'_> {
    pub(super) fn velocity(&self) -> Vec2 {
        self.child.0.velocity * if self.reversed { -1.0 } else { 1.0 }
    }

    pub(super) fn turned(
        &self,
        subject: &Subject,
        Place { way, hips }: Place,
        speed: f32,
    ) -> Child {
        let ((stride, clip), skeleton) = (self.child, &subject.rig.skeleton);
        let turn = wrapped(way - bearing(self.velocity()));
        let body_turn = wrapped(hips - self.hips);
        // Played backwards, a foot lands where it lifted.
        let left_lifts = stride.plants[0][1];
        let plants = stride.plants.iter().map(|&[lands, lifts]| {
            let start = if self.reversed { (left_lifts - lifts).rem_euclid(1.0) } else { lands };
            [start, start + lifts - lands]
        });
        let plants = Vec::from_iter(plants);
        let frames = (0..FRAMES).map(|frame| {
            let phase = frame as f32 / FRAMES as f32;
            let phase = if self.reversed { (left_lifts - phase).rem_euclid(1.0) } else { phase };
            let mut locals = keys::sample(skeleton, clip, phase * clip.duration_s);
            let motion = Affine3A::from_rotation_y(-body_turn);
            keys::carry(skeleton, &mut locals, &subject.top_joints, motion);
            locals
        });
        let mut frames = Vec::from_iter(frames);
        let length = turn_steps(subject, &mut frames, &plants, wrapped(turn - body_turn));
        let duration_s = length * clip.duration_s * stride.velocity.length() / speed;
        frames.push(frames[0].clone());

        let velocity = towards(way) * speed;
        let name = format!("{} to {}", stride.name, direction_deg(velocity).round() as i32);
        let clip = keys::clip(skeleton, name.clone(), duration_s, &frames);
        let filled = Some(Filled { reversed: self.reversed, turned_deg: turn.to_degrees() });
        let start_phase = (stride.start_phase + left_lifts * f32::from(self.reversed)).fract();
        (Stride { name, filled, start_phase, velocity, duration_s, plants, ..stride.clone() }, clip)
    }
}

/// Turns the paths of the feet to the right, under a body that stays as it is. Gives the share
/// of their length that the steps keep.
fn turn_steps(subject: &Subject, frames: &mut [Locals], plants: &[[f32; 2]], angle: f32) -> f32 {
    let (skeleton, legs) = (&subject.rig.skeleton, &subject.legs);
    let poses = Vec::from_iter(frames.iter().map(|locals| skeleton.model_pose(|b| locals[b])));
    let is_planted = |leg: usize, frame: usize| {
        let [lands, lifts] = plants[leg];
        ((frame as f32 + 0.5) / FRAMES as f32 - lands).rem_euclid(1.0) < lifts - lands
    };
    let reach = |leg: usize, frame: usize| {
        let (leg, pose) = (&legs[leg], &poses[frame]);
        Reach::new(leg, &pose[leg.thigh].into(), &pose[leg.shin].into())
    };
    let (leg_m, turn) = (reach(0, 0).length_m(), Quat::from_rotation_y(-angle));
    let across =
        poses.iter().map(|pose| origin(&pose[legs[1].thigh]) - origin(&pose[legs[0].thigh]));
    let ahead = Vec3::Y.cross(across.sum()).normalize_or(subject.ahead);
    let stagger = ahead * (STAGGER * leg_m * libm::sinf(angle));
    let paths = [0, 1].map(|leg| sole_path(&legs[leg], &poses, |frame| is_planted(leg, frame)));
    let ankle = |leg: usize, frame: usize, length: f32| {
        let (own, path) = (origin(&poses[frame][legs[leg].foot]), paths[leg][frame]);
        own + [stagger, -stagger][leg] + turn * path * length - path
    };
    // One depth for the whole stride keeps the bob as it was animated.
    let sink_m = |length: f32| {
        let all = (0..legs.len()).flat_map(|leg| (0..FRAMES).map(move |frame| (leg, frame)));
        let planted = all.filter(|&(leg, frame)| is_planted(leg, frame));
        let sink_m = |(leg, frame)| reach(leg, frame).sink_for(ankle(leg, frame, length));
        planted.map(sink_m).fold(0.0, f32::max)
    };
    let deepest_m = DEEPEST_SINK * leg_m;
    let length = LENGTHS.into_iter().find(|&length| sink_m(length) <= deepest_m);
    let length = length.unwrap_or(LENGTHS[LENGTHS.len() - 1]);
    let sink_m = sink_m(length).min(2.0 * deepest_m);

    let pelvis = legs::pelvis(subject.rig, &subject.body, legs);
    for (frame, (locals, pose)) in frames.iter_mut().zip(&poses).enumerate() {
        let moved = |bone: usize, by: Vec3| Affine3A::from_translation(by) * pose[bone];
        let mut placed = vec![(pelvis, moved(pelvis, Vec3::NEG_Y * sink_m))];
        for (index, leg) in legs.iter().enumerate() {
            let (mut thigh, mut shin) = (pose[leg.thigh].into(), pose[leg.shin].into());
            let wanted = ankle(index, frame, length);
            let ankle = reach(index, frame).solve(leg, [&mut thigh, &mut shin], sink_m, wanted);
            let [foot, toe] =
                [leg.foot, leg.toe].map(|bone| moved(bone, ankle - origin(&pose[leg.foot])));
            placed.extend(leg.bones().into_iter().zip([thigh.into(), shin.into(), foot, toe]));
        }
        keys::place(skeleton, locals, |bone| {
            placed.iter().find(|placed| placed.0 == bone).map(|placed| placed.1)
        });
    }
    length
}

/// The level path of a foot, about its mean. While the foot is planted this is the path of its
/// lowest point, which a rolling foot's ankle does not follow; the swing makes up the difference.
fn sole_path(leg: &Leg, poses: &[Vec<Affine3A>], is_planted: impl Fn(usize) -> bool) -> Vec<Vec3> {
    let steps = (0..FRAMES).map(|frame| {
        let [from, to] = [frame, frame + 1].map(|f| leg.sole_bones().map(|b| poses[f % FRAMES][b]));
        let ends = match is_planted(frame) {
            true => leg.tread(&from, &to),
            false => [origin(&from[0]), origin(&to[0])],
        };
        level(ends[1] - ends[0])
    });
    let steps = Vec::from_iter(steps);
    let swing = (0..FRAMES).filter(|&frame| !is_planted(frame)).count().max(1);
    let excess = steps.iter().sum::<Vec3>() / swing as f32;
    let path = steps.iter().enumerate().scan(Vec3::ZERO, |at, (frame, &step)| {
        let next = *at + step - if is_planted(frame) { Vec3::ZERO } else { excess };
        Some(std::mem::replace(at, next))
    });
    let path = Vec::from_iter(path);
    let centre = path.iter().sum::<Vec3>() / FRAMES as f32;
    path.into_iter().map(|at| at - centre).collect()
}
