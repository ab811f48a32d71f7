//! Things in space, which a reader turns and plays. All is in model space, as it stands in one
//! reference pose, and is moved from there by carriers: bones or rigid bodies.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use rigforge_plan::{Collider, Mesh, Pose, to_unity};
use rigforge_rig::Capsule;
use serde::Serialize;

use super::document::Ink;
use super::packed::Packed;
use super::plot::Plot;
use super::skin::Part;

#[derive(Debug, Default, Serialize)]
pub(super) struct Scene {
    pub(super) skin: Vec<Part>,
    pub(super) shapes: Vec<Shape>,
    /// The level direction from which the front is seen.
    pub(super) ahead: Vec3,
    /// Where to draw the grid.
    pub(super) floor_m: f32,
    /// At least one.
    pub(super) takes: Vec<Take>,
}

/// All within `radius` of the convex hull of some points: a capsule has two, a box eight.
#[derive(Debug, Serialize)]
pub(super) struct Shape {
    carrier: usize,
    /// Shapes of one layer are switched off together.
    layer: &'static str,
    ink: Ink,
    points: Packed,
    radius: f32,
    /// Pairs of points, for the lines inside the outline.
    edges: Vec<[usize; 2]>,
    /// Drawn paler. In a scene without a skin, the view is not widened for it.
    pub(super) is_backdrop: bool,
}

/// One motion, or one pose.
#[derive(Debug, Default, Serialize)]
pub(super) struct Take {
    pub(super) name: String,
    /// Rising, and near enough to each other to blend the matrices between them.
    pub(super) times_s: Vec<f32>,
    /// For each time, each carrier's matrix by its four columns.
    pub(super) poses: Packed,
    /// The moment that is shown first.
    pub(super) opens_at_s: f32,
    /// Indices of the skin's parts.
    pub(super) hidden_parts: Vec<usize>,
    /// Indices of the scene's shapes.
    pub(super) hidden_shapes: Vec<usize>,
    pub(super) sweeps: Vec<Sweep>,
    pub(super) trails: Vec<Trail>,
    /// What the time from each moment on is called.
    pub(super) phases: Vec<(f32, &'static str)>,
    /// Names and values.
    pub(super) facts: Vec<(&'static str, String)>,
    /// Over the take's time.
    pub(super) plot: Option<Plot>,
}

/// The room that some shapes pass through while they are live.
#[derive(Debug, Serialize)]
pub(super) struct Sweep {
    pub(super) shapes: Vec<usize>,
    pub(super) ink: Ink,
    pub(super) start_s: f32,
    pub(super) end_s: f32,
}

/// The path of a point on a carrier.
#[derive(Debug, Serialize)]
pub(super) struct Trail {
    pub(super) carrier: usize,
    pub(super) point: Vec3,
    pub(super) layer: &'static str,
    pub(super) ink: Ink,
    /// In pixels. A thin trail shows on top of a wide one that takes the same way.
    pub(super) width: f32,
}

impl Take {
    /// The reference pose.
    pub(super) fn still(name: &str, carriers: usize) -> Self {
        let poses = poses(vec![Affine3A::IDENTITY; carriers]);
        Self { name: name.to_owned(), times_s: vec![0.0], poses, ..Self::default() }
    }
}

impl Shape {
    pub(super) fn of_capsule(
        carrier: usize,
        layer: &'static str,
        ink: Ink,
        Capsule { a, b, radius }: Capsule,
    ) -> Self {
        let points = Packed::new([a.to_array(), b.to_array()]);
        Self { carrier, layer, ink, points, radius, edges: Vec::new(), is_backdrop: false }
    }

    /// A collider of a plan, on a body that has the pose `body` in Unity's space.
    pub(super) fn of_collider(
        carrier: usize,
        layer: &'static str,
        ink: Ink,
        body: Pose,
        collider: &Collider,
        meshes: &[Mesh],
    ) -> Self {
        let (points, radius, edges) = match &collider.shape {
            rigforge_plan::Shape::Sphere { radius } => (vec![Vec3::ZERO], *radius, Vec::new()),
            rigforge_plan::Shape::Capsule { radius, height } => {
                let end = Vec3::Y * (height / 2.0 - radius);
                (vec![-end, end], *radius, Vec::new())
            }
            rigforge_plan::Shape::Box { size } => (box_corners(*size), 0.0, box_edges()),
            rigforge_plan::Shape::Mesh { mesh, .. } => {
                (meshes[*mesh].vertices.clone(), 0.0, creases(&meshes[*mesh]))
            }
        };
        let placed = |point: Vec3| to_unity((body * collider.pose).transform_point(point)).into();
        let points = Packed::new::<3>(points.into_iter().map(placed));
        Self { carrier, layer, ink, points, radius, edges, is_backdrop: false }
    }
}

/// Packs matrices for [`Take::poses`].
pub(super) fn poses(matrices: impl IntoIterator<Item = Affine3A>) -> Packed {
    Packed::new(matrices.into_iter().map(|matrix| matrix.to_cols_array()))
}

/// Each bit of a corner's index tells its side along one axis.
fn box_corners(size: Vec3) -> Vec<Vec3> {
    let side = |corner: u8, bit: u8| f32::from(corner >> bit & 1) - 0.5;
    (0..8).map(|corner| size * Vec3::from([0, 1, 2].map(|bit| side(corner, bit)))).collect()
}

fn box_edges() -> Vec<[usize; 2]> {
    let pairs = (0..8).flat_map(|corner| [1, 2, 4].map(|bit| [corner, corner | bit]));
    pairs.filter(|[from, to]| from != to).collect()
}

/// The edges at which a mesh bends sharply or ends.
fn creases(mesh: &Mesh) -> Vec<[usize; 2]> {
    const LEAST_FLAT_COSINE: f32 = 0.9;
    const MOST_EDGES: usize = 2000;
    let mut normals: BTreeMap<[usize; 2], Vec<Vec3>> = BTreeMap::new();
    for corners in mesh.triangles.iter().map(|face| face.map(|corner| corner as usize)) {
        let [a, b, c] = corners.map(|corner| mesh.vertices[corner]);
        for [from, to] in [[0, 1], [1, 2], [2, 0]].map(|ends| ends.map(|end| corners[end])) {
            let beside = normals.entry([from.min(to), from.max(to)]).or_default();
            beside.push((b - a).cross(c - a).normalize_or_zero());
        }
    }
    normals.retain(|_, it| it.len() != 2 || it[0].dot(it[1]) < LEAST_FLAT_COSINE);
    normals.into_keys().take(MOST_EDGES).collect()
}
