//! One small capsule around a set of points.

use glam::{Mat3, Vec3};

use super::{area, outer, principal_axes, range_along, strongest_directions};
use crate::{Capsule, percentile};

/// So many lengths are tried for a capsule that holds most points.
const LENGTHS: usize = 24;

/// A capsule along one of their principal axes that holds every point. `points` must not be empty.
///
/// It depends only on their convex hull, so how a file orders or splits the faces changes nothing.
pub(super) fn capsule_around(points: &[Vec3]) -> Capsule {
    let hull = Hull::of(points);
    // Searching for a better axis saves a few percent of volume, but the optimum is so flat that
    // rounding would move it by millimetres.
    let capsules = hull.axes().into_iter().map(|axis| along(axis, &hull.corners));
    let best = least_volume(capsules);
    // The hull is only a short cut: the promise is kept on the points themselves.
    best.grown_to_hold(points)
}

/// A small capsule that holds `share` of the points. `points` must not be empty.
///
/// It is built from percentiles alone, so stray points do not move it.
pub fn capsule_around_most(points: &[Vec3], share: f32) -> Capsule {
    let axes = principal_axes(points);
    let ranges = axes.map(|axis| {
        let mut heights: Vec<f32> = points.iter().map(|point| point.dot(axis)).collect();
        let spared = 0.25 * (1.0 - share);
        (percentile(&mut heights, spared), percentile(&mut heights, 1.0 - spared))
    });
    let centre: Vec3 =
        axes.iter().zip(ranges).map(|(&axis, (low, high))| axis * low.midpoint(high)).sum();
    let mut distances = vec![0.0; points.len()];
    let mut holding = |half: Vec3| {
        let spine = Capsule { a: centre - half, b: centre + half, radius: 0.0 };
        distances
            .iter_mut()
            .zip(points)
            .for_each(|(distance, &point)| *distance = spine.distance(point));
        Capsule { radius: percentile(&mut distances, share), ..spine }
    };
    let longest = axes[0] * 0.5 * (ranges[0].1 - ranges[0].0);
    least_volume((0..=LENGTHS).map(|step| holding(longest * step as f32 / LENGTHS as f32)))
}

/// A capsule is convex, so only the corners of the convex hull can touch it.
pub(super) struct Hull {
    pub(super) corners: Vec<Vec3>,
    faces: Vec<[u32; 3]>,
}

impl Hull {
    /// Points that span no volume stand for themselves.
    pub(super) fn of(points: &[Vec3]) -> Self {
        let hull = parry3d::transformation::try_convex_hull(points).ok();
        let (corners, faces) =
            hull.filter(|hull| hull.0.len() >= 4).unwrap_or_else(|| (points.to_vec(), Vec::new()));
        Self { corners, faces }
    }

    /// The principal axes of its surface.
    fn axes(&self) -> [Vec3; 3] {
        let faces =
            || self.faces.iter().map(|face| face.map(|corner| self.corners[corner as usize]));
        let total: f32 = faces().map(|face| area(&face)).sum();
        if !total.is_normal() {
            return principal_axes(&self.corners);
        }
        let sum = |face: [Vec3; 3]| face.into_iter().sum::<Vec3>();
        let centre = faces().map(|face| sum(face) * (area(&face) / (3.0 * total))).sum::<Vec3>();
        let second_moment = |face: [Vec3; 3]| {
            (outer(sum(face)) + face.into_iter().map(outer).sum::<Mat3>()) * (area(&face) / total)
        };
        strongest_directions(
            faces().map(|face| second_moment(face.map(|corner| corner - centre))).sum(),
        )
    }
}

/// The best capsule whose segment runs along `axis`.
fn along(axis: Vec3, points: &[Vec3]) -> Capsule {
    let centre = centre_of_narrowest_tube(axis, points);
    let polar = |point: &Vec3| {
        let height = point.dot(axis);
        (height, (*point - axis * height).distance_squared(centre))
    };
    let polar: Vec<(f32, f32)> = points.iter().map(polar).collect();
    let narrowest = polar.iter().map(|&(_, squared)| squared).fold(0.0, f32::max).sqrt();
    let (low, high) = range_along(points, axis);
    // A wider capsule can be much shorter, since its caps hold more. The very narrowest is left
    // out, because its length swings widely with rounding.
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
    let widenings = [1.005, 1.015, 1.03, 1.06, 1.1, 1.15, 1.22, 1.3];
    least_volume(widenings.into_iter().map(|widening| with_radius(narrowest * widening)))
}

/// Of capsules that are as good as equal the first is taken, so that rounding does not choose.
fn least_volume(capsules: impl Iterator<Item = Capsule>) -> Capsule {
    let better = |best: Capsule, next: Capsule| {
        if next.volume() < 0.997 * best.volume() { next } else { best }
    };
    capsules.reduce(better).unwrap_or_default()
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
        point.distance_squared(centre) > 1.00001 * rim.distance_squared(centre)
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
