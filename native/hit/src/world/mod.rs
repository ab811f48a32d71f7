//! The runtime: a world of hurtboxes, and one step a frame that returns the hits.
//!
//! A step takes in the poses (`intake`), follows the clips (`playback`), finds what is live
//! (`swing`), rebuilds each live striker's way through the frame (`path`), and sweeps it (`sweep`).
//! An engine's own objects and blocked swings come in after that (`trails`, `engine`).

mod actors;
mod arc;
mod chain;
mod contact;
mod cuboid;
mod engine;
mod grid;
mod intake;
mod lanes;
mod mask;
mod model;
mod path;
mod playback;
mod query;
mod rollback;
mod snapshot;
mod sweep;
mod swing;
mod trails;
mod types;

use std::sync::Arc;

use rayon::prelude::*;
use rigforge_rig::{Capsule, Diagnostic, Pool, Result};

pub(crate) use arc::node_weights;
pub use model::Model;
pub use rollback::State;
pub(crate) use sweep::TOUCH_M;
pub use types::{
    ActorFrame, ActorId, BLOCK_BLADE, BLOCK_NONE, BLOCK_SHIELD, BLOCK_WALL, Filter, Frame, Hit,
    NO_CLIP, PlayingClip, Pose, Probe, QueryHit, Shape, Stroke, Touch, WorldSettings,
};

use actors::Actors;
use grid::Grid;
use intake::Intake;
use mask::Masks;
use model::StrikerShape;
use snapshot::Snapshot;
use sweep::{Scene, Sweeper};
use swing::{Attacker, Span};
use trails::Trails;

/// The most threads that a world may be given.
const MAX_THREADS: u32 = 64;

/// Characters and plain targets, and the swings under way among them.
#[derive(Debug)]
pub struct World {
    /// Tells its states from those of other worlds.
    id: u32,
    settings: WorldSettings,
    actors: Actors,
    masks: Masks,
    /// The last three frames, the newest first.
    snapshots: [Snapshot; 3],
    grid: Grid,
    clock_s: f64,
    attempts: u64,
    steps: u32,
    last_swing: u64,
    spans: Vec<Span>,
    /// One for each thread.
    sweepers: Vec<Sweeper>,
    pool: Option<Pool>,
    trails: Trails,
    /// Between a sweep and its resolve.
    awaits_touches: bool,
    /// The swings that were blocked in this step.
    stopped: Vec<u64>,
    hits: Vec<Hit>,
}

impl World {
    /// An empty world.
    pub fn new(settings: WorldSettings) -> Result<Self> {
        let is_sound = settings.teleport_speed_mps > 0.0
            && settings.teleport_distance_m >= 0.0
            && (0.0..=1.0).contains(&settings.min_weight)
            && (1..=MAX_THREADS).contains(&settings.threads);
        if !is_sound {
            return Err(Diagnostic::new(
                "invalid-settings",
                format!("{settings:?} is out of range"),
                format!(
                    "Give positive teleport limits, a weight from 0 to 1, and 1 to {MAX_THREADS} threads"
                ),
            ));
        }
        let threads = settings.threads as usize;
        Ok(Self {
            id: actors::new_generation(),
            settings,
            actors: Actors::default(),
            masks: Masks::default(),
            snapshots: Default::default(),
            grid: Grid::default(),
            clock_s: 0.0,
            attempts: 0,
            steps: 0,
            last_swing: 0,
            spans: Vec::new(),
            sweepers: (0..threads).map(|_| Sweeper::new()).collect(),
            pool: (threads > 1).then(|| Pool::new(threads)).transpose()?,
            trails: Trails::default(),
            awaits_touches: false,
            stopped: Vec::with_capacity(16),
            hits: Vec::new(),
        })
    }

    /// Adds an actor. It takes part in the steps whose frames name it.
    pub fn add(&mut self, model: Arc<Model>) -> ActorId {
        self.actors.add(model)
    }

    /// Removes an actor. The hits of the last step stay as they are.
    pub fn remove(&mut self, actor: ActorId) -> Result<()> {
        self.actors.remove(actor)
    }

    /// Gives one actor's striker other capsules, in its bone's space. With none it hits nothing.
    pub fn set_capsules(
        &mut self,
        actor: ActorId,
        striker: u32,
        capsules: Vec<Capsule>,
    ) -> Result<()> {
        let (actor, shape) = (self.actors.get_mut(actor)?, StrikerShape::new(capsules)?);
        let count = actor.model.strikers.len();
        if striker as usize >= count {
            let cause = format!("There is no striker {striker}: the actor has {count}");
            return Err(Diagnostic::new("unknown-striker", cause, "Pass its index in the profile"));
        }
        actor.weapons.retain(|(armed, _)| *armed != striker);
        actor.weapons.push((striker, shape));
        Ok(())
    }

    /// Makes an actor's strikers spare `owner` too. The default id is nobody.
    pub fn set_owner(&mut self, actor: ActorId, owner: ActorId) -> Result<()> {
        self.actors.get_mut(actor).map(|actor| actor.owner = owner)
    }

    /// Makes a mask for [`PlayingClip::mask`] from indices into a profile's skeleton.
    pub fn add_mask(&mut self, bones: &[u32]) -> u32 {
        self.masks.add(bones)
    }

    /// Moves every actor of the frame to its new pose, and returns the hits on the way, the
    /// earliest first. A frame that is refused leaves the world as it was.
    pub fn step(&mut self, frame: &Frame) -> Result<&[Hit]> {
        self.advance(frame)?;
        self.trace_blades();
        self.settle(&[]);
        Ok(&self.hits)
    }

    /// Leaves the hits on actors with the sweepers.
    fn advance(&mut self, frame: &Frame) -> Result<()> {
        if self.awaits_touches {
            self.settle(&[]);
        }
        self.attempts += 1;
        // The oldest snapshot is written over: this step looks back on the other two.
        let [before, _, now] = &mut self.snapshots;
        let (settings, masks) = (&self.settings, &self.masks);
        Intake { settings, masks, before, attempt: self.attempts, step: self.steps }.take(
            frame,
            &mut self.actors,
            now,
        )?;
        self.snapshots.rotate_right(1);
        self.steps = self.steps.wrapping_add(1);

        self.rebuild_grid();
        self.find_spans();
        self.sweep_spans();
        Ok(())
    }

    /// The hits of the last step.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    fn scene(&self) -> Scene<'_> {
        let [now, before, earlier] = &self.snapshots;
        Scene { actors: &self.actors, masks: &self.masks, grid: &self.grid, now, before, earlier }
    }

    fn rebuild_grid(&mut self) {
        let [now, before, _] = &self.snapshots;
        self.grid.rebuild(now.entries.iter().map(|entry| {
            let (_, start, setback) = sweep::start_of_frame(entry, now, before);
            start.bounds.moved(-setback).union(entry.bounds)
        }));
    }

    fn find_spans(&mut self) {
        let [now, before, _] = &self.snapshots;
        self.spans.clear();
        self.spans.reserve(2 * now.entries.len());
        for (index, entry) in now.entries.iter().enumerate() {
            let actor = self.actors.known_mut(entry.frame.actor);
            actor.entry = index as u32;
            let playbacks = now.playbacks_of(entry);
            if entry.frame.strikers_on == 0 && !playbacks.iter().any(|playback| playback.is_attack)
            {
                continue;
            }
            let last_frame = entry.before.map(|index| &before.entries[index as usize].frame);
            let attacker = Attacker {
                entry: index as u32,
                frame: &entry.frame,
                were_on: last_frame.map_or(0, |frame| frame.strikers_on),
                model: &actor.model,
                playbacks,
                masks: &self.masks,
                min_weight: self.settings.min_weight,
            };
            actor.swings.find_spans(&attacker, &mut self.last_swing, &mut self.spans);
        }
    }

    /// Only reads the world, so spans can be shared out among threads in any way.
    fn sweep_spans(&mut self) {
        let mut sweepers = std::mem::take(&mut self.sweepers);
        let scene = self.scene();
        let share = self.spans.len().div_ceil(sweepers.len()).max(1);
        let sweep = |(sweeper, spans): (&mut Sweeper, &[Span])| {
            spans.iter().for_each(|span| sweeper.sweep(&scene, span));
        };
        match &self.pool {
            Some(pool) => pool
                .run(|| sweepers.par_iter_mut().zip(self.spans.par_chunks(share)).for_each(sweep)),
            None => sweep((&mut sweepers[0], &self.spans)),
        }
        self.sweepers = sweepers;
    }

    /// Orders the hits and makes each swing remember its own.
    fn settle(&mut self, touches: &[Touch]) {
        self.awaits_touches = false;
        let (mut hits, actor_count) =
            (std::mem::take(&mut self.hits), self.snapshots[0].entries.len());
        hits.clear();
        hits.reserve(actor_count);
        self.find_outside_hits(touches, &mut hits);
        let has_blocks = hits.iter().any(|hit| hit.block != BLOCK_NONE);
        self.hits = hits;
        for sweeper in &mut self.sweepers {
            self.hits.append(&mut sweeper.hits);
            sweeper.hits.reserve(actor_count);
        }
        // What a swing touches at the very moment that it is stopped is spared.
        let rank = |hit: &Hit| (hit.block == BLOCK_NONE, hit.swing, hit.target, hit.block);
        self.hits
            .sort_unstable_by(|a, b| a.fraction.total_cmp(&b.fraction).then(rank(a).cmp(&rank(b))));
        if has_blocks {
            self.stop_blocked_swings();
        }
        let now = &self.snapshots[0];
        for hit in &self.hits {
            let at_s = self.clock_s + f64::from(hit.time_s);
            self.actors.known_mut(hit.attacker).swings.remember(hit.swing, hit.target, at_s);
        }
        self.clock_s += f64::from(now.dt_s);
        for span in &self.spans {
            let attacker = &now.entries[span.entry as usize].frame;
            let memory_s =
                if attacker.rehit_s > 0.0 { attacker.rehit_s.into() } else { f64::INFINITY };
            self.actors.known_mut(attacker.actor).swings.tidy(self.clock_s - memory_s);
        }
    }
}
