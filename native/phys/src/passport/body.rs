//! Rigid bodies and their shapes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Placement, Track, packed};

/// An object with its Rigid Body settings, at the cache's first frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Also of its node, which is at the top of the FBX and has no scale.
    pub name: String,
    /// Its parent in Blender.
    pub parent: Option<String>,
    /// In the world, as Bullet is given it.
    pub placement: Placement,
    /// In the world. All three are negative on a mirrored object; Bullet takes their sizes.
    pub scale: Vec3,
    /// How far its axes are from square: the largest cosine between two of them.
    pub shear: f32,
    /// Active or Passive.
    #[serde(rename = "type")]
    pub kind: BodyType,
    /// The Dynamic switch.
    pub enabled: bool,
    /// The Animated switch.
    pub kinematic: bool,
    /// What it collides with.
    pub shape: Shape,
    /// In kilograms.
    pub mass: f32,
    /// Bullet multiplies those of two bodies.
    pub friction: f32,
    /// Likewise.
    pub restitution: f32,
    /// The share of its speed that it loses in a second.
    pub linear_damping: f32,
    /// Likewise.
    pub angular_damping: f32,
    /// Whether it may sleep.
    pub use_deactivation: bool,
    /// Whether it sleeps until something touches it.
    pub use_start_deactivated: bool,
    /// It may sleep below this speed.
    pub deactivate_linear_velocity: f32,
    /// And below this one.
    pub deactivate_angular_velocity: f32,
    /// Counted from 0. Two bodies collide if they share one.
    pub collision_collections: Vec<u8>,
    /// The object's locks, which keep Bullet from pushing it along the world's axes.
    pub lock_location: [bool; 3],
    /// And from turning it about them.
    pub lock_rotation: [bool; 3],
    /// The paths of the object's properties that have keys or drivers, such as `location`.
    pub keyed: Vec<String>,
    /// The later changes of `enabled` and `kinematic`.
    pub switches: Vec<Switch>,
    /// Where Blender has it on each frame of the cache, if it starts Animated.
    pub keys: Option<Track>,
}

/// `RigidBodyObject.type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum BodyType {
    /// It has mass.
    Active,
    /// It has none, and only its animation moves it.
    Passive,
}

/// A keyed switch taking another value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    /// Its key in the body or constraint.
    pub property: String,
    /// Counted from the cache's first frame.
    pub frame: usize,
    /// From that frame on.
    pub value: bool,
}

/// All that Blender makes a collision shape from, in the object's space and before its scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// Its kind.
    pub collision_shape: CollisionShape,
    /// Such as `MESH` or `EMPTY`.
    pub object_type: String,
    /// Of the object with its modifiers. Its size is that of a primitive, about the origin.
    pub bound_box: Bounds,
    /// The Collision Margin switch.
    pub use_margin: bool,
    /// As its field has it, whether or not Bullet gets it.
    pub collision_margin: f32,
    /// Which modifiers the mesh has.
    pub mesh_source: MeshSource,
    /// Whether a Mesh shape follows its deformation.
    pub use_deform: bool,
    /// Among the passport's meshes, for a Convex Hull or Mesh shape on a mesh object.
    pub mesh: Option<usize>,
    /// Whether the mesh with all modifiers differs from that one.
    pub modifiers_change_mesh: bool,
    /// Of a Compound.
    pub parts: Vec<Part>,
}

/// A child of a Compound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Of its object.
    pub name: String,
    /// In its parent's space, before the parent's scale.
    pub placement: Placement,
    /// Relative to its parent. Bullet is not given it.
    pub scale: Vec3,
    /// It may be a Compound itself.
    pub shape: Shape,
}

/// `RigidBodyObject.collision_shape`. The round ones stand along Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[expect(missing_docs, reason = "the names are Blender's")]
pub enum CollisionShape {
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Cone,
    ConvexHull,
    Mesh,
    Compound,
}

/// `RigidBodyObject.mesh_source`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum MeshSource {
    /// Without modifiers.
    Base,
    /// With shape keys, and the deforming modifiers at the top of the stack.
    Deform,
    /// With all.
    Final,
}

/// A box along the object's axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3,
    /// Its highest.
    pub max: Vec3,
}

/// In the space of the objects that share it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    /// Of the first object that has it.
    pub name: String,
    /// All of them, loose ones too.
    #[serde(with = "packed")]
    pub vertices: Vec<Vec3>,
    /// Anticlockwise from outside. Empty if only Convex Hulls use the mesh.
    #[serde(with = "packed")]
    pub triangles: Vec<[u32; 3]>,
}

impl Body {
    /// Whether the simulation moves it at the first frame.
    pub fn is_dynamic(&self) -> bool {
        self.kind == BodyType::Active && self.enabled && !self.kinematic
    }

    /// Whether they share a collision collection.
    pub(crate) fn collides_with(&self, other: &Self) -> bool {
        self.collision_collections.iter().any(|each| other.collision_collections.contains(each))
    }
}

impl Bounds {
    /// From face to face.
    pub(crate) fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// From the lowest to the highest, which are opposite.
    pub fn corners(self) -> [Vec3; 8] {
        let is_high = |corner: usize| [1, 2, 4].map(|bit| corner & bit != 0).into();
        std::array::from_fn(|corner| Vec3::select(is_high(corner), self.max, self.min))
    }
}

impl Default for Body {
    fn default() -> Self {
        Self {
            name: String::new(),
            parent: None,
            placement: Placement::default(),
            scale: Vec3::ONE,
            shear: 0.0,
            kind: BodyType::Active,
            enabled: true,
            kinematic: false,
            shape: Shape::default(),
            mass: 1.0,
            friction: 0.5,
            restitution: 0.0,
            linear_damping: 0.04,
            angular_damping: 0.1,
            use_deactivation: false,
            use_start_deactivated: false,
            deactivate_linear_velocity: 0.4,
            deactivate_angular_velocity: 0.5,
            collision_collections: vec![0],
            lock_location: [false; 3],
            lock_rotation: [false; 3],
            keyed: Vec::new(),
            switches: Vec::new(),
            keys: None,
        }
    }
}

impl Default for Shape {
    /// A Box of one unit, since Blender's Convex Hull would need a mesh.
    fn default() -> Self {
        Self {
            collision_shape: CollisionShape::Box,
            object_type: "MESH".to_owned(),
            bound_box: Bounds { min: Vec3::splat(-0.5), max: Vec3::splat(0.5) },
            use_margin: false,
            collision_margin: 0.04,
            mesh_source: MeshSource::Deform,
            use_deform: false,
            mesh: None,
            modifiers_change_mesh: false,
            parts: Vec::new(),
        }
    }
}
