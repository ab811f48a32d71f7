//! `NAME.passport.json`: a Rigid Body setup as Blender has it, and how Blender simulates it.
//!
//! Numbers are Blender's own, in its units and its space (right-handed, Z up), under its names.
//! [`Space`] takes them to Unity's. The defaults are Blender's too. `docs/passport.md` is the format.

mod body;
mod constraint;
mod packed;
mod recording;
mod space;
mod validate;
mod world;

use glam::Vec3;
use rigforge_rig::{Diagnostic, Format, Result};
use serde::{Deserialize, Serialize};

pub use body::{Body, BodyType, Bounds, CollisionShape, Mesh, MeshSource, Part, Shape, Switch};
pub use constraint::{Axis, Constraint, ConstraintType, End, Motor, SpringType};
pub use recording::{Placement, Recording, Track};
pub use space::Space;
pub use world::{EffectorWeights, World};

/// One export. [`Passport::from_bytes`] has checked every index and number in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Passport {
    /// The name of the .blend.
    pub source: String,
    /// The version that simulated it.
    pub blender: String,
    /// The FBX beside it.
    pub model: Model,
    /// The scene's and the Rigid Body World's settings.
    pub world: World,
    /// In the world's order. A Compound's children are parts of its shape, and not among these.
    pub bodies: Vec<Body>,
    /// Those that name an exported body, whether or not Blender applies them.
    pub constraints: Vec<Constraint>,
    /// What Convex Hull and Mesh shapes are made from.
    pub meshes: Vec<Mesh>,
    /// Bodies of the world that were not selected. They took part in the recordings.
    pub not_selected: Vec<String>,
    /// Selected objects with Rigid Body settings that the world's collection lacks.
    pub not_in_world: Vec<String>,
    /// The simulation as it is set.
    pub recording: Recording,
    /// The same with gravity tilted by 0.006 degrees. A baked cache has none.
    pub tilted: Option<Recording>,
}

/// What the FBX holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// Its name, in the passport's folder.
    pub file: String,
    /// Four empties at its top: the origin, and one unit along X, Y and Z.
    pub markers: Vec<Marker>,
    /// The bodies and all that is under them.
    pub objects: Vec<Object>,
}

/// An empty whose place shows how an importer has changed the space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    /// Of its node.
    pub name: String,
    /// In the world.
    pub location: Vec3,
}

/// An object, with what may keep Blender from evaluating it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// Also of its node.
    pub name: String,
    /// It is in no collection that the view layer includes.
    pub excluded: bool,
    /// Each of its collections is hidden in the viewport.
    pub hidden: bool,
    /// The file that it is linked from.
    pub library: Option<String>,
}

impl Passport {
    /// Its name and newest version.
    const FORMAT: Format = Format { name: "rigforge-passport", version: 1 };
    /// What follows `NAME.` in a file's name.
    pub const EXTENSION: &str = "passport.json";

    /// Reads a file, and checks that it agrees with itself.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let passport: Self = Self::FORMAT.read(bytes, damaged)?;
        passport.validate()?;
        Ok(passport)
    }

    /// The file's content.
    pub fn to_bytes(&self) -> Vec<u8> {
        Self::FORMAT.write(self)
    }

    /// The way from its space to Unity's.
    pub fn space(&self) -> Space {
        Space { unit_m: self.world.unit_scale }
    }
}

fn damaged(cause: String) -> Diagnostic {
    Diagnostic::new("passport-damaged", cause, "Export it from Blender again")
}
