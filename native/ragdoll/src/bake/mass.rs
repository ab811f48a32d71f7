//! Masses and inertias that a solver can handle.

use glam::Vec3;
use parry3d::mass_properties::MassProperties;
use rigforge_plan::Rigidbody;

use crate::Settings;
use crate::solid::{Solid, parry_pose};

/// A parent's moments grow to at most this many times its largest.
const MOST_INERTIA_GAIN: f32 = 2.0;
/// Unity's default solver adds friction in its last three iterations only. With their true
/// inertia, limbs are left turning by it, and sink several millimetres into the floor.
/// Bodies of more than the mean mass need less, and get less.
const STEADYING: f32 = 3.0;
/// Of its heaviest child's mass. A light pelvis is squeezed out from between heavy thighs.
const LIGHTEST_PARENT: f32 = 0.5;

/// `shapes` are in each body's own space, and `volumes` are what they fill of the skin.
pub(super) fn rigidbodies(
    shapes: &[Vec<Solid>],
    volumes: &[f32],
    parents: &[usize],
    settings: &Settings,
) -> Vec<Rigidbody> {
    let masses = masses(volumes, parents, settings);
    let mut bodies: Vec<Rigidbody> =
        shapes.iter().zip(masses).map(|(s, m)| of_shapes(s, m)).collect();
    condition_inertia(&mut bodies, parents);
    bodies
}

/// By volume. The ratio holds between any two bodies, since any may come to lie on any other.
fn masses(volumes: &[f32], parents: &[usize], settings: &Settings) -> Vec<f32> {
    let least = volumes.iter().copied().fold(0.0, f32::max) / settings.max_mass_ratio;
    let mut shares: Vec<f32> = volumes.iter().map(|volume| volume.max(least)).collect();
    for (body, &parent) in parents.iter().enumerate().rev() {
        shares[parent] = shares[parent].max(LIGHTEST_PARENT * shares[body]);
    }
    let total: f32 = shares.iter().sum();
    shares.iter().map(|share| share / total * settings.total_mass_kg).collect()
}

fn of_shapes(solids: &[Solid], mass: f32) -> Rigidbody {
    // Parry's tolerances suit bodies of about a metre, so the sum is taken at that size.
    let size = solids.iter().map(Solid::reach).fold(0.0, f32::max);
    let of_solid = |solid: &Solid| {
        let mut unit = Solid { core: solid.core / size, radius: solid.radius / size, ..*solid };
        unit.pose.position /= size;
        unit.to_parry(0.0).mass_properties(1.0).transform_by(&parry_pose(unit.pose))
    };
    let sum = solids.iter().map(of_solid).fold(MassProperties::default(), |sum, next| sum + next);
    Rigidbody {
        mass,
        center_of_mass: sum.local_com * size,
        inertia_tensor: sum.principal_inertia() * (mass / sum.mass() * size * size),
        ..Rigidbody::default()
    }
}

/// A body is raised towards the summed inertia of all that hangs from it, so that a heavy chain
/// cannot whip it round. The method is that of Jolt's `RagdollSettings::Stabilize`. Here every
/// axis then gets the largest moment, or a thin limb would spin about its length.
fn condition_inertia(bodies: &mut [Rigidbody], parents: &[usize]) {
    let mut carried = vec![0.0; bodies.len()];
    for (body, &parent) in parents.iter().enumerate().skip(1).rev() {
        carried[parent] += bodies[body].inertia_tensor.max_element() + carried[body];
    }
    let mean_mass = bodies.iter().map(|body| body.mass).sum::<f32>() / bodies.len() as f32;
    for (body, carried) in bodies.iter_mut().zip(carried) {
        let largest = body.inertia_tensor.max_element();
        let raised = f32::min(carried, MOST_INERTIA_GAIN * largest).max(largest);
        let lightness = (mean_mass / body.mass).min(1.0);
        body.inertia_tensor = Vec3::splat((STEADYING * lightness).max(1.0) * raised);
    }
}
