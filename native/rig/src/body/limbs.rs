//! Finding arms and legs, which are long branches that come in pairs, and the head.

use glam::Vec3;

use super::Limb;
use super::tree::FleshTree;

/// Shares of the height. Fingers and ears are shorter than a limb; so is a twist bone, which is
/// why a branch of one bone must be longer still.
const SHORTEST_LIMB: f32 = 0.15;
const SHORTEST_ONE_BONE_LIMB: f32 = 0.2;
/// A limb whose skin comes this near the floor is a leg.
const LEG_CLEARANCE: f32 = 0.22;
/// Shares of the limb's length.
const USUAL_HAND: f32 = 0.25;
const USUAL_MIDDLE: f32 = 0.55;
const LONGEST_FOOT: f32 = 0.45;
const LONGEST_FOOT_AT_A_SHARP_ANKLE: f32 = 0.6;

/// The arms and the legs.
pub(super) fn find(tree: &FleshTree) -> (Vec<Limb>, Vec<Limb>) {
    let reaches = reaches(tree);
    let is_low = |top: usize| {
        let skin = tree.branch(top).into_iter().flat_map(|bone| &tree.flesh[bone]);
        skin.map(|point| point.y).fold(f32::MAX, f32::min)
            < tree.floor + LEG_CLEARANCE * tree.height
    };
    let (legs, arms): (Vec<usize>, Vec<usize>) =
        limb_tops(tree, &reaches).into_iter().partition(|&top| is_low(top));
    let limbs = |tops: Vec<usize>, end_of: fn(&FleshTree, &[f32], &[usize]) -> usize| {
        let limb = |top| {
            let mut bones = longest_path(tree, &reaches, top);
            bones.truncate(end_of(tree, &reaches, &bones) + 1);
            let (upper, middle) = main_joints(tree, &bones);
            Limb { bones, upper, middle }
        };
        paired(tree, &reaches, tops).into_iter().map(limb).collect()
    };
    (limbs(arms, hand_on), limbs(legs, foot_on))
}

/// For each bone, the way along the bones from its start to the farthest skin below it.
fn reaches(tree: &FleshTree) -> Vec<f32> {
    let mut reaches = vec![0.0_f32; tree.heads.len()];
    for &bone in tree.order.iter().rev() {
        let own = tree.flesh[bone].iter().map(|point| point.distance(tree.heads[bone]));
        reaches[bone] = own.fold(reaches[bone], f32::max);
        if let Some(parent) = tree.parents[bone] {
            let through = reaches[bone] + tree.heads[bone].distance(tree.heads[parent]);
            reaches[parent] = reaches[parent].max(through);
        }
    }
    reaches
}

/// The first bones of the long branches that fork no further.
fn limb_tops(tree: &FleshTree, reaches: &[f32]) -> Vec<usize> {
    let is_long = |&bone: &usize| {
        let is_leaf = tree.children(bone).next().is_none();
        reaches[bone] >= tree.height * if is_leaf { SHORTEST_ONE_BONE_LIMB } else { SHORTEST_LIMB }
    };
    let forks = |bone: usize| tree.children(bone).filter(is_long).count() > 1;
    let below_a_fork = tree.order.iter().copied().filter(|&b| tree.parents[b].is_some_and(forks));
    below_a_fork.filter(is_long).filter(|&top| !tree.branch(top).into_iter().any(forks)).collect()
}

/// Keeps the branches that have a twin, which drops head and tail, and of those the large ones,
/// which drops plaits and coat tails.
fn paired(tree: &FleshTree, reaches: &[f32], mut tops: Vec<usize>) -> Vec<usize> {
    let area = |top: usize| tree.area_of_branch(top) as f32;
    let ratio = |a: f32, b: f32| a.max(b) / a.min(b);
    let unlikeness = |&(a, b): &(usize, usize)| {
        ratio(reaches[a], reaches[b]) * ratio(area(a), area(b)).sqrt().sqrt()
    };
    let mut twins = Vec::new();
    loop {
        let pairs = tops.iter().flat_map(|&a| tops.iter().map(move |&b| (a, b)));
        let alike = pairs.filter(|pair| pair.0 < pair.1 && unlikeness(pair) < 1.6);
        let Some((a, b)) = alike.min_by(|x, y| unlikeness(x).total_cmp(&unlikeness(y))) else {
            break;
        };
        tops.retain(|&top| top != a && top != b);
        twins.push([a, b]);
    }
    let pair_area = |&[a, b]: &[usize; 2]| area(a) + area(b);
    let largest = twins.iter().map(pair_area).fold(0.0, f32::max);
    twins.into_iter().filter(|pair| pair_area(pair) >= 0.4 * largest).flatten().collect()
}

fn longest_path(tree: &FleshTree, reaches: &[f32], top: usize) -> Vec<usize> {
    let next = |&bone: &usize| {
        let through = |child: usize| reaches[child] + tree.heads[child].distance(tree.heads[bone]);
        tree.children(bone).max_by(|&a, &b| through(a).total_cmp(&through(b)))
    };
    std::iter::successors(Some(top), next).collect()
}

/// The place on `path` of the bone whose share of the arm is most like a hand's.
fn hand_on(_: &FleshTree, reaches: &[f32], path: &[usize]) -> usize {
    let oddness = |place: usize| {
        let share = reaches[path[place]] / reaches[path[0]] / USUAL_HAND;
        share.max(1.0 / share)
    };
    let mut hand = (0..path.len()).min_by(|&a, &b| oddness(a).total_cmp(&oddness(b))).unwrap_or(0);
    // The bones of the palm reach almost as far as the wrist above them.
    let palm = reaches[path[hand]];
    while hand > 0 && reaches[path[hand - 1]] < 1.4 * palm {
        hand -= 1;
    }
    hand
}

/// The bones that start nearest to where shoulders or hips, and elbows or knees, are.
fn main_joints(tree: &FleshTree, bones: &[usize]) -> (usize, usize) {
    let (top, end) = (tree.heads[bones[0]], tree.heads[bones[bones.len() - 1]]);
    let nearest_to = |spot: Vec3| {
        let off = |&bone: &usize| tree.heads[bone].distance(spot);
        bones.iter().copied().min_by(|a, b| off(a).total_cmp(&off(b))).unwrap_or(bones[0])
    };
    let middle = nearest_to(top.lerp(end, USUAL_MIDDLE));
    // The two halves of a limb are about equally long.
    let elbow = tree.heads[middle];
    (nearest_to(elbow + (top - elbow).normalize_or_zero() * elbow.distance(end)), middle)
}

/// The place on `path` of the first short bone that does not just continue the shin.
fn foot_on(tree: &FleshTree, reaches: &[f32], path: &[usize]) -> usize {
    let head = |place: usize| tree.heads[path[place]];
    let is_foot = |&place: &usize| {
        let (above, below) = (head(place) - head(place - 1), head(place + 1) - head(place));
        let straightness = above.normalize_or_zero().dot(below.normalize_or_zero());
        let share = reaches[path[place]] / reaches[path[0]];
        (straightness < 0.98 && share <= LONGEST_FOOT)
            || (straightness < 0.85 && share <= LONGEST_FOOT_AT_A_SHARP_ANKLE && place >= 2)
    };
    (1..path.len() - 1).find(is_foot).unwrap_or(path.len() - 1)
}

/// The level direction that the body faces: across its pairs of limbs, the way its feet point.
pub(super) fn facing(tree: &FleshTree, arms: &[Limb], legs: &[Limb]) -> Vec3 {
    let level = |vector: Vec3| vector.with_y(0.0);
    let toes: Vec3 = legs
        .iter()
        .flat_map(|leg| {
            let skin = tree.branch(leg.end()).into_iter().flat_map(|bone| &tree.flesh[bone]);
            skin.map(|&point| level(point - tree.heads[leg.end()]))
        })
        .sum();
    let upper_joint = |limb: &Limb| tree.heads[limb.bones[0]];
    let across = legs.chunks_exact(2).chain(arms.chunks_exact(2)).find_map(|pair| {
        let span = level(upper_joint(&pair[0]) - upper_joint(&pair[1]));
        (span.length() > 0.02 * tree.height).then(|| span.normalize())
    });
    across.map_or(toes, |across| toes.reject_from_normalized(across)).normalize_or(Vec3::Z)
}

/// The largest bone between the trunk and the skin that is highest and farthest ahead.
pub(super) fn head(tree: &FleshTree, limbs: &[Limb], ahead: Vec3) -> Option<usize> {
    let lineage = |bone: usize| std::iter::successors(Some(bone), |&bone| tree.parents[bone]);
    let taken: Vec<usize> = limbs
        .iter()
        .flat_map(|limb| lineage(limb.bones[0]).chain(tree.branch(limb.bones[0])))
        .collect();
    let is_free = |bone: &usize| !taken.contains(bone) && tree.parents[*bone].is_some();
    let prominence = |&bone: &usize| {
        tree.flesh[bone].iter().map(|point| point.dot(Vec3::Y + ahead)).fold(f32::MIN, f32::max)
    };
    let free = tree.order.iter().copied().filter(is_free);
    let crown = free.max_by(|a, b| prominence(a).total_cmp(&prominence(b)))?;
    lineage(crown).take_while(is_free).max_by_key(|&bone| tree.flesh[bone].len())
}
