//! Ragdoll's functions.

use rigforge_character::Profile;
use rigforge_rig::Result;
use serde_json::{Value, json};

/// A profile's Ragdoll section, laid out once for all the characters that use it.
pub(crate) struct Model {}

impl Model {
    pub(crate) fn new(profile: &Profile) -> Result<Option<Self>> {
        Ok(profile.ragdoll.as_ref().map(|_| Self {}))
    }

    /// The key `ragdoll` of `rf_profile_describe`.
    pub(crate) fn description(&self, _profile: &Profile) -> Value {
        json!({})
    }
}
