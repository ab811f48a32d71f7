//! A safe wrapper round PhysX 4.1, the engine in Unity. For checks and benchmarks; never in the
//! plugin. PhysX takes minutes to compile, so build this crate in the release profile only.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

#![allow(unsafe_code, reason = "PhysX is reached through its C bindings")]

mod actor;
mod cooking;
mod filter;
mod geometry;
mod hurtboxes;
mod joint;
mod overlap;
mod play;
mod scene;
mod sdk;
mod simulation;
mod stage;
mod steps;

pub use geometry::Capsule;
pub use hurtboxes::HurtboxScene;
pub use play::play;
pub use simulation::Simulation;
