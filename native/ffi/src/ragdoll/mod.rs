//! Ragdoll's functions.

mod actors;
#[cfg(feature = "bake")]
mod check;
mod limits;

use std::sync::Arc;

use rigforge_character::{Format, Profile};
use rigforge_ragdoll::actor;
use rigforge_rig::Result;
use serde_json::{Value, json};

use crate::handles::Handle;
use crate::memory::{self, invalid_argument};
use crate::profile::Loaded;
use crate::status::{Status, guard};

const PLAN: Format = Format { name: "rigforge-plan", version: 1 };

/// A profile's Ragdoll section, laid out once for all the characters that use it.
pub(crate) struct Model(Arc<actor::Model>);

impl Model {
    pub(crate) fn new(profile: &Profile) -> Result<Option<Self>> {
        let model = profile.ragdoll.clone().map(|it| actor::Model::new(&profile.skeleton, it));
        Ok(model.transpose()?.map(|model| Self(model.into())))
    }

    /// The key `ragdoll` of `rf_profile_describe`.
    pub(crate) fn description(&self, profile: &Profile) -> Value {
        let ragdoll = &self.0.profile;
        let parents = ragdoll.plan.joints.iter().map(|joint| joint.connected_body);
        let bodies = ragdoll.parts.iter().zip(&ragdoll.plan.bodies);
        let bodies = bodies.zip([None].into_iter().chain(parents)).map(|((part, body), parent)| {
            let mass_kg = body.rigidbody.mass;
            json!({"bone": part.bone, "parent": parent, "region": part.region, "mass_kg": mass_kg})
        });
        json!({
            "bodies": Vec::from_iter(bodies),
            "posed_bones": Vec::from_iter(self.0.posed_bones()),
            "root_scale": profile.skeleton.bones[0].rest.scale,
            "landmarks": ragdoll.landmarks,
            "fit": ragdoll.fit,
            "frames": ragdoll.frames,
        })
    }
}

fn sized(loaded: &Loaded, size: f32) -> Result<Arc<actor::Model>> {
    let baked = loaded.ragdoll_model()?.0.clone();
    if size == 1.0 {
        return Ok(baked);
    }
    if !(0.01..=100.0).contains(&size) {
        let cause = format!("A ragdoll of {} is {size} times its baked size", loaded.profile.name);
        return Err(invalid_argument(cause, "Bake it nearer to the size that it has"));
    }
    actor::Model::new(&loaded.profile.skeleton, baked.profile.resized(size)).map(Arc::new)
}

/// The Rigidbodies, colliders and joints to make, as JSON, `size` times as large as they were
/// baked. Create the joints while the bodies stand as the plan has them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_plan(
    profile: Handle,
    size: f32,
    json: *mut u8,
    capacity: u32,
    length: *mut u32,
) -> Status {
    guard(|| {
        let text = PLAN.write(&sized(&*Loaded::get(profile)?, size)?.profile.plan);
        // SAFETY: the caller's contract.
        unsafe { memory::fill(&text, json, capacity, length) }
    })
}
