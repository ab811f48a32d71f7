//! Loading a profile, and telling what is in it.

use std::sync::Arc;

use rigforge_character::{Format, Profile};
use rigforge_hit::world::Model;
use rigforge_rig::Result;
use serde_json::{Value, json};

use crate::handles::{self, Handle};
use crate::status::{Status, guard};
use crate::{loco, memory, ragdoll};

const DESCRIPTION: Format = Format { name: "rigforge-description", version: 1 };

/// A profile, laid out once for all the characters that use it.
pub(crate) struct Loaded {
    pub(crate) profile: Profile,
    hit: Option<Arc<Model>>,
    loco: Option<Arc<loco::Model>>,
    ragdoll: Option<Arc<ragdoll::Model>>,
}

impl Loaded {
    pub(crate) fn get(handle: Handle) -> Result<Arc<Self>> {
        handles::get(handle, "profile")
    }

    pub(crate) fn hit_model(&self) -> Result<Arc<Model>> {
        self.hit.clone().ok_or_else(|| self.profile.lacks("Hit"))
    }

    pub(crate) fn loco_model(&self) -> Result<Arc<loco::Model>> {
        self.loco.clone().ok_or_else(|| self.profile.lacks("Loco"))
    }

    pub(crate) fn ragdoll_model(&self) -> Result<Arc<ragdoll::Model>> {
        self.ragdoll.clone().ok_or_else(|| self.profile.lacks("Ragdoll"))
    }

    fn new(profile: Profile) -> Result<Self> {
        let hit = profile.hit.as_ref().map(|hit| Model::new(&profile.skeleton, hit)).transpose()?;
        let loco = loco::Model::new(&profile).map(Arc::new);
        let ragdoll = ragdoll::Model::new(&profile)?.map(Arc::new);
        Ok(Self { profile, hit: hit.map(Arc::new), loco, ragdoll })
    }

    fn description(&self) -> Value {
        let Profile { name, height_m, skeleton, hit, .. } = &self.profile;
        let bones = skeleton.bones.iter().map(|it| json!({"name": it.name, "parent": it.parent}));
        let hit = hit.as_ref().zip(self.hit.as_ref()).map(|(hit, model)| {
            let clips = hit.clips.iter().map(|clip| {
                json!({
                    "name": clip.name,
                    "duration_s": clip.duration_s,
                    "attack": clip.attack,
                    "windows": clip.windows,
                    "frame_data": clip.frame_data,
                })
            });
            json!({
                "posed_bones": model.posed_bones(),
                "strikers": hit.strikers,
                "hurtboxes": hit.hurtboxes,
                "clips": Vec::from_iter(clips),
            })
        });
        json!({
            "name": name,
            "height_m": height_m,
            "bones": Vec::from_iter(bones),
            "hit": hit,
            "loco": self.loco.as_ref().map(|model| model.description(&self.profile)),
            "ragdoll": self.ragdoll.as_ref().map(|model| model.description(&self.profile)),
        })
    }
}

/// Loads the bytes of a `.rfprofile` file. Characters that were added from it outlive its handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_profile_load(
    bytes: *const u8,
    length: u32,
    profile: *mut Handle,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let bytes = memory::slice(bytes, length, "bytes")?;
        memory::output(profile, "profile", || {
            Loaded::new(Profile::from_bytes(bytes)?).map(handles::add)
        })
    })
}

/// A profile's bones, strikers, hurtboxes and clips, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_profile_describe(
    profile: Handle,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let text = DESCRIPTION.write(&Loaded::get(profile)?.description());
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&text, json, capacity, length) }
    })
}

/// The bones whose poses follow the root's in a hit frame, as indices into the profile's bones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_profile_hit_bones(
    profile: Handle,
    bones: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> Status {
    guard(|| {
        let model = Loaded::get(profile)?.hit_model()?;
        // SAFETY: the caller's contract.
        unsafe { memory::fill(model.posed_bones(), bones, capacity, count) }
    })
}
