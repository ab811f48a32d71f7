//! The runtime: a world of hurtboxes, and one step a frame that returns the hits.
//!
//! A step takes in the poses (`intake`), follows the clips (`playback`), finds what is live
//! (`swing`), rebuilds each live striker's way through the frame (`path`), and sweeps it (`sweep`).

mod actors;
mod arc;
mod chain;
mod contact;
mod cuboid;
mod grid;
mod intake;
mod lanes;
mod mask;
mod model;
mod path;
mod playback;
mod query;
mod snapshot;
mod sweep;
mod swing;
mod types;

use std::sync::Arc;

use rayon::prelude::*;
use rigforge_rig::{Diagnostic, Pool, Result};

pub(crate) use arc::node_weights;
pub use model::Model;
pub use playback::MAX_PLAYING_CLIPS;
pub use sweep::TOUCH_M;
pub use types::{
    ActorFrame, ActorId, Filter, Frame, Hit, NO_CLIP, PlayingClip, Pose, QueryHit, Shape,
    WorldSettings,
};

use actors::Actors;
use grid::Grid;
use intake::Intake;
use mask::Masks;
use snapshot::Snapshot;
use sweep::{Scene, Sweeper};
use swing::{Attacker, Span};

/// The most threads that a world may be given.
pub const MAX_THREADS: u32 = 64;

/// Characters and plain targets, and the swings under way among them.
#[derive(Debug)]
pub struct World {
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

    /// Makes a mask for [`PlayingClip::mask`] from indices into a profile's skeleton.
    pub fn add_mask(&mut self, bones: &[u32]) -> u32 {
        self.masks.add(bones)
    }

    /// Moves every actor of the frame to its new pose, and returns the hits on the way, the
    /// earliest first. A frame that is refused leaves the world as it was.
    pub fn step(&mut self, frame: &Frame) -> Result<&[Hit]> {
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
        self.sweep();
        self.resolve();
        Ok(&self.hits)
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
            let last_frame = entry.before.map(|index| &before.entries[index as usize].frame);
            let attacker = Attacker {
                entry: index as u32,
                frame: &entry.frame,
                were_on: last_frame.map_or(0, |frame| frame.strikers_on),
                model: &actor.model,
                playbacks: now.playbacks_of(entry),
                masks: &self.masks,
                min_weight: self.settings.min_weight,
            };
            actor.swings.find_spans(&attacker, &mut self.last_swing, &mut self.spans);
        }
    }

    /// Only reads the world, so spans can be shared out among threads in any way.
    fn sweep(&mut self) {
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
    fn resolve(&mut self) {
        let now = &self.snapshots[0];
        self.hits.clear();
        self.hits.reserve(now.entries.len());
        for sweeper in &mut self.sweepers {
            self.hits.append(&mut sweeper.hits);
            sweeper.hits.reserve(now.entries.len());
        }
        self.hits.sort_unstable_by(|a, b| {
            a.fraction
                .total_cmp(&b.fraction)
                .then((a.swing, a.target.index).cmp(&(b.swing, b.target.index)))
        });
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
