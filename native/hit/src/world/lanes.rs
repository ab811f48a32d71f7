//! Geometry four at a time: four hurtboxes, or one bone at four moments.
//!
//! Only operations that IEEE 754 defines exactly are used, and never a fused multiply-add, so SSE2,
//! NEON and plain scalar code give the same bits.

use std::ops::{Add, Mul, Sub};

use glam::{Affine3A, Vec3};
pub(super) use wide::f32x4;

use super::Pose;

#[inline(always)]
pub(super) fn splat(value: f32) -> f32x4 {
    f32x4::splat(value)
}

#[inline(always)]
pub(super) fn clamp_to_unit(value: f32x4) -> f32x4 {
    value.fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
}

/// Four vectors.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vec3x4 {
    pub(super) x: f32x4,
    pub(super) y: f32x4,
    pub(super) z: f32x4,
}

impl Vec3x4 {
    #[inline(always)]
    pub(super) fn splat(vector: impl Into<Vec3>) -> Self {
        let vector = vector.into();
        Self { x: splat(vector.x), y: splat(vector.y), z: splat(vector.z) }
    }

    /// The first three numbers of `packed` in every lane.
    #[inline(always)]
    pub(super) fn splat_packed(packed: f32x4) -> Self {
        let [x, y, z, _] = packed.to_array();
        Self { x: splat(x), y: splat(y), z: splat(z) }
    }

    pub(super) fn from_lanes(lanes: [Vec3; 4]) -> Self {
        let axis = |axis: usize| f32x4::from_array(lanes.map(|lane| lane[axis]));
        Self { x: axis(0), y: axis(1), z: axis(2) }
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.as_array()[lane], self.y.as_array()[lane], self.z.as_array()[lane])
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        self.zip(other, f32x4::fast_min)
    }

    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        self.zip(other, f32x4::fast_max)
    }

    #[inline(always)]
    pub(super) fn lerp(self, other: Self, share: f32x4) -> Self {
        self + (other - self) * share
    }

    #[inline(always)]
    pub(super) fn zip(self, other: Self, combine: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self {
            x: combine(self.x, other.x),
            y: combine(self.y, other.y),
            z: combine(self.z, other.z),
        }
    }
}

impl Add for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// Four rotations, of any length but zero.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Quatx4 {
    pub(super) xyz: Vec3x4,
    pub(super) w: f32x4,
}

impl Quatx4 {
    #[inline(always)]
    pub(super) fn splat_packed(packed: f32x4) -> Self {
        Self { xyz: Vec3x4::splat_packed(packed), w: splat(packed.as_array()[3]) }
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32x4 {
        self.xyz.dot(other.xyz) + self.w * other.w
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self, weight: f32x4) -> Self {
        Self { xyz: self.xyz + other.xyz * weight, w: self.w + other.w * weight }
    }
}

/// Four affine matrices, by columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Affinex4 {
    pub(super) x_axis: Vec3x4,
    pub(super) y_axis: Vec3x4,
    pub(super) z_axis: Vec3x4,
    pub(super) position: Vec3x4,
}

impl Affinex4 {
    #[inline(always)]
    pub(super) fn splat(matrix: &Affine3A) -> Self {
        Self {
            x_axis: Vec3x4::splat(matrix.x_axis),
            y_axis: Vec3x4::splat(matrix.y_axis),
            z_axis: Vec3x4::splat(matrix.z_axis),
            position: Vec3x4::splat(matrix.translation),
        }
    }

    /// Three transposes: a pose is twelve numbers in a row.
    #[inline(always)]
    pub(super) fn from_lanes([a, b, c, d]: [&Pose; 4]) -> Self {
        let columns = |row: fn(&Pose) -> [f32; 4]| {
            f32x4::transpose([row(a).into(), row(b).into(), row(c).into(), row(d).into()])
        };
        let [xx, xy, xz, yx] = columns(|p| [p.x_axis.x, p.x_axis.y, p.x_axis.z, p.y_axis.x]);
        let [yy, yz, zx, zy] = columns(|p| [p.y_axis.y, p.y_axis.z, p.z_axis.x, p.z_axis.y]);
        let [zz, x, y, z] = columns(|p| [p.z_axis.z, p.position.x, p.position.y, p.position.z]);
        Self {
            x_axis: Vec3x4 { x: xx, y: xy, z: xz },
            y_axis: Vec3x4 { x: yx, y: yy, z: yz },
            z_axis: Vec3x4 { x: zx, y: zy, z: zz },
            position: Vec3x4 { x, y, z },
        }
    }

    /// Dividing by the rotation's squared length stands in for normalising it.
    #[inline(always)]
    pub(super) fn from_parts(scale: Vec3x4, rotation: Quatx4, position: Vec3x4) -> Self {
        let Quatx4 { xyz: Vec3x4 { x, y, z }, w } = rotation;
        let twice = rotation.xyz * (splat(2.0) / rotation.dot(rotation));
        let (xx, xy, xz) = (x * twice.x, x * twice.y, x * twice.z);
        let (yy, yz, zz) = (y * twice.y, y * twice.z, z * twice.z);
        let (wx, wy, wz) = (w * twice.x, w * twice.y, w * twice.z);
        Self {
            x_axis: Vec3x4 { x: f32x4::ONE - (yy + zz), y: xy + wz, z: xz - wy } * scale.x,
            y_axis: Vec3x4 { x: xy - wz, y: f32x4::ONE - (xx + zz), z: yz + wx } * scale.y,
            z_axis: Vec3x4 { x: xz + wy, y: yz - wx, z: f32x4::ONE - (xx + yy) } * scale.z,
            position,
        }
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> Pose {
        Pose {
            x_axis: self.x_axis.lane(lane),
            y_axis: self.y_axis.lane(lane),
            z_axis: self.z_axis.lane(lane),
            position: self.position.lane(lane),
        }
    }

    #[inline(always)]
    pub(super) fn vector(&self, vector: Vec3x4) -> Vec3x4 {
        self.x_axis * vector.x + self.y_axis * vector.y + self.z_axis * vector.z
    }

    #[inline(always)]
    pub(super) fn point(&self, point: Vec3x4) -> Vec3x4 {
        self.vector(point) + self.position
    }

    #[inline(always)]
    pub(super) fn times(&self, inner: &Self) -> Self {
        Self {
            x_axis: self.vector(inner.x_axis),
            y_axis: self.vector(inner.y_axis),
            z_axis: self.vector(inner.z_axis),
            position: self.point(inner.position),
        }
    }

    /// Not finite where a matrix has collapsed.
    #[inline(always)]
    pub(super) fn inverse(&self) -> Self {
        let (x, y, z) = (self.x_axis, self.y_axis, self.z_axis);
        let per_volume = f32x4::ONE / x.dot(y.cross(z));
        let [u, v, w] = [y.cross(z) * per_volume, z.cross(x) * per_volume, x.cross(y) * per_volume];
        let at = self.position;
        Self {
            x_axis: Vec3x4 { x: u.x, y: v.x, z: w.x },
            y_axis: Vec3x4 { x: u.y, y: v.y, z: w.y },
            z_axis: Vec3x4 { x: u.z, y: v.z, z: w.z },
            position: Vec3x4 { x: -u.dot(at), y: -v.dot(at), z: -w.dot(at) },
        }
    }

    #[inline(always)]
    pub(super) fn largest_scale(&self) -> f32x4 {
        let squared = |axis: Vec3x4| axis.dot(axis);
        squared(self.x_axis).fast_max(squared(self.y_axis)).fast_max(squared(self.z_axis)).sqrt()
    }

    /// Combines two matrices number by number.
    #[inline(always)]
    pub(super) fn zip(&self, other: &Self, combine: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self {
            x_axis: self.x_axis.zip(other.x_axis, &combine),
            y_axis: self.y_axis.zip(other.y_axis, &combine),
            z_axis: self.z_axis.zip(other.z_axis, &combine),
            position: self.position.zip(other.position, &combine),
        }
    }

    #[inline(always)]
    pub(super) fn map(&self, change: impl Fn(f32x4) -> f32x4) -> Self {
        self.zip(self, |numbers, _| change(numbers))
    }
}

/// Four capsules.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Capsulex4 {
    pub(super) a: Vec3x4,
    pub(super) b: Vec3x4,
    pub(super) radius: f32x4,
}

impl Capsulex4 {
    #[inline(always)]
    pub(super) fn transformed(&self, matrix: &Affinex4) -> Self {
        let radius = self.radius * matrix.largest_scale();
        Self { a: matrix.point(self.a), b: matrix.point(self.b), radius }
    }

    /// The low and the high corner of each capsule's bounding box.
    #[inline(always)]
    pub(super) fn corners(&self) -> (Vec3x4, Vec3x4) {
        let radius = Vec3x4 { x: self.radius, y: self.radius, z: self.radius };
        (self.a.min(self.b) - radius, self.a.max(self.b) + radius)
    }
}

/// A box along the world's axes. The fourth number of each corner means nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) low: f32x4,
    pub(super) high: f32x4,
}

impl Bounds {
    pub(super) const EMPTY: Self =
        Self { low: f32x4::from_array([f32::MAX; 4]), high: f32x4::from_array([f32::MIN; 4]) };

    /// The one box around four.
    #[inline(always)]
    pub(super) fn around_lanes(low: Vec3x4, high: Vec3x4) -> Self {
        let [a, b, c, d] = f32x4::transpose([low.x, low.y, low.z, low.z]);
        let [e, f, g, h] = f32x4::transpose([high.x, high.y, high.z, high.z]);
        Self {
            low: a.fast_min(b).fast_min(c.fast_min(d)),
            high: e.fast_max(f).fast_max(g.fast_max(h)),
        }
    }

    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self { low: self.low.fast_min(other.low), high: self.high.fast_max(other.high) }
    }

    #[inline(always)]
    pub(super) fn moved(self, by: Vec3) -> Self {
        let by = f32x4::from_array([by.x, by.y, by.z, 0.0]);
        Self { low: self.low + by, high: self.high + by }
    }

    #[inline(always)]
    pub(super) fn grown(self, margin: f32x4) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    #[inline(always)]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        (self.low.simd_le(other.high) & other.low.simd_le(self.high)).to_bitmask() & 0b111 == 0b111
    }

    /// A mask of the lanes whose boxes overlap this one.
    #[inline(always)]
    pub(super) fn overlaps_lanes(&self, low: Vec3x4, high: Vec3x4) -> f32x4 {
        let from_below = Vec3x4::splat_packed(self.low).zip(high, |a, b| a.simd_le(b));
        let from_above = low.zip(Vec3x4::splat_packed(self.high), |a, b| a.simd_le(b));
        let both = from_below.zip(from_above, |a, b| a & b);
        both.x & both.y & both.z
    }
}
