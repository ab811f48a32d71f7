//! A joint's rotation as PhysX measures it: a twist about X, then a swing about Y and Z.

use glam::{Quat, Vec2};

/// Wider joints open or shake on impact.
pub(crate) const SWING_CAP_DEG: f32 = 90.0;
pub(crate) const TWIST_CAP_DEG: f32 = 150.0;

/// In radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Angles {
    pub(crate) twist: f32,
    /// The swing's rotation vector, by its Y and Z.
    pub(crate) swing: Vec2,
}

impl Angles {
    /// `turn` is the connected body's frame as the joint's own body's frame sees it.
    pub(crate) fn of(turn: Quat) -> Self {
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let twist = 2.0 * libm::atan2f(turn.x, turn.w);
        let swing = turn * Quat::from_rotation_x(-twist);
        let angle = |part: f32| 4.0 * libm::atan2f(part, 1.0 + swing.w);
        Self { twist, swing: Vec2::new(angle(swing.y), angle(swing.z)) }
    }

    pub(crate) fn to_quat(self) -> Quat {
        let quarter = self.swing.map(|angle| libm::tanf(angle / 4.0));
        let w = 1.0 - quarter.length_squared();
        let swing = Quat::from_xyzw(0.0, 2.0 * quarter.x, 2.0 * quarter.y, w).normalize();
        swing * Quat::from_rotation_x(self.twist)
    }
}

/// In radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    pub(crate) low_twist: f32,
    pub(crate) high_twist: f32,
    /// The half axes of an ellipse.
    pub(crate) swing: Vec2,
}

impl Limits {
    /// The nearest angles inside. Those that are inside come back unchanged.
    pub(crate) fn clamp(&self, Angles { twist, swing }: Angles) -> Angles {
        // A twist far past one end may be nearer to the other, the other way round.
        let middle = self.low_twist.midpoint(self.high_twist);
        let laps = ((twist - middle) / std::f32::consts::TAU).round();
        let twist = (twist - laps * std::f32::consts::TAU).clamp(self.low_twist, self.high_twist);
        Angles { twist, swing: nearest_in_ellipse(swing, self.swing) }
    }

    /// The turn that brings `angles` inside.
    pub(crate) fn excess(&self, angles: Angles) -> f32 {
        let inside = self.clamp(angles);
        if inside == angles { 0.0 } else { angle_between(angles.to_quat(), inside.to_quat()) }
    }
}

/// Unlike an arc cosine, this stays exact for small angles.
pub(crate) fn angle_between(a: Quat, b: Quat) -> f32 {
    let between = a.conjugate() * b;
    2.0 * libm::atan2f(between.xyz().length(), between.w.abs())
}

/// The rotation vector of the shorter way round.
pub(crate) fn rotation_vector(turn: Quat) -> glam::Vec3 {
    turn.xyz().normalize_or_zero() * turn.w.signum() * angle_between(Quat::IDENTITY, turn)
}

/// By bisection on the Lagrange multiplier, after Eberly's "Distance from a Point to an Ellipse".
fn nearest_in_ellipse(point: Vec2, half_axes: Vec2) -> Vec2 {
    let is_inside = |point: Vec2| (point / half_axes).length_squared() <= 1.0;
    if is_inside(point) {
        return point;
    }
    let squares = half_axes * half_axes;
    let drawn_in = |pull: f32| point * squares / (squares + pull);
    let (mut low, mut high) = (0.0_f32, (point * half_axes).length());
    for _ in 0..32 {
        let middle = low.midpoint(high);
        if is_inside(drawn_in(middle)) { high = middle } else { low = middle }
    }
    drawn_in(high)
}

#[cfg(test)]
mod tests {
    use rigforge_rig::Random;

    use super::*;

    #[test]
    fn angles_give_back_their_rotation() {
        let mut random = Random::new(1);
        for _ in 0..1000 {
            let turn = Quat::from_scaled_axis(random.in_ball() * 3.1);
            assert!(angle_between(turn, Angles::of(turn).to_quat()) < 1e-4, "{turn}");
        }
    }

    #[test]
    fn no_point_of_the_ellipse_is_nearer_than_the_nearest() {
        let mut random = Random::new(2);
        for _ in 0..200 {
            let half_axes = Vec2::new(random.between(0.05, 1.5), random.between(0.05, 1.5));
            let point = Vec2::from_angle(random.between(0.0, 6.3)) * random.between(1.5, 3.0);
            let rim = (0..6284).map(|step| Vec2::from_angle(step as f32 / 1000.0) * half_axes);
            let least = rim.map(|on_rim| on_rim.distance(point)).fold(f32::MAX, f32::min);
            assert!((nearest_in_ellipse(point, half_axes).distance(point) - least).abs() < 1e-3);
        }
    }
}
