//! Playing an attack through the runtime, frame by frame, as a game would.

use std::sync::Arc;

use glam::Affine3A;
use rigforge_rig::Result;

use super::{Partner, Performance, Target};
use crate::profile::Window;
use crate::world::{ActorFrame, Frame, Hit, Model, Pose, Shape, World, WorldSettings};

/// A hit on one of the targets that an attack was played against.
#[derive(Clone, Copy, Debug)]
pub struct TargetHit {
    /// Index into the targets.
    pub target: usize,
    /// As the runtime gave it.
    pub hit: Hit,
}

/// Steps a world through `times_s`, which rise, and returns all hits in order.
pub fn play(
    performance: &Performance,
    targets: &[Target],
    times_s: &[f32],
) -> Result<Vec<TargetHit>> {
    play_with(performance, targets, times_s, 0)
}

/// Whether the runtime hits each target in this one window.
pub(super) fn hit_in_window(
    performance: &Performance,
    window: Window,
    targets: &[Target],
    times_s: &[f32],
) -> Result<Vec<bool>> {
    let mut is_hit = vec![false; targets.len()];
    // A frame may reach into the striker's next window, whose hits are not this one's.
    let others = performance.profile.clips[performance.clip].windows.iter();
    let others: Vec<&Window> =
        others.filter(|w| w.striker == window.striker && **w != window).collect();
    let outside_s = |w: &Window, time_s: f32| (w.start_s - time_s).max(time_s - w.end_s);
    for TargetHit { target, hit } in
        play_with(performance, targets, times_s, !(1 << window.striker))?
    {
        let is_nearer = |other: &&Window| {
            outside_s(other, hit.clip_time_s) < outside_s(&window, hit.clip_time_s)
        };
        is_hit[target] |= !others.iter().any(is_nearer);
    }
    Ok(is_hit)
}

fn play_with(
    performance: &Performance,
    targets: &[Target],
    times_s: &[f32],
    strikers_off: u32,
) -> Result<Vec<TargetHit>> {
    // Nothing teleports here, however fast the targets are.
    let mut world =
        World::new(WorldSettings { teleport_speed_mps: f32::MAX, ..Default::default() })?;
    let mask = match &performance.staging.partner {
        Some(Partner::Below { mask, .. }) => world.add_mask(mask),
        _ => 0,
    };
    // In a new world ids count from 0, so a target's id is its index. Its pose's scale is its radius.
    let ball = Arc::new(Model::of_shape(Shape::sphere(1.0))?);
    let mut actors: Vec<ActorFrame> = (0..targets.len() as u32)
        .map(|index| ActorFrame::new(world.add(ball.clone()), index))
        .collect();
    let attacker = ActorFrame::new(world.add(performance.model.clone()), targets.len() as u32);
    actors.push(attacker);

    let mut hits = Vec::new();
    let mut poses: Vec<Pose> = Vec::new();
    for (frame, &time_s) in times_s.iter().enumerate() {
        let pose_of = |target: &Target| {
            let scaled = Affine3A::from_scale(glam::Vec3::splat(target.radius));
            Pose { position: target.center_at(time_s), ..scaled.into() }
        };
        poses.clear();
        poses.extend(targets.iter().map(pose_of).chain(performance.poses(time_s)));
        let clips = performance.playing(time_s, mask);
        actors[targets.len()] =
            ActorFrame { clip_count: clips.len() as u32, strikers_off, ..attacker };
        let dt_s = time_s - times_s[frame.saturating_sub(1)];
        let found = world.step(&Frame { dt_s, actors: &actors, poses: &poses, clips: &clips })?;
        hits.extend(found.iter().map(|&hit| TargetHit { target: hit.target.index as usize, hit }));
    }
    Ok(hits)
}
