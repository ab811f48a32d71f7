//! The plain data that goes into a step and comes out of it. The C ABI has the same layouts.

use glam::Vec3;
use rigforge_rig::Pose;

use crate::profile::MAX_LEGS;
use crate::settings::Tuning;

pub(super) const FASTEST_MPS: f32 = 10_000.0;
const LONGEST_FRAME_S: f32 = 3600.0;

/// Whether a pose is finite, within reason, and can be inverted.
#[inline]
pub(crate) fn is_sound(pose: &Pose) -> bool {
    let Pose { x_axis, y_axis, z_axis, position } = *pose;
    let size = x_axis.abs() + y_axis.abs() + z_axis.abs() + position.abs();
    size.element_sum() < 1e8 && x_axis.cross(y_axis).dot(z_axis).abs() > 1e-18
}

/// What mover and lock both need to know of a character on this frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Index into the profiles.
    pub profile: u32,
    /// By the character's own clock. 0 holds everything as it is.
    pub delta_s: f32,
    /// From model space to the world, or to the platform that the character rides.
    pub root: Pose,
    /// From 0 to 1: the weight of states that move the character themselves, such as a lunge.
    pub root_motion: f32,
    /// Usually the profile's.
    pub tuning: Tuning,
}

impl Frame {
    pub(super) fn is_sound(&self) -> bool {
        (0.0..=LONGEST_FRAME_S).contains(&self.delta_s)
            && (0.0..=1.0).contains(&self.root_motion)
            && is_sound(&self.root)
            && !is_flat(&self.root)
    }
}

/// Whether a velocity could overflow on its way through the pose's inverse.
fn is_flat(&Pose { x_axis, y_axis, z_axis, .. }: &Pose) -> bool {
    let size_squared = x_axis.length_squared() + y_axis.length_squared() + z_axis.length_squared();
    x_axis.cross(y_axis).dot(z_axis).abs() < 1e-9 * size_squared
}

/// What a mover is asked.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoverInput {
    /// With the root as it stands before this frame's move.
    pub frame: Frame,
    /// A velocity in the world. What is not level for the character is ignored.
    pub wanted: Vec3,
    /// The blend's normalised time before this frame. It may keep counting past 1.
    pub phase: f32,
}

/// What to play and how to move.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoverOutput {
    /// The velocity to move at on this frame, in the world. It changes through a step.
    pub played: Vec3,
    /// Its mean over a stride, less what an obstacle holds back: the lock's velocity.
    pub velocity: Vec3,
    /// How far right of that the wanted velocity points. Turning the character by this closes
    /// a gap in the blend.
    pub off_course_deg: f32,
    /// The parameter of a 1D blend.
    pub speed: f32,
    /// The first parameter of a 2D blend.
    pub right: f32,
    /// The second.
    pub forward: f32,
    /// The blend state's speed.
    pub rate: f32,
    /// Where the phase will be after this frame, from 0 to 1, for a player that has no clock.
    pub phase: f32,
    /// 1 to play the blend, 0 to play the standing clip.
    pub is_moving: u32,
}

/// The ground under a foot, in the world: what a ray from above hit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ground {
    /// Any point on it.
    pub point: Vec3,
    /// Zero where nothing was hit: the foot then has the character's own floor.
    pub normal: Vec3,
}

/// What a lock is told.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LockInput {
    /// With the root as it stands after this frame's move.
    pub frame: Frame,
    /// [`MoverOutput::velocity`], or the steady velocity of a character moved in another way.
    pub velocity: Vec3,
    /// In the order of the profile's legs.
    pub ground: [Ground; MAX_LEGS],
}

/// What the feet did.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LockOutput {
    /// The footsteps: bit N is set on the frame on which leg N's foot lands.
    pub landed: u32,
    /// Bit N is set while that foot is pinned.
    pub pinned: u32,
    /// Each sole's lowest point in the world: where a footstep is, and where to probe the ground.
    pub soles: [Vec3; MAX_LEGS],
}
