//! Meshes, cooked with the options that a `MeshCollider` has by default.

use std::collections::BTreeMap;
use std::ptr::null_mut;

use physx_sys as px;
use rigforge_plan::{Mesh, Plan, Shape};

use crate::sdk::{self, created};

/// Each mesh that a plan's colliders use, cooked once. Shapes keep theirs when this is dropped.
#[derive(Default)]
pub(crate) struct Cooked {
    hulls: BTreeMap<usize, *mut px::PxConvexMesh>,
    surfaces: BTreeMap<usize, *mut px::PxTriangleMesh>,
}

impl Cooked {
    /// The plan must have no fault.
    pub(crate) fn new(plan: &Plan) -> Self {
        let mut cooked = Self::default();
        let sdk = sdk::lock();
        // SAFETY: the SDK is locked, and a plan without a fault has sound meshes.
        unsafe {
            let oven = Oven::new(sdk.physics);
            for collider in plan.bodies.iter().flat_map(|body| &body.colliders) {
                let Shape::Mesh { mesh, convex } = collider.shape else { continue };
                if convex {
                    cooked.hulls.entry(mesh).or_insert_with(|| oven.hull(&plan.meshes[mesh]));
                } else {
                    cooked.surfaces.entry(mesh).or_insert_with(|| oven.surface(&plan.meshes[mesh]));
                }
            }
        }
        cooked
    }

    pub(crate) fn hull(&self, mesh: usize) -> *mut px::PxConvexMesh {
        self.hulls[&mesh]
    }

    pub(crate) fn surface(&self, mesh: usize) -> *mut px::PxTriangleMesh {
        self.surfaces[&mesh]
    }
}

impl Drop for Cooked {
    fn drop(&mut self) {
        // An empty one may be dropped while the SDK is locked.
        if self.hulls.is_empty() && self.surfaces.is_empty() {
            return;
        }
        let _sdk = sdk::lock();
        // SAFETY: each mesh counts its references, and this gives up the one that cooking made.
        unsafe {
            self.hulls.values().for_each(|&hull| px::PxConvexMesh_release_mut(hull));
            self.surfaces.values().for_each(|&surface| px::PxTriangleMesh_release_mut(surface));
        }
    }
}

struct Oven {
    cooking: *mut px::PxCooking,
    insertion: *mut px::PxPhysicsInsertionCallback,
}

impl Oven {
    /// # Safety
    /// The SDK must stay locked for as long as the oven lives.
    unsafe fn new(physics: *mut px::PxPhysics) -> Self {
        // SAFETY: the caller vouches for the SDK.
        unsafe {
            let mut settings = px::PxCookingParams_new(&px::PxTolerancesScale_new());
            // `UseFastMidphase`. PhysX's own cleaning merges the vertices that coincide.
            px::PxMidphaseDesc_setToDefault_mut(
                &mut settings.midphaseDesc,
                px::PxMeshMidPhase::eBVH34,
            );
            let foundation = px::PxPhysics_getFoundation_mut(physics);
            Self {
                cooking: created(px::phys_PxCreateCooking(
                    px::version(4, 1, 1),
                    foundation,
                    &settings,
                )),
                insertion: px::PxPhysics_getPhysicsInsertionCallback_mut(physics),
            }
        }
    }

    /// Unity gives PhysX the vertices alone, and has it find their hull.
    unsafe fn hull(&self, mesh: &Mesh) -> *mut px::PxConvexMesh {
        // SAFETY: PhysX copies the vertices.
        unsafe {
            let mut description = px::PxConvexMeshDesc_new();
            lend(&mesh.vertices, &mut description.points);
            description.flags.mBits = px::PxConvexFlag::eCOMPUTE_CONVEX as u16;
            created(px::PxCooking_createConvexMesh(
                self.cooking,
                &description,
                self.insertion,
                null_mut(),
            ))
        }
    }

    /// # Safety
    /// The triangles must name vertices that exist.
    unsafe fn surface(&self, mesh: &Mesh) -> *mut px::PxTriangleMesh {
        // SAFETY: PhysX copies the vertices and triangles.
        unsafe {
            let mut description = px::PxTriangleMeshDesc_new();
            lend(&mesh.vertices, &mut description.points);
            lend(&mesh.triangles, &mut description.triangles);
            created(px::PxCooking_createTriangleMesh(
                self.cooking,
                &description,
                self.insertion,
                null_mut(),
            ))
        }
    }
}

impl Drop for Oven {
    fn drop(&mut self) {
        // SAFETY: it is owned here alone, and the SDK is still locked.
        unsafe { px::PxCooking_release_mut(self.cooking) };
    }
}

fn lend<T>(items: &[T], to: &mut px::PxBoundedData) {
    (to.data, to.stride, to.count) =
        (items.as_ptr().cast(), size_of::<T>() as u32, items.len() as u32);
}
