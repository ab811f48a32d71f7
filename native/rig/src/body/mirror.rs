//! The plane in which a body is its own mirror image.

use std::f32::consts::PI;

use glam::Vec3;

use super::tree::FleshTree;

/// Upright planes are tried at this many angles.
const ANGLES: usize = 72;
/// A bone has a twin if one lies this near its mirror image, as a share of the height.
const TWIN_TOLERANCE: f32 = 0.05;

/// An upright plane through the hips.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mirror {
    origin: Vec3,
    /// Level and of unit length. It may point left or right.
    pub(super) across: Vec3,
}

impl Mirror {
    /// The plane for which most of the skin that lies off it has a twin on the other side.
    pub(super) fn of(tree: &FleshTree) -> Self {
        let parts: Vec<(Vec3, f32)> = tree
            .order
            .iter()
            .map(|&bone| (tree.centres[bone], tree.flesh[bone].len() as f32))
            .collect();
        let likeness = |mirror: &Self| {
            let (mut matched, mut all) = (0.0, f32::MIN_POSITIVE);
            for &(centre, area) in &parts {
                let (side, image) = (mirror.side(centre), mirror.image(centre));
                let opposite = parts.iter().filter(|(other, _)| mirror.side(*other) * side < 0.0);
                let miss =
                    opposite.map(|(other, _)| other.distance(image)).fold(f32::MAX, f32::min);
                // A flat body is nearly its own image from front to back, but only by small offsets.
                let tolerance = (TWIN_TOLERANCE * tree.height).min(side.abs());
                matched += area * side.abs() * (1.0 - miss / tolerance).max(0.0);
                all += area * side.abs();
            }
            matched / all
        };
        let mirrors = (0..ANGLES).map(|step| {
            let (sine, cosine) = libm::sincosf(PI * step as f32 / ANGLES as f32);
            let mirror =
                Self { origin: tree.heads[tree.order[0]], across: Vec3::new(cosine, 0.0, sine) };
            (likeness(&mirror), mirror)
        });
        let unturned = Self { origin: tree.heads[tree.order[0]], across: Vec3::X };
        mirrors.fold((0.0, unturned), |best, next| if next.0 > best.0 { next } else { best }).1
    }

    /// How far a point is from the plane, with a sign for the side.
    pub(super) fn side(&self, point: Vec3) -> f32 {
        (point - self.origin).dot(self.across)
    }

    pub(super) fn image(&self, point: Vec3) -> Vec3 {
        point - self.across * (2.0 * self.side(point))
    }
}
