//! The actors of a world, behind ids that go stale.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rigforge_rig::{Diagnostic, Result};

use super::ActorId;
use super::model::{Model, StrikerShape};
use super::snapshot::Entry;
use super::swing::{Span, Swings};

/// Shared by all worlds, so that one world's id is stale in every other.
static LAST_GENERATION: AtomicU32 = AtomicU32::new(0);

/// Never 0.
pub(super) fn new_generation() -> u32 {
    LAST_GENERATION.fetch_add(1, Ordering::Relaxed) % u32::MAX + 1
}

#[derive(Clone, Debug)]
pub(super) struct Actor {
    /// 0 once it is removed.
    generation: u32,
    /// Its place in the last step that had it.
    pub(super) entry: u32,
    /// The last call of `step` that named it, whether or not that call succeeded.
    pub(super) named_in: u64,
    pub(super) model: Arc<Model>,
    pub(super) swings: Swings,
    /// Its strikers spare this one too.
    pub(super) owner: ActorId,
    /// By striker, the shapes that replace the model's.
    pub(super) weapons: Vec<(u32, StrikerShape)>,
}

impl Actor {
    /// What a span strikes with, unless its swing has been stopped or its hand is empty.
    #[inline]
    pub(super) fn live_shape(&self, span: &Span) -> Option<&StrikerShape> {
        let held = self.weapons.iter().find(|(striker, _)| *striker == span.striker);
        let shape = held.map_or(&self.model.strikers[span.striker as usize].shape, |it| &it.1);
        (!shape.capsules.is_empty() && !self.swings.is_stopped(span.swing)).then_some(shape)
    }
}

/// What steps have left in one slot.
#[derive(Debug)]
pub(super) struct Memory {
    generation: u32,
    entry: u32,
    swings: Swings,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Actors {
    slots: Vec<Actor>,
    free: Vec<u32>,
}

impl Actors {
    pub(super) fn add(&mut self, model: Arc<Model>) -> ActorId {
        let (generation, swings) = (new_generation(), Swings::for_model(&model));
        let (owner, weapons) = Default::default();
        let actor =
            Actor { generation, entry: u32::MAX, named_in: 0, model, swings, owner, weapons };
        let index = self.free.pop().unwrap_or(self.slots.len() as u32);
        match self.slots.get_mut(index as usize) {
            Some(slot) => *slot = actor,
            None => self.slots.push(actor),
        }
        ActorId { index, generation }
    }

    pub(super) fn remove(&mut self, id: ActorId) -> Result<()> {
        let actor = self.get_mut(id)?;
        (actor.generation, actor.model) = (0, Arc::default());
        self.free.push(id.index);
        Ok(())
    }

    pub(super) fn models(&self) -> impl Iterator<Item = &Model> + Clone {
        self.slots.iter().map(|actor| &*actor.model)
    }

    pub(super) fn save(&self, memories: &mut Vec<Memory>) {
        memories.truncate(self.slots.len());
        let blank = |actor: &Actor| Memory {
            generation: 0,
            entry: 0,
            swings: Swings::for_model(&actor.model),
        };
        memories.extend(self.slots[memories.len()..].iter().map(blank));
        for (memory, actor) in memories.iter_mut().zip(&self.slots) {
            (memory.generation, memory.entry) = (actor.generation, actor.entry);
            memory.swings.copy_from(&actor.swings);
        }
    }

    pub(super) fn restore(&mut self, memories: &[Memory]) {
        let blank = Memory { generation: 0, entry: u32::MAX, swings: Swings::default() };
        for (index, actor) in self.slots.iter_mut().enumerate() {
            let own = memories.get(index).filter(|memory| memory.generation == actor.generation);
            let memory = own.unwrap_or(&blank);
            actor.entry = memory.entry;
            actor.swings.copy_from(&memory.swings);
        }
    }

    #[inline]
    pub(super) fn contains(&self, id: ActorId) -> bool {
        let slot = self.slots.get(id.index as usize);
        id.generation != 0 && slot.is_some_and(|actor| actor.generation == id.generation)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: ActorId) -> Result<&mut Actor> {
        if self.contains(id) { Ok(&mut self.slots[id.index as usize]) } else { Err(stale(id)) }
    }

    /// The actor of an entry, which the caller knows to be there.
    #[inline]
    pub(super) fn known(&self, entry: &Entry) -> &Actor {
        &self.slots[entry.frame.actor.index as usize]
    }

    #[inline]
    pub(super) fn known_mut(&mut self, id: ActorId) -> &mut Actor {
        &mut self.slots[id.index as usize]
    }
}

#[cold]
fn stale(id: ActorId) -> Diagnostic {
    Diagnostic::new(
        "stale-actor",
        format!("Actor {} is not in this world: it was removed, or never added", id.index),
        "Use the id that adding it returned, and drop that id when you remove it",
    )
}
