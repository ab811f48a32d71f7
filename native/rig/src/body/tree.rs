//! The bones that own skin, joined as the body joins them.

use glam::{Affine3A, Vec3};

use super::SkinPoint;
use crate::{Capsule, Skeleton};

/// A bone that starts farther than this share of the height from its parent may hang
/// from something else.
const DETACHED: f32 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct FleshTree {
    pub(super) parents: Vec<Option<usize>>,
    /// What hangs from each bone, rising.
    below: Vec<Vec<usize>>,
    /// Parents first; the hips lead.
    pub(super) order: Vec<usize>,
    /// Where each bone starts, in the stance.
    pub(super) heads: Vec<Vec3>,
    /// Each bone's own skin, in the stance.
    pub(super) flesh: Vec<Vec<Vec3>>,
    /// The middle of each.
    pub(super) centres: Vec<Vec3>,
    pub(super) floor: f32,
    pub(super) height: f32,
}

impl FleshTree {
    pub(super) fn bare(bone_count: usize) -> Self {
        Self {
            parents: vec![None; bone_count],
            below: vec![Vec::new(); bone_count],
            order: Vec::new(),
            heads: vec![Vec3::ZERO; bone_count],
            flesh: vec![Vec::new(); bone_count],
            centres: Vec::new(),
            floor: 0.0,
            height: 0.0,
        }
    }

    /// `None` if there is no skin.
    pub(super) fn grow(
        skeleton: &Skeleton,
        stance: &[Affine3A],
        skin: &[SkinPoint],
    ) -> Option<Self> {
        let mut tree = Self::bare(stance.len());
        tree.heads = stance.iter().map(|bone| bone.translation.into()).collect();
        for point in skin {
            tree.flesh[point.owner].push(point.posed(stance));
        }
        let heights = || tree.flesh.iter().flatten().map(|point| point.y);
        let (floor, top) = (heights().reduce(f32::min)?, heights().reduce(f32::max)?);
        (tree.floor, tree.height) = (floor, top - floor);
        tree.centres = (0..stance.len()).map(|bone| tree.centre(&[bone])).collect();

        let fleshed: Vec<usize> = (0..stance.len()).filter(|&bone| tree.has_flesh(bone)).collect();
        for &bone in &fleshed {
            let above = skeleton.lineage(bone).skip(1).find(|&above| tree.has_flesh(above));
            if let Some(above) = above.filter(|&above| !tree.is_detached(bone, above, skeleton)) {
                tree.hang(bone, above);
            }
        }
        tree.join_loose_branches(&fleshed)?;
        Some(tree)
    }

    pub(super) fn has_flesh(&self, bone: usize) -> bool {
        !self.flesh[bone].is_empty()
    }

    pub(super) fn children(&self, bone: usize) -> impl Iterator<Item = usize> + '_ {
        self.order.iter().copied().filter(move |&child| self.parents[child] == Some(bone))
    }

    /// `top` and all that hangs from it, parents first.
    pub(super) fn branch(&self, top: usize) -> Vec<usize> {
        let mut branch = vec![top];
        let mut next = 0;
        while let Some(&bone) = branch.get(next) {
            branch.extend(&self.below[bone]);
            next += 1;
        }
        branch
    }

    /// The skin of `bones`.
    pub(super) fn skin<'a>(&'a self, bones: &'a [usize]) -> impl Iterator<Item = Vec3> + 'a {
        bones.iter().flat_map(|&bone| &self.flesh[bone]).copied()
    }

    /// The middle of the skin of `bones`.
    pub(super) fn centre(&self, bones: &[usize]) -> Vec3 {
        self.skin(bones).sum::<Vec3>() / self.skin(bones).count().max(1) as f32
    }

    fn hang(&mut self, bone: usize, parent: usize) {
        self.parents[bone] = Some(parent);
        let siblings = &mut self.below[parent];
        siblings.insert(siblings.partition_point(|&other| other < bone), bone);
    }

    /// From where `bone` starts to the line through `other`, which runs as far as its skin does.
    fn gap(&self, bone: usize, other: usize) -> f32 {
        let start = self.heads[other];
        let line =
            Capsule { a: start, b: start + (self.centres[other] - start) * 2.0, radius: 0.0 };
        line.distance(self.heads[bone])
    }

    /// A shoulder may be far from the spine, but a foot on the root is far nearer to a shin.
    fn is_detached(&self, bone: usize, parent: usize, skeleton: &Skeleton) -> bool {
        let (gap, is_under) = (self.gap(bone, parent), skeleton.all_under(bone));
        let is_elsewhere = |&other: &usize| self.has_flesh(other) && !is_under[other];
        // Bones that start at one spot, as a thigh and its twist bone do, say nothing of each other.
        let ends_here = |other: usize| {
            self.gap(bone, other) < 0.25 * gap
                && self.heads[other].distance(self.heads[bone]) > 0.5 * gap
        };
        gap > DETACHED * self.height && (0..self.flesh.len()).filter(is_elsewhere).any(ends_here)
    }

    /// Grows the trunk, which is large and central, by the nearest loose one, until none is left.
    fn join_loose_branches(&mut self, fleshed: &[usize]) -> Option<()> {
        let mut loose: Vec<usize> =
            fleshed.iter().copied().filter(|&bone| self.parents[bone].is_none()).collect();
        let middle = self.centre(fleshed);
        let claim = |&index: &usize| {
            let bones = self.branch(loose[index]);
            let off_centre = (self.centre(&bones) - middle).with_y(0.0).length();
            // Points stand for equal areas.
            self.skin(&bones).count() as f32 / (off_centre + 0.02 * self.height)
        };
        let trunk = (0..loose.len()).max_by(|a, b| claim(a).total_cmp(&claim(b)))?;
        let mut joined = self.branch(loose.remove(trunk));
        let mut nearest: Vec<(f32, usize, usize)> =
            loose.into_iter().map(|top| (f32::MAX, top, joined[0])).collect();
        loop {
            for (gap, top, holder) in &mut nearest {
                for &bone in &joined {
                    let to_bone = self.gap(*top, bone);
                    if to_bone < *gap {
                        (*gap, *holder) = (to_bone, bone);
                    }
                }
            }
            self.order.append(&mut joined);
            nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
            let Some((_, top, holder)) = nearest.pop() else { return Some(()) };
            self.hang(top, holder);
            joined = self.branch(top);
        }
    }
}
