//! Finding arms and legs, which are the branches that leave the trunk sideways in mirrored pairs,
//! and the head.

use glam::Vec3;

use super::Limb;
use super::mirror::Mirror;
use super::tree::FleshTree;

/// A branch with this share of its skin on one side of the body has left the trunk.
const ONE_SIDED: f32 = 0.9;
/// Shares of the height: a leg's skin comes this near the floor, and an arm is this long.
const LEG_CLEARANCE: f32 = 0.12;
const SHORTEST_ARM: f32 = 0.15;
/// A pair that reaches the floor from this much higher than another is an ape's arms.
const HIGHEST_SECOND_HIP: f32 = 0.22;
/// Pairs under this share of the largest pair's size are ears, plaits or coat tails.
const SMALLEST_PAIR: f32 = 0.3;
/// Shares of the limb's length.
const USUAL_HAND: f32 = 0.22;
const LONGEST_HAND: f32 = 0.45;
const SHORTEST_FINGER_REACH: f32 = 0.7;
const USUAL_MIDDLE: f32 = 0.55;
const LONGEST_FOOT: f32 = 0.45;
const LONGEST_FOOT_AT_A_SHARP_ANKLE: f32 = 0.6;

/// A bone that leaves the trunk, and all below it.
#[derive(Clone, Copy)]
struct Branch {
    top: usize,
    centre: Vec3,
    length: f32,
    /// Area times length.
    size: f32,
    is_low: bool,
}

/// The arms and the legs, twins side by side.
pub(super) fn find(tree: &FleshTree, mirror: &Mirror) -> (Vec<Limb>, Vec<Limb>) {
    let reaches = reaches(tree);
    let pairs = paired(&side_branches(tree, mirror, &reaches), mirror);
    let root_height = |branch: &Branch| tree.heads[branch.top].y;
    let lowest_root = pairs
        .iter()
        .flatten()
        .filter(|branch| branch.is_low)
        .map(root_height)
        .fold(f32::MAX, f32::min);
    let (legs, mut arms): (Vec<[Branch; 2]>, Vec<[Branch; 2]>) =
        pairs.iter().partition(|[a, b]| {
            (a.is_low || b.is_low)
                && root_height(a) < lowest_root + HIGHEST_SECOND_HIP * tree.height
        });
    arms.retain(|[arm, _]| arm.length >= SHORTEST_ARM * tree.height);
    let largest =
        |pairs: &[[Branch; 2]]| pairs.iter().map(|[a, b]| a.size + b.size).fold(0.0, f32::max);
    // A beast on four legs has arms only if they are a match for those.
    let least_arm = largest(&arms).max(if legs.len() > 1 { largest(&legs) } else { 0.0 });

    let limbs =
        |pairs: &[[Branch; 2]], size: f32, end_of: fn(&FleshTree, &[f32], &[usize]) -> usize| {
            let limb = |branch: &Branch| {
                let mut bones = longest_path(tree, &reaches, branch.top);
                bones.truncate(end_of(tree, &reaches, &bones) + 1);
                let (upper, middle) = main_joints(tree, &bones);
                Limb { bones, upper, middle }
            };
            pairs
                .iter()
                .filter(|[a, b]| a.size + b.size >= SMALLEST_PAIR * size)
                .flatten()
                .map(limb)
                .collect()
        };
    (limbs(&arms, least_arm, hand_on), limbs(&legs, largest(&legs), foot_on))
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

fn side_branches(tree: &FleshTree, mirror: &Mirror, reaches: &[f32]) -> Vec<Branch> {
    let mut branches = Vec::new();
    let mut trunk = vec![tree.order[0]];
    while let Some(bone) = trunk.pop() {
        for top in tree.children(bone) {
            let bones = tree.branch(top);
            let area = tree.skin(&bones).count() as f32;
            let on_one_side =
                tree.skin(&bones).filter(|&point| mirror.side(point) > 0.0).count() as f32;
            if on_one_side.max(area - on_one_side) < ONE_SIDED * area {
                trunk.push(top);
                continue;
            }
            branches.push(Branch {
                top,
                centre: tree.centre(&bones),
                length: reaches[top],
                size: area * reaches[top],
                is_low: tree
                    .skin(&bones)
                    .any(|point| point.y < tree.floor + LEG_CLEARANCE * tree.height),
            });
        }
    }
    branches.sort_by_key(|branch| branch.top);
    branches
}

/// Matches each branch with its mirror image, the best matches first. The rest are dropped.
fn paired(branches: &[Branch], mirror: &Mirror) -> Vec<[Branch; 2]> {
    let mut matches = Vec::new();
    for (first, a) in branches.iter().enumerate() {
        for (second, b) in branches.iter().enumerate().skip(first + 1) {
            let unlikeness = mirror.image(a.centre).distance(b.centre) / a.length.min(b.length);
            if mirror.side(a.centre) * mirror.side(b.centre) < 0.0 && unlikeness < 1.0 {
                matches.push((unlikeness, first, second));
            }
        }
    }
    matches.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut twins, mut is_paired) = (Vec::new(), vec![false; branches.len()]);
    for (_, first, second) in matches {
        if !is_paired[first] && !is_paired[second] {
            (is_paired[first], is_paired[second]) = (true, true);
            twins.push([branches[first], branches[second]]);
        }
    }
    twins.sort_by_key(|[a, _]| a.top);
    twins
}

fn longest_path(tree: &FleshTree, reaches: &[f32], top: usize) -> Vec<usize> {
    let next = |&bone: &usize| {
        let through = |child: usize| reaches[child] + tree.heads[child].distance(tree.heads[bone]);
        tree.children(bone).max_by(|&a, &b| through(a).total_cmp(&through(b)))
    };
    std::iter::successors(Some(top), next).collect()
}

/// The place on `path` of the bone from which the fingers spread, or else of the one whose share
/// of the arm is most like a hand's.
fn hand_on(tree: &FleshTree, reaches: &[f32], path: &[usize]) -> usize {
    let has_fingers = |&place: &usize| {
        let (bone, way_here) = (path[place], reaches[path[0]] - reaches[path[place]]);
        let reaches_out = |&child: &usize| {
            let way = way_here + tree.heads[child].distance(tree.heads[bone]) + reaches[child];
            way >= SHORTEST_FINGER_REACH * reaches[path[0]]
        };
        let mut others =
            tree.children(bone).filter(|child| !path.contains(child)).filter(reaches_out);
        // Some rigs hang the thumb from the forearm.
        let is_short = reaches[bone] <= LONGEST_HAND * reaches[path[0]];
        // A lone bone beside the arm's own may be a twist bone; a finger has joints.
        place > 0 && is_short && others.any(|child| tree.children(child).next().is_some())
    };
    if let Some(place) = (0..path.len()).find(has_fingers) {
        return place;
    }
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

/// The level direction that the body faces: along the mirror, the way its feet point.
pub(super) fn facing(tree: &FleshTree, mirror: &Mirror, legs: &[Limb]) -> Vec3 {
    let along = mirror.across.cross(Vec3::Y);
    let toes = legs
        .iter()
        .map(|leg| (tree.centre(&tree.branch(leg.end())) - tree.heads[leg.end()]).dot(along));
    // Stumps point nowhere, and then glTF's +Z is the best guess.
    along * (toes.sum::<f32>() + 0.005 * tree.height * along.z).signum()
}

/// The largest bone between the trunk and the skin that is highest and farthest ahead.
pub(super) fn head(tree: &FleshTree, limbs: &[Limb], ahead: Vec3) -> Option<usize> {
    let lineage = |bone: usize| std::iter::successors(Some(bone), |&bone| tree.parents[bone]);
    let mut is_taken = vec![false; tree.parents.len()];
    for top in limbs.iter().map(|limb| limb.bones[0]) {
        lineage(top).chain(tree.branch(top)).for_each(|bone| is_taken[bone] = true);
    }
    let is_free = |&bone: &usize| !is_taken[bone] && tree.parents[bone].is_some();
    let prominence = |&bone: &usize| {
        tree.flesh[bone].iter().map(|point| point.dot(Vec3::Y + ahead)).fold(f32::MIN, f32::max)
    };
    let free = tree.order.iter().copied().filter(is_free);
    let crown = free.max_by(|a, b| prominence(a).total_cmp(&prominence(b)))?;
    lineage(crown).take_while(is_free).max_by_key(|&bone| tree.flesh[bone].len())
}
