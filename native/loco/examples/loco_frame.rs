//! What mover and lock cost for each character on a frame, in a crowd that walks the figure of
//! eight over sloping ground. Prints one JSON object.
//!
//!     cargo run --release -p rigforge_loco --example loco_frame [MODEL...]

use std::time::{Duration, Instant};

use glam::{Affine3A, Vec2, Vec3};
use rigforge_loco::runtime::{self, Frame, Ground, Lock, LockInput, LockOutput};
use rigforge_loco::runtime::{Mover, MoverInput, MoverOutput, Pose};
use rigforge_loco::{Player, Settings};
use rigforge_rig::{Progress, Result, percentile};

const FIGHTER: &[u8] = include_bytes!("../../../assets/fighter/fighter.glb");
const CHARACTERS: usize = 200;
const FRAMES: usize = 300;
const DELTA_S: f32 = 1.0 / 60.0;

fn main() -> Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let rig = match paths.is_empty() {
        true => rigforge_import::load_bytes("fighter.glb", FIGHTER)?.rig,
        false => rigforge_import::load(&paths)?.rig,
    };
    let started = Instant::now();
    let baked = rigforge_loco::bake(&rig, &Settings::default(), &Progress::default())?;
    let bake_s = started.elapsed().as_secs_f32();
    let (profile, bones) = (&baked.profile, baked.profile.bones());
    let player = Player::new(&rig.skeleton, profile, &baked.strides);

    let mut places = vec![Vec3::ZERO; CHARACTERS];
    let (mut movers, mut locks) = ([Mover::default(); CHARACTERS], [Lock::default(); CHARACTERS]);
    let mut orders = [MoverOutput::default(); CHARACTERS];
    let mut feet = [LockOutput::default(); CHARACTERS];
    let (mut mover_us, mut lock_us) = (Vec::new(), Vec::new());
    let each_us = |time: Duration| time.as_secs_f32() * 1e6 / CHARACTERS as f32;
    let frame = |place: Vec3| Frame {
        profile: 0,
        delta_s: DELTA_S,
        root: Affine3A::from_translation(place).into(),
        root_motion: 0.0,
        tuning: profile.tuning,
    };
    for step in 0..FRAMES {
        let asked = (0..CHARACTERS).map(|index| MoverInput {
            frame: frame(places[index]),
            wanted: runtime::figure_of_eight(profile, index as f32 + step as f32 * DELTA_S),
            phase: if step == 0 { index as f32 / CHARACTERS as f32 } else { orders[index].phase },
        });
        let inputs: Vec<MoverInput> = asked.collect();
        let started = Instant::now();
        runtime::step_movers(&[profile], &inputs, &mut movers, &mut orders)?;
        mover_us.push(each_us(started.elapsed()));

        let (mut inputs, mut poses) = (Vec::new(), Vec::new());
        for (place, order) in places.iter_mut().zip(&orders) {
            *place += order.played * DELTA_S;
            let pose = player.at(Vec2::new(order.right, order.forward)).pose(order.phase);
            poses.extend(bones.iter().map(|&bone| Pose::from(pose[bone])));
            let ground = [Ground { point: *place, normal: Vec3::new(0.1, 1.0, 0.1) }; _];
            inputs.push(LockInput { frame: frame(*place), velocity: order.velocity, ground });
        }
        let started = Instant::now();
        runtime::step_locks(&[profile], &inputs, &mut locks, &mut poses, &mut feet)?;
        lock_us.push(each_us(started.elapsed()));
    }
    let [mover_us, lock_us] = [mover_us, lock_us].map(|mut times| percentile(&mut times, 0.5));
    println!(
        r#"{{"characters": {CHARACTERS}, "mover_us": {mover_us:.3}, "lock_us": {lock_us:.3}, "bake_s": {bake_s:.2}}}"#
    );
    Ok(())
}
