//! Strikers hold their shapes, and hurtboxes their skin.

use glam::{Affine3A, Vec3};
use rigforge_hit::profile::{Striker, StrikerKind};
use rigforge_hit::world::Shape;
use rigforge_rig::{Binding, Capsule, Mesh, percentile};
use serde_json::json;

use crate::characters::{Character, fighter, fighter_with, real, real_named, settings};
use crate::contacts::gap;

/// How far a point is outside all capsules, by parry.
fn outside(capsules: &[Capsule], point: Vec3) -> f32 {
    let point = Capsule { a: point, b: point, radius: 0.0 };
    capsules
        .iter()
        .map(|&c| gap(&point, &Shape::Capsule(c), &Affine3A::IDENTITY))
        .fold(f32::MAX, f32::min)
}

fn placed(striker: &Striker, pose: &[Affine3A]) -> Vec<Capsule> {
    striker.capsules.iter().map(|capsule| capsule.transformed(&pose[striker.bone])).collect()
}

fn everyone() -> impl Iterator<Item = &'static Character> {
    real().iter().chain([fighter()])
}

#[test]
fn a_weapons_capsules_hold_every_vertex_and_face() {
    for Character { rig, profile, .. } in everyone() {
        let pose = rig.skeleton.rest_pose();
        for striker in &profile.strikers {
            assert!((1..=4).contains(&striker.capsules.len()));
            let Some(mesh) = rig.meshes.iter().find(|mesh| mesh.name == striker.name) else {
                continue;
            };
            let capsules = placed(striker, &pose);
            for [a, b, c] in mesh.posed_faces(&pose) {
                for (u, v) in
                    (0..=4).flat_map(|u| (0..=4 - u).map(move |v| (u as f32 / 4.0, v as f32 / 4.0)))
                {
                    let point = a + (b - a) * u + (c - a) * v;
                    assert!(outside(&capsules, point) < 1e-4, "{}: {point}", striker.name);
                }
            }
        }
    }
}

#[test]
fn a_body_part_is_held_on_every_frame_of_its_blows() {
    for Character { rig, profile, .. } in everyone() {
        for (clip, baked) in rig.clips.iter().zip(&profile.clips) {
            for window in &baked.windows {
                let striker = &profile.strikers[window.striker];
                let mut frames_s = clip.sample_times_s(1.0);
                frames_s.retain(|time_s| (window.start_s..=window.end_s).contains(time_s));
                frames_s.retain(|_| matches!(striker.kind, StrikerKind::Fist | StrikerKind::Foot));
                for pose in frames_s.iter().map(|&time_s| clip.pose(&rig.skeleton, time_s)) {
                    let capsules = placed(striker, &pose);
                    for mesh in
                        rig.meshes.iter().filter(|mesh| matches!(mesh.binding, Binding::Skinned(_)))
                    {
                        let is_part = |&v: &usize| {
                            rig.skeleton.is_under(mesh.owner(v).unwrap(), striker.bone)
                        };
                        for vertex in (0..mesh.positions.len()).filter(is_part) {
                            assert!(
                                outside(&capsules, mesh.posed_vertex(vertex, &pose)) < 1e-4,
                                "{}",
                                clip.name
                            );
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn a_fist_gets_its_clenched_shape() {
    let span = |clip: &str| {
        let json = json!({"strikers": [{"name": "fist", "bone": "LeftHand"}], "max_capsules": 1});
        let capsule =
            Character::bake(fighter_with(&[clip]), &settings(json)).profile.strikers[0].capsules[0];
        capsule.length() + 2.0 * capsule.radius
    };
    assert!(span("Punch") < 0.85 * span("Idle"), "{} and {}", span("Punch"), span("Idle"));
}

#[test]
fn more_capsules_leave_less_air_and_extra_reach_adds_to_the_radius() {
    let sword =
        |json| Character::bake(fighter_with(&[]), &settings(json)).profile.strikers.remove(0);
    let (one, four) = (sword(json!({"max_capsules": 1})), sword(json!({})));
    assert!(one.capsules.len() == 1 && four.capsules.len() > 1);
    // The guard is 200 mm wide and the blade 12 mm thick.
    assert!((85.0..110.0).contains(&one.air_p95_mm) && four.air_p95_mm < 50.0, "{one:?} {four:?}");
    let reaching = sword(json!({"extra_reach_mm": 30}));
    for (grown, tight) in reaching.capsules.iter().zip(&four.capsules) {
        assert!((grown.radius - tight.radius - 0.03).abs() < 1e-6 && grown.a == tight.a);
    }
}

#[test]
fn a_mesh_that_follows_nothing_can_be_given_a_bone() {
    let mut rig = fighter_with(&["Slash"]);
    let pose = rig.skeleton.rest_pose();
    let sword = rig.meshes.iter_mut().find(|mesh| mesh.name == "Sword").unwrap();
    *sword = Mesh { positions: sword.posed(&pose), binding: Binding::Loose, ..sword.clone() };
    let json = json!({"strikers": [{"name": "Sword", "object": "Sword", "bone": "RightHand"}]});
    let character = Character::bake(rig, &settings(json));
    crate::rigs::assert_same_capsules(
        &placed(&character.profile.strikers[0], &pose),
        &placed(&fighter().profile.strikers[0], &pose),
    );
}

#[test]
fn skin_leaves_the_hurtboxes_about_as_far_as_is_reported() {
    let tight =
        Character::bake(fighter_with(&["Kick", "Death"]), &settings(json!({"hurtbox_cover": 0.6})));
    let Character { rig, profile, .. } = &tight;
    let skin = rig.meshes.iter().find(|mesh| mesh.sole_owner().is_none()).unwrap();
    let mut random = rigforge_rig::Random::new(1);
    let mut gaps_mm = Vec::new();
    for clip in &rig.clips {
        for pose in
            clip.sample_times_s(0.25).into_iter().map(|time_s| clip.pose(&rig.skeleton, time_s))
        {
            let capsules: Vec<Capsule> =
                profile.hurtboxes.iter().map(|h| h.capsule.transformed(&pose[h.bone])).collect();
            for [a, b, c] in skin.posed_faces(&pose) {
                // One point to 50 cm².
                for _ in 0..((b - a).cross(c - a).length() * 100.0 + random.unit()) as usize {
                    let (u, v) = (random.unit().sqrt(), random.unit());
                    gaps_mm.push(1000.0 * outside(&capsules, a.lerp(b.lerp(c, v), u)));
                }
            }
        }
    }
    for (share, reported_mm) in
        [(0.95, profile.skin_outside.p95_mm), (0.99, profile.skin_outside.p99_mm)]
    {
        let measured_mm = percentile(&mut gaps_mm, share);
        assert!(
            reported_mm > 5.0 && (measured_mm / reported_mm - 1.0).abs() < 0.25,
            "{measured_mm}, {reported_mm}"
        );
    }
}

#[test]
fn hurtboxes_hold_the_skin_and_keep_the_limbs_apart() {
    for Character { rig, profile, .. } in everyone() {
        assert_eq!(profile.hurtboxes.len(), 15, "{}", rig.name);
        assert!(
            profile.skin_outside.p95_mm < 2.0
                && profile.skin_outside.p99_mm < 15.0 * rig.height_m(),
            "{}: {:?}",
            rig.name,
            profile.skin_outside
        );
        let body = rigforge_rig::Body::of(rig);
        for limb in body.arms.iter().chain(&body.legs) {
            let parts =
                profile.hurtboxes.iter().filter(|hurtbox| limb.bones.contains(&hurtbox.bone));
            assert!(parts.count() >= 3, "{}: {limb:?}", rig.name);
        }
    }
    let few = Character::bake(fighter_with(&["Kick"]), &settings(json!({"hurtboxes": 6})));
    assert_eq!(few.profile.hurtboxes.len(), 6);
}

#[test]
fn held_props_never_become_hurtboxes() {
    for character in real_named("Knight").into_iter().chain([fighter()]) {
        let mut unarmed = character.rig.clone();
        unarmed
            .meshes
            .retain(|mesh| !["Sword", "Shield"].iter().any(|word| mesh.name.contains(word)));
        assert!(unarmed.meshes.len() < character.rig.meshes.len());
        assert_eq!(
            Character::bake(unarmed, &Default::default()).profile.hurtboxes,
            character.profile.hurtboxes
        );
    }
}
