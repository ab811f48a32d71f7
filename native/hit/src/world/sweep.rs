//! One live striker against everything near its path.

use glam::Vec3;

use super::actors::Actors;
use super::arc::{MovingCapsule, node_weights};
use super::contact::{self, Contact, Search};
use super::grid::Grid;
use super::lanes::{Bounds, f32x4, splat};
use super::mask::Masks;
use super::path::{Evidence, Path, Piece, Seen};
use super::snapshot::{Entry, Snapshot};
use super::swing::Span;
use super::{ActorId, BLOCK_NONE, Filter, Hit, Pose};

/// A striker that comes this near has hit. The path is followed to well within that, so a true
/// touch is never missed, and a clearance of twice as much is never a hit.
pub(crate) const TOUCH_M: f32 = 0.001;

/// The world as sweeps and queries read it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) actors: &'a Actors,
    pub(super) masks: &'a Masks,
    pub(super) grid: &'a Grid,
    pub(super) now: &'a Snapshot,
    pub(super) before: &'a Snapshot,
    pub(super) earlier: &'a Snapshot,
}

/// One thread's buffers, and the hits that it found.
#[derive(Debug)]
pub(super) struct Sweeper {
    path: Path,
    piece_bounds: Vec<Bounds>,
    movers: Vec<MovingCapsule>,
    candidates: Vec<u32>,
    pub(super) hits: Vec<Hit>,
}

impl Sweeper {
    pub(super) fn new() -> Self {
        Self {
            path: Path::with_room(),
            piece_bounds: Vec::with_capacity(64),
            movers: Vec::with_capacity(8),
            candidates: Vec::with_capacity(64),
            hits: Vec::with_capacity(64),
        }
    }

    /// Adds the span's first touch of each target that its swing has not hit yet.
    pub(super) fn sweep(&mut self, scene: &Scene, span: &Span) {
        let attacker = &scene.now.entries[span.entry as usize];
        let actor = scene.actors.known(attacker);
        let Some(striker) = actor.live_shape(span) else { return };
        let evidence = scene.evidence(attacker, span.striker as usize);
        let origin = evidence.now.root.position;
        self.path.trace(&evidence);
        self.path.pieces.retain(|piece| piece.start <= span.to && piece.end() >= span.from);

        self.piece_bounds.clear();
        self.piece_bounds.extend(self.path.pieces.iter().map(|piece| {
            let envelope = MovingCapsule::carried(
                &striker.envelope,
                &piece.poses,
                piece.poses.largest_scale(),
            );
            envelope.bounds.grown(splat(2.0 * TOUCH_M)).moved(origin)
        }));
        let Some(whole) = self.piece_bounds.iter().copied().reduce(Bounds::union) else { return };

        let filter = Filter::of_attacker(&attacker.frame);
        self.candidates.clear();
        scene.grid.for_each_overlap(&whole, |index| {
            let target = &scene.now.entries[index].frame;
            if filter.admits(target)
                && target.actor != actor.owner
                && !actor.swings.has_struck(span.swing, target.actor)
            {
                self.candidates.push(index as u32);
            }
        });

        for (piece, bounds) in self.path.pieces.iter().zip(&self.piece_bounds) {
            if self.candidates.is_empty() {
                return;
            }
            let scale = piece.poses.largest_scale();
            self.movers.clear();
            self.movers.extend(
                striker.capsules.iter().map(|c| MovingCapsule::carried(c, &piece.poses, scale)),
            );
            let in_piece = |share: f32| ((share - piece.start) / piece.length).clamp(0.0, 1.0);
            let search = Search {
                origin,
                frame_start: piece.start,
                frame_length: piece.length,
                from: in_piece(span.from),
                to: in_piece(span.to),
                tolerance_m: TOUCH_M,
            };
            self.candidates.retain(|&index| {
                let target = &scene.now.entries[index as usize];
                let is_near = scene.grid.bounds(index as usize).overlaps(bounds);
                let contact = is_near.then(|| scene.first_contact(&self.movers, target, &search));
                let Some(contact) = contact.flatten() else { return true };
                self.hits.push(scene.hit(span, piece, origin, target.frame.actor, &contact));
                false
            });
        }
    }
}

impl<'a> Scene<'a> {
    /// The first touch of any of `movers` with the target as it moves through the frame.
    #[inline]
    pub(super) fn first_contact(
        &self,
        movers: &[MovingCapsule],
        target: &Entry,
        search: &Search,
    ) -> Option<Contact> {
        let (then, start, setback) = start_of_frame(target, self.now, self.before);
        match &self.actors.known(target).model.cuboid {
            Some(cuboid) => {
                let poses = [then.pose_of(start, 0), self.now.pose_of(target, 0)];
                cuboid.first_contact(movers, poses, search)
            }
            None => {
                let (before, now) = (then.hurtboxes_of(start), self.now.hurtboxes_of(target));
                contact::first_on_capsules(movers, before, setback, now, search)
            }
        }
    }

    pub(super) fn evidence(&self, attacker: &'a Entry, striker: usize) -> Evidence<'a> {
        let model = &self.actors.known(attacker).model;
        let striker = &model.strikers[striker];
        let seen = |snapshot: &'a Snapshot, entry: &Entry| Seen {
            root: snapshot.pose_of(entry, 0),
            bone: snapshot.pose_of(entry, striker.kept_pose),
        };
        let before = attacker.before.map(|index| &self.before.entries[index as usize]);
        let came_from = travelled_from(attacker, self.before);
        let earlier = came_from.and_then(|before| travelled_from(before, self.earlier));
        Evidence {
            model,
            striker,
            playbacks: self.now.playbacks_of(attacker),
            masks: self.masks,
            now: seen(self.now, attacker),
            posed_from: before.filter(|_| !attacker.is_cut).map(|entry| seen(self.before, entry)),
            travelled_from: came_from.map(|entry| seen(self.before, entry)),
            earlier: earlier
                .map(|entry| (seen(self.earlier, entry), self.now.dt_s / self.before.dt_s)),
        }
    }

    pub(super) fn hit(
        &self,
        span: &Span,
        piece: &Piece,
        origin: Vec3,
        target: ActorId,
        contact: &Contact,
    ) -> Hit {
        let fraction = (piece.start + contact.s * piece.length).clamp(span.from, span.to);
        let [from_s, to_s] = span.clip_times_s;
        let weights = f32x4::from_array(node_weights(contact.s));
        // Adding the lanes in order gives the same bits everywhere, which `reduce_add` does not.
        let pose =
            piece.poses.map(|nodes| splat((nodes * weights).as_array().iter().sum())).lane(0);
        let velocity = contact.velocity / (piece.length * self.now.dt_s);
        Hit {
            swing: span.swing,
            attacker: self.now.entries[span.entry as usize].frame.actor,
            target,
            striker: span.striker,
            hurtbox: contact.hurtbox,
            clip: span.clip,
            clip_time_s: from_s + (to_s - from_s) * fraction,
            time_s: fraction * self.now.dt_s,
            fraction,
            point: contact.point + origin,
            normal: contact.normal,
            velocity: if velocity.is_finite() { velocity } else { Vec3::ZERO },
            striker_pose: Pose { position: pose.position + origin, ..pose },
            block: BLOCK_NONE,
        }
    }
}

/// Where a target's hurtboxes begin the frame: as in some entry, set back by some way. After a
/// cut they are in the new pose all along, and only the root's travel moves them.
#[inline]
pub(super) fn start_of_frame<'a>(
    target: &'a Entry,
    now: &'a Snapshot,
    before: &'a Snapshot,
) -> (&'a Snapshot, &'a Entry, Vec3) {
    match travelled_from(target, before) {
        Some(start) if target.is_cut => {
            (now, target, now.pose_of(target, 0).position - before.pose_of(start, 0).position)
        }
        Some(start) => (before, start, Vec3::ZERO),
        None => (now, target, Vec3::ZERO),
    }
}

/// The actor a frame before `entry`, if it moved on from there.
#[inline]
fn travelled_from<'a>(entry: &Entry, before: &'a Snapshot) -> Option<&'a Entry> {
    entry.before.filter(|_| entry.has_travelled).map(|index| &before.entries[index as usize])
}

impl Piece {
    #[inline]
    pub(super) fn end(&self) -> f32 {
        self.start + self.length
    }
}
