//! Bullet's shapes as Unity's colliders.

mod notes;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use rigforge_plan::{Collider, Mesh, Pose, Shape};
use rigforge_rig::Diagnostic;

use super::hull::{self, MOST_POINTS, Rounded};
use super::lathe::{self, Lathe};
use super::solid::{Solid, bounds};
use super::{Options, surface};
use crate::passport::{Body, CollisionShape, Passport, Space};

/// Unity's colliders need a volume, and Bullet's do not.
const THINNEST_M: f32 = 0.001;
/// PhysX drops a point that stands out from a hull by less than this share of its size.
const COOKING_TOLERANCE: f32 = 0.001;
/// Of its radius: how far a cylinder's edges lie behind the capsule that it rolls on.
const BEHIND_CAPSULE: f32 = 0.01;

/// Makes each distinct shape once, and keeps its meshes.
pub(super) struct Workshop<'a> {
    passport: &'a Passport,
    options: Options,
    space: Space,
    /// Whether Mesh shapes meet mostly spheres, against which Bullet ignores their margin.
    spheres_prevail: bool,
    meshes: Vec<Mesh>,
    index_of_shape: BTreeMap<String, usize>,
    shapes: Vec<Made<'a>>,
}

/// A shape, and the bodies that have it.
#[derive(Default)]
struct Made<'a> {
    colliders: Vec<Collider>,
    inertia: Vec3,
    bodies: Vec<&'a str>,
    is_moving: bool,
    /// How far its worst hull is from Bullet's.
    error_m: f32,
    /// How many convex colliders stand for moving Mesh shapes.
    mesh_pieces: usize,
    has_mesh_margin: bool,
    has_scaled_part: bool,
    /// Of a moving hull that is rounded.
    corners: Option<Rounded>,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(passport: &'a Passport, options: Options) -> Self {
        let (spheres, others) = count_spheres(passport);
        Self {
            passport,
            options,
            space: passport.space(),
            spheres_prevail: spheres > others,
            meshes: Vec::new(),
            index_of_shape: BTreeMap::new(),
            shapes: Vec::new(),
        }
    }

    /// A body's colliders, and its inertia per kilogram in Blender's units and axes.
    pub(super) fn shape(&mut self, body: &'a Body) -> (Vec<Collider>, Vec3) {
        let key = format!("{:?}", (&body.shape, body.scale.abs(), body.is_dynamic()));
        let index = *self.index_of_shape.entry(key).or_insert(self.shapes.len());
        if index == self.shapes.len() {
            let made = self.make(body);
            self.shapes.push(made);
        }
        let made = &mut self.shapes[index];
        made.bodies.push(&body.name);
        let (space, mut colliders) = (self.space, made.colliders.clone());
        if self.options.rules.smooth_rolling {
            let turn = space.rotation(lathe::turn_to_floor(body, &self.passport.world));
            colliders.iter_mut().for_each(|it| it.pose.rotation = turn * it.pose.rotation);
            let hull = made.corners.as_ref().filter(|_| body.shape.parts.is_empty());
            let down = body.placement.rotation.conjugate() * self.passport.world.acting_gravity();
            colliders.extend(hull.iter().flat_map(|hull| {
                let shape = Shape::Sphere { radius: hull.radius * space.unit_m };
                let at = move |corner| Pose { position: space.point(corner), ..Pose::default() };
                let corners = hull.corners_to_rock_on(down.normalize_or_zero()).into_iter();
                corners.map(move |corner| Collider { pose: at(corner), shape: shape.clone() })
            }));
        }
        (colliders, made.inertia)
    }

    /// The colliders' meshes, and a note for each way in which shapes differ from Bullet's.
    pub(super) fn finish(self) -> (Vec<Mesh>, Vec<Diagnostic>) {
        let notes = self.notes();
        (self.meshes, notes)
    }

    fn make(&mut self, body: &Body) -> Made<'a> {
        let mut solid = Solid::new(&body.shape, &self.passport.meshes);
        // Blender has Bullet work out the inertia first, and scales the shape afterwards.
        let unscaled_inertia = solid.bullet_inertia();
        solid.scale(body.scale.abs());
        let is_bullets = self.options.rules.bullet_inertia;
        let inertia = if is_bullets { unscaled_inertia } else { solid.plain_inertia() };
        let mut made = Made { inertia, is_moving: body.is_dynamic(), ..Made::default() };
        made.has_scaled_part =
            body.shape.parts.iter().any(|it| !it.scale.abs_diff_eq(Vec3::ONE, 1e-3));
        self.add(&solid, &mut made);
        made
    }

    fn add(&mut self, solid: &Solid, made: &mut Made) {
        let length = |units: f32| (units * self.space.unit_m).max(THINNEST_M / 2.0);
        let mut add_primitive =
            |shape| made.colliders.push(Collider { pose: Pose::default(), shape });
        match *solid {
            Solid::Box { half } => made.colliders.push(self.cuboid(Vec3::ZERO, 2.0 * half)),
            Solid::Sphere { radius } => add_primitive(Shape::Sphere { radius: length(radius) }),
            Solid::Capsule { radius, half_line } => add_primitive(Shape::Capsule {
                radius: length(radius),
                height: 2.0 * length(radius + half_line),
            }),
            Solid::Cylinder { radius, half_height, margin } => {
                let margin = margin.min(radius.min(half_height) / 2.0);
                let mut top = Vec2::new(radius, half_height) - margin;
                if self.options.rules.smooth_rolling && half_height >= radius * 0.999 {
                    let half_line = (half_height - radius).max(0.0);
                    self.add(&Solid::Capsule { radius, half_line }, made);
                    top.x -= radius * BEHIND_CAPSULE;
                }
                self.add_lathe(&Lathe { bottom: top.with_y(-top.y), top, margin }, made);
            }
            Solid::Cone { radius, half_height, margin } => {
                let (bottom, top) = (Vec2::new(radius, -half_height), Vec2::Y * half_height);
                self.add_lathe(&Lathe { bottom, top, margin }, made);
            }
            Solid::Hull { ref rounded, ref sharp } => {
                self.add_hull(rounded, sharp.as_deref(), made);
            }
            Solid::Mesh { mesh, scale, margin } => {
                let vertices = mesh.vertices.iter().map(|vertex| vertex * scale).collect();
                let mesh = Mesh { vertices, triangles: mesh.triangles.clone() };
                self.add_mesh(&mesh, margin, made);
            }
            Solid::Compound { ref parts, .. } => {
                for (placement, part) in parts {
                    let first = made.colliders.len();
                    self.add(part, made);
                    for collider in &mut made.colliders[first..] {
                        collider.pose = self.space.pose(*placement) * collider.pose;
                    }
                }
            }
        }
    }

    fn add_lathe(&mut self, lathe: &Lathe, made: &mut Made) {
        let frusta =
            if self.options.rules.rounded_rims { lathe.nested() } else { vec![lathe.sharp()] };
        for core in frusta {
            self.add_convex(&Rounded { core, radius: 0.0 }, made);
        }
    }

    fn add_hull(&mut self, rounded: &Rounded, sharp: Option<&[Vec3]>, made: &mut Made) {
        let core = bounds(rounded.core.iter().copied());
        // On a large hull, cooking would drop some of the rounding's points and tilt the faces.
        let can_round = rounded.radius > 10.0 * COOKING_TOLERANCE * core.size().length();
        let must_round = can_round && made.is_moving && self.options.rules.rounded_boxes;
        if is_box(&rounded.core) && !must_round {
            let size = core.size() + 2.0 * rounded.radius;
            return made.colliders.push(self.cuboid(core.min.midpoint(core.max), size));
        }
        let is_sheet = !made.is_moving && missing_thickness(rounded) > 0.0;
        match (sharp, is_sheet.then(|| hull::skin(&rounded.core)).flatten()) {
            (_, Some(sheet)) => self.add_surface(&sheet, rounded.radius, made),
            (Some(corners), _) if !can_round => {
                self.add_convex(&Rounded { core: corners.to_vec(), radius: 0.0 }, made);
            }
            _ => self.add_convex(rounded, made),
        }
        if made.is_moving && can_round {
            made.corners = Some(rounded.clone());
        }
    }

    fn add_mesh(&mut self, mesh: &Mesh, margin: f32, made: &mut Made) {
        let welded = surface::welded(mesh);
        let margin = if self.options.rules.mesh_margins { margin } else { 0.0 };
        if !made.is_moving && !welded.triangles.is_empty() {
            made.has_mesh_margin |= margin > 0.0;
            let margin = if self.spheres_prevail { 0.0 } else { margin };
            return self.add_surface(&welded, margin, made);
        }
        let pieces = match self.options.decompose && !welded.triangles.is_empty() {
            true => surface::convex_pieces(&welded),
            false => vec![mesh.vertices.clone()],
        };
        made.mesh_pieces += pieces.len();
        for points in pieces {
            self.add_convex(&Rounded { core: hull::corners(&points), radius: margin }, made);
        }
    }

    fn add_surface(&mut self, mesh: &Mesh, margin: f32, made: &mut Made) {
        let sheets = surface::two_sided(mesh, margin, margin.max(THINNEST_M / self.space.unit_m));
        made.colliders.push(self.mesh_collider(sheets, false));
    }

    fn add_convex(&mut self, rounded: &Rounded, made: &mut Made) {
        let extent = bounds(rounded.core.iter().copied());
        let size = extent.size() + 2.0 * rounded.radius;
        let padding = missing_thickness(rounded) / 2.0;
        let padded = Rounded { core: rounded.core.clone(), radius: rounded.radius + padding };
        let is_tiny = size.max_element() * self.space.unit_m < THINNEST_M;
        let sampled = padded.sample(MOST_POINTS, COOKING_TOLERANCE / 2.0 * size.length());
        let can_cook =
            |mesh: &Mesh| (4..=Mesh::MOST_CONVEX_TRIANGLES).contains(&mesh.triangles.len());
        match sampled {
            Some((mesh, error)) if !is_tiny && can_cook(&mesh) => {
                made.error_m = made.error_m.max(error.max(padding) * self.space.unit_m);
                made.colliders.push(self.mesh_collider(mesh, true));
            }
            _ => made.colliders.push(self.cuboid(extent.min.midpoint(extent.max), size)),
        }
    }

    fn cuboid(&self, centre: Vec3, size: Vec3) -> Collider {
        Collider {
            pose: Pose { position: self.space.point(centre), ..Pose::default() },
            shape: Shape::Box { size: self.space.size(size).max(Vec3::splat(THINNEST_M)) },
        }
    }

    fn mesh_collider(&mut self, mut mesh: Mesh, convex: bool) -> Collider {
        mesh.vertices.iter_mut().for_each(|vertex| *vertex = self.space.point(*vertex));
        // The mirroring turns each triangle over.
        mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.meshes.push(mesh);
        Collider {
            pose: Pose::default(),
            shape: Shape::Mesh { mesh: self.meshes.len() - 1, convex },
        }
    }
}

/// How many moving bodies are spheres, and how many are not.
fn count_spheres(passport: &Passport) -> (usize, usize) {
    let moving = || passport.bodies.iter().filter(|body| body.is_dynamic());
    let spheres = moving().filter(|b| b.shape.collision_shape == CollisionShape::Sphere).count();
    (spheres, moving().count() - spheres)
}

/// How much thicker a hull must be for cooking to keep its corners.
fn missing_thickness(rounded: &Rounded) -> f32 {
    let size = bounds(rounded.core.iter().copied()).size().length();
    (5.0 * COOKING_TOLERANCE * size - hull::thickness(&rounded.core) - 2.0 * rounded.radius)
        .max(0.0)
}

/// Whether the points have every corner of their bounding box.
fn is_box(points: &[Vec3]) -> bool {
    let extent = bounds(points.iter().copied());
    let slack = 1e-4 * extent.size().length();
    let is_taken = |corner| points.iter().any(|point| point.abs_diff_eq(corner, slack));
    extent.corners().into_iter().all(is_taken)
}
