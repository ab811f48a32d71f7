//! What the feet do in a take, and when each is planted: low, and moving with the ground.

use std::ops::Range;

use glam::{Affine3A, Vec3};
use rigforge_rig::percentile;

use super::take::{Seam, Take};
use crate::maths::{bearing, level, origin, to_plan};

/// Samples a second, at least.
const RATE: f32 = 90.0;
/// A loop is read this often, so that a stride over its seam has whole plants around it.
const LAPS: usize = 4;
/// As a share of the height: 20 mm on a person.
const LOW: f32 = 0.011;
/// The floor of motion capture is uneven, but its planted feet are told by their stillness.
const LOW_TRAVELLING: f32 = 0.025;
/// A plant goes on through a break this short.
const BREAK_S: f32 = 0.05;
/// Beside the foot's usual plant, a touch this short is a brush in mid-swing.
const BRUSH: f32 = 0.45;

/// A sole's lowest point, from one sample to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tread {
    pub(super) height: f32,
    pub(super) velocity: Vec3,
}

pub(super) struct Trace {
    pub(super) per_frame: usize,
    pub(super) step_s: f32,
    /// Samples to a loop, or to the whole take.
    pub(super) lap: usize,
    pub(super) hips: Vec<Vec3>,
    /// Level, and of unit length.
    pub(super) facing: Vec<Vec3>,
    /// Leg by leg.
    pub(super) treads: Vec<Vec<Tread>>,
    /// For each leg, the height below which its sole is low.
    pub(super) low: Vec<f32>,
    /// For each leg, in samples.
    pub(super) plants: Vec<Vec<Range<usize>>>,
}

impl Trace {
    pub(super) fn of(take: &Take) -> Self {
        let subject = take.subject;
        let per_frame = (RATE * take.frame_s).ceil().clamp(1.0, 16.0) as usize;
        let (step_s, lap) = (take.frame_s / per_frame as f32, take.frames() * per_frame);
        let (facer, ahead) = subject.facer(take);
        let (mut hips, mut facing) = (Vec::new(), Vec::new());
        let mut treads = vec![Vec::new(); subject.legs.len()];
        let mut before = take.pose(0.0);
        for sample in 1..=lap {
            let after = take.pose(sample as f32 / per_frame as f32);
            hips.push(origin(&before[subject.body.hips]));
            facing.push(level(before[facer].transform_vector3(ahead)).normalize_or(subject.ahead));
            for (leg, treads) in subject.legs.iter().zip(&mut treads) {
                let bones = |pose: &[Affine3A]| leg.sole_bones().map(|bone| pose[bone]);
                let [from, to] = leg.tread(&bones(&before), &bones(&after));
                let velocity = level(to - from) / step_s;
                treads.push(Tread { height: 0.5 * (from.y + to.y), velocity });
            }
            before = after;
        }
        if take.seam != Seam::Open {
            let travel = |sample: usize| take.drift * step_s * (sample - sample % lap) as f32;
            hips = (0..LAPS * lap).map(|sample| hips[sample % lap] + travel(sample)).collect();
            facing = facing.repeat(LAPS);
            treads.iter_mut().for_each(|treads| *treads = treads.repeat(LAPS));
        }
        // A foot that digs in has the floor to go by; one that hovers has only itself.
        let low = treads.iter().map(|treads| {
            let own = percentile(&mut Vec::from_iter(treads.iter().map(|t| t.height)), 0.1);
            let is_near = own > subject.floor_m - 0.05 * subject.body.height_m;
            let floor = if is_near { own.max(subject.floor_m) } else { own };
            floor + if take.travels() { LOW_TRAVELLING } else { LOW } * subject.body.height_m
        });
        let (low, plants) = (low.collect(), Vec::new());
        let mut trace = Self { per_frame, step_s, lap, hips, facing, treads, low, plants };
        let travel = trace.travel(take.travels());
        trace.plants = (0..subject.legs.len())
            .map(|leg| trace.plants_of(leg, &travel, take.travels()))
            .collect();
        trace
    }

    /// The mean velocity of the hips, as far as `samples` lie in the take.
    pub(super) fn hips_velocity(&self, samples: Range<usize>) -> Vec3 {
        let end = samples.end.min(self.hips.len() - 1);
        let span_s = self.step_s * (end - samples.start).max(1) as f32;
        level(self.hips[end] - self.hips[samples.start]) / span_s
    }

    /// The angle that the body turns through, counting whole turns.
    pub(super) fn turn_rad(&self, samples: Range<usize>) -> f32 {
        let facing = &self.facing[samples.start..(samples.end + 1).min(self.facing.len())];
        facing.windows(2).map(|pair| bearing(to_plan(pair[1], pair[0]))).sum::<f32>().abs()
    }

    /// For each sample, the way that the body goes and its velocity in the clip.
    fn travel(&self, travels: bool) -> Vec<(Vec3, Vec3)> {
        if travels {
            let reach = (0.3 / self.step_s) as usize;
            let around = |at: usize| self.hips_velocity(at.saturating_sub(reach)..at + reach);
            return (0..self.hips.len()).map(around).map(|v| (v.normalize_or_zero(), v)).collect();
        }
        // Feet that drag are low both ways, but spend longer on the way back.
        let low = self
            .treads
            .iter()
            .zip(&self.low)
            .flat_map(|(treads, &low)| treads.iter().filter(move |tread| tread.height < low));
        let belt: Vec3 = low.map(|tread| tread.velocity.normalize_or_zero()).sum();
        vec![(-belt.normalize_or_zero(), Vec3::ZERO); self.hips.len()]
    }

    fn plants_of(&self, leg: usize, travel: &[(Vec3, Vec3)], travels: bool) -> Vec<Range<usize>> {
        let backwards =
            |at: usize| (travel[at].1 - self.treads[leg][at].velocity).dot(travel[at].0);
        let touches =
            || (0..travel.len()).filter(|&at| self.treads[leg][at].height < self.low[leg]);
        let mut speeds: Vec<f32> = touches().map(backwards).filter(|&speed| speed > 0.0).collect();
        let slowest = if travels { 0.6 } else { 0.2 } * percentile(&mut speeds, 0.5);
        let mut plants: Vec<Range<usize>> = Vec::new();
        for at in touches().filter(|&at| backwards(at) > slowest) {
            match plants.last_mut() {
                Some(plant) if (at - plant.end) as f32 * self.step_s <= BREAK_S => {
                    plant.end = at + 1;
                }
                _ => plants.push(at..at + 1),
            }
        }
        let length = |plant: &Range<usize>| plant.clone().map(backwards).sum::<f32>();
        let usual = percentile(&mut Vec::from_iter(plants.iter().map(length)), 0.8);
        // When a plant began before the take did is not known.
        plants.retain(|plant| length(plant) >= BRUSH * usual && plant.start > 0);
        plants
    }
}
