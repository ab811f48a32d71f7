//! Which striker deals a clip's blow: first the limb, then what that limb strikes with.

use glam::{Affine3A, Vec3};
use rigforge_rig::{Clip, Diagnostic};

use super::blow::{Moment, TipMotion};
use super::trace::{self, SAMPLES_PER_FRAME};
use super::{Finder, naming};
use crate::bake::candidates::Candidate;
use crate::profile::StrikerKind::{self, Fist, Foot, Shield, Weapon};

/// Arms flail in a kick, so a raised foot counts for more than its speed; a step counts for little.
const KICK_WORTH: f32 = 3.0;
const STEP_WORTH: f32 = 0.02;
/// A kick ends with the foot this high, and this far out, in lengths of the leg.
const KICK_HEIGHT: f32 = 0.3;
const KICK_EXTENSION: f32 = 0.6;
const ARMED_WORTH: f32 = 1.5;
/// What a limb is worth when the clip's name speaks of another.
const UNNAMED_WORTH: f32 = 0.01;
/// The twin of the leading limb strikes too if it has this share of its score.
const SECOND_LIMB: f32 = 0.45;
/// Hands that stay nearer than this share of the height hold one weapon. It is wide, since
/// stylised characters have large hands and animators do not close them on the grip.
const ONE_GRIP: f32 = 0.35;
/// The body's heading is averaged over this long, so that a twist or a spin does not change it.
const HEADING_S: f32 = 1.5;

/// Every candidate's motion in one clip.
pub(super) struct Study<'a> {
    pub(super) finder: &'a Finder<'a>,
    pub(super) clip: &'a Clip,
    pub(super) hips: Vec<Affine3A>,
    /// One for each candidate.
    pub(super) motions: Vec<TipMotion>,
    means: Option<StrikerKind>,
}

impl<'a> Study<'a> {
    pub(super) fn new(finder: &'a Finder, clip: &'a Clip) -> Self {
        let (skeleton, body) = (&finder.rig.skeleton, finder.body);
        let times_s = clip.sample_times_s(SAMPLES_PER_FRAME as f32);
        let hips = trace::poses(skeleton, clip, body.hips, &times_s);
        let aheads = aheads(finder, &hips, times_s[1]);
        let motion_of = |candidate: &Candidate| {
            let poses = trace::poses(skeleton, clip, candidate.bone, &times_s);
            let jumps = trace::jumps(&poses, &[candidate.tip]);
            let moment = |sample: usize| Moment {
                time_s: times_s[sample],
                tip: poses[sample].transform_point3(candidate.tip)
                    - Vec3::from(hips[sample].translation).with_y(0.0),
                ahead: aheads[sample],
                jumps: jumps.get(sample) == Some(&true),
            };
            let mut motion = TipMotion::new((0..times_s.len()).map(moment).collect());
            if candidate.kind == Foot {
                weigh_kicks(finder, candidate, &hips, &mut motion);
            }
            motion
        };
        let motions = finder.candidates.iter().map(motion_of).collect();
        Self { finder, clip, hips, motions, means: naming::means(&clip.name) }
    }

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

    pub(super) fn jump_warning(&self) -> Option<Diagnostic> {
        let is_large = |pair: &&[Moment]| {
            let speed_mps = pair[0].tip.distance(pair[1].tip) / (pair[1].time_s - pair[0].time_s);
            pair[0].jumps && speed_mps > self.finder.settings.slowest_blow_mps
        };
        let time_s =
            self.motions.iter().find_map(|m| m.moments.windows(2).find(is_large))?[0].time_s;
        Some(Diagnostic::new(
            "jump-ignored",
            format!(
                "Clip \"{}\" jumps within one frame at {time_s:.2} s, which is not taken for a blow",
                self.clip.name
            ),
            "If it is one, mark it with hit_on and hit_off",
        ))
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
            let longest = |limb| {
                self.on_limb(limb).map(|c| self.finder.candidates[c].length_m).fold(0.0, f32::max)
            };
            return vec![if longest(second) > 1.01 * longest(first) { second } else { first }];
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
        let is_meant = match self.means {
            Some(Foot) => self.is_leg(limb),
            Some(Shield) if self.finder.candidates.iter().any(|c| c.kind == Shield) => {
                best_of(&|candidate| candidate.kind == Shield).is_some()
            }
            Some(_) => !self.is_leg(limb),
            None => true,
        };
        if is_meant { score } else { UNNAMED_WORTH * score }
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

/// Where the opponent is at each sample: ahead of the model, unless the body has turned its back
/// on that, as an actor does in a long capture.
fn aheads(finder: &Finder, hips: &[Affine3A], sample_s: f32) -> Vec<Vec3> {
    let body = finder.body;
    let on_hips = body.stance[body.hips].inverse().transform_vector3(body.ahead);
    let mut sums = vec![Vec3::ZERO];
    for pose in hips {
        sums.push(
            sums[sums.len() - 1] + pose.transform_vector3(on_hips).normalize_or_zero().with_y(0.0),
        );
    }
    let reach = ((HEADING_S / sample_s) as usize).min(hips.len());
    let ahead = |sample: usize| {
        let (from, to) = (sample.saturating_sub(reach), (sample + reach + 1).min(hips.len()));
        let heading = (sums[to] - sums[from]) / (to - from) as f32;
        if heading.dot(body.ahead) < -0.2 { heading.normalize() } else { body.ahead }
    };
    (0..hips.len()).map(ahead).collect()
}

fn weigh_kicks(finder: &Finder, foot: &Candidate, hips: &[Affine3A], motion: &mut TipMotion) {
    let stance = &finder.body.stance;
    let leg_m =
        stance[finder.body.hips].translation.y - stance[foot.bone].transform_point3(foot.tip).y;
    let lowest_y = motion.moments.iter().map(|moment| moment.tip.y).fold(f32::MAX, f32::min);
    for stroke in &mut motion.strokes {
        let (apex, hips_y) = (&motion.moments[stroke.apex], hips[stroke.apex].translation.y);
        // Off the floor, which a deep lunge is not, and up towards the hips, which a jump is not.
        stroke.is_kick = apex.tip.y - lowest_y > KICK_HEIGHT * leg_m
            && hips_y - apex.tip.y < (1.0 - KICK_HEIGHT) * leg_m
            && apex.extension() > KICK_EXTENSION * leg_m;
        stroke.drive *= if stroke.is_kick { KICK_WORTH } else { STEP_WORTH };
    }
}
