//! The plain data that goes into a step and comes out of it. The C ABI has the same layouts.

use glam::Vec3;
pub use rigforge_rig::Pose;

/// The index of a clip that the profile does not have, and the clip of a swing that was
/// switched on by hand.
pub const NO_CLIP: u32 = u32::MAX;

/// Nothing stopped the swing.
pub const BLOCK_NONE: u32 = 0;
/// A part of the level did.
pub const BLOCK_WALL: u32 = 1;
/// A shield did.
pub const BLOCK_SHIELD: u32 = 2;
/// Another live weapon did.
pub const BLOCK_BLADE: u32 = 3;

/// A character or a plain shape in one world. It goes stale when the actor is removed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId {
    /// Used again after a removal.
    pub index: u32,
    /// Tells one user of an index from the next. Never 0 in a real id.
    pub generation: u32,
}

impl ActorId {
    /// Stands for one of an engine's objects.
    pub(super) fn of_key(key: u32) -> Self {
        Self { index: key, generation: 0 }
    }
}

/// A clip that an actor is playing on this frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayingClip {
    /// Index into the profile's clips, or [`NO_CLIP`].
    pub clip: u32,
    /// At the end of the frame. A looping clip's time may be wrapped or keep counting.
    pub time_s: f32,
    /// Clip seconds per second; negative backwards. It tells playing on from a restart or a seek.
    pub speed: f32,
    /// From 0 to 1: its weight in its layer times the layer's own.
    pub weight: f32,
    /// A higher layer covers the lower ones by the sum of its weights.
    pub layer: u32,
    /// The bones that it moves: 0 for all, or what [`World::add_mask`](super::World::add_mask) gave.
    pub mask: u32,
    /// [`PlayingClip::LOOPING`], or 0.
    pub flags: u32,
}

impl PlayingClip {
    /// The clip starts again at its end, and each pass through a window is a swing of its own.
    pub const LOOPING: u32 = 1;

    /// A clip on the base layer, played once, at full weight and normal speed.
    pub fn new(clip: u32, time_s: f32) -> Self {
        Self { clip, time_s, speed: 1.0, weight: 1.0, layer: 0, mask: 0, flags: 0 }
    }
}

/// One actor on one frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActorFrame {
    /// Who it is.
    pub actor: ActorId,
    /// Where its poses begin in [`Frame::poses`]: its root, then its model's posed bones.
    pub first_pose: u32,
    /// Where its clips begin in [`Frame::clips`].
    pub first_clip: u32,
    /// How many clips it plays.
    pub clip_count: u32,
    /// Any of [`ActorFrame::INVULNERABLE`], [`ActorFrame::TELEPORTED`] and
    /// [`ActorFrame::CLASHES`].
    pub flags: u32,
    /// Actors of one team spare each other. 0 is no team.
    pub team: u32,
    /// A bit for each layer that it is on.
    pub layers: u32,
    /// A bit for each layer that its strikers hit.
    pub hits_layers: u32,
    /// A bit for each striker that is live whatever the clips say. Setting a bit starts a swing.
    pub strikers_on: u32,
    /// A bit for each striker that is not live whatever the clips say. It beats `strikers_on`.
    pub strikers_off: u32,
    /// After how long a swing may hit the same target again. 0 is never.
    pub rehit_s: f32,
}

impl ActorFrame {
    /// Takes no hit, and does not use up a swing's hit on it.
    pub const INVULNERABLE: u32 = 1;
    /// Jumped to where it is, so nothing is hit on the way.
    pub const TELEPORTED: u32 = 2;
    /// Its live weapons stop, and are stopped by, those of other teams' actors that have this flag.
    pub const CLASHES: u32 = 4;

    /// An actor with no team and no clips, on the first layer, that hits all layers.
    pub fn new(actor: ActorId, first_pose: u32) -> Self {
        Self {
            actor,
            first_pose,
            first_clip: 0,
            clip_count: 0,
            flags: 0,
            team: 0,
            layers: 1,
            hits_layers: u32::MAX,
            strikers_on: 0,
            strikers_off: 0,
            rehit_s: 0.0,
        }
    }
}

/// Everything that one step takes. An actor that is left out is switched off: it deals and takes
/// nothing, and comes back with no history.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// Since the last step. 0 in a hit-stop.
    pub dt_s: f32,
    /// In any order, each at most once.
    pub actors: &'a [ActorFrame],
    /// In world space, at the end of the frame.
    pub poses: &'a [Pose],
    /// Additive clips are left out: the correction to the poses seen stands in for them.
    pub clips: &'a [PlayingClip],
}

/// A striker's first touch of a target.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Unique in the world, and shared by all hits of one swing.
    pub swing: u64,
    /// Whose striker it is.
    pub attacker: ActorId,
    /// What it touched. For an engine's object, the touch's key with a generation of 0.
    pub target: ActorId,
    /// Index into the attacker's strikers.
    pub striker: u32,
    /// Index into the target's hurtboxes; 0 for a plain shape. For an engine's object, the index
    /// of the touch; in a clash, of the other's striker.
    pub hurtbox: u32,
    /// The clip whose window is open, or [`NO_CLIP`].
    pub clip: u32,
    /// That clip's time at the touch.
    pub clip_time_s: f32,
    /// From the start of the frame.
    pub time_s: f32,
    /// The same as a share of the frame, which orders hits even when no time passes.
    pub fraction: f32,
    /// On the target's surface.
    pub point: Vec3,
    /// Out of the target, towards the striker.
    pub normal: Vec3,
    /// Of the striker where it touches, in metres per second. Zero when no time passes.
    pub velocity: Vec3,
    /// The striker's bone at the touch.
    pub striker_pose: Pose,
    /// [`BLOCK_NONE`], or what stopped the swing here. A stopped swing hits nothing more.
    pub block: u32,
}

/// The way of one live striker through a frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// The swing that it belongs to.
    pub swing: u64,
    /// Whose striker it is.
    pub attacker: ActorId,
    /// Index into the attacker's strikers.
    pub striker: u32,
    /// The clip whose window is open, or [`NO_CLIP`].
    pub clip: u32,
    /// Where its probes begin. They are in order of time.
    pub first_probe: u32,
    /// How many it has.
    pub probe_count: u32,
    /// Of a box along the world's axes that holds them all.
    pub center: Vec3,
    /// Half that box's size.
    pub half_extents: Vec3,
}

/// One capsule of a striker at one moment, for an engine's overlap query. The next is at most a
/// radius or 5 mm on.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    /// The centre of one cap, in the world.
    pub a: Vec3,
    /// The centre of the other.
    pub b: Vec3,
    /// In metres.
    pub radius: f32,
    /// The moment, as a share of the frame.
    pub fraction: f32,
    /// How its faster end moved since the probe before.
    pub travel: Vec3,
}

/// An engine's object that a probe overlaps.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Index into the frame's probes.
    pub probe: u32,
    /// The caller's number for the object. A swing hits each number once.
    pub key: u32,
    /// [`BLOCK_NONE`], or as what the object stops the swing.
    pub block: u32,
    /// On the object's surface.
    pub point: Vec3,
    /// Out of the object.
    pub normal: Vec3,
}

/// Which actors a query sees.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    /// Usually the one who asks. The default id ignores nobody.
    pub ignore: ActorId,
    /// Actors of this team are spared. 0 is no team.
    pub team: u32,
    /// A bit for each layer to look at.
    pub layers: u32,
    /// [`Filter::SEES_INVULNERABLE`], or 0.
    pub flags: u32,
}

impl Filter {
    /// Finds invulnerable actors too, as a lock-on or a line of sight would.
    pub const SEES_INVULNERABLE: u32 = 1;

    #[inline]
    pub(super) fn of_attacker(attacker: &ActorFrame) -> Self {
        Self { ignore: attacker.actor, team: attacker.team, layers: attacker.hits_layers, flags: 0 }
    }

    #[inline]
    pub(super) fn admits(&self, target: &ActorFrame) -> bool {
        target.actor != self.ignore
            && target.layers & self.layers != 0
            && (self.team == 0 || target.team != self.team)
            && (target.flags & ActorFrame::INVULNERABLE == 0
                || self.flags & Self::SEES_INVULNERABLE != 0)
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self { ignore: ActorId::default(), team: 0, layers: u32::MAX, flags: 0 }
    }
}

/// What a query found on one actor.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QueryHit {
    /// Who it is.
    pub target: ActorId,
    /// The hurtbox touched first, or the most deeply where several overlap from the start.
    pub hurtbox: u32,
    /// How far the ray or capsule had gone. 0 for an overlap.
    pub distance_m: f32,
    /// On the target's surface.
    pub point: Vec3,
    /// Out of the target.
    pub normal: Vec3,
}

/// A target that is no character, in the space of its one pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A capsule, or a sphere.
    Capsule(rigforge_rig::Capsule),
    /// A box along the pose's axes.
    Box {
        /// Its centre.
        center: Vec3,
        /// Half its size along each axis.
        half_extents: Vec3,
    },
}

impl Shape {
    /// A sphere around the pose's origin.
    pub fn sphere(radius: f32) -> Self {
        Self::Capsule(rigforge_rig::Capsule { radius, ..Default::default() })
    }
}

/// What holds for a whole world.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldSettings {
    /// A root that moves faster than this, and farther than `teleport_distance_m` in one frame,
    /// has teleported. Raise it for targets as fast as arrows.
    pub teleport_speed_mps: f32,
    /// Keeps short frames and hit-stops from turning a nudge into a teleport.
    pub teleport_distance_m: f32,
    /// An attack that is neither fading in nor out is live from this weight on.
    pub min_weight: f32,
    /// 1 sweeps on the caller's thread. More start a pool: measure whether that pays.
    pub threads: u32,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { teleport_speed_mps: 50.0, teleport_distance_m: 1.0, min_weight: 0.5, threads: 1 }
    }
}
