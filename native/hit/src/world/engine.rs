//! The step in two halves, with an engine's own queries between them, and the swings that walls,
//! shields and blades stop.

use rigforge_rig::{Diagnostic, Result};

use super::sweep::Scene;
use super::swing::Span;
use super::{
    ActorFrame, ActorId, BLOCK_BLADE, BLOCK_NONE, Frame, Hit, Probe, Stroke, Touch, World,
};

impl World {
    /// The first half of a [`World::step`]. Ask the engine what the [`World::probes`] overlap, then
    /// call [`World::resolve`].
    pub fn sweep(&mut self, frame: &Frame) -> Result<()> {
        self.advance(frame)?;
        let mut trails = std::mem::take(&mut self.trails);
        trails.trace(&self.scene(), self.spans.iter());
        trails.lay_probes(&self.scene());
        self.trails = trails;
        self.hits.clear();
        self.awaits_touches = true;
        Ok(())
    }

    /// The live strikers of the last [`World::sweep`].
    pub fn strokes(&self) -> &[Stroke] {
        &self.trails.strokes
    }

    /// Their capsules along the way.
    pub fn probes(&self) -> &[Probe] {
        &self.trails.probes
    }

    /// The second half: the hits on actors and on the touched objects, the earliest first.
    pub fn resolve(&mut self, touches: &[Touch]) -> Result<&[Hit]> {
        let invalid = |cause: String, cure| Err(Diagnostic::new("invalid-frame", cause, cure));
        if !self.awaits_touches {
            return invalid("There is no sweep to resolve".to_owned(), "Resolve each sweep once");
        }
        let is_unsound = |touch: &Touch| {
            touch.probe as usize >= self.probes().len()
                || touch.block > BLOCK_BLADE
                || !(touch.point.is_finite() && touch.normal.is_finite())
        };
        if let Some(index) = touches.iter().position(is_unsound) {
            return invalid(
                format!("Touch {index} is {:?}", touches[index]),
                "Pass a probe of the last sweep, a known block, and a finite point and normal",
            );
        }
        self.settle(touches);
        Ok(&self.hits)
    }

    /// A whole step needs the ways of clashing blades only.
    pub(super) fn trace_blades(&mut self) {
        let mut trails = std::mem::take(&mut self.trails);
        let scene = self.scene();
        trails.trace(&scene, self.spans.iter().filter(|span| clashes(&scene, span)));
        self.trails = trails;
    }

    /// Adds each swing's first touch of each object that it has not hit yet, and then the clashes.
    pub(super) fn find_outside_hits(&self, touches: &[Touch], hits: &mut Vec<Hit>) {
        let (scene, trails) = (self.scene(), &self.trails);
        for (index, touch) in touches.iter().enumerate() {
            let (trail, target) = (trails.of_probe(touch.probe), ActorId::of_key(touch.key));
            let attacker = scene.actors.known(&scene.now.entries[trail.span.entry as usize]);
            if touch.block != BLOCK_NONE || !attacker.swings.has_struck(trail.span.swing, target) {
                let fraction = trails.probes[touch.probe as usize].fraction;
                let place = (touch.point, touch.normal);
                let hit = trails.hit(&scene, trail, fraction, (target, index as u32), place);
                hits.push(Hit { block: touch.block, ..hit });
            }
        }
        let identity = |hit: &Hit| (hit.swing, hit.target, hit.block);
        hits.sort_unstable_by(|a, b| {
            let by_time = a.fraction.total_cmp(&b.fraction).then(a.hurtbox.cmp(&b.hurtbox));
            identity(a).cmp(&identity(b)).then(by_time)
        });
        hits.dedup_by_key(|hit| identity(hit));
        self.find_clashes(hits);
    }

    /// Each clash is a hit for both swings, unless something stopped either of them earlier.
    fn find_clashes(&self, hits: &mut Vec<Hit>) {
        let (scene, trails, first_clash) = (self.scene(), &self.trails, hits.len());
        let frame_of = |span: &Span| &scene.now.entries[span.entry as usize].frame;
        let mut blades = trails.trails.iter().filter(|trail| clashes(&scene, &trail.span));
        while let Some(own) = blades.next() {
            for other in blades.clone().filter(|other| own.bounds.overlaps(&other.bounds)) {
                let (a, b) = (frame_of(&own.span), frame_of(&other.span));
                if a.actor != b.actor
                    && (a.team == 0 || a.team != b.team)
                    && let Some((at, point, normal)) = trails.meeting(own, other)
                {
                    let sides = [(own, b, other, normal), (other, a, own, -normal)];
                    hits.extend(sides.map(|(trail, foe, blade, normal)| {
                        let target = (foe.actor, blade.span.striker);
                        let hit = trails.hit(&scene, trail, at, target, (point, normal));
                        Hit { block: BLOCK_BLADE, ..hit }
                    }));
                }
            }
        }

        hits[first_clash..].as_chunks_mut().0.sort_unstable_by(|[a, c]: &[Hit; 2], [b, d]| {
            a.fraction.total_cmp(&b.fraction).then((a.swing, c.swing).cmp(&(b.swing, d.swing)))
        });
        let mut kept = first_clash;
        for pair in (first_clash..hits.len()).step_by(2) {
            let [a, b] = [hits[pair], hits[pair + 1]];
            let stops_either = |hit: &Hit| {
                hit.block != BLOCK_NONE
                    && hit.fraction <= a.fraction
                    && [a.swing, b.swing].contains(&hit.swing)
            };
            if !hits[..kept].iter().any(stops_either) {
                hits.copy_within(pair..pair + 2, kept);
                kept += 2;
            }
        }
        hits.truncate(kept);
    }

    /// Drops whatever a swing would hit after it was stopped, now and in later frames.
    pub(super) fn stop_blocked_swings(&mut self) {
        self.stopped.clear();
        self.hits.retain(|hit| {
            let goes_on = !self.stopped.contains(&hit.swing);
            if goes_on && hit.block != BLOCK_NONE {
                self.stopped.push(hit.swing);
                self.actors.known_mut(hit.attacker).swings.stop(hit.swing);
            }
            goes_on
        });
    }
}

#[inline]
fn clashes(scene: &Scene, span: &Span) -> bool {
    let attacker = &scene.now.entries[span.entry as usize];
    let striker = || scene.actors.known(attacker).model.strikers.get(span.striker as usize);
    attacker.frame.flags & ActorFrame::CLASHES != 0 && striker().is_some_and(|it| it.is_weapon)
}
