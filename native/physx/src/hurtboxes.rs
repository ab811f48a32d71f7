//! The baseline for hit detection: hurtboxes in a physics scene, and a stepped overlap for a blow.

use std::ops::Range;
use std::ptr::{null_mut, without_provenance_mut};

use glam::{Affine3A, Quat, Vec3};
use physx_sys as px;

use crate::Capsule;
use crate::geometry::transform;
use crate::overlap::OverlapQuery;
use crate::scene::Scene;
use crate::sdk::created;
use crate::steps::steps;

/// How many frames PhysX spreads a rebuild of its query tree over.
///
/// With 200 walking characters of 15 capsules, static actors outside the simulation in a tree
/// rebuilt over 10 to 20 frames were fastest. A frame cost 8% more at PhysX's default of 100, 11%
/// more with kinematic or simulated actors, 25% more with the bucket pruner or a full rebuild
/// each frame, and twice as much with no rebuilds.
const REBUILD_FRAMES: u32 = 20;

struct Hurtbox {
    actor: *mut px::PxRigidActor,
    character: usize,
    bone: usize,
}

/// Characters' hurtboxes as query-only capsules. Each frame: [`set_pose`](Self::set_pose) for
/// every character, [`commit`](Self::commit), then [`sweep`](Self::sweep) for every live striker.
pub struct HurtboxScene {
    scene: Scene,
    material: *mut px::PxMaterial,
    query: OverlapQuery,
    /// An actor's `userData` is its index here.
    hurtboxes: Vec<Hurtbox>,
    /// Ranges of `hurtboxes`.
    characters: Vec<Range<usize>>,
}

impl HurtboxScene {
    /// An empty scene.
    pub fn new() -> Self {
        // SAFETY: the values are valid, and none is a pointer.
        let mut scene = unsafe {
            Scene::new(|description| {
                description.staticStructure = px::PxPruningStructureType::eDYNAMIC_AABB_TREE;
                description.dynamicTreeRebuildRateHint = REBUILD_FRAMES;
                description.sceneQueryUpdateMode =
                    px::PxSceneQueryUpdateMode::eBUILD_DISABLED_COMMIT_DISABLED;
            })
        };
        let material = scene.add_material(0.0, 0.0);
        let query = OverlapQuery::new();
        Self { scene, material, query, hurtboxes: Vec::new(), characters: Vec::new() }
    }

    /// Adds a character with its bones at the origin, and returns its index. Each hurtbox is a
    /// bone's index and a capsule in that bone's space.
    ///
    /// # Panics
    /// If a capsule is not finite or has no radius.
    pub fn add_character(&mut self, hurtboxes: &[(usize, Capsule)]) -> usize {
        hurtboxes.iter().for_each(|(_, capsule)| capsule.assert_valid());
        let (character, first) = (self.characters.len(), self.hurtboxes.len());
        for &(bone, capsule) in hurtboxes {
            let actor = self.add_actor(character, capsule);
            self.hurtboxes.push(Hurtbox { actor, character, bone });
        }
        self.characters.push(first..self.hurtboxes.len());
        character
    }

    /// Moves a character's hurtboxes. `bones` are in world space, with no scale.
    ///
    /// # Panics
    /// If the character is unknown, or a hurtbox's bone is missing or not finite.
    pub fn set_pose(&mut self, character: usize, bones: &[Affine3A]) {
        for hurtbox in &self.hurtboxes[self.characters[character].clone()] {
            let bone = &bones[hurtbox.bone];
            let (rotation, position) =
                (Quat::from_mat3a(&bone.matrix3), Vec3::from(bone.translation));
            assert!(
                (rotation.length_squared() + position.element_sum()).is_finite(),
                "bone {} of character {character} is not finite",
                hurtbox.bone
            );
            let pose = transform(rotation, position);
            // SAFETY: the scene keeps the actor alive.
            unsafe { px::PxRigidActor_setGlobalPose_mut(hurtbox.actor, &pose, false) };
        }
    }

    /// Refits the query tree to the new poses, and does a share of the work on its replacement.
    pub fn commit(&mut self) {
        // SAFETY: the scene is alive, and each update is fetched before the next.
        unsafe {
            px::PxScene_sceneQueriesUpdate_mut(self.scene.raw(), null_mut(), true);
            px::PxScene_fetchQueries_mut(self.scene.raw(), true);
        }
    }

    /// Overlaps a striker along the parabola through its last three `frames` (oldest first, in
    /// world space), from the second to the third, in steps of at most half its radius and at
    /// most 64 in all. Targets stand where they were last posed.
    ///
    /// Calls `touched(character, hurtbox)` step by step for each hurtbox that is not the
    /// attacker's, so once for every step that touches it.
    ///
    /// # Panics
    /// If a capsule is not finite or has no radius.
    pub fn sweep(
        &mut self,
        attacker: usize,
        frames: [Capsule; 3],
        mut touched: impl FnMut(usize, usize),
    ) {
        frames.iter().for_each(Capsule::assert_valid);
        let all_but_attacker = owner_bits(!attacker);
        for capsule in steps(frames) {
            for &index in self.query.run(&self.scene, capsule, all_but_attacker) {
                let character = self.hurtboxes[index].character;
                touched(character, index - self.characters[character].start);
            }
        }
    }

    fn add_actor(&mut self, character: usize, capsule: Capsule) -> *mut px::PxRigidActor {
        let (geometry, on_bone) = capsule.to_physx();
        let origin = transform(Quat::IDENTITY, Vec3::ZERO);
        let query_only = px::PxShapeFlags { mBits: px::PxShapeFlag::eSCENE_QUERY_SHAPE as u8 };
        // SAFETY: the actor is new, its shape goes with it, and the scene keeps the material alive.
        unsafe {
            self.scene.add_actor(|physics| {
                let actor = px::PxPhysics_createRigidStatic_mut(physics, &origin);
                let actor: *mut px::PxRigidActor = created(actor).cast();
                px::PxActor_setActorFlag_mut(
                    actor.cast(),
                    px::PxActorFlag::eDISABLE_SIMULATION,
                    true,
                );
                (*actor).userData = without_provenance_mut(self.hurtboxes.len());
                let shape = created(px::PxRigidActorExt_createExclusiveShape_mut_1(
                    actor,
                    (&raw const geometry).cast(),
                    self.material,
                    query_only,
                ));
                px::PxShape_setLocalPose_mut(shape, &on_bone);
                px::PxShape_setQueryFilterData_mut(shape, &owner_bits(character));
                actor
            })
        }
    }
}

impl Default for HurtboxScene {
    fn default() -> Self {
        Self::new()
    }
}

/// A query skips shapes that share no bit with its mask, before any geometry or callback.
/// `owner_bits(!a)` shares a bit with `owner_bits(b)` unless `a` equals `b`.
fn owner_bits(character: usize) -> px::PxFilterData {
    px::PxFilterData { word0: character as u32, word1: !character as u32, word2: 0, word3: 0 }
}
