//! Loco bound to characters in Unity's space, and played on their bones' local poses.

use glam::{Affine3A, Quat, Vec3};
use rigforge_character::engine::{self, Bound, Request, System};
use rigforge_character::{Character, Settings};
use rigforge_loco::Player;
use rigforge_loco::engine::{Chains, Session};
use rigforge_loco::map::SAMPLES;
use rigforge_loco::runtime::{self, Frame, Lock, LockInput, LockOutput};
use rigforge_rig::{
    Binding, Bone, Clip, Curve, Interpolation, Progress, Rig, Sampled, Track, Transform, space,
};

/// Below a root of its own, as Unity has every model.
fn in_unity(mut rig: Rig, root_scale: f32, clips: &[&str]) -> Rig {
    rig.clips.retain(|clip| clips.contains(&clip.name.as_str()));
    rig.meshes.retain(|mesh| matches!(mesh.binding, Binding::Skinned(_)));
    let bones = &mut rig.skeleton.bones;
    bones.iter_mut().for_each(|bone| bone.parent = Some(bone.parent.map_or(0, |it| it + 1)));
    let rest = Transform { scale: Vec3::splat(root_scale), ..Transform::IDENTITY };
    bones.insert(0, Bone { name: "Model".to_owned(), parent: None, rest, is_joint: false });
    rig.clips.iter_mut().for_each(|clip| clip.tracks.insert(0, Track::default()));
    for mesh in &mut rig.meshes {
        if let Binding::Skinned(skin) = &mut mesh.binding {
            skin.joints.iter_mut().for_each(|joint| joint.bone += 1);
        }
    }
    space::from_unity(rig)
}

fn real(file: &str) -> Option<Rig> {
    let path = std::env::current_dir().unwrap().join("../../../shared/assets/characters");
    if !path.is_dir() {
        eprintln!("skipped: {} is missing", path.display());
        return None;
    }
    Some(Character::load(&[path.join(file)], Settings::default()).unwrap().rig)
}

/// The bake, and clips made of its keys.
fn bake(rig: &Rig) -> (Bound, Vec<Clip>) {
    let request = Request { systems: vec![System::Loco], ..Request::default() };
    let bound = engine::bake(rig, &request, &Progress::default()).unwrap();
    let mut made = Sampled::new(rig.name.clone(), rig.skeleton.bones.clone()).unwrap();
    let strides = &bound.profile.loco.as_ref().unwrap().strides;
    for (stride, keys) in strides.iter().zip(&bound.loco.as_ref().unwrap().strides) {
        made.add_clip(stride.name.clone(), stride.duration_s, 30.0, &keys.poses).unwrap();
    }
    let clips = made.finish().unwrap().clips;
    (bound, clips)
}

/// As an engine reads them. The root's own pose is no part of them.
fn locals(rig: &Rig, chains: &Chains, pose: &[Affine3A]) -> Vec<Transform> {
    let local = |bone: usize| {
        let above = pose[rig.skeleton.bones[bone].parent.unwrap_or(bone)];
        let (scale, rotation, translation) =
            (above.inverse() * pose[bone]).to_scale_rotation_translation();
        Transform { translation, rotation, scale }
    };
    chains.bones().map(local).collect()
}

/// The speeds that its strides play at, the slide with the lock, and the warnings.
fn surveyed(rig: &Rig) -> (Vec<f32>, f32, usize) {
    let (bound, clips) = bake(rig);
    let profile = bound.profile.loco.as_ref().unwrap();
    let player = Player::new(&rig.skeleton, profile, &clips);
    let (chains, mut session) =
        (Chains::new(&rig.skeleton, profile), Session::new(&rig.skeleton, profile));
    while let Some(question) = session.ask() {
        let mix = player.at(question.parameters);
        let poses = (0..SAMPLES)
            .flat_map(|sample| locals(rig, &chains, &mix.pose(sample as f32 / SAMPLES as f32)));
        session.tell(mix.duration_s(), &Vec::from_iter(poses)).unwrap();
    }
    let outcome = session.outcome().unwrap();
    let slide_mm = outcome.measured.slide_mm.locked.worst;
    (outcome.profile.map.stride_speeds_mps, slide_mm, outcome.warnings.len())
}

fn assert_plays_at(rig: &Rig, expected_mps: [f32; 2], within: f32) {
    let (speeds, slide_mm, warnings) = surveyed(rig);
    let is_near = |(found, expected): (&f32, f32)| (found / expected - 1.0).abs() < within;
    assert!(speeds.len() == 2 && speeds.iter().zip(expected_mps).all(is_near), "{speeds:?}");
    assert!(slide_mm < 15.0 && warnings == 0, "{slide_mm} mm, {warnings} warnings");
}

#[test]
fn a_real_character_below_a_scaled_root_plays_as_its_file_does_at_that_size() {
    let Some(mut rig) = real("Medieval.gltf") else { return };
    let scaled = in_unity(rig.clone(), 2.0, &["Walk", "Run"]);
    rig.clips.retain(|clip| ["Walk", "Run"].contains(&clip.name.as_str()));
    rig.resize(2.0);
    let baked = rigforge_loco::bake(&rig, &Default::default(), &Progress::default()).unwrap();
    assert_plays_at(&scaled, baked.profile.map.stride_speeds_mps.try_into().unwrap(), 0.001);
}

#[test]
fn what_a_clip_does_to_the_root_is_handed_down_to_its_children() {
    let fighter = Character::fighter(Settings::default()).unwrap().rig;
    let mut rig = in_unity(fighter, 1.0, &["Walk_Forward", "Run_Forward"]);
    // As sampling root motion does: the root travels, here lifted and turned against its child.
    let (lift, turn) = (Vec3::Y * 0.5, Quat::from_rotation_y(0.1));
    fn line<T>(duration_s: f32, values: [T; 2]) -> Option<Curve<T>> {
        let (interpolation, times_s) = (Interpolation::Linear, vec![0.0, duration_s]);
        Some(Curve { interpolation, times_s, values: values.into() })
    }
    let child = rig.skeleton.bones.iter().position(|bone| bone.name == "Root").unwrap();
    for (clip, speed_mps) in rig.clips.iter_mut().zip([1.3, 3.5]) {
        let seconds = clip.duration_s;
        clip.tracks[0].translation = line(seconds, [lift, lift + Vec3::Z * speed_mps * seconds]);
        clip.tracks[0].rotation = line(seconds, [turn; 2]);
        clip.tracks[child].translation = line(seconds, [-lift; 2]);
        clip.tracks[child].rotation = line(seconds, [turn.inverse(); 2]);
    }
    assert_plays_at(&rig, [1.3, 3.5], 0.05);
    assert!(bake(&rig).1.iter().all(|clip| clip.tracks[0] == Track::default()));
}

#[test]
fn feet_that_are_children_of_the_root_are_joined_to_their_shins_through_local_poses() {
    let Some(rig) = real("Medieval.gltf") else { return };
    let rig = in_unity(rig, 1.0, &["Walk", "Run"]);
    let (bound, clips) = bake(&rig);
    let (skeleton, profile) = (&rig.skeleton, bound.profile.loco.as_ref().unwrap());
    let chains = Chains::new(skeleton, profile);
    let mix = Player::new(skeleton, profile, &clips).at(glam::Vec2::Y * 1.8);
    // The ankle's place on the shin is taken from a clip, and not from the profile.
    let walking = rig.clips[0].pose(skeleton, 0.0);
    let gap_m = |locals: &[Transform]| {
        let link_of = |bone| chains.bones().position(|other| other == bone);
        let pose = skeleton.model_pose(|bone| link_of(bone).map_or(locals[0], |it| locals[it]));
        let gaps = profile.legs.iter().map(|leg| {
            let joined = pose[leg.shin] * walking[leg.shin].inverse() * walking[leg.foot];
            joined.translation.distance(pose[leg.foot].translation)
        });
        gaps.fold(0.0, f32::max)
    };
    let root = Affine3A::from_scale(profile.root_scale).into();
    let frame = Frame { profile: 0, delta_s: 0.02, root, root_motion: 0.0, tuning: profile.tuning };
    let input = [LockInput { frame, velocity: Vec3::ZERO, ground: Default::default() }];
    let (mut before_m, mut after_m) = (0.0_f32, 0.0_f32);
    for phase in (0..20).map(|step| step as f32 / 20.0) {
        let mut locals = locals(&rig, &chains, &mix.pose(phase));
        before_m = before_m.max(gap_m(&locals));
        let (mut room, mut poses) = (Vec::new(), Vec::new());
        chains.read(&locals, &mut room, &mut poses);
        let (lock, output) = (&mut [Lock::default()], &mut [LockOutput::default()]);
        runtime::step_locks(&[profile], &input, lock, &mut poses, output).unwrap();
        chains.write(&poses, &mut room, &mut locals);
        after_m = after_m.max(gap_m(&locals));
    }
    assert!(before_m > 0.02 && after_m < 0.005, "{before_m} m became {after_m} m");
}
