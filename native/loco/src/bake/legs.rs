//! Legs as the lock needs them, and the few points that stand for each sole.

use glam::{Affine3A, Vec3};
use rigforge_rig::{Binding, Body, Clip, Diagnostic, Limb, Mesh, Random, Result, Rig, percentile};

use crate::maths::{origin, to_plan};
use crate::profile::{Leg, MAX_LEGS, MAX_SOLE_POINTS, SoleBones, SolePoint};

/// Poses that a sole is fitted to, over all clips.
const POSES: usize = 400;
/// A blend tilts the foot in ways that no clip does.
const TILT: f32 = 0.15;
/// As a share of the height: the fit ends when no pose's lowest point is missed by more.
const SOLE_TOLERANCE: f32 = 2e-5;

/// The legs, the left one first. Of four, the hind ones come first.
pub(super) fn find(rig: &Rig, body: &Body, ahead: Vec3) -> Result<Vec<Leg>> {
    let mut limbs: Vec<&Limb> = body.legs.iter().collect();
    let has_knee = |limb: &&Limb| limb.middle != limb.bones[0] && limb.middle != limb.end();
    if !(2..=MAX_LEGS).contains(&limbs.len()) || !limbs.iter().all(has_knee) {
        let jointed = limbs.into_iter().filter(has_knee).count();
        return Err(Diagnostic::new(
            "no-legs",
            format!("{} has {jointed} legs with a thigh, a shin and a foot", rig.name),
            "Give a character with two or four, bound standing on the floor",
        ));
    }
    let hip = |limb: &Limb| to_plan(origin(&body.stance[limb.middle]), ahead);
    limbs.sort_by(|a, b| hip(a).y.total_cmp(&hip(b).y));
    limbs.chunks_mut(2).for_each(|pair| pair.sort_by(|a, b| hip(a).x.total_cmp(&hip(b).x)));
    let clips: Vec<&Clip> = rig.clips.iter().collect();
    let mut legs: Vec<Leg> = limbs.into_iter().map(|limb| leg(rig, body, limb, ahead)).collect();
    for leg in &mut legs {
        leg.sole = match body.skin_is_stand_in {
            true => bare_sole(rig, body, leg),
            false => skin_sole(rig, body, leg, &clips),
        };
    }
    Ok(legs)
}

/// Fits the legs to the strides, which are all that they will play.
pub(super) fn refine(rig: &Rig, body: &Body, legs: &mut [Leg], strides: &[&Clip]) {
    for leg in legs {
        if !body.skin_is_stand_in {
            leg.sole = skin_sole(rig, body, leg, strides);
        }
        let folds = moments(strides).map(|(clip, time_s)| {
            let [thigh, shin] =
                [leg.thigh, leg.shin].map(|b| clip.bone_pose(&rig.skeleton, b, time_s));
            let lower = shin.transform_vector3(leg.ankle_on_shin);
            thigh.inverse().transform_vector3(lower.reject_from(origin(&shin) - origin(&thigh)))
        });
        leg.fold_on_thigh = folds.sum::<Vec3>().normalize_or(leg.fold_on_thigh);
    }
}

/// The lowest bone that carries the trunk and every thigh.
pub(super) fn pelvis(rig: &Rig, body: &Body, legs: &[Leg]) -> usize {
    let carries = |&bone: &usize| legs.iter().all(|leg| rig.skeleton.is_under(leg.thigh, bone));
    rig.skeleton.lineage(body.hips).find(carries).unwrap_or(body.hips)
}

fn leg(rig: &Rig, body: &Body, limb: &Limb, ahead: Vec3) -> Leg {
    let (shin, foot) = (limb.middle, limb.end());
    let head = |bone: usize| origin(&body.stance[bone]);
    // Twist bones continue the thigh in a line; a bone from the spine to the hip does not.
    let above: Vec<usize> = limb.bones.iter().copied().take_while(|&bone| bone != shin).collect();
    let down = |bone: usize| (head(shin) - head(bone)).normalize_or_zero();
    let last = above[above.len() - 1];
    let in_line =
        |&bone: &usize| (head(last) - head(bone)).normalize_or_zero().dot(down(last)) > 0.97;
    let thigh = above.iter().copied().find(in_line).unwrap_or(last);

    let skin_of = |bone: usize| {
        let is_under = rig.skeleton.all_under(bone);
        body.points.iter().filter(|point| is_under[point.owner]).count()
    };
    let toes = (0..body.stance.len()).filter(|&bone| rig.skeleton.bones[bone].parent == Some(foot));
    let toe = toes.map(|toe| (skin_of(toe), toe)).filter(|toe| toe.0 > 0).max();
    Leg {
        thigh,
        shin,
        foot,
        toe: toe.map_or(foot, |toe| toe.1),
        ankle_on_shin: body.stance[shin].inverse().transform_point3(head(foot)),
        fold_on_thigh: body.stance[thigh].inverse().transform_vector3(-ahead).normalize_or_zero(),
        sole: Vec::new(),
    }
}

fn moments<'a>(clips: &'a [&Clip]) -> impl Iterator<Item = (&'a Clip, f32)> {
    let count = POSES.div_ceil(clips.len().max(1));
    clips.iter().flat_map(move |&clip| {
        (0..count).map(move |step| (clip, clip.duration_s * (step as f32 + 0.5) / count as f32))
    })
}

/// Standing and then in the clips.
fn foot_poses(rig: &Rig, body: &Body, leg: &Leg, clips: &[&Clip]) -> Vec<SoleBones> {
    let bones = leg.sole_bones();
    let played = moments(clips).map(|(clip, t)| bones.map(|b| clip.bone_pose(&rig.skeleton, b, t)));
    std::iter::once(bones.map(|bone| body.stance[bone])).chain(played).collect()
}

/// Adds the lowest vertex of the pose that is served worst, until all are served.
fn skin_sole(rig: &Rig, body: &Body, leg: &Leg, clips: &[&Clip]) -> Vec<SolePoint> {
    let in_foot: Vec<bool> =
        (0..body.stance.len()).map(|bone| body.is_in_part(rig, bone, leg.foot)).collect();
    let mut vertices = Vec::new();
    for mesh in &body.skin {
        let own = (0..mesh.positions.len()).filter(|&v| mesh.owner(v).is_some_and(|b| in_foot[b]));
        vertices.extend(own.map(|vertex| {
            let at = mesh.posed_vertex(vertex, &body.stance);
            let toe = weight(mesh, vertex, |bone| rig.skeleton.is_under(bone, leg.toe));
            let shin = weight(mesh, vertex, |bone| !in_foot[bone]);
            point_at(at, [1.0 - toe - shin, toe, shin], leg, &body.stance)
        }));
    }
    if vertices.is_empty() {
        return bare_sole(rig, body, leg);
    }
    let mut random = Random::new(0);
    let views: Vec<_> = foot_poses(rig, body, leg, clips)
        .into_iter()
        .map(|pose| (pose, Vec3::Y + random.in_ball() * TILT))
        .collect();
    let height = |view: usize, point: &SolePoint| {
        let (bones, up) = &views[view];
        point.posed(bones).dot(*up)
    };
    let lowest: Vec<(f32, SolePoint)> = (0..views.len())
        .filter_map(|view| {
            let heights = vertices.iter().map(|point| (height(view, point), *point));
            heights.min_by(|a, b| a.0.total_cmp(&b.0))
        })
        .collect();
    let mut misses = vec![f32::MAX; views.len()];
    let mut sole = Vec::new();
    while sole.len() < MAX_SOLE_POINTS {
        let worst = (0..views.len()).max_by(|&a, &b| misses[a].total_cmp(&misses[b]));
        let Some(worst) = worst.filter(|&v| misses[v] > SOLE_TOLERANCE * body.height_m) else {
            break;
        };
        let point = lowest[worst].1;
        for (view, miss) in misses.iter_mut().enumerate() {
            *miss = miss.min(height(view, &point) - lowest[view].0);
        }
        sole.push(point);
    }
    sole
}

/// Heel, ball and tip: the joints of the foot, dropped to the floor while it stands flat. The
/// clips show when that is; the default pose of motion capture often has its feet askew.
fn bare_sole(rig: &Rig, body: &Body, leg: &Leg) -> Vec<SolePoint> {
    let joints: Vec<usize> =
        (0..body.stance.len()).filter(|&bone| rig.skeleton.is_under(bone, leg.foot)).collect();
    let clips: Vec<&Clip> = rig.clips.iter().collect();
    let poses: Vec<_> = moments(&clips).map(|(clip, t)| clip.pose(&rig.skeleton, t)).collect();
    let height = |pose: &[Affine3A]| joints.iter().map(|&b| pose[b].translation.y).sum::<f32>();
    let flat = percentile(&mut Vec::from_iter(poses.iter().map(|pose| height(pose))), 0.1);
    let pose = poses.iter().find(|pose| height(pose) == flat).unwrap_or(&body.stance);
    let floor = joints.iter().map(|&bone| pose[bone].translation.y).fold(f32::MAX, f32::min);
    let dropped = |&bone: &usize| {
        let is_on_toe = bone != leg.toe && rig.skeleton.is_under(bone, leg.toe);
        let weights = [!is_on_toe, is_on_toe, false].map(f32::from);
        point_at(origin(&pose[bone]).with_y(floor), weights, leg, pose)
    };
    joints.iter().take(MAX_SOLE_POINTS).map(dropped).collect()
}

fn point_at(position: Vec3, weights: [f32; 3], leg: &Leg, pose: &[Affine3A]) -> SolePoint {
    let on = leg.sole_bones().map(|bone| pose[bone].inverse().transform_point3(position));
    SolePoint { pulls: [0, 1, 2].map(|bone| on[bone].extend(1.0) * weights[bone]) }
}

/// The weight on a vertex of the bones that `count`.
fn weight(mesh: &Mesh, vertex: usize, counts: impl Fn(usize) -> bool) -> f32 {
    match &mesh.binding {
        Binding::Skinned(skin) => {
            let pulls = skin.influences_on(vertex);
            let counted = pulls.filter(|pull| counts(skin.joints[pull.joint as usize].bone));
            counted.map(|pull| pull.weight).sum::<f32>().min(1.0)
        }
        _ => f32::from(mesh.owner(vertex).is_some_and(counts)),
    }
}
