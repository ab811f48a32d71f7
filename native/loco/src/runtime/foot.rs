//! Where one foot is to be. Its sole's lowest point is kept still in the world, whichever point
//! that is, so the foot rolls from heel to toe as it was animated. All is in model space.

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

use super::Pose;
use crate::maths::{level, origin, ramp};
use crate::profile::{Leg, SoleBones};
use crate::settings::Tuning;

/// The grip is whole below the first height and gone above the second.
const GRIP_HEIGHTS_M: [f32; 2] = [0.021, 0.032];
/// It is whole on a foot that goes back at this share of the body's speed, and gone from one that
/// does not go back.
const GRIP_SPEED: f32 = 0.55;
/// The grip closes over this share of a stance, since a heel that is stopped in one frame pops.
const TAKES_HOLD: f32 = 0.08;
/// A foot that has just lifted returns this many times more slowly, on top of the usual.
const LINGERS: f32 = 2.0;
/// Standing, a foot is let go at this share of the usual reach, or it would stay astray.
const STANDING_REACH: f32 = 0.3;
/// A landing is a footstep after this long off the ground.
const SHORTEST_SWING_S: f32 = 0.1;
/// How fast a foot follows the ground: in leg lengths a second on top of the body's speed, and
/// in radians a second.
const CLIMB: f32 = 3.0;
const TILT: f32 = 4.0;
/// In leg lengths: the least jump of the ground that is a stair, and the most that a foot follows.
const RISER: f32 = 0.05;
const MOST_LIFT: f32 = 0.6;

/// What all feet of a character share on a frame.
pub(super) struct Moment {
    pub(super) delta_s: f32,
    /// From the last frame's model space to this one's.
    pub(super) carry: Affine3A,
    /// False after a teleport or a long frame, and under root motion.
    pub(super) may_hold: bool,
    /// Of unit length, or zero while the character stands.
    pub(super) way: Vec3,
    /// How far it goes that way on this frame. Never 0.
    pub(super) advance_m: f32,
    pub(super) floor_m: f32,
    pub(super) tuning: Tuning,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Foot {
    /// The sole's bones as animated on the last frame.
    animated: [Pose; 3],
    /// Level, from the animated ankle.
    offset: Vec3,
    offset_rate: Vec3,
    /// About the vertical through the ankle, in radians.
    twist: f32,
    twist_rate: f32,
    /// The ground: its height above the floor at the ankle, and its normal less straight up.
    pub(super) lift: f32,
    lean: Vec3,
    /// The height that `lift` is on its way to.
    ground: f32,
    /// The animated sole's lowest point.
    pub(super) tread: Vec3,
    swing_s: f32,
    /// From 0 to 1.
    grip: f32,
    /// How far the body has gone over the held foot in this stance, and in the one before.
    stance_m: f32,
    last_stance_m: f32,
    /// 1 from passing a limit until the foot has lifted or is back in its place.
    is_let_go: u32,
}

/// A foot's place on one frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Placing {
    /// Moves the animated foot there.
    pub(super) correction: Affine3A,
    /// The part of it that the foot is on its way back from.
    pub(super) slack: Vec3,
    pub(super) is_pinned: bool,
    pub(super) has_landed: bool,
}

impl Foot {
    pub(super) fn start(&mut self, bones: &SoleBones) {
        *self = Self { animated: bones.map(Pose::from), ..Self::default() };
    }

    /// `ground` is a point and an upward unit normal.
    #[inline]
    pub(super) fn step(
        &mut self,
        leg: &Leg,
        length_m: f32,
        bones: &SoleBones,
        ground: Option<(Vec3, Vec3)>,
        moment: &Moment,
    ) -> Placing {
        let (delta_s, ankle) = (moment.delta_s, origin(&bones[0]));
        let [foot, toe, shin] = self.animated;
        let before: SoleBones = [foot.into(), toe.into(), shin.into()];
        let [from, to] = leg.tread(&before, bones);
        (self.animated, self.tread) = ([bones[0].into(), bones[1].into(), bones[2].into()], to);
        if delta_s == 0.0 {
            return Placing { correction: self.correction(ankle, moment), ..Placing::default() };
        }
        let was = self.correction(origin(&before[0]), moment).transform_point3(from);
        let pin = moment.carry.transform_point3(was);
        self.follow_ground(ground, ankle, length_m, moment);

        let touch = touch(from, to, moment);
        let has_landed = touch > 0.5 && self.swing_s >= SHORTEST_SWING_S;
        self.swing_s = if touch > 0.5 { 0.0 } else { self.swing_s + delta_s };
        let grip = if self.is_let_go == 0 && moment.may_hold { touch } else { 0.0 };
        let grip = self.close_grip(grip, moment);

        // Each rate is a blend of what keeps the foot still and what eases it home, so neither
        // taking hold nor letting go is sudden.
        let spring = Spring::new(self.settle_s(moment), delta_s);
        let most_twist = moment.tuning.lock_twist_deg.to_radians();
        let held = self.twist
            - yaw_between(&(moment.carry.matrix3 * before[0].matrix3), &bones[0].matrix3);
        let eased = spring.next(self.twist, self.twist_rate);
        let twist = eased + (held - eased) * grip;
        let is_wrung = twist.abs() > most_twist && moment.way == Vec3::ZERO;
        let twist = twist.clamp(-most_twist, most_twist);
        (self.twist_rate, self.twist) = ((twist - self.twist) / delta_s, twist);

        let mut correction = self.correction(ankle, moment);
        let held = self.offset + level(pin - correction.transform_point3(to));
        let share = if moment.way == Vec3::ZERO { STANDING_REACH } else { 1.0 };
        let reach_m = moment.tuning.lock_reach * length_m;
        let offset = spring.next(self.offset, self.offset_rate).lerp(held, grip);
        let is_past = is_wrung || offset.length() > share * reach_m;
        let offset = offset.clamp_length_max(1.2 * reach_m);
        correction.translation += Vec3A::from(offset - self.offset);
        (self.offset_rate, self.offset) = ((offset - self.offset) / delta_s, offset);

        let is_home = offset.length() < 0.02 * length_m && twist.abs() < 0.1 * most_twist;
        if touch == 0.0 || is_home {
            self.is_let_go = 0;
        } else if is_past {
            self.is_let_go = 1;
        }
        Placing { correction, slack: offset * (1.0 - grip), is_pinned: grip == 1.0, has_landed }
    }

    /// Takes on what the leg could not reach, so that the foot does not spring back there later.
    pub(super) fn fall_short(&mut self, by: Vec3) {
        self.offset += level(by);
    }

    /// A foot is at its briskest as it pushes off, so it catches up later in its swing.
    fn settle_s(&self, moment: &Moment) -> f32 {
        let usual_s = moment.tuning.lock_release_s;
        match moment.way != Vec3::ZERO && moment.may_hold && self.is_let_go == 0 {
            true => usual_s * (1.0 + LINGERS * ramp(self.swing_s, usual_s, 0.0)),
            false => usual_s,
        }
    }

    /// The grip on this frame, on its way up to `wanted`.
    fn close_grip(&mut self, wanted: f32, moment: &Moment) -> f32 {
        if self.grip == 0.0 && self.swing_s >= SHORTEST_SWING_S && self.stance_m > 0.0 {
            self.last_stance_m = std::mem::take(&mut self.stance_m);
        }
        self.stance_m += wanted * moment.advance_m;
        let closing_m = TAKES_HOLD * self.last_stance_m;
        self.grip = match moment.way != Vec3::ZERO && closing_m > 0.0 {
            true => wanted.min(self.grip + moment.advance_m / closing_m),
            false => wanted,
        };
        self.grip
    }

    fn follow_ground(
        &mut self,
        ground: Option<(Vec3, Vec3)>,
        ankle: Vec3,
        length_m: f32,
        moment: &Moment,
    ) {
        let (mut lift, mut lean) = (0.0, Vec3::ZERO);
        if let Some((point, normal)) = ground {
            let height = point.y - level(ankle + self.offset - point).dot(normal) / normal.y;
            lift = (height - moment.floor_m).clamp(-MOST_LIFT * length_m, MOST_LIFT * length_m);
            lean = normal - Vec3::Y;
            // When the character is set up a stair, the ground stays where it is.
            self.lift += moment.carry.translation.y;
            self.ground += moment.carry.translation.y;
            // A foot that stands on a stair stays there when its probe rolls over the edge.
            let stands = self.swing_s == 0.0 && moment.may_hold && moment.way != Vec3::ZERO;
            if stands && (lift - self.ground).abs() > RISER * length_m {
                lift = self.ground;
            }
        }
        self.ground = lift;
        let climb = CLIMB * length_m * moment.delta_s + moment.advance_m;
        self.lift += (lift - self.lift).clamp(-climb, climb);
        self.lift = self.lift.clamp(-MOST_LIFT * length_m, MOST_LIFT * length_m);
        self.lean = self.lean.move_towards(lean, TILT * moment.delta_s);
    }

    #[inline]
    fn correction(&self, ankle: Vec3, moment: &Moment) -> Affine3A {
        // The series of the half angle's tangent gives the rotation without any trigonometry.
        let half = 0.5 * self.twist;
        let twist = Quat::from_xyzw(0.0, half + half * half * half / 3.0, 0.0, 1.0);
        let tilt = Quat::from_xyzw(self.lean.z, 0.0, -self.lean.x, 2.0 + self.lean.y);
        let (turn, under) = ((tilt * twist).normalize(), ankle.with_y(moment.floor_m));
        let moved = under + self.offset + Vec3::Y * self.lift;
        Affine3A::from_rotation_translation(turn, moved - turn * under)
    }
}

/// From 0 to 1: how surely a sole that goes `from` `to` is on the ground. Height alone would hold
/// toes that drag through their swing.
fn touch(from: Vec3, to: Vec3, moment: &Moment) -> f32 {
    let height = 0.5 * (from.y + to.y) - moment.floor_m;
    let ahead = (to - from).dot(moment.way) / moment.advance_m;
    let stands = f32::from(moment.way == Vec3::ZERO);
    ramp(height, GRIP_HEIGHTS_M[1], GRIP_HEIGHTS_M[0]) * ramp(ahead, 0.0, -GRIP_SPEED).max(stands)
}

/// The part about the vertical of a small turn between two orientations of one scale.
fn yaw_between(from: &Mat3A, to: &Mat3A) -> f32 {
    let about_y = |a: Vec3A, b: Vec3A| (a.z * b.x - a.x * b.z) / a.length_squared();
    let sum = about_y(from.x_axis, to.x_axis) + about_y(from.y_axis, to.y_axis);
    0.5 * (sum + about_y(from.z_axis, to.z_axis))
}

/// A critically damped spring to zero, stepped implicitly so that any frame is stable.
struct Spring {
    keeps: f32,
    coasts_s: f32,
}

impl Spring {
    fn new(settle_s: f32, delta_s: f32) -> Self {
        let step = 4.0 * delta_s / settle_s;
        let damping = 1.0 / ((1.0 + step) * (1.0 + step));
        Self { keeps: (1.0 + 2.0 * step) * damping, coasts_s: delta_s * damping }
    }

    fn next<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(
        &self,
        value: T,
        rate: T,
    ) -> T {
        value * self.keeps + rate * self.coasts_s
    }
}
