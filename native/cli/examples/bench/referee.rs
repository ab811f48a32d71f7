//! Settles the hits that only PhysX finds, by dense sampling of both characters with parry.

use parry3d::math::Pose;
use rigforge_hit::Profile;
use rigforge_rig::Capsule;

use crate::crowd::Crowd;

const SAMPLES_PER_FRAME: usize = 16;

/// The smallest gap between the striker and the target's hurtboxes in the swing that `began`.
pub(crate) fn nearest_m(
    crowd: &Crowd,
    profile: &Profile,
    (attacker, began, target): (usize, isize, usize),
) -> f32 {
    let mut nearest_m = f32::MAX;
    for frame in began as usize.. {
        let Some((striker, _)) = crowd.swing(attacker, frame) else { break };
        let striker = &profile.strikers[striker];
        for early in (0..=SAMPLES_PER_FRAME).map(|sample| sample as f32 / SAMPLES_PER_FRAME as f32)
        {
            let [own, other] =
                [attacker, target].map(|member| crowd.true_pose(member, frame, early));
            for blade in
                striker.capsules.iter().map(|capsule| capsule.transformed(&own[striker.bone]))
            {
                let parts = profile
                    .hurtboxes
                    .iter()
                    .map(|part| part.capsule.transformed(&other[part.bone]));
                nearest_m = parts.map(|part| gap_m(&blade, &part)).fold(nearest_m, f32::min);
            }
        }
    }
    nearest_m
}

fn gap_m(a: &Capsule, b: &Capsule) -> f32 {
    let axis = |capsule: &Capsule| parry3d::shape::Segment::new(capsule.a, capsule.b);
    let between = parry3d::query::distance(&Pose::IDENTITY, &axis(a), &Pose::IDENTITY, &axis(b));
    between.expect("parry measures between segments").distance - a.radius - b.radius
}
