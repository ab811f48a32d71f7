//! What a skin encloses, on a grid. Game skins have holes and parts that overlap, so each cell is
//! looked at along all three axes, and two of them must agree.

use glam::{USizeVec3, Vec2, Vec3};
use rigforge_rig::fit::Triangle;

const CELLS_ALONG_LONGEST_SIDE: f32 = 128.0;

pub(super) struct Interior {
    /// The centre of the first cell.
    origin: Vec3,
    cell: f32,
    size: USizeVec3,
    votes: Vec<u8>,
}

impl Interior {
    /// `faces` must have some area.
    pub(super) fn of(faces: &[Triangle]) -> Self {
        let corners = || faces.iter().flatten().copied();
        let (low, high) =
            (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
        let cell = (high - low).max_element() / CELLS_ALONG_LONGEST_SIDE;
        let size = ((high - low) / cell).as_usizevec3() + 1;
        // Odd offsets keep the lines of sight off the edges of a mesh that was built on a grid.
        let origin = low + cell * Vec3::new(0.4871, 0.5113, 0.4937);
        let mut interior = Self { origin, cell, size, votes: vec![0; size.element_product()] };
        (0..3).for_each(|axis| interior.look_along(axis, faces));
        interior
    }

    pub(super) fn cell_volume(&self) -> f32 {
        self.cell * self.cell * self.cell
    }

    /// The centres of the cells inside.
    pub(super) fn cells(&self) -> impl Iterator<Item = Vec3> + '_ {
        let USizeVec3 { x, y, .. } = self.size;
        (0..self.votes.len()).filter(|&index| self.votes[index] >= 2).map(move |index| {
            let place = USizeVec3::new(index % x, index / x % y, index / (x * y));
            self.origin + place.as_vec3() * self.cell
        })
    }

    pub(super) fn contains(&self, point: Vec3) -> bool {
        let place = ((point - self.origin) / self.cell).round();
        let is_on_grid = place.min_element() >= 0.0 && place.cmplt(self.size.as_vec3()).all();
        is_on_grid && self.votes[self.index(place.as_usizevec3())] >= 2
    }

    fn index(&self, place: USizeVec3) -> usize {
        place.x + self.size.x * (place.y + self.size.y * place.z)
    }

    /// Votes for the cells that are inside as seen from both ends of their line.
    fn look_along(&mut self, axis: usize, faces: &[Triangle]) {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        // Line after line: how the winding changes just before each cell, and after the last.
        let length = self.size[axis] + 1;
        let mut changes = vec![0_i32; self.size[u] * self.size[v] * length];
        for face in faces {
            let corners = face.map(|corner| (corner - self.origin) / self.cell);
            let [a, b, c] = corners.map(|corner| Vec2::new(corner[u], corner[v]));
            let (low, high) =
                (a.min(b).min(c).ceil().as_usizevec2(), a.max(b).max(c).as_usizevec2());
            let area = (b - a).perp_dot(c - a);
            for j in low.y..=high.y.min(self.size[v] - 1) {
                for i in low.x..=high.x.min(self.size[u] - 1) {
                    let line = Vec2::new(i as f32, j as f32);
                    let share = |p: Vec2, q: Vec2| (p - line).perp_dot(q - line) / area;
                    let shares = Vec3::new(share(b, c), share(c, a), share(a, b));
                    if shares.is_finite() && shares.min_element() >= 0.0 {
                        let depth = shares.dot(Vec3::from_array(corners.map(|at| at[axis])));
                        let next = ((depth.floor() + 1.0) as usize).min(length - 1);
                        changes[(i + self.size[u] * j) * length + next] += area.signum() as i32;
                    }
                }
            }
        }
        for (line, changes) in changes.chunks(length).enumerate() {
            let (total, mut winding) = (changes.iter().sum::<i32>(), 0);
            let mut place = USizeVec3::ZERO;
            (place[u], place[v]) = (line % self.size[u], line / self.size[u]);
            for (depth, change) in changes[..length - 1].iter().enumerate() {
                winding += change;
                place[axis] = depth;
                let index = self.index(place);
                self.votes[index] += u8::from(winding != 0 && winding != total);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cube(centre: Vec3) -> Vec<Triangle> {
        let (corners, faces) = parry3d::shape::Cuboid::new(Vec3::splat(0.5)).to_trimesh();
        faces.iter().map(|face| face.map(|at| centre + corners[at as usize])).collect()
    }

    fn volume(faces: &[Triangle]) -> f32 {
        let interior = Interior::of(faces);
        interior.cells().count() as f32 * interior.cell_volume()
    }

    #[test]
    fn an_overlap_counts_once_and_a_hole_loses_nothing() {
        let overlapping = [cube(Vec3::ZERO), cube(Vec3::splat(0.5))].concat();
        assert!((volume(&overlapping) - 1.875).abs() < 0.05);
        assert!((volume(&cube(Vec3::ZERO)[1..]) - 1.0).abs() < 0.03);
    }
}
