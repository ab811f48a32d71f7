//! A ragdoll that fits its skin and its animations: [`bake`] a rig into a [`Profile`], step an
//! [`actor`] for each character while the game runs, and [`check`] it on a simulator.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

pub mod actor;
mod bake;
pub mod check;
pub mod frames;
mod limits;
pub mod profile;
mod runtime;
pub mod settings;
mod solid;

pub use actor::JointReading;
pub use bake::{Baked, bake};
pub use profile::Profile;
pub use runtime::{Ragdoll, Rise, Settling, Tone};
pub use settings::Settings;
