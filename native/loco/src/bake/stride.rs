//! Choosing a take's best stride, measuring it, and cutting it out.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec2, Vec3};
use rigforge_rig::{Clip, percentile};

use super::keys::{self, Locals};
use super::plants::Trace;
use super::take::{Seam, Take};
use crate::maths::{bearing, level, origin, to_plan};

const MOST_TURN_DEG_PER_S: f32 = 25.0;
/// Clips that go within this angle of ahead go forward.
pub(super) const FORWARD_DEG: f32 = 20.0;
/// Shares of the height.
const WIDEST_SEAM: f32 = 0.25;
const SHORTEST_STRIDE: f32 = 0.12;
const MOST_BOB: f32 = 0.2;

/// Why a stretch of a take is no stride. Later ones came nearer to being one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    Incomplete,
    TooShort,
    Hops,
    Falls,
    Unsteady,
    Turns,
    Jumps,
}

impl Flaw {
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Incomplete => "it has no complete stride",
            Self::TooShort => "its steps go nowhere",
            Self::Hops => "its feet land together, as in a jump",
            Self::Falls => "its hips rise or fall too far for a walk or run",
            Self::Unsteady => "its feet do not move with one steady ground",
            Self::Turns => "every stride turns by more than 25° a second",
            Self::Jumps => "its loop jumps by more than a quarter of the body's height",
        }
    }
}

/// A stride in a take.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub(super) frames: Range<usize>,
    /// Of the body over the planted feet: to the right and ahead.
    pub(super) velocity: Vec2,
    pub(super) loop_error_m: f32,
    /// The height of the planted soles.
    pub(super) floor_m: f32,
    /// Their mean height above that.
    pub(super) hips_m: f32,
    pub(super) plants: Vec<[f32; 2]>,
    /// The way that counts as ahead, in the take.
    facing: Vec3,
    /// Lower is steadier, straighter and loops better.
    cost: f32,
}

/// The best stride. One that the user `insists` on need only be complete and go somewhere.
pub(super) fn best(take: &Take, trace: &Trace, insists: bool) -> Result<Cut, Flaw> {
    let is_read_once = |start: usize| take.seam == Seam::Open || start / trace.lap == 1;
    let pairs = trace.plants[0].windows(2).filter(|pair| is_read_once(pair[0].start));
    let tried: Vec<_> =
        pairs.map(|pair| judge(take, trace, pair[0].start..pair[1].start, insists)).collect();
    let speeds = tried.iter().flatten().map(|cut| cut.velocity.length());
    let usual = percentile(&mut Vec::from_iter(speeds), 0.5);
    let cost = |cut: &Cut| cut.cost + (cut.velocity.length() / usual - 1.0).abs();
    let best = tried.iter().flatten().min_by(|a, b| cost(a).total_cmp(&cost(b))).cloned();
    best.ok_or_else(|| tried.into_iter().filter_map(Result::err).max().unwrap_or(Flaw::Incomplete))
}

fn judge(take: &Take, trace: &Trace, samples: Range<usize>, insists: bool) -> Result<Cut, Flaw> {
    let (subject, height_m) = (take.subject, take.subject.body.height_m);
    let require = |holds: bool, flaw: Flaw| if holds || insists { Ok(()) } else { Err(flaw) };
    let plants = trace.plants.iter().map(|plants| {
        let mut inside = plants.iter().filter(|plant| samples.contains(&plant.start));
        inside.next().filter(|_| insists || inside.next().is_none()).cloned()
    });
    let plants: Vec<Range<usize>> = plants.collect::<Option<_>>().ok_or(Flaw::Incomplete)?;
    let (frames, loop_error_m) = closed(take, trace, &samples);
    if frames.len() < 3 {
        return Err(Flaw::Incomplete);
    }
    let duration_s = frames.len() as f32 * take.frame_s;
    let phase = |at: usize| (at - samples.start) as f32 / samples.len() as f32;

    let travel = if take.travels() { trace.hips_velocity(samples.clone()) } else { Vec3::ZERO };
    let treads = |leg: usize| &trace.treads[leg][plants[leg].clone()];
    let grounds: Vec<Vec3> = (0..plants.len())
        .map(|leg| ground_velocity(treads(leg).iter().map(|tread| travel - tread.velocity)))
        .collect();
    let velocity = grounds.iter().sum::<Vec3>() / grounds.len() as f32;
    let speed = velocity.length();
    if speed * duration_s < SHORTEST_STRIDE * height_m {
        return Err(Flaw::TooShort);
    }
    require(plants.len() > 2 || (0.2..0.8).contains(&phase(plants[1].start)), Flaw::Hops)?;
    let heights = || trace.hips[samples.clone()].iter().map(|hips| hips.y);
    let bob = heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min);
    require(bob < MOST_BOB * height_m, Flaw::Falls)?;

    // In an attack or a dodge the feet also stand, or only one of them covers ground.
    let stands = |&at: &usize| {
        let is_low = |leg: &usize| trace.treads[*leg][at].height < trace.low[*leg];
        let is_still =
            |leg: usize| (travel - trace.treads[leg][at].velocity).length() < 0.2 * speed;
        (0..plants.len()).filter(is_low).any(is_still)
    };
    let standing = samples.clone().filter(stands).count() as f32 / samples.len() as f32;
    let discord = grounds.iter().map(|g| g.distance(velocity) / speed).fold(0.0, f32::max);
    let planted = plants.iter().map(Range::len).sum::<usize>() as f32 / samples.len() as f32;
    let is_gait = standing < 0.3 && planted > 0.15 && discord < 0.2 * plants.len() as f32;
    // A lunge covers its ground in one burst.
    let keeps_going = (0..4).all(|quarter| {
        let at = |quarter: usize| samples.start + samples.len() * quarter / 4;
        trace.hips_velocity(at(quarter)..at(quarter + 1)).dot(travel) >= 0.3 * travel.dot(travel)
    });
    require(is_gait && keeps_going, Flaw::Unsteady)?;

    let turn_deg_per_s = trace.turn_rad(samples.clone()).to_degrees() / duration_s;
    require(turn_deg_per_s < MOST_TURN_DEG_PER_S, Flaw::Turns)?;
    require(loop_error_m < WIDEST_SEAM * height_m, Flaw::Jumps)?;

    let facing = if take.travels() {
        let seen = trace.facing[samples.clone()].iter().sum::<Vec3>().normalize_or(subject.ahead);
        // Nobody walks with the chest square to the path, and a blend on speed must go straight.
        let is_straight = bearing(to_plan(velocity, seen)).abs() < FORWARD_DEG.to_radians();
        if is_straight { velocity / speed } else { seen }
    } else {
        // A game's strafe turns its whole body, and the character still faces ahead.
        subject.ahead
    };
    let soles = (0..plants.len()).flat_map(treads).map(|tread| tread.height);
    let floor_m = percentile(&mut Vec::from_iter(soles), 0.5);
    Ok(Cut {
        frames,
        velocity: to_plan(velocity, facing),
        loop_error_m,
        floor_m,
        hips_m: heights().sum::<f32>() / samples.len() as f32 - floor_m,
        plants: plants.iter().map(|plant| [phase(plant.start), phase(plant.end)]).collect(),
        facing,
        cost: 2.0 * loop_error_m / height_m + 0.1 * turn_deg_per_s / MOST_TURN_DEG_PER_S + discord,
    })
}

/// The mean of the middle half by speed, since a foot lands and leaves at other speeds.
fn ground_velocity(velocities: impl Iterator<Item = Vec3>) -> Vec3 {
    let mut velocities: Vec<Vec3> = velocities.collect();
    velocities.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let middle = &velocities[velocities.len() / 4..velocities.len() - velocities.len() / 4];
    middle.iter().sum::<Vec3>() / middle.len() as f32
}

/// Whole frames for a stride, its end moved to where it loops best, and how far off that is.
fn closed(take: &Take, trace: &Trace, samples: &Range<usize>) -> (Range<usize>, f32) {
    let frame = |sample: usize| (sample + trace.per_frame / 2) / trace.per_frame;
    let (start, end) = (frame(samples.start), frame(samples.end));
    if take.seam != Seam::Open && samples.len() == trace.lap {
        return (start..end, take.seam_error_m);
    }
    let (first, slack) = (take.pose(start as f32), (end - start) / 16);
    let last = if take.seam == Seam::Open { take.frames() } else { usize::MAX };
    let ends = (end - slack..=(end + slack).min(last))
        .map(|end| (start..end, take.subject.gap(&first, &take.pose(end as f32))));
    ends.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((start..end, f32::MAX))
}

impl Cut {
    /// The stride as a looping clip in place, raised by `lift_m`.
    pub(super) fn clip(&self, take: &Take, name: String, lift_m: f32) -> Clip {
        let mut frames = self.in_place(take, self.frames.clone(), lift_m);
        let (first, last) = (frames[0].clone(), frames[self.frames.len()].clone());
        for (frame, locals) in frames.iter_mut().enumerate() {
            keys::mend(locals, &first, &last, frame as f32 / self.frames.len() as f32);
        }
        let duration_s = self.frames.len() as f32 * take.frame_s;
        keys::clip(&take.subject.rig.skeleton, name, duration_s, &frames)
    }

    /// The whole take with nothing but its travel taken out, as an engine's import would do.
    pub(super) fn whole_take(&self, take: &Take, lift_m: f32) -> Clip {
        let frames = self.in_place(take, 0..take.frames(), lift_m);
        let duration_s = take.frames() as f32 * take.frame_s;
        keys::clip(&take.subject.rig.skeleton, take.clip.name.clone(), duration_s, &frames)
    }

    /// Both ends of `frames` and all between, facing ahead.
    fn in_place(&self, take: &Take, frames: Range<usize>, lift_m: f32) -> Vec<Locals> {
        let skeleton = &take.subject.rig.skeleton;
        let mut poses: Vec<Locals> =
            (frames.start..=frames.end).map(|frame| take.locals(frame as f32)).collect();
        let at = |locals: &Locals| {
            let place = |bone: usize| origin(&skeleton.model_pose(|b| locals[b])[bone]);
            level(take.hips_carrier().map(place).unwrap_or_default())
        };
        let travel = at(&poses[frames.len()]) - at(&poses[0]);
        let middle = poses.iter().map(at).sum::<Vec3>() / poses.len() as f32;
        let turn = Quat::from_rotation_y(bearing(to_plan(self.facing, take.subject.ahead)));
        if !take.travels() && lift_m == 0.0 && turn.is_near_identity() {
            return poses;
        }
        let bones = if take.travels() { &take.carriers } else { &take.subject.top_joints };
        for (frame, locals) in poses.iter_mut().enumerate() {
            let away = middle + travel * (frame as f32 / frames.len() as f32 - 0.5);
            let motion = Affine3A::from_rotation_translation(turn, Vec3::Y * lift_m - turn * away);
            keys::carry(skeleton, locals, bones, motion);
        }
        poses
    }
}
