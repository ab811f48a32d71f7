//! How every candidate moves in one clip.

use glam::{Affine3A, Vec3};
use rigforge_rig::{Clip, Diagnostic, percentile};

use super::blow::{Moment, TipMotion};
use super::trace::{self, SAMPLES_PER_FRAME};
use super::{Finder, naming};
use crate::bake::candidates::Candidate;
use crate::profile::StrikerKind::{self, Foot};

/// Arms flail in a kick, so a raised foot counts for more than its speed; a step counts for little.
const KICK_WORTH: f32 = 3.0;
const STEP_WORTH: f32 = 0.02;
/// A kick ends with the foot this high, and this far out, in lengths of the leg.
const KICK_HEIGHT: f32 = 0.3;
const KICK_EXTENSION: f32 = 0.6;
/// In a run, every foot is mostly faster than this many heights a second.
const RUNNING_FOOT: f32 = 0.6;
/// The body's heading is averaged over this long, so that a twist or a spin does not change it.
const HEADING_S: f32 = 1.5;

/// Every candidate's motion in one clip.
pub(super) struct Study<'a> {
    pub(super) finder: &'a Finder<'a>,
    pub(super) clip: &'a Clip,
    pub(super) hips: Vec<Affine3A>,
    /// One for each candidate.
    pub(super) motions: Vec<TipMotion>,
    /// Whether the feet run meanwhile.
    pub(super) runs: bool,
    /// What the clip's name says the blow is dealt with.
    pub(super) means: Option<StrikerKind>,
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
        let motions: Vec<TipMotion> = finder.candidates.iter().map(motion_of).collect();
        let runs = runs(finder, &motions);
        Self { finder, clip, hips, motions, runs, means: naming::means(&clip.name) }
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

fn runs(finder: &Finder, motions: &[TipMotion]) -> bool {
    let is_busy = |foot: &TipMotion| {
        percentile(&mut foot.speeds_mps.clone(), 0.5) > RUNNING_FOOT * finder.body.height_m
    };
    let mut feet = motions.iter().zip(finder.candidates).filter(|(_, c)| c.kind == Foot).peekable();
    feet.peek().is_some() && feet.all(|(foot, _)| is_busy(foot))
}
