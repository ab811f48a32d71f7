//! Plays a brawl in Rust alone and writes it down, for the C# tests to replay and compare.
//!
//! `fighter.rfprofile` and `fight.json` go into the folder that is named. Structs are written field
//! by field, each number as its 32 bits, so the recording owes nothing to their layout.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use rigforge_character::{Character, Settings};
use rigforge_hit::world::{ActorFrame, Frame, Hit, Model, PlayingClip, Pose, World};
use rigforge_rig::Progress;
use serde_json::json;

const FIGHTERS: usize = 12;
const DT_S: f32 = 1.0 / 24.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("Name a folder")?);
    let character = Character::fighter(Settings::default())?;
    let profile = character.bake(&Progress::default())?.profile;
    let (rig, hit) = (&character.rig, profile.hit()?);
    let model = Arc::new(Model::new(&profile.skeleton, hit)?);
    let attacks: Vec<usize> = (0..hit.clips.len()).filter(|&c| hit.clips[c].attack).collect();

    let mut world = World::new(Default::default())?;
    let actors = Vec::from_iter((0..FIGHTERS as u32).map(|index| ActorFrame {
        first_clip: index,
        clip_count: 1,
        ..ActorFrame::new(world.add(model.clone()), index * model.pose_count() as u32)
    }));
    let mut frames = Vec::new();
    for frame in 0..96 {
        let (mut poses, mut clips) = (Vec::new(), Vec::new());
        for index in 0..FIGHTERS {
            let clip = attacks[index % attacks.len()];
            let time_s = (frame + index) as f32 * DT_S % rig.clips[clip].duration_s;
            let turn = Quat::from_rotation_y(index as f32 * 0.52 + frame as f32 * 0.01);
            let root = Affine3A::from_rotation_translation(turn, turn * Vec3::NEG_Z);
            let pose = rig.clips[clip].pose(&rig.skeleton, time_s);
            poses.push(Pose::from(root));
            poses.extend(model.posed_bones().iter().map(|&b| Pose::from(root * pose[b as usize])));
            let playing = PlayingClip::new(clip as u32, time_s);
            clips.push(PlayingClip { flags: PlayingClip::LOOPING, ..playing });
        }
        let hits =
            world.step(&Frame { dt_s: DT_S, actors: &actors, poses: &poses, clips: &clips })?;
        frames.push(json!({
            "poses": Vec::from_iter(poses.iter().flat_map(pose_bits)),
            "clips": Vec::from_iter(clips.iter().map(|clip| [clip.clip, clip.time_s.to_bits()])),
            "hits": Vec::from_iter(hits.iter().map(hit_bits)),
        }));
    }
    std::fs::write(folder.join("fighter.rfprofile"), profile.to_bytes())?;
    let fight = json!({"fighters": FIGHTERS, "dt_s": DT_S.to_bits(), "frames": frames});
    Ok(std::fs::write(folder.join("fight.json"), fight.to_string())?)
}

fn bits<const N: usize>(vectors: [Vec3; N]) -> impl Iterator<Item = u32> {
    vectors.into_iter().flat_map(|vector| vector.to_array().map(f32::to_bits))
}

fn pose_bits(pose: &Pose) -> impl Iterator<Item = u32> + use<> {
    bits([pose.x_axis, pose.y_axis, pose.z_axis, pose.position])
}

fn hit_bits(hit: &Hit) -> Vec<u32> {
    let (attacker, target) = (hit.attacker.index, hit.target.index);
    let indices = [hit.swing as u32, attacker, target, hit.striker, hit.hurtbox, hit.clip];
    let times = Vec3::new(hit.clip_time_s, hit.time_s, hit.fraction);
    let numbers = bits([times, hit.point, hit.normal, hit.velocity]);
    indices.into_iter().chain(numbers).chain(pose_bits(&hit.striker_pose)).collect()
}
