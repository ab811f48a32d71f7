//! A character as RigForge sees it: skeleton, meshes and clips, in metres, right-handed, Y up.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

mod body;
mod capsule;
mod clip;
mod curve;
mod diagnostic;
mod files;
pub mod fit;
pub mod limits;
mod mesh;
mod pool;
mod pose;
mod progress;
mod rig;
mod sampled;
mod sampling;
mod skeleton;
pub mod space;
mod stored;
mod validate;

pub use body::{Body, Limb, Prop, PropKind, SkinPoint};
pub use capsule::{Capsule, largest_scale};
pub use clip::{Clip, Marker, Track};
pub use curve::{Curve, Interpolation, Keyable};
pub use diagnostic::{Diagnostic, Result, check_setting, name_list};
pub use files::Draft;
pub use mesh::{Binding, Influence, Mesh, Skin, SkinJoint};
pub use pool::Pool;
pub use pose::Pose;
pub use progress::Progress;
pub use rig::Rig;
pub use sampled::{Sampled, SampledSkin};
pub use sampling::{Random, percentile};
pub use skeleton::{Bone, Skeleton, Transform};
pub use stored::{Format, json_text};
pub use validate::MAX_CLIP_S;
