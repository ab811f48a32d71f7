//! What choosing bodies needs to know of each bone, in Unity's space and the bind pose.

use glam::{Quat, Vec3};
use rigforge_plan::{Pose, to_unity};
use rigforge_rig::{Body, Limb, Rig};

use crate::profile::Region;

/// How many frames, from all clips together, tell how much a bone bends.
const SAMPLED_FRAMES: usize = 200;
/// As a share of the height: how far a bone may be from its twin's mirror image.
const TWIN_TOLERANCE: f32 = 0.04;
/// Likewise: bones that start nearer to each other start at one joint.
const SAME_PLACE: f32 = 0.003;

/// What a bone is to its limb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Spine, neck, head, tail, clavicle.
    Trunk,
    /// It starts at a shoulder or a hip.
    Upper,
    /// It starts at an elbow or a knee.
    Hinge,
    /// A hand or a foot.
    End,
    /// A twist bone, a finger, a toe.
    Minor,
}

/// The vectors are indexed by bone.
pub(super) struct Anatomy<'a> {
    pub(super) body: &'a Body<'a>,
    pub(super) heads: Vec<Vec3>,
    /// Each bone's own skin, as points that stand for equal areas.
    pub(super) flesh: Vec<Vec<Vec3>>,
    pub(super) roles: Vec<Role>,
    pub(super) regions: Vec<Region>,
    pub(super) twins: Vec<Option<usize>>,
    pub(super) ahead: Vec3,
    pub(super) right: Vec3,
    /// A point of the plane of symmetry.
    pub(super) middle: Vec3,
    /// For some frames, each bone's turn from the bind pose.
    turns: Vec<Vec<Quat>>,
}

impl<'a> Anatomy<'a> {
    pub(super) fn of(rig: &Rig, body: &'a Body<'a>) -> Self {
        let count = body.stance.len();
        let heads: Vec<Vec3> = body.stance.iter().map(|b| to_unity(b.translation.into())).collect();
        let mut flesh = vec![Vec::new(); count];
        for point in &body.points {
            flesh[point.owner].push(to_unity(point.posed(&body.stance)));
        }
        let ahead = to_unity(body.ahead);
        let tops: Vec<Vec3> = limbs(body).map(|limb| heads[limb.bones[0]]).collect();
        let mut anatomy = Self {
            body,
            middle: if tops.is_empty() { heads[body.hips] } else { mean(&tops) },
            heads,
            flesh,
            roles: vec![Role::Trunk; count],
            regions: vec![Region::Trunk; count],
            twins: vec![None; count],
            ahead,
            right: Vec3::Y.cross(ahead),
            turns: sample_turns(rig, body),
        };
        body.arms.iter().for_each(|arm| anatomy.mark(arm, [Region::LeftArm, Region::RightArm]));
        body.legs.iter().for_each(|leg| anatomy.mark(leg, [Region::LeftLeg, Region::RightLeg]));
        anatomy.pair_twins();
        anatomy
    }

    /// How far `bone` turns against `other` in the clips: the deviation from its mean, in radians.
    pub(super) fn bend(&self, bone: usize, other: usize) -> f32 {
        let relative = self.turns.iter().map(|turns| turns[other].conjugate() * turns[bone]);
        let sum: glam::Vec4 = relative.map(|turn| glam::Vec4::from(turn * turn.w.signum())).sum();
        match self.turns.len() {
            0 => 0.0,
            count => 2.0 * libm::acosf((sum.length() / count as f32).min(1.0)),
        }
    }

    /// The nearest bone of the limb below `bone` that is no twist bone.
    pub(super) fn next_joint(&self, bone: usize) -> Option<usize> {
        let limb = limbs(self.body).find(|limb| limb.bones.contains(&bone))?;
        let mut below = limb.bones.iter().copied().skip_while(|&other| other != bone).skip(1);
        below.find(|&other| self.roles[other] != Role::Minor)
    }

    pub(super) fn is_off_centre(&self, bone: usize) -> bool {
        let aside = (mean(&self.flesh[bone]) - self.middle).dot(self.right);
        aside.abs() > TWIN_TOLERANCE * self.body.height_m
    }

    pub(super) fn hangs_from(&self, bone: usize, top: usize) -> bool {
        std::iter::successors(Some(bone), |&b| self.body.parent(b)).any(|above| above == top)
    }

    fn mark(&mut self, limb: &Limb, [left, right]: [Region; 2]) {
        let middle = limb.bones.iter().position(|&bone| bone == limb.middle).unwrap_or(0).max(1);
        let upper = self.upper_of(limb, middle);
        let is_right = (self.heads[limb.end()] - self.middle).dot(self.right) > 0.0;
        for &bone in self.body.fleshed_bones() {
            if self.hangs_from(bone, limb.bones[0]) {
                self.regions[bone] = if is_right { right } else { left };
            }
            if self.hangs_from(bone, upper) {
                self.roles[bone] = Role::Minor;
            }
        }
        self.roles[limb.end()] = Role::End;
        self.roles[upper] = Role::Upper;
        if let Some(&hinge) = limb.bones.get(middle) {
            self.roles[hinge] = Role::Hinge;
        }
    }

    /// An upper arm is about as long as its forearm. From a clavicle it is farther to the elbow,
    /// from a twist bone nearer, and neither bends as much.
    fn upper_of(&self, limb: &Limb, middle: usize) -> usize {
        let Some(&hinge) = limb.bones.get(middle) else { return limb.bones[0] };
        let lower = match hinge == limb.end() {
            true => 2.0 * mean(&self.flesh[hinge]).distance(self.heads[hinge]),
            false => self.heads[limb.end()].distance(self.heads[hinge]),
        };
        let likeness = |&bone: &usize| {
            let ratio = self.heads[bone].distance(self.heads[hinge]) / (1.1 * lower).max(1e-9);
            let bend = self.body.parent(bone).map_or(0.0, |parent| self.bend(bone, parent));
            (bend + 0.15) * ratio.min(1.0 / ratio)
        };
        let above = limb.bones[..middle].iter().copied();
        above.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(limb.bones[0])
    }

    /// Limbs pair by their roles, however they are posed; other bones by their mirror images.
    fn pair_twins(&mut self) {
        let body = self.body;
        for pair in body.arms.chunks_exact(2).chain(body.legs.chunks_exact(2)) {
            for role in [Role::Upper, Role::Hinge, Role::End] {
                let find =
                    |limb: &Limb| limb.bones.iter().copied().find(|&b| self.roles[b] == role);
                if let (Some(a), Some(b)) = (find(&pair[0]), find(&pair[1])) {
                    (self.twins[a], self.twins[b]) = (Some(b), Some(a));
                }
            }
        }
        let single: Vec<usize> =
            body.fleshed_bones().iter().copied().filter(|&b| self.twins[b].is_none()).collect();
        let centres: Vec<Vec3> = self.flesh.iter().map(|flesh| mean(flesh)).collect();
        let image = |point: Vec3| self.middle + (point - self.middle).reflect(self.right);
        let unlikeness = |a: usize, b: usize| {
            image(self.heads[a]).distance(self.heads[b])
                + 0.25 * image(centres[a]).distance(centres[b])
        };
        let likest = |a: usize| {
            let best = single
                .iter()
                .copied()
                .min_by(|&b, &c| unlikeness(a, b).total_cmp(&unlikeness(a, c)));
            // The true twin may be a bone too small to have skin, and its neighbour is none.
            let off = |&head: &Vec3| head.distance(image(self.heads[a])) / body.height_m;
            let nearest = self.heads.iter().map(off).fold(f32::MAX, f32::min);
            best.filter(|&b| unlikeness(a, b) < TWIN_TOLERANCE * body.height_m)
                .filter(|&b| off(&self.heads[b]) <= nearest + SAME_PLACE)
        };
        let twins: Vec<Option<usize>> =
            single.iter().map(|&a| likest(a).filter(|&b| b != a && likest(b) == Some(a))).collect();
        single.iter().zip(twins).for_each(|(&bone, twin)| self.twins[bone] = twin);
    }
}

pub(super) fn mean(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len().max(1) as f32
}

fn limbs<'a>(body: &'a Body) -> impl Iterator<Item = &'a Limb> {
    body.arms.iter().chain(&body.legs)
}

fn sample_turns(rig: &Rig, body: &Body) -> Vec<Vec<Quat>> {
    let rotation = |bone| Pose::of_bone(bone).unwrap_or_default().rotation;
    let unbind: Vec<Quat> = body.stance.iter().map(|bone| rotation(bone).conjugate()).collect();
    let frames: Vec<_> = (rig.clips.iter())
        .flat_map(|clip| crate::frames::times_s(clip).into_iter().map(move |time_s| (clip, time_s)))
        .collect();
    let turns = |&(clip, time_s): &(&rigforge_rig::Clip, f32)| {
        let pose = clip.pose(&rig.skeleton, time_s).into_iter().zip(&unbind);
        pose.map(|(bone, &unbind)| Pose::of_bone(&bone).unwrap_or_default().rotation * unbind)
            .collect()
    };
    frames.iter().step_by(frames.len().div_ceil(SAMPLED_FRAMES).max(1)).map(turns).collect()
}
