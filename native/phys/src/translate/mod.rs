//! From a passport to a plan: only values that a prefab or a project setting saves.
//!
//! The rules read Blender's settings and never its recording. `docs/phys.md` lists them.

mod body;
mod collider;
mod freedom;
mod hull;
mod joint;
mod lathe;
mod layers;
mod rules;
mod solid;
mod surface;
mod track;

use rigforge_plan::{Plan, Solver, World};
use rigforge_rig::{Diagnostic, Result};

use crate::passport::Passport;
use collider::Workshop;
pub use rules::Rules;

/// What the user chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// The project's, for which springs are set.
    pub solver: Solver,
    /// Whether a moving Mesh shape becomes several convex colliders instead of its hull.
    pub decompose: bool,
    /// Others than the default serve only to measure it against.
    pub rules: Rules,
}

/// A plan, and how it came from its passport.
#[derive(Clone, Debug, PartialEq)]
pub struct Translation {
    /// Its bodies are the passport's, in order.
    pub plan: Plan,
    /// For each joint, its constraint in the passport. One constraint may make several.
    pub constraint_of_joint: Vec<usize>,
    /// Where Unity gets less than Blender has.
    pub notes: Vec<Diagnostic>,
}

/// Translates a valid passport. What the review would refuse becomes the nearest thing in Unity.
pub fn translate(passport: &Passport, options: Options) -> Result<Translation> {
    let mut plan = Plan { world: world(passport, options), ..Plan::default() };
    let mut workshop = Workshop::new(passport, options);
    for (index, source) in passport.bodies.iter().enumerate() {
        let (colliders, inertia) = workshop.shape(source);
        let made = body::body(source, colliders, inertia, passport, &plan.world, options.rules);
        plan.bodies.push(made);
        plan.tracks.extend(track::track(index, passport, options.rules));
    }
    let mut notes;
    (plan.meshes, notes) = workshop.finish();
    if passport.world.solver_iterations > World::MOST_ITERATIONS {
        let cause = format!("Unity takes at most {} solver iterations", World::MOST_ITERATIONS);
        let cure = "Use fewer in Blender, and more substeps";
        notes.push(Diagnostic::new("phys-iterations-capped", cause, cure));
    }
    plan.layers = layers::layers(&passport.bodies)?;

    let mut constraint_of_joint = Vec::new();
    for (index, constraint) in passport.constraints.iter().enumerate() {
        let joints = joint::joints(constraint, passport, &plan, options.rules, &mut notes);
        constraint_of_joint.extend(joints.iter().map(|_| index));
        plan.joints.extend(joints);
    }
    body::grip_on_tilting_bodies(&mut plan, options.rules.tilting_grip);
    match plan.fault() {
        Some(fault) => Err(Diagnostic::new(
            "phys-out-of-range",
            fault,
            "Bring its size, mass and settings in Blender nearer to everyday values",
        )),
        None => Ok(Translation { plan, constraint_of_joint, notes }),
    }
}

fn world(passport: &Passport, Options { solver, rules, .. }: Options) -> World {
    let step_s = passport.world.step_s();
    World {
        gravity: passport.space().point(passport.world.acting_gravity()),
        fixed_timestep_s: step_s,
        solver,
        solver_iterations: passport.world.solver_iterations.min(World::MOST_ITERATIONS),
        solver_velocity_iterations: match solver {
            Solver::Pgs => rules.velocity_iterations,
            Solver::Tgs => 1,
        },
        contact_offset: rules.contact_offset_m,
        bounce_threshold: rules.bounce_threshold_mps,
        sleep_threshold: 0.0,
        // Bullet's own cap is a quarter turn in a step.
        max_angular_speed: std::f32::consts::FRAC_PI_2 / step_s,
        friction: rules.friction,
        ..World::default()
    }
}
