//! What a recording shows of Blender's joints: how far they give, and when they break.

use glam::Vec3;

use super::{MM_PER_M, Replay};
use crate::passport::Constraint;

/// Blender does not tell of a break. It shows as the two ends parting by this much.
const BROKEN_MM: f32 = 10.0;

/// A constraint that Blender applies.
pub(super) struct Hold {
    pub(super) constraint: usize,
    pub(super) bodies: [usize; 2],
    /// The farthest that its ends part while it holds, within the judged time.
    pub(super) give_mm: f32,
    pub(super) break_frame: Option<usize>,
}

pub(super) fn holds(replay: Replay) -> Vec<Hold> {
    let hold = |(index, constraint): (usize, &Constraint)| {
        let bodies = constraint.joined()?;
        let gaps = gaps_mm(replay, constraint, bodies);
        // Being pulled into a lock that is not at zero is neither give nor a break.
        let pulled_in = gaps.windows(2).take_while(|pair| pair[1] < pair[0]).count();
        let break_frame = (pulled_in..gaps.len())
            .find(|&frame| gaps[frame] > BROKEN_MM)
            .filter(|_| constraint.use_breaking);
        let end = break_frame.unwrap_or(gaps.len()).min(replay.last_judged_frame() + 1);
        let give_mm = gaps[..end].iter().skip(pulled_in).copied().fold(0.0, f32::max);
        Some(Hold { constraint: index, bodies, give_mm, break_frame })
    };
    replay.passport.constraints.iter().enumerate().filter_map(hold).collect()
}

/// How far the ends are apart along the locked slides, on each frame until a key changes a switch.
fn gaps_mm(replay: Replay, constraint: &Constraint, bodies: [usize; 2]) -> Vec<f32> {
    let space = replay.passport.space();
    let joint = space.pose(constraint.placement);
    let ends =
        bodies.map(|body| space.pose(replay.passport.bodies[body].placement).inverse() * joint);
    let switched = constraint.switches.iter().map(|switch| switch.frame);
    let gap_mm = |frame| {
        let [first, second] = [0, 1].map(|end| replay.pose(bodies[end], frame) * ends[end]);
        let apart = (first.inverse() * second).position;
        let slides = Vec3::AXES.into_iter().zip(constraint.locked_slides());
        let off = slides.filter_map(|(axis, locked_at)| {
            Some(apart.dot(space.direction(axis)) - locked_at? * space.unit_m)
        });
        off.map(|off| off * off).sum::<f32>().sqrt() * MM_PER_M
    };
    (0..switched.fold(replay.recording.frames, usize::min)).map(gap_mm).collect()
}

/// For each body, one that stands for all that are jointed to it other than through a fixed body.
pub(super) fn groups(replay: Replay, holds: &[Hold]) -> Vec<usize> {
    let mut links: Vec<usize> = (0..replay.passport.bodies.len()).collect();
    for hold in holds.iter().filter(|hold| hold.bodies.iter().all(|&body| replay.moves(body))) {
        let [a, b] = hold.bodies.map(|body| find_root(&mut links, body));
        links[a] = b;
    }
    (0..links.len()).map(|body| find_root(&mut links, body)).collect()
}

/// Of a union-find, halving the path as it goes.
fn find_root(links: &mut [usize], mut body: usize) -> usize {
    while links[body] != body {
        links[body] = links[links[body]];
        body = links[body];
    }
    body
}
