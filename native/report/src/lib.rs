//! Results as people and scripts read them. Each report is the JSON of its command, and prints
//! itself as text. Its keys are promised to scripts: add, but never rename or remove.
//!
//! Internal to RigForge. Only the C ABI, the C# wrapper, the command line and the files are stable.

mod bake;
mod batch;
mod findings;
mod hit;
mod hit_text;
mod inspect;
mod loco;
mod loco_text;
mod page;
mod phys;
mod phys_text;
mod ragdoll;
mod ragdoll_text;
mod sampled;
mod table;
mod words;

use rigforge_rig::Format;

pub use bake::BakeReport;
pub use batch::{BatchReport, CharacterRow};
pub use findings::{Findings, Found};
pub use hit::{HitReport, TargetHitRow};
pub use inspect::Inspection;
pub use loco::LocoReport;
pub use page::Page;
pub use phys::{PhysFolderReport, PhysReport};
pub use ragdoll::RagdollReport;

/// Of a report's JSON as a file, from the command line or from Unity.
pub const FORMAT: Format = Format { name: "rigforge-report", version: 1 };
