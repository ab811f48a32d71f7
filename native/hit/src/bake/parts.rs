//! Cutting the body into the parts that get a hurtbox each.
//!
//! Every bone with skin starts as a part. The two neighbours that one capsule would hold with the
//! least added air are joined, again and again: twist bones go first, elbows and knees stay.

use glam::{Affine3A, Vec3};
use rigforge_rig::{Body, Rig, SkinPoint, fit};

/// A part's size is judged on this many of its points.
const PROBES: usize = 128;
/// A game wants to tell the head and the parts of a limb apart, even where the clips hardly bend them.
const MAIN_JOINT_WORTH: f32 = 30.0;
/// So joining across one costs at least this share of the radius.
const LEAST_AIR: f32 = 0.25;

/// Skin that rides on one bone.
pub(super) struct Part<'a> {
    pub(super) bone: usize,
    pub(super) points: Vec<&'a SkinPoint>,
    parent: Option<usize>,
    is_main_joint: bool,
    radius_m: f32,
    /// Of joining its parent.
    cost: f32,
}

/// At most `count` parts, judged on `poses`, of which the first is the stance.
pub(super) fn cut<'a>(
    rig: &Rig,
    body: &'a Body,
    poses: &[Vec<Affine3A>],
    count: usize,
) -> Vec<Part<'a>> {
    let limbs = || body.arms.iter().chain(&body.legs);
    let ends: Vec<usize> = limbs().map(|limb| limb.end()).collect();
    let top_of = |bone: usize| {
        ends.iter().copied().find(|&end| body.is_in_part(rig, bone, end)).unwrap_or(bone)
    };
    let tops: Vec<usize> = (0..rig.skeleton.bones.len()).map(top_of).collect();
    let bones: Vec<usize> =
        body.fleshed_bones().iter().copied().filter(|&b| tops[b] == b).collect();
    let new_part = |&bone: &usize| {
        let points: Vec<&SkinPoint> =
            body.points.iter().filter(|point| tops[point.owner] == bone).collect();
        Part {
            bone,
            radius_m: radius_m(&[&points], bone, poses),
            points,
            parent: body.parent(bone).and_then(|parent| bones.iter().position(|&b| b == parent)),
            is_main_joint: body.head == Some(bone)
                || limbs().any(|limb| [limb.upper, limb.middle, limb.end()].contains(&bone)),
            cost: f32::MAX,
        }
    };
    // A part that has joined another stays in place, empty, so that indices hold.
    let mut parts: Vec<Part> = bones.iter().map(new_part).collect();
    let price = |parts: &mut [Part], index: usize| {
        if let Some(parent) = parts[index].parent {
            parts[index].cost = cost_of_joining(&parts[index], &parts[parent], poses);
        }
    };
    (0..parts.len()).for_each(|index| price(&mut parts, index));

    for _ in count..bones.len() {
        let joints =
            parts.iter().enumerate().filter_map(|(index, part)| Some((index, part.parent?)));
        let Some((child, parent)) =
            joints.min_by(|a, b| parts[a.0].cost.total_cmp(&parts[b.0].cost))
        else {
            break;
        };
        let points = std::mem::take(&mut parts[child].points);
        if points.len() > parts[parent].points.len() {
            parts[parent].bone = parts[child].bone;
        }
        parts[parent].points.extend(points);
        parts[parent].radius_m = radius_m(&[&parts[parent].points], parts[parent].bone, poses);
        parts[child].parent = None;
        for index in 0..parts.len() {
            if parts[index].parent == Some(child) {
                parts[index].parent = Some(parent);
            }
            if index == parent || parts[index].parent == Some(parent) {
                price(&mut parts, index);
            }
        }
    }
    parts.retain(|part| !part.points.is_empty());
    parts
}

/// The air that one capsule for both would add around their skin, times the skin's area.
fn cost_of_joining(child: &Part, parent: &Part, poses: &[Vec<Affine3A>]) -> f32 {
    let bone = if child.points.len() > parent.points.len() { child.bone } else { parent.bone };
    let together_m = radius_m(&[&child.points, &parent.points], bone, poses);
    let least_m = if child.is_main_joint { LEAST_AIR * together_m } else { 0.0 };
    let added = |part: &Part| (together_m - part.radius_m).max(least_m) * part.points.len() as f32;
    let worth = if child.is_main_joint { MAIN_JOINT_WORTH } else { 1.0 };
    worth * (added(child) + added(parent))
}

/// The radius of a capsule on `bone` around some of the points, each taken in another pose.
fn radius_m(groups: &[&[&SkinPoint]], bone: usize, poses: &[Vec<Affine3A>]) -> f32 {
    let probe = |point: &SkinPoint, among: usize| {
        let lot = point.lot * (among as f32 / PROBES as f32).max(1.0);
        let pose = poses.get((lot * poses.len() as f32) as usize)?;
        Some((poses[0][bone] * pose[bone].inverse()).transform_point3(point.posed(pose)))
    };
    // Rounded, so that one point more does not deal all the others anew.
    let probes = groups.iter().flat_map(|points| {
        points.iter().filter_map(|point| probe(point, points.len().next_power_of_two() * 3 / 4))
    });
    let cloud: Vec<Vec3> = probes.filter(|p| p.is_finite()).collect();
    if cloud.is_empty() { 0.0 } else { fit::capsule_around_most(&cloud, 0.95).radius }
}
