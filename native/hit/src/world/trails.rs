//! The strikers' ways through a frame, kept for what the sweep cannot see: an engine's own
//! objects, and other blades. A step that has neither traces none.

use std::ops::Range;

use glam::Vec3;
use rigforge_rig::Capsule;

use super::arc::MovingCapsule;
use super::contact::{Contact, LEAST_STEP, nearest_shares};
use super::lanes::{Bounds, Vec3x4, splat};
use super::path::{Path, Piece};
use super::sweep::{Scene, TOUCH_M};
use super::swing::Span;
use super::{ActorId, Hit, Probe, Stroke};

/// Probes are a radius apart, which leaves a ripple of an eighth of it, but no nearer than this.
const LEAST_SPACING_M: f32 = 0.005;
/// Bounds the engine's work for a striker that is flung across the level.
const MOST_PROBES_PER_PIECE: f32 = 512.0;

/// One span's way.
#[derive(Debug)]
pub(super) struct Trail {
    pub(super) span: Span,
    pub(super) bounds: Bounds,
    origin: Vec3,
    legs: Range<usize>,
}

/// One capsule over one piece.
#[derive(Debug)]
struct Leg {
    piece: Piece,
    mover: MovingCapsule,
}

#[derive(Debug, Default)]
pub(super) struct Trails {
    pub(super) trails: Vec<Trail>,
    /// One for each trail, once they are laid.
    pub(super) strokes: Vec<Stroke>,
    pub(super) probes: Vec<Probe>,
    path: Path,
    legs: Vec<Leg>,
}

impl Trails {
    pub(super) fn trace<'a>(&mut self, scene: &Scene, spans: impl Iterator<Item = &'a Span>) {
        self.trails.clear();
        self.legs.clear();
        self.strokes.clear();
        self.probes.clear();
        for span in spans {
            let attacker = &scene.now.entries[span.entry as usize];
            let Some(shape) = scene.actors.known(attacker).live_shape(span) else { continue };
            let evidence = scene.evidence(attacker, span.striker as usize);
            let (origin, first) = (evidence.now.root.position, self.legs.len());
            self.path.trace(&evidence);
            let is_live = |piece: &&Piece| piece.start <= span.to && piece.end() >= span.from;
            for &piece in self.path.pieces.iter().filter(is_live) {
                let scale = piece.poses.largest_scale();
                let carry = |capsule| MovingCapsule::carried(capsule, &piece.poses, scale);
                self.legs.extend(shape.capsules.iter().map(|it| Leg { piece, mover: carry(it) }));
            }
            let all = self.legs[first..].iter().map(|leg| leg.mover.bounds);
            self.trails.extend(all.reduce(Bounds::union).map(|bounds| Trail {
                span: *span,
                bounds: bounds.grown(splat(TOUCH_M)).moved(origin),
                origin,
                legs: first..self.legs.len(),
            }));
        }
    }

    /// Fills in the strokes and their probes.
    pub(super) fn lay_probes(&mut self, scene: &Scene) {
        for trail in &self.trails {
            let (Trail { span, origin, bounds, .. }, first) = (trail, self.probes.len());
            for leg in &self.legs[trail.legs.clone()] {
                let (from, to) = (span.from.max(leg.piece.start), span.to.min(leg.piece.end()));
                let spacing_m = leg.capsule_at(from).radius.max(LEAST_SPACING_M);
                let steps = (leg.top_speed() * (to - from) / spacing_m).min(MOST_PROBES_PER_PIECE);
                let steps = 1 + steps as u32;
                let step = (to - from) / steps as f32;
                // A piece begins where the one before it ended.
                for index in u32::from(from > span.from)..=steps {
                    let fraction = (from + step * index as f32).min(to);
                    let (now, before) = (leg.capsule_at(fraction), leg.capsule_at(fraction - step));
                    let (by_a, by_b) = (now.a - before.a, now.b - before.b);
                    let travel =
                        if by_a.length_squared() > by_b.length_squared() { by_a } else { by_b };
                    let (a, b) = (now.a + origin, now.b + origin);
                    self.probes.push(Probe { a, b, radius: now.radius, fraction, travel });
                }
            }
            self.probes[first..].sort_unstable_by(|a, b| a.fraction.total_cmp(&b.fraction));
            let [low, high] = [bounds.low, bounds.high].map(|it| Vec3::from_slice(it.as_array()));
            self.strokes.push(Stroke {
                swing: span.swing,
                attacker: scene.now.entries[span.entry as usize].frame.actor,
                striker: span.striker,
                clip: span.clip,
                first_probe: first as u32,
                probe_count: (self.probes.len() - first) as u32,
                center: low.midpoint(high),
                half_extents: (high - low) * 0.5,
            });
        }
    }

    pub(super) fn of_probe(&self, probe: u32) -> &Trail {
        &self.trails[self.strokes.partition_point(|stroke| stroke.first_probe <= probe) - 1]
    }

    /// The hit of a trail on something at `point`, a share `fraction` into the frame.
    pub(super) fn hit(
        &self,
        scene: &Scene,
        trail: &Trail,
        fraction: f32,
        (target, hurtbox): (ActorId, u32),
        (point, normal): (Vec3, Vec3),
    ) -> Hit {
        let (point, legs) = (point - trail.origin, &self.legs[trail.legs.clone()]);
        let holds = |leg: &&Leg| leg.piece.start <= fraction && fraction <= leg.piece.end();
        let gap_m = |leg: &&Leg| leg.capsule_at(fraction).distance(point);
        let leg = legs.iter().filter(holds).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)));
        let leg = leg.unwrap_or(&legs[legs.len() - 1]);
        let (s, capsule) = (leg.share_at(fraction), leg.capsule_at(fraction));
        let along = capsule.nearest_on_axis(point).distance(capsule.a) / capsule.length().max(1e-9);
        let velocity = leg.mover.velocity_at(s, along);
        let contact = Contact { s, gap_m: 0.0, hurtbox, point, normal, velocity };
        Hit { fraction, ..scene.hit(&trail.span, &leg.piece, trail.origin, target, &contact) }
    }

    /// When two trails first touch, where, and the normal from the second towards the first.
    pub(super) fn meeting(&self, first: &Trail, second: &Trail) -> Option<(f32, Vec3, Vec3)> {
        let apart = second.origin - first.origin;
        let (from, mut to) =
            (first.span.from.max(second.span.from), first.span.to.min(second.span.to));
        let mut found = None;
        for a in &self.legs[first.legs.clone()] {
            for b in &self.legs[second.legs.clone()] {
                let mut fraction = from.max(a.piece.start).max(b.piece.start);
                while fraction <= to.min(a.piece.end()).min(b.piece.end()) {
                    let (own, other) = (a.capsule_at(fraction), b.capsule_at(fraction));
                    let axes = [[own.a, own.b], [other.a + apart, other.b + apart]];
                    let [own_axis, other_axis] = axes.map(|ends| ends.map(Vec3x4::splat));
                    let (along, other_along) = nearest_shares(own_axis, other_axis);
                    let on_other = other_axis[0].lerp(other_axis[1], other_along).lane(0);
                    let offset = own_axis[0].lerp(own_axis[1], along).lane(0) - on_other;
                    let gap_m = offset.length() - own.radius - other.radius;
                    if gap_m <= TOUCH_M {
                        let normal = offset.normalize_or(Vec3::Y);
                        let point = first.origin + on_other + normal * other.radius;
                        (found, to) = (Some((fraction, point, normal)), fraction);
                        break;
                    }
                    // Neither can close the gap sooner than this.
                    fraction += (gap_m / (a.top_speed() + b.top_speed())).max(LEAST_STEP);
                }
            }
        }
        found
    }
}

impl Leg {
    fn share_at(&self, fraction: f32) -> f32 {
        (fraction - self.piece.start) / self.piece.length
    }

    /// Relative to its trail's origin.
    fn capsule_at(&self, fraction: f32) -> Capsule {
        let [(a, radius), (b, _)] =
            self.mover.ends.map(|end| end.at(splat(self.share_at(fraction))));
        Capsule { a: a.lane(0), b: b.lane(0), radius: radius.as_array()[0] }
    }

    /// No point of its surface goes more metres in a whole frame.
    fn top_speed(&self) -> f32 {
        let velocities =
            self.mover.ends.iter().flat_map(|end| end.velocities()).map(|it| it.to_array());
        let speeds = velocities.map(|[x, y, z, growth]| Vec3::new(x, y, z).length() + growth.abs());
        speeds.fold(0.0, f32::max) / self.piece.length
    }
}
