//! Whether a clip whose name says nothing moves like an attack.
//!
//! Lengths are shares of the height, so that they hold for a dwarf and a giant alike.

use glam::{Affine3A, Vec3};
use rigforge_rig::percentile;

use super::study::Study;

/// The hips stay within 60° of upright, unlike in a roll or a fall.
const LEAST_UPRIGHTNESS: f32 = 0.5;
/// They rise and sink less than in a jump, and end as high as they began, unlike in a transition.
const MOST_RISE: f32 = 0.18;
const MOST_SETTLING: f32 = 0.025;
/// The blow gains this much way, and its hand or foot ends this far ahead of the hips.
const LEAST_ADVANCE: f32 = 0.27;
const LEAST_LEAD: f32 = 0.2;
/// A weapon need not lead with the hand if it is this many times faster than it mostly is.
const SUDDEN: f32 = 4.0;
/// Or else the hips turn this far, as in a spin.
const LEAST_SPIN_RAD: f32 = 5.0;

pub(super) fn looks_like_an_attack(study: &Study) -> bool {
    let (body, candidates) = (study.finder.body, study.finder.candidates);
    let Some(leader) = study.leader() else { return false };
    let Some(blow) = study.motions[leader].main_blow() else { return false };

    let heights = || study.hips.iter().map(|hips| hips.translation.y / body.height_m);
    let rise = heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min);
    let settling = heights().next().zip(heights().next_back()).map_or(0.0, |(a, b)| (a - b).abs());
    let on_hips = |direction: Vec3| {
        let local = body.stance[body.hips].inverse().transform_vector3(direction);
        move |hips: &Affine3A| hips.transform_vector3(local).normalize_or_zero()
    };
    let is_upright = study.hips.iter().map(on_hips(Vec3::Y)).all(|up| up.y > LEAST_UPRIGHTNESS);
    let headings: Vec<Vec3> = study.hips.iter().map(on_hips(body.ahead)).collect();
    let spin_rad = headings.windows(2).map(|pair| pair[0].cross(pair[1]).y).sum::<f32>().abs();

    let motions = || candidates.iter().zip(&study.motions);
    let leads = motions().filter(|(c, _)| c.limb == candidates[leader].limb && !c.is_held()).all(
        |(_, motion)| {
            let apex = &motion.moments[blow.apex];
            apex.tip.dot(apex.ahead) > LEAST_LEAD * body.height_m
        },
    );
    let usual_mps = percentile(&mut study.motions[leader].speeds_mps.clone(), 0.5);
    let is_sudden_cut = candidates[leader].is_held() && blow.top_speed_mps > SUDDEN * usual_mps;
    let strikes =
        (leads || is_sudden_cut) && !study.runs && blow.advance_m > LEAST_ADVANCE * body.height_m;
    // A raised foot is a kick at any pace.
    let is_fast = blow.top_speed_mps >= study.finder.settings.slowest_blow_mps || blow.is_kick;

    is_upright
        && rise < MOST_RISE
        && settling < MOST_SETTLING
        && is_fast
        && (strikes || spin_rad > LEAST_SPIN_RAD)
}
