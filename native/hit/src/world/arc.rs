//! A capsule in motion: each end follows a cubic.

use glam::Vec3;
use rigforge_rig::Capsule;

use super::lanes::{Affinex4, Bounds, Vec3x4, f32x4, splat};

/// The moments of a piece of path at which it is posed, one to a lane.
pub(super) const NODES: f32x4 = f32x4::from_array([0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0]);

/// How much each node counts in the cubic through all four, a share `s` of the way along.
pub(crate) fn node_weights(s: f32) -> [f32; 4] {
    let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0].map(|node| 3.0 * s - node);
    [-b * c * d / 6.0, a * c * d / 2.0, -a * b * d / 2.0, a * b * c / 6.0]
}

/// A ball that moves from time 0 to time 1, as the control points of a cubic Bézier curve. Each
/// packs x, y, z and the radius.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc([f32x4; 4]);

impl Arc {
    /// The arc through a ball's places at the [`NODES`].
    #[inline(always)]
    fn through(centre: Vec3x4, radius: f32x4) -> Self {
        let [first, second, third, last] = f32x4::transpose([centre.x, centre.y, centre.z, radius]);
        let inner = |near: f32x4, next: f32x4, after: f32x4, far: f32x4| {
            near + (next - near) * 3.0 - (after - near) * 1.5 + (far - near) * (1.0 / 3.0)
        };
        Self([first, inner(first, second, third, last), inner(last, third, second, first), last])
    }

    /// The control points of the velocity. Its every value lies within their hull.
    #[inline(always)]
    pub(super) fn velocities(&self) -> [f32x4; 3] {
        let [p0, p1, p2, p3] = self.0;
        [(p1 - p0) * 3.0, (p2 - p1) * 3.0, (p3 - p2) * 3.0]
    }

    /// The centre and the radius at four times.
    #[inline(always)]
    pub(super) fn at(&self, s: f32x4) -> (Vec3x4, f32x4) {
        let [v0, v1, v2] = self.velocities();
        let powers = [self.0[0], v0, v1 - v0, (v2 - v1 - (v1 - v0)) * (1.0 / 3.0)];
        let [c0, c1, c2, c3] = powers.map(f32x4::to_array);
        let axis =
            |i: usize| ((splat(c3[i]) * s + splat(c2[i])) * s + splat(c1[i])) * s + splat(c0[i]);
        (Vec3x4 { x: axis(0), y: axis(1), z: axis(2) }, axis(3))
    }

    pub(super) fn velocity_at(&self, s: f32) -> Vec3 {
        let [v0, v1, v2] = self.velocities();
        let rest = 1.0 - s;
        Vec3::from_slice((v0 * (rest * rest) + v1 * (2.0 * rest * s) + v2 * (s * s)).as_array())
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        let [p0, p1, p2, p3] = self.0;
        let low = p0.fast_min(p1).fast_min(p2.fast_min(p3));
        let high = p0.fast_max(p1).fast_max(p2.fast_max(p3));
        Bounds { low, high }.grown(splat(high.as_array()[3]))
    }
}

/// A capsule over one piece of its path.
#[derive(Clone, Copy, Debug)]
pub(super) struct MovingCapsule {
    pub(super) ends: [Arc; 2],
    /// Holds it at all times.
    pub(super) bounds: Bounds,
}

impl MovingCapsule {
    /// A capsule on a bone that has these poses and this scale at the [`NODES`].
    #[inline(always)]
    pub(super) fn carried(capsule: &Capsule, poses: &Affinex4, scale: f32x4) -> Self {
        let end = |end: Vec3| Arc::through(poses.point(Vec3x4::splat(end)), scale * capsule.radius);
        Self::new([end(capsule.a), end(capsule.b)])
    }

    /// A capsule that moves straight on by `travel`.
    pub(super) fn straight(capsule: &Capsule, travel: Vec3) -> Self {
        let end = |end: Vec3| {
            let centres = Vec3x4::splat(end) + Vec3x4::splat(travel) * NODES;
            Arc::through(centres, splat(capsule.radius))
        };
        Self::new([end(capsule.a), end(capsule.b)])
    }

    #[inline(always)]
    fn new(ends: [Arc; 2]) -> Self {
        Self { ends, bounds: ends[0].bounds().union(ends[1].bounds()) }
    }
}
