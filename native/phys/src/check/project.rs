//! Where a project's physics settings differ from those that the check ran under.

use std::fmt::Debug;

use rigforge_plan::{Friction, World};
use rigforge_rig::Diagnostic;

/// Unity stores the time step as a fraction, so equal settings may differ by this share.
const ALIKE: f32 = 1e-3;

/// One note, which lists each setting under Unity's name for it. None if they all agree.
pub fn project_notes(project: &World, needed: &World) -> Vec<Diagnostic> {
    let number = |name: &str, of: fn(&World) -> f32| {
        let (is, needs) = (of(project), of(needed));
        ((is - needs).abs() > ALIKE * needs.abs()).then(|| difference(name, is, needs))
    };
    let count = |name: &str, of: fn(&World) -> u32| {
        (of(project) != of(needed)).then(|| difference(name, of(project), of(needed)))
    };
    let choice = |name: &str, of: fn(&World) -> &'static str| {
        (of(project) != of(needed))
            .then(|| format!("{name} from {} to {}", of(project), of(needed)))
    };
    let gravity_differs =
        project.gravity.distance(needed.gravity) > ALIKE * needed.gravity.length();
    // Adding zero takes the sign off a negative one.
    let gravities = [project, needed].map(|world| (world.gravity + 0.0).to_array());
    let differences = [
        number("Fixed Timestep", |world| world.fixed_timestep_s),
        count("Default Solver Iterations", |world| world.solver_iterations),
        count("Default Solver Velocity Iterations", |world| world.solver_velocity_iterations),
        number("Default Contact Offset", |world| world.contact_offset),
        number("Bounce Threshold", |world| world.bounce_threshold),
        number("Sleep Threshold", |world| world.sleep_threshold),
        number("Default Max Angular Speed", |world| world.max_angular_speed),
        number("Default Max Depenetration Velocity", |world| world.max_depenetration_velocity),
        choice("Friction Type", |world| match world.friction {
            Friction::Patch | Friction::ImprovedPatch => "Patch",
            Friction::OneDirectional => "One Directional",
            Friction::TwoDirectional => "Two Directional",
        }),
        // Under another Friction Type, a world does not tell.
        (project.friction == Friction::Patch && needed.friction == Friction::ImprovedPatch)
            .then(|| "Improved Patch Friction from off to on, or friction acts twice".to_owned()),
        gravity_differs.then(|| difference("Gravity", gravities[0], gravities[1])),
    ];
    let differences = Vec::from_iter(differences.into_iter().flatten()).join("; ");
    Vec::from_iter((!differences.is_empty()).then(|| {
        Diagnostic::new(
            "project-differs",
            format!("The motion in Play mode differs unless the project is changed: {differences}"),
            "Use Match Project Physics to Blender",
        )
    }))
}

fn difference(name: &str, is: impl Debug, needs: impl Debug) -> String {
    format!("{name} from {is:?} to {needs:?}")
}
