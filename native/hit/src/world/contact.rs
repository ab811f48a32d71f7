//! When a moving capsule first touches moving capsules.
//!
//! Conservative advancement (Mirtich 1996): the nearest points give a plane between the two shapes,
//! and time can safely go on until an end of one could have reached that plane. It takes no fixed
//! steps, so no speed and no thinness lets a target through.

use glam::Vec3;

use super::arc::MovingCapsule;
use super::lanes::{Capsulex4, Vec3x4, clamp_to_unit, f32x4, splat};

/// Advancement aims at this share of the tolerance, so that every step gains the rest of it.
pub(super) const AIM: f32 = 0.75;
/// Rounding must not stall it. A piece would have to be hundreds of metres long for this to skip.
pub(super) const LEAST_STEP: f32 = 1e-6;

/// Where and when to look.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    /// The moving capsule's coordinates are relative to this point of the world, which keeps them
    /// precise far from the world's origin.
    pub(super) origin: Vec3,
    /// The piece of path begins at this share of the frame, over which targets move straight.
    pub(super) frame_start: f32,
    /// It lasts this share of the frame.
    pub(super) frame_length: f32,
    /// The times of the piece, from 0 to 1, at which the striker is live.
    pub(super) from: f32,
    pub(super) to: f32,
    /// A gap this small is a touch.
    pub(super) tolerance_m: f32,
}

/// A touch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// Time in the piece, from 0 to 1.
    pub(super) s: f32,
    /// Negative where the shapes overlapped from the start.
    pub(super) gap_m: f32,
    pub(super) hurtbox: u32,
    /// On the target's surface, relative to the search's origin.
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
    /// Of the moving capsule's axis at the touch, per whole piece.
    pub(super) velocity: Vec3,
}

impl Contact {
    /// Keeps the earlier touch, or of two at once the deeper.
    pub(super) fn keep_first(self, first: &mut Option<Self>) {
        if first.is_none_or(|first| (self.s, self.gap_m) < (first.s, first.gap_m)) {
            *first = Some(self);
        }
    }
}

impl MovingCapsule {
    /// The velocity of the point a share `along` of the way from one end to the other.
    pub(super) fn velocity_at(&self, s: f32, along: f32) -> Vec3 {
        self.ends[0].velocity_at(s).lerp(self.ends[1].velocity_at(s), along)
    }
}

/// The first touch of any of `movers` with any hurtbox, which moves from `before`, set back
/// by `setback`, to `now`.
#[inline]
pub(super) fn first_on_capsules(
    movers: &[MovingCapsule],
    before: &[Capsulex4],
    setback: Vec3,
    now: &[Capsulex4],
    search: &Search,
) -> Option<Contact> {
    let (origin, setback) = (Vec3x4::splat(search.origin), Vec3x4::splat(setback));
    let mut first = None;
    for (block, (before, now)) in before.iter().zip(now).enumerate() {
        let over_piece = |before: Vec3x4, now: Vec3x4| {
            let travel = now - before + setback;
            (
                now - origin + travel * splat(search.frame_start - 1.0),
                travel * splat(search.frame_length),
            )
        };
        let ((a, a_travel), (b, b_travel)) =
            (over_piece(before.a, now.a), over_piece(before.b, now.b));
        let targets = Targets { ends: [a, b], travels: [a_travel, b_travel], radius: now.radius };
        let (low, high) = targets.corners(search.tolerance_m);
        for mover in movers {
            let near = mover.bounds.overlaps_lanes(low, high);
            if near.any() {
                advance(mover, &targets, near, search, 4 * block as u32, &mut first);
            }
        }
    }
    first
}

/// Four hurtboxes over one piece.
struct Targets {
    ends: [Vec3x4; 2],
    travels: [Vec3x4; 2],
    radius: f32x4,
}

impl Targets {
    #[inline(always)]
    fn corners(&self, margin: f32) -> (Vec3x4, Vec3x4) {
        let ([a, b], radius) = (self.ends, self.radius + margin);
        let start = Capsulex4 { a, b, radius }.corners();
        let end = Capsulex4 { a: a + self.travels[0], b: b + self.travels[1], radius }.corners();
        (start.0.min(end.0), start.1.max(end.1))
    }
}

/// Advances each of the `open` lanes at its own pace, until it touches or runs out of time.
fn advance(
    mover: &MovingCapsule,
    targets: &Targets,
    mut open: f32x4,
    search: &Search,
    first_hurtbox: u32,
    first: &mut Option<Contact>,
) {
    let mut s = splat(search.from);
    loop {
        let ((a, radius), (b, _)) = (mover.ends[0].at(s), mover.ends[1].at(s));
        let others = [0, 1].map(|end| targets.ends[end] + targets.travels[end] * s);
        let (along, other_along) = nearest_shares([a, b], others);
        let on_target = others[0].lerp(others[1], other_along);
        let offset = a.lerp(b, along) - on_target;
        let distance = offset.dot(offset).sqrt();
        let gap = distance - radius - targets.radius;

        let touching = open & gap.simd_le(splat(search.tolerance_m));
        for lane in (0..4).filter(|lane| touching.to_bitmask() >> lane & 1 != 0) {
            let of_lane = |lanes: f32x4| lanes.as_array()[lane];
            let velocity = mover.velocity_at(of_lane(s), of_lane(along));
            // Axes that cross have no direction between them.
            let normal = offset.lane(lane).normalize_or((-velocity).normalize_or(Vec3::Y));
            let point = on_target.lane(lane) + normal * of_lane(targets.radius);
            let hurtbox = first_hurtbox + lane as u32;
            Contact { s: of_lane(s), gap_m: of_lane(gap), hurtbox, point, normal, velocity }
                .keep_first(first);
        }

        let normal = offset * (f32x4::ONE / distance);
        let room = gap - splat(AIM * search.tolerance_m);
        // How far each end stands back from the nearest points, and how fast it may come on.
        let other_ends = [0, 1]
            .map(|end| (normal.dot(on_target - others[end]), normal.dot(targets.travels[end])));
        let mut urgency = f32x4::ZERO;
        for (arc, end) in mover.ends.iter().zip([a, b]) {
            let back = normal.dot(end - on_target) - distance;
            let [v0, v1, v2] = arc.velocities().map(|velocity| {
                splat(velocity.as_array()[3]) - normal.dot(Vec3x4::splat_packed(velocity))
            });
            let speed = v0.fast_max(v1).fast_max(v2);
            for (other_back, other_speed) in other_ends {
                let way = room + (back + other_back).fast_max(f32x4::ZERO);
                urgency = urgency.fast_max((speed + other_speed) / way);
            }
        }
        s += (f32x4::ONE / urgency.abs()).fast_max(splat(LEAST_STEP));
        let last = first.map_or(search.to, |first| first.s);
        // A NaN fails both comparisons, so it too closes its lane.
        open &= gap.simd_gt(splat(search.tolerance_m)) & s.simd_le(splat(last));
        if !open.any() {
            return;
        }
    }
}

/// How far along each of two segments their nearest points lie (Ericson, Real-Time Collision
/// Detection, 5.1.9), without branches. Points and parallel segments fall out of the clamping.
#[inline(always)]
pub(super) fn nearest_shares([a, b]: [Vec3x4; 2], [c, d]: [Vec3x4; 2]) -> (f32x4, f32x4) {
    let tiny = splat(1e-20);
    let (u, v, apart) = (b - a, d - c, a - c);
    let (uu, uv, vv) = (u.dot(u) + tiny, u.dot(v), v.dot(v) + tiny);
    let (u_apart, v_apart) = (u.dot(apart), v.dot(apart));
    // Cross products keep their digits when the segments are nearly parallel.
    let across = u.cross(v);
    let on_lines = across.dot(v.cross(apart)) / (across.dot(across) + tiny);
    let on_second = clamp_to_unit((uv * clamp_to_unit(on_lines) + v_apart) / vv);
    (clamp_to_unit((uv * on_second - u_apart) / uu), on_second)
}
