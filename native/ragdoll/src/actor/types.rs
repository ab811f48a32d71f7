//! What an actor is told and what it answers, as it crosses the C ABI.

use glam::Vec3;

/// The Animator has the bones, and the bodies are out of the world.
pub const RF_RAGDOLL_ANIMATED: u32 = 0;
/// The hips follow the animation, and drives make the other bodies do so, without gravity.
pub const RF_RAGDOLL_POWERED: u32 = 1;
/// Physics has the bodies, and the bones follow them.
pub const RF_RAGDOLL_LIMP: u32 = 2;
/// The bodies are out of the world, and the bones blend from where they lay to the animation.
pub const RF_RAGDOLL_RISING: u32 = 3;

/// A place and a turn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RigidPose {
    /// Its origin.
    pub position: Vec3,
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
}

/// What the game wants of one ragdoll.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RagdollWish {
    /// Any of the constants of this struct.
    pub flags: u32,
    /// How long the blend back to the animation takes.
    pub rise_s: f32,
    /// A limp body sleeps once its bodies' median speed is below this. 0 never sleeps.
    pub settle_speed_mps: f32,
    /// For this long. 0 never sleeps.
    pub settle_time_s: f32,
    /// From 0 to 1, when powered: trunk, left arm, right arm, left leg, right leg.
    pub strengths: [f32; 5],
}

impl RagdollWish {
    /// To be limp. Without it, a limp body rises.
    pub const LIMP: u32 = 1;
    /// To be powered while it is neither limp nor rising.
    pub const POWERED: u32 = 2;
    /// To forget all motion and start afresh from the animation, as after a teleport.
    pub const RESET: u32 = 4;
}

/// How one ragdoll stands after a step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RagdollStatus {
    /// `RF_RAGDOLL_ANIMATED`, `_POWERED`, `_LIMP` or `_RISING`.
    pub state: u32,
    /// Any of the constants of this struct.
    pub flags: u32,
    /// The farthest that closing the joints moved a body when it last went limp.
    pub closing_m: f32,
    /// While limp: where to put the model's root for getting up.
    pub rise_root: RigidPose,
}

impl RagdollStatus {
    /// Put the bodies into the world now, with the poses and velocities of their orders.
    pub const STARTED: u32 = 1;
    /// Put the bodies to sleep now.
    pub const SETTLED: u32 = 2;
    /// They have not moved since.
    pub const ASLEEP: u32 = 4;
    /// While limp: its belly is turned to the sky.
    pub const FACE_UP: u32 = 8;
    /// A pose was NaN or vast, or the hips were scaled to nothing. It is animated again.
    pub const BROKEN: u32 = 16;
}

/// What to do with one body and the joint that it hangs by. All is in world space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RagdollOrder {
    /// Bit `b` is set while it must pass through the earlier body `b`, beside the plan's pairs.
    pub ignored: u64,
    /// At a start, where it is put. Powered, where the hips must be after the step.
    pub pose: RigidPose,
    /// Of its centre of mass, in m/s: to set at a start, and to add before a powered step.
    pub linear_velocity: Vec3,
    /// Likewise, in rad/s.
    pub angular_velocity: Vec3,
    /// Powered: the joint's `targetRotation`.
    pub target_rotation: [f32; 4],
    /// Powered: of its `slerpDrive`, whose force has no limit.
    pub spring: f32,
    /// Likewise.
    pub damper: f32,
    /// Powered: the share of gravity to give it. The animation shows the rest already.
    pub gravity: f32,
}

/// One joint in one pose, with the signs of the joint's own limits.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointReading {
    /// About the joint's axis.
    pub twist_deg: f32,
    /// About its secondary axis.
    pub swing_y_deg: f32,
    /// About the third.
    pub swing_z_deg: f32,
    /// The turn that would bring it inside its limits. Zero if it is.
    pub outside_deg: f32,
}
