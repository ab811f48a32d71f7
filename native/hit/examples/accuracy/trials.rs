//! The conditions under which misses are measured. The tests hold the runtime to the same ones.

use rigforge_hit::measure::{Measured, Method, Partner, Staging, Trial, measure};
use rigforge_hit::profile::StrikerKind;
use rigforge_hit::{Profile, Settings};
use rigforge_rig::{Body, Progress, Result, Rig};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Condition {
    /// Still targets, and an attacker who only attacks.
    Standing,
    /// Targets cross at 10 m/s in random directions.
    CrossingTargets,
    /// Running at 6 m/s, turning 360° a second, with 30% of a run blended in.
    Turning { hides_run: bool },
    /// Running at 6 m/s, the attack on an upper-body mask over a run.
    Masked { hides_run: bool },
}

impl Condition {
    /// The curve's and the runtime's rows, frame rate by frame rate.
    pub(crate) fn measure(
        self,
        rig: &Rig,
        profile: &Profile,
        targets_per_window: usize,
    ) -> Result<Vec<[Measured; 2]>> {
        let is_run =
            |name: &str| ["run", "jog"].iter().any(|word| name.to_lowercase().starts_with(word));
        let clip = rig
            .clips
            .iter()
            .position(|clip| is_run(&clip.name))
            .ok_or_else(|| rig.unknown_clip("run*"))?;
        let mut trial = Trial { targets_per_window, ..Trial::standard(&Settings::default()) };
        let mut profile = profile.clone();
        let running = |partner, hides_partner| Staging {
            speed_mps: 6.0,
            turn_deg_per_s: 0.0,
            partner: Some(partner),
            hides_partner,
        };
        match self {
            Self::Standing => {}
            Self::CrossingTargets => (trial.target_speed_mps, trial.frame_rates) = (10.0, vec![30]),
            Self::Turning { hides_run } => {
                trial.frame_rates = vec![15, 30];
                trial.staging = Staging {
                    turn_deg_per_s: 360.0,
                    ..running(Partner::Blended { clip, weight: 0.3 }, hides_run)
                };
            }
            Self::Masked { hides_run } => {
                trial.frame_rates = vec![30];
                trial.staging = running(Partner::Below { clip, mask: upper_body(rig) }, hides_run);
                // The mask leaves the legs to the run, so there are no kicks.
                for clip in &mut profile.clips {
                    clip.windows.retain(|window| {
                        profile.strikers[window.striker].kind != StrikerKind::Foot
                    });
                }
            }
        }
        let rows = measure(rig, &profile, &trial, &Progress::default())?;
        let of = |method: Method| rows.iter().filter(move |row| row.method == method).cloned();
        Ok(of(Method::Curve).zip(of(Method::Rigforge)).map(Into::into).collect())
    }
}

/// The first bone above the hips on the way to the arms, and all below it.
fn upper_body(rig: &Rig) -> Vec<u32> {
    let (body, skeleton) = (Body::of(rig), &rig.skeleton);
    let towards_hips = body.arms.iter().take(1).flat_map(|arm| skeleton.lineage(arm.end()));
    let spine = towards_hips.take_while(|&bone| bone != body.hips).last().unwrap_or(body.hips);
    (0..skeleton.bones.len())
        .filter(|&bone| skeleton.is_under(bone, spine))
        .map(|bone| bone as u32)
        .collect()
}
