//! A body's Rigidbody and material.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;
use rigforge_plan::{Body, Collider, Combine, Friction, Material, Rigidbody, World};

use super::Rules;
use crate::passport::{self, Passport};

/// Unity's least.
const LEAST_MASS_KG: f32 = 1e-7;
/// Per kilogram, in m². To Unity, no inertia at all is infinite inertia.
const LEAST_INERTIA: f32 = 1e-8;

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
