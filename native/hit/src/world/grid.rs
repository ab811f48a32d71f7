//! The broad phase: a hashed grid on the ground plane, built afresh each step by a counting sort.
//!
//! Each actor is filed once, under its centre, and a query grows by the largest half size. Actors
//! far larger than the rest would spoil that, so they are kept on a list of their own.

use super::lanes::Bounds;

/// In mean half sizes.
const CELL_SIZE: f32 = 3.0;
const LARGEST_FILED: f32 = 3.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// One for each actor of the step.
    bounds: Vec<Bounds>,
    cells_per_m: f32,
    margin_m: f32,
    /// A cell's bucket is `x + z * row_stride`, wrapped: the cells of a row stay side by side.
    row_stride: u32,
    bucket_count: u32,
    /// Where each bucket begins in `members`. One more bucket holds the large actors.
    starts: Vec<u32>,
    members: Vec<u32>,
    buckets: Vec<u32>,
}

impl Grid {
    pub(super) fn rebuild(&mut self, bounds: impl Iterator<Item = Bounds>) {
        self.bounds.clear();
        self.bounds.extend(bounds);
        let count = self.bounds.len();
        // An actor without hurtboxes has empty bounds, whose size is negative.
        let half_size = |bounds: &Bounds| {
            let [x, _, z, _] = (bounds.high - bounds.low).to_array();
            0.5 * larger(larger(x, z), 0.0)
        };
        let mean = self.bounds.iter().map(half_size).sum::<f32>() / count.max(1) as f32;
        self.cells_per_m = (CELL_SIZE * mean).max(0.01).recip();
        self.bucket_count = count.next_power_of_two().max(16) as u32;
        // Odd, so that a single file of actors along Z spreads over all buckets.
        self.row_stride = self.bucket_count.isqrt() | 1;

        self.starts.clear();
        self.starts.resize(self.bucket_count as usize + 2, 0);
        self.buckets.resize(count, 0);
        let mut margin_m = 0.0;
        for (index, bounds) in self.bounds.iter().enumerate() {
            let bucket = if half_size(bounds) <= LARGEST_FILED * mean {
                margin_m = larger(margin_m, half_size(bounds));
                let [x, _, z, _] = ((bounds.low + bounds.high) * 0.5).to_array();
                self.bucket(self.cell(x), self.cell(z))
            } else {
                self.bucket_count
            };
            self.buckets[index] = bucket;
            self.starts[bucket as usize] += 1;
        }
        self.margin_m = margin_m;

        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.members.resize(count, 0);
        for (index, &bucket) in self.buckets.iter().enumerate() {
            self.starts[bucket as usize] -= 1;
            self.members[self.starts[bucket as usize] as usize] = index as u32;
        }
    }

    pub(super) fn bounds(&self, index: usize) -> &Bounds {
        &self.bounds[index]
    }

    /// Calls `found` once for each actor whose bounds overlap `query`.
    #[inline]
    pub(super) fn for_each_overlap(&self, query: &Bounds, mut found: impl FnMut(usize)) {
        if self.bounds.is_empty() {
            return;
        }
        let mut visit = |from_bucket: u32, to_bucket: u32| {
            let (from, to) = (self.starts[from_bucket as usize], self.starts[to_bucket as usize]);
            for &member in &self.members[from as usize..to as usize] {
                if self.bounds[member as usize].overlaps(query) {
                    found(member as usize);
                }
            }
        };
        let ([low_x, _, low_z, _], [high_x, _, high_z, _]) =
            (query.low.to_array(), query.high.to_array());
        let cells = |low: f32, high: f32| {
            let (first, last) = (self.cell(low - self.margin_m), self.cell(high + self.margin_m));
            (first, last.abs_diff(first).saturating_add(1))
        };
        let ((x, width), (z, rows)) = (cells(low_x, high_x), cells(low_z, high_z));
        let all = self.bucket_count;
        // Rows that wrapped onto each other would report actors twice.
        if width > self.row_stride || rows.saturating_mul(self.row_stride) > all {
            return visit(0, all + 1);
        }
        for row in 0..rows {
            let first = self.bucket(x, z.wrapping_add_unsigned(row));
            visit(first, all.min(first + width));
            if first + width > all {
                visit(0, first + width - all);
            }
        }
        visit(all, all + 1);
    }

    /// Rounding towards zero makes one cell twice as wide, which does no harm.
    #[inline]
    fn cell(&self, coordinate: f32) -> i32 {
        (coordinate * self.cells_per_m) as i32
    }

    #[inline]
    fn bucket(&self, x: i32, z: i32) -> u32 {
        (z as u32).wrapping_mul(self.row_stride).wrapping_add(x as u32) & (self.bucket_count - 1)
    }
}

/// One instruction, where `f32::max` spends three on NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
