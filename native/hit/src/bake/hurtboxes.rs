//! Fitting a capsule to each part of the body, and measuring how far the skin leaves them.

use std::sync::{Mutex, PoisonError};

use glam::{Affine3A, Vec3};
use rayon::prelude::*;
use rigforge_rig::{Body, Capsule, Clip, Progress, Result, Rig, fit};

use super::parts::{self, Part};
use crate::profile::{Hurtbox, SkinOutside};
use crate::settings::Settings;

/// Parts are chosen and fitted on this many poses, spread over all clips.
const POSES: usize = 64;
/// Each pose gives a part's fit every so-manyth of its points.
const POINT_STRIDE: usize = 8;

pub(super) fn fit(
    rig: &Rig,
    body: &Body,
    settings: &Settings,
    progress: &Progress,
) -> Result<(Vec<Hurtbox>, SkinOutside)> {
    let poses = spread_poses(rig, body);
    let parts = parts::cut(rig, body, &poses, settings.hurtboxes as usize);
    let capsules: Vec<Capsule> =
        parts.par_iter().map(|part| capsule_of(part, &poses, settings.hurtbox_cover)).collect();

    let empty = || vec![Histogram::new(body.height_m); parts.len()];
    let mut gaps = empty();
    if rig.clips.is_empty() {
        count_gaps(&parts, &capsules, &body.stance, &mut gaps);
    }
    // Counts add up the same in any order, so no clip's need be kept.
    let sums = Mutex::new(&mut gaps);
    let of_clip = |clip: &Clip| {
        let mut gaps = empty();
        for time_s in clip.sample_times_s(1.0).into_iter().step_by(2) {
            count_gaps(&parts, &capsules, &clip.pose(&rig.skeleton, time_s), &mut gaps);
        }
        let mut sums = sums.lock().unwrap_or_else(PoisonError::into_inner);
        sums.iter_mut().zip(&gaps).for_each(|(sum, more)| sum.merge(more));
        Ok(())
    };
    progress.each("Checking the hurtboxes", &rig.clips, of_clip)?;

    let mut overall = Histogram::new(body.height_m);
    gaps.iter().for_each(|part| overall.merge(part));
    let hurtboxes = parts.iter().zip(capsules).zip(&gaps).map(|((part, capsule), gaps)| Hurtbox {
        bone: part.bone,
        capsule,
        skin_outside: gaps.skin_outside(),
    });
    Ok((hurtboxes.collect(), overall.skin_outside()))
}

/// The stance, then poses evenly spaced through all clips laid end to end.
fn spread_poses(rig: &Rig, body: &Body) -> Vec<Vec<Affine3A>> {
    // Exporters order clips differently, and some give a single pose the length of a frame.
    let mut clips: Vec<&Clip> =
        rig.clips.iter().filter(|clip| clip.duration_s * clip.frame_rate > 1.5).collect();
    clips.sort_by_key(|clip| &clip.name);
    let spacing_s = clips.iter().map(|clip| clip.duration_s).sum::<f32>() / POSES as f32;
    let mut poses = vec![body.stance.clone()];
    let mut time_s = 0.5 * spacing_s;
    for clip in clips {
        while time_s < clip.duration_s && poses.len() <= POSES {
            // Formats agree on frames, and interpolate between them each in its own way.
            let frame_s = (time_s * clip.frame_rate + 0.4).floor() / clip.frame_rate;
            poses.push(clip.pose(&rig.skeleton, frame_s));
            time_s += spacing_s;
        }
        time_s -= clip.duration_s;
    }
    poses
}

fn capsule_of(part: &Part, poses: &[Vec<Affine3A>], cover: f32) -> Capsule {
    let stride = POINT_STRIDE.min(poses.len());
    let mut cloud: Vec<Vec3> = Vec::new();
    for (index, pose) in poses.iter().enumerate() {
        let to_bone = pose[part.bone].inverse();
        let points = part
            .points
            .iter()
            .filter(|point| (point.lot * stride as f32) as usize == index % stride);
        cloud.extend(points.map(|point| to_bone.transform_point3(point.posed(pose))));
    }
    // A clip may hide a part by scaling it to nothing.
    cloud.retain(|point| point.is_finite());
    if cloud.is_empty() { Capsule::default() } else { fit::capsule_around_most(&cloud, cover) }
}

fn count_gaps(parts: &[Part], capsules: &[Capsule], pose: &[Affine3A], gaps: &mut [Histogram]) {
    let placed: Vec<Capsule> =
        parts.iter().zip(capsules).map(|(part, c)| c.transformed(&pose[part.bone])).collect();
    for ((part, own), gaps) in parts.iter().zip(&placed).zip(gaps) {
        for point in part.points.iter().map(|point| point.posed(pose)) {
            let to_nearest = || placed.iter().map(|c| c.distance(point)).fold(f32::MAX, f32::min);
            gaps.add(if own.distance(point) <= 0.0 { 0.0 } else { to_nearest() });
        }
    }
}

/// Millions of distances in constant memory, rounded up to a ten-thousandth of the height.
#[derive(Clone)]
struct Histogram {
    bin_m: f32,
    counts: Vec<u64>,
}

impl Histogram {
    const BINS_PER_HEIGHT: usize = 10_000;

    fn new(height_m: f32) -> Self {
        Self { bin_m: height_m / Self::BINS_PER_HEIGHT as f32, counts: Vec::new() }
    }

    fn add(&mut self, distance_m: f32) {
        let bin = if distance_m > 0.0 {
            1 + ((distance_m / self.bin_m) as usize).min(Self::BINS_PER_HEIGHT)
        } else {
            0
        };
        self.counts.resize(self.counts.len().max(bin + 1), 0);
        self.counts[bin] += 1;
    }

    fn merge(&mut self, other: &Self) {
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
    }

    fn skin_outside(&self) -> SkinOutside {
        let total: u64 = self.counts.iter().sum();
        let percentile_mm = |percent: u64| {
            let mut so_far = 0;
            let bin = self.counts.iter().position(|count| {
                so_far += count;
                100 * so_far >= percent * total
            });
            1000.0 * self.bin_m * bin.unwrap_or(0) as f32
        };
        SkinOutside { p95_mm: percentile_mm(95), p99_mm: percentile_mm(99) }
    }
}
