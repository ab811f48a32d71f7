//! The powered mode: drives that make the bodies follow an animation, and give way to a blow.
//!
//! The hips are kinematic and follow the animation. The other bodies have gravity off, since the
//! animation already shows its effect.

use glam::Quat;
use rigforge_plan::{Drive, Muscle, Plan, Pose, Velocity};
use rigforge_rig::Result;

use super::{Ragdoll, expect_count, invalid, per_second};
use crate::limits::rotation_vector;
use crate::profile::Part;

/// PhysX's slerp drive works on half angles and half axes, so it acts with a quarter of its values.
pub(crate) const SLERP_GAIN: f32 = 4.0;
/// A hard blow's impulse for each kilogram of the character: 40 N·s on 70 kg.
pub(crate) const HARD_BLOW_MPS: f32 = 40.0 / 70.0;
/// In radians. How far a shocked joint is meant to give to it.
const HARD_BLOW_GIVE: f32 = 0.5;
/// In rad/s. Of a joint at full strength, as a critically damped spring.
const FIRM_FREQUENCY: f32 = 40.0;
/// Of that frequency.
const FIRMEST_IN_SHOCK: f32 = 0.1;
/// A shock wears off in this time, and firmness comes back with this power of it.
const RECOVERY_S: f32 = 0.64;
const RECOVERY_CURVE: f32 = 12.0;
/// In radians. A target farther ahead could be reached the wrong way round.
const FARTHEST_LEAD: f32 = 1.0;

/// How firmly one joint follows the animation. Plain data, kept by the caller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// From 0, slack, to 1.
    pub strength: f32,
    /// From 0 to 1. A blow sets it to 1, and it wears off.
    pub shock: f32,
    /// From 0 to 1. The share of its firmness that the last blow left it.
    pub slackened_to: f32,
}

impl Default for Tone {
    fn default() -> Self {
        Self { strength: 1.0, shock: 0.0, slackened_to: 0.0 }
    }
}

impl Tone {
    fn is_valid(&self) -> bool {
        [self.strength, self.shock, self.slackened_to]
            .iter()
            .all(|share| (0.0..=1.0).contains(share))
    }
}

impl Ragdoll {
    /// Slackens the joints round a struck body, and from there to the hips. Apply the impulse too.
    pub fn shock(&self, body: usize, tones: &mut [Tone]) -> Result<()> {
        expect_count("tones", tones.len(), self.links.len())?;
        if body >= self.bodies.len() {
            let cure = format!("Pass an index below {}", self.bodies.len());
            return Err(invalid(format!("The ragdoll has no body {body}"), cure));
        }
        let slackened_to = self.slackness(body);
        for (child, link) in self.children() {
            if link.parent == body || self.chain(body).any(|b| b == child) {
                tones[child - 1] = Tone { shock: 1.0, slackened_to, ..tones[child - 1] };
            }
        }
        Ok(())
    }

    /// Each joint's drive for a step over which the animation goes from `before` to `after`.
    /// Wears the shocks off by that step.
    pub fn muscles(
        &self,
        before: &[Pose],
        after: &[Pose],
        step_s: f32,
        tones: &mut [Tone],
        muscles: &mut [Muscle],
    ) -> Result<()> {
        self.expect_pose(before)?;
        self.expect_pose(after)?;
        expect_count("tones", tones.len(), self.links.len())?;
        expect_count("muscles", muscles.len(), self.links.len())?;
        let rate = per_second(step_s)?;
        if let Some(tone) = tones.iter().find(|tone| !tone.is_valid()) {
            return Err(invalid(format!("A joint's tone is {tone:?}"), "Pass values from 0 to 1"));
        }
        for (((child, link), tone), muscle) in self.children().zip(tones).zip(muscles) {
            let recovered = libm::powf(1.0 - tone.shock, RECOVERY_CURVE);
            let firmness = tone.slackened_to + (1.0 - tone.slackened_to) * recovered;
            let frequency = FIRM_FREQUENCY * tone.strength * firmness;
            tone.shock = (tone.shock - step_s / RECOVERY_S).max(0.0);

            // A target that leads by damper / spring does the work of a target velocity, whose
            // sign under a slerp drive Unity does not document.
            let (from, to) = (link.turn(child, before), link.turn(child, after));
            let lead_s = 2.0 / frequency.max(1e-3);
            let lead = rotation_vector(from.conjugate() * to) * rate * lead_s;
            *muscle = Muscle {
                target_rotation: to * Quat::from_scaled_axis(lead.clamp_length_max(FARTHEST_LEAD)),
                drive: Drive {
                    position_spring: SLERP_GAIN * link.inertia * frequency * frequency,
                    position_damper: SLERP_GAIN * link.inertia * 2.0 * frequency,
                    ..Drive::default()
                },
            };
        }
        Ok(())
    }

    /// What to add to each body's velocities so that it keeps up with the animation by itself, and
    /// the drives are left only what a blow or a contact has added. Without it a fast clip outruns
    /// them, and a run throws a slackened chest about.
    ///
    /// `before` and `now` are the animation's velocities in the last step and in this one.
    pub(crate) fn boost(
        &self,
        body: usize,
        [before, now]: [Velocity; 2],
        step_s: f32,
        tones: &[Tone],
    ) -> Velocity {
        let strength = body.checked_sub(1).map_or(0.0, |joint| tones[joint].strength);
        let [linear, angular] = self.bodies[body].damping.map(|it| (1.0 - it * step_s).max(0.5));
        Velocity {
            linear: (now.linear / linear - before.linear) * strength,
            angular: (now.angular / angular - before.angular) * strength,
        }
    }

    /// A critically damped spring gives by its starting speed over e times its frequency, so a
    /// top-heavy character, which a blow sets off slowly, must go slacker to give as well.
    fn slackness(&self, struck: usize) -> f32 {
        let Some(joint) = struck.checked_sub(1) else { return FIRMEST_IN_SHOCK };
        let lever = self.bodies[struck].center_of_mass.length();
        let speed = HARD_BLOW_MPS * self.mass_kg * lever / self.links[joint].inertia;
        let frequency = speed / (std::f32::consts::E * HARD_BLOW_GIVE);
        // Joints in a row each give, and share the give out.
        (self.chain(struck).count() as f32 * frequency / FIRM_FREQUENCY).min(FIRMEST_IN_SHOCK)
    }

    /// `body` and those above it, but for the hips.
    fn chain(&self, body: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(body), |&body| self.parent(body)).take_while(|&body| body != 0)
    }
}

/// For each body, the inertia about its origin of itself and all that hangs from it, at bind.
pub(crate) fn limb_inertias(plan: &Plan, parts: &[Part]) -> Vec<f32> {
    let above = |&body: &usize| plan.joints[body.checked_sub(1)?].connected_body;
    let mut inertias = vec![0.0; parts.len()];
    for (index, body) in plan.bodies.iter().enumerate() {
        let masses = &body.rigidbody;
        let centre = parts[index].bind.transform_point(masses.center_of_mass);
        for carrier in std::iter::successors(Some(index), above) {
            let lever_squared = centre.distance_squared(parts[carrier].bind.position);
            inertias[carrier] += masses.inertia_tensor.max_element() + masses.mass * lever_squared;
        }
    }
    inertias
}
