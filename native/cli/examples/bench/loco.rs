//! What mover and lock cost for each character on a frame, in a crowd that walks the figure of
//! eight over sloping ground.

use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::{Affine3A, Vec2, Vec3};
use rigforge_loco::engine::Chains;
use rigforge_loco::runtime::{self, Frame, Ground, Lock, LockInput, LockOutput};
use rigforge_loco::runtime::{Mover, MoverInput, MoverOutput};
use rigforge_loco::{Baked, Player, Settings};
use rigforge_rig::{Pose, Progress, Result, Rig, Transform};
use serde::Serialize;

use crate::median_us;

const CHARACTERS: usize = 200;
const FRAMES: usize = 300;

/// Times on a frame are for one character, and medians over the frames.
#[derive(Serialize)]
pub(crate) struct Cost {
    characters: usize,
    mover_us: f64,
    lock_us: f64,
    mover_and_lock_us: f64,
    /// What the C interface adds to the lock: from local poses to model space, and back.
    local_poses_us: f64,
    /// Strides and speed map, on all cores.
    bake_s: f64,
}

impl Cost {
    /// `None` for a character that has no legs or no strides.
    pub(crate) fn of(rig: &Rig, fps: u32) -> Result<Option<Self>> {
        let started = Instant::now();
        let baked = match rigforge_loco::bake(rig, &Settings::default(), &Progress::default()) {
            Err(error) if error.code == "no-legs" || error.code == "no-strides" => return Ok(None),
            result => result?,
        };
        let bake_s = started.elapsed().as_secs_f64();
        let [mover_us, lock_us, local_poses_us] = walk(rig, &baked, 1.0 / fps as f32)?;
        let mover_and_lock_us = mover_us + lock_us;
        Ok(Some(Self {
            characters: CHARACTERS,
            mover_us,
            lock_us,
            mover_and_lock_us,
            local_poses_us,
            bake_s,
        }))
    }

    pub(crate) fn print(&self) {
        println!(
            "\nLoco in Rust, median µs for each of {} characters: mover {:.2}, lock {:.2}, \
             together {:.2}; converting local poses {:.2}. Baked in {:.2} s.",
            self.characters,
            self.mover_us,
            self.lock_us,
            self.mover_and_lock_us,
            self.local_poses_us,
            self.bake_s,
        );
    }
}

fn walk(rig: &Rig, baked: &Baked, delta_s: f32) -> Result<[f64; 3]> {
    let (profile, bones) = (&baked.profile, baked.profile.bones());
    let player = Player::new(&rig.skeleton, profile, &baked.strides);
    let mut places = vec![Vec3::ZERO; CHARACTERS];
    let (mut movers, mut locks) = ([Mover::default(); CHARACTERS], [Lock::default(); CHARACTERS]);
    let mut orders: [MoverOutput; CHARACTERS] = std::array::from_fn(|index| MoverOutput {
        phase: index as f32 / CHARACTERS as f32,
        ..MoverOutput::default()
    });
    let mut feet = [LockOutput::default(); CHARACTERS];
    let [mut mover_times, mut lock_times, mut conversion_times] = [const { Vec::new() }; 3];
    let chains = Chains::new(&rig.skeleton, profile);
    let frame = |place: Vec3| Frame {
        profile: 0,
        delta_s,
        root: Affine3A::from_translation(place).into(),
        root_motion: 0.0,
        tuning: profile.tuning,
    };
    for step in 0..FRAMES {
        let asked = (0..CHARACTERS).map(|index| MoverInput {
            frame: frame(places[index]),
            wanted: runtime::figure_of_eight(profile, index as f32 + step as f32 * delta_s),
            phase: orders[index].phase,
        });
        let inputs: Vec<MoverInput> = asked.collect();
        let started = Instant::now();
        runtime::step_movers(&[profile], &inputs, &mut movers, &mut orders)?;
        mover_times.push(started.elapsed());

        let (mut inputs, mut poses, mut locals) = (Vec::new(), Vec::new(), Vec::new());
        for (place, order) in places.iter_mut().zip(&orders) {
            *place += order.played * delta_s;
            let pose = player.at(Vec2::new(order.right, order.forward)).pose(order.phase);
            poses.extend(bones.iter().map(|&bone| Pose::from(pose[bone])));
            locals.extend(chains.bones().map(|bone| local(rig, &pose, bone)));
            let ground = [Ground { point: *place, normal: Vec3::new(0.1, 1.0, 0.1) }; _];
            inputs.push(LockInput { frame: frame(*place), velocity: order.velocity, ground });
        }
        let started = Instant::now();
        runtime::step_locks(&[profile], &inputs, &mut locks, &mut poses, &mut feet)?;
        lock_times.push(started.elapsed());
        conversion_times.push(convert(&chains, &mut locals));
    }
    Ok([mover_times, lock_times, conversion_times]
        .map(|times| median_us(times) / CHARACTERS as f64))
}

fn local(rig: &Rig, pose: &[Affine3A], bone: usize) -> Transform {
    let parent = rig.skeleton.bones[bone].parent.map_or(Affine3A::IDENTITY, |parent| pose[parent]);
    let (scale, rotation, translation) =
        (parent.inverse() * pose[bone]).to_scale_rotation_translation();
    Transform { translation, rotation, scale }
}

fn convert(chains: &Chains, locals: &mut [Transform]) -> Duration {
    let (mut room, mut poses) = (Vec::new(), Vec::new());
    let started = Instant::now();
    for locals in locals.chunks_mut(chains.bones().len()) {
        poses.clear();
        chains.read(locals, &mut room, &mut poses);
        chains.write(&poses, &mut room, black_box(locals));
    }
    started.elapsed()
}
