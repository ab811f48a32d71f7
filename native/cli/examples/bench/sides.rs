//! The two contestants. Each is timed from having the poses in memory to having the frame's hits.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Affine3A;
use rigforge_hit::Profile;
use rigforge_hit::world::{ActorFrame, Frame, Model, PlayingClip, Pose, World, WorldSettings};
use rigforge_physx::HurtboxScene;
use rigforge_rig::{Capsule, Result};

use crate::crowd::Crowd;

/// Attacker, the frame on which its swing began, and target.
pub(crate) type Hits = BTreeSet<(usize, isize, usize)>;

pub(crate) trait Side {
    /// Plays one frame, adds its hits, and returns how long the detection took.
    fn step(&mut self, crowd: &Crowd, frame: usize, hits: &mut Hits) -> Duration;
}

pub(crate) struct RigForge {
    world: World,
    actors: Vec<ActorFrame>,
    poses: Vec<Pose>,
    clips: Vec<PlayingClip>,
}

impl RigForge {
    pub(crate) fn new(model: &Arc<Model>, count: usize, threads: u32) -> Result<Self> {
        let mut world = World::new(WorldSettings { threads, ..Default::default() })?;
        let actors = (0..count).map(|_| ActorFrame::new(world.add(model.clone()), 0)).collect();
        Ok(Self { world, actors, poses: Vec::new(), clips: Vec::new() })
    }
}

impl Side for RigForge {
    fn step(&mut self, crowd: &Crowd, frame: usize, hits: &mut Hits) -> Duration {
        self.poses.clear();
        self.clips.clear();
        for (member, actor) in self.actors.iter_mut().enumerate() {
            (actor.first_pose, actor.first_clip) =
                (self.poses.len() as u32, self.clips.len() as u32);
            self.poses.extend(crowd.poses(member, frame).map(Pose::from));
            self.clips.extend(crowd.playing(member, frame));
            actor.clip_count = self.clips.len() as u32 - actor.first_clip;
        }
        let input = Frame {
            dt_s: crowd.dt_s,
            actors: &self.actors,
            poses: &self.poses,
            clips: &self.clips,
        };

        let start = Instant::now();
        let found = self.world.step(&input).expect("the crowd's frames are valid");
        let took = start.elapsed();

        hits.extend(found.iter().map(|hit| {
            let attacker = hit.attacker.index as usize;
            let (_, began) = crowd.swing(attacker, frame).expect("only a live striker hits");
            (attacker, began, hit.target.index as usize)
        }));
        took
    }
}

/// Query-only hurtboxes moved each frame, then stepped overlaps along the three-frame curve.
pub(crate) struct Physx {
    scene: HurtboxScene,
    pose_count: usize,
    /// Each striker's place among a member's poses, and its capsules.
    strikers: Vec<(usize, Vec<Capsule>)>,
    /// All members' poses on the last three frames, the newest last.
    history: [Vec<Affine3A>; 3],
    /// Whom each member's swing has hit.
    struck: Vec<Vec<usize>>,
}

impl Physx {
    pub(crate) fn new(profile: &Profile, model: &Model, count: usize) -> Self {
        let pose_of = |bone: usize| {
            1 + model.posed_bones().iter().position(|&b| b as usize == bone).expect("it is posed")
        };
        let hurtboxes =
            profile.hurtboxes.iter().map(|part| (pose_of(part.bone), for_physx(part.capsule)));
        let hurtboxes: Vec<_> = hurtboxes.collect();
        let mut scene = HurtboxScene::new();
        for _ in 0..count {
            scene.add_character(&hurtboxes);
        }
        Self {
            scene,
            pose_count: model.pose_count(),
            strikers: profile
                .strikers
                .iter()
                .map(|s| (pose_of(s.bone), s.capsules.clone()))
                .collect(),
            history: Default::default(),
            struck: vec![Vec::new(); count],
        }
    }
}

impl Side for Physx {
    fn step(&mut self, crowd: &Crowd, frame: usize, hits: &mut Hits) -> Duration {
        self.history.rotate_left(1);
        self.history[2].clear();
        self.history[2].extend((0..crowd.len()).flat_map(|member| crowd.poses(member, frame)));
        let swings =
            (0..crowd.len()).filter_map(|member| Some((member, crowd.swing(member, frame)?)));
        let swings: Vec<_> = swings.filter(|_| frame >= 2).collect();
        for &(member, _) in swings.iter().filter(|(_, (_, began))| *began == frame as isize) {
            self.struck[member].clear();
        }

        let start = Instant::now();
        for (member, poses) in self.history[2].chunks(self.pose_count).enumerate() {
            self.scene.set_pose(member, poses);
        }
        self.scene.commit();
        for &(member, (striker, _)) in &swings {
            let ((pose, capsules), struck) = (&self.strikers[striker], &mut self.struck[member]);
            for capsule in capsules {
                let on_frame = |poses: &Vec<Affine3A>| {
                    capsule.transformed(&poses[member * self.pose_count + pose])
                };
                self.scene.sweep(
                    member,
                    self.history.each_ref().map(on_frame).map(for_physx),
                    |target, _| {
                        if !struck.contains(&target) {
                            struck.push(target);
                        }
                    },
                );
            }
        }
        let took = start.elapsed();

        for &(member, (_, began)) in &swings {
            hits.extend(self.struck[member].iter().map(|&target| (member, began, target)));
        }
        took
    }
}

fn for_physx(Capsule { a, b, radius }: Capsule) -> rigforge_physx::Capsule {
    rigforge_physx::Capsule { a, b, radius }
}
