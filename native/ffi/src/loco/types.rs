//! The plain data of a Loco frame. It is apart from the runtime's own, which is free to change.

use glam::Vec3;
use rigforge_rig::Pose;

/// A character in a Loco world. Never 0, and never given out twice by that world.
pub type LocoId = u32;

/// In a frame's flags: this step forgets the character's past, as when it leaves a pool.
pub const RF_LOCO_RESTART: u32 = 1;
/// In a frame's flags: the mover walks a figure of eight, whatever is wanted.
pub const RF_LOCO_DEMO: u32 = 2;

/// In a move's or a foot's flags: a number of this character is NaN or out of range. It stands
/// still and keeps its pose, and the other characters are stepped as usual.
pub const RF_LOCO_REFUSED: u32 = 1;
/// In a move's flags: play the blend, and not the standing clip.
pub const RF_LOCO_MOVING: u32 = 2;
/// In a foot's flags: it landed on this frame, which is a footstep.
pub const RF_LOCO_LANDED: u32 = 4;
/// In a foot's flags: the lock holds it.
pub const RF_LOCO_PINNED: u32 = 8;

/// How mover and lock behave. It may change on any frame. A profile's description has its own.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoTuning {
    /// How fast the velocity may change. 0 is at once.
    pub acceleration_mps2: f32,
    /// The character stands below this share of the slowest stride's speed.
    pub idle_below: f32,
    /// Where the feet cannot go the wanted way, it is moved up to this far from theirs.
    pub steer_deg: f32,
    /// The lock lets go of a foot this share of the leg's length from its animated place.
    pub lock_reach: f32,
    /// The lock turns a foot no further than this.
    pub lock_twist_deg: f32,
    /// About how long a foot takes to return to its animated place.
    pub lock_release_s: f32,
}

/// What mover and lock both need to know of a character.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoFrame {
    /// Which one.
    pub character: LocoId,
    /// `RF_LOCO_RESTART` and `RF_LOCO_DEMO`.
    pub flags: u32,
    /// By the character's own clock. 0 holds everything as it is.
    pub dt_s: f32,
    /// From 0 to 1: the weight of animation that moves the character itself, such as a lunge.
    pub root_motion: f32,
    /// In the world, or on the platform that it rides. All vectors of a step are in that space.
    pub root: Pose,
    /// Usually the profile's.
    pub tuning: LocoTuning,
}

/// What a mover is asked.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoWish {
    /// With the root as it stands before this frame's move.
    pub frame: LocoFrame,
    /// The wanted velocity. What is not level for the character is ignored.
    pub velocity: Vec3,
    /// The blend's normalised time before this frame. It may keep counting past 1.
    pub phase: f32,
}

/// What to play and how to move.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LocoMove {
    /// The velocity to move at on this frame. It changes through a step.
    pub played: Vec3,
    /// Its mean over a stride, less what an obstacle holds back: the lock's velocity.
    pub steady: Vec3,
    /// The wish's velocity, or the demo's.
    pub wanted: Vec3,
    /// How far right of `steady` the wanted velocity points, in a gap of the blend.
    pub off_course_deg: f32,
    /// The parameter of a 1D blend.
    pub speed: f32,
    /// The first parameter of a 2D blend.
    pub right: f32,
    /// The second.
    pub forward: f32,
    /// The speed at which the blend is played.
    pub rate: f32,
    /// Where the phase will be after this frame, from 0 to 1, for a player that has no clock.
    pub phase: f32,
    /// `RF_LOCO_MOVING` and `RF_LOCO_REFUSED`.
    pub flags: u32,
}

/// What a lock is told.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoStance {
    /// With the root as it stands after this frame's move.
    pub frame: LocoFrame,
    /// The move's `steady`, or the velocity of a character that is moved in another way.
    pub velocity: Vec3,
}

/// The ground under a foot, going in, and what the foot did, coming out.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LocoFoot {
    /// Any point on the ground.
    pub ground_point: Vec3,
    /// Zero where none was found: the foot then has the character's own floor.
    pub ground_normal: Vec3,
    /// The sole's lowest point: where a footstep is, and where to look for ground next.
    pub sole: Vec3,
    /// `RF_LOCO_LANDED`, `RF_LOCO_PINNED` and `RF_LOCO_REFUSED`.
    pub flags: u32,
}
