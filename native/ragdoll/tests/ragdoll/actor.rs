use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use rigforge_plan::Pose;
use rigforge_ragdoll::actor::{
    Actor, Model, RF_RAGDOLL_ANIMATED, RF_RAGDOLL_LIMP, RagdollOrder, RagdollStatus, RagdollWish,
    RigidPose,
};
use rigforge_rig::{Pose as BonePose, Rig};

use crate::support::{Character, FIGHTER, everyone};

const FRAME_S: f32 = 0.02;

/// An engine whose physics leaves the bodies where they are put.
struct Engine<'a> {
    rig: &'a Rig,
    actor: Actor,
    wish: RagdollWish,
    bones: Vec<BonePose>,
    locals: Vec<RigidPose>,
    bodies: Vec<RigidPose>,
    orders: Vec<RagdollOrder>,
}

fn in_unity(bone: Affine3A) -> Affine3A {
    let mirror = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    mirror * bone * mirror
}

impl<'a> Engine<'a> {
    fn new((rig, profile): &'a Character, pose: &[Affine3A]) -> Self {
        let model = Arc::new(Model::new(&rig.skeleton, profile.clone()).unwrap());
        let bones = Vec::from_iter(model.posed_bones().map(|bone| in_unity(pose[bone]).into()));
        Self {
            rig,
            wish: RagdollWish::default(),
            locals: vec![RigidPose::default(); bones.len()],
            bones,
            bodies: vec![RigidPose::default(); model.body_count()],
            orders: vec![RagdollOrder::default(); model.body_count()],
            actor: Actor::new(model),
        }
    }

    fn run(&mut self, flags: u32, frames: usize) -> RagdollStatus {
        let mut status = RagdollStatus::default();
        self.wish.flags = flags;
        for _ in 0..frames {
            self.actor.guide(&self.wish, FRAME_S, &self.bodies, &mut self.orders).unwrap();
            let (bones, bodies) =
                ((&*self.bones, &mut *self.locals), (&*self.bodies, &mut *self.orders));
            status = self.actor.show(&self.wish, FRAME_S, bones, bodies).unwrap();
            if status.flags & RagdollStatus::STARTED != 0 {
                self.bodies.iter_mut().zip(&self.orders).for_each(|(body, it)| *body = it.pose);
            }
        }
        status
    }

    /// Every bone of the skeleton, once the locals are written over `pose`.
    fn shown(&self, pose: &[Affine3A]) -> Vec<Affine3A> {
        let posed = Vec::from_iter(self.actor.model().posed_bones());
        let mut shown: Vec<Affine3A> = Vec::new();
        for (index, bone) in self.rig.skeleton.bones.iter().enumerate() {
            let above = bone.parent.map_or(Affine3A::IDENTITY, |parent| pose[parent]);
            let mut local = in_unity(above.inverse() * pose[index]);
            let written = posed.binary_search(&index).map(|node| self.locals[node]);
            if let Some(written) = written.ok().filter(|&it| it != RigidPose::default()) {
                let Pose { position, rotation } = written.into();
                let scale = local.to_scale_rotation_translation().0;
                local = Affine3A::from_scale_rotation_translation(scale, rotation, position);
            }
            shown.push(bone.parent.map_or(local, |parent| shown[parent] * local));
        }
        shown
    }
}

fn farthest_m(a: &[Affine3A], b: &[Affine3A], bones: impl Iterator<Item = usize>) -> f32 {
    bones.map(|bone| a[bone].translation.distance(b[bone].translation)).fold(0.0, f32::max)
}

#[test]
fn every_character_goes_limp_without_a_jump_and_its_skin_then_lies_on_its_bodies() {
    for character @ (rig, profile) in everyone() {
        for clip in rig.clips.iter().step_by(5) {
            let pose = clip.pose(&rig.skeleton, clip.duration_s / 2.0);
            let animated = Vec::from_iter(pose.iter().map(|&bone| in_unity(bone)));
            let mut engine = Engine::new(character, &pose);
            engine.run(RagdollWish::LIMP, 1);
            let jump_m = farthest_m(&engine.shown(&pose), &animated, profile.moved_bones());
            assert!(jump_m < 1e-3, "{} {}: {jump_m}", rig.name, clip.name);

            let thrown = Pose { position: Vec3::splat(3.0), rotation: Quat::from_rotation_z(2.0) };
            engine.bodies.iter_mut().for_each(|body| *body = (thrown * (*body).into()).into());
            engine.run(RagdollWish::LIMP, 20);
            let shown = engine.shown(&pose);
            for (part, &body) in profile.parts.iter().zip(&engine.bodies) {
                let riders = part.riders.iter().map(|rider| (rider.bone, rider.bind.position));
                for (bone, place) in riders.chain([(part.bone, Vec3::ZERO)]) {
                    let wanted = Pose::from(body).transform_point(place);
                    let off_m = wanted.distance(shown[bone].translation.into());
                    assert!(off_m < 1e-3, "{} {}: {off_m}", rig.name, clip.name);
                }
            }
            engine.run(0, 25);
            let left_m = farthest_m(&engine.shown(&pose), &animated, profile.moved_bones());
            assert!(left_m < 0.05, "{} {}: {left_m}", rig.name, clip.name);
            assert_eq!(engine.run(0, 2).state, RF_RAGDOLL_ANIMATED);
        }
    }
}

#[test]
fn a_body_that_turns_nan_gives_the_character_back_and_it_can_fall_again() {
    let mut engine = Engine::new(&FIGHTER, &FIGHTER.0.skeleton.rest_pose());
    engine.run(RagdollWish::LIMP, 2);
    engine.bodies[3].position.x = f32::NAN;
    let Engine { actor, wish, bodies, orders, .. } = &mut engine;
    let status = actor.guide(wish, FRAME_S, bodies, orders).unwrap();
    assert_eq!((status.state, status.flags), (RF_RAGDOLL_ANIMATED, RagdollStatus::BROKEN));
    assert!(actor.guide(wish, f32::NAN, bodies, orders).is_err());
    assert!(actor.guide(wish, FRAME_S, &bodies[1..], orders).is_err());
    assert!(actor.guide(&RagdollWish { rise_s: -1.0, ..*wish }, FRAME_S, bodies, orders).is_err());
    assert_eq!(engine.run(RagdollWish::LIMP, 2).state, RF_RAGDOLL_LIMP);
}

#[test]
fn no_state_allocates() {
    let mut engine = Engine::new(&FIGHTER, &FIGHTER.0.skeleton.rest_pose());
    let count = |work: &mut dyn FnMut()| allocation_counter::measure(work).count_total;
    assert_eq!(count(&mut || drop(std::hint::black_box(vec![0_u8; 1]))), 1);
    let mut life = || {
        for flags in [0, RagdollWish::POWERED, RagdollWish::LIMP, 0] {
            engine.run(flags, 30);
            engine.actor.strike(Vec3::Y).unwrap();
        }
    };
    assert_eq!(count(&mut life), 0);
}
