//! One character's ragdoll in a running game. The engine simulates; all else is decided here, and
//! nothing allocates.
//!
//! The bodies are objects of their own, free of the skeleton's scales and parents. [`Actor::show`]
//! puts the bones on them after the animation, and [`Actor::guide`] comes before each physics step.

mod bones;
mod finite;
mod guide;
mod model;
mod poses;
mod show;
mod types;

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use rigforge_plan::{Muscle, Pose, Velocity};
use rigforge_rig::Result;

pub use model::Model;
use poses::Motion;
pub use types::*;

use crate::runtime::invalid;
use crate::{Settling, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
enum State {
    Animated = RF_RAGDOLL_ANIMATED,
    Powered = RF_RAGDOLL_POWERED,
    Limp = RF_RAGDOLL_LIMP,
    Rising = RF_RAGDOLL_RISING,
}

/// One character's state.
#[derive(Clone, Debug)]
pub struct Actor {
    model: Arc<Model>,
    state: State,
    in_state_s: f32,
    /// The last two frames, as the animation had the bodies and as the player saw them.
    animated: Motion,
    shown: Motion,
    /// The time between those frames. `None` before the first.
    frame_s: Option<f32>,
    /// The last physics step, as it went and as the drives wanted it.
    simulated: Motion,
    guided: Motion,
    step_s: f32,
    /// The velocities of that guided step.
    guided_velocities: Vec<Velocity>,
    /// How far physics is behind the last frame. Negative once it has run on.
    lag_s: f32,
    /// In each body's space, where its bone was before the joints were closed.
    offsets: Vec<Vec3>,
    closing_m: f32,
    /// What a rise starts from.
    lying: Vec<Pose>,
    /// Of the riders: now, and when the state began.
    rigidity: f32,
    first_rigidity: f32,
    ignored: Vec<u64>,
    tones: Vec<Tone>,
    settling: Settling,
    is_asleep: bool,
    scratch: Scratch,
}

/// Kept so that no step allocates.
#[derive(Clone, Debug)]
struct Scratch {
    velocities: Vec<Velocity>,
    muscles: Vec<Muscle>,
    overlaps: Vec<u64>,
    bones: Vec<Affine3A>,
}

impl Actor {
    /// It starts animated.
    pub fn new(model: Arc<Model>) -> Self {
        let (bind, count) = (model.profile.bind_pose(), model.body_count());
        Self {
            state: State::Animated,
            in_state_s: 0.0,
            animated: Motion::still(&bind),
            shown: Motion::still(&bind),
            frame_s: None,
            simulated: Motion::still(&bind),
            guided: Motion::still(&bind),
            step_s: 0.0,
            guided_velocities: vec![Velocity::default(); count],
            lag_s: 0.0,
            offsets: vec![Vec3::ZERO; count],
            closing_m: 0.0,
            lying: bind,
            rigidity: 0.0,
            first_rigidity: 0.0,
            ignored: vec![0; count],
            tones: vec![Tone::default(); count - 1],
            settling: Settling::default(),
            is_asleep: false,
            scratch: Scratch {
                velocities: vec![Velocity::default(); count],
                muscles: vec![Muscle::default(); count - 1],
                overlaps: vec![0; count],
                bones: vec![Affine3A::IDENTITY; model.bones.nodes.len()],
            },
            model,
        }
    }

    /// What it was made from.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Takes note of a blow at a point of the picture. Returns the body to push, and where in its
    /// space. Powered, the hips are kinematic, so the next nearest body takes a blow on them.
    pub fn strike(&mut self, point: Vec3) -> Result<(usize, Vec3)> {
        if !point.is_finite() {
            return Err(invalid(format!("A ragdoll was hit at {point}"), "Pass a finite point"));
        }
        let (ragdoll, is_powered) = (&self.model.ragdoll, self.state == State::Powered);
        let struck = ragdoll.nearest_body(&self.shown.now, usize::from(is_powered), point);
        if is_powered {
            ragdoll.shock(struck.0, &mut self.tones)?;
        }
        self.wake();
        Ok(struck)
    }

    fn enter(&mut self, state: State) {
        (self.state, self.in_state_s, self.first_rigidity) = (state, 0.0, self.rigidity);
        self.wake();
    }

    fn wake(&mut self) {
        self.is_asleep = false;
        self.settling.wake();
    }

    fn is_simulated(&self) -> bool {
        matches!(self.state, State::Powered | State::Limp)
    }

    /// Whether physics has kept the bodies finite.
    fn read_bodies(&mut self, bodies: &[RigidPose]) -> bool {
        self.simulated.now.iter_mut().zip(bodies).for_each(|(now, &body)| *now = body.into());
        self.simulated.now.iter().all(Pose::is_valid)
    }

    fn forget(&mut self) {
        (self.frame_s, self.rigidity) = (None, 0.0);
        self.enter(State::Animated);
    }

    /// Numbers too large to work with are this ragdoll's trouble, and stop no other of its batch.
    fn break_down(&mut self) -> Result<RagdollStatus> {
        self.forget();
        self.closing_m = 0.0;
        self.status(RagdollStatus::BROKEN)
    }

    fn status(&self, events: u32) -> Result<RagdollStatus> {
        let mut status = RagdollStatus {
            state: self.state as u32,
            flags: events | if self.is_asleep { RagdollStatus::ASLEEP } else { 0 },
            closing_m: self.closing_m,
            ..RagdollStatus::default()
        };
        if self.state == State::Limp {
            let rise = self.model.ragdoll.rise(&self.shown.now)?;
            status.rise_root = rise.root.into();
            status.flags |= if rise.is_face_up { RagdollStatus::FACE_UP } else { 0 };
        }
        Ok(status)
    }

    /// The animation `ahead_s` after the last frame, with its joints closed, into `guided.now`.
    fn foresee(&mut self, ahead_s: f32) -> Result<()> {
        let frame_s = self.frame_s.filter(|&frame_s| frame_s > 0.0);
        let frames = frame_s.map_or(0.0, |frame_s| ahead_s / frame_s);
        for (body, pose) in self.guided.now.iter_mut().enumerate() {
            // Travel goes on through a long frame. A limb's swing does not.
            *pose = self.animated.at(body, 1.0 + frames.clamp(-1.0, 1.0));
        }
        self.guided.now[0].position = self.animated.at(0, 1.0 + frames).position;
        self.model.ragdoll.close_joints(&mut self.guided.now).map(drop)
    }
}

impl Default for RagdollWish {
    fn default() -> Self {
        let Settling { settle_speed_mps, settle_time_s, .. } = Settling::default();
        Self { flags: 0, rise_s: 0.5, settle_speed_mps, settle_time_s, strengths: [1.0; 5] }
    }
}

impl RagdollWish {
    /// Steps refuse what this refuses.
    pub fn validate(&self) -> Result<()> {
        let amounts = [self.rise_s, self.settle_speed_mps, self.settle_time_s];
        if self.flags & !(Self::LIMP | Self::POWERED | Self::RESET) == 0
            && amounts.iter().all(|amount| (0.0..f32::INFINITY).contains(amount))
            && self.strengths.iter().all(|strength| (0.0..=1.0).contains(strength))
        {
            return Ok(());
        }
        let cure = "Pass known flags, times and speeds of 0 or more, and strengths from 0 to 1";
        Err(invalid(format!("A ragdoll was given {self:?}"), cure))
    }

    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}
