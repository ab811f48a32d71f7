//! Overlaps, rays and capsule sweeps against the hurtboxes as the last step left them.

use glam::Vec3;
use rigforge_rig::{Capsule, Diagnostic, Result};

use super::arc::MovingCapsule;
use super::contact::Search;
use super::lanes::Bounds;
use super::model::is_usable;
use super::snapshot::LARGEST;
use super::{Filter, QueryHit, World};

/// Queries follow no animation, so they can be finer than strikers.
const TOLERANCE_M: f32 = 0.0001;

/// Each query fills `found` with one entry for each actor, the nearest first.
impl World {
    /// The actors that a capsule or sphere overlaps.
    pub fn overlap(
        &self,
        capsule: &Capsule,
        filter: &Filter,
        found: &mut Vec<QueryHit>,
    ) -> Result<()> {
        self.sweep_capsule(capsule, Vec3::Y, 0.0, filter, found)
    }

    /// The actors on a ray. `distance_m` may be infinite.
    pub fn raycast(
        &self,
        origin: Vec3,
        direction: Vec3,
        distance_m: f32,
        filter: &Filter,
        found: &mut Vec<QueryHit>,
    ) -> Result<()> {
        let point = Capsule { a: origin, b: origin, radius: 0.0 };
        self.sweep_capsule(&point, direction, distance_m, filter, found)
    }

    /// The actors that a capsule or sphere touches on a straight way. `distance_m` may be infinite.
    pub fn sweep_capsule(
        &self,
        capsule: &Capsule,
        direction: Vec3,
        distance_m: f32,
        filter: &Filter,
        found: &mut Vec<QueryHit>,
    ) -> Result<()> {
        found.clear();
        let is_sound = is_usable(capsule) && distance_m >= 0.0;
        let direction = direction.try_normalize().filter(|_| is_sound).ok_or_else(|| {
            Diagnostic::new(
                "invalid-query",
                format!("{capsule:?} cannot go {distance_m} m along {direction}"),
                "Pass finite points, a direction that is not zero, and no negative size or distance",
            )
        })?;
        let distance_m = distance_m.min(4.0 * LARGEST);

        let scene = self.scene();
        let at_start =
            MovingCapsule::straight(capsule, Vec3::ZERO).bounds.grown(TOLERANCE_M.into());
        let whole = at_start.union(at_start.moved(direction * distance_m));
        scene.grid.for_each_overlap(&whole, |index| {
            let target = &scene.now.entries[index];
            if !filter.admits(&target.frame) || !scene.actors.contains(target.frame.actor) {
                return;
            }
            // Only the stretch inside the target's bounds is swept, so a long ray loses no digits.
            let Some((near_m, far_m)) = passage(&at_start, direction, distance_m, &target.bounds)
            else {
                return;
            };
            let origin = capsule.a + direction * near_m;
            let local = Capsule { a: Vec3::ZERO, b: capsule.b - capsule.a, radius: capsule.radius };
            let mover = MovingCapsule::straight(&local, direction * (far_m - near_m));
            let search = Search {
                origin,
                frame_start: 1.0,
                frame_length: 0.0,
                from: 0.0,
                to: 1.0,
                tolerance_m: TOLERANCE_M,
            };
            found.extend(scene.first_contact(&[mover], target, &search).map(|contact| QueryHit {
                target: target.frame.actor,
                hurtbox: contact.hurtbox,
                distance_m: near_m + contact.s * (far_m - near_m),
                point: contact.point + origin,
                normal: contact.normal,
            }));
        });
        found.sort_unstable_by(|a, b| {
            a.distance_m.total_cmp(&b.distance_m).then(a.target.cmp(&b.target))
        });
        Ok(())
    }
}

/// The distances between which a box that moves along `direction` overlaps one that stands.
fn passage(
    moving: &Bounds,
    direction: Vec3,
    distance_m: f32,
    still: &Bounds,
) -> Option<(f32, f32)> {
    // The margin keeps the first touch inside the stretch, whatever the rounding.
    let still = still.grown(0.01.into());
    let (to_enter, to_leave) =
        ((still.low - moving.high).to_array(), (still.high - moving.low).to_array());
    let (mut near_m, mut far_m) = (0.0_f32, distance_m);
    for axis in 0..3 {
        let (a, b) = (to_enter[axis] / direction[axis], to_leave[axis] / direction[axis]);
        (near_m, far_m) = (near_m.max(a.min(b)), far_m.min(a.max(b)));
    }
    (near_m <= far_m).then_some((near_m, far_m))
}
