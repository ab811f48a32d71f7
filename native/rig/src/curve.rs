//! Keyed values over time, with glTF's three interpolations.

use std::ops::{Add, Mul};

use glam::{Quat, Vec3};

/// How a curve gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// Holds each key until the next.
    Step,
    /// Straight for vectors; the shorter arc at even speed for rotations.
    Linear,
    /// Cubic Hermite. Each key has three values: in-tangent, value, out-tangent.
    Cubic,
}

/// What a curve can hold.
pub trait Keyable: Copy + Add<Output = Self> + Mul<f32, Output = Self> {
    /// The value a share `s` of the way to `other`.
    fn between(self, other: Self, s: f32) -> Self;
    /// Makes a weighted sum a valid value again.
    fn settled(self) -> Self;
    /// Whether no number is NaN or infinite.
    fn is_finite(&self) -> bool;
}

impl Keyable for Vec3 {
    fn between(self, other: Self, s: f32) -> Self {
        self + (other - self) * s
    }

    fn settled(self) -> Self {
        self
    }

    fn is_finite(&self) -> bool {
        Vec3::is_finite(*self)
    }
}

impl Keyable for Quat {
    fn between(self, other: Self, s: f32) -> Self {
        self.slerp(other, s)
    }

    fn settled(self) -> Self {
        glam::Vec4::from(self).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
    }

    fn is_finite(&self) -> bool {
        Quat::is_finite(*self)
    }
}

/// One animated property. Before its first key and after its last it holds still.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve<T> {
    /// Applies to every key.
    pub interpolation: Interpolation,
    /// At least one, never decreasing.
    pub times_s: Vec<f32>,
    /// One for each time, or three under [`Interpolation::Cubic`].
    pub values: Vec<T>,
}

impl<T: Keyable> Curve<T> {
    /// The value at `time_s`.
    pub fn sample(&self, time_s: f32) -> T {
        let next = self.times_s.partition_point(|&key_s| key_s <= time_s);
        if next == 0 || next == self.times_s.len() {
            return self.key(next.saturating_sub(1)).settled();
        }
        let previous = next - 1;
        let span_s = self.times_s[next] - self.times_s[previous];
        let s = (time_s - self.times_s[previous]) / span_s;
        let value = match self.interpolation {
            Interpolation::Step => self.key(previous),
            Interpolation::Linear => self.key(previous).between(self.key(next), s),
            Interpolation::Cubic => {
                let leaving = self.values[3 * previous + 2] * span_s;
                let arriving = self.values[3 * next] * span_s;
                let arrived = s * s * (3.0 - 2.0 * s);
                self.key(previous) * (1.0 - arrived)
                    + self.key(next) * arrived
                    + leaving * (s * (1.0 - s) * (1.0 - s))
                    + arriving * (s * s * (s - 1.0))
            }
        };
        value.settled()
    }

    /// Says what would make [`Curve::sample`] fail or give nonsense.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let per_key = if self.interpolation == Interpolation::Cubic { 3 } else { 1 };
        if self.times_s.is_empty() {
            Some("has no keys")
        } else if self.values.len() != per_key * self.times_s.len() {
            Some("has different numbers of times and values")
        } else if !self.times_s.iter().all(|time| time.is_finite()) || !self.times_s.is_sorted() {
            Some("has key times that are not numbers or run backwards")
        } else if !self.values.iter().all(Keyable::is_finite) {
            Some("has a value that is NaN or infinite")
        } else {
            None
        }
    }

    fn key(&self, index: usize) -> T {
        match self.interpolation {
            Interpolation::Cubic => self.values[3 * index + 1],
            Interpolation::Step | Interpolation::Linear => self.values[index],
        }
    }
}
