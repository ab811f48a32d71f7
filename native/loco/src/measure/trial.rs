//! Measuring slide and drift by ask-and-tell, so that anything may play the blend.

use glam::{Affine3A, Vec2};
use rigforge_rig::Result;

use super::soles::Sole;
use super::walk::{Course, Walk};
use super::{Measured, between_the_nodes, figures};
use crate::map::{SAMPLES, check_answer, misuse};
use crate::profile::{BONES_PER_LEG, Profile};
use crate::runtime::Pose;

/// Which blend a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tree {
    /// The profile's.
    Strides,
    /// The whole clips that strides were cut from, with the standing clip in the middle.
    Takes,
}

/// What to play next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    /// The blend.
    pub tree: Tree,
    /// To the right and ahead. A 1D tree takes their length.
    pub parameters: Vec2,
}

/// A measurement under way, driven as a [`Survey`](crate::map::Survey) is. It has no skin to go
/// by, so the profile's sole points stand for the feet.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// With its bones numbered as an answer has them.
    profile: Profile,
    soles: Vec<Sole>,
    velocities: Vec<Vec2>,
    with_takes: bool,
    walks: Vec<Walk>,
    answers: usize,
}

impl Trial {
    /// Starts on a validated profile. Without the takes, the figures "as they come" are zero.
    pub(crate) fn new(profile: &Profile, with_takes: bool) -> Self {
        let mut profile = Profile { pelvis: 0, ..profile.clone() };
        for (index, leg) in profile.legs.iter_mut().enumerate() {
            [leg.thigh, leg.shin, leg.foot, leg.toe] =
                std::array::from_fn(|bone| 1 + index * BONES_PER_LEG + bone);
        }
        let soles = profile.legs.iter().map(Sole::of_points).collect();
        let velocities = between_the_nodes(&profile);
        Self { profile, soles, velocities, with_takes, walks: Vec::new(), answers: 0 }
    }

    /// The questions that are answered, and the questions in all.
    pub(crate) fn progress(&self) -> (usize, usize) {
        (self.answers, self.velocities.len() * if self.with_takes { 2 } else { 1 })
    }

    /// All about the strides come first.
    pub(crate) fn ask(&self) -> Option<Question> {
        match self.answers.checked_sub(self.velocities.len()) {
            None => {
                let parameters = self.course().parameters(self.velocities[self.answers]).ok()?;
                Some(Question { tree: Tree::Strides, parameters })
            }
            Some(take) => {
                let &parameters = self.velocities.get(take).filter(|_| self.with_takes)?;
                Some(Question { tree: Tree::Takes, parameters })
            }
        }
    }

    /// Takes what [`Survey::tell`](crate::map::Survey::tell) does. After an error the question
    /// stands.
    pub(crate) fn tell(&mut self, duration_s: f32, poses: &[Pose]) -> Result<()> {
        let question = self.ask().ok_or_else(|| misuse("has no question left"))?;
        check_answer(&self.profile, duration_s, poses)?;
        let index = self.answers % self.velocities.len();
        let (asked, pose) = (self.velocities[index], |phase| pose_at(poses, phase));
        match question.tree {
            Tree::Strides => {
                let walk = self.course().walk(asked, duration_s, pose)?;
                self.walks.push(walk);
            }
            Tree::Takes => {
                let slides = self.course().as_they_come(asked, duration_s, pose);
                self.walks[index].as_they_come = slides;
            }
        }
        self.answers += 1;
        Ok(())
    }

    /// The figures.
    pub(crate) fn finish(self) -> Result<Measured> {
        let (done, all) = self.progress();
        if done < all {
            return Err(misuse("was finished with questions left"));
        }
        Ok(figures::sum_up(&self.profile, &self.walks))
    }

    fn course(&self) -> Course<'_> {
        let parents = vec![None; self.profile.bone_count()];
        Course { profile: &self.profile, parents, soles: &self.soles }
    }
}

/// The samples lie so close that a straight line between two matrices will do.
fn pose_at(poses: &[Pose], phase: f32) -> Vec<Affine3A> {
    let (bones, at) = (poses.len() / SAMPLES, phase * SAMPLES as f32);
    let sample = |sample: usize| &poses[sample % SAMPLES * bones..][..bones];
    let between = |(from, to): (&Pose, &Pose)| Pose {
        x_axis: from.x_axis.lerp(to.x_axis, at.fract()),
        y_axis: from.y_axis.lerp(to.y_axis, at.fract()),
        z_axis: from.z_axis.lerp(to.z_axis, at.fract()),
        position: from.position.lerp(to.position, at.fract()),
    };
    sample(at as usize).iter().zip(sample(at as usize + 1)).map(between).map(Into::into).collect()
}
