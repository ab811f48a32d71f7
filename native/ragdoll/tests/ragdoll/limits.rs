use glam::{Quat, Vec3};
use rigforge_plan::{Joint, Pose};
use rigforge_ragdoll::profile::Region;
use rigforge_ragdoll::{Profile, Ragdoll, Settings};
use rigforge_rig::Rig;

use crate::support::{FIGHTER, baked, everyone, frames, readings, real};

const ROUNDING_DEG: f32 = 0.1;

fn hinges(profile: &Profile) -> impl Iterator<Item = &Joint> {
    profile.plan.joints.iter().filter(|joint| profile.parts[joint.body].is_hinge)
}

#[test]
fn limits_exceed_the_used_range_only_by_margin_minimum_floor_and_ellipse() {
    for character @ (rig, profile) in everyone() {
        let ragdoll = Ragdoll::new(profile).unwrap();
        let poses = frames(character).into_iter().chain([profile.bind_pose()]);
        let all: Vec<_> = poses.map(|pose| readings(&ragdoll, &pose)).collect();
        for (index, joint) in profile.plan.joints.iter().enumerate() {
            let about = format!("{}, {}", rig.name, profile.plan.bodies[joint.body].name);
            let used = || all.iter().map(|readings| readings[index]);
            let twists = || used().map(|reading| reading.twist_deg);
            let range = twists().fold(f32::MIN, f32::max) - twists().fold(f32::MAX, f32::min);
            let allowed = joint.high_angular_x_limit.limit - joint.low_angular_x_limit.limit;
            assert!(allowed <= (range + 10.0).max(20.0) + ROUNDING_DEG, "{about}");

            // Without its margin, the ellipse touches a frame.
            let floor = if profile.parts[joint.body].is_hinge { 10.0 } else { 60.0 };
            let [y, z] = [joint.angular_y_limit.limit, joint.angular_z_limit.limit];
            let reach =
                used().map(|r| (r.swing_y_deg / (y - 5.0)).hypot(r.swing_z_deg / (z - 5.0)));
            let is_floored = y.min(z) <= floor + ROUNDING_DEG;
            assert!(is_floored || reach.fold(0.0, f32::max) > 0.99, "{about}");
            let sides = floor - ROUNDING_DEG..90.0 + ROUNDING_DEG;
            assert!(sides.contains(&y) && sides.contains(&z), "{about}");
        }
    }
}

#[test]
fn twist_is_zero_at_bind_unless_its_range_passes_the_cap() {
    for (rig, profile) in everyone() {
        let at_bind = readings(&Ragdoll::new(profile).unwrap(), &profile.bind_pose());
        for (joint, reading) in profile.plan.joints.iter().zip(at_bind) {
            let ends = [joint.low_angular_x_limit, joint.high_angular_x_limit];
            let passes_cap = ends.iter().any(|end| (end.limit - reading.twist_deg).abs() > 150.0);
            assert!(reading.twist_deg.abs() < ROUNDING_DEG || passes_cap, "{}", rig.name);
            assert!(reading.outside_deg < ROUNDING_DEG, "{}", rig.name);
        }
    }
}

/// Measured on the bones alone: the angle from the upper bone to the lower, about the hinge.
#[test]
fn knees_and_elbows_bend_one_way_only() {
    let mut wrong = Vec::new();
    for (rig, _) in everyone() {
        // Hands and feet show where the lower bones point.
        let profile = baked(rig, Settings { bodies: 19, ..Settings::default() }).unwrap().profile;
        let at = |body: usize| profile.plan.bodies[body].pose;
        for joint in hinges(&profile) {
            let below = profile.plan.joints.iter().find(|j| j.connected_body == Some(joint.body));
            let Some(end) = below else { continue };
            let axis = at(joint.body).rotation * joint.axis;
            let [upper, lower] =
                [[joint.connected_body.unwrap(), joint.body], [joint.body, end.body]]
                    .map(|[from, to]| (at(to).position - at(from).position).reject_from(axis));
            let bend = upper.cross(lower).dot(axis).atan2(upper.dot(lower)).to_degrees();
            let straightest = bend - joint.high_angular_x_limit.limit;
            let most_bent = bend - joint.low_angular_x_limit.limit;
            let name = &profile.plan.bodies[joint.body].name;
            println!("{}, {name}: {straightest:.0}° to {most_bent:.0}°", rig.name);
            if straightest < -20.0 || most_bent < -straightest {
                wrong.push(format!("{}, {name}", rig.name));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

/// The wizard gives a knee -80 to 0 about the character's right, and that folds it backwards.
fn assert_knees_have_the_wizards_sign(profile: &Profile) {
    let is_knee = |joint: &&Joint| {
        matches!(profile.parts[joint.body].region, Region::LeftLeg | Region::RightLeg)
    };
    let knees: Vec<&Joint> = hinges(profile).filter(is_knee).collect();
    assert_eq!(knees.len(), 2);
    for knee in knees {
        let axis = profile.parts[knee.body].bind.rotation * knee.axis;
        assert!(axis.dot(Vec3::X) > 0.9, "{axis}");
        let (low, high) = (knee.low_angular_x_limit.limit, knee.high_angular_x_limit.limit);
        assert!(low < -2.0 * high && high < 20.0, "{low} to {high}");
    }
}

#[test]
fn a_knee_gets_the_sign_that_unitys_wizard_gives_it() {
    assert_knees_have_the_wizards_sign(&FIGHTER.1);
    real("Medieval")
        .into_iter()
        .for_each(|(_, profile)| assert_knees_have_the_wizards_sign(profile));
}

#[test]
fn a_rig_without_clips_gets_the_least_ranges_and_a_note() {
    let rig = Rig { clips: Vec::new(), ..FIGHTER.0.clone() };
    let baked = baked(&rig, Settings::default()).unwrap();
    assert_eq!(Vec::from_iter(baked.warnings.iter().map(|w| w.code)), ["ragdoll-no-clips"]);
    assert_knees_have_the_wizards_sign(&baked.profile);
    for joint in &baked.profile.plan.joints {
        let twist = joint.high_angular_x_limit.limit - joint.low_angular_x_limit.limit;
        let swing = if baked.profile.parts[joint.body].is_hinge { 10.0 } else { 60.0 };
        let found = Vec3::new(twist, joint.angular_y_limit.limit, joint.angular_z_limit.limit);
        assert!(found.abs_diff_eq(Vec3::new(20.0, swing, swing), ROUNDING_DEG), "{found}");
    }
}

#[test]
fn every_second_frame_reads_half_of_them() {
    let (rig, profile) = &*FIGHTER;
    let half = baked(rig, Settings { every_nth_frame: 2, ..Settings::default() }).unwrap().profile;
    assert!((2 * half.frames.read).abs_diff(profile.frames.read) <= rig.clips.len());
}

#[test]
fn a_head_that_spins_right_round_is_counted_past_the_caps() {
    let (mut rig, profile) = FIGHTER.clone();
    let head = profile.parts.iter().rfind(|part| part.region == Region::Trunk).unwrap().bone;
    let rest = rig.skeleton.bones[head].rest.rotation;
    let clip = rig.clips.iter_mut().find(|clip| clip.duration_s >= 1.0).unwrap();
    clip.tracks[head].rotation = Some(rigforge_rig::Curve {
        interpolation: rigforge_rig::Interpolation::Linear,
        times_s: (0..5).map(|key| key as f32 / 4.0).collect(),
        values: (0..5).map(|key| rest * Quat::from_rotation_y(key as f32 * 1.57)).collect(),
    });
    let baked = baked(&rig, Settings::default()).unwrap();
    let frames = baked.profile.frames;
    assert!(frames.past_limits > 0 && (10.0..45.0).contains(&frames.worst_past_deg), "{frames:?}");
    assert!(baked.warnings.iter().any(|warning| warning.code == "frames-past-limits"));
}

#[test]
fn a_leg_that_kicks_through_more_than_half_a_turn_keeps_room_on_both_sides() {
    let (mut rig, profile) = FIGHTER.clone();
    let thigh = profile.parts.iter().position(|part| part.region == Region::LeftLeg).unwrap();
    let bone = profile.parts[thigh].bone;
    let rest = rig.skeleton.bones[bone].rest.rotation;
    let across = profile.parts[thigh].bind.rotation.conjugate() * Vec3::X;
    let across = rigforge_plan::to_unity(across);
    rig.clips.retain(|clip| clip.duration_s >= 1.0);
    rig.clips.truncate(1);
    rig.clips[0].tracks[bone].rotation = Some(rigforge_rig::Curve {
        interpolation: rigforge_rig::Interpolation::Linear,
        times_s: vec![0.0, 0.5, 1.0],
        values: [-1.7, 0.0, 1.7].map(|turn| rest * Quat::from_axis_angle(across, turn)).into(),
    });
    let profile = baked(&rig, Settings::default()).unwrap().profile;
    assert_eq!(profile.frames.past_limits, 0);
    let ragdoll = Ragdoll::new(&profile).unwrap();
    for sideways in [-0.8, 0.8] {
        let mut pose = profile.bind_pose();
        pose[thigh].rotation = Quat::from_rotation_z(sideways) * pose[thigh].rotation;
        assert!(readings(&ragdoll, &pose)[thigh - 1].outside_deg < ROUNDING_DEG, "{sideways}");
    }
}

#[test]
fn a_knee_bent_backwards_is_outside_by_that_much_and_is_brought_back() {
    let profile = &FIGHTER.1;
    let ragdoll = Ragdoll::new(profile).unwrap();
    let knee = hinges(profile).next().unwrap();
    let created: Vec<Pose> = profile.plan.bodies.iter().map(|body| body.pose).collect();
    let bent = |degrees: f32| {
        let mut pose = created.clone();
        pose[knee.body].rotation *= Quat::from_axis_angle(knee.axis, -degrees.to_radians());
        pose
    };
    let limit = knee.high_angular_x_limit.limit;
    let mut pose = bent(limit + 25.0);
    let reading = readings(&ragdoll, &pose)[knee.body - 1];
    assert!((reading.outside_deg - 25.0).abs() < ROUNDING_DEG, "{reading:?}");
    ragdoll.clamp_to_limits(&mut pose).unwrap();
    for (found, expected) in pose.iter().zip(bent(limit)) {
        assert!(found.position.distance(expected.position) < 1e-4);
        assert!(found.rotation.dot(expected.rotation).abs() > 0.999_999);
    }
}
