//! Two-bone inverse kinematics that never snaps a knee straight.

use glam::{Mat3, Quat, Vec3};
use rigforge_rig::Pose;

use crate::maths::{level, ramp};
use crate::profile::Leg;

/// The lock stretches a leg towards this share of its length, and never gets there.
const STRAIGHTEST: f32 = 0.995;

/// A leg as it is animated.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    hip: Vec3,
    upper: Vec3,
    lower: Vec3,
    upper_m: f32,
    lower_m: f32,
    /// From the hip to the end of the shin.
    span_m: f32,
}

impl Reach {
    #[inline]
    pub(crate) fn new(leg: &Leg, thigh: &Pose, shin: &Pose) -> Self {
        let (hip, lower) = (thigh.position, axes(shin) * leg.ankle_on_shin);
        let upper = shin.position - hip;
        let (upper_m, lower_m) = (upper.length().max(1e-6), lower.length().max(1e-6));
        Self { hip, upper, lower, upper_m, lower_m, span_m: (upper + lower).length() }
    }

    pub(crate) fn length_m(&self) -> f32 {
        self.upper_m + self.lower_m
    }

    /// How far the leg opens for an ankle `distance_m` away: all the way at first, then ever less.
    fn opened(&self, distance_m: f32) -> f32 {
        let (more, room) = (distance_m - self.span_m, STRAIGHTEST * self.length_m() - self.span_m);
        match more > 0.0 {
            true => self.span_m + more * room.max(0.0) / (room * room + more * more).sqrt(),
            false => distance_m,
        }
    }

    /// How far the hip must sink for the leg to reach `ankle`.
    #[inline]
    pub(crate) fn sink_for(&self, ankle: Vec3) -> f32 {
        let away = ankle - self.hip;
        let opened = self.opened(away.length());
        -away.y - (opened * opened - level(away).length_squared()).max(0.0).sqrt()
    }

    /// Turns thigh and shin towards `ankle`, from a hip that has sunk, and says where they end.
    #[inline]
    pub(crate) fn solve(
        &self,
        leg: &Leg,
        [thigh, shin]: [&mut Pose; 2],
        sink_m: f32,
        ankle: Vec3,
    ) -> Vec3 {
        let (hip, upper_m, lower_m) = (self.hip - Vec3::Y * sink_m, self.upper_m, self.lower_m);
        let away = ankle - hip;
        let span_m = away.length().min(self.opened(ankle.distance(self.hip).max(away.length())));
        let cos =
            (span_m * span_m - upper_m * upper_m - lower_m * lower_m) / (2.0 * upper_m * lower_m);
        let cos = cos.clamp(-0.99, 1.0);

        // A straight leg does not show which way it folds.
        let (down, shin_way) = (self.upper / upper_m, self.lower / lower_m);
        let usual = (axes(thigh) * leg.fold_on_thigh).reject_from_normalized(down);
        let (usual, shown) = (usual.normalize_or_zero(), shin_way.reject_from_normalized(down));
        let doubt = ramp(shown.dot(usual).max(shown.length() - 0.2), 0.15, 0.0);
        let fold = (shown + usual * (0.4 * doubt)).normalize_or_zero();
        let folded = (down * cos + fold * (1.0 - cos * cos).sqrt()).normalize_or(shin_way);

        let end = self.upper + folded * lower_m;
        let swing = arc(end, away);
        let knee = hip + swing * self.upper;
        *thigh = turned(thigh, swing, hip);
        *shin = turned(shin, swing * arc(shin_way, folded), knee);
        hip + swing * end
    }
}

fn axes(bone: &Pose) -> Mat3 {
    Mat3::from_cols(bone.x_axis, bone.y_axis, bone.z_axis)
}

fn turned(bone: &Pose, turn: Quat, position: Vec3) -> Pose {
    let Mat3 { x_axis, y_axis, z_axis } = Mat3::from_quat(turn) * axes(bone);
    Pose { x_axis, y_axis, z_axis, position }
}

/// The shortest turn between two directions. Unlike glam's it does not round small ones to none,
/// which at a leg's length would be a millimetre.
fn arc(from: Vec3, to: Vec3) -> Quat {
    let lengths = (from.length_squared() * to.length_squared()).sqrt();
    Quat::from_vec4(from.cross(to).extend(lengths + from.dot(to)).normalize_or(glam::Vec4::W))
}
