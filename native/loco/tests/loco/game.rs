//! The fighter in the frame loop of a game.

use glam::{Affine3A, Quat, Vec2, Vec3};
use rigforge_loco::runtime::*;
use rigforge_loco::settings::Tuning;
use rigforge_loco::{Player, Profile};

use crate::support::FIGHTER;

pub(crate) const FRAME_S: f32 = 1.0 / 60.0;

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) place: Vec3,
    pub(crate) yaw: f32,
    pub(crate) wall_z: f32,
    /// The ground's height and normal at a z.
    pub(crate) terrain: fn(f32) -> (f32, Vec3),
    pub(crate) root_motion: f32,
    pub(crate) tuning: Tuning,
    pub(crate) order: MoverOutput,
    pub(crate) feet: LockOutput,
    /// In model space, before the lock and after it.
    pub(crate) animated: Vec<Pose>,
    pub(crate) shown: Vec<Pose>,
    pub(crate) mover: [Mover; 1],
    pub(crate) lock: [Lock; 1],
}

pub(crate) fn profile() -> &'static Profile {
    &FIGHTER.baked.profile
}

impl Game {
    pub(crate) fn new() -> Self {
        Self {
            place: Vec3::ZERO,
            yaw: 0.0,
            wall_z: f32::MAX,
            terrain: |_| (0.0, Vec3::Y),
            root_motion: 0.0,
            tuning: Tuning::default(),
            order: MoverOutput::default(),
            feet: LockOutput::default(),
            animated: Vec::new(),
            shown: Vec::new(),
            mover: Default::default(),
            lock: Default::default(),
        }
    }

    pub(crate) fn root(&self) -> Affine3A {
        Affine3A::from_rotation_translation(Quat::from_rotation_y(self.yaw), self.place)
    }

    pub(crate) fn frame(&self, delta_s: f32) -> Frame {
        let (root, root_motion, tuning) = (self.root().into(), self.root_motion, self.tuning);
        Frame { profile: 0, delta_s, root, root_motion, tuning }
    }

    pub(crate) fn step(&mut self, wanted: Vec3, delta_s: f32) {
        let input = MoverInput { frame: self.frame(delta_s), wanted, phase: self.order.phase };
        let order = std::slice::from_mut(&mut self.order);
        step_movers(&[profile()], &[input], &mut self.mover, order).unwrap();
        self.place += self.order.played * delta_s;
        self.place.z = self.place.z.min(self.wall_z);
        self.place.y = (self.terrain)(self.place.z).0;

        let (skeleton, order) = (&FIGHTER.rig.skeleton, self.order);
        let player = Player::new(skeleton, profile(), &FIGHTER.baked.strides);
        let pose = match order.is_moving {
            0 => FIGHTER.rig.clips[profile().standing().unwrap()].pose(skeleton, 0.0),
            _ => player.at(Vec2::new(order.right, order.forward)).pose(order.phase),
        };
        self.animated = profile().bones().into_iter().map(|bone| pose[bone].into()).collect();
        self.shown = self.animated.clone();
        let ground = self.feet.soles.map(|sole| {
            let (height, normal) = (self.terrain)(sole.z);
            Ground { point: sole.with_y(height), normal }
        });
        let input = LockInput { frame: self.frame(delta_s), velocity: order.velocity, ground };
        let feet = std::slice::from_mut(&mut self.feet);
        step_locks(&[profile()], &[input], &mut self.lock, &mut self.shown, feet).unwrap();
    }

    pub(crate) fn run(&mut self, wanted: Vec3, frames: usize) {
        (0..frames).for_each(|_| self.step(wanted, FRAME_S));
    }

    /// The ball of a foot, in the world.
    pub(crate) fn ball(&self, leg: usize) -> Vec3 {
        self.root().transform_point3(self.shown[4 + 4 * leg].position)
    }

    /// The farthest that the lock has moved a joint.
    pub(crate) fn correction_m(&self) -> f32 {
        let moved =
            self.animated.iter().zip(&self.shown).map(|(a, b)| a.position.distance(b.position));
        moved.inspect(|moved| assert!(moved.is_finite())).fold(0.0, f32::max)
    }

    /// Bones keep their lengths, no knee is straight, and nothing is wrung round.
    #[track_caller]
    pub(crate) fn assert_legs_are_whole(&self) {
        for (before, after) in self.animated[1..].chunks(4).zip(self.shown[1..].chunks(4)) {
            let span = |leg: &[Pose], a: usize, b: usize| leg[a].position.distance(leg[b].position);
            assert!((0..3).all(|b| (span(before, b, b + 1) - span(after, b, b + 1)).abs() < 1e-3));
            let straightest = 0.996 * (span(before, 0, 1) + span(before, 1, 2));
            assert!(span(after, 0, 2) < straightest.max(span(before, 0, 2) + 1e-4));
            assert!(before.iter().zip(after).all(|(a, b)| a.x_axis.dot(b.x_axis) > 0.5));
        }
    }
}
