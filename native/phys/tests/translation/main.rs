//! The translation's rules and the tuner, on passports that are written down here.
//! `native/physx/tests/phys_rules.rs` holds the same rules to Blender's recordings.

mod bodies;
mod joints;
mod scene;
mod shapes;
mod tuning;
