//! A PhysX scene that owns what is in it.

use std::ptr::null_mut;

use physx_sys as px;

use crate::sdk::{self, created};

/// Does all its work on the calling thread, and releases its actors and materials when dropped.
pub(crate) struct Scene {
    raw: *mut px::PxScene,
    dispatcher: *mut px::PxDefaultCpuDispatcher,
    actors: Vec<*mut px::PxRigidActor>,
    materials: Vec<*mut px::PxMaterial>,
}

impl Scene {
    /// An empty scene with PhysX's defaults, as changed by `configure`.
    ///
    /// # Safety
    /// The description must stay valid, and whatever it points to must outlive the scene.
    pub(crate) unsafe fn new(configure: impl FnOnce(&mut px::PxSceneDesc)) -> Self {
        let sdk = sdk::lock();
        // SAFETY: the dispatcher is released after the scene; the caller vouches for the rest.
        unsafe {
            let dispatcher = created(px::phys_PxDefaultCpuDispatcherCreate(0, null_mut()));
            let mut description = px::PxSceneDesc_new(&px::PxTolerancesScale_new());
            description.cpuDispatcher = dispatcher.cast();
            description.filterShader = px::get_default_simulation_filter_shader();
            configure(&mut description);
            let raw = created(px::PxPhysics_createScene_mut(sdk.physics, &description));
            Self { raw, dispatcher, actors: Vec::new(), materials: Vec::new() }
        }
    }

    /// Valid for as long as `self`.
    pub(crate) fn raw(&self) -> *mut px::PxScene {
        self.raw
    }

    /// Valid for as long as `self`.
    pub(crate) fn add_material(&mut self, friction: f32, bounce: f32) -> *mut px::PxMaterial {
        let sdk = sdk::lock();
        // SAFETY: the SDK is alive and locked.
        let material =
            unsafe { px::PxPhysics_createMaterial_mut(sdk.physics, friction, friction, bounce) };
        self.materials.push(created(material));
        material
    }

    /// Takes over the actor that `create` makes, which stays valid for as long as `self`.
    ///
    /// # Safety
    /// `create` must return a live actor that is in no scene and has no other owner.
    pub(crate) unsafe fn add_actor(
        &mut self,
        create: impl FnOnce(*mut px::PxPhysics) -> *mut px::PxRigidActor,
    ) -> *mut px::PxRigidActor {
        let sdk = sdk::lock();
        let actor = create(sdk.physics);
        // SAFETY: the scene is alive, and the caller vouches for the actor.
        unsafe { px::PxScene_addActor_mut(self.raw, actor.cast(), std::ptr::null()) };
        self.actors.push(actor);
        actor
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        let _sdk = sdk::lock();
        // SAFETY: each object is owned here alone, and is released before what it uses.
        unsafe {
            px::PxScene_release_mut(self.raw);
            self.actors.iter().for_each(|&actor| px::PxRigidActor_release_mut(actor));
            self.materials.iter().for_each(|&material| px::PxMaterial_release_mut(material));
            px::PxDefaultCpuDispatcher_release_mut(self.dispatcher);
        }
    }
}
