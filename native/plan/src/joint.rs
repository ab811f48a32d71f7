//! Unity's `ConfigurableJoint`, which can be each of its other joints, and can be driven.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A joint. The default is a new one in Unity: free in every way.
///
/// Its angles are those of the connected body as its own body sees it. So a body that is to turn
/// from `a` to `b` about [`Joint::axis`] needs the limits `-b` and `-a`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Joint {
    /// The body that carries the component.
    pub body: usize,
    /// `None` is the world.
    pub connected_body: Option<usize>,
    /// In the body's space.
    pub anchor: Vec3,
    /// In the connected body's space. `None` is wherever the anchor is at creation.
    pub connected_anchor: Option<Vec3>,
    /// The joint's X, in the body's space.
    pub axis: Vec3,
    /// Its Y, once made square to X.
    pub secondary_axis: Vec3,
    /// `xMotion`, `yMotion` and `zMotion`.
    pub linear_motion: [Motion; 3],
    /// `angularXMotion`, `angularYMotion` and `angularZMotion`.
    pub angular_motion: [Motion; 3],
    /// In metres. All limited axes share it, as one distance.
    pub linear_limit: Limit,
    /// Softens it.
    pub linear_limit_spring: Spring,
    /// The twist's lower end, in degrees.
    pub low_angular_x_limit: Limit,
    /// Its upper end.
    pub high_angular_x_limit: Limit,
    /// Softens both.
    pub angular_x_limit_spring: Spring,
    /// The swing about Y, either way, in degrees.
    pub angular_y_limit: Limit,
    /// The swing about Z. The two are the half axes of an ellipse.
    pub angular_z_limit: Limit,
    /// Softens both.
    pub angular_yz_limit_spring: Spring,
    /// For the linear drives.
    pub target_position: Vec3,
    /// Likewise.
    pub target_velocity: Vec3,
    /// `xDrive`, `yDrive` and `zDrive`.
    pub linear_drives: [Drive; 3],
    /// For the rotation drive.
    pub target_rotation: Quat,
    /// Likewise, in rad/s.
    pub target_angular_velocity: Vec3,
    /// `rotationDriveMode`, with the drives that it uses.
    pub rotation_drive: RotationDrive,
    /// With a value, `projectionMode` is on, and closes wider gaps by moving the bodies.
    pub projection_distance: Option<f32>,
    /// In degrees.
    pub projection_angle: f32,
    /// In newtons. `None` is infinity.
    pub break_force: Option<f32>,
    /// In N·m. `None` is infinity.
    pub break_torque: Option<f32>,
    /// Whether the two bodies collide.
    pub enable_collision: bool,
    /// Off, a joint that cannot be satisfied fails more gently.
    pub enable_preprocessing: bool,
}

impl Joint {
    /// The widest angle that Unity takes for a limit.
    pub const WIDEST_LIMIT_DEG: f32 = 177.0;
}

impl Default for Joint {
    fn default() -> Self {
        Self {
            body: 0,
            connected_body: None,
            anchor: Vec3::ZERO,
            connected_anchor: None,
            axis: Vec3::X,
            secondary_axis: Vec3::Y,
            linear_motion: [Motion::Free; 3],
            angular_motion: [Motion::Free; 3],
            linear_limit: Limit::default(),
            linear_limit_spring: Spring::default(),
            low_angular_x_limit: Limit::default(),
            high_angular_x_limit: Limit::default(),
            angular_x_limit_spring: Spring::default(),
            angular_y_limit: Limit::default(),
            angular_z_limit: Limit::default(),
            angular_yz_limit_spring: Spring::default(),
            target_position: Vec3::ZERO,
            target_velocity: Vec3::ZERO,
            linear_drives: [Drive::default(); 3],
            target_rotation: Quat::IDENTITY,
            target_angular_velocity: Vec3::ZERO,
            rotation_drive: RotationDrive::XAndYz { x: Drive::default(), yz: Drive::default() },
            projection_distance: None,
            projection_angle: 180.0,
            break_force: None,
            break_torque: None,
            enable_collision: false,
            enable_preprocessing: true,
        }
    }
}

/// `ConfigurableJointMotion`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    /// None.
    Locked,
    /// Within its limit.
    Limited,
    /// Any.
    Free,
}

/// `SoftJointLimit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limit {
    /// In metres or degrees.
    pub limit: f32,
    /// From 0 to 1.
    pub bounciness: f32,
    /// How far ahead the solver sees the limit coming. Zero leaves that to PhysX.
    pub contact_distance: f32,
}

/// `SoftJointLimitSpring`. With both at zero the limit is hard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spring {
    /// Per metre or radian.
    pub spring: f32,
    /// Per metre or radian a second.
    pub damper: f32,
}

/// `JointDrive`. The default does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drive {
    /// Towards the target's position.
    pub position_spring: f32,
    /// Towards its velocity.
    pub position_damper: f32,
    /// A force or torque. Zero turns the drive off.
    pub maximum_force: f32,
}

impl Default for Drive {
    fn default() -> Self {
        Self { position_spring: 0.0, position_damper: 0.0, maximum_force: f32::MAX }
    }
}

/// `RotationDriveMode`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "mode", rename_all = "snake_case")]
pub enum RotationDrive {
    /// Twist and swing apart.
    XAndYz {
        /// `angularXDrive`.
        x: Drive,
        /// `angularYZDrive`.
        yz: Drive,
    },
    /// `slerpDrive`, which needs all three angular axes unlocked.
    Slerp(Drive),
}
