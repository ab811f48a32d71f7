use rigforge_plan::Shape;
use rigforge_ragdoll::profile::Region;
use rigforge_ragdoll::settings::Shapes;
use rigforge_ragdoll::{Profile, Settings};
use rigforge_rig::Progress;

use crate::support::{FIGHTER, baked, everyone, names, real};

fn count(profile: &Profile, region: Region) -> usize {
    profile.parts.iter().filter(|part| part.region == region).count()
}

#[test]
fn eleven_bodies_are_hips_chest_head_and_two_to_a_limb() {
    for (rig, profile) in everyone() {
        let hinges = profile.parts.iter().filter(|part| part.is_hinge).count();
        let found = (profile.parts.len(), count(profile, Region::Trunk), hinges);
        assert_eq!(found, (11, 3, 4), "{}: {:?}", rig.name, names(profile));
        assert_ne!(profile.chest, 0, "{}", rig.name);
    }
}

#[test]
fn any_number_of_bodies_is_symmetric_and_fifteen_adds_hands_and_feet() {
    let Some((rig, _)) = real("AnimationLibrary") else { return };
    for bodies in [1, 6, 15, 19, 30] {
        let profile = baked(rig, Settings { bodies, ..Settings::default() }).unwrap().profile;
        let names = names(&profile);
        assert_eq!(names.len(), bodies as usize, "{names:?}");
        for name in &names {
            let twins = [name.replace(".L", ".R"), name.replace(".R", ".L")];
            assert!(twins.iter().all(|twin| names.contains(&twin.as_str())), "{names:?}");
        }
        let has_ends = names.contains(&"DEF-hand.L") && names.contains(&"DEF-foot.L");
        assert_eq!(has_ends, bodies >= 15, "{names:?}");
    }
}

#[test]
fn a_custom_set_gets_the_hips_and_the_mirror_images() {
    let (rig, profile) = &*FIGHTER;
    let elbow = profile.parts.iter().position(|p| p.is_hinge && p.region == Region::LeftArm);
    let with =
        |name: &str| baked(rig, Settings { bones: vec![name.to_owned()], ..Settings::default() });
    let custom = with(names(profile)[elbow.unwrap()]).unwrap().profile;
    let regions = [Region::Trunk, Region::LeftArm, Region::RightArm];
    assert_eq!(regions.map(|region| count(&custom, region)), [1, 1, 1]);
    assert_eq!(with("no such bone").unwrap_err().code, "unknown-body-bone");
}

#[test]
fn the_mannequins_shapes_hold_its_skin_without_swelling() {
    let Some((_, Profile { fit, .. })) = real("AnimationLibrary") else { return };
    assert!(fit.skin_outside_p95_mm.max(fit.area_outside_p95_mm) <= 15.0, "{fit:?}");
    assert!(fit.shapes_volume_l <= 1.5 * fit.body_volume_l, "{fit:?}");
    assert!((50.0..100.0).contains(&fit.body_volume_l), "a person of 1.83 m: {fit:?}");
}

#[test]
fn only_the_shapes_that_were_asked_for_are_used() {
    for shapes in [Shapes::Capsules, Shapes::Boxes] {
        let settings = Settings { shapes, max_shapes_per_body: 1, ..Settings::default() };
        for body in baked(&FIGHTER.0, settings).unwrap().profile.plan.bodies {
            assert_eq!(body.colliders.len(), 1);
            let is_box = matches!(body.colliders[0].shape, Shape::Box { .. });
            assert_eq!(is_box, shapes == Shapes::Boxes);
        }
    }
}

#[test]
fn masses_add_up_and_keep_their_ratio() {
    for (rig, profile) in everyone() {
        let masses = || profile.plan.bodies.iter().map(|body| body.rigidbody.mass);
        assert!((masses().sum::<f32>() - 70.0).abs() < 1e-3, "{}", rig.name);
        let ratio = masses().fold(0.0, f32::max) / masses().fold(f32::MAX, f32::min);
        assert!((2.0..8.001).contains(&ratio), "{}: {ratio}", rig.name);
    }
}

#[test]
fn a_profile_survives_json_and_an_edited_one_is_refused() {
    let (rig, profile) = &*FIGHTER;
    let stored = serde_json::to_string(profile).unwrap();
    assert_eq!(&serde_json::from_str::<Profile>(&stored).unwrap(), profile);
    let edits: [fn(&mut Profile); 9] = [
        |profile| profile.parts[3].bone = 9999,
        |profile| profile.chest = 11,
        |profile| profile.plan.joints[0].connected_body = Some(5),
        |profile| profile.plan.joints[2].axis = glam::Vec3::ZERO,
        |profile| profile.plan.joints[2].angular_y_limit.limit = f32::NAN,
        |profile| profile.plan.bodies[1].rigidbody.mass = 0.0,
        |profile| profile.plan.ignored_pairs.push([0, 64]),
        |profile| profile.plan.world.fixed_timestep_s = 1e-30,
        |profile| {
            let colliders = &mut profile.plan.bodies[1].colliders;
            colliders.resize(65, colliders[0].clone());
        },
    ];
    for edit in edits {
        let mut edited = profile.clone();
        edit(&mut edited);
        assert_eq!(edited.validate(&rig.skeleton).unwrap_err().code, "profile-damaged");
    }
}

#[test]
fn bad_settings_are_named_and_a_cancelled_bake_stops() {
    assert!(serde_json::from_str::<Settings>(r#"{"bodys": 11}"#).is_err());
    let settings = Settings { total_mass_kg: -1.0, ..Settings::default() };
    assert!(baked(&FIGHTER.0, settings).unwrap_err().message.contains("total_mass_kg is -1"));
    let progress = Progress::default();
    progress.cancel();
    let cancelled = rigforge_ragdoll::bake(&FIGHTER.0, &Settings::default(), &progress);
    assert_eq!(cancelled.unwrap_err().code, "cancelled");
}
