//! Repeatable random numbers, and percentiles of what they measure.

use glam::Vec3;

/// A seeded generator, so that the same model always bakes to the same bytes.
#[derive(Clone, Debug)]
pub struct Random(oorandom::Rand32);

impl Random {
    /// Starts the sequence that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    /// Uniform from 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.0.rand_float()
    }

    /// Uniform from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Uniform below `count`, which must not be 0.
    pub fn index(&mut self, count: usize) -> usize {
        self.0.rand_range(0..count as u32) as usize
    }

    /// Uniform in the ball of radius 1.
    pub fn in_ball(&mut self) -> Vec3 {
        loop {
            let point = Vec3::from_array([(); 3].map(|()| self.between(-1.0, 1.0)));
            if (1e-6..=1.0).contains(&point.length_squared()) {
                return point;
            }
        }
    }

    /// Uniform on the sphere of radius 1.
    pub fn direction(&mut self) -> Vec3 {
        self.in_ball().normalize()
    }
}

/// The value that `share` of `values` do not exceed, or 0 if there are none. Reorders them.
pub fn percentile(values: &mut [f32], share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    let rank = ((values.len() as f32 * share).ceil() as usize).clamp(1, values.len());
    *values.select_nth_unstable_by(rank - 1, f32::total_cmp).1
}
