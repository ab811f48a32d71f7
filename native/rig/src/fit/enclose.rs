//! One small capsule around a set of points.

use glam::Vec3;

use super::{principal_axes, range_along};
use crate::{Capsule, percentile};

/// A capsule of nearly least volume that holds every point. `points` must not be empty.
pub fn capsule_around(points: &[Vec3]) -> Capsule {
    let hull = hull_of(points);
    let axes = principal_axes(&hull);
    let best = axes
        .into_iter()
        .map(|axis| along(axis, &hull))
        .min_by(|a, b| a.0.volume().total_cmp(&b.0.volume()))
        .map_or_else(Capsule::default, |(_, axis)| tilted(axis, axes, &hull));
    // The hull is only a short cut: the promise is kept on the points themselves.
    best.grown_to_hold(points)
}

/// A capsule that holds about `share` of the points, leaving out those that cost the most room.
pub fn capsule_around_most(points: &[Vec3], share: f32) -> Capsule {
    const ROUNDS: i32 = 4;
    let mut kept = points.to_vec();
    for _ in 0..ROUNDS {
        let capsule = capsule_around(&kept);
        let mut depths: Vec<f32> = kept.iter().map(|&point| capsule.distance(point)).collect();
        let cut = percentile(&mut depths, libm::powf(share, 1.0 / ROUNDS as f32));
        kept.retain(|&point| capsule.distance(point) <= cut);
    }
    capsule_around(&kept)
}

/// A capsule is convex, so only the corners of the convex hull can touch it.
pub(super) fn hull_of(points: &[Vec3]) -> Vec<Vec3> {
    parry3d::transformation::try_convex_hull(points)
        .ok()
        .map(|(corners, _)| corners)
        .filter(|corners| corners.len() >= 4)
        .unwrap_or_else(|| points.to_vec())
}

/// Tilts the axis for as long as that saves volume, in ever smaller steps.
fn tilted(mut axis: Vec3, frame: [Vec3; 3], points: &[Vec3]) -> Capsule {
    // Stepping along the points' own axes makes the result the same however they are turned.
    let sideways: Vec<Vec3> = frame.into_iter().filter(|&side| side != axis).collect();
    let mut best = along(axis, points).0;
    let mut tilt = 0.2;
    while tilt > 0.002 {
        let tries = sideways.iter().flat_map(|&side| [side, -side]);
        let nearby = tries
            .map(|side| along((axis + side * tilt).normalize(), points))
            .min_by(|a, b| a.0.volume().total_cmp(&b.0.volume()));
        match nearby.filter(|(capsule, _)| capsule.volume() < 0.999 * best.volume()) {
            Some(better) => (best, axis) = better,
            None => tilt *= 0.5,
        }
    }
    best
}

/// The best capsule whose segment runs along `axis`, and that axis.
fn along(axis: Vec3, points: &[Vec3]) -> (Capsule, Vec3) {
    let centre = centre_of_narrowest_tube(axis, points);
    let polar = |point: &Vec3| {
        let height = point.dot(axis);
        (height, (*point - axis * height).distance_squared(centre))
    };
    let polar: Vec<(f32, f32)> = points.iter().map(polar).collect();
    let narrowest = polar.iter().map(|&(_, squared)| squared).fold(0.0, f32::max).sqrt();
    let (low, high) = range_along(points, axis);
    // A wider capsule can be much shorter, since its caps hold more.
    let with_radius = |radius: f32| {
        let (mut start, mut end) = (high, low);
        for &(height, squared) in &polar {
            let cap = (radius * radius - squared).max(0.0).sqrt();
            (start, end) = (start.min(height + cap), end.max(height - cap));
        }
        if start > end {
            (start, end) = (0.5 * (start + end), 0.5 * (start + end));
        }
        Capsule { a: centre + axis * start, b: centre + axis * end, radius }
    };
    let widenings = [1.0, 1.01, 1.03, 1.06, 1.1, 1.15, 1.22, 1.3];
    let capsules = widenings.into_iter().map(|widening| with_radius(narrowest * widening));
    (capsules.min_by(|a, b| a.volume().total_cmp(&b.volume())).unwrap_or_default(), axis)
}

/// The centre of the smallest circle around the points as seen along `axis`, by Welzl's method
/// in its iterative form.
fn centre_of_narrowest_tube(axis: Vec3, points: &[Vec3]) -> Vec3 {
    let mut flat: Vec<Vec3> =
        points.iter().map(|point| point.reject_from_normalized(axis)).collect();
    // The method is linear only on points in random order.
    let mut random = crate::Random::new(0);
    for last in (1..flat.len()).rev() {
        flat.swap(last, random.index(last + 1));
    }
    let outside = |point: Vec3, (centre, rim): (Vec3, Vec3)| {
        point.distance_squared(centre) > 1.0001 * rim.distance_squared(centre)
    };
    let mut circle = (flat[0], flat[0]);
    for (i, &p) in flat.iter().enumerate() {
        if !outside(p, circle) {
            continue;
        }
        circle = (p, p);
        for (j, &q) in flat[..i].iter().enumerate() {
            if !outside(q, circle) {
                continue;
            }
            circle = (p.midpoint(q), p);
            for &r in &flat[..j] {
                if outside(r, circle) {
                    circle = (circumcentre(p, q, r).unwrap_or(circle.0), p);
                }
            }
        }
    }
    circle.0
}

fn circumcentre(p: Vec3, q: Vec3, r: Vec3) -> Option<Vec3> {
    let (u, v) = (q - p, r - p);
    let normal = u.cross(v);
    let is_flat = normal.length_squared() <= 1e-8 * u.length_squared() * v.length_squared();
    let offset = (v * u.length_squared() - u * v.length_squared()).cross(normal);
    (!is_flat).then(|| p + offset / (2.0 * normal.length_squared()))
}
