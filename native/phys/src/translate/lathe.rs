//! Cylinders and cones, which Unity has no colliders for.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3};

use super::hull::MOST_POINTS;
use crate::passport::{Body, CollisionShape, World};

const SIDES: usize = MOST_POINTS / 2;
/// Of a rounded rim. Each costs a collider.
const MOST_RIM_STEPS: usize = 4;
/// A rim needs no more steps once they lie this near to it, as a share of the shape's radius.
const RIM_TOLERANCE: f32 = 0.01;

/// All that lies within a margin of a frustum about Z. Each rim is its radius and its height.
pub(super) struct Lathe {
    pub(super) bottom: Vec2,
    pub(super) top: Vec2,
    pub(super) margin: f32,
}

impl Lathe {
    /// The points of frusta that lie in each other: the first has the side, the last the two ends,
    /// and those between the rounding. A hull has too few points to roll smoothly on more rims.
    pub(super) fn nested(&self) -> Vec<Vec<Vec3>> {
        let side = self.side_elevation();
        let sag = |steps: usize| 1.0 - libm::cosf((FRAC_PI_2 + side) / (2 * steps) as f32);
        let allowed = RIM_TOLERANCE * self.bottom.x;
        let steps = (1..MOST_RIM_STEPS).find(|&steps| self.margin * sag(steps) <= allowed);
        let steps = if self.margin <= allowed { 0 } else { steps.unwrap_or(MOST_RIM_STEPS) };
        if steps == 0 {
            return vec![self.sharp()];
        }
        let frustum = |step: usize| {
            let share = step as f32 / steps as f32;
            let outwards = |end: f32| Vec2::from_angle(side + (end - side) * share) * self.margin;
            rings(self.bottom + outwards(-FRAC_PI_2), self.top + outwards(FRAC_PI_2))
        };
        (0..=steps).map(frustum).collect()
    }

    /// The points of one frustum with the same side and ends.
    pub(super) fn sharp(&self) -> Vec<Vec3> {
        let (sin, cos) = libm::sincosf(self.side_elevation());
        let outwards = |up: f32| Vec2::new((1.0 - up * sin) / cos.max(0.1), up) * self.margin;
        rings(self.bottom + outwards(-1.0), self.top + outwards(1.0))
    }

    /// How far the side's normal points upwards.
    fn side_elevation(&self) -> f32 {
        libm::atan2f(self.bottom.x - self.top.x, self.top.y - self.bottom.y)
    }
}

/// The turn about its own Z after which a Cylinder or Cone meets the floor squarely: with a side
/// if it lies level, so that it stays, and otherwise with a corner, so that it does not veer.
pub(super) fn turn_to_floor(body: &Body, world: &World) -> Quat {
    let size = body.shape.bound_box.size() * body.scale.abs();
    let side_elevation = match body.shape.collision_shape {
        CollisionShape::Cylinder => 0.0,
        CollisionShape::Cone => libm::atan2f(size.x.max(size.y) / 2.0, size.z),
        _ => return Quat::IDENTITY,
    };
    let down = body.placement.rotation.conjugate() * world.acting_gravity().normalize_or_zero();
    let lies_level = (down.z - libm::sinf(side_elevation)).abs() < 0.02;
    let to_corner = if lies_level { 0.0 } else { PI / SIDES as f32 };
    Quat::from_rotation_z(libm::atan2f(down.y, down.x) + to_corner)
}

fn rings(bottom: Vec2, top: Vec2) -> Vec<Vec3> {
    // With this, a polygon's mean height above the floor is the circle's.
    let widening = PI / SIDES as f32 / libm::sinf(PI / SIDES as f32);
    let ring = |rim: Vec2| {
        let (sides, radius) = if rim.x > bottom.x * 1e-3 { (SIDES, rim.x) } else { (1, 0.0) };
        // A side faces along X.
        let around = |side: usize| Vec2::from_angle((side as f32 + 0.5) * TAU / SIDES as f32);
        (0..sides).map(move |side| (around(side) * radius * widening).extend(rim.y))
    };
    ring(bottom).chain(ring(top)).collect()
}
