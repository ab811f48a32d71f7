//! Mesh shapes: as a concave collider, or cut into convex pieces.

use std::collections::BTreeMap;

use glam::Vec3;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};
use rigforge_plan::Mesh;

/// At a sharp corner, a vertex moves at most this many margins.
const LONGEST_MITRE: f32 = 3.0;
/// V-HACD cuts in halves, and so takes this only roughly.
const MOST_PIECES: u32 = 16;

/// Two sheets, `front` before the mesh and `back` behind it, each facing away from the other.
/// Bullet's triangles collide on both sides, and Unity's on one.
pub(super) fn two_sided(mesh: &Mesh, front: f32, back: f32) -> Mesh {
    let mesh = welded(mesh);
    let outwards = mitres(&mesh);
    let sheet = |by: f32| mesh.vertices.iter().zip(&outwards).map(move |(at, out)| at + out * by);
    let count = mesh.vertices.len() as u32;
    let reversed = mesh.triangles.iter().map(|&[a, b, c]| [a + count, c + count, b + count]);
    Mesh {
        vertices: sheet(front).chain(sheet(-back)).collect(),
        triangles: mesh.triangles.iter().copied().chain(reversed).collect(),
    }
}

/// With one vertex at each place, so that no seam opens, and only triangles that have an area.
pub(super) fn welded(mesh: &Mesh) -> Mesh {
    let (mut welded, mut index_at) = (Mesh::default(), BTreeMap::new());
    for triangle in &mesh.triangles {
        let corners @ [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize]);
        if (b - a).cross(c - a).try_normalize().is_some() {
            welded.triangles.push(corners.map(|corner| {
                *index_at.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    welded.vertices.push(corner);
                    welded.vertices.len() as u32 - 1
                })
            }));
        }
    }
    welded
}

/// For each vertex, the move that takes the faces round it about one unit along their normals.
fn mitres(mesh: &Mesh) -> Vec<Vec3> {
    let mut sums = vec![(Vec3::ZERO, 0.0); mesh.vertices.len()];
    for &[a, b, c] in &mesh.triangles {
        for corners in [[a, b, c], [b, c, a], [c, a, b]] {
            let [at, next, last] = corners.map(|corner| mesh.vertices[corner as usize]);
            let normal = (next - at).cross(last - at);
            let angle = libm::atan2f(normal.length(), (next - at).dot(last - at));
            let (normals, angles) = &mut sums[corners[0] as usize];
            *normals += normal.normalize_or_zero() * angle;
            *angles += angle;
        }
    }
    // The mean normal is as long as the mean cosine between it and the faces'.
    let mitre = |(normals, angles): (Vec3, f32)| {
        normals.normalize_or_zero() * (angles / normals.length()).min(LONGEST_MITRE)
    };
    sums.into_iter().map(mitre).collect()
}

/// The points of convex pieces that make up a welded mesh between them.
pub(super) fn convex_pieces(mesh: &Mesh) -> Vec<Vec<Vec3>> {
    let settings = VHACDParameters { max_convex_hulls: MOST_PIECES, ..VHACDParameters::default() };
    let pieces = VHACD::decompose(&settings, &mesh.vertices, &mesh.triangles, true);
    let mut pieces = pieces.compute_primitive_intersections(&mesh.vertices, &mesh.triangles);
    pieces.retain(|points| !points.is_empty());
    pieces
}
