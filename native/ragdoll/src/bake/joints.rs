//! One joint's axes and limits, from the rotations that the clips give it.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3, Quat, Vec2, Vec3};

use super::search::minimise;
use crate::Settings;
use crate::limits::{Angles, Limits, SWING_CAP_DEG, TWIST_CAP_DEG};

const SWING_CAP: f32 = SWING_CAP_DEG.to_radians();
const TWIST_CAP: f32 = TWIST_CAP_DEG.to_radians();
/// A swing beyond this leaves next to no room before the cap.
const RIM: f32 = 75_f32.to_radians();
/// Less than this outside a limit is rounding.
pub(super) const ROUNDING: f32 = 0.01_f32.to_radians();
/// A limb whose mean bend has a smaller sine is too straight to show its hinge.
const CLEAR_BEND: f32 = 0.1;

/// A joint to be fitted. Rotations are the child's in its parent's space.
pub(super) struct Observed {
    pub(super) bind: Quat,
    /// The bind pose is among them, since a ragdoll must be able to stand in it.
    pub(super) rotations: Vec<Quat>,
    /// The bone's direction, in the child's space.
    pub(super) along: Vec3,
    /// For an elbow or a knee.
    pub(super) hinge: Option<Hinge>,
}

pub(super) struct Hinge {
    /// The direction of the bone above, in the parent's space.
    pub(super) upper: Vec3,
    /// Where such a limb usually folds to, in the child's space.
    pub(super) folds_to: Vec3,
}

/// The joint's frame on both bodies, and its limits between them.
pub(super) struct Fitted {
    pub(super) on_child: Quat,
    pub(super) on_parent: Quat,
    pub(super) limits: Limits,
}

/// What speaks against a twist axis, the worse first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Faults {
    frames_outside: usize,
    /// A leg that kicks through more than half a turn fits a cone about its bone only if that lies
    /// on its side. Limp, it would be free on one side of the kick and not at all on the other.
    lives_on_rim: bool,
}

/// The twist axis on both bodies. The swing is the angle between the two.
#[derive(Clone, Copy)]
struct Axes {
    on_child: Vec3,
    on_parent: Vec3,
}

impl Observed {
    /// A hinge twists about its hinge, the one limit with two ends of its own, and a ball joint
    /// about its bone. A ball joint takes an axis across the bone if that has fewer faults.
    pub(super) fn fit(&self, settings: &Settings) -> Fitted {
        let across = self.bend_axis();
        if self.hinge.is_some() {
            return self.fit_about(across, settings);
        }
        let mut best = self.fit_about(self.along, settings);
        for axis in [across, self.along.cross(across)] {
            let faults = self.faults(&best);
            if faults > Faults::default() {
                let other = self.fit_about(axis, settings);
                if self.faults(&other) < faults {
                    best = other;
                }
            }
        }
        best
    }

    /// Square to the bone, and such that folding is a positive turn about it.
    fn bend_axis(&self) -> Vec3 {
        let upper = self.hinge.as_ref().map_or(self.bind * self.along, |hinge| hinge.upper);
        let bends = self.rotations.iter().map(|turn| (turn.conjugate() * upper).cross(self.along));
        let seen = bends.sum::<Vec3>() / self.rotations.len() as f32;
        let usual = self.hinge.as_ref().map(|hinge| self.along.cross(hinge.folds_to));
        let axis = usual.filter(|_| seen.length() < CLEAR_BEND).unwrap_or(seen);
        axis.try_normalize().unwrap_or_else(|| self.along.any_orthonormal_vector())
    }

    fn faults(&self, joint: &Fitted) -> Faults {
        let angles = || self.angles(joint.on_child, joint.on_parent);
        let at_rim = angles().filter(|angles| angles.swing.length() > RIM).count();
        Faults {
            frames_outside: angles().filter(|&at| joint.limits.excess(at) > ROUNDING).count(),
            lives_on_rim: 2 * at_rim > self.rotations.len(),
        }
    }

    fn angles(&self, on_child: Quat, on_parent: Quat) -> impl Iterator<Item = Angles> + '_ {
        self.rotations
            .iter()
            .map(move |&turn| Angles::of((turn * on_child).conjugate() * on_parent))
    }

    fn fit_about(&self, axis: Vec3, settings: &Settings) -> Fitted {
        let Axes { on_child: x, on_parent } = self.centred(axis);
        let y = self.along.reject_from_normalized(x).try_normalize();
        let y = y.filter(|y| y.dot(x).abs() < 1e-3).unwrap_or_else(|| x.any_orthonormal_vector());
        let on_child = Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize();
        // A pure swing from the bind pose, which leaves the twist there at zero.
        let on_parent = Quat::from_rotation_arc(self.bind * x, on_parent) * self.bind * on_child;

        let (twists, swings): (Vec<f32>, Vec<Vec2>) =
            self.angles(on_child, on_parent).map(|angles| (angles.twist, angles.swing)).unzip();
        let (shift, low_twist, high_twist) = self.twist_range(twists, settings);
        let roll = Quat::from_rotation_x(best_roll(&swings, |s| self.ellipse(s, settings)));
        let on_child = on_child * roll;
        let on_parent = on_parent * roll * Quat::from_rotation_x(shift);
        let swings: Vec<Vec2> =
            self.angles(on_child, on_parent).map(|angles| angles.swing).collect();
        let limits = Limits { low_twist, high_twist, swing: self.ellipse(&swings, settings) };
        Fitted { on_child, on_parent, limits }
    }

    /// The axes that leave the fewest frames past the swing cap, and then the narrowest swing.
    fn centred(&self, axis: Vec3) -> Axes {
        // PhysX's angles run a little ahead of the true one, by up to 2% at the cap.
        let cosine_at_cap = libm::cosf(0.98 * SWING_CAP);
        let cost = |axes: &Axes| {
            let (mut past_cap, mut least) = (0.0, 1.0_f32);
            for &turn in &self.rotations {
                let cosine = (turn * axes.on_child).dot(axes.on_parent);
                let beyond = (cosine_at_cap - cosine).max(0.0);
                past_cap += beyond / (beyond + 0.03);
                least = least.min(cosine);
            }
            let at_bind = (self.bind * axes.on_child).dot(axes.on_parent);
            let bind_outside = 1e6 * (cosine_at_cap - at_bind).max(0.0);
            // A ball joint's axis leaves its bone only to save frames.
            let stiffness = if self.hinge.is_some() { 0.3 } else { 1.5 };
            let tilt = stiffness * axes.on_child.distance(axis);
            past_cap + bind_outside + libm::acosf(least.max(-1.0)) + tilt
        };
        let nudged = |mut axes: Axes, freedom: usize, step: f32| {
            let (u, v) = axes.on_parent.any_orthonormal_pair();
            let way = [u, v, (u + v) / 2.0, (u - v) / 2.0][freedom % 4] * step;
            // The parent's axis moves, or the child's, or both together.
            if !(4..8).contains(&freedom) {
                axes.on_parent = (axes.on_parent + way).normalize();
            }
            if freedom >= 4 {
                axes.on_child = (axes.on_child + self.bind.conjugate() * way).normalize();
            }
            axes
        };
        let mean: Vec3 = self.rotations.iter().map(|&turn| turn * axis).sum();
        let start = Axes { on_child: axis, on_parent: mean.normalize_or(self.bind * axis) };
        minimise(start, 12, 0.005..=0.4, nudged, cost)
    }

    /// What to add to every twist, and the limits after that.
    fn twist_range(&self, mut twists: Vec<f32>, settings: &Settings) -> (f32, f32, f32) {
        twists.sort_by(f32::total_cmp);
        let (mut low, mut high) = (twists[0], twists[twists.len() - 1]);
        let mut shift = 0.0;
        if low < -TWIST_CAP || high > TWIST_CAP {
            (low, high) = fullest_arc(&twists);
            shift = -low.midpoint(high);
        }
        let margin = settings.margin_deg.to_radians();
        (low, high) = (low + shift - margin, high + shift + margin);
        let missing = (settings.minimum_range_deg.to_radians() - (high - low)).max(0.0);
        // A hinge gets what it lacks on the side that it folds to, which PhysX counts as negative.
        let below = if self.hinge.is_some() { missing } else { missing / 2.0 };
        (shift, (low - below).max(-TWIST_CAP), (high + missing - below).min(TWIST_CAP))
    }

    /// The half axes of the least ellipse that holds the swings, with margin, floor and cap.
    fn ellipse(&self, swings: &[Vec2], settings: &Settings) -> Vec2 {
        const TRIES: usize = 12;
        let ball = if self.hinge.is_some() { 0.0 } else { settings.ball_swing_deg };
        let floor = Vec2::splat(ball.max(settings.minimum_range_deg / 2.0).to_radians());
        let swings: Vec<Vec2> =
            swings.iter().map(|s| s.abs().clamp_length_max(SWING_CAP)).collect();
        let narrowest = swings.iter().map(|swing| swing.x).fold(1e-4, f32::max);
        let widest = swings.iter().map(|swing| swing.length()).fold(narrowest, f32::max);
        let with_y = |y: f32| {
            let z = |s: &Vec2| s.y / (1.0 - (s.x / y) * (s.x / y)).max(1e-12).sqrt();
            Vec2::new(y, swings.iter().map(z).fold(0.0, f32::max))
        };
        let last = (1.5 * narrowest).max(floor.x).min(SWING_CAP);
        let ys =
            (1..=TRIES).map(|step| narrowest + (last - narrowest) * step as f32 / TRIES as f32);
        let tight = ys.map(with_y).filter(|axes| axes.y <= SWING_CAP).chain([Vec2::splat(widest)]);
        let widened = |axes: Vec2| {
            (axes + settings.margin_deg.to_radians()).max(floor).min(Vec2::splat(SWING_CAP))
        };
        tight
            .map(widened)
            .min_by(|a, b| a.element_product().total_cmp(&b.element_product()))
            .unwrap_or(floor)
    }
}

/// The turn of the frame about its twist axis that gives the smallest ellipse.
fn best_roll(swings: &[Vec2], ellipse: impl Fn(&[Vec2]) -> Vec2) -> f32 {
    const TRIES: usize = 12;
    let with_area = |step: usize| {
        let roll = FRAC_PI_2 * step as f32 / TRIES as f32;
        let back = Vec2::from_angle(-roll);
        let rolled: Vec<Vec2> = swings.iter().map(|&swing| back.rotate(swing)).collect();
        (roll, ellipse(&rolled).element_product())
    };
    (0..TRIES).map(with_area).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(roll, _)| roll)
}

/// Of the arcs that the cap allows and that hold zero, the one with the most of the sorted twists.
fn fullest_arc(twists: &[f32]) -> (f32, f32) {
    let laps: Vec<f32> = [-TAU, 0.0, TAU]
        .iter()
        .flat_map(|lap| twists.iter().map(move |twist| twist + lap))
        .collect();
    let arc_from = |first: usize| {
        let end = laps.partition_point(|&twist| twist <= laps[first] + 2.0 * TWIST_CAP);
        (end - first, laps[first].min(0.0), laps[end - 1].max(0.0))
    };
    (0..laps.len())
        .filter(|&first| (-2.0 * TWIST_CAP..=ROUNDING).contains(&laps[first]))
        .map(arc_from)
        .max_by(|a, b| a.0.cmp(&b.0).then((b.2 - b.1).total_cmp(&(a.2 - a.1))))
        .map_or((-PI, PI), |(_, low, high)| (low, high))
}
