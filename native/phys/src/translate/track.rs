//! The keys of an animated body.

use rigforge_plan::{Key, Track};

use super::Rules;
use crate::passport::Passport;

/// `None` for a body that has no keys, or stays where it is.
pub(super) fn track(body: usize, passport: &Passport, rules: Rules) -> Option<Track> {
    let (source, world) = (&passport.bodies[body], &passport.world);
    let frames = &source.keys.as_ref().filter(|_| source.kinematic)?.0;
    // Bullet moves an animated body before it looks for contacts, and PhysX after.
    let lead = u32::from(rules.leading_keys && world.substeps_per_frame > 1) as usize;
    let mut keys: Vec<Key> = Vec::new();
    for (frame, &placement) in frames.iter().enumerate() {
        let is_held = frame > 0 && frames[frame - 1] == placement;
        if is_held && frames.get(frame + 1).is_none_or(|&next| next == placement) {
            continue;
        }
        let mut pose = passport.space().pose(placement);
        if keys.last().is_some_and(|last| last.pose.rotation.dot(pose.rotation) < 0.0) {
            pose.rotation = -pose.rotation;
        }
        let step = (frame * world.substeps_per_frame as usize).saturating_sub(lead);
        keys.push(Key { time_s: step as f32 * world.step_s(), pose });
    }
    (keys.len() > 1).then_some(Track { body, keys })
}
