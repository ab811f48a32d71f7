//! Small passports, and simulations that stray from them in a known way.

use glam::{Quat, Vec3, vec3};
use rigforge_phys::compare::{Comparison, Gravity, Span, Yardstick};
use rigforge_phys::passport::{
    Body, BodyType, Constraint, ConstraintType, End, Object, Passport, Placement, Track,
};
use rigforge_plan::{Outcome, Plan, Pose, Run};

/// Four seconds at 24 a second, and the start.
const FRAMES: usize = 97;

/// Cubes of one metre. Blender repeats itself exactly unless a test changes `tilted`.
pub(crate) struct Scene(pub(crate) Passport);

impl Scene {
    pub(crate) fn new() -> Self {
        let mut passport = Passport::default();
        passport.recording.frames = FRAMES;
        passport.recording.gravity = passport.world.gravity;
        passport.tilted = Some(passport.recording.clone());
        Self(passport)
    }

    pub(crate) fn moving(&mut self, name: &str, path: impl Fn(f32) -> Vec3) -> usize {
        let passport = &mut self.0;
        let track = track(path);
        passport.bodies.push(Body { name: name.into(), placement: track.at(0), ..Body::default() });
        passport.model.objects.push(Object { name: name.into(), ..Object::default() });
        passport.tilted.as_mut().unwrap().tracks.push(track.clone());
        passport.recording.tracks.push(track);
        passport.bodies.len() - 1
    }

    pub(crate) fn passive(&mut self, name: &str, at: Vec3) -> usize {
        let body = self.moving(name, |_| at);
        self.0.bodies[body].kind = BodyType::Passive;
        body
    }

    pub(crate) fn join(&mut self, kind: ConstraintType, bodies: [usize; 2]) -> &mut Constraint {
        let [first, second] = bodies.map(|body| End {
            name: self.0.bodies[body].name.clone(),
            body: Some(body),
            in_world: true,
        });
        self.0.constraints.push(Constraint {
            name: format!("{}-{}", first.name, second.name),
            kind,
            object1: Some(first),
            object2: Some(second),
            ..Constraint::default()
        });
        self.0.constraints.last_mut().unwrap()
    }

    /// With a joint for each constraint.
    pub(crate) fn plan(&self) -> Plan {
        let mut plan = Plan {
            bodies: vec![Default::default(); self.0.bodies.len()],
            joints: vec![Default::default(); self.0.constraints.len()],
            ..Plan::default()
        };
        plan.world.fixed_timestep_s = self.0.world.step_s();
        plan
    }

    /// The recording, after `stray` has had each body on each frame. No joint breaks.
    pub(crate) fn outcome(&self, run: &Run, stray: impl Fn(usize, usize, &mut Pose)) -> Outcome {
        let poses = (0..=run.frames).flat_map(|frame| {
            let stray = &stray;
            self.0.recording.tracks.iter().enumerate().map(move |(body, track)| {
                let mut pose = self.0.space().pose(track.at(frame));
                stray(body, frame, &mut pose);
                pose
            })
        });
        Outcome { poses: poses.collect(), broke_in_step: vec![None; run.plan.joints.len()] }
    }

    pub(crate) fn judge(&self, stray: impl Fn(usize, usize, &mut Pose)) -> Comparison {
        self.judge_break(None, stray)
    }

    /// The first constraint breaks in the middle of this frame.
    pub(crate) fn judge_break(
        &self,
        frame: Option<usize>,
        stray: impl Fn(usize, usize, &mut Pose),
    ) -> Comparison {
        self.0.validate().unwrap();
        let yardstick = Yardstick::new(&self.0);
        let run = yardstick.run(&self.plan(), Gravity::AsSet, Span::Whole);
        let mut outcome = self.outcome(&run, stray);
        if let Some(frame) = frame {
            outcome.broke_in_step[0] = Some(frame * 10 - 5);
        }
        yardstick.compare(Gravity::AsSet, &run, &Vec::from_iter(0..run.plan.joints.len()), &outcome)
    }

    /// Of a moving body, on a frame.
    pub(crate) fn limit_mm(&self, name: &str, frame: usize) -> f32 {
        let bodies = self.judge(exact).bodies;
        bodies.iter().find(|body| body.name == name).unwrap().course.limit_mm[frame]
    }
}

/// `path` takes the frame.
pub(crate) fn track(path: impl Fn(f32) -> Vec3) -> Track {
    let placement = |frame| Placement { location: path(frame as f32), rotation: Quat::IDENTITY };
    Track((0..FRAMES).map(placement).collect())
}

pub(crate) fn exact(_: usize, _: usize, _: &mut Pose) {}

/// One body is off by so much on one frame.
pub(crate) fn off(which: usize, when: usize, mm: f32) -> impl Fn(usize, usize, &mut Pose) {
    move |body, frame, pose| {
        if (body, frame) == (which, when) {
            pose.position += vec3(0.0, mm / 1000.0, 0.0);
        }
    }
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}
