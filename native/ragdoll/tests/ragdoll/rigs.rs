//! Rigs as they really come.

use glam::{Affine3A, Quat, Vec3};
use rigforge_ragdoll::{Profile, Ragdoll, Settings};
use rigforge_rig::{Binding, Bone, Mesh, Rig, Track, Transform};

use crate::support::{Character, FIGHTER, baked, frames, names, readings, real, with_profile};

/// The fighter, hung from a new root.
fn fighter_under(rest: Transform) -> Rig {
    let mut rig = FIGHTER.0.clone();
    rig.skeleton.bones.iter_mut().for_each(|b| b.parent = Some(b.parent.map_or(0, |p| p + 1)));
    rig.skeleton.bones.insert(0, Bone { name: "top".into(), parent: None, rest, is_joint: false });
    rig.clips.iter_mut().for_each(|clip| clip.tracks.insert(0, Track::default()));
    for mesh in &mut rig.meshes {
        match &mut mesh.binding {
            Binding::Skinned(skin) => skin.joints.iter_mut().for_each(|joint| joint.bone += 1),
            Binding::Rigid(bone) => *bone += 1,
            Binding::Loose | Binding::Prop => {}
        }
    }
    rig
}

fn assert_holds_its_clips(character: &Character) {
    let ragdoll = Ragdoll::new(&character.1).unwrap();
    for pose in frames(character) {
        assert!(readings(&ragdoll, &pose).iter().all(|reading| reading.outside_deg < 0.1));
    }
}

fn assert_like_the_fighter(profile: &Profile) {
    let fighter = &FIGHTER.1;
    assert_eq!(names(profile), names(fighter));
    assert!((profile.fit.shapes_volume_l / fighter.fit.shapes_volume_l - 1.0).abs() < 0.1);
    let joints = profile.plan.joints.iter().zip(&fighter.plan.joints);
    for (found, expected) in joints.filter(|(joint, _)| fighter.parts[joint.body].is_hinge) {
        let (low, high) = (found.low_angular_x_limit.limit, found.high_angular_x_limit.limit);
        assert!((low - expected.low_angular_x_limit.limit).abs() < 3.0, "{low}");
        assert!((high - expected.high_angular_x_limit.limit).abs() < 3.0, "{high}");
    }
}

#[test]
fn a_mirrored_turned_or_rescaled_armature_gives_the_same_sizes_and_signs() {
    let mirrored = Transform { scale: Vec3::new(-1.0, 1.0, 1.0), ..Transform::IDENTITY };
    let turned = Transform { rotation: Quat::from_rotation_y(1.57), ..Transform::IDENTITY };
    let mut in_centimetres =
        fighter_under(Transform { scale: Vec3::splat(0.01), ..Transform::IDENTITY });
    in_centimetres.resize(100.0);
    for rig in [fighter_under(mirrored), fighter_under(turned), in_centimetres] {
        let character = with_profile(rig);
        assert_like_the_fighter(&character.1);
        assert_holds_its_clips(&character);
    }
}

#[test]
fn shear_is_baked_and_its_bones_are_named() {
    let mut rig =
        fighter_under(Transform { scale: Vec3::new(1.4, 1.0, 1.0), ..Transform::IDENTITY });
    rig.skeleton.bones[1].rest.rotation *= Quat::from_rotation_y(0.6);
    let baked = baked(&rig, Settings::default()).unwrap();
    let warning = baked.warnings.iter().find(|warning| warning.code == "bone-sheared").unwrap();
    assert!(warning.message.contains(names(&baked.profile)[0]));
    assert!(baked.profile.fit.area_outside_p95_mm < 20.0);
    assert_holds_its_clips(&(rig, baked.profile));
}

#[test]
fn names_decide_nothing() {
    let (mut rig, mut expected) = FIGHTER.clone();
    rig.skeleton.bones.iter_mut().for_each(|bone| bone.name = "骨".to_owned());
    expected.plan.bodies.iter_mut().for_each(|body| body.name = "骨".to_owned());
    assert_eq!(with_profile(rig).1, expected);
}

#[test]
fn feet_on_the_root_go_with_their_shins_and_helpers_get_no_body() {
    let (Some((rig, medieval)), Some((_, knight))) = (real("Medieval"), real("Knight")) else {
        return;
    };
    let strays = medieval.parts.iter().zip(names(medieval)).flat_map(|(part, name)| {
        let bones = part.riders.iter().map(|rider| rider.bone);
        let strays = bones.filter(|&bone| !rig.skeleton.is_under(bone, part.bone));
        strays.map(move |stray| (name, rig.skeleton.bones[stray].name.as_str()))
    });
    assert_eq!(Vec::from_iter(strays), [("LowerLeg.L", "Foot.L"), ("LowerLeg.R", "Foot.R")]);
    assert!(names(knight).iter().all(|name| !name.contains("IK") && !name.contains("control")));
}

#[test]
fn held_props_never_become_shapes() {
    let Some((rig, armed)) = real("Knight") else { return };
    let mut bare = rig.clone();
    bare.meshes.retain(|mesh| !mesh.name.contains("Sword") && !mesh.name.contains("Shield"));
    assert_eq!(rig.meshes.len() - bare.meshes.len(), 7);
    assert_eq!(with_profile(bare).1.plan, armed.plan);
}

#[test]
fn a_robot_of_rigid_parts_gets_a_whole_ragdoll() {
    let mut rig = FIGHTER.0.clone();
    let pose: Vec<Affine3A> = rig.skeleton.rest_pose();
    let skins = rig.meshes.iter().filter(|mesh| mesh.sole_owner().is_none());
    let mut parts = Vec::new();
    for (skin, bone) in skins.flat_map(|skin| (0..pose.len()).map(move |bone| (skin, bone))) {
        let owned = skin.triangles.iter().filter(|face| skin.owner(face[0] as usize) == Some(bone));
        let corners = owned.flatten().map(|&vertex| skin.posed_vertex(vertex as usize, &pose));
        let positions: Vec<Vec3> =
            corners.map(|at| pose[bone].inverse().transform_point3(at)).collect();
        let triangles =
            (0..positions.len() as u32 / 3).map(|f| [0, 1, 2].map(|c| 3 * f + c)).collect();
        parts.push(Mesh {
            name: String::new(),
            positions,
            triangles,
            binding: Binding::Rigid(bone),
        });
    }
    rig.meshes = parts.into_iter().filter(|part| !part.positions.is_empty()).collect();
    let robot = with_profile(rig);
    assert_eq!(robot.1.parts.iter().filter(|part| part.is_hinge).count(), 4);
    assert!(robot.1.fit.area_outside_p95_mm < 15.0, "{:?}", robot.1.fit);
    assert_holds_its_clips(&robot);
}

#[test]
fn a_rig_without_skin_is_refused() {
    let rig = Rig { meshes: Vec::new(), ..FIGHTER.0.clone() };
    assert_eq!(baked(&rig, Settings::default()).unwrap_err().code, "ragdoll-needs-skin");
}
