//! Blender's rigid bodies as a plan for Unity: read from a passport, translated, compared with
//! Blender's recording, and tuned.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

pub mod check;
pub mod compare;
pub mod passport;
pub mod review;
pub mod translate;
pub mod tune;
