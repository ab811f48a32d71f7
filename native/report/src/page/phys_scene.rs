//! Blender's bodies and the simulated ones, moving through each other.

use glam::{Affine3A, Vec3};
use rigforge_phys::compare::Comparison;
use rigforge_phys::passport::Passport;
use rigforge_plan::{Plan, Pose, to_unity};

use super::document::Ink;
use super::phys::{error_plot, worst_first};
use super::scene::{self, Scene, Shape, Take, Trail};

/// Bodies times frames in a take, at 32 bytes each. Past it, frames are skipped.
const MOST_POSES: usize = 30_000;

/// A body of the plan, as one engine moves it.
struct Actor {
    body: usize,
    layer: &'static str,
    ink: Ink,
    /// Of its trail, in pixels. Scenery has none.
    width: Option<f32>,
    /// For each frame, in Unity's space.
    poses: Vec<Pose>,
}

/// `simulated` has the engine's name, and what it did.
pub(super) fn scene(
    passport: &Passport,
    plan: &Plan,
    simulated: Option<(&'static str, &Comparison)>,
) -> Scene {
    let comparison = simulated.map(|(_, comparison)| comparison);
    let actors = Vec::from_iter(recorded(passport).chain(simulated.into_iter().flat_map(played)));
    let shapes = actors.iter().enumerate().flat_map(|(carrier, actor)| {
        plan.bodies[actor.body].colliders.iter().map(move |collider| {
            let (layer, ink, origin) = (actor.layer, actor.ink, Pose::default());
            let mut shape = Shape::of_collider(carrier, layer, ink, origin, collider, &plan.meshes);
            shape.is_backdrop = actor.width.is_none();
            shape
        })
    });

    let (fps, last_frame) = (passport.world.fps, passport.recording.frames - 1);
    let first_second = (fps.round() as usize).min(last_frame);
    let mut spans = vec![("The first second", first_second)];
    spans.extend((last_frame > first_second).then_some(("The whole recording", last_frame)));
    let takes = spans.into_iter().map(|(name, frames)| {
        let worst = comparison.and_then(|it| worst_first(it).first().copied());
        let worst = worst.filter(|body| frames < body.course.error_mm.len());
        Take {
            name: name.to_owned(),
            facts: facts(passport, frames, comparison),
            plot: worst.map(|body| error_plot(body, fps, frames, 260)),
            ..take(&actors, frames, fps)
        }
    });
    let (shapes, takes) = (shapes.collect(), takes.collect());
    Scene { skin: Vec::new(), shapes, ahead: Vec3::Z, floor_m: 0.0, takes }
}

fn facts(
    passport: &Passport,
    last_frame: usize,
    comparison: Option<&Comparison>,
) -> Vec<(&'static str, String)> {
    let moving = || recorded(passport).filter(|actor| actor.width.is_some());
    let travels_m = moving().flat_map(|Actor { poses, .. }| {
        (0..=last_frame).map(move |frame| poses[frame].position.distance(poses[0].position))
    });
    let mut facts = vec![
        ("Moving", moving().count().to_string()),
        ("Farthest move", format!("{:.2} m", travels_m.fold(0.0, f32::max))),
    ];
    facts.extend(comparison.map(|comparison| {
        let courses = comparison.bodies.iter().map(|body| &body.course.error_mm);
        let errors_mm = courses.flat_map(|course| course.iter().take(last_frame + 1));
        ("Worst error", format!("{:.1} mm", errors_mm.copied().fold(0.0, f32::max)))
    }));
    facts
}

fn recorded(passport: &Passport) -> impl Iterator<Item = Actor> {
    let (recording, space) = (&passport.recording, passport.space());
    passport.bodies.iter().zip(&recording.tracks).enumerate().map(move |(body, (source, track))| {
        let poses = (0..recording.frames).map(|frame| space.pose(track.at(frame))).collect();
        let (layer, ink, width) = match source.is_dynamic() {
            true => ("Blender", Ink::Orange, Some(7.0)),
            false => ("Still or keyed", Ink::Grey, None),
        };
        Actor { body, layer, ink, width, poses }
    })
}

fn played<'a>(
    (layer, comparison): (&'static str, &'a Comparison),
) -> impl Iterator<Item = Actor> + 'a {
    comparison.bodies.iter().map(move |result| {
        let poses = result.course.simulated.clone();
        Actor { body: result.body, layer, ink: Ink::Blue, width: Some(2.0), poses }
    })
}

fn take(actors: &[Actor], last_frame: usize, fps: f32) -> Take {
    let step = (actors.len() * last_frame).div_ceil(MOST_POSES).max(1);
    let frames = Vec::from_iter((0..last_frame).step_by(step).chain([last_frame]));
    let poses = frames.iter().flat_map(|&frame| actors.iter().map(move |it| it.matrix(frame)));
    let trails = actors.iter().enumerate().filter_map(|(carrier, actor)| {
        let &Actor { layer, ink, width, .. } = actor;
        Some(Trail { carrier, point: Vec3::ZERO, layer, ink, width: width? })
    });
    Take {
        times_s: frames.iter().map(|&frame| frame as f32 / fps).collect(),
        poses: scene::poses(poses),
        opens_at_s: (last_frame as f32 / fps).min(1.0),
        trails: trails.collect(),
        ..Take::default()
    }
}

impl Actor {
    /// In model space. A body that has blown up stays where it last was.
    fn matrix(&self, frame: usize) -> Affine3A {
        let pose = self.poses.iter().take(frame + 1).rfind(|pose| pose.is_valid());
        let Pose { position, rotation } = pose.copied().unwrap_or_default();
        let mirror = Affine3A::from_scale(to_unity(Vec3::ONE));
        mirror * Affine3A::from_rotation_translation(rotation, position) * mirror
    }
}
