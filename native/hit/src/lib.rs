//! Melee hits that never skip a target: [`bake`] a rig into a [`Profile`], step a
//! [`world::World`] with it, and [`measure`] how well that does.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

mod bake;
pub mod measure;
pub mod profile;
pub mod settings;
pub mod world;

pub use bake::{Baked, bake};
pub use profile::Profile;
pub use settings::Settings;
