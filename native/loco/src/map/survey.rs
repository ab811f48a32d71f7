//! Measuring a speed map by ask-and-tell, so that anything may play the blend.

use std::f32::consts::TAU;

use glam::Vec2;
use rigforge_rig::{Diagnostic, Progress, Result};

use super::{DIRECTIONS, MAX_SPEEDS, MOMENTS, MeasuredOn, Node, SpeedMap, ground};
use crate::blend::Player;
use crate::maths::{bearing, towards, turned, turned_back, wrapped};
use crate::profile::{Blend, ONE_GAIT, Profile, Stride, WIDE_GAP_DEG};
use crate::runtime::{self, Pose};

/// The poses of a cycle that an answer holds, at phases 0, 1 / `SAMPLES`, and so on.
pub const SAMPLES: usize = 96;
/// The aim at a node is corrected until the feet go this near the wanted way.
const NEAR_RAD: f32 = 0.003;
const MOST_TRIES: usize = 5;
/// A node whose feet miss by more lies in a gap.
const GAP_RAD: f32 = 0.05;
/// Strides whose speeds are within this ratio share one of the map's.
const SAME_SPEED: f32 = 1.05;
/// A stride that plays this much off its earlier speed is named.
const OTHER_SPEED: f32 = 0.1;

/// A measurement under way: [`ask`](Self::ask) what to play, play it, [`tell`](Self::tell) what
/// happened, and when nothing is left to ask, [`finish`](Self::finish).
#[derive(Clone, Debug)]
pub struct Survey {
    profile: Profile,
    map: SpeedMap,
    /// At the node in hand: each try, and by what angle its feet missed.
    tries: Vec<(Node, f32)>,
}

impl Survey {
    /// Starts on the blend of a validated profile.
    pub fn new(profile: &Profile, measured_on: MeasuredOn) -> Self {
        let (speeds_mps, flips) = (speeds(profile), flips(profile));
        let map = SpeedMap { measured_on, speeds_mps, flips, ..SpeedMap::default() };
        Self { profile: profile.clone(), map, tries: Vec::new() }
    }

    /// The points that are done, and the points in all.
    pub fn progress(&self) -> (usize, usize) {
        let rows = if self.profile.blend == Blend::Speed { 1 } else { DIRECTIONS };
        let done = self.map.stride_speeds_mps.len() + self.map.nodes.len();
        (done, self.profile.strides.len() + rows * self.map.speeds_mps.len())
    }

    /// The parameters to play next, to the right and ahead. A 1D tree takes their length.
    pub fn ask(&self) -> Option<Vec2> {
        let (done, all) = self.progress();
        match self.profile.strides.get(done) {
            Some(stride) => Some(stride.velocity),
            None => (done < all).then(|| {
                let (direction, speed) = self.node_in_hand();
                let way = towards(direction + self.aim());
                let speed = speed.max(self.slowest_towards(direction));
                // Past the strides on its own side, a blend lets in those that go the other way.
                let speeds = self.profile.strides.iter().map(|stride| stride.velocity);
                let near = speeds.filter(|velocity| velocity.normalize().dot(way) > -0.1);
                way * near.map(Vec2::length).reduce(f32::max).unwrap_or(speed).min(speed)
            }),
        }
    }

    /// Takes a cycle's length at a rate of 1, and [`SAMPLES`] times [`Profile::bones`] in model
    /// space. After an error the question stands.
    pub fn tell(&mut self, duration_s: f32, poses: &[Pose]) -> Result<()> {
        let asked = self.ask().ok_or_else(|| misuse("has no question left"))?;
        check_answer(&self.profile, duration_s, poses)?;
        if self.map.stride_speeds_mps.len() < self.profile.strides.len() {
            let covered = ground::covered(&self.profile, poses, asked.normalize());
            self.map.stride_speeds_mps.push(covered.length() / duration_s);
            return Ok(());
        }
        // Contacts are told by the way that the feet go, which a first look finds.
        let course = ground::course(&self.profile, poses, asked.normalize());
        let (travel, planted) = ground::travel(&self.profile, poses, course);
        let course = turned_back(course, towards(self.node_in_hand().0));
        // Hundredths of a millimetre keep the stored map short.
        let travel = travel.map(|travel| (turned(travel, course) * 1e5).round() / 1e5);
        let stride = travel[MOMENTS - 1];
        let miss = if stride == Vec2::ZERO { 0.5 * TAU } else { bearing(stride) };
        let node =
            Node { aim_rad: self.aim(), speed_mps: asked.length(), duration_s, travel, planted };
        self.tries.push((node, miss));
        // Where no aim gets the feet near, a last try takes the nearest stride unmixed.
        let near = self.tries.iter().any(|(_, miss)| miss.abs() < GAP_RAD);
        let is_done = self.tries.len() >= MOST_TRIES + usize::from(!near);
        if miss.abs() < NEAR_RAD || self.profile.blend == Blend::Speed || is_done {
            let last = self.tries.pop().filter(|_| !near || miss.abs() < GAP_RAD);
            let others = self.tries.drain(..).filter(|_| near);
            let best = others.chain(last).min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
            self.map.nodes.extend(best.map(|(node, _)| node));
        }
        Ok(())
    }

    /// The new map, and a warning for each stride that played at another speed than on the
    /// profile's own.
    pub fn finish(self) -> Result<(SpeedMap, Vec<Diagnostic>)> {
        if self.ask().is_some() {
            return Err(misuse("was finished with questions left"));
        }
        if self.map.stride_speeds_mps.iter().all(|&speed| speed == 0.0) {
            return Err(misuse("saw no foot move"));
        }
        let speeds = self.profile.map.stride_speeds_mps.iter().zip(&self.map.stride_speeds_mps);
        let warnings = (self.profile.strides.iter().zip(speeds))
            .filter(|(_, (before, now))| (*now - *before).abs() > OTHER_SPEED * *before)
            .map(|(stride, (before, now))| {
                Diagnostic::new(
                    "speed-differs",
                    format!("\"{}\" plays at {now:.2} m/s, not {before:.2}", stride.name),
                    "Check the model's scale and its avatar's mapping",
                )
            })
            .collect();
        Ok((self.map, warnings))
    }

    /// Runs a whole survey on our model of the blend.
    pub(crate) fn play(
        profile: &Profile,
        player: &Player,
        progress: &Progress,
    ) -> Result<SpeedMap> {
        let mut survey = Self::new(profile, MeasuredOn::BlendModel);
        progress.begin("Measuring the blend", survey.progress().1);
        while let Some(parameters) = survey.ask() {
            let mix = player.at(parameters);
            survey.tell(mix.duration_s(), &mix.answer(profile))?;
            if survey.tries.is_empty() {
                progress.advance()?;
            }
        }
        Ok(survey.finish()?.0)
    }

    /// Its bearing and speed.
    fn node_in_hand(&self) -> (f32, f32) {
        let (index, speeds) = (self.map.nodes.len(), &self.map.speeds_mps);
        ((index / speeds.len()) as f32 * TAU / DIRECTIONS as f32, speeds[index % speeds.len()])
    }

    /// Beside a slow stride that goes one way only, the blend is too uneven to map. If its gait
    /// has strides on both sides of the direction, those are played at a slower pace instead.
    fn slowest_towards(&self, direction: f32) -> f32 {
        let beside = -0.5 * TAU / DIRECTIONS as f32..WIDE_GAP_DEG.to_radians();
        let slowest_on = |side: f32| {
            let velocities = self.profile.strides.iter().map(|stride| stride.velocity);
            let is_there = |v: &Vec2| beside.contains(&(side * wrapped(bearing(*v) - direction)));
            velocities.filter(is_there).map(Vec2::length).fold(f32::MAX, f32::min)
        };
        let speed = slowest_on(-1.0).max(slowest_on(1.0));
        let is_one_gait = speed < ONE_GAIT * self.map.speeds_mps[0];
        if is_one_gait && self.profile.blend == Blend::Directional { speed } else { 0.0 }
    }

    /// It stays on its own side of each flip.
    fn aim(&self) -> f32 {
        let to_flips = self.map.flip_bearings().map(|flip| wrapped(flip - self.node_in_hand().0));
        to_flips.fold(self.free_aim(), |aim, to_flip| match to_flip > 0.0 {
            true => aim.min(to_flip - 0.5 * TAU / DIRECTIONS as f32),
            false => aim.max(to_flip + 0.5 * TAU / DIRECTIONS as f32),
        })
    }

    /// The secant method, kept to slopes that a blend can have.
    fn free_aim(&self) -> f32 {
        if self.tries.len() == MOST_TRIES {
            let to = |stride: &Stride| wrapped(bearing(stride.velocity) - self.node_in_hand().0);
            let aims = self.profile.strides.iter().map(to);
            return aims.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        }
        let Some(((last, miss), earlier)) = self.tries.split_last() else { return 0.0 };
        let slope = earlier.last().map(|(node, was)| (miss - was) / (last.aim_rad - node.aim_rad));
        let slope = slope.filter(|slope| *slope > 0.0).unwrap_or(1.0).clamp(0.3, 5.0);
        (last.aim_rad - (miss / slope).clamp(-0.4, 0.4)).clamp(-1.2, 1.2)
    }
}

/// A flip has filled strides on both its sides.
fn flips(profile: &Profile) -> Vec<usize> {
    let is_filled = |row: usize| {
        let way = towards(TAU * row as f32 / DIRECTIONS as f32);
        profile.strides.iter().any(|stride| stride.fills(way))
    };
    (0..DIRECTIONS).filter(|&row| is_filled(row) && is_filled(row + 1)).collect()
}

/// The strides' own speeds, where the blend has its kinks, and more in the widest gaps.
fn speeds(profile: &Profile) -> Vec<f32> {
    let mut speeds: Vec<f32> = profile.strides.iter().map(|s| s.velocity.length()).collect();
    speeds.sort_by(f32::total_cmp);
    speeds.dedup_by(|next, kept| *next < SAME_SPEED * *kept);
    let ratio = |speeds: &[f32], at: usize| speeds[at] / speeds[at - 1];
    while speeds.len() > MAX_SPEEDS {
        let inner = 1..speeds.len() - 1;
        let nearest = inner.min_by(|&a, &b| ratio(&speeds, a).total_cmp(&ratio(&speeds, b)));
        speeds.remove(nearest.unwrap_or(1));
    }
    let mut parts = vec![1; speeds.len()];
    let width = |parts: &[usize], at: usize| libm::logf(ratio(&speeds, at)) / parts[at] as f32;
    for _ in speeds.len()..MAX_SPEEDS {
        let widest =
            (1..speeds.len()).max_by(|&a, &b| width(&parts, a).total_cmp(&width(&parts, b)));
        widest.into_iter().for_each(|at| parts[at] += 1);
    }
    let between = speeds.windows(2).zip(&parts[1..]).flat_map(|(pair, &parts)| {
        (1..=parts).map(move |part| pair[0] + (pair[1] - pair[0]) * part as f32 / parts as f32)
    });
    speeds.iter().copied().take(1).chain(between).collect()
}

pub(crate) fn check_answer(profile: &Profile, duration_s: f32, poses: &[Pose]) -> Result<()> {
    let expected = SAMPLES * profile.bone_count();
    if poses.len() != expected {
        return Err(misuse(&format!("was told {} poses, not {expected}", poses.len())));
    }
    if !(1e-3..1e4).contains(&duration_s) || !poses.iter().all(runtime::is_sound) {
        return Err(misuse("was told a cycle of no length, or a pose that is NaN or flat"));
    }
    Ok(())
}

pub(crate) fn misuse(what: &str) -> Diagnostic {
    Diagnostic::new(
        "invalid-survey",
        format!("The survey of the blend {what}"),
        "Play each question once, with the character's bones in the scene",
    )
}
