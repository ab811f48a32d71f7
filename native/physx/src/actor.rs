//! A plan's body as a PhysX actor.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};
use physx_sys as px;
use rigforge_plan::{Body, Collider, Combine, Friction, Material, Rigidbody, Shape, World};

use crate::cooking::Cooked;
use crate::geometry::{transform, vector};
use crate::scene::Scene;
use crate::sdk::created;

/// Adds the body where the plan puts it. The actor is valid for as long as `scene`.
pub(crate) fn add(
    scene: &mut Scene,
    body: &Body,
    world: &World,
    filter: px::PxFilterData,
    cooked: &Cooked,
) -> *mut px::PxRigidDynamic {
    let material = add_material(scene, &body.material, world);
    let pose = transform(body.pose.rotation, body.pose.position);
    // SAFETY: the actor is new, its shapes go with it and hold their meshes, and the scene keeps
    // the material alive.
    let actor = unsafe {
        scene.add_actor(|physics| {
            let actor = created(px::PxPhysics_createRigidDynamic_mut(physics, &pose));
            // A triangle mesh needs the actor to be kinematic already.
            configure(actor, &body.rigidbody, world);
            for collider in &body.colliders {
                let shape = attach(actor.cast(), collider, material, cooked);
                px::PxShape_setContactOffset_mut(shape, world.contact_offset);
                px::PxShape_setSimulationFilterData_mut(shape, &filter);
            }
            actor.cast()
        })
    };
    actor.cast()
}

/// Adds a static collider with the default material, at the origin.
pub(crate) fn add_static(
    scene: &mut Scene,
    collider: &Collider,
    world: &World,
) -> *mut px::PxRigidActor {
    let material = add_material(scene, &Material::default(), world);
    let origin = transform(Quat::IDENTITY, Vec3::ZERO);
    // SAFETY: as in `add`.
    unsafe {
        scene.add_actor(|physics| {
            let actor = created(px::PxPhysics_createRigidStatic_mut(physics, &origin)).cast();
            let shape = attach(actor, collider, material, &Cooked::default());
            px::PxShape_setContactOffset_mut(shape, world.contact_offset);
            actor
        })
    }
}

fn add_material(scene: &mut Scene, material: &Material, world: &World) -> *mut px::PxMaterial {
    let mode = |combine| match combine {
        Combine::Average => px::PxCombineMode::eAVERAGE,
        Combine::Minimum => px::PxCombineMode::eMIN,
        Combine::Multiply => px::PxCombineMode::eMULTIPLY,
        Combine::Maximum => px::PxCombineMode::eMAX,
    };
    let raw = scene.add_material(material.dynamic_friction, material.bounciness);
    // A material's changes go to every scene of the process.
    let _sdk = crate::sdk::lock();
    // SAFETY: the scene keeps the material alive.
    unsafe {
        px::PxMaterial_setStaticFriction_mut(raw, material.static_friction);
        px::PxMaterial_setFrictionCombineMode_mut(raw, mode(material.friction_combine));
        px::PxMaterial_setRestitutionCombineMode_mut(raw, mode(material.bounce_combine));
        let is_improved = world.friction == Friction::ImprovedPatch;
        px::PxMaterial_setFlag_mut(raw, px::PxMaterialFlag::eIMPROVED_PATCH_FRICTION, is_improved);
    }
    raw
}

/// # Safety
/// The actor and the material must be alive, and the SDK locked.
unsafe fn attach(
    actor: *mut px::PxRigidActor,
    collider: &Collider,
    material: *mut px::PxMaterial,
    cooked: &Cooked,
) -> *mut px::PxShape {
    let flags = px::PxShapeFlags { mBits: px::PxShapeFlag::eSIMULATION_SHAPE as u8 };
    // SAFETY: the caller vouches for the pointers, and PhysX copies the geometry.
    unsafe {
        let create = |geometry: *const px::PxGeometry, turn: Quat| {
            let shape = created(px::PxRigidActorExt_createExclusiveShape_mut_1(
                actor, geometry, material, flags,
            ));
            let pose = transform(collider.pose.rotation * turn, collider.pose.position);
            px::PxShape_setLocalPose_mut(shape, &pose);
            shape
        };
        match collider.shape {
            Shape::Box { size } => {
                let geometry = px::PxBoxGeometry_new_2(vector(size / 2.0));
                create((&raw const geometry).cast(), Quat::IDENTITY)
            }
            Shape::Sphere { radius } => {
                let geometry = px::PxSphereGeometry_new_1(radius);
                create((&raw const geometry).cast(), Quat::IDENTITY)
            }
            Shape::Capsule { radius, height } => {
                let half_height = (height / 2.0 - radius).max(1e-5);
                let geometry = px::PxCapsuleGeometry_new_1(radius, half_height);
                // PhysX's capsules lie along X.
                create((&raw const geometry).cast(), Quat::from_rotation_z(FRAC_PI_2))
            }
            Shape::Mesh { mesh, convex: true } => {
                let (scale, flags) =
                    (px::PxMeshScale_new(), px::PxConvexMeshGeometryFlags { mBits: 0 });
                let geometry = px::PxConvexMeshGeometry_new_1(cooked.hull(mesh), &scale, flags);
                create((&raw const geometry).cast(), Quat::IDENTITY)
            }
            Shape::Mesh { mesh, convex: false } => {
                let (scale, flags) = (px::PxMeshScale_new(), px::PxMeshGeometryFlags { mBits: 0 });
                let geometry =
                    px::PxTriangleMeshGeometry_new_1(cooked.surface(mesh), &scale, flags);
                create((&raw const geometry).cast(), Quat::IDENTITY)
            }
        }
    }
}

/// # Safety
/// The actor must be alive.
unsafe fn configure(actor: *mut px::PxRigidDynamic, values: &Rigidbody, world: &World) {
    use px::PxRigidBodyFlag::{eENABLE_SPECULATIVE_CCD, eKINEMATIC};
    use px::PxRigidDynamicLockFlag::{eLOCK_LINEAR_X, eLOCK_LINEAR_Y, eLOCK_LINEAR_Z};
    let body: *mut px::PxRigidBody = actor.cast();
    let centre = transform(values.inertia_tensor_rotation, values.center_of_mass);
    // To PhysX, no inertia is infinite inertia.
    let inertia = Vec3::select(values.freeze_rotation.into(), Vec3::ZERO, values.inertia_tensor);
    let locks = [eLOCK_LINEAR_X, eLOCK_LINEAR_Y, eLOCK_LINEAR_Z];
    // SAFETY: the caller vouches for the actor.
    unsafe {
        px::PxRigidBody_setMass_mut(body, values.mass);
        px::PxRigidBody_setCMassLocalPose_mut(body, &centre);
        px::PxRigidBody_setMassSpaceInertiaTensor_mut(body, &vector(inertia));
        px::PxRigidBody_setLinearDamping_mut(body, values.linear_damping);
        px::PxRigidBody_setAngularDamping_mut(body, values.angular_damping);
        px::PxRigidBody_setMaxAngularVelocity_mut(body, values.max_angular_velocity);
        px::PxRigidBody_setMaxDepenetrationVelocity_mut(body, values.max_depenetration_velocity);
        px::PxRigidBody_setRigidBodyFlag_mut(body, eKINEMATIC, values.is_kinematic);
        let floats = !values.use_gravity;
        px::PxActor_setActorFlag_mut(actor.cast(), px::PxActorFlag::eDISABLE_GRAVITY, floats);
        let speculates = values.speculative_contacts;
        px::PxRigidBody_setRigidBodyFlag_mut(body, eENABLE_SPECULATIVE_CCD, speculates);
        for (lock, is_set) in locks.into_iter().zip(values.freeze_position) {
            px::PxRigidDynamic_setRigidDynamicLockFlag_mut(actor, lock, is_set);
        }
        px::PxRigidDynamic_setSleepThreshold_mut(actor, world.sleep_threshold);
        px::PxRigidDynamic_setSolverIterationCounts_mut(
            actor,
            values.solver_iterations.unwrap_or(world.solver_iterations),
            values.solver_velocity_iterations.unwrap_or(world.solver_velocity_iterations),
        );
    }
}
