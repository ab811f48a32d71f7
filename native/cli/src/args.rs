//! The command line's surface. Users script it: add, but never rename or remove.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

/// Melee hits, locomotion and a ragdoll, baked from a character's own skin and animations.
#[derive(Debug, Parser)]
#[command(
    name = "rigforge",
    version,
    after_help = "Exit codes: 0 done, 1 a check fell short, 2 bad input or usage."
)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print one JSON object instead of tables
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Run every system on the embedded fighter and prop, and write the report
    Demo(DemoArgs),
    /// Bake Hit, Loco and Ragdoll together, for one character or for all in a folder
    Bake(BakeArgs),
    /// Show a model's bones, meshes and clips
    Inspect(ModelArgs),
    /// Bake strikers, windows and hurtboxes, and measure the misses
    Hit(HitArgs),
    /// Cut strides, build a blend and its speed map, and measure how far feet slide
    Loco(ModelArgs),
    /// Fit a ragdoll to the skin, and read its joint limits from the clips
    Ragdoll(RagdollArgs),
    /// Review Blender's rigid bodies, and check them against Blender's own simulation
    Phys(PhysArgs),
}

#[derive(Debug, clap::Args)]
pub(crate) struct DemoArgs {
    /// Write the fighter's model, profile, settings and report to this folder
    /// [default: the report alone, to the current folder]
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
}

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct ModelArgs {
    /// One character: the first file gives the skeleton, the others add clips and meshes
    #[arg(required = true, value_name = "MODEL")]
    pub(crate) models: Vec<PathBuf>,
    /// Resize the model to this height in metres
    #[arg(long, value_name = "M", conflicts_with = "scale", allow_negative_numbers = true)]
    pub(crate) height: Option<f32>,
    /// Resize the model by this factor
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub(crate) scale: Option<f32>,
    /// Pick clips by name, with * and ?. For hit, these are the attacks and no other clip is
    #[arg(long = "clip", value_name = "GLOB")]
    pub(crate) clips: Vec<String>,
    /// The settings file [default: NAME.rigforge.json beside the first model, if there is one]
    #[arg(long, value_name = "FILE")]
    pub(crate) settings: Option<PathBuf>,
    /// Write the results and an HTML report to this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("models", |models| models.help(
    "A folder of characters, or one character: the first file gives the skeleton, the others add \
     clips and meshes"
)))]
pub(crate) struct BakeArgs {
    #[command(flatten)]
    pub(crate) model: ModelArgs,
    /// Leave out the measurement of Hit's misses, which takes most of the time
    #[arg(long)]
    pub(crate) no_measure: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct HitArgs {
    #[command(flatten)]
    pub(crate) model: ModelArgs,
    /// A mesh, a bone with all below it, or OBJECT@BONE for a mesh that follows no bone
    /// [default: the weapons, fists and feet]
    #[arg(long = "striker", value_name = "NAME=OBJECT_OR_BONE")]
    pub(crate) strikers: Vec<String>,
    /// How windows are found where there are no markers [default: blow]
    #[arg(long)]
    pub(crate) rule: Option<Rule>,
    /// Play each attack against these spheres:
    /// [{"center": [x, y, z], "radius": r, "velocity": [x, y, z]}]
    #[arg(long, value_name = "FILE", requires = "fps")]
    pub(crate) targets: Option<PathBuf>,
    /// The frame rate at which the targets are played
    #[arg(long, value_name = "N", requires = "targets")]
    pub(crate) fps: Option<f32>,
    /// Frames fall at (k + P) / N seconds [default: 0]
    #[arg(long, value_name = "P", requires = "targets", allow_negative_numbers = true)]
    pub(crate) phase: Option<f32>,
    /// Leave out the measurement of misses, which takes most of the time
    #[arg(long)]
    pub(crate) no_measure: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct RagdollArgs {
    #[command(flatten)]
    pub(crate) model: ModelArgs,
    /// 11 is trunk, head and limbs, 15 adds hands and feet, 19 the next joints [default: 11]
    #[arg(long, value_name = "N")]
    pub(crate) bodies: Option<u32>,
    /// The total mass in kilograms [default: 70]
    #[arg(long, value_name = "KG", allow_negative_numbers = true)]
    pub(crate) mass: Option<f32>,
    /// Hold every pose, fall and flinch on PhysX 4.1, with Unity's default settings
    #[arg(long)]
    pub(crate) check: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct PhysArgs {
    /// A NAME.passport.json from Blender, or a folder of them
    #[arg(value_name = "PASSPORT|FOLDER")]
    pub(crate) path: PathBuf,
    /// Simulate on PhysX 4.1, and hold every body to its limit
    #[arg(long)]
    pub(crate) check: bool,
    /// Where the check falls short, search for friction, bounce, damping, springs and inertia
    /// that pass. Implies --check
    #[arg(long)]
    pub(crate) tune: bool,
    /// The Unity project's Solver Type
    #[arg(long, value_enum, default_value_t)]
    pub(crate) solver: SolverType,
    /// Give a moving Mesh shape several convex colliders instead of its hull
    #[arg(long)]
    pub(crate) decompose: bool,
    /// Write the reports to this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum SolverType {
    /// Projected Gauss Seidel, which a new project has
    #[default]
    Pgs,
    /// Temporal Gauss Seidel
    Tgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Rule {
    /// The strokes that carry the striker out towards an opponent
    Blow,
    /// Wherever the striker is near its top speed
    Speed,
}
