//! A collision shape as Bullet has it, in Blender's units and axes.

use glam::{Mat3, Vec3};

use super::hull::{self, Rounded};
use crate::passport::{Bounds, CollisionShape, Mesh, Placement, Shape};

/// Bullet's default, which Blender uses wherever the Collision Margin switch is off.
const DEFAULT_MARGIN: f32 = 0.04;

pub(super) enum Solid<'a> {
    Box {
        half: Vec3,
    },
    Sphere {
        radius: f32,
    },
    Capsule {
        radius: f32,
        half_line: f32,
    },
    /// The margin rounds its rims, inside its size.
    Cylinder {
        radius: f32,
        half_height: f32,
        margin: f32,
    },
    /// The margin lies outside its size.
    Cone {
        radius: f32,
        half_height: f32,
        margin: f32,
    },
    /// `sharp` is the mesh's own hull, where the margin lies inside that.
    Hull {
        rounded: Rounded,
        sharp: Option<Vec<Vec3>>,
    },
    Mesh {
        mesh: &'a Mesh,
        scale: Vec3,
        margin: f32,
    },
    Compound {
        parts: Vec<(Placement, Solid<'a>)>,
        margin: f32,
    },
}

impl<'a> Solid<'a> {
    /// Before the object's scale. Like Blender, it falls back on a box.
    pub(super) fn new(shape: &Shape, meshes: &'a [Mesh]) -> Self {
        let half = shape.bound_box.size() / 2.0;
        let (radius, half_height) = (half.x.max(half.y), half.z);
        let margin = shape.collision_margin;
        let switched_margin = if shape.use_margin { margin } else { DEFAULT_MARGIN };
        let mesh = shape.mesh.map(|mesh| &meshes[mesh]);
        match (shape.collision_shape, mesh) {
            (CollisionShape::Sphere, _) => Self::Sphere { radius: half.max_element() },
            (CollisionShape::Capsule, _) => {
                Self::Capsule { radius, half_line: (half_height - radius).max(0.0) }
            }
            (CollisionShape::Cylinder, _) => {
                Self::Cylinder { radius, half_height, margin: switched_margin }
            }
            (CollisionShape::Cone, _) => Self::Cone { radius, half_height, margin },
            (CollisionShape::ConvexHull, Some(mesh)) if !mesh.vertices.is_empty() => {
                Self::hull(&mesh.vertices, shape.use_margin.then_some(margin))
            }
            (CollisionShape::Mesh, Some(mesh)) if !mesh.triangles.is_empty() => {
                Self::Mesh { mesh, scale: Vec3::ONE, margin }
            }
            (CollisionShape::Compound, _) => {
                let parts = shape.parts.iter().map(|p| (p.placement, Self::new(&p.shape, meshes)));
                Self::Compound { parts: parts.collect(), margin: switched_margin }
            }
            _ => Self::Box { half },
        }
    }

    fn hull(points: &[Vec3], outer_margin: Option<f32>) -> Self {
        let corners = hull::corners(points);
        let core = outer_margin.is_none().then(|| hull::shrunk(&corners, DEFAULT_MARGIN)).flatten();
        match core {
            Some(core) => Self::Hull {
                rounded: Rounded { core, radius: DEFAULT_MARGIN },
                sharp: Some(corners),
            },
            None => Self::Hull {
                rounded: Rounded { core: corners, radius: outer_margin.unwrap_or(0.0) },
                sharp: None,
            },
        }
    }

    /// Each of Bullet's round shapes takes its radius from another axis of the scale.
    pub(super) fn scale(&mut self, by: Vec3) {
        match self {
            Self::Box { half } => *half *= by,
            Self::Sphere { radius } => *radius *= by.x,
            Self::Capsule { radius, half_line } => {
                (*radius, *half_line) = (*radius * by.y, *half_line * by.z);
            }
            Self::Cylinder { radius, half_height, .. } => {
                (*radius, *half_height) = (*radius * by.x, *half_height * by.z);
            }
            Self::Cone { radius, half_height, .. } => {
                (*radius, *half_height) = (*radius * by.x.midpoint(by.y), *half_height * by.z);
            }
            Self::Hull { rounded, sharp } => {
                rounded.core.iter_mut().for_each(|point| *point *= by);
                if let Some(corners) = sharp {
                    // Under an uneven scale, the faces move in along all but the least scaled axis.
                    let shortfall = (by - by.min_element()) * rounded.radius;
                    corners.iter_mut().for_each(|at| *at = *at * by - shortfall * at.signum());
                    rounded.radius *= by.min_element();
                }
            }
            Self::Mesh { scale, .. } => *scale *= by,
            Self::Compound { parts, .. } => {
                for (placement, part) in parts {
                    placement.location *= by;
                    part.scale(by);
                }
            }
        }
    }

    /// Per kilogram, about the origin. Bullet spreads a Mesh shape's mass over its vertices.
    pub(super) fn bullet_inertia(&self) -> Vec3 {
        match self {
            Self::Mesh { mesh, scale, .. } => {
                let squares = mesh.vertices.iter().map(|&vertex| (vertex * scale).powf(2.0));
                let mean = squares.sum::<Vec3>() / mesh.vertices.len() as f32;
                mean.element_sum() - mean
            }
            _ => self.plain_inertia(),
        }
    }

    /// Per kilogram: a sphere's and a cylinder's own, and the bounding box's for the others.
    pub(super) fn plain_inertia(&self) -> Vec3 {
        match *self {
            Self::Sphere { radius } => Vec3::splat(0.4 * radius * radius),
            Self::Cylinder { radius, half_height, .. } => {
                let across = radius * radius / 4.0 + half_height * half_height / 3.0;
                Vec3::new(across, across, radius * radius / 2.0)
            }
            _ => box_inertia(self.bullet_bounds().size()),
        }
    }

    /// Bullet's bounding box, which counts a cone's margin twice.
    fn bullet_bounds(&self) -> Bounds {
        let about_origin = |half: Vec3| Bounds { min: -half, max: half };
        let upright = |radius, half_height| about_origin(Vec3::new(radius, radius, half_height));
        let grown = |Bounds { min, max }, by: f32| Bounds { min: min - by, max: max + by };
        match *self {
            Self::Box { half } => about_origin(half),
            Self::Sphere { radius } => upright(radius, radius),
            Self::Capsule { radius, half_line } => upright(radius, half_line + radius),
            Self::Cylinder { radius, half_height, .. } => upright(radius, half_height),
            Self::Cone { radius, half_height, margin } => {
                grown(upright(radius, half_height), 2.0 * margin)
            }
            Self::Hull { ref rounded, .. } => {
                grown(bounds(rounded.core.iter().copied()), rounded.radius)
            }
            Self::Mesh { mesh, scale, margin } => {
                grown(bounds(mesh.vertices.iter().map(|&vertex| vertex * scale)), margin)
            }
            Self::Compound { ref parts, margin } => {
                let ends = parts.iter().flat_map(|(Placement { location, rotation }, part)| {
                    let own = part.bullet_bounds();
                    let centre = location + *rotation * own.min.midpoint(own.max);
                    let reach = Mat3::from_quat(*rotation).abs() * own.size() / 2.0;
                    [centre - reach, centre + reach]
                });
                grown(bounds(ends), margin)
            }
        }
    }
}

/// Of no points, the origin.
pub(super) fn bounds(points: impl IntoIterator<Item = Vec3>) -> Bounds {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    points.fold(Bounds { min: first, max: first }, |Bounds { min, max }, point| Bounds {
        min: min.min(point),
        max: max.max(point),
    })
}

fn box_inertia(size: Vec3) -> Vec3 {
    let Vec3 { x, y, z } = size * size / 12.0;
    Vec3::new(y + z, x + z, x + y)
}
