//! The bones that own skin, joined as the body joins them.

use glam::{Affine3A, Vec3};

use super::SkinPoint;
use crate::Skeleton;

/// A bone that starts farther than this share of the height from its parent's skin may hang
/// from something else.
const DETACHED: f32 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct FleshTree {
    pub(super) parents: Vec<Option<usize>>,
    /// Parents first; the hips lead.
    pub(super) order: Vec<usize>,
    /// Where each bone starts, in the stance.
    pub(super) heads: Vec<Vec3>,
    /// Each bone's own skin, in the stance.
    pub(super) flesh: Vec<Vec<Vec3>>,
    pub(super) floor: f32,
    pub(super) height: f32,
}

impl FleshTree {
    pub(super) fn bare(bone_count: usize) -> Self {
        Self {
            parents: vec![None; bone_count],
            order: Vec::new(),
            heads: vec![Vec3::ZERO; bone_count],
            flesh: vec![Vec::new(); bone_count],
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

        let fleshed: Vec<usize> = (0..stance.len()).filter(|&bone| tree.has_flesh(bone)).collect();
        for &bone in &fleshed {
            let above = skeleton.lineage(bone).skip(1).find(|&above| tree.has_flesh(above));
            tree.parents[bone] = above.filter(|&above| !tree.is_detached(bone, above, skeleton));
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
            branch.extend((0..self.parents.len()).filter(|&b| self.parents[b] == Some(bone)));
            next += 1;
        }
        branch
    }

    /// Points stand for equal areas, so their number is the branch's area.
    pub(super) fn area_of_branch(&self, top: usize) -> usize {
        self.branch(top).iter().map(|&bone| self.flesh[bone].len()).sum()
    }

    /// From where `bone` starts to the skin of `other`.
    fn gap(&self, bone: usize, other: usize) -> f32 {
        let distances = self.flesh[other].iter().map(|point| point.distance(self.heads[bone]));
        distances.fold(f32::MAX, f32::min)
    }

    /// A bone deep inside a fat trunk is far from all skin; a foot on the root is near the shin's.
    fn is_detached(&self, bone: usize, parent: usize, skeleton: &Skeleton) -> bool {
        let gap = self.gap(bone, parent);
        let mut others = (0..self.flesh.len()).filter(|&other| !skeleton.is_under(other, bone));
        gap > DETACHED * self.height && others.any(|other| self.gap(bone, other) < 0.25 * gap)
    }

    /// Grows the largest branch by the nearest loose one, until none is left.
    fn join_loose_branches(&mut self, fleshed: &[usize]) -> Option<()> {
        let mut loose: Vec<usize> =
            fleshed.iter().copied().filter(|&bone| self.parents[bone].is_none()).collect();
        let trunk = (0..loose.len()).max_by_key(|&index| self.area_of_branch(loose[index]))?;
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
            self.parents[top] = Some(holder);
            joined = self.branch(top);
        }
    }
}
