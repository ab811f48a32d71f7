//! A small game loop: actors are posed from the rig's own clips, as an engine would pose them.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use rigforge_hit::world::{
    ActorFrame, ActorId, Frame, Hit, Model, PlayingClip, Pose, Shape, World, WorldSettings,
};
use rigforge_rig::{Result, Transform};

use crate::characters::{Character, fighter};

pub(crate) const FRAME_S: f32 = 1.0 / 30.0;

pub(crate) struct Actor<'a> {
    character: Option<&'a Character>,
    pub(crate) root: Affine3A,
    /// What is moved between the root and the bones, as root motion is when a game takes it out.
    pub(crate) offset: Vec3,
    pub(crate) clips: Vec<PlayingClip>,
    /// Whether the world is told of the clips.
    pub(crate) tells_clips: bool,
    pub(crate) frame: ActorFrame,
    pub(crate) is_enabled: bool,
}

pub(crate) struct Arena<'a> {
    pub(crate) world: World,
    pub(crate) actors: Vec<Actor<'a>>,
    /// Of all steps so far.
    pub(crate) hits: Vec<Hit>,
}

/// The buffers of one frame.
#[derive(Clone, Default)]
pub(crate) struct Input {
    pub(crate) actors: Vec<ActorFrame>,
    pub(crate) poses: Vec<Pose>,
    pub(crate) clips: Vec<PlayingClip>,
}

impl Input {
    pub(crate) fn frame(&self, dt_s: f32) -> Frame<'_> {
        Frame { dt_s, actors: &self.actors, poses: &self.poses, clips: &self.clips }
    }
}

impl<'a> Arena<'a> {
    pub(crate) fn new() -> Self {
        Self::with(WorldSettings::default())
    }

    pub(crate) fn with(settings: WorldSettings) -> Self {
        Self { world: World::new(settings).unwrap(), actors: Vec::new(), hits: Vec::new() }
    }

    /// The fighter as actor 0, about to slash, and a small ball as actor 1 where its sword passes
    /// in the middle of the window.
    pub(crate) fn slash_at_a_ball() -> Self {
        let mut arena = Self::new();
        arena.add_character(fighter(), vec![playing("Slash", 0.0)]);
        arena.add_ball(sword_tip("Slash", middle_s("Slash")), 0.05);
        arena
    }

    pub(crate) fn add_character(
        &mut self,
        character: &'a Character,
        clips: Vec<PlayingClip>,
    ) -> usize {
        let index = self.add(character.model.clone(), Vec3::ZERO);
        (self.actors[index].character, self.actors[index].clips) = (Some(character), clips);
        index
    }

    pub(crate) fn add_shape(&mut self, shape: Shape, at: Vec3) -> usize {
        self.add(Arc::new(Model::of_shape(shape).unwrap()), at)
    }

    pub(crate) fn add_ball(&mut self, at: Vec3, radius: f32) -> usize {
        self.add_shape(Shape::sphere(radius), at)
    }

    fn add(&mut self, model: Arc<Model>, at: Vec3) -> usize {
        self.actors.push(Actor {
            character: None,
            root: Affine3A::from_translation(at),
            offset: Vec3::ZERO,
            clips: Vec::new(),
            tells_clips: true,
            frame: ActorFrame::new(self.world.add(model), 0),
            is_enabled: true,
        });
        self.actors.len() - 1
    }

    pub(crate) fn id(&self, actor: usize) -> ActorId {
        self.actors[actor].frame.actor
    }

    pub(crate) fn input(&self) -> Input {
        let mut input = Input::default();
        for actor in self.actors.iter().filter(|actor| actor.is_enabled) {
            let clips = if actor.tells_clips { &actor.clips[..] } else { &[] };
            input.actors.push(ActorFrame {
                first_pose: input.poses.len() as u32,
                first_clip: input.clips.len() as u32,
                clip_count: clips.len() as u32,
                ..actor.frame
            });
            input.clips.extend(clips);
            input.poses.push(actor.root.into());
            input.poses.extend(actor.bones());
        }
        input
    }

    /// Steps with the actors as they stand, and returns the number of hits.
    pub(crate) fn try_step(&mut self, dt_s: f32) -> Result<usize> {
        let input = self.input();
        let hits = self.world.step(&input.frame(dt_s))?;
        self.hits.extend(hits);
        Ok(hits.len())
    }

    pub(crate) fn advance_clips(&mut self, dt_s: f32) {
        for clip in self.actors.iter_mut().flat_map(|actor| &mut actor.clips) {
            clip.time_s += clip.speed * dt_s;
        }
    }

    /// Plays frames for `duration_s`, calling `update` with the time played before each step.
    pub(crate) fn play_with(
        &mut self,
        duration_s: f32,
        dt_s: f32,
        mut update: impl FnMut(&mut Self, f32),
    ) {
        for frame in 1..=(duration_s / dt_s).round() as u32 {
            self.advance_clips(dt_s);
            update(self, frame as f32 * dt_s);
            self.try_step(dt_s).unwrap();
        }
    }

    pub(crate) fn play(&mut self, duration_s: f32) {
        self.play_with(duration_s, FRAME_S, |_, _| {});
    }

    /// The actors that were hit, in order.
    pub(crate) fn victims(&self) -> Vec<usize> {
        let actor =
            |hit: &Hit| self.actors.iter().position(|actor| actor.frame.actor == hit.target);
        self.hits.iter().map(|hit| actor(hit).unwrap()).collect()
    }

    pub(crate) fn swing_count(&self) -> usize {
        self.hits.iter().map(|hit| hit.swing).collect::<std::collections::BTreeSet<_>>().len()
    }
}

impl Actor<'_> {
    /// The clips are blended in their order, each by its share of the weight so far.
    fn bones(&self) -> Vec<Pose> {
        let Some(Character { rig, model, .. }) = self.character else { return Vec::new() };
        let local = |bone: usize| {
            let (mut mix, mut total) = (rig.skeleton.bones[bone].rest, 0.0);
            for playing in self.clips.iter().filter(|playing| playing.weight > 0.0) {
                let clip = &rig.clips[playing.clip as usize];
                let loops = playing.flags & PlayingClip::LOOPING != 0;
                let time_s =
                    if loops { playing.time_s.rem_euclid(clip.duration_s) } else { playing.time_s };
                let next = clip.local(&rig.skeleton, bone, time_s);
                total += playing.weight;
                let share = playing.weight / total;
                mix = Transform {
                    translation: mix.translation.lerp(next.translation, share),
                    rotation: mix.rotation.lerp(next.rotation, share),
                    scale: mix.scale.lerp(next.scale, share),
                };
            }
            mix
        };
        let pose = rig.skeleton.model_pose(local);
        let to_world = self.root * Affine3A::from_translation(self.offset);
        model.posed_bones().iter().map(|&bone| (to_world * pose[bone as usize]).into()).collect()
    }
}

/// One of the fighter's clips.
pub(crate) fn playing(clip: &str, time_s: f32) -> PlayingClip {
    PlayingClip::new(fighter().clip(clip) as u32, time_s)
}

/// The middle of the first window of one of the fighter's clips.
pub(crate) fn middle_s(clip: &str) -> f32 {
    let window = fighter().windows(clip)[0];
    window.start_s.midpoint(window.end_s)
}

/// The point of the sword's mesh that is farthest from the hand.
pub(crate) fn sword_tip(clip: &str, time_s: f32) -> Vec3 {
    let Character { rig, .. } = fighter();
    let sword = rig.meshes.iter().find(|mesh| mesh.name == "Sword").unwrap();
    let length = |vertex: &usize| sword.positions[*vertex].length();
    let tip = (0..sword.positions.len()).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap();
    sword.posed_vertex(tip, &rig.clips[fighter().clip(clip)].pose(&rig.skeleton, time_s))
}
