//! Running trials on a plan.

use std::ptr::null_mut;

use glam::{Quat, Vec3};
use physx_sys as px;
use rigforge_plan::{Collider, Guide, Plan, Pose, Push, Shape, Solver, Trial};

use crate::actor;
use crate::filter::{self, IgnoredPairs};
use crate::geometry::{transform, vector};
use crate::joint::D6Joint;
use crate::scene::Scene;

const FLOOR_SIZE: Vec3 = Vec3::new(100.0, 1.0, 100.0);
/// Where the floor waits during a trial that has none.
const NO_FLOOR_Y: f32 = -1e6;

/// A plan, built in a PhysX scene that is set up as Unity sets up its own.
pub struct Simulation {
    // Fields drop in order: joints before their actors, and the scene before what it points to.
    joints: Vec<D6Joint>,
    scene: Scene,
    ignored: IgnoredPairs,
    actors: Vec<*mut px::PxRigidDynamic>,
    floor: *mut px::PxRigidActor,
    plan: Plan,
}

impl Simulation {
    /// Creates the bodies in the plan's pose, and the joints from that pose.
    ///
    /// # Panics
    /// If the plan has a [fault](Plan::fault).
    pub fn new(plan: &Plan) -> Self {
        assert_eq!(plan.fault(), None, "PhysX cannot build the plan");
        let world = &plan.world;
        // SAFETY: the values are valid, and the shader's data is static.
        let mut scene = unsafe {
            Scene::new(|description| {
                description.gravity = vector(world.gravity);
                description.bounceThresholdVelocity = world.bounce_threshold;
                description.flags.mBits = px::PxSceneFlag::eENABLE_PCM;
                description.solverType = match world.solver {
                    Solver::Pgs => px::PxSolverType::ePGS,
                    Solver::Tgs => px::PxSolverType::eTGS,
                };
                px::enable_custom_filter_shader(description, filter::shader, 0);
            })
        };
        let ignored = IgnoredPairs::new(plan.bodies.len());
        let actors: Vec<_> = (plan.bodies.iter().enumerate())
            .map(|(index, body)| actor::add(&mut scene, body, world, ignored.filter_data(index)))
            .collect();
        let below_origin = Pose { position: FLOOR_SIZE * Vec3::NEG_Y / 2.0, ..Pose::default() };
        let slab = Collider { pose: below_origin, shape: Shape::Box { size: FLOOR_SIZE } };
        let floor = actor::add_static(&mut scene, &slab, world);
        // SAFETY: the actors are the plan's, and the scene is dropped after the joints.
        let joints = plan.joints.iter().map(|joint| unsafe { D6Joint::new(plan, joint, &actors) });
        Self { joints: joints.collect(), scene, ignored, actors, floor, plan: plan.clone() }
    }

    /// Every body's pose after each step, step after step. A joint that breaks stays broken.
    ///
    /// # Panics
    /// If the trial does not [fit](Trial::fits) the plan.
    pub fn run(&mut self, trial: &Trial) -> Vec<Pose> {
        assert!(trial.fits(&self.plan), "the trial was made for another plan, or holds NaN");
        self.start(trial);
        let mut poses = Vec::with_capacity(trial.steps * self.actors.len());
        for step in 0..trial.steps {
            if let Some(guide) = trial.guides.get(step) {
                self.follow(guide);
            }
            if let Some(push) = trial.push.filter(|push| push.step == step) {
                self.push(push);
            }
            self.step();
            poses.extend((0..self.actors.len()).map(|body| self.pose(body)));
        }
        poses
    }

    fn start(&mut self, trial: &Trial) {
        self.ignored.set(self.plan.ignored_pairs.iter().chain(&trial.ignored_pairs));
        let floor = transform(Quat::IDENTITY, Vec3::Y * trial.floor_y.unwrap_or(NO_FLOOR_Y));
        // SAFETY: the scene keeps the floor alive.
        unsafe { px::PxRigidActor_setGlobalPose_mut(self.floor, &floor, true) };
        for (index, (&actor, body)) in self.actors.iter().zip(&self.plan.bodies).enumerate() {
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
                px::PxScene_resetFiltering_mut(self.scene.raw(), actor.cast());
                if !is_kinematic {
                    // Sleep clears what the last trial left: velocities, and the count towards it.
                    px::PxRigidDynamic_putToSleep_mut(actor);
                    px::PxRigidDynamic_wakeUp_mut(actor);
                    px::PxRigidBody_setLinearVelocity_mut(rigid, &vector(velocity.linear), true);
                    px::PxRigidBody_setAngularVelocity_mut(rigid, &vector(velocity.angular), true);
                }
            }
        }
        self.joints.iter().zip(&self.plan.joints).for_each(|(made, joint)| made.set_drives(joint));
    }

    fn follow(&mut self, guide: &Guide) {
        let root = transform(guide.root.rotation, guide.root.position);
        // SAFETY: the actor is alive, and `start` made it kinematic.
        unsafe { px::PxRigidDynamic_setKinematicTarget_mut(self.actors[0], &root) };
        for ((made, joint), muscle) in self.joints.iter().zip(&self.plan.joints).zip(&guide.muscles)
        {
            made.set_muscle(joint, muscle);
        }
    }

    fn push(&mut self, push: Push) {
        let body: *mut px::PxRigidBody = self.actors[push.body].cast();
        let point = vector(self.pose(push.body).transform_point(push.point));
        // SAFETY: the actor is alive. A kinematic one has no velocity to add to, and is left alone.
        unsafe {
            let flags = u32::from(px::PxRigidBody_getRigidBodyFlags(body).mBits);
            if flags & px::PxRigidBodyFlag::eKINEMATIC == 0 {
                let (impulse, mode) = (vector(push.impulse), px::PxForceMode::eIMPULSE);
                px::PxRigidBodyExt_addForceAtPos_mut(body, &impulse, &point, mode, true);
            }
        }
    }

    fn step(&mut self) {
        let (scene, step_s) = (self.scene.raw(), self.plan.world.fixed_timestep_s);
        // SAFETY: the scene is alive, and each step is fetched before anything else is done.
        unsafe {
            px::PxScene_simulate_mut(scene, step_s, null_mut(), null_mut(), 0, true);
            px::PxScene_fetchResults_mut(scene, true, null_mut());
        }
    }

    fn pose(&self, body: usize) -> Pose {
        // SAFETY: the scene keeps the actor alive.
        let px::PxTransform { q, p } =
            unsafe { px::PxRigidActor_getGlobalPose(self.actors[body].cast()) };
        Pose { position: Vec3::new(p.x, p.y, p.z), rotation: Quat::from_xyzw(q.x, q.y, q.z, q.w) }
    }
}
