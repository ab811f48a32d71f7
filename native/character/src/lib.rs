//! A character's one settings file, its bake, and its profile, each with a section per system.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

#[cfg(feature = "bake")]
mod character;
#[cfg(feature = "bake")]
mod digest;
#[cfg(feature = "bake")]
pub mod engine;
mod profile;
mod settings;

#[cfg(feature = "bake")]
pub use character::{Baked, Character, FIGHTER_GLB};
#[cfg(feature = "bake")]
pub use digest::digest;
pub use profile::Profile;
pub use rigforge_rig::{Format, json_text};
pub use settings::Settings;
