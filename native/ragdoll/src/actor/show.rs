//! A frame: the changes of state, and what the bones show.

use rigforge_plan::Pose;
use rigforge_rig::{Pose as BonePose, Result};

use super::bones::Picture;
use super::poses::{blend, eased, seen_from};
use super::{Actor, RagdollOrder, RagdollStatus, RagdollWish, RigidPose, State};
use crate::Tone;
use crate::runtime::{expect_count, per_second};

/// The time over which the bones follow the closing of the joints.
const CLOSING_S: f32 = 0.25;
/// Hips that move faster have been teleported. A short frame counts as one of 60 a second.
const TELEPORT_MPS: f32 = 60.0;

impl Actor {
    /// Takes the [posed bones](super::Model::posed_bones) as they are animated, and the bodies,
    /// which are read only while they are in the world.
    ///
    /// Unless it is animated, `locals` get each bone's place on its parent, or zeros for a bone that
    /// stays as it is. `orders` are filled at a start.
    pub fn show(
        &mut self,
        wish: &RagdollWish,
        frame_s: f32,
        (bones, locals): (&[BonePose], &mut [RigidPose]),
        (bodies, orders): (&[RigidPose], &mut [RagdollOrder]),
    ) -> Result<RagdollStatus> {
        wish.validate()?;
        per_second(frame_s)?;
        for (given, needed) in [
            ([bones.len(), locals.len()], self.scratch.bones.len()),
            ([bodies.len(), orders.len()], self.model.body_count()),
        ] {
            given.into_iter().try_for_each(|given| expect_count("poses", given, needed))?;
        }
        let status = self.frame(wish, frame_s, (bones, locals), (bodies, orders)).ok();
        let is_finite = |status: &RagdollStatus| {
            let has_started = status.flags & RagdollStatus::STARTED != 0;
            status.is_finite()
                && (self.state == State::Animated || locals.iter().all(RigidPose::is_finite))
                && (!has_started || orders.iter().all(RagdollOrder::is_finite))
        };
        status.filter(is_finite).map(Ok).unwrap_or_else(|| {
            locals.fill(RigidPose::default());
            orders.fill(RagdollOrder::default());
            self.break_down()
        })
    }

    fn frame(
        &mut self,
        wish: &RagdollWish,
        frame_s: f32,
        (bones, locals): (&[BonePose], &mut [RigidPose]),
        (bodies, orders): (&[RigidPose], &mut [RagdollOrder]),
    ) -> Result<RagdollStatus> {
        if wish.has(RagdollWish::RESET) {
            self.forget();
        }
        if !self.read_bones(bones, frame_s) || (self.is_simulated() && !self.read_bodies(bodies)) {
            return self.break_down();
        }
        self.in_state_s += frame_s;
        self.lag_s = (self.lag_s + frame_s).clamp(0.0, self.step_s);
        self.picture(wish);
        if self.frame_s == Some(0.0) {
            self.shown.age();
        }
        let has_started = self.follow(wish)?;
        if has_started {
            self.order_start(orders);
        }
        if self.state != State::Animated {
            let (shown, animated) = (&self.shown.now, &self.animated.now);
            let picture = Picture { shown, animated, rigidity: self.rigidity };
            self.model.bones.place(bones, &picture, &mut self.scratch.bones, locals);
        }
        self.status(if has_started { RagdollStatus::STARTED } else { 0 })
    }

    /// Whether the hips could be read.
    fn read_bones(&mut self, bones: &[BonePose], frame_s: f32) -> bool {
        let Some(hips) = self.model.bones.body(bones, 0) else { return false };
        let travel_m = hips.position.distance(self.animated.now[0].position);
        let follows_root = matches!(self.state, State::Animated | State::Powered);
        if follows_root && travel_m > TELEPORT_MPS * frame_s.max(1.0 / 60.0) {
            self.forget();
        }
        // A pause keeps the motion that led up to it.
        if frame_s > 0.0 {
            self.animated.age();
            self.shown.age();
        }
        let (now, parts) = (&mut self.animated.now, &self.model.profile.parts);
        now[0] = hips;
        for body in 1..now.len() {
            let parent = self.model.ragdoll.parent(body).unwrap_or(0);
            let hidden = || now[parent] * seen_from(parts[parent].bind, parts[body].bind);
            now[body] = self.model.bones.body(bones, body).unwrap_or_else(hidden);
        }
        match self.frame_s {
            None => {
                self.animated.age();
                self.frame_s = Some(0.0);
            }
            Some(_) if frame_s > 0.0 => self.frame_s = Some(frame_s),
            Some(_) => {}
        }
        true
    }

    /// Where the player sees each body.
    fn picture(&mut self, wish: &RagdollWish) {
        // Between the last two physics steps, as Unity's own interpolation has it.
        let stepped = if self.step_s > 0.0 { self.lag_s / self.step_s } else { 1.0 };
        let closed = eased(self.in_state_s, CLOSING_S);
        let risen = eased(self.in_state_s, wish.rise_s);
        for body in 0..self.shown.now.len() {
            let parent = self.model.ragdoll.parent(body);
            let on_parent = |pose: &dyn Fn(usize) -> Pose| {
                parent.map_or(pose(body), |parent| seen_from(pose(parent), pose(body)))
            };
            let above = parent.map(|parent| self.shown.now[parent]).unwrap_or_default();
            let animated = || on_parent(&|body| self.animated.now[body]);
            self.shown.now[body] = match self.state {
                State::Powered if body > 0 => {
                    // Only what physics adds is shown, so the animation neither lags nor steps.
                    let wanted = on_parent(&|body| self.guided.at(body, stepped)).rotation;
                    let real = on_parent(&|body| self.simulated.at(body, stepped)).rotation;
                    let given = Pose { rotation: wanted.conjugate() * real, ..Pose::default() };
                    above * animated() * given
                }
                State::Animated | State::Powered => self.animated.now[body],
                State::Limp => {
                    let position = self.offsets[body] * (1.0 - closed);
                    self.simulated.at(body, stepped) * Pose { position, ..Pose::default() }
                }
                State::Rising => {
                    above * blend(on_parent(&|body| self.lying[body]), animated(), risen)
                }
            };
        }
        self.rigidity = match self.state {
            State::Animated | State::Powered => 0.0,
            State::Limp => self.first_rigidity + (1.0 - self.first_rigidity) * closed,
            State::Rising => self.first_rigidity * (1.0 - risen),
        };
    }

    /// Goes to the state that is wished for. Returns whether the bodies start anew.
    fn follow(&mut self, wish: &RagdollWish) -> Result<bool> {
        let upright = if wish.has(RagdollWish::POWERED) { State::Powered } else { State::Animated };
        let next = match self.state {
            _ if wish.has(RagdollWish::LIMP) => State::Limp,
            State::Limp => State::Rising,
            State::Rising if self.in_state_s < wish.rise_s => State::Rising,
            _ => upright,
        };
        if next == self.state {
            return Ok(false);
        }
        self.enter(next);
        match next {
            State::Limp => self.start_limp()?,
            State::Powered => self.start_powered()?,
            State::Rising => self.lying.copy_from_slice(&self.shown.now),
            State::Animated => {}
        }
        Ok(self.is_simulated())
    }

    /// From the picture, with its joints closed and its motion kept.
    fn start_limp(&mut self) -> Result<()> {
        let (ragdoll, start) = (&self.model.ragdoll, &mut self.simulated);
        start.before.copy_from_slice(&self.shown.before);
        start.now.copy_from_slice(&self.shown.now);
        ragdoll.close_joints(&mut start.before)?;
        self.closing_m = ragdoll.close_joints(&mut start.now)?;
        for ((offset, &closed), &shown) in
            self.offsets.iter_mut().zip(&start.now).zip(&self.shown.now)
        {
            *offset = seen_from(closed, shown).position;
        }
        let frame_s = self.frame_s.unwrap_or(0.0);
        ragdoll.velocities(&start.before, &start.now, frame_s, &mut self.scratch.velocities)?;
        start.age();
        ragdoll.overlaps(&start.now, &mut self.ignored)
    }

    /// From the animation as it was at the time of the last physics step.
    fn start_powered(&mut self) -> Result<()> {
        let frame_s = self.frame_s.unwrap_or(0.0);
        self.foresee(-frame_s)?;
        self.guided.age();
        self.foresee(0.0)?;
        let (before, now) = (&self.guided.before, &self.guided.now);
        self.model.ragdoll.velocities(before, now, frame_s, &mut self.scratch.velocities)?;
        self.guided_velocities.copy_from_slice(&self.scratch.velocities);
        self.foresee(-self.lag_s)?;
        self.guided.age();
        self.simulated.stand_in(&self.guided.now);
        self.tones.fill(Tone::default());
        self.model.ragdoll.overlaps(&self.guided.now, &mut self.ignored)
    }

    fn order_start(&self, orders: &mut [RagdollOrder]) {
        for (body, order) in orders.iter_mut().enumerate() {
            let velocity = self.scratch.velocities[body];
            *order = RagdollOrder {
                ignored: self.ignored[body],
                pose: self.simulated.now[body].into(),
                linear_velocity: velocity.linear,
                angular_velocity: velocity.angular,
                ..RagdollOrder::default()
            };
        }
    }
}
