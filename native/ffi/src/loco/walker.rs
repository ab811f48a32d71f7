//! One character of a Loco world.

use std::slice::from_mut;
use std::sync::Arc;

use glam::{Affine3A, Mat3A};
use rigforge_loco::runtime::{self, Frame, Ground, Lock, LockInput, Mover, MoverInput, Pose};
use rigforge_rig::{Result, Transform};

use super::Model;
use super::types::{
    LocoFoot, LocoFrame, LocoMove, LocoStance, LocoWish, RF_LOCO_DEMO, RF_LOCO_LANDED,
    RF_LOCO_MOVING, RF_LOCO_PINNED, RF_LOCO_REFUSED, RF_LOCO_RESTART,
};
use crate::local_pose::LocalPose;
use crate::memory::invalid_argument;

pub(super) struct Walker {
    model: Arc<Model>,
    mover: Mover,
    lock: Lock,
    /// Speed, right and forward. They are kept on stopping, or the fading stride would pop.
    parameters: [f32; 3],
    /// While the demo runs: for how long, and how the character stood when it began.
    demo: Option<(f32, Mat3A)>,
    /// The last of its world's steps that named it.
    pub(super) named_in: u64,
}

/// Kept so that a step does not allocate.
#[derive(Default)]
pub(super) struct Room {
    locals: Vec<Transform>,
    chains: Vec<Affine3A>,
    poses: Vec<Pose>,
}

impl Walker {
    pub(super) fn new(model: Arc<Model>) -> Self {
        let (mover, lock) = Default::default();
        Self { model, mover, lock, parameters: [0.0; 3], demo: None, named_in: 0 }
    }

    /// How many poses and feet it has in a step.
    pub(super) fn counts(&self) -> (usize, usize) {
        (self.model.chains.bones().len(), self.model.profile.legs.len())
    }

    pub(super) fn step_mover(&mut self, wish: &LocoWish) -> LocoMove {
        self.try_mover(wish).unwrap_or(LocoMove { flags: RF_LOCO_REFUSED, ..LocoMove::default() })
    }

    pub(super) fn step_lock(
        &mut self,
        stance: &LocoStance,
        locals: &mut [LocalPose],
        feet: &mut [LocoFoot],
        room: &mut Room,
    ) {
        if self.try_lock(stance, locals, feet, room).is_err() {
            feet.iter_mut().for_each(|foot| foot.flags = RF_LOCO_REFUSED);
        }
    }

    fn try_mover(&mut self, wish: &LocoWish) -> Result<LocoMove> {
        if wish.frame.flags & RF_LOCO_RESTART != 0 {
            (self.mover, self.demo) = (Mover::default(), None);
        }
        let (profile, frame) = (&self.model.profile, self.frame(&wish.frame));
        let demo = (wish.frame.flags & RF_LOCO_DEMO != 0)
            .then(|| self.demo.unwrap_or((0.0, Affine3A::from(frame.root).matrix3)));
        let wanted = demo.map_or(wish.velocity, |(time_s, to_world)| {
            to_world * runtime::figure_of_eight(profile, time_s)
        });
        let (input, mut order) = (MoverInput { frame, wanted, phase: wish.phase }, <_>::default());
        runtime::step_movers(
            &[profile],
            &[input],
            from_mut(&mut self.mover),
            from_mut(&mut order),
        )?;
        self.demo = demo.map(|(time_s, to_world)| (time_s + wish.frame.dt_s, to_world));
        if order.is_moving != 0 || self.parameters == [0.0; 3] {
            self.parameters = [order.speed, order.right, order.forward];
        }
        let [speed, right, forward] = self.parameters;
        Ok(LocoMove {
            played: order.played,
            steady: order.velocity,
            wanted,
            off_course_deg: order.off_course_deg,
            speed,
            right,
            forward,
            rate: order.rate,
            phase: order.phase,
            flags: RF_LOCO_MOVING * order.is_moving,
        })
    }

    fn try_lock(
        &mut self,
        stance: &LocoStance,
        locals: &mut [LocalPose],
        feet: &mut [LocoFoot],
        room: &mut Room,
    ) -> Result<()> {
        if stance.frame.flags & RF_LOCO_RESTART != 0 {
            self.lock = Lock::default();
        }
        let ground = std::array::from_fn(|leg| {
            let foot = feet.get(leg).copied().unwrap_or_default();
            Ground { point: foot.ground_point, normal: foot.ground_normal }
        });
        let input =
            LockInput { frame: self.frame(&stance.frame), velocity: stance.velocity, ground };
        let (Model { profile, chains }, mut output) = (&*self.model, <_>::default());
        room.locals.clear();
        room.locals.extend(locals.iter().map(Transform::from));
        room.poses.clear();
        chains.read(&room.locals, &mut room.chains, &mut room.poses);
        let (lock, outputs) = (from_mut(&mut self.lock), from_mut(&mut output));
        runtime::step_locks(&[profile], &[input], lock, &mut room.poses, outputs)?;
        chains.write(&room.poses, &mut room.chains, &mut room.locals);
        // Numbers that are each in range can overflow together, and the lock would remember that.
        let soles_are_finite = output.soles.iter().all(|sole| sole.is_finite());
        if !(soles_are_finite && room.locals.iter().all(Transform::is_finite)) {
            self.lock = Lock::default();
            return Err(invalid_argument(
                "The legs cannot be solved".to_owned(),
                "Pass their pose",
            ));
        }

        locals.iter_mut().zip(&room.locals).for_each(|(local, solved)| *local = solved.into());
        for (leg, foot) in feet.iter_mut().enumerate() {
            foot.sole = output.soles[leg];
            foot.flags = RF_LOCO_LANDED * (output.landed >> leg & 1)
                + RF_LOCO_PINNED * (output.pinned >> leg & 1);
        }
        Ok(())
    }

    fn frame(&self, frame: &LocoFrame) -> Frame {
        let profile = &self.model.profile;
        let (given, mut tuning) = (&frame.tuning, profile.tuning);
        tuning.acceleration_mps2 = given.acceleration_mps2;
        tuning.idle_below = given.idle_below;
        tuning.steer_deg = given.steer_deg;
        tuning.lock_reach = given.lock_reach;
        tuning.lock_twist_deg = given.lock_twist_deg;
        tuning.lock_release_s = given.lock_release_s;
        let root = (Affine3A::from(frame.root) * Affine3A::from_scale(profile.root_scale)).into();
        Frame { profile: 0, delta_s: frame.dt_s, root, root_motion: frame.root_motion, tuning }
    }
}
