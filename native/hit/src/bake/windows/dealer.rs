//! Which striker deals a clip's blow: first the limb, then what that limb strikes with.

use rigforge_rig::Clip;

use super::naming;
use super::study::Study;
use crate::bake::candidates::Candidate;
use crate::profile::StrikerKind::{BodyPart, Fist, Foot, Shield, Weapon};

/// What an arm that holds a weapon is worth beside a bare one.
const ARMED_WORTH: f32 = 1.5;
/// What a limb is worth when the clip's name speaks of another, or when it only runs along.
const UNNAMED_WORTH: f32 = 0.001;
/// The twin of the leading limb strikes too if it has this share of its score.
const SECOND_LIMB: f32 = 0.45;
/// Hands that stay nearer than this share of the height hold one weapon. It is wide, since
/// stylised characters have large hands and animators do not close them on the grip.
const ONE_GRIP: f32 = 0.35;

impl Study<'_> {
    /// The strikers that deal the blows. Where the user's strikers are on other limbs there are
    /// none, unless `insist` asks for the best of them anyway.
    pub(super) fn dealers(&self, insist: bool) -> Vec<usize> {
        let striker_on = |limb: usize| self.striker_on(limb, insist);
        let dealers: Vec<usize> =
            self.striking_limbs(|_| true).into_iter().filter_map(striker_on).collect();
        if !dealers.is_empty() || !insist {
            return dealers;
        }
        let limbs = self.striking_limbs(|limb| striker_on(limb).is_some());
        limbs.into_iter().filter_map(striker_on).collect()
    }

    /// The candidate whose motion shows the main blow best, whether or not it may strike.
    pub(super) fn leader(&self) -> Option<usize> {
        let limb = *self.striking_limbs(|_| true).first()?;
        self.on_limb(limb).max_by(|&a, &b| self.drive(a).total_cmp(&self.drive(b)))
    }

    fn on_limb(&self, limb: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.motions.len()).filter(move |&index| self.finder.candidates[index].limb == limb)
    }

    fn drive(&self, candidate: usize) -> f32 {
        self.motions[candidate].main_blow().map_or(0.0, |blow| blow.drive)
    }

    /// The leading limb, then any other that strikes too.
    fn striking_limbs(&self, is_allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut limbs: Vec<usize> = self.finder.candidates.iter().map(|c| c.limb).collect();
        limbs.sort_unstable();
        limbs.dedup();
        limbs.retain(|&limb| is_allowed(limb) && self.score(limb) > 0.0);
        limbs.sort_by(|&a, &b| self.score(b).total_cmp(&self.score(a)));
        let Some(&lead) = limbs.first() else { return limbs };
        limbs.retain(|&limb| {
            self.score(limb) >= SECOND_LIMB * self.score(lead)
                && self.is_leg(limb) == self.is_leg(lead)
        });
        if let [first, second] = limbs[..]
            && self.share_a_grip(first, second)
        {
            // The main hand is the one that has more to choose from.
            let armoury = |limb| {
                self.on_limb(limb)
                    .map(|c| &self.finder.candidates[c])
                    .filter(|c| c.kind == Weapon)
                    .map(|c| c.length_m)
                    .sum::<f32>()
            };
            return vec![if armoury(second) > 1.01 * armoury(first) { second } else { first }];
        }
        limbs
    }

    fn is_leg(&self, limb: usize) -> bool {
        self.finder.body.legs.iter().any(|leg| leg.end() == limb)
    }

    /// A long weapon magnifies every flick of the wrist, so the hand's own drive counts as much.
    fn score(&self, limb: usize) -> f32 {
        let best_of = |is_wanted: &dyn Fn(&Candidate) -> bool| {
            let wanted =
                self.on_limb(limb).filter(|&index| is_wanted(&self.finder.candidates[index]));
            wanted.map(|index| self.drive(index)).reduce(f32::max)
        };
        let bare = best_of(&|candidate| !candidate.is_held());
        let weapon = best_of(&|candidate| candidate.kind == Weapon);
        let armed = weapon.filter(|_| !matches!(self.means, Some(Fist | Shield)));
        let score = match (bare, armed) {
            (Some(bare), Some(weapon)) => ARMED_WORTH * (bare * weapon).sqrt(),
            _ => bare.or(weapon).or(best_of(&|_| true)).unwrap_or(0.0),
        };
        let is_head = Some(limb) == self.finder.body.head;
        let is_meant = match self.means {
            Some(Foot) => self.is_leg(limb),
            Some(Shield) if self.finder.candidates.iter().any(|c| c.kind == Shield) => {
                best_of(&|candidate| candidate.kind == Shield).is_some()
            }
            Some(BodyPart) => is_head,
            Some(_) => !self.is_leg(limb) && !is_head,
            None => !is_head || self.finder.body.arms.is_empty(),
        };
        if is_meant && !self.only_runs_along(limb) { score } else { UNNAMED_WORTH * score }
    }

    /// Whether an arm moves just as in a clip that is no attack: the run that this one was made from.
    fn only_runs_along(&self, limb: usize) -> bool {
        let (rig, body) = (self.finder.rig, self.finder.body);
        let Some(arm) = body.arms.iter().find(|arm| arm.end() == limb) else { return false };
        let is_alike = |other: &Clip| {
            self.clip.sample_times_s(0.5).into_iter().all(|time_s| {
                let turn = |clip: &Clip, bone| clip.local(&rig.skeleton, bone, time_s).rotation;
                [arm.upper, arm.middle]
                    .into_iter()
                    .all(|bone| turn(self.clip, bone).angle_between(turn(other, bone)) < 0.15)
            })
        };
        let others = rig.clips.iter().filter(|other| other.name != self.clip.name);
        self.runs
            && others.filter(|other| naming::marking(&other.name) == Some(false)).any(is_alike)
    }

    /// Whether two hands stay together while the first one swings a weapon.
    fn share_a_grip(&self, limb: usize, other: usize) -> bool {
        let (skeleton, body) = (&self.finder.rig.skeleton, self.finder.body);
        let hand =
            |limb: usize, time_s: f32| self.clip.bone_pose(skeleton, limb, time_s).translation;
        let weapon = self.on_limb(limb).find(|&index| self.finder.candidates[index].kind == Weapon);
        let Some(motion) = weapon.map(|index| &self.motions[index]) else { return false };
        motion.main_blow().is_some_and(|blow| {
            let swinging =
                blow.samples.clone().filter(|&i| motion.speeds_mps[i] > 0.5 * blow.top_speed_mps);
            swinging.map(|sample| motion.moments[sample].time_s).all(|time_s| {
                hand(limb, time_s).distance(hand(other, time_s)) < ONE_GRIP * body.height_m
            })
        })
    }

    /// A limb strikes with its weapon unless the clip's name says otherwise. Motion cannot choose
    /// between two weapons in one hand: shared words do, then the grip.
    fn striker_on(&self, limb: usize, insist: bool) -> Option<usize> {
        let candidates = self.finder.candidates;
        let mut other_arms =
            self.finder.body.arms.iter().map(|arm| arm.end()).filter(|&end| end != limb);
        let is_two_handed = other_arms.any(|other| self.share_a_grip(limb, other));
        let rank = |&index: &usize| {
            let candidate = &candidates[index];
            let length_mm = (1000.0 * candidate.length_m) as i64;
            (
                Some(candidate.kind) == self.means,
                candidate.kind == Weapon && self.means != Some(Shield),
                candidate.kind != Shield,
                naming::kinship(&candidate.name, &self.clip.name)
                    * usize::from(candidate.is_held()),
                if is_two_handed { length_mm } else { -length_mm },
                std::cmp::Reverse(index),
            )
        };
        let best =
            self.on_limb(limb).filter(|&index| candidates[index].may_strike).max_by_key(rank)?;
        let is_punch_with_a_weapon = self.means == Some(Fist) && candidates[best].is_held();
        (insist || !is_punch_with_a_weapon).then_some(best)
    }
}
