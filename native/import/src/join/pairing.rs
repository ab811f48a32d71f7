//! Finds which bone of the character each bone of another file is.

use std::collections::HashMap;

use glam::Vec3;
use rigforge_rig::Skeleton;

/// For each bone of `other`, the same bone of `own`. None unless the two are one skeleton.
///
/// Names are tried first, but hold only if the hierarchy agrees with them.
pub(super) fn pair(own: &Skeleton, other: &Skeleton) -> Option<Vec<Option<usize>>> {
    let attempts = [by_name, by_shape].into_iter().map(|attempt| attempt(own, other));
    attempts.into_iter().find(|pairs| holds(own, other, pairs))
}

/// The nearest ancestor for which `counts` is true.
pub(super) fn above(
    skeleton: &Skeleton,
    bone: usize,
    counts: impl Fn(usize) -> bool,
) -> Option<usize> {
    skeleton.lineage(bone).skip(1).find(|&ancestor| counts(ancestor))
}

/// Whether most joints of the smaller skeleton are paired, and paired bones hang alike.
fn holds(own: &Skeleton, other: &Skeleton, pairs: &[Option<usize>]) -> bool {
    let paired = || pairs.iter().enumerate().filter_map(|(bone, &pair)| Some((bone, pair?)));
    let hangs_alike = |(bone, pair): (usize, usize)| {
        let parent = above(other, bone, |ancestor| pairs[ancestor].is_some());
        parent.and_then(|parent| pairs[parent]).is_none_or(|parent| own.is_under(pair, parent))
    };
    2 * paired().count() > own.joint_count().min(other.joint_count()) && paired().all(hangs_alike)
}

fn by_name(own: &Skeleton, other: &Skeleton) -> Vec<Option<usize>> {
    let (own_names, mut pairs) = (unique_names(own), vec![None; other.bones.len()]);
    for (name, bone) in unique_names(other) {
        if let Some((bone, &Some(pair))) = bone.zip(own_names.get(name)) {
            // Two armature objects may share a name and still stand differently.
            let is_bone = other.bones[bone].is_joint
                || own.bones[pair].is_joint
                || above(other, bone, |ancestor| other.bones[ancestor].is_joint).is_some();
            pairs[bone] = is_bone.then_some(pair);
        }
    }
    // Bones that share a name would stay still, so the shape gets its turn first.
    if unique_names(other).values().any(Option::is_none) {
        let shaped = by_shape(own, other);
        if holds(own, other, &shaped) {
            return shaped;
        }
    }
    pairs
}

/// Bones by name without any namespace (`mixamorig1:Hips`). None for a name that two share.
fn unique_names(skeleton: &Skeleton) -> HashMap<&str, Option<usize>> {
    let mut names = HashMap::new();
    for (index, bone) in skeleton.bones.iter().enumerate() {
        let name = bone.name.rsplit(':').next().unwrap_or_default();
        names.entry(name).and_modify(|bone| *bone = None).or_insert(Some(index));
    }
    names
}

/// Pairs joints that branch alike all the way down. Where they stand tells left from right.
fn by_shape(own: &Skeleton, other: &Skeleton) -> Vec<Option<usize>> {
    let mut shapes = HashMap::new();
    let (own, other) = (Tree::new(own, &mut shapes), Tree::new(other, &mut shapes));
    let mut pairs = vec![None; other.places.len()];
    if own.shapes[own.top] != other.shapes[other.top] {
        return pairs;
    }
    let mut waiting = vec![(own.top, other.top)];
    while let Some((own_parent, other_parent)) = waiting.pop() {
        let mut free = own.children[own_parent].clone();
        for &joint in &other.children[other_parent] {
            let offset =
                other.places[joint] - other.places.get(other_parent).unwrap_or(&Vec3::ZERO);
            let origin = own.places.get(own_parent).unwrap_or(&Vec3::ZERO);
            let apart = |candidate: usize| (own.places[candidate] - origin).distance(offset);
            let alike = free
                .iter()
                .copied()
                .filter(|&own_joint| own.shapes[own_joint] == other.shapes[joint]);
            let Some(pair) = alike.min_by(|&a, &b| apart(a).total_cmp(&apart(b))) else { continue };
            free.retain(|&candidate| candidate != pair);
            pairs[joint] = Some(pair);
            waiting.push((pair, joint));
        }
    }
    pairs
}

/// A skeleton's joints alone, below one extra node at the index `top`.
struct Tree {
    top: usize,
    children: Vec<Vec<usize>>,
    /// Equal for joints that branch alike.
    shapes: Vec<usize>,
    /// The middle of each joint and all below it, at rest, in units of the skeleton's size.
    places: Vec<Vec3>,
}

impl Tree {
    fn new(skeleton: &Skeleton, known_shapes: &mut HashMap<Vec<usize>, usize>) -> Self {
        let top = skeleton.bones.len();
        let is_joint = |bone: usize| skeleton.bones[bone].is_joint;
        let mut children = vec![Vec::new(); top + 1];
        for joint in (0..top).filter(|&bone| is_joint(bone)) {
            children[above(skeleton, joint, is_joint).unwrap_or(top)].push(joint);
        }
        let mut places: Vec<Vec3> =
            skeleton.rest_pose().iter().map(|pose| pose.translation.into()).collect();
        let size = places.iter().map(|place| place.length()).fold(f32::MIN_POSITIVE, f32::max);
        places.iter_mut().for_each(|place| *place /= size);
        let mut shapes = vec![0; top + 1];
        for node in (0..top).rev().chain([top]) {
            let mut below: Vec<usize> = children[node].iter().map(|&child| shapes[child]).collect();
            below.sort_unstable();
            let next = known_shapes.len();
            shapes[node] = *known_shapes.entry(below).or_insert(next);
            // Both collarbones may start at one point; the arms below them do not.
            if node < top {
                let sum: Vec3 = children[node].iter().map(|&child| places[child]).sum();
                places[node] = (places[node] + sum) / (children[node].len() + 1) as f32;
            }
        }
        Self { top, children, shapes, places }
    }
}
