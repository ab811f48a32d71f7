//! Proving a ragdoll on a simulator: [`Check::ask`] for a trial, play it, [`Check::tell`] what
//! happened. It is judged from the bodies' poses alone, so Unity and PhysX are judged alike.

mod falls;
mod flinch;
mod held;

use rigforge_plan::{Pose, Trial};
use rigforge_rig::{Diagnostic, Progress, Result, Rig};
use serde::Serialize;

pub use falls::Falls;
pub use flinch::Flinch;
pub use held::{Held, Slip};

use crate::runtime::expect_count;
use crate::{Profile, Ragdoll, frames};

/// What the trials showed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Verdict {
    /// Every frame of every clip, let go without gravity.
    #[serde(flatten)]
    pub held: Held,
    /// From the bind pose onto a floor.
    #[serde(flatten)]
    pub falls: Falls,
    /// A blow on the powered ragdoll. `None` if it has no chest apart from its hips.
    pub powered: Option<Flinch>,
}

impl Verdict {
    /// One message for each way in which the ragdoll fell short. None means that it passed.
    pub fn shortfalls(&self) -> Vec<Diagnostic> {
        let powered = self.powered.as_ref().and_then(Flinch::shortfall);
        [self.held.shortfall(), self.falls.shortfall(), powered].into_iter().flatten().collect()
    }
}

#[derive(Clone, Debug)]
enum Task {
    Hold { clip: usize, time_s: f32 },
    Fall(usize),
    Flinch,
}

/// A check under way.
#[derive(Clone, Debug)]
pub struct Check {
    subject: Subject,
    /// The last is next.
    tasks: Vec<Task>,
    asked: Option<Trial>,
    verdict: Verdict,
}

/// What is checked.
#[derive(Clone, Debug)]
struct Subject {
    /// Without its meshes.
    rig: Rig,
    profile: Profile,
    ragdoll: Ragdoll,
}

impl Subject {
    fn steps(&self, duration_s: f32) -> usize {
        ((duration_s / self.step_s()).round() as usize).max(1)
    }

    fn step_s(&self) -> f32 {
        self.profile.plan.world.fixed_timestep_s
    }

    /// A frame of a clip as the component would go limp in it.
    fn closed_pose(&self, clip: usize, time_s: f32) -> Result<Vec<Pose>> {
        let (rig, parts) = (&self.rig, &self.profile.parts);
        let mut pose = frames::body_poses(rig, parts, &rig.clips[clip], time_s);
        self.ragdoll.close_joints(&mut pose)?;
        Ok(pose)
    }
}

impl Check {
    /// Plans every frame of the rig's clips, whichever of them the profile was baked from, six
    /// falls, and a blow on the powered ragdoll.
    pub fn new(rig: &Rig, profile: &Profile) -> Result<Self> {
        profile.validate(&rig.skeleton)?;
        let holds = rig.clips.iter().enumerate().flat_map(|(index, clip)| {
            frames::times_s(clip).into_iter().map(move |time_s| Task::Hold { clip: index, time_s })
        });
        let falls = (0..falls::COUNT).map(Task::Fall);
        let mut tasks: Vec<Task> =
            holds.chain(falls).chain((profile.chest != 0).then_some(Task::Flinch)).collect();
        tasks.reverse();
        let (name, skeleton, clips) = (rig.name.clone(), rig.skeleton.clone(), rig.clips.clone());
        let subject = Subject {
            rig: Rig { name, skeleton, clips, meshes: Vec::new() },
            profile: profile.clone(),
            ragdoll: Ragdoll::new(profile)?,
        };
        Ok(Self { subject, tasks, asked: None, verdict: Verdict::default() })
    }

    /// How many trials have not been answered.
    pub fn remaining(&self) -> usize {
        self.tasks.len()
    }

    /// The trial to play on the profile's plan: the same until it is answered, `None` at the end.
    pub fn ask(&mut self) -> Result<Option<&Trial>> {
        if self.asked.is_none() {
            self.asked = match self.tasks.last() {
                Some(&Task::Hold { clip, time_s }) => {
                    Some(held::trial(&self.subject, clip, time_s)?)
                }
                Some(&Task::Fall(index)) => Some(falls::trial(&self.subject, index)),
                Some(Task::Flinch) => Some(flinch::trial(&self.subject)?),
                None => None,
            };
        }
        Ok(self.asked.as_ref())
    }

    /// Takes every body's pose after each step of the trial. NaN is an answer, and fails it.
    pub fn tell(&mut self, poses: &[Pose]) -> Result<()> {
        let (Some(trial), Some(task)) = (&self.asked, self.tasks.last()) else {
            let cause = "The ragdoll check was told the result of a trial that it did not ask for";
            return Err(Diagnostic::new("invalid-argument", cause, "Ask first"));
        };
        expect_count("poses", poses.len(), trial.steps * trial.start.len())?;
        let steps: Vec<&[Pose]> = poses.chunks(trial.start.len()).collect();
        let steps = poses.iter().all(Pose::is_valid).then_some(&steps[..]);
        let Self { subject, verdict, .. } = self;
        match *task {
            Task::Hold { clip, time_s } => verdict.held.add(subject, clip, time_s, trial, steps)?,
            Task::Fall(_) => verdict.falls.add(subject, trial, steps),
            Task::Flinch => verdict.powered = Some(Flinch::judge(subject, steps)?),
        }
        self.tasks.pop();
        self.asked = None;
        Ok(())
    }

    /// Of the trials that were answered so far.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Asks and tells to the end, for a simulator that Rust can call.
    pub fn run(
        mut self,
        mut simulate: impl FnMut(&Trial) -> Vec<Pose>,
        progress: &Progress,
    ) -> Result<Verdict> {
        progress.begin("Checking the ragdoll", self.remaining());
        while let Some(trial) = self.ask()? {
            let poses = simulate(trial);
            self.tell(&poses)?;
            progress.advance()?;
        }
        Ok(self.verdict)
    }
}
