//! When a moving capsule first touches a moving box. The method is that of `contact`; boxes are
//! few, so one is done at a time.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::Pose;
use super::arc::MovingCapsule;
use super::contact::{AIM, Contact, LEAST_STEP, Search};
use super::lanes::splat;

/// A box in the space of its pose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cuboid {
    pub(super) center: Vec3,
    pub(super) half_extents: Vec3,
}

/// A box in the world.
struct Placed {
    center: Vec3,
    rotation: Quat,
    half_extents: Vec3,
}

impl Cuboid {
    /// The first touch of any of `movers` with the box, which moves from `before` to `now`.
    pub(super) fn first_contact(
        &self,
        movers: &[MovingCapsule],
        [before, now]: [&Pose; 2],
        search: &Search,
    ) -> Option<Contact> {
        let (before, now) = (self.placed(before, search.origin), self.placed(now, search.origin));
        let mut first = None;
        for contact in movers.iter().filter_map(|mover| advance(mover, &before, &now, search)) {
            contact.keep_first(&mut first);
        }
        first
    }

    /// Shear is dropped and mirroring changes nothing, as for Unity's box collider.
    fn placed(&self, pose: &Pose, origin: Vec3) -> Placed {
        let x = pose.x_axis.normalize_or(Vec3::X);
        let y = pose.y_axis.reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
        let scale = Vec3::new(pose.x_axis.length(), pose.y_axis.length(), pose.z_axis.length());
        Placed {
            center: pose.position - origin + Affine3A::from(*pose).transform_vector3(self.center),
            rotation: Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize(),
            half_extents: self.half_extents * scale,
        }
    }
}

fn advance(
    mover: &MovingCapsule,
    before: &Placed,
    now: &Placed,
    search: &Search,
) -> Option<Contact> {
    let travel = (now.center - before.center) * search.frame_length;
    let turn = now.rotation * before.rotation.inverse();
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let half_turn = libm::atan2f(turn.xyz().length(), turn.w);
    let corner_speed = 2.0 * half_turn * now.half_extents.length() * search.frame_length;

    let mut s = search.from;
    while s <= search.to {
        let in_frame = search.frame_start + s * search.frame_length;
        let center = before.center.lerp(now.center, in_frame);
        let rotation = before.rotation.slerp(now.rotation, in_frame);
        let balls = mover.ends.map(|arc| arc.at(splat(s)));
        let ends = balls.map(|(centre, _)| rotation.inverse() * (centre.lane(0) - center));
        let along = nearest_share(ends, now.half_extents);
        let on_axis = ends[0].lerp(ends[1], along);
        let (on_box, outwards, distance) = nearest_on_surface(on_axis, now.half_extents);
        let (gap_m, normal) = (distance - balls[0].1.as_array()[0], rotation * outwards);
        if gap_m <= search.tolerance_m {
            let (point, velocity) = (center + rotation * on_box, mover.velocity_at(s, along));
            return Some(Contact { s, gap_m, hurtbox: 0, point, normal, velocity });
        }

        let mut urgency = 0.0_f32;
        for (arc, end) in mover.ends.iter().zip(ends) {
            let way = gap_m - AIM * search.tolerance_m + outwards.dot(end - on_axis).max(0.0);
            for [x, y, z, growth] in arc.velocities().map(|velocity| velocity.to_array()) {
                let speed = growth + corner_speed + normal.dot(travel - Vec3::new(x, y, z));
                urgency = urgency.max(speed / way);
            }
        }
        s += urgency.abs().recip().max(LEAST_STEP);
    }
    None
}

/// How far along a segment it is nearest to a box around the origin. The distance is convex, so
/// its slope changes sign once.
fn nearest_share([a, b]: [Vec3; 2], half_extents: Vec3) -> f32 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..f32::MANTISSA_DIGITS {
        let middle = 0.5 * (low + high);
        let point = a.lerp(b, middle);
        if (point - point.clamp(-half_extents, half_extents)).dot(b - a) < 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

/// The nearest point of the box's surface, the normal there, and the distance, negative inside.
fn nearest_on_surface(point: Vec3, half_extents: Vec3) -> (Vec3, Vec3, f32) {
    let clamped = point.clamp(-half_extents, half_extents);
    if let Some(outwards) = (point - clamped).try_normalize() {
        return (clamped, outwards, point.distance(clamped));
    }
    let depths = half_extents - point.abs();
    let axis = depths.min_position();
    let outwards = Vec3::AXES[axis] * point[axis].signum();
    (point + outwards * depths[axis], outwards, -depths[axis])
}
