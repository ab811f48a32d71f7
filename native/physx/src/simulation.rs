//! Running trials on a plan.

use glam::{Quat, Vec3};
use physx_sys as px;
use rigforge_plan::{Collider, Guide, Plan, Pose, Push, Shape, Trial};

use crate::actor;
use crate::geometry::{transform, vector};
use crate::stage::Stage;

const FLOOR_SIZE: Vec3 = Vec3::new(100.0, 1.0, 100.0);
/// Where the floor waits during a trial that has none.
const NO_FLOOR_Y: f32 = -1e6;

/// A plan, built in a PhysX scene that is set up as Unity sets up its own.
pub struct Simulation {
    stage: Stage,
    floor: *mut px::PxRigidActor,
    plan: Plan,
}

impl Simulation {
    /// Creates the bodies in the plan's pose, and the joints from that pose.
    ///
    /// # Panics
    /// If the plan has a [fault](Plan::fault).
    pub fn new(plan: &Plan) -> Self {
        let mut stage = Stage::new(plan);
        let below_origin = Pose { position: FLOOR_SIZE * Vec3::NEG_Y / 2.0, ..Pose::default() };
        let slab = Collider { pose: below_origin, shape: Shape::Box { size: FLOOR_SIZE } };
        let floor = actor::add_static(&mut stage.scene, &slab, &plan.world);
        Self { stage, floor, plan: plan.clone() }
    }

    /// Every body's pose after each step, step after step. A joint that breaks stays broken.
    ///
    /// # Panics
    /// If the trial does not [fit](Trial::fits) the plan.
    pub fn run(&mut self, trial: &Trial) -> Vec<Pose> {
        assert!(trial.fits(&self.plan), "the trial was made for another plan, or holds NaN");
        self.start(trial);
        let mut poses = Vec::with_capacity(trial.steps * self.stage.actors.len());
        for step in 0..trial.steps {
            if let Some(guide) = trial.guides.get(step) {
                self.follow(guide);
            }
            if let Some(push) = trial.push.filter(|push| push.step == step) {
                self.push(push);
            }
            self.stage.step();
            poses.extend(self.stage.poses());
        }
        poses
    }

    fn start(&mut self, trial: &Trial) {
        self.stage.filter.ignore(self.plan.ignored_pairs.iter().chain(&trial.ignored_pairs));
        let floor = transform(Quat::IDENTITY, Vec3::Y * trial.floor_y.unwrap_or(NO_FLOOR_Y));
        // SAFETY: the scene keeps the floor alive.
        unsafe { px::PxRigidActor_setGlobalPose_mut(self.floor, &floor, true) };
        for (index, (&actor, body)) in self.stage.actors.iter().zip(&self.plan.bodies).enumerate() {
            let is_kinematic =
                body.rigidbody.is_kinematic || (index == 0 && !trial.guides.is_empty());
            let floats = trial.weightless || !body.rigidbody.use_gravity;
            let pose = transform(trial.start[index].rotation, trial.start[index].position);
            let velocity = trial.velocities.get(index).copied().unwrap_or_default();
            let rigid: *mut px::PxRigidBody = actor.cast();
            // SAFETY: the scene keeps the actor alive, and is between steps.
            unsafe {
                let (kinematic, no_gravity) =
                    (px::PxRigidBodyFlag::eKINEMATIC, px::PxActorFlag::eDISABLE_GRAVITY);
                px::PxRigidBody_setRigidBodyFlag_mut(rigid, kinematic, is_kinematic);
                px::PxActor_setActorFlag_mut(actor.cast(), no_gravity, floats);
                px::PxRigidActor_setGlobalPose_mut(actor.cast(), &pose, true);
                px::PxScene_resetFiltering_mut(self.stage.scene.raw(), actor.cast());
                if !is_kinematic {
                    // Sleep clears what the last trial left: velocities, and the count towards it.
                    px::PxRigidDynamic_putToSleep_mut(actor);
                    px::PxRigidDynamic_wakeUp_mut(actor);
                    px::PxRigidBody_setLinearVelocity_mut(rigid, &vector(velocity.linear), true);
                    px::PxRigidBody_setAngularVelocity_mut(rigid, &vector(velocity.angular), true);
                }
            }
        }
        self.stage
            .joints
            .iter()
            .zip(&self.plan.joints)
            .for_each(|(made, joint)| made.set_drives(joint));
    }

    fn follow(&mut self, guide: &Guide) {
        // SAFETY: `start` made it kinematic.
        unsafe { self.stage.move_to(0, guide.root) };
        for ((made, joint), muscle) in
            self.stage.joints.iter().zip(&self.plan.joints).zip(&guide.muscles)
        {
            made.set_muscle(joint, muscle);
        }
        for (&actor, boost) in self.stage.actors.iter().zip(&guide.boosts).skip(1) {
            let body: *mut px::PxRigidBody = actor.cast();
            let plus = |now: px::PxVec3, more: Vec3| vector(Vec3::new(now.x, now.y, now.z) + more);
            // SAFETY: the actor is alive, and the scene is between steps.
            unsafe {
                let linear = plus(px::PxRigidBody_getLinearVelocity(body), boost.linear);
                let angular = plus(px::PxRigidBody_getAngularVelocity(body), boost.angular);
                px::PxRigidBody_setLinearVelocity_mut(body, &linear, true);
                px::PxRigidBody_setAngularVelocity_mut(body, &angular, true);
            }
        }
    }

    fn push(&mut self, push: Push) {
        let body: *mut px::PxRigidBody = self.stage.actors[push.body].cast();
        let point = vector(self.stage.pose(push.body).transform_point(push.point));
        // SAFETY: the actor is alive. A kinematic one has no velocity to add to, and is left alone.
        unsafe {
            let flags = u32::from(px::PxRigidBody_getRigidBodyFlags(body).mBits);
            if flags & px::PxRigidBodyFlag::eKINEMATIC == 0 {
                let (impulse, mode) = (vector(push.impulse), px::PxForceMode::eIMPULSE);
                px::PxRigidBodyExt_addForceAtPos_mut(body, &impulse, &point, mode, true);
            }
        }
    }
}
