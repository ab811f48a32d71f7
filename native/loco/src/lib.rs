//! Locomotion whose feet do not slide: [`bake`] a rig into a [`Profile`], move and pin a character
//! with the [`runtime`], and [`measure`] how well that does.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

mod bake;
mod blend;
pub mod engine;
pub mod gltf;
pub mod map;
mod maths;
pub mod measure;
pub mod profile;
pub mod runtime;
pub mod settings;

pub use bake::{Baked, bake};
pub use blend::{Mix, Player};
pub use profile::Profile;
pub use settings::Settings;
