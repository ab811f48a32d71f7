//! Rigid bodies, colliders and joints, field by field as Unity has them, and [`Trial`]s to run on
//! them. Everything here is in Unity's space: metres, left-handed, Y up, and free of scale.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

mod body;
mod joint;
mod mesh;
mod plan;
mod pose;
mod run;
mod track;
mod trial;
mod validate;

pub use body::{Body, Collider, Combine, Material, Rigidbody, Shape};
pub use joint::{Drive, Joint, Limit, Motion, RotationDrive, Spring};
pub use mesh::Mesh;
pub use plan::{Friction, Layer, Plan, Solver, World};
pub use pose::{Pose, Velocity, to_unity};
pub use run::{Outcome, Run};
pub use track::{Key, Track};
pub use trial::{Guide, Muscle, Push, Trial};
