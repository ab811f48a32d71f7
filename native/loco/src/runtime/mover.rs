//! The mover: from the velocity that the game wants to the one that the feet give.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3};

use super::{MoverInput, MoverOutput};
use crate::Profile;
use crate::maths::{bearing, from_plan, to_plan, towards, turned, turned_back};

/// How soon an obstacle shows in the gait. Less would follow the jitter of a physics step.
const NOTICE_S: f32 = 0.12;
/// A moving character stops below this share of the speed at which it starts.
const STOP_BELOW: f32 = 0.8;
/// How long the legs take to change from going forwards to going backwards.
const FLIP_S: f32 = 0.25;

/// One character's mover. Vectors are in the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mover {
    /// On its way to the wanted one.
    velocity: Vec3,
    /// The part of it that an obstacle has lately held back.
    blocked: Vec3,
    /// On the last frame: where the character stood, how it was told to move, and for how long.
    position: Vec3,
    played: Vec3,
    delta_s: f32,
    /// Where the feet went, to the right and ahead.
    course: Vec2,
    /// The blend's parameters on the last frame, and how much is left of a flip.
    parameters: Vec2,
    flipping_s: f32,
    is_moving: u32,
}

impl Mover {
    pub(super) fn step(&mut self, profile: &Profile, input: &MoverInput) -> MoverOutput {
        let (frame, tuning) = (&input.frame, &input.frame.tuning);
        let to_world = Affine3A::from(frame.root).matrix3;
        let to_model = to_world.inverse();
        let plan = |world: Vec3| to_plan(to_model * world, profile.ahead);
        let world = |plan: Vec2| to_world * from_plan(plan, profile.ahead);

        let own_share = 1.0 - frame.root_motion;
        let wanted = world(plan(input.wanted));
        self.velocity = match tuning.acceleration_mps2 {
            0.0 => wanted,
            most => self.velocity.move_towards(wanted, most * frame.delta_s),
        };
        // A climb or a fall holds nothing back.
        let moved = world(plan(frame.root.position - self.position));
        self.notice_obstacles(moved, frame.root_motion);
        let blocked = plan(self.blocked);
        let free = plan(self.velocity) - blocked;
        let walked = free.clamp_length_max(plan(self.velocity).length());

        let hysteresis = if self.is_moving == 0 { 1.0 } else { STOP_BELOW };
        let is_moving =
            walked.length() > hysteresis * tuning.idle_below * profile.map.speeds_mps[0];
        let walked = if is_moving { walked } else { Vec2::ZERO };
        let gait = profile.map.gait(walked, self.course);
        if is_moving && self.is_moving == 1 && profile.map.flips_between(self.course, gait.course) {
            self.flipping_s = FLIP_S;
        }
        self.course = gait.course;
        self.parameters = match self.flipping_s > frame.delta_s {
            true => self.parameters.lerp(gait.parameters, frame.delta_s / self.flipping_s),
            false => gait.parameters,
        };
        self.flipping_s = (self.flipping_s - frame.delta_s).max(0.0);

        let off_course = bearing(turned_back(walked.normalize_or(gait.course), gait.course));
        let most = tuning.steer_deg.to_radians();
        let steered = off_course.clamp(-most, most);
        let steer = if steered == 0.0 { Vec2::Y } else { towards(steered) };
        let stepped = turned(gait.velocity(input.phase, frame.delta_s), steer);
        // Pushing on is how the character learns that the obstacle has gone.
        let played = world(stepped + blocked) * own_share;
        self.is_moving = is_moving.into();
        (self.position, self.played) = (frame.root.position, played);
        self.delta_s = frame.delta_s;
        let phase = input.phase + gait.cycles_per_s * frame.delta_s;
        MoverOutput {
            played,
            velocity: world(turned(gait.course, steer)) * (walked.length() * own_share),
            off_course_deg: (off_course - steered).to_degrees(),
            speed: self.parameters.length(),
            right: self.parameters.x,
            forward: self.parameters.y,
            rate: gait.rate,
            phase: phase - phase.floor(),
            is_moving: self.is_moving,
        }
    }

    /// Compares the last frame's move with what came of it.
    fn notice_obstacles(&mut self, moved: Vec3, root_motion: f32) {
        if root_motion > 0.0 {
            self.blocked = Vec3::ZERO;
        } else if self.delta_s > 0.0 {
            let lost = self.played - moved / self.delta_s;
            // An obstacle takes no more than there is. Beyond that, the game moved the character.
            if lost.length() < 4.0 * self.played.length().max(self.velocity.length()) {
                self.blocked = self.blocked.lerp(lost, self.delta_s / (self.delta_s + NOTICE_S));
            }
        }
        // What holds back lies in the ball that has the velocity as its diameter.
        let half = 0.5 * self.velocity;
        self.blocked = half + (self.blocked - half).clamp_length_max(half.length());
    }
}

/// The demo: a velocity in model space that goes round a figure of eight, through every direction
/// and speed of the blend. A character with a 1D blend must be turned to face it.
pub fn figure_of_eight(profile: &Profile, time_s: f32) -> Vec3 {
    const LAP_S: f32 = 16.0;
    // The first zero of the Bessel function J0: a heading that swings this far closes the figure.
    const SWING_RAD: f32 = 2.404_826;
    let (speeds, lap) = (&profile.map.speeds_mps, TAU * time_s / LAP_S);
    // The pace swells over four laps, and the figure turns once in eight.
    let pace = 0.5 - 0.5 * libm::cosf(lap / 4.0);
    let speed = speeds[0] + (speeds[speeds.len() - 1] - speeds[0]) * pace;
    let heading = SWING_RAD * libm::sinf(lap) + lap / 8.0;
    from_plan(towards(heading), profile.ahead) * speed
}
