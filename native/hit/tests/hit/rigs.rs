//! The same character, built another way, bakes to the same result.

use glam::{Affine3A, Quat, Vec3};
use rigforge_hit::Settings;
use rigforge_hit::measure::{Method, Trial, measure};
use rigforge_rig::{
    Binding, Body, Bone, Capsule, Curve, Interpolation, Mesh, Progress, Rig, Track, Transform,
};

use crate::characters::{Character, asset, fighter, fighter_with};

const CLIPS: [&str; 5] = ["Run_Forward", "Slash", "Stab", "Punch", "Kick"];

pub(crate) fn assert_same_capsules(these: &[Capsule], those: &[Capsule]) {
    assert_eq!(these.len(), those.len(), "{these:?} and {those:?}");
    for this in these {
        let apart = |a: Vec3, b: Vec3| this.a.distance(a).max(this.b.distance(b));
        let is_same = |c: &Capsule| {
            apart(c.a, c.b).min(apart(c.b, c.a)).max((this.radius - c.radius).abs()) < 0.002
        };
        assert!(those.iter().any(is_same), "{this:?} is not among {those:?}");
    }
}

/// `rig` is the fighter, moved by `place` as a whole.
fn assert_bakes_as_the_fighter(rig: Rig, place: Affine3A) {
    let (plain, other) = (
        Character::bake(fighter_with(&CLIPS), &Settings::default()),
        Character::bake(rig, &Settings::default()),
    );
    for (clip, plain) in other.profile.clips.iter().zip(&plain.profile.clips) {
        assert_eq!(clip.windows.len(), plain.windows.len(), "{}", clip.name);
        for (a, b) in clip.windows.iter().zip(&plain.windows) {
            let apart_s = (a.start_s - b.start_s).abs().max((a.end_s - b.end_s).abs());
            assert!(a.striker == b.striker && apart_s < 0.01, "{}: {a:?}, {b:?}", clip.name);
        }
    }
    let shapes = |Character { rig, profile, .. }: &Character, place: Affine3A| -> Vec<Capsule> {
        let pose = rig.skeleton.rest_pose();
        let strikers =
            profile.strikers.iter().flat_map(|s| s.capsules.iter().map(|&c| (s.bone, c)));
        let all =
            strikers.chain(profile.hurtboxes.iter().map(|hurtbox| (hurtbox.bone, hurtbox.capsule)));
        all.map(|(bone, capsule)| capsule.transformed(&(place * pose[bone]))).collect()
    };
    assert_same_capsules(&shapes(&other, Affine3A::IDENTITY), &shapes(&plain, place));
    assert!(
        (other.profile.strikers[0].air_p95_mm - plain.profile.strikers[0].air_p95_mm).abs() < 2.0
    );

    let trial = Trial {
        frame_rates: vec![15],
        targets_per_window: 300,
        ..Trial::standard(&Settings::default())
    };
    let measured = measure(&other.rig, &other.profile, &trial, &Progress::default()).unwrap();
    let ours = measured.iter().find(|row| row.method == Method::Rigforge).unwrap();
    assert_eq!((ours.miss_pct, ours.false_pct), (0.0, 0.0));
}

/// Puts the whole rig under a new node.
fn under(mut rig: Rig, rest: Transform) -> Rig {
    for bone in &mut rig.skeleton.bones {
        bone.parent = Some(bone.parent.map_or(0, |parent| parent + 1));
    }
    rig.skeleton
        .bones
        .insert(0, Bone { name: "Armature".to_owned(), parent: None, rest, is_joint: false });
    rig.clips.iter_mut().for_each(|clip| clip.tracks.insert(0, Default::default()));
    for mesh in &mut rig.meshes {
        match &mut mesh.binding {
            Binding::Rigid(bone) => *bone += 1,
            Binding::Skinned(skin) => skin.joints.iter_mut().for_each(|joint| joint.bone += 1),
            _ => {}
        }
    }
    rig
}

#[test]
fn an_armature_at_another_scale_gives_the_same_metres() {
    for scale in [0.01, 100.0] {
        let mut rig = fighter_with(&CLIPS);
        rig.resize(1.0 / scale);
        let armature = Transform { scale: Vec3::splat(scale), ..Transform::IDENTITY };
        assert_bakes_as_the_fighter(under(rig, armature), Affine3A::IDENTITY);
    }
}

#[test]
fn a_turned_armature_gives_the_same_metres() {
    let turned =
        |rad: f32| Transform { rotation: Quat::from_rotation_x(rad), ..Transform::IDENTITY };
    let quarter = std::f32::consts::FRAC_PI_2;
    assert_bakes_as_the_fighter(
        under(under(fighter_with(&CLIPS), turned(quarter)), turned(-quarter)),
        Affine3A::IDENTITY,
    );
}

#[test]
fn facing_and_mirroring_change_nothing() {
    let turned =
        |rad: f32| Transform { rotation: Quat::from_rotation_y(rad), ..Transform::IDENTITY };
    let mirrored = Transform { scale: Vec3::new(-1.0, 1.0, 1.0), ..Transform::IDENTITY };
    for place in [turned(std::f32::consts::PI), turned(std::f32::consts::FRAC_PI_2), mirrored] {
        assert_bakes_as_the_fighter(under(fighter_with(&CLIPS), place), place.to_affine());
    }
}

#[test]
fn bone_names_change_nothing() {
    let namings: [fn(usize) -> String; 3] =
        [|index| format!("骨:{}", 99 - index), |_| "Head".to_owned(), |_| String::new()];
    for name in namings {
        let mut rig = fighter_with(&CLIPS);
        rig.skeleton.bones.iter_mut().enumerate().for_each(|(index, bone)| bone.name = name(index));
        assert_bakes_as_the_fighter(rig, Affine3A::IDENTITY);
    }
}

#[test]
fn a_robots_rigid_parts_count_as_skin() {
    let mut rig = fighter_with(&CLIPS);
    let pose = rig.skeleton.rest_pose();
    let skin =
        rig.meshes.remove(rig.meshes.iter().position(|mesh| mesh.sole_owner().is_none()).unwrap());
    for bone in 0..pose.len() {
        let faces = skin.triangles.iter().zip(skin.posed_faces(&pose));
        let own = faces.filter(|(face, _)| skin.owner(face[0] as usize) == Some(bone));
        let positions: Vec<Vec3> = own.flat_map(|(_, corners)| corners).collect();
        let triangles = (0..positions.len() as u32 / 3)
            .map(|face| [0, 1, 2].map(|corner| 3 * face + corner))
            .collect();
        let mut part =
            Mesh { name: format!("part {bone}"), positions, triangles, binding: Binding::Loose };
        part.attach(bone, &pose);
        rig.meshes.push(part);
    }
    let robot = Character::bake(rig, &Settings::default());
    assert_eq!((robot.profile.hurtboxes.len(), &robot.warnings[..]), (15, &[][..]));
    for (clip, time_s) in [("Slash", 0.5), ("Punch", 0.33), ("Kick", 0.4)] {
        assert_eq!(robot.live_at(clip, time_s), fighter().live_at(clip, time_s));
    }
}

#[test]
fn a_rig_with_no_clips_no_limbs_or_no_size_bakes_and_says_what_is_missing() {
    assert_eq!(Character::bake(fighter_with(&[]), &Settings::default()).warnings, ["no-attacks"]);
    let mut dot = fighter_with(&["Slash"]);
    dot.meshes.clear();
    dot.resize(0.0);
    assert_eq!(
        Character::bake(dot, &Settings::default()).warnings,
        ["no-skin", "no-strikers", "no-blow"]
    );
    let Some(tube) = asset("format/RiggedSimple.glb") else { return };
    assert_eq!(Character::bake(tube, &Settings::default()).warnings, ["no-strikers", "no-attacks"]);
}

#[test]
fn a_clip_of_no_length_is_no_blow() {
    let mut rig = fighter_with(&["Slash"]);
    rig.clips[0].duration_s = 0.0;
    assert_eq!(Character::bake(rig, &Settings::default()).warnings, ["no-blow"]);
}

#[test]
fn long_fingers_on_a_squat_body_are_no_limbs() {
    let squat = Transform { scale: Vec3::new(2.0, 0.3, 2.0), ..Transform::IDENTITY };
    let rig = under(fighter_with(&[]), squat);
    let body = Body::of(&rig);
    let ends = body.arms.iter().map(|limb| limb.end()).chain(body.head);
    let names: Vec<&str> = ends.map(|bone| rig.skeleton.bones[bone].name.as_str()).collect();
    assert_eq!(names, ["LeftHand", "RightHand", "Head"]);
    assert_eq!(body.legs.len(), 2);
}

#[test]
fn a_weapon_that_only_its_attack_shows_is_fitted_as_shown() {
    let mut rig = fighter_with(&["Slash"]);
    let rest = Transform { scale: Vec3::ZERO, ..Transform::IDENTITY };
    let socket = Bone {
        name: "Socket".to_owned(),
        parent: Some(fighter().bone("RightHand")),
        rest,
        is_joint: false,
    };
    rig.meshes.iter_mut().find(|mesh| mesh.name == "Sword").unwrap().binding =
        Binding::Rigid(rig.skeleton.bones.len());
    rig.skeleton.bones.push(socket);
    let shown =
        Curve { interpolation: Interpolation::Step, times_s: vec![0.0], values: vec![Vec3::ONE] };
    rig.clips[0].tracks.push(Track { scale: Some(shown), ..Track::default() });
    let character = Character::bake(rig, &Settings::default());
    assert_eq!(character.live_at("Slash", 0.5), ["Sword"]);
    assert_same_capsules(
        &character.profile.strikers[0].capsules,
        &fighter().profile.strikers[0].capsules,
    );
}

#[test]
fn a_bite_goes_to_the_head() {
    let mut rig = fighter_with(&["Chop"]);
    rig.clips[0].name = "Bite".to_owned();
    let Character { profile, .. } = Character::bake(rig, &Settings::default());
    assert_eq!(profile.strikers[profile.clips[0].windows[0].striker].name, "Head");
}

#[test]
fn arms_that_hang_to_the_floor_are_still_arms() {
    let mut rig = fighter_with(&[]);
    rig.meshes.clear();
    for (side, turn_rad) in [("Left", -1.4), ("Right", 1.4)] {
        let rest = &mut rig.skeleton.bones[fighter().bone(&format!("{side}UpperArm"))].rest;
        (rest.rotation, rest.scale) =
            (rest.rotation * Quat::from_rotation_z(turn_rad), Vec3::splat(2.1));
    }
    let body = Body::of(&rig);
    let hand_y = body.stance[fighter().bone("LeftHand")].translation.y;
    assert!(
        hand_y < 0.4 && (body.arms.len(), body.legs.len()) == (2, 2),
        "{hand_y} {:?}",
        body.legs
    );
}
