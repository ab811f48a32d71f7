//! A GameObject with its Rigidbody and colliders.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::Pose;

/// One rigid thing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Of its bone or object. For people; it need not be unique.
    pub name: String,
    /// In the plan's space.
    pub pose: Pose,
    /// How it moves.
    pub rigidbody: Rigidbody,
    /// Each goes on a child object of its own, since Unity cannot turn a collider.
    pub colliders: Vec<Collider>,
    /// Of all its colliders.
    pub material: Material,
}

/// Unity's `Rigidbody`, with its defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rigidbody {
    /// In kilograms.
    pub mass: f32,
    /// In the body's space.
    pub center_of_mass: Vec3,
    /// The principal moments, in kg·m².
    pub inertia_tensor: Vec3,
    /// From the principal axes to the body's.
    pub inertia_tensor_rotation: Quat,
    /// Per second.
    pub linear_damping: f32,
    /// Per second.
    pub angular_damping: f32,
    /// Whether it falls.
    pub use_gravity: bool,
    /// Whether only scripts move it.
    pub is_kinematic: bool,
    /// Whether `collisionDetectionMode` is `ContinuousSpeculative` instead of `Discrete`.
    pub speculative_contacts: bool,
    /// Of `constraints`: along the world's axes.
    pub freeze_position: [bool; 3],
    /// Of `constraints`: about the principal axes.
    pub freeze_rotation: [bool; 3],
    /// In rad/s. No prefab saves it, nor the fields below.
    pub max_angular_velocity: f32,
    /// How fast an overlap may be pushed apart, in m/s.
    pub max_depenetration_velocity: f32,
    /// `None` leaves the project's.
    pub solver_iterations: Option<u32>,
    /// Likewise.
    pub solver_velocity_iterations: Option<u32>,
}

impl Default for Rigidbody {
    fn default() -> Self {
        Self {
            mass: 1.0,
            center_of_mass: Vec3::ZERO,
            inertia_tensor: Vec3::ONE,
            inertia_tensor_rotation: Quat::IDENTITY,
            linear_damping: 0.0,
            angular_damping: 0.05,
            use_gravity: true,
            is_kinematic: false,
            speculative_contacts: false,
            freeze_position: [false; 3],
            freeze_rotation: [false; 3],
            max_angular_velocity: 50.0,
            max_depenetration_velocity: 10.0,
            solver_iterations: None,
            solver_velocity_iterations: None,
        }
    }
}

/// A shape on a body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collider {
    /// Of the shape's centre, in the body's space.
    pub pose: Pose,
    /// Its kind and size.
    pub shape: Shape,
}

/// Unity's colliders, in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Shape {
    /// `BoxCollider`.
    Box {
        /// From face to face.
        size: Vec3,
    },
    /// `SphereCollider`.
    Sphere {
        /// Greater than zero.
        radius: f32,
    },
    /// `CapsuleCollider` along Y.
    Capsule {
        /// Greater than zero.
        radius: f32,
        /// From tip to tip, so at least twice the radius.
        height: f32,
    },
    /// `MeshCollider`, with the default cooking options.
    Mesh {
        /// Among the plan's meshes.
        mesh: usize,
        /// Only a kinematic body may have one that is not.
        convex: bool,
    },
}

/// Unity's `PhysicsMaterial`. The default is what a collider without one has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Material {
    /// At rest.
    pub static_friction: f32,
    /// While sliding.
    pub dynamic_friction: f32,
    /// From 0 to 1.
    pub bounciness: f32,
    /// How two frictions become one.
    pub friction_combine: Combine,
    /// How two bouncinesses do.
    pub bounce_combine: Combine,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            static_friction: 0.6,
            dynamic_friction: 0.6,
            bounciness: 0.0,
            friction_combine: Combine::Average,
            bounce_combine: Combine::Average,
        }
    }
}

/// Unity's `PhysicsMaterialCombine`. Of two that differ, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Combine {
    /// The mean.
    Average,
    /// The smaller.
    Minimum,
    /// The product.
    Multiply,
    /// The larger.
    Maximum,
}
