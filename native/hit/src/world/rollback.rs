//! Saving all that steps change, and going back to it.
//!
//! The cast is not part of that: which actors exist, and their capsules and owners, are the
//! game's to say. So no id goes stale by a restore, and none comes back.

use rigforge_rig::{Diagnostic, Result};

use super::World;
use super::actors::Memory;
use super::snapshot::Snapshot;

/// A world between two steps.
#[derive(Debug, Default)]
pub struct State {
    world: u32,
    memories: Vec<Memory>,
    /// The next step looks back on these two.
    snapshots: [Snapshot; 2],
    clock_s: f64,
    steps: u32,
    last_swing: u64,
}

impl World {
    /// The present state, with room for all of the actors to be in a later one.
    pub fn new_state(&self) -> Result<State> {
        let mut state = State::default();
        for snapshot in &mut state.snapshots {
            snapshot.make_room(self.actors.models());
        }
        self.save(&mut state).map(|()| state)
    }

    /// Writes over `state`. It allocates only if the world has outgrown it.
    pub fn save(&self, state: &mut State) -> Result<()> {
        if self.awaits_touches {
            let cause = "A state cannot be saved between a sweep and its resolve";
            return Err(Diagnostic::new("invalid-state", cause, "Resolve first"));
        }
        self.actors.save(&mut state.memories);
        for (saved, snapshot) in state.snapshots.iter_mut().zip(&self.snapshots) {
            saved.copy_from(snapshot);
        }
        (state.world, state.clock_s) = (self.id, self.clock_s);
        (state.steps, state.last_swing) = (self.steps, self.last_swing);
        Ok(())
    }

    /// Goes back, or forward, to `state`. Actors that were added since then have no history.
    pub fn restore(&mut self, state: &State) -> Result<()> {
        if state.world != self.id {
            let cause = "The state was saved from another world";
            return Err(Diagnostic::new("invalid-state", cause, "Restore it in its own"));
        }
        self.actors.restore(&state.memories);
        for (snapshot, saved) in self.snapshots.iter_mut().zip(&state.snapshots) {
            snapshot.copy_from(saved);
        }
        (self.clock_s, self.steps, self.last_swing) =
            (state.clock_s, state.steps, state.last_swing);
        self.awaits_touches = false;
        self.hits.clear();
        self.rebuild_grid();
        Ok(())
    }
}
