//! The runtime that the component calls, on PhysX, with frames and physics steps out of time as
//! they are in a game.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use rigforge_physx::Simulation;
use rigforge_plan::{Drive, Guide, Muscle, Pose, Push, Trial, Velocity};
use rigforge_ragdoll::actor::{Actor, Model, RagdollOrder, RagdollWish, RigidPose};
use rigforge_ragdoll::{Settings, bake};
use rigforge_rig::{Clip, Progress, Rig};

const MANNEQUIN: &str = "../shared/assets/characters/AnimationLibrary_Godot_Standard.gltf";
const STEP_S: f32 = 0.02;
const BLOW_STEP: usize = 40;
const STEPS: usize = BLOW_STEP + 65;

struct Game<'a> {
    rig: &'a Rig,
    clip: &'a Clip,
    model: Arc<Model>,
    frame_s: f32,
    speed_mps: f32,
}

/// At a time, how far each body's bone is turned from its animation, in degrees.
type Sighting = (f32, Vec<f32>);

impl Game<'_> {
    fn bones(&self, time_s: f32) -> Vec<Affine3A> {
        let mirror = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        let travel = Affine3A::from_translation(Vec3::Z * self.speed_mps * time_s);
        let pose = self.clip.pose(&self.rig.skeleton, time_s % self.clip.duration_s);
        self.model.posed_bones().map(|bone| travel * mirror * pose[bone] * mirror).collect()
    }

    /// The drives do not depend on what the bodies do. So a first game writes them down as a
    /// trial, and a second is shown what PhysX made of that.
    fn play(&self, simulated: &[Pose]) -> (Trial, Vec<Sighting>) {
        let (count, profile) = (self.model.body_count(), &self.model.profile);
        let wish = RagdollWish { flags: RagdollWish::POWERED, ..RagdollWish::default() };
        let mut actor = Actor::new(self.model.clone());
        let mut bodies = vec![RigidPose::from(Pose::default()); count];
        let mut orders = vec![RagdollOrder::default(); count];
        let mut locals = vec![RigidPose::default(); self.model.posed_bones().len()];
        let (mut trial, mut seen) = (Trial { weightless: true, ..Trial::default() }, Vec::new());
        for frame in 0.. {
            let time_s = frame as f32 * self.frame_s;
            while (trial.steps + 1) as f32 * STEP_S <= time_s {
                if trial.steps == STEPS {
                    return (Trial { ignored_pairs: pairs(&orders), ..trial }, seen);
                }
                if trial.steps == BLOW_STEP {
                    let center = profile.plan.bodies[profile.chest].rigidbody.center_of_mass;
                    let chest = Pose::of_bone(&self.rig_pose(time_s - self.frame_s)).unwrap();
                    let (body, point) = actor.strike(chest.transform_point(center)).unwrap();
                    let impulse = -40.0 * profile.ahead;
                    trial.push = Some(Push { step: BLOW_STEP, body, point, impulse });
                }
                actor.guide(&wish, STEP_S, &bodies, &mut orders).unwrap();
                trial.guides.push(guide(&orders));
                if let Some(after) = simulated.chunks(count).nth(trial.steps) {
                    bodies = after.iter().map(|&pose| pose.into()).collect();
                }
                trial.steps += 1;
            }
            let bones = self.bones(time_s);
            let poses = Vec::from_iter(bones.iter().map(|&bone| bone.into()));
            actor.show(&wish, self.frame_s, (&poses, &mut locals), (&bodies, &mut orders)).unwrap();
            if frame == 0 {
                bodies = orders.iter().map(|order| order.pose).collect();
                trial.start = bodies.iter().map(|&pose| pose.into()).collect();
                trial.velocities = vec![Velocity::default(); count];
            }
            seen.push((time_s, self.turns_deg(&bones, &locals)));
        }
        unreachable!()
    }

    fn rig_pose(&self, time_s: f32) -> Affine3A {
        let chest = self.model.profile.parts[self.model.profile.chest].bone;
        Affine3A::from_translation(Vec3::Z * self.speed_mps * time_s)
            * self.clip.bone_pose(&self.rig.skeleton, chest, time_s % self.clip.duration_s)
    }

    fn turns_deg(&self, bones: &[Affine3A], locals: &[RigidPose]) -> Vec<f32> {
        let posed = Vec::from_iter(self.model.posed_bones());
        let node = |bone: usize| posed.binary_search(&bone).unwrap();
        let turn = |bone: usize| bones[node(bone)].to_scale_rotation_translation().1;
        let shown = |bone: usize| {
            self.rig.skeleton.chain(bone).into_iter().fold(Quat::IDENTITY, |above, bone| {
                let parent = self.rig.skeleton.bones[bone].parent.map_or(Quat::IDENTITY, turn);
                let written = Some(Quat::from_array(locals[node(bone)].rotation));
                above
                    * written
                        .filter(|it| it.length() > 0.0)
                        .unwrap_or(parent.inverse() * turn(bone))
            })
        };
        let parts = self.model.profile.parts.iter();
        parts.map(|part| shown(part.bone).angle_between(turn(part.bone)).to_degrees()).collect()
    }

    /// Degrees: any body before the blow, the chest after it, and any body from 1 s after it.
    fn measure(&self) -> [f32; 3] {
        let (trial, _) = self.play(&[]);
        let (_, seen) = self.play(&Simulation::new(&self.model.profile.plan).run(&trial));
        let (blow_s, chest) = (BLOW_STEP as f32 * STEP_S, self.model.profile.chest);
        let widest = |from_s: f32, to_s: f32, bodies: std::ops::Range<usize>| {
            let during = seen.iter().filter(|(time_s, _)| (from_s..to_s).contains(time_s));
            during.flat_map(|(_, turns)| turns[bodies.clone()].to_vec()).fold(0.0, f32::max)
        };
        let all = 0..self.model.body_count();
        [
            widest(0.4, blow_s, all.clone()),
            widest(blow_s, f32::MAX, chest..chest + 1),
            widest(blow_s + 1.0, f32::MAX, all),
        ]
    }
}

fn guide(orders: &[RagdollOrder]) -> Guide {
    let muscle = |order: &RagdollOrder| Muscle {
        target_rotation: Quat::from_array(order.target_rotation),
        drive: Drive {
            position_spring: order.spring,
            position_damper: order.damper,
            ..Drive::default()
        },
    };
    let boost = |order: &RagdollOrder| Velocity {
        linear: order.linear_velocity,
        angular: order.angular_velocity,
    };
    Guide {
        root: orders[0].pose.into(),
        muscles: orders[1..].iter().map(muscle).collect(),
        boosts: orders.iter().map(boost).collect(),
    }
}

fn pairs(orders: &[RagdollOrder]) -> Vec<[usize; 2]> {
    let all = (0..orders.len()).flat_map(|a| (0..a).map(move |b| [b, a]));
    all.filter(|&[b, a]| orders[a].ignored >> b & 1 == 1).collect()
}

fn measure(path: &str, clips: &[(&str, f32)]) -> Vec<[f32; 3]> {
    let path = std::env::current_dir().unwrap().join("../..").join(path);
    if !path.is_file() {
        eprintln!("skipped: ../shared/assets is missing");
        return Vec::new();
    }
    let rig = &rigforge_import::load(&[path]).unwrap().rig;
    let profile = bake(rig, &Settings::default(), &Progress::default()).unwrap().profile;
    let model = Arc::new(Model::new(&rig.skeleton, profile).unwrap());
    let games = clips.iter().flat_map(|&clip| [30.0, 60.0, 144.0].map(|fps| (clip, fps)));
    let measure = |((name, speed_mps), fps): ((&str, f32), f32)| {
        let (clip, model) = (&rig.clips[rig.clip_named(name).unwrap()], model.clone());
        let angles = Game { rig, clip, model, frame_s: 1.0 / fps, speed_mps }.measure();
        println!("{}, {name} at {fps} fps: follows, gives, left {angles:.1?}", rig.name);
        angles
    };
    games.map(measure).collect()
}

#[test]
fn powered_it_follows_flinches_and_recovers_at_any_frame_rate() {
    let mut results = measure("assets/fighter/fighter.glb", &[("Idle", 0.0), ("Idle", 5.0)]);
    results.extend(measure(MANNEQUIN, &[("Idle_Loop", 0.0), ("Walk_Loop", 1.0)]));
    for [follows, gives, left] in results {
        assert!(follows <= 5.0 && gives >= 10.0 && left <= 5.0, "{follows} {gives} {left}");
    }
}

#[test]
fn a_fast_clip_does_not_throw_a_slackened_chest_about() {
    for [_, gives, _] in measure(MANNEQUIN, &[("Jog_Fwd_Loop", 4.0), ("Sword_Attack", 0.0)]) {
        assert!((10.0..60.0).contains(&gives), "{gives}");
    }
}
