//! The profile: all that the runtime needs of one character.

use rigforge_rig::{Diagnostic, Result, Skeleton};
use serde::{Deserialize, Serialize};

use crate::Format;

/// A baked character, in metres and Y up: right-handed from a file, and in Unity's space from Unity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The model's name.
    pub name: String,
    /// After any resizing.
    pub height_m: f32,
    /// Every section's bone indices point into it.
    pub skeleton: Skeleton,
    /// Absent if Hit was not baked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit: Option<rigforge_hit::Profile>,
    /// Absent if Loco was not baked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loco: Option<rigforge_loco::Profile>,
    /// Absent if Ragdoll was not baked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ragdoll: Option<rigforge_ragdoll::Profile>,
}

impl Profile {
    /// The file's name and version.
    pub const FORMAT: Format = Format { name: "rigforge-profile", version: 1 };
    /// `Knight.glb` bakes to `Knight.rfprofile`.
    pub const EXTENSION: &str = "rfprofile";

    /// Reads and checks a stored profile.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let profile: Self = Self::FORMAT.read(bytes, Diagnostic::profile_damaged)?;
        if let Some(fault) = profile.skeleton.fault() {
            return Err(Diagnostic::profile_damaged(fault));
        }
        profile.hit.iter().try_for_each(|hit| hit.validate(&profile.skeleton))?;
        profile.loco.iter().try_for_each(|loco| loco.validate(&profile.skeleton))?;
        profile.ragdoll.iter().try_for_each(|ragdoll| ragdoll.validate(&profile.skeleton))?;
        Ok(profile)
    }

    /// The profile as it is stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        Self::FORMAT.write(self)
    }

    /// The same, once it is known to load: what would not must not replace what does.
    pub fn to_checked_bytes(&self) -> Result<Vec<u8>> {
        let bytes = self.to_bytes();
        Self::from_bytes(&bytes).and_then(Self::try_runtimes).map(|()| bytes).map_err(|_| {
            let cause = format!("{} has numbers too large or too small to bake", self.name);
            Diagnostic::new("model-damaged", cause, "Check its scale, its keys and its settings")
        })
    }

    /// They refuse more than a section's own check does.
    fn try_runtimes(self) -> Result<()> {
        let Self { skeleton, hit, ragdoll, .. } = self;
        hit.map(|it| rigforge_hit::world::Model::new(&skeleton, &it)).transpose()?;
        ragdoll.map(|it| rigforge_ragdoll::actor::Model::new(&skeleton, it)).transpose()?;
        Ok(())
    }

    /// The Hit section, or a message that there is none.
    pub fn hit(&self) -> Result<&rigforge_hit::Profile> {
        self.hit.as_ref().ok_or_else(|| self.lacks("Hit"))
    }

    /// The message that a section was not baked.
    pub fn lacks(&self, system: &str) -> Diagnostic {
        let cause = format!("The profile of {} has no {system} section", self.name);
        Diagnostic::new("section-missing", cause, format!("Bake it again with {system}"))
    }
}
