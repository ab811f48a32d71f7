//! A plan, built in a PhysX scene that is set up as Unity sets up its own.

use std::ptr::null_mut;

use glam::{Quat, Vec3};
use physx_sys as px;
use rigforge_plan::{Friction, Plan, Pose, Solver};

use crate::actor;
use crate::cooking::Cooked;
use crate::filter::{self, Filter};
use crate::geometry::{transform, vector};
use crate::joint::D6Joint;
use crate::scene::Scene;

pub(crate) struct Stage {
    // Fields drop in order: joints before their actors, and the scene before what it points to.
    pub(crate) joints: Vec<D6Joint>,
    pub(crate) scene: Scene,
    pub(crate) filter: Filter,
    pub(crate) actors: Vec<*mut px::PxRigidDynamic>,
    step_s: f32,
}

impl Stage {
    /// Creates the bodies in the plan's pose, and the joints from that pose.
    pub(crate) fn new(plan: &Plan) -> Self {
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
                description.frictionType = match (world.solver, world.friction) {
                    (Solver::Pgs, Friction::OneDirectional) => px::PxFrictionType::eONE_DIRECTIONAL,
                    (Solver::Pgs, Friction::TwoDirectional) => px::PxFrictionType::eTWO_DIRECTIONAL,
                    _ => px::PxFrictionType::ePATCH,
                };
                px::enable_custom_filter_shader(description, filter::shader, 0);
            })
        };
        let (filter, cooked) = (Filter::new(plan), Cooked::new(plan));
        let actors: Vec<_> = (plan.bodies.iter().enumerate())
            .map(|(index, body)| actor::add(&mut scene, body, world, filter.data(index), &cooked))
            .collect();
        // SAFETY: the actors are the plan's, and the scene is dropped after the joints.
        let joints = plan.joints.iter().map(|joint| unsafe { D6Joint::new(plan, joint, &actors) });
        Self { joints: joints.collect(), scene, filter, actors, step_s: world.fixed_timestep_s }
    }

    /// `MovePosition` and `MoveRotation`.
    ///
    /// # Safety
    /// The body must be kinematic.
    pub(crate) unsafe fn move_to(&mut self, body: usize, pose: Pose) {
        let target = transform(pose.rotation.normalize(), pose.position);
        // SAFETY: the scene keeps the actor alive, and the caller vouches for its kind.
        unsafe { px::PxRigidDynamic_setKinematicTarget_mut(self.actors[body], &target) };
    }

    pub(crate) fn step(&mut self) {
        // SAFETY: the scene is alive, and each step is fetched before anything else is done.
        unsafe {
            px::PxScene_simulate_mut(
                self.scene.raw(),
                self.step_s,
                null_mut(),
                null_mut(),
                0,
                true,
            );
            px::PxScene_fetchResults_mut(self.scene.raw(), true, null_mut());
        }
    }

    pub(crate) fn poses(&self) -> impl Iterator<Item = Pose> {
        (0..self.actors.len()).map(|body| self.pose(body))
    }

    pub(crate) fn pose(&self, body: usize) -> Pose {
        // SAFETY: the scene keeps the actor alive.
        let px::PxTransform { q, p } =
            unsafe { px::PxRigidActor_getGlobalPose(self.actors[body].cast()) };
        Pose { position: Vec3::new(p.x, p.y, p.z), rotation: Quat::from_xyzw(q.x, q.y, q.z, q.w) }
    }
}
