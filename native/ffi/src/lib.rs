//! RigForge's C ABI. `include/rigforge.h` and the C# bindings are generated from this crate, and
//! `docs/c-api.md` gives the rules that hold for every function.
//!
//! A released function or struct never changes: add a new one.

#![allow(unsafe_code, reason = "this crate is the boundary")]
#![allow(clippy::missing_safety_doc, reason = "all exports share the contract in `memory`")]
#![allow(unreachable_pub, reason = "the linker reaches the exports")]

#[cfg(feature = "bake")]
mod baking;
mod handles;
mod hit_engine;
mod hit_queries;
mod hit_rollback;
mod hit_world;
#[cfg(feature = "bake")]
mod job;
mod local_pose;
mod loco;
mod memory;
#[cfg(feature = "bake")]
mod phys;
mod profile;
mod ragdoll;
#[cfg(feature = "bake")]
mod report;
#[cfg(feature = "bake")]
mod sampling;
mod status;
mod version;
#[cfg(not(feature = "bake"))]
mod without_baking;
