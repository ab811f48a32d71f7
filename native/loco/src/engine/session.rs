//! All that an engine plays for one profile: the survey of its map, then the trial of that map.

use rigforge_rig::{Diagnostic, Result, Skeleton, Transform};

use super::Chains;
use crate::Profile;
use crate::map::{MeasuredOn, SAMPLES, Survey, misuse};
use crate::measure::{Measured, Question, Tree, Trial};

/// About the share of the questions that are the survey's.
const SURVEY_SHARE: f32 = 0.6;

/// Driven as a [`Survey`] is, with the local poses of [`Chains`].
#[derive(Clone, Debug)]
pub struct Session {
    profile: Profile,
    chains: Chains,
    stage: Stage,
    warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
enum Stage {
    Survey(Box<Survey>),
    Trial(Box<Trial>),
}

/// What a session found.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// With the map that was measured.
    pub profile: Profile,
    /// Slide and drift with that map.
    pub measured: Measured,
    /// Whether the clips were compared as they come. Those that travel are not.
    pub has_takes: bool,
    /// One for each stride that played at another speed than it was baked with.
    pub warnings: Vec<Diagnostic>,
}

impl Session {
    /// Starts on a validated profile.
    pub fn new(skeleton: &Skeleton, profile: &Profile) -> Self {
        Self {
            profile: profile.clone(),
            chains: Chains::new(skeleton, profile),
            stage: Stage::Survey(Survey::new(profile, MeasuredOn::Unity).into()),
            warnings: Vec::new(),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let share = |(done, all): (usize, usize)| done as f32 / all.max(1) as f32;
        match &self.stage {
            Stage::Survey(survey) => SURVEY_SHARE * share(survey.progress()),
            Stage::Trial(trial) => SURVEY_SHARE + (1.0 - SURVEY_SHARE) * share(trial.progress()),
        }
    }

    /// What to play next.
    pub fn ask(&self) -> Option<Question> {
        match &self.stage {
            Stage::Survey(survey) => {
                survey.ask().map(|parameters| Question { tree: Tree::Strides, parameters })
            }
            Stage::Trial(trial) => trial.ask(),
        }
    }

    /// Takes a cycle's length at a rate of 1, and [`SAMPLES`] times [`Chains::bones`].
    pub fn tell(&mut self, duration_s: f32, locals: &[Transform]) -> Result<()> {
        let bones = self.chains.bones().len();
        if locals.len() != SAMPLES * bones {
            let (told, expected) = (locals.len(), SAMPLES * bones);
            return Err(misuse(&format!("was told {told} poses, not {expected}")));
        }
        let (mut room, mut poses) = (Vec::new(), Vec::new());
        locals.chunks(bones).for_each(|sample| self.chains.read(sample, &mut room, &mut poses));
        match &mut self.stage {
            Stage::Trial(trial) => trial.tell(duration_s, &poses)?,
            Stage::Survey(survey) => {
                survey.tell(duration_s, &poses)?;
                if survey.ask().is_none() {
                    (self.profile.map, self.warnings) = survey.clone().finish()?;
                    self.stage = Stage::Trial(Trial::new(&self.profile, self.has_takes()).into());
                }
            }
        }
        Ok(())
    }

    /// Fails while questions are left.
    pub fn outcome(&self) -> Result<Outcome> {
        let Stage::Trial(trial) = &self.stage else {
            return Err(misuse("was finished with questions left, or saw no foot move"));
        };
        Ok(Outcome {
            profile: self.profile.clone(),
            measured: trial.clone().finish()?,
            has_takes: self.has_takes(),
            warnings: self.warnings.clone(),
        })
    }

    fn has_takes(&self) -> bool {
        !self.profile.strides.iter().any(|stride| stride.travels)
    }
}
