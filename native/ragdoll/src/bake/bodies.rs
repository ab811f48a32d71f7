//! Choosing the bones at which bodies start.

use glam::Vec3;
use rigforge_rig::{Diagnostic, Result, Rig, name_list};

use super::anatomy::{Anatomy, Role};
use crate::Settings;
use crate::profile::MAX_BODIES;

/// In radians. A limp joint bends about this much, whatever the clips do.
const LIMP_BEND: f32 = 0.25;
/// A bone with fewer of the skin's 5000 points is too small to give a shape.
const FEWEST_POINTS: usize = 4;

/// The skeleton, cut into bodies. Each comes after the one that it hangs from.
pub(super) struct Division {
    /// The bone at which each body starts.
    pub(super) tops: Vec<usize>,
    /// For each body; the first is its own.
    pub(super) parents: Vec<usize>,
    /// For each bone. One without skin goes with the nearest above it, or else with the hips.
    pub(super) body_of: Vec<usize>,
}

impl Division {
    pub(super) fn choose(rig: &Rig, anatomy: &Anatomy, settings: &Settings) -> Result<Self> {
        let mut chosen = vec![anatomy.body.hips];
        for name in &settings.bones {
            let bone = fleshed_bone_named(rig, anatomy, name)?;
            chosen.extend([Some(bone), anatomy.twins[bone]].into_iter().flatten());
        }
        if settings.bones.is_empty() {
            for group in by_importance(anatomy) {
                if chosen.len() + group.len() <= settings.bodies as usize {
                    chosen.extend(group);
                }
            }
        }
        let division = Self::at(rig, anatomy, &chosen);
        if division.tops.len() > MAX_BODIES {
            let cause = format!("The bones of the Ragdoll settings make over {MAX_BODIES} bodies");
            return Err(Diagnostic::new("invalid-settings", cause, "Name fewer"));
        }
        Ok(division)
    }

    /// The bones of one body that have skin.
    pub(super) fn members(&self, anatomy: &Anatomy, body: usize) -> Vec<usize> {
        let fleshed = anatomy.body.fleshed_bones().iter().copied();
        fleshed.filter(|&bone| self.body_of[bone] == body).collect()
    }

    /// The body that mirrors `body`.
    pub(super) fn twin(&self, anatomy: &Anatomy, body: usize) -> Option<usize> {
        self.tops.iter().position(|&top| Some(top) == anatomy.twins[self.tops[body]])
    }

    fn at(rig: &Rig, anatomy: &Anatomy, chosen: &[usize]) -> Self {
        let (mut tops, mut parents) = (Vec::new(), Vec::new());
        let mut body_of = vec![0; anatomy.heads.len()];
        for &bone in anatomy.body.fleshed_bones() {
            body_of[bone] = anatomy.body.parent(bone).map_or(0, |parent| body_of[parent]);
            if chosen.contains(&bone) {
                parents.push(std::mem::replace(&mut body_of[bone], tops.len()));
                tops.push(bone);
            }
        }
        for (bone, node) in rig.skeleton.bones.iter().enumerate() {
            if anatomy.flesh[bone].is_empty() {
                body_of[bone] = node.parent.map_or(0, |parent| body_of[parent]);
            }
        }
        Self { tops, parents, body_of }
    }
}

fn fleshed_bone_named(rig: &Rig, anatomy: &Anatomy, name: &str) -> Result<usize> {
    let fleshed = || anatomy.body.fleshed_bones().iter().copied();
    let name_of = |bone: usize| rig.skeleton.bones[bone].name.as_str();
    fleshed().find(|&bone| name_of(bone) == name).ok_or_else(|| {
        Diagnostic::new(
            "unknown-body-bone",
            format!("{} has no bone \"{name}\" with skin of its own to make a body of", rig.name),
            format!("Choose among: {}", name_list(fleshed().map(name_of))),
        )
    })
}

/// Every bone but the hips starts as a body, and the one that matters least joins its parent,
/// with its twin, until none is left. These are the groups in reverse order of their going.
fn by_importance(anatomy: &Anatomy) -> Vec<Vec<usize>> {
    let mut merging = Merging {
        anatomy,
        tops: anatomy.body.fleshed_bones()[1..].to_vec(),
        flesh: anatomy.flesh.clone(),
        parents: (0..anatomy.heads.len()).map(|b| anatomy.body.parent(b).unwrap_or(b)).collect(),
    };
    let mut costs = vec![0.0; anatomy.heads.len()];
    merging.tops.iter().for_each(|&top| costs[top] = merging.cost(top));
    let mut groups = Vec::new();
    loop {
        let cost = |top: usize| costs[top].midpoint(costs[anatomy.twins[top].unwrap_or(top)]);
        let least = merging.tops.iter().copied().min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
        let Some(least) = least else { break };
        let twin = anatomy.twins[least].filter(|twin| merging.tops.contains(twin));
        let group: Vec<usize> = [Some(least), twin].into_iter().flatten().collect();
        // A stray finger must not fill the last place of an odd count.
        let is_lopsided =
            twin.is_none() && anatomy.roles[least] == Role::Minor && anatomy.is_off_centre(least);
        let is_fit = !is_lopsided && group.iter().all(|&b| merging.flesh[b].len() >= FEWEST_POINTS);
        for &top in &group {
            let grown = merging.merge(top);
            for &other in
                merging.tops.iter().filter(|&&t| t == grown || merging.parents[t] == grown)
            {
                costs[other] = merging.cost(other);
            }
        }
        groups.extend(is_fit.then_some(group));
    }
    groups.reverse();
    groups
}

struct Merging<'a> {
    anatomy: &'a Anatomy<'a>,
    /// The bodies that are left, but for the hips.
    tops: Vec<usize>,
    /// By the bone at which a body starts.
    flesh: Vec<Vec<Vec3>>,
    parents: Vec<usize>,
}

impl Merging<'_> {
    /// About how far the body's skin would be from where it belongs, were its joint stiff.
    fn cost(&self, top: usize) -> f32 {
        let anatomy = self.anatomy;
        let head = anatomy.heads[top];
        let size = self.flesh[top].iter().map(|at| at.distance_squared(head)).sum::<f32>().sqrt();
        let weight = match anatomy.roles[top] {
            Role::Upper => 100.0,
            Role::Hinge => 50.0,
            Role::Trunk if self.is_only_chest(top) => 20.0,
            Role::End => 2.0,
            Role::Trunk if self.is_tip(top) && !anatomy.is_off_centre(top) => 3.0,
            Role::Trunk => 0.5,
            Role::Minor => 0.01,
        };
        weight * size * (anatomy.bend(top, self.parents[top]) + LIMP_BEND)
    }

    /// Whether it is the one joint that is left between the hips and a pair of limbs.
    fn is_only_chest(&self, top: usize) -> bool {
        let children = self.tops.iter().filter(|&&other| self.parents[other] == top);
        let limbs =
            children.filter(|&&child| self.anatomy.regions[child] != self.anatomy.regions[top]);
        self.parents[top] == self.anatomy.body.hips && limbs.count() >= 2
    }

    /// A head, or the last of a tail.
    fn is_tip(&self, top: usize) -> bool {
        self.tops.iter().all(|&other| self.parents[other] != top)
    }

    /// Returns the body that grew.
    fn merge(&mut self, top: usize) -> usize {
        let parent = self.parents[top];
        self.tops.retain(|&other| other != top);
        let flesh = std::mem::take(&mut self.flesh[top]);
        self.flesh[parent].extend(flesh);
        self.parents.iter_mut().filter(|above| **above == top).for_each(|above| *above = parent);
        parent
    }
}
