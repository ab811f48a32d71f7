//! What each clip is: a stride, the standing clip, or left out, and why.

use std::f32::consts::FRAC_PI_3;

use glam::{Affine3A, Vec2, Vec3};
use rigforge_rig::{Clip, percentile};

use super::Subject;
use super::plants::{Trace, Tread};
use super::stride::{self, Cut, Flaw};
use super::take::{Seam, Take};
use crate::maths::origin;
use crate::settings::Role;

/// Strides whose velocities are this near do the same thing. Small characters have less.
pub(super) const SAME_MPS: f32 = 0.12;
/// Hips below this share of the other strides' belong to a crouch or a crawl.
const UPRIGHT: f32 = 0.8;
const SHORTEST_STAND_S: f32 = 0.5;
/// Shares of the height: how far a standing clip's joints stray, and which loops are as clean.
const CALM: f32 = 0.06;
const AS_CLEAN: f32 = 0.005;

/// A clip, read.
pub(super) struct Reading<'a> {
    pub(super) clip: &'a Clip,
    /// The user's choice.
    asked: Option<Role>,
    pub(super) found: Option<(Take<'a>, Cut)>,
    /// Whether it could be the standing clip.
    stands: bool,
    pub(super) role: Role,
    pub(super) reason: Option<String>,
}

impl<'a> Reading<'a> {
    pub(super) fn of(subject: &'a Subject<'a>, clip: &'a Clip, asked: Option<Role>) -> Self {
        let (role, reason) = (Role::Stride, None);
        let mut reading = Self { clip, asked, found: None, stands: false, role, reason };
        if let Err(reason) = reading.find_stride(subject) {
            reading.leave_out(reason);
        }
        match asked {
            Some(Role::LeftOut) => reading.leave_out("the settings or --clip leave it out"),
            Some(Role::Standing) => (reading.role, reading.reason) = (Role::Standing, None),
            _ => {}
        }
        reading
    }

    /// The stride, if the blend is to have it.
    pub(super) fn used(&self) -> Option<&(Take<'a>, Cut)> {
        self.found.as_ref().filter(|_| self.role == Role::Stride)
    }

    fn leave_out(&mut self, reason: impl Into<String>) {
        (self.role, self.reason) = (Role::LeftOut, Some(reason.into()));
    }

    fn find_stride(&mut self, subject: &'a Subject<'a>) -> Result<(), &'static str> {
        let mut take = Take::read(subject, self.clip).ok_or("it is a single pose")?;
        let (trace, height_m) = (Trace::of(&take), subject.body.height_m);
        let lap = || 0..trace.lap;
        let stays = |treads: &Vec<Tread>| {
            let path = lap().scan(Vec3::ZERO, |path, at| {
                *path += treads[at].velocity * trace.step_s;
                Some(path.with_y(treads[at].height - treads[0].height).length())
            });
            path.fold(0.0, f32::max) < 0.02 * height_m
        };
        if !take.travels() && trace.treads.iter().all(stays) {
            self.stands = is_calm(&take, &trace);
            return Err("its feet stay where they are");
        }
        let insists = self.asked == Some(Role::Stride);
        let mut cut = stride::best(&take, &trace, insists);
        // One stride whose ends do not quite meet is complete only across its seam.
        if matches!(cut, Err(Flaw::Incomplete)) && take.seam == Seam::Open {
            take = take.looped(Seam::Repeats);
            cut = stride::best(&take, &Trace::of(&take), insists);
        }
        if cut.is_err() && !take.travels() && trace.turn_rad(lap()) > FRAC_PI_3 {
            return Err("it turns in place");
        }
        self.found = Some((take, cut.map_err(Flaw::reason)?));
        Ok(())
    }
}

fn is_calm(take: &Take, trace: &Trace) -> bool {
    let (subject, frames) = (take.subject, take.frames() as f32);
    let (first, height_m) = (take.pose(0.0), subject.body.height_m);
    let strays = (1..16).map(|k| subject.gap(&first, &take.pose(frames * k as f32 / 16.0)));
    let is_upright = trace.hips[0].y - trace.low[0] > 0.5 * subject.hips_m;
    let (stray_m, duration_s) = (strays.fold(0.0, f32::max), frames * take.frame_s);
    // A long loop may look about, as long as its hips keep still.
    let idles = take.seam != Seam::Open
        && duration_s > 4.0 * SHORTEST_STAND_S
        && trace.hips.iter().all(|hips| hips.distance(trace.hips[0]) < CALM * height_m);
    is_upright && duration_s >= SHORTEST_STAND_S && (stray_m < CALM * height_m || idles)
}

/// Drops strides of another posture and duplicates, and picks the standing clip.
pub(super) fn settle(subject: &Subject, readings: &mut [Reading]) {
    let hips = readings.iter().filter_map(Reading::used).map(|(_, cut)| cut.hips_m);
    let usual_hips_m = percentile(&mut Vec::from_iter(hips), 0.75);
    for reading in readings.iter_mut().filter(|reading| reading.asked.is_none()) {
        if reading.used().is_some_and(|(_, cut)| cut.hips_m < UPRIGHT * usual_hips_m) {
            reading.leave_out("it crouches, and the other strides do not");
        }
    }
    drop_duplicates(subject, readings);
    if !readings.iter().any(|reading| reading.role == Role::Standing) {
        pick_standing(subject, readings);
    }
}

fn drop_duplicates(subject: &Subject, readings: &mut [Reading]) {
    let height_m = subject.body.height_m;
    let mut strides: Vec<_> = (0..readings.len())
        .filter_map(|index| {
            let (reading, (_, cut)) = (&readings[index], readings[index].used()?);
            let roughness = (cut.loop_error_m / (AS_CLEAN * height_m)) as u32;
            // Of two that loop as cleanly, the plainer name is the plainer walk.
            let rank = (reading.asked.is_none(), roughness, reading.clip.name.len());
            Some((rank, index, cut.velocity))
        })
        .collect();
    strides.sort_by_key(|&(rank, index, _)| (rank, index));
    let mut kept: Vec<(usize, Vec2)> = Vec::new();
    for (_, index, velocity) in strides {
        // Even at the user's wish, a blend tree cannot have two children in one place.
        let near_mps = if readings[index].asked.is_some() { 0.1 } else { 1.0 } * subject.same_mps();
        match kept.iter().find(|other| other.1.distance(velocity) < near_mps) {
            Some(&(other, _)) => {
                let other = &readings[other].clip.name;
                readings[index].leave_out(format!("it goes as \"{other}\" does"));
            }
            None => kept.push((index, velocity)),
        }
    }
}

/// The calm clip that is most like the slowest stride's mean pose. Names break a near tie.
fn pick_standing(subject: &Subject, readings: &mut [Reading]) {
    let skeleton = &subject.rig.skeleton;
    let used = readings.iter().filter_map(Reading::used);
    let Some((take, cut)) =
        used.min_by(|a, b| a.1.velocity.length().total_cmp(&b.1.velocity.length()))
    else {
        return;
    };
    let stride = cut.clip(take, String::new(), 0.0);
    let poses =
        Vec::from_iter((0..8).map(|k| stride.pose(skeleton, stride.duration_s * k as f32 / 8.0)));
    let bones = subject.body.fleshed_bones();
    let unlikeness = |pose: &[Affine3A]| {
        let mean = |bone: usize| poses.iter().map(|pose| origin(&pose[bone])).sum::<Vec3>() / 8.0;
        let sum: f32 = bones.iter().map(|&bone| mean(bone).distance(origin(&pose[bone]))).sum();
        sum / bones.len() as f32
    };
    let calm: Vec<(usize, f32)> = (0..readings.len())
        .filter(|&index| readings[index].stands && readings[index].asked.is_none())
        .map(|index| (index, unlikeness(&readings[index].clip.pose(skeleton, 0.0))))
        .collect();
    let least = calm.iter().map(|calm| calm.1).fold(f32::MAX, f32::min);
    let near = calm.iter().filter(|calm| calm.1 <= least + CALM * subject.body.height_m);
    if let Some(&(index, _)) = near.min_by_key(|calm| readings[calm.0].clip.name.len()) {
        (readings[index].role, readings[index].reason) = (Role::Standing, None);
    }
}
