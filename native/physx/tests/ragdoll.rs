//! Baked ragdolls on PhysX, and ragdolls that were spoiled on purpose.

use std::sync::LazyLock;

use glam::Vec3;
use rigforge_physx::Simulation;
use rigforge_plan::{Body, Collider, Joint, Plan, Pose, Rigidbody, Shape, Trial, Velocity};
use rigforge_ragdoll::check::{Check, Verdict};
use rigforge_ragdoll::{Profile, Ragdoll, Settings, bake};
use rigforge_rig::{Progress, Rig};

const MANNEQUIN: &str = "characters/AnimationLibrary_Godot_Standard.gltf";

static FIGHTER: LazyLock<(Rig, Profile)> =
    LazyLock::new(|| character("assets/fighter/fighter.glb").unwrap());

fn character(path: &str) -> Option<(Rig, Profile)> {
    let path = std::env::current_dir().unwrap().join("../..").join(path);
    if !path.is_file() {
        eprintln!("skipped: ../shared/assets is missing");
        return None;
    }
    let mut rig = rigforge_import::load(&[path]).unwrap().rig;
    if rig.size_warning().is_some() {
        rig.resize(1.8 / rig.height_m());
    }
    let profile = bake(&rig, &Settings::default(), &Progress::default()).unwrap().profile;
    Some((rig, profile))
}

fn real(file: &str) -> Option<(Rig, Profile)> {
    character(&format!("../shared/assets/{file}"))
}

/// Judges `profile`, while PhysX builds `plan`.
fn check(rig: &Rig, profile: &Profile, plan: &Plan) -> Verdict {
    let mut simulation = Simulation::new(plan);
    Check::new(rig, profile).unwrap().run(|t| simulation.run(t), &Progress::default()).unwrap()
}

fn spoiled(profile: &Profile, spoil: impl Fn(&mut Joint)) -> Profile {
    let mut profile = profile.clone();
    profile.plan.joints.iter_mut().for_each(spoil);
    profile
}

fn assert_passes((rig, profile): &(Rig, Profile)) {
    let verdict = check(rig, profile, &profile.plan);
    assert_eq!(verdict.shortfalls(), [], "{}", rig.name);
    assert_eq!(verdict.held.poses_held, profile.frames.read, "{}", rig.name);
    assert_eq!(verdict.held.poses_mispredicted, 0, "{}", rig.name);
    assert_eq!((verdict.falls.falls_at_rest, verdict.powered.is_some()), (6, true));
}

/// The limits alone must tell which poses PhysX does not hold, but for those on the very edge.
fn assert_fails_as_predicted(spoil: impl Fn(&mut Joint)) {
    for (rig, profile) in [Some(FIGHTER.clone()), real(MANNEQUIN)].into_iter().flatten() {
        let profile = spoiled(&profile, &spoil);
        let verdict = check(&rig, &profile, &profile.plan);
        let held = &verdict.held;
        println!("{}: {held:?}", rig.name);
        assert_eq!(verdict.shortfalls()[0].code, "poses-not-held");
        assert!(held.poses_held < held.poses * 9 / 10, "{held:?}");
        assert!(held.poses_mispredicted <= held.poses / 50, "{held:?}");
    }
}

#[test]
fn the_fighter_holds_its_poses_falls_and_flinches() {
    assert_passes(&FIGHTER);
}

#[test]
fn real_characters_hold_their_poses_fall_and_flinch() {
    let files = [
        "khronos/CesiumMan.glb",
        "khronos/Fox.glb",
        "khronos/RiggedFigure.glb",
        MANNEQUIN,
        "characters/Knight.glb",
        "characters/Medieval.gltf",
        "characters/mannequiny.glb",
    ];
    files.into_iter().filter_map(real).for_each(|character| assert_passes(&character));
}

#[test]
fn mirrored_twist_limits_fail() {
    assert_fails_as_predicted(|joint| {
        let (low, high) = (&mut joint.low_angular_x_limit, &mut joint.high_angular_x_limit);
        (low.limit, high.limit) = (-high.limit, -low.limit);
    });
}

#[test]
fn limits_that_are_forty_percent_too_tight_fail() {
    assert_fails_as_predicted(|joint| {
        joint.low_angular_x_limit.limit *= 0.6;
        joint.high_angular_x_limit.limit *= 0.6;
        joint.angular_y_limit.limit *= 0.6;
        joint.angular_z_limit.limit *= 0.6;
    });
}

#[test]
fn without_projection_the_falls_open_the_joints_and_fail() {
    let Some((rig, profile)) = real(MANNEQUIN) else { return };
    let loose = spoiled(&profile, |joint| joint.projection_distance = None);
    let verdict = check(&Rig { clips: Vec::new(), ..rig }, &loose, &loose.plan);
    println!("{:?}", verdict.falls);
    assert_eq!(verdict.shortfalls()[0].code, "falls-unsound");
}

#[test]
fn poses_slip_unless_the_pairs_that_they_overlap_are_ignored() {
    let Some((rig, profile)) = real(MANNEQUIN) else { return };
    let mut simulation = Simulation::new(&profile.plan);
    let colliding = |t: &Trial| simulation.run(&Trial { ignored_pairs: Vec::new(), ..t.clone() });
    let verdict = Check::new(&rig, &profile).unwrap().run(colliding, &Progress::default()).unwrap();
    println!("{:?}", verdict.held);
    assert!(verdict.held.poses_held < verdict.held.poses_predicted);
}

#[test]
fn a_pooled_ragdoll_keeps_its_limits_only_if_it_is_revived_in_the_plans_pose() {
    let (rig, profile) = &*FIGHTER;
    let fall =
        Trial { start: profile.bind_pose(), steps: 200, floor_y: Some(-0.5), ..Trial::default() };
    let mut simulation = Simulation::new(&profile.plan);
    let fallen = simulation.run(&fall);
    let reused = Check::new(rig, profile).unwrap().run(|t| simulation.run(t), &Progress::default());
    assert_eq!(reused.unwrap().held.poses_held, profile.frames.read);

    let mut revived_bent = profile.plan.clone();
    let bent = &fallen[fallen.len() - profile.parts.len()..];
    revived_bent.bodies.iter_mut().zip(bent).for_each(|(body, &pose)| body.pose = pose);
    assert!(check(rig, profile, &revived_bent).held.poses_held < profile.frames.read / 2);
}

/// How fast the centre of mass moves between two poses that are one step apart.
fn mass_velocity(profile: &Profile, from: &[Pose], to: &[Pose]) -> Vec3 {
    let momenta = profile.plan.bodies.iter().enumerate().map(|(index, Body { rigidbody, .. })| {
        let [from, to] = [from, to].map(|p| p[index].transform_point(rigidbody.center_of_mass));
        (to - from) * rigidbody.mass
    });
    momenta.sum::<Vec3>() / (70.0 * profile.plan.world.fixed_timestep_s)
}

#[test]
fn going_limp_at_a_run_keeps_the_momentum() {
    let profile = &FIGHTER.1;
    let start = profile.bind_pose();
    let back = Pose { position: Vec3::NEG_Z * 5.0 / 60.0, ..Pose::default() };
    let before: Vec<Pose> = start.iter().map(|&pose| back * pose).collect();
    let mut velocities = vec![Velocity::default(); start.len()];
    Ragdoll::new(profile)
        .unwrap()
        .velocities(&before, &start, 1.0 / 60.0, &mut velocities)
        .unwrap();
    let trial = Trial { start, velocities, steps: 10, weightless: true, ..Trial::default() };
    let poses = Simulation::new(&profile.plan).run(&trial);
    let steps: Vec<&[Pose]> = poses.chunks(profile.parts.len()).collect();
    let velocity = mass_velocity(profile, steps[8], steps[9]);
    assert!(velocity.distance(Vec3::Z * 5.0) < 0.1, "{velocity}");
}

#[test]
fn going_limp_inside_the_controllers_capsule_launches_nothing_once_it_is_ignored() {
    let profile = &FIGHTER.1;
    let (mut plan, count) = (profile.plan.clone(), profile.parts.len());
    let shape = Shape::Capsule { radius: 0.4, height: 1.8 };
    plan.bodies.push(Body {
        rigidbody: Rigidbody { is_kinematic: true, ..Rigidbody::default() },
        colliders: vec![Collider {
            pose: Pose { position: Vec3::Y * 0.9, ..Pose::default() },
            shape,
        }],
        ..Body::default()
    });
    let farthest_m = |ignored_pairs: Vec<[usize; 2]>| {
        let start = [profile.bind_pose(), vec![Pose::default()]].concat();
        let trial = Trial { start, ignored_pairs, steps: 25, weightless: true, ..Trial::default() };
        let poses = Simulation::new(&plan).run(&trial);
        let moves = poses[poses.len() - count - 1..].iter().zip(&trial.start);
        moves.map(|(end, start)| end.position.distance(start.position)).fold(0.0, f32::max)
    };
    assert!(farthest_m((0..count).map(|body| [body, count]).collect()) < 0.001);
    assert!(farthest_m(Vec::new()) > 0.1);
}
