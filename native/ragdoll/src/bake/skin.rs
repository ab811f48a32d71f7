//! The skin, shared among the bodies: shapes for each, and how well they fit.

use glam::Vec3;
use parry3d::query::PointQuery;
use parry3d::shape::TriMesh;
use rayon::prelude::*;
use rigforge_plan::to_unity;
use rigforge_rig::fit::{self, Triangle};
use rigforge_rig::{Progress, Random, Result, percentile};

use super::anatomy::Anatomy;
use super::bodies::Division;
use super::interior::Interior;
use super::shapes::{Fitter, Sample};
use crate::Settings;
use crate::profile::Fit;
use crate::solid::{self, Solid};

/// Vertices join the evenly spread points, since a thumb has many of them and little area.
const VERTEX_SAMPLES: usize = 2500;
/// A twin takes its sibling's mirrored shapes unless they cost this much more than its own.
const MIRROR_TOLERANCE: f32 = 1.15;
const AIR_SAMPLES: f32 = 4000.0;

/// In Unity's space and the bind pose.
pub(super) struct Skin<'a> {
    anatomy: &'a Anatomy<'a>,
    division: &'a Division,
    faces: Vec<Triangle>,
    /// Each with the bone that owns it.
    vertices: Vec<(Vec3, usize)>,
    interior: Interior,
}

impl<'a> Skin<'a> {
    pub(super) fn new(anatomy: &'a Anatomy<'a>, division: &'a Division) -> Self {
        let (mut faces, mut vertices) = (Vec::new(), Vec::new());
        for mesh in &anatomy.body.skin {
            let posed: Vec<Vec3> =
                mesh.posed(&anatomy.body.stance).into_iter().map(to_unity).collect();
            faces.extend(mesh.triangles.iter().map(|face| face.map(|at| posed[at as usize])));
            let mut is_used = vec![false; posed.len()];
            mesh.triangles.iter().flatten().for_each(|&corner| is_used[corner as usize] = true);
            let used = (0..posed.len()).filter(|&vertex| is_used[vertex]);
            vertices.extend(used.filter_map(|vertex| Some((posed[vertex], mesh.owner(vertex)?))));
        }
        Self { anatomy, division, interior: Interior::of(&faces), faces, vertices }
    }

    /// Each body's shapes.
    pub(super) fn shapes(
        &self,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Vec<Vec<Solid>>> {
        let (anatomy, division) = (self.anatomy, self.division);
        let fitter = Fitter { settings, height_m: anatomy.body.height_m };
        let samples = self.samples();
        progress.begin("Fitting the shapes", samples.len());
        let fit = |(body, samples): (usize, &Vec<Sample>)| {
            progress.advance()?;
            let members = division.members(anatomy, body);
            let branch = |&top: &usize| {
                members.iter().copied().filter(|&bone| anatomy.hangs_from(bone, top)).collect()
            };
            Ok(fitter.fit(samples, &Vec::from_iter(members[1..].iter().map(branch))))
        };
        let mut shapes: Vec<Vec<Solid>> =
            samples.par_iter().enumerate().map(fit).collect::<Result<_>>()?;
        for body in 0..shapes.len() {
            let Some(twin) = division.twin(anatomy, body).filter(|&twin| twin < body) else {
                continue;
            };
            let mirrored: Vec<Solid> =
                shapes[twin].iter().map(|s| s.mirrored(anatomy.middle, anatomy.right)).collect();
            let cost = |solids: &[Solid]| fitter.cost(solids, &samples[body]);
            if cost(&mirrored) <= MIRROR_TOLERANCE * cost(&shapes[body]) {
                shapes[body] = mirrored;
            }
        }
        Ok(shapes)
    }

    /// The volume that each body's shapes fill inside the skin. Twins get their mean.
    pub(super) fn filled_volumes(&self, shapes: &[Vec<Solid>]) -> Vec<f32> {
        let mut filled = vec![0.0; shapes.len()];
        for cell in self.interior.cells() {
            let depths = shapes.iter().map(|solids| solid::distance(solids, cell)).enumerate();
            let deepest = depths.min_by(|a, b| a.1.total_cmp(&b.1));
            if let Some((body, _)) = deepest.filter(|&(_, distance)| distance <= 0.0) {
                filled[body] += self.interior.cell_volume();
            }
        }
        // Skin that is open or flat encloses nothing, and still has to weigh something.
        for (filled, solids) in filled.iter_mut().zip(shapes) {
            *filled = f32::max(*filled, 0.1 * solids.iter().map(Solid::volume).sum::<f32>());
        }
        let twin = |body| self.division.twin(self.anatomy, body).unwrap_or(body);
        (0..shapes.len()).map(|body| filled[body].midpoint(filled[twin(body)])).collect()
    }

    pub(super) fn measure(&self, shapes: &[Vec<Solid>]) -> Fit {
        let outside_p95_mm = |points: &mut dyn Iterator<Item = (Vec3, usize)>| {
            let outside = |(at, bone): (Vec3, usize)| {
                solid::distance(&shapes[self.division.body_of[bone]], at).max(0.0)
            };
            1000.0 * percentile(&mut Vec::from_iter(points.map(outside)), 0.95)
        };
        let solids = shapes.concat();
        Fit {
            skin_outside_p95_mm: outside_p95_mm(&mut self.vertices.iter().copied()),
            area_outside_p95_mm: outside_p95_mm(&mut self.points()),
            air_p95_mm: 1000.0 * self.air_p95(&solids),
            shapes_volume_l: 1000.0 * solids.iter().map(Solid::volume).sum::<f32>(),
            body_volume_l: 1000.0
                * self.interior.cell_volume()
                * self.interior.cells().count() as f32,
        }
    }

    fn points(&self) -> impl Iterator<Item = (Vec3, usize)> + '_ {
        let by_bone = self.anatomy.flesh.iter().enumerate();
        by_bone.flat_map(|(bone, flesh)| flesh.iter().map(move |&at| (at, bone)))
    }

    /// For each body. Points and vertices each stand for half of the area.
    fn samples(&self) -> Vec<Vec<Sample>> {
        let half_area = self.faces.iter().map(fit::area).sum::<f32>() / 2.0;
        let stride = self.vertices.len().div_ceil(VERTEX_SAMPLES).max(1);
        let vertices = self.vertices.iter().copied().step_by(stride).collect();
        let mut samples = vec![Vec::new(); self.division.tops.len()];
        for set in [Vec::from_iter(self.points()), vertices] {
            let area = half_area / set.len() as f32;
            for (at, bone) in set {
                samples[self.division.body_of[bone]].push(Sample { at, area, bone });
            }
        }
        samples
    }

    fn air_p95(&self, solids: &[Solid]) -> f32 {
        let indices = (0..self.faces.len() as u32).map(|face| [0, 1, 2].map(|c| 3 * face + c));
        let Ok(skin) = TriMesh::new(self.faces.concat(), indices.collect()) else { return 0.0 };
        let total: f32 = solids.iter().map(surface_area).sum();
        let mut random = Random::new(0);
        let mut gaps = Vec::new();
        for solid in solids {
            for _ in 0..(AIR_SAMPLES * surface_area(solid) / total).clamp(0.0, AIR_SAMPLES) as usize
            {
                let point = point_on(solid, &mut random);
                let is_buried = |other: &Solid| other != solid && other.distance(point) < 0.0;
                if !solids.iter().any(is_buried) {
                    let is_in_air = !self.interior.contains(point);
                    gaps.push(if is_in_air {
                        skin.distance_to_local_point(point, false)
                    } else {
                        0.0
                    });
                }
            }
        }
        percentile(&mut gaps, 0.95)
    }
}

fn surface_area(&Solid { core, radius, .. }: &Solid) -> f32 {
    8.0 * face_areas(core).element_sum() + 4.0 * std::f32::consts::PI * radius * (core.y + radius)
}

/// A quarter of the box's face across each axis.
fn face_areas(half: Vec3) -> Vec3 {
    Vec3::new(half.y * half.z, half.z * half.x, half.x * half.y)
}

/// A point of the surface, uniform by area.
fn point_on(solid: &Solid, random: &mut Random) -> Vec3 {
    let mut local = Vec3::from_array([(); 3].map(|()| random.between(-1.0, 1.0))) * solid.core;
    if solid.is_box() {
        let areas = face_areas(solid.core);
        let pick = random.unit() * areas.element_sum();
        let axis = usize::from(pick >= areas.x) + usize::from(pick >= areas.x + areas.y);
        local[axis] = solid.core[axis].copysign(local[axis]);
    } else {
        let outwards = random.direction();
        local = match random.unit() * (solid.core.y + solid.radius) < solid.core.y {
            true => local + outwards.with_y(0.0).normalize_or(Vec3::X) * solid.radius,
            false => solid.core * outwards.y.signum() + outwards * solid.radius,
        };
    }
    solid.pose.transform_point(local)
}
