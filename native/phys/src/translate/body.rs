//! A body's Rigidbody and material.

use std::collections::BTreeSet;
use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;
use rigforge_plan::{
    Body, Collider, Combine, Friction, Joint, Material, Motion, Plan, Rigidbody, Shape, Track,
    World,
};

use super::Rules;
use crate::passport::{self, Passport};

/// Unity's least.
const LEAST_MASS_KG: f32 = 1e-7;
/// Per kilogram, in m². To Unity, no inertia at all is infinite inertia.
const LEAST_INERTIA: f32 = 1e-8;
/// In radians.
const LEAST_TILT: f32 = 0.02;

/// `inertia` is per kilogram, in Blender's units and axes.
pub(super) fn body(
    source: &passport::Body,
    colliders: Vec<Collider>,
    inertia: Vec3,
    passport: &Passport,
    world: &World,
    rules: Rules,
) -> Body {
    let space = passport.space();
    let mass = source.mass.max(LEAST_MASS_KG);
    let inertia = (space.size(inertia) * space.unit_m).max(Vec3::splat(LEAST_INERTIA));
    let in_unity_order = |[x, y, z]: [bool; 3]| [x, z, y];
    let rigidbody = Rigidbody {
        mass,
        inertia_tensor: inertia * mass,
        linear_damping: damping(source.linear_damping, world.fixed_timestep_s),
        angular_damping: damping(source.angular_damping, world.fixed_timestep_s),
        is_kinematic: !source.is_dynamic(),
        freeze_position: in_unity_order(source.lock_location),
        freeze_rotation: in_unity_order(source.lock_rotation),
        max_angular_velocity: world.max_angular_speed,
        ..Rigidbody::default()
    };
    Body {
        name: source.name.clone(),
        pose: space.pose(source.placement),
        rigidbody,
        colliders,
        material: material(source, rules),
    }
}

/// Bullet keeps a resting contact's old normal while its support tilts, so a crate rides a seesaw
/// far past the slope that its friction allows. Static friction on the support comes nearest.
pub(super) fn grip_on_tilting_bodies(plan: &mut Plan, factor: f32) {
    let is_hinge = |joint: &&Joint| {
        joint.linear_motion == [Motion::Locked; 3]
            && joint.angular_motion.iter().filter(|&&turn| turn == Motion::Locked).count() == 2
    };
    let hinges = plan.joints.iter().filter(is_hinge);
    let hinged = hinges.flat_map(|joint| std::iter::once(joint.body).chain(joint.connected_body));
    let hinged = hinged.filter(|&body| !plan.bodies[body].rigidbody.is_kinematic);
    let up = -plan.world.gravity.normalize_or_zero();
    let tilts = |track: &&Track| {
        let own_up = track.keys[0].pose.rotation.conjugate() * up;
        track.keys.iter().any(|key| (key.pose.rotation * own_up).distance(up) > LEAST_TILT)
    };
    let tilting =
        BTreeSet::from_iter(hinged.chain(plan.tracks.iter().filter(tilts).map(|it| it.body)));
    for body in tilting {
        let Body { colliders, material, .. } = &mut plan.bodies[body];
        // What is round bears nothing, and a wheel would grip the road too well.
        if colliders.iter().all(|collider| matches!(collider.shape, Shape::Box { .. })) {
            material.static_friction *= factor;
        }
    }
}

/// In a step, Bullet keeps `(1 - share)^step` of a speed, and PhysX `1 - damping * step`.
fn damping(share_lost_per_s: f32, step_s: f32) -> f32 {
    -libm::expm1f(libm::log1pf(-share_lost_per_s) * step_s) / step_s
}

fn material(source: &passport::Body, rules: Rules) -> Material {
    // Plain patch friction gives both anchors of a face the whole load, and so acts twice.
    let share = if rules.friction == Friction::Patch { FRAC_1_SQRT_2 } else { 1.0 };
    Material {
        static_friction: source.friction * share,
        dynamic_friction: source.friction * share,
        bounciness: libm::powf(source.restitution, rules.bounce_exponent).min(1.0),
        friction_combine: Combine::Multiply,
        bounce_combine: Combine::Multiply,
    }
}
