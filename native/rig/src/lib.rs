//! A character as RigForge sees it: skeleton, meshes and clips, in metres, right-handed, Y up.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

mod clip;
mod curve;
mod diagnostic;
mod mesh;
mod rig;
mod skeleton;
mod validate;

pub use clip::{Clip, Marker, Track};
pub use curve::{Curve, Interpolation, Keyable};
pub use diagnostic::{Diagnostic, Result, name_list};
pub use mesh::{Binding, Influence, Mesh, Skin, SkinJoint};
pub use rig::Rig;
pub use skeleton::{Bone, Skeleton, Transform};
pub use validate::MAX_CLIP_S;
