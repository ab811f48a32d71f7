//! Whether the powered ragdoll gives way to a blow, and finds back to its animation.

use rigforge_plan::{Guide, Muscle, Pose, Push, Trial};
use rigforge_rig::{Diagnostic, Result};
use serde::Serialize;

use super::Subject;
use crate::limits::angle_between;
use crate::runtime::HARD_BLOW_MPS;
use crate::{Tone, frames};

const BLOW_AT_S: f32 = 0.5;
const RECOVERY_S: f32 = 1.0;
/// How long it is watched after that, so that swinging through the pose does not count.
const WATCHED_S: f32 = 0.3;
const LEAST_GIVE_DEG: f32 = 10.0;
const RECOVERED_DEG: f32 = 5.0;

/// The blow's result. Angles are between a body and where the animation has it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Flinch {
    /// The clip that played: the calmest that moves. `None` is the bind pose.
    pub clip: Option<String>,
    /// The chest's largest angle after the blow.
    pub give_deg: f32,
    /// Any body's largest angle from 1 s after the blow on. 180 if the simulation gave NaN.
    pub left_deg: f32,
}

pub(super) fn trial(subject: &Subject) -> Result<Trial> {
    let (profile, ragdoll) = (&subject.profile, &subject.ragdoll);
    let animation = animation(subject, calmest_clip(subject)?)?;
    let blow = subject.steps(BLOW_AT_S);
    let mut tones = vec![Tone::default(); profile.plan.joints.len()];
    let mut velocities = vec![Default::default(); profile.parts.len()];
    ragdoll.velocities(&animation[0], &animation[1], subject.step_s(), &mut velocities)?;
    let (mut guides, mut before) = (Vec::new(), velocities.clone());
    for (step, poses) in animation.windows(2).enumerate() {
        if step == blow {
            ragdoll.shock(profile.chest, &mut tones)?;
        }
        let mut muscles = vec![Muscle::default(); tones.len()];
        ragdoll.muscles(&poses[0], &poses[1], subject.step_s(), &mut tones, &mut muscles)?;
        let mut now = before.clone();
        ragdoll.velocities(&poses[0], &poses[1], subject.step_s(), &mut now)?;
        let boost = |body| ragdoll.boost(body, [before[body], now[body]], subject.step_s(), &tones);
        let boosts = (0..now.len()).map(boost).collect();
        guides.push(Guide { root: poses[1][0], muscles, boosts });
        before = now;
    }

    // From the front, unless that is along the spine, as on a quadruped: then from the side.
    let point = profile.plan.bodies[profile.chest].rigidbody.center_of_mass;
    let (bind, struck) = (profile.parts[profile.chest].bind, animation[blow][profile.chest]);
    let spine = (bind.rotation * point).normalize_or_zero();
    let is_along = spine.dot(profile.ahead).abs() > spine.y.abs();
    let way = if is_along { glam::Vec3::Y.cross(profile.ahead) } else { -profile.ahead };
    let impulse =
        struck.rotation * bind.rotation.conjugate() * way * HARD_BLOW_MPS * ragdoll.mass_kg;
    Ok(Trial {
        start: animation[0].clone(),
        velocities,
        steps: guides.len(),
        weightless: true,
        floor_y: None,
        ignored_pairs: ragdoll.overlapping_pairs(animation.iter().map(Vec::as_slice)),
        push: Some(Push { step: blow, body: profile.chest, point, impulse }),
        guides,
    })
}

impl Flinch {
    pub(super) fn judge(subject: &Subject, steps: Option<&[&[Pose]]>) -> Result<Self> {
        let played = calmest_clip(subject)?;
        let clip = played.map(|clip| subject.rig.clips[clip].name.clone());
        let Some(steps) = steps else { return Ok(Self { clip, give_deg: 0.0, left_deg: 180.0 }) };
        let animation = animation(subject, played)?;
        let widest_deg = |from_step: usize, bodies: std::ops::Range<usize>| {
            let off =
                steps.iter().zip(&animation[1..]).skip(from_step).flat_map(|(real, wanted)| {
                    bodies
                        .clone()
                        .map(|body| angle_between(real[body].rotation, wanted[body].rotation))
                });
            off.fold(0.0, f32::max).to_degrees()
        };
        let (blow, chest) = (subject.steps(BLOW_AT_S), subject.profile.chest);
        Ok(Self {
            clip,
            give_deg: widest_deg(blow, chest..chest + 1),
            left_deg: widest_deg(blow + subject.steps(RECOVERY_S) - 1, 0..animation[0].len()),
        })
    }

    pub(super) fn shortfall(&self) -> Option<Diagnostic> {
        (self.give_deg < LEAST_GIVE_DEG || self.left_deg > RECOVERED_DEG).then(|| {
            Diagnostic::new(
                "flinch-unsound",
                format!(
                    "Powered, the chest gave {:.1}° to a blow ({LEAST_GIVE_DEG}° wanted), and \
                     the body was {:.1}° off its animation after {RECOVERY_S} s \
                     ({RECOVERED_DEG}° allowed)",
                    self.give_deg, self.left_deg
                ),
                "The limp ragdoll is not affected. Check the model's size, or add a calm clip",
            )
        })
    }
}

/// The pose at the start and after each step. A short clip plays to and fro.
fn animation(subject: &Subject, clip: Option<usize>) -> Result<Vec<Vec<Pose>>> {
    let pose_at = |step: usize| {
        let Some(clip) = clip else { return Ok(subject.profile.bind_pose()) };
        let duration_s = subject.rig.clips[clip].duration_s;
        let lap_s = (step as f32 * subject.step_s()) % (2.0 * duration_s);
        subject.closed_pose(clip, duration_s - (lap_s - duration_s).abs())
    };
    (0..=subject.steps(BLOW_AT_S + RECOVERY_S + WATCHED_S)).map(pose_at).collect()
}

/// Of the clips that last a second and move, the one whose fastest body turns slowest.
fn calmest_clip(subject: &Subject) -> Result<Option<usize>> {
    const MOVES_RAD_PER_S: f32 = 0.05;
    let mut calmest = None;
    for (index, clip) in subject.rig.clips.iter().enumerate().filter(|(_, c)| c.duration_s >= 1.0) {
        let poses =
            frames::times_s(clip).into_iter().map(|time_s| subject.closed_pose(index, time_s));
        let poses: Vec<Vec<Pose>> = poses.collect::<Result<_>>()?;
        let turns = poses.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let turns = turns.map(|(a, b)| angle_between(a.rotation, b.rotation));
        let speed = turns.fold(0.0, f32::max) * clip.frame_rate;
        if speed > MOVES_RAD_PER_S && calmest.is_none_or(|(_, least)| speed < least) {
            calmest = Some((index, speed));
        }
    }
    Ok(calmest.map(|(index, _)| index))
}
