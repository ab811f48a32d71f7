use std::path::PathBuf;
use std::sync::LazyLock;

use glam::Quat;
use rigforge_plan::Pose;
use rigforge_ragdoll::{Baked, JointReading, Profile, Ragdoll, Settings, bake};
use rigforge_rig::{Progress, Result, Rig};

pub(crate) type Character = (Rig, Profile);

pub(crate) static FIGHTER: LazyLock<Character> = LazyLock::new(|| {
    with_profile(rigforge_import::load(&[in_checkout("assets/fighter/fighter.glb")]).unwrap().rig)
});

/// Empty where the real characters are missing.
pub(crate) static REAL: LazyLock<Vec<Character>> = LazyLock::new(|| {
    let files = [
        "khronos/CesiumMan.glb",
        "khronos/Fox.glb",
        "khronos/RiggedFigure.glb",
        "characters/AnimationLibrary_Godot_Standard.gltf",
        "characters/Knight.glb",
        "characters/Medieval.gltf",
        "characters/mannequiny.glb",
    ];
    let folder = in_checkout("../shared/assets");
    if !folder.is_dir() {
        eprintln!("skipped: ../shared/assets is missing");
        return Vec::new();
    }
    let load = |file: &str| {
        let mut rig = rigforge_import::load(&[folder.join(file)]).unwrap().rig;
        if rig.size_warning().is_some() {
            rig.resize(1.8 / rig.height_m());
        }
        with_profile(rig)
    };
    files.map(load).into()
});

pub(crate) fn real(name: &str) -> Option<&'static Character> {
    REAL.iter().find(|(rig, _)| rig.name.starts_with(name))
}

pub(crate) fn everyone() -> impl Iterator<Item = &'static Character> {
    REAL.iter().chain([&*FIGHTER])
}

pub(crate) fn baked(rig: &Rig, settings: Settings) -> Result<Baked> {
    bake(rig, &settings, &Progress::default())
}

pub(crate) fn with_profile(rig: Rig) -> Character {
    let profile = baked(&rig, Settings::default()).unwrap().profile;
    (rig, profile)
}

pub(crate) fn names(profile: &Profile) -> Vec<&str> {
    profile.plan.bodies.iter().map(|body| body.name.as_str()).collect()
}

/// The bodies in every frame of every clip.
pub(crate) fn frames((rig, profile): &Character) -> Vec<Vec<Pose>> {
    let poses = rig.clips.iter().flat_map(|clip| {
        clip.sample_times_s(1.0).into_iter().map(|time_s| clip.pose(&rig.skeleton, time_s))
    });
    let bodies = |bones: Vec<_>| {
        profile.parts.iter().map(|part| Pose::of_bone(&bones[part.bone]).unwrap()).collect()
    };
    poses.map(bodies).collect()
}

pub(crate) fn readings(ragdoll: &Ragdoll, pose: &[Pose]) -> Vec<JointReading> {
    let mut readings = vec![JointReading::default(); pose.len() - 1];
    ragdoll.read_joints(pose, &mut readings).unwrap();
    readings
}

/// The bind pose, turned about the origin.
pub(crate) fn turned(profile: &Profile, rotation: Quat) -> Vec<Pose> {
    profile.parts.iter().map(|part| Pose { rotation, ..Pose::default() } * part.bind).collect()
}

fn in_checkout(path: &str) -> PathBuf {
    std::env::current_dir().unwrap().join("../..").join(path)
}
