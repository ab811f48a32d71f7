//! Fitting capsules to geometry, and measuring how well they fit.

mod air;
mod enclose;
mod split;

use glam::{Mat3, Vec3};

pub use air::air_p95;
pub use enclose::capsule_around_most;
pub use split::capsules_around;

/// A face, by its corners.
pub type Triangle = [Vec3; 3];

/// The area of a face.
pub fn area(&[a, b, c]: &Triangle) -> f32 {
    0.5 * (b - a).cross(c - a).length()
}

/// The directions in which `points` spread, the widest first.
pub fn principal_axes(points: &[Vec3]) -> [Vec3; 3] {
    let mean = points.iter().sum::<Vec3>() / points.len().max(1) as f32;
    strongest_directions(points.iter().map(|&point| outer(point - mean)).sum())
}

fn outer(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

/// The eigenvectors of a covariance, the strongest first. glam has no solver for them.
fn strongest_directions(spread: Mat3) -> [Vec3; 3] {
    // Squaring a matrix again and again leaves only its strongest direction.
    let strongest = |mut matrix: Mat3| {
        for _ in 0..12 {
            matrix /= matrix.diagonal().element_sum().max(f32::MIN_POSITIVE);
            matrix *= matrix;
        }
        matrix.col(matrix.diagonal().max_position()).try_normalize()
    };
    let first = strongest(spread).unwrap_or(Vec3::X);
    let across = Mat3::IDENTITY - outer(first);
    let second = strongest(across * spread * across)
        .and_then(|axis| axis.reject_from_normalized(first).try_normalize())
        .unwrap_or_else(|| first.any_orthonormal_vector());
    [first, second, first.cross(second)]
}

/// The size of `points` along each of their principal axes, the largest first.
pub(crate) fn dimensions(points: &[Vec3]) -> [f32; 3] {
    let mut sizes = principal_axes(points).map(|axis| {
        let (low, high) = range_along(points, axis);
        high - low
    });
    sizes.sort_by(|a, b| b.total_cmp(a));
    sizes
}

fn range_along(points: &[Vec3], axis: Vec3) -> (f32, f32) {
    let heights = points.iter().map(|point| point.dot(axis));
    heights.fold((f32::MAX, f32::MIN), |(low, high), height| (low.min(height), high.max(height)))
}
