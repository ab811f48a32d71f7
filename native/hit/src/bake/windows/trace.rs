//! A bone's points through a clip, sampled finely, with the jumps in the data marked.

use glam::{Affine3A, Vec3};
use rigforge_rig::{Clip, Skeleton};

pub(super) const SAMPLES_PER_FRAME: usize = 8;
/// A jump stands out of the motion on both sides by this factor. The snappiest real blows, one
/// frame out and one to settle, reach about a third of it.
const JUMP_CONTRAST: f32 = 8.0;
/// Smaller steps are the noise of a bone that stands still.
const LEAST_JUMP_STEP_M: f32 = 0.002;

/// A bone in model space at each of `times_s`.
pub(super) fn poses(
    skeleton: &Skeleton,
    clip: &Clip,
    bone: usize,
    times_s: &[f32],
) -> Vec<Affine3A> {
    times_s.iter().map(|&time_s| clip.bone_pose(skeleton, bone, time_s)).collect()
}

/// How far the fastest of `points` goes from each sample to the next.
pub(super) fn steps(poses: &[Affine3A], points: &[Vec3]) -> Vec<f32> {
    let fastest = |pair: &[Affine3A]| {
        let way = |&point: &Vec3| {
            pair[0].transform_point3(point).distance(pair[1].transform_point3(point))
        };
        points.iter().map(way).fold(0.0, f32::max)
    };
    poses.windows(2).map(fastest).collect()
}

/// Marks the steps that belong to a jump: a burst out of far slower motion that lasts about a
/// frame, or two if it ends where it began, as around one bad key.
pub(super) fn jumps(poses: &[Affine3A], points: &[Vec3]) -> Vec<bool> {
    const FRAME: usize = SAMPLES_PER_FRAME;
    let steps = steps(poses, points);
    let mut is_jump = vec![false; steps.len()];
    for (peak, &top) in steps.iter().enumerate().filter(|&(_, &top)| top > LEAST_JUMP_STEP_M) {
        let is_fast = |step: &&f32| **step * JUMP_CONTRAST > top;
        let first = peak - steps[..peak].iter().rev().take(3 * FRAME).take_while(is_fast).count();
        let end = peak + steps[peak..].iter().take(3 * FRAME).take_while(is_fast).count();
        let mut around =
            steps[..first].iter().rev().take(FRAME).chain(steps[end..].iter().take(FRAME));
        let returns = || self::steps(&[poses[first], poses[end]], points)[0] < top;
        let is_brief = end - first <= FRAME + 2 || (end - first <= 2 * FRAME + 2 && returns());
        if is_brief && !around.any(|step| is_fast(&step)) {
            is_jump[first..end].fill(true);
        }
    }
    is_jump
}
