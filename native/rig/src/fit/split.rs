//! A few capsules that together hold every face of a shape.

use glam::Vec3;

use super::enclose::{Hull, capsule_around};
use super::{Triangle, principal_axes, range_along};
use crate::Capsule;

/// A cut must save this share of its piece's volume to be worth another capsule.
const LEAST_SAVING: f32 = 0.15;
/// A piece may be cut between any two of this many slices along its length.
const SLICES: usize = 24;
/// Both halves reach this share of a slice past the cut. An edge that lies in the plane, as in any
/// symmetric shape, is then in both, and not in whichever one rounding picks.
const OVERLAP: f32 = 0.002;

struct Piece {
    faces: Vec<Triangle>,
    capsule: Capsule,
    cut: Option<Cut>,
}

/// A plane across a piece, and the volume that cutting there saves.
#[derive(Clone, Copy)]
struct Cut {
    axis: Vec3,
    level: f32,
    overlap: f32,
    saving: f32,
}

/// From 1 to `most` capsules that hold all of every face, not only its corners.
///
/// Faces are clipped where a piece is cut, so each part of a face lies in one convex capsule.
/// `faces` must not be empty.
pub fn capsules_around(faces: &[Triangle], most: usize) -> Vec<Capsule> {
    let mut pieces = vec![Piece::new(faces.to_vec())];
    while pieces.len() < most {
        let cuts = pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.cut?)));
        let Some((index, cut)) =
            cuts.reduce(|best, next| if next.1.beats(&best.1) { next } else { best })
        else {
            break;
        };
        let halves = [1.0, -1.0].map(|side| {
            let faces = pieces[index].faces.iter();
            let half =
                faces.flat_map(|&face| clip(face, cut.axis * side, cut.level * side + cut.overlap));
            Piece::new(half.collect())
        });
        pieces.splice(index..=index, halves);
    }
    pieces.into_iter().map(|piece| piece.capsule).collect()
}

impl Cut {
    /// By more than rounding.
    fn beats(&self, other: &Self) -> bool {
        self.saving > other.saving + 0.003 * other.saving.abs()
    }
}

impl Piece {
    fn new(faces: Vec<Triangle>) -> Self {
        let capsule = capsule_around(faces.as_flattened());
        Self { cut: best_cut(&faces, &capsule), faces, capsule }
    }
}

/// The cut that leaves the least volume, if it saves enough.
fn best_cut(faces: &[Triangle], whole: &Capsule) -> Option<Cut> {
    let corners = faces.as_flattened();
    let axis = (whole.b - whole.a).try_normalize().unwrap_or_else(|| principal_axes(corners)[0]);
    // Either way along it would do, but ties must fall the same way each time.
    let axis = axis * axis.dot(Vec3::new(1.0, 1.3, 1.7)).signum();
    let (low, high) = range_along(corners, axis);
    let thickness = Some((high - low) / SLICES as f32).filter(|thickness| thickness.is_normal())?;
    let level = |slice: usize| low + thickness * slice as f32;
    let overlap = OVERLAP * thickness;
    let slice_of = |height: f32| (((height - low) / thickness) as usize).min(SLICES - 1);

    let crossed = |face: &Triangle| {
        let (bottom, top) = range_along(face, axis);
        slice_of(bottom - overlap)..=slice_of(top + overlap)
    };
    let crossed = Vec::from_iter(faces.iter().map(crossed));
    // One slice at a time, since a long face has parts in all of them.
    let hull_of = |index: usize| {
        let inside = faces.iter().zip(&crossed).filter(|(_, slices)| slices.contains(&index));
        let below_top = inside.flat_map(|(&face, _)| clip(face, axis, level(index + 1) + overlap));
        let parts = below_top.flat_map(|part| clip(part, -axis, overlap - level(index)));
        Hull::of(&Vec::from_iter(parts.flatten())).corners
    };
    let slices: Vec<Vec<Vec3>> = (0..SLICES).map(hull_of).collect();
    let around = |slices: &[Vec<Vec3>]| {
        Some(slices.concat()).filter(|points| !points.is_empty()).map(|p| capsule_around(&p))
    };
    let cuts = (1..SLICES).filter_map(|index| {
        let halves = [around(&slices[..index])?, around(&slices[index..])?];
        let saving = whole.volume() - halves[0].volume() - halves[1].volume();
        Some(Cut { axis, level: level(index), overlap, saving })
    });
    let best = cuts.reduce(|best, next| if next.beats(&best) { next } else { best })?;
    (best.saving >= LEAST_SAVING * whole.volume()).then_some(best)
}

/// The part of `face` that is no higher than `level` along `axis`, as up to two faces.
fn clip(mut face: Triangle, axis: Vec3, level: f32) -> impl Iterator<Item = Triangle> {
    let height = |corner: Vec3| corner.dot(axis) - level;
    let crossing = |from: Vec3, to: Vec3| from.lerp(to, height(from) / (height(from) - height(to)));
    face.sort_by(|&a, &b| height(a).total_cmp(&height(b)));
    let [low, middle, high] = face;
    let parts = if height(high) <= 0.0 {
        [Some(face), None]
    } else if height(middle) <= 0.0 {
        let edge = crossing(low, high);
        [Some([low, middle, edge]), Some([middle, crossing(middle, high), edge])]
    } else if height(low) <= 0.0 {
        [Some([low, crossing(low, middle), crossing(low, high)]), None]
    } else {
        [None, None]
    };
    parts.into_iter().flatten()
}
