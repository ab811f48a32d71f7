//! Convex hulls: shrunk as Bullet shrinks them, and reduced to what PhysX takes.

use glam::{DVec3, Vec2, Vec3};
use parry3d::transformation::try_convex_hull;
use rigforge_plan::Mesh;

use super::solid::bounds;

/// A hull of these has at most 252 triangles.
pub(super) const MOST_POINTS: usize = 128;
/// Shrinking takes the square of this. A denser hull is thinned out first.
const MOST_SHRUNK_FACES: usize = 2048;
/// Each costs a collider.
const ROCKING_CORNERS: usize = 4;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// Of a hull's size: points that are nearer to a plane lie in it.
const COPLANAR: f32 = 1e-5;

/// All that lies within a radius of some points' hull.
#[derive(Clone)]
pub(super) struct Rounded {
    pub(super) core: Vec<Vec3>,
    pub(super) radius: f32,
}

/// The points that span the hull, or all of them if they lie on a line.
pub(super) fn corners(points: &[Vec3]) -> Vec<Vec3> {
    wrap(points).map_or_else(|| points.to_vec(), |hull| hull.vertices)
}

/// The hull's surface. Of flat points, one side of it.
pub(super) fn skin(points: &[Vec3]) -> Option<Mesh> {
    let mut hull = wrap(points)?;
    let (front, _) = faces(&hull).next()?;
    let depth = reach(points, front) + reach(points, -front);
    if depth <= COPLANAR * bounds(points.iter().copied()).size().length() {
        hull.triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|corner| hull.vertices[corner as usize]);
            (b - a).cross(c - a).dot(front) > 0.0
        });
    }
    Some(hull)
}

/// Flat points give a sheet with two sides.
fn wrap(points: &[Vec3]) -> Option<Mesh> {
    let (vertices, triangles) = try_convex_hull(points).ok()?;
    Some(Mesh { vertices, triangles }).filter(|hull| faces(hull).next().is_some())
}

/// The outward normal and the corners of each triangle that has an area.
fn faces(hull: &Mesh) -> impl Iterator<Item = (Vec3, [Vec3; 3])> {
    hull.triangles.iter().filter_map(|triangle| {
        let corners = triangle.map(|corner| hull.vertices[corner as usize]);
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let normal = (b - a).cross(c - a);
        let longest =
            [b - a, c - a, c - b].map(DVec3::length_squared).into_iter().fold(0.0, f64::max);
        (normal.length() > longest * f64::from(COPLANAR))
            .then(|| (normal.normalize().as_vec3(), corners))
    })
}

/// One for each flat side.
fn normals(hull: &Mesh) -> Vec<Vec3> {
    let mut normals: Vec<Vec3> = Vec::new();
    for (normal, _) in faces(hull) {
        if !normals.iter().any(|known| known.abs_diff_eq(normal, 1e-3)) {
            normals.push(normal);
        }
    }
    normals
}

fn reach(points: &[Vec3], direction: Vec3) -> f32 {
    points.iter().map(|point| point.dot(direction)).fold(f32::MIN, f32::max)
}

/// The least distance between a face and the point furthest from it.
pub(super) fn thickness(points: &[Vec3]) -> f32 {
    let Some(hull) = wrap(points) else { return 0.0 };
    let stride = hull.triangles.len().div_ceil(MOST_SHRUNK_FACES);
    let across = |(normal, _): (Vec3, _)| reach(points, normal) + reach(points, -normal);
    faces(&hull).step_by(stride).map(across).fold(f32::MAX, f32::min)
}

/// The corners that are left once each face has moved inwards. `None` if nothing is.
pub(super) fn shrunk(points: &[Vec3], by: f32) -> Option<Vec<Vec3>> {
    let hull = wrap(points)?;
    if hull.triangles.len() <= MOST_SHRUNK_FACES {
        return with_faces_moved_in(points, &hull, by);
    }
    let dense = Rounded { core: hull.vertices, radius: 0.0 };
    let thinned = dense.sample(MOST_SHRUNK_FACES / 2, 0.0)?.0.vertices;
    with_faces_moved_in(&thinned, &wrap(&thinned)?, by)
}

fn with_faces_moved_in(points: &[Vec3], hull: &Mesh, by: f32) -> Option<Vec<Vec3>> {
    let slack = COPLANAR * points.iter().map(|point| point.length()).fold(by, f32::max);
    let planes: Vec<(Vec3, f32)> =
        normals(hull).into_iter().map(|normal| (normal, reach(points, normal) - by)).collect();
    let mut left: Vec<Vec3> = Vec::new();
    for (normal, corners) in faces(hull) {
        let mut polygon = corners.map(|corner| corner - normal * by).to_vec();
        for &(cut, offset) in planes.iter().filter(|(cut, _)| !cut.abs_diff_eq(normal, 1e-3)) {
            clip(&mut polygon, |point| point.dot(cut) - offset);
        }
        for point in polygon {
            // Where only two planes meet, a triangle's diagonal crossed an edge.
            let meeting = planes.iter().filter(|(cut, offset)| point.dot(*cut) > offset - slack);
            if meeting.count() > 2 && !left.iter().any(|known| known.abs_diff_eq(point, slack)) {
                left.push(point);
            }
        }
    }
    (thickness(&left) > slack).then_some(left)
}

/// Keeps the part of a convex polygon that is not above a plane.
fn clip(polygon: &mut Vec<Vec3>, height: impl Fn(Vec3) -> f32) {
    if polygon.iter().all(|&point| height(point) <= 0.0) {
        return;
    }
    let whole = std::mem::take(polygon);
    for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        if start <= 0.0 {
            polygon.push(from);
        }
        if (start <= 0.0) != (end <= 0.0) {
            polygon.push(from.lerp(to, start / (start - end)));
        }
    }
}

impl Rounded {
    /// A hull of points on the surface, and how far inside the surface its worst face lies.
    pub(super) fn sample(&self, most_points: usize, tolerance: f32) -> Option<(Mesh, f32)> {
        // Evenly spread points suit a ball, and refining from few suits all else.
        let evenly = (self.core.len() > most_points).then(|| self.spread_evenly(most_points));
        let starts = std::iter::once(self.seeds(most_points)).chain(evenly);
        let hulls = starts.filter_map(|points| self.refine(points, most_points, tolerance));
        hulls.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Each round adds the points that lie furthest beyond the faces so far.
    fn refine(
        &self,
        mut points: Vec<Vec3>,
        most_points: usize,
        tolerance: f32,
    ) -> Option<(Mesh, f32)> {
        loop {
            let hull = wrap(&points)?;
            let gap = |normal| reach(&self.core, normal) + self.radius - reach(&points, normal);
            let mut gaps = Vec::from_iter(faces(&hull).map(|(normal, _)| (gap(normal), normal)));
            gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (worst, before) = (gaps[0].0.max(0.0), points.len());
            for &(gap, normal) in
                gaps.iter().take_while(|(gap, _)| *gap > tolerance.max(worst * 0.7))
            {
                // A point added for a neighbouring face may have closed most of this gap.
                let closed = reach(&points[before..], normal) - reach(&points[..before], normal);
                if closed < gap / 2.0 {
                    self.add_furthest(normal, 2, most_points, &mut points);
                }
            }
            if points.len() == before {
                return Some((hull, worst));
            }
        }
    }

    /// The lowest corners of the core, unless it lies on a flat side.
    pub(super) fn corners_to_rock_on(&self, down: Vec3) -> Vec<Vec3> {
        let mut corners = self.core.clone();
        corners.sort_by(|a, b| b.dot(down).total_cmp(&a.dot(down)));
        corners.truncate(ROCKING_CORNERS);
        let is_level = |corner: &Vec3| (corners[0] - corner).dot(down) <= self.radius / 1000.0;
        if corners.get(2).is_some_and(is_level) { Vec::new() } else { corners }
    }

    /// On a Fibonacci spiral from pole to pole.
    fn spread_evenly(&self, count: usize) -> Vec<Vec3> {
        let mut points = Vec::new();
        for index in 0..count {
            let z = 1.0 - 2.0 * index as f32 / (count - 1) as f32;
            let around = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * (1.0 - z * z).sqrt();
            self.add_furthest(around.extend(z), 1, count, &mut points);
        }
        points
    }

    /// Flat sides come first, so that the body rests on them as it does in Bullet.
    fn seeds(&self, most_points: usize) -> Vec<Vec3> {
        if self.radius == 0.0 && self.core.len() <= most_points {
            return self.core.clone();
        }
        let mut points = Vec::new();
        let is_sparse = self.core.len() <= most_points / 4;
        let sides = wrap(&self.core).filter(|_| is_sparse).map(|hull| normals(&hull));
        for normal in sides.unwrap_or_default() {
            self.add_furthest(normal, most_points, most_points, &mut points);
        }
        if thickness(&points) <= self.radius {
            let diagonals = [Vec3::ONE, Vec3::X - 0.5, Vec3::Y - 0.5, Vec3::Z - 0.5];
            for direction in Vec3::AXES.into_iter().chain(diagonals.map(Vec3::normalize)) {
                self.add_furthest(direction, 4, most_points, &mut points);
                self.add_furthest(-direction, 4, most_points, &mut points);
            }
        }
        points
    }

    /// Adds the points of the surface that lie furthest in a direction: both ends of an edge, or
    /// neither if there is no room for both.
    fn add_furthest(&self, direction: Vec3, most_new: usize, most: usize, points: &mut Vec<Vec3>) {
        let slack = COPLANAR * bounds(self.core.iter().copied()).size().length();
        let furthest = reach(&self.core, direction);
        let tied = self.core.iter().filter(|point| point.dot(direction) >= furthest - slack);
        let new: Vec<Vec3> = (tied.map(|point| point + direction * self.radius))
            .filter(|&point| !points.iter().any(|known| known.abs_diff_eq(point, slack)))
            .take(most_new)
            .collect();
        if points.len() + new.len() <= most {
            points.extend(new);
        }
    }
}
