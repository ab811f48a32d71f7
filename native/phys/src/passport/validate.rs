//! Checks that a passport agrees with itself, so that no later step need doubt an index or a number.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::Vec3;
use rigforge_rig::{Diagnostic, Result};

use super::{
    Body, Constraint, End, Mesh, Passport, Placement, Recording, Shape, Track, World, damaged,
};

/// Far beyond any scene, and small enough that products of a few such numbers stay finite.
const LARGEST: f32 = 1e7;
/// Four seconds at 1,000 frames a second.
const MOST_FRAMES: usize = 4001;
/// Bodies times frames. A track may hold one pose for all frames, but a check keeps each of them.
const MOST_POSES: usize = 5_000_000;
const COLLISION_COLLECTIONS: u8 = 20;

/// The key of the first value that is wrong.
type Fault = Option<&'static str>;

impl Passport {
    /// An error if an index, a count or a number is one that Blender cannot have written, or if
    /// the scene is too large to check.
    pub fn validate(&self) -> Result<()> {
        let check = |fault: Fault, kind: &str, name: &str| match fault {
            Some(key) => Err(damaged(format!("{kind} \"{name}\" has no valid `{key}`"))),
            None => Ok(()),
        };
        check(self.world.fault(), "Section", "world")?;
        // Whoever opens the FBX looks for it beside the passport, and nowhere else.
        let leaves_folder = self.model.file.contains(['/', '\\', ':']);
        check(leaves_folder.then_some("file"), "Section", "model")?;
        for mesh in &self.meshes {
            check(mesh.fault(), "The mesh of", &mesh.name)?;
        }
        let mut names = BTreeSet::new();
        for body in &self.bodies {
            // A linked object may have a local one's name, and the review refuses it.
            if !names.insert(&body.name) && self.model.objects.iter().all(|it| it.library.is_none())
            {
                return Err(damaged(format!("Two bodies are named \"{}\"", body.name)));
            }
            check(body.fault(self.meshes.len()), "Body", &body.name)?;
        }
        for constraint in &self.constraints {
            check(constraint.fault(&self.bodies), "Constraint", &constraint.name)?;
        }
        check(self.recording.fault(self), "Section", "recording")?;
        let tilted = self.tilted.as_ref().and_then(|tilted| tilted.fault(self));
        check(tilted, "Section", "tilted")?;

        let (bodies, frames) = (self.bodies.len(), self.recording.frames);
        if bodies.saturating_mul(frames) > MOST_POSES {
            return Err(Diagnostic::new(
                "too-large",
                format!(
                    "It has {bodies} bodies on {frames} frames; the limit is {MOST_POSES} poses"
                ),
                "Export fewer bodies at a time, or lower the frame rate",
            ));
        }
        Ok(())
    }
}

impl World {
    fn fault(&self) -> Fault {
        let weights = [self.effector_weights.all, self.effector_weights.gravity];
        first_unmet([
            (within([self.unit_scale], 1e-9..=LARGEST), "unit_scale"),
            (within([self.fps], 1e-3..=1000.0), "fps"),
            (within([self.time_scale], 0.0..=100.0), "time_scale"),
            ((1..=32767).contains(&self.substeps_per_frame), "substeps_per_frame"),
            ((1..=32767).contains(&self.solver_iterations), "solver_iterations"),
            (is_sane(self.gravity), "gravity"),
            (within(weights, -200.0..=200.0), "effector_weights"),
        ])
    }
}

impl Mesh {
    fn fault(&self) -> Fault {
        let mut corners = self.triangles.iter().flatten();
        first_unmet([
            (self.vertices.iter().copied().all(is_sane), "vertices"),
            (corners.all(|&corner| (corner as usize) < self.vertices.len()), "triangles"),
        ])
    }
}

impl Body {
    fn fault(&self, meshes: usize) -> Fault {
        let sleeps_below = [self.deactivate_linear_velocity, self.deactivate_angular_velocity];
        let has_keys = |keys: &Track| !keys.0.is_empty() && keys.stays_in_reach();
        let last_collection = self.collision_collections.iter().copied().max();
        first_unmet([
            (is_placed(&self.placement), "placement"),
            (is_sane(self.scale), "scale"),
            (within([self.shear], 0.0..=1.001), "shear"),
            (within([self.mass], 0.0..=f32::MAX), "mass"),
            (within([self.friction], 0.0..=f32::MAX), "friction"),
            (within([self.restitution], 0.0..=f32::MAX), "restitution"),
            (within([self.linear_damping], 0.0..=1.0), "linear_damping"),
            (within([self.angular_damping], 0.0..=1.0), "angular_damping"),
            (within(sleeps_below, 0.0..=f32::MAX), "deactivate_linear_velocity"),
            (last_collection < Some(COLLISION_COLLECTIONS), "collision_collections"),
            (self.keys.as_ref().is_none_or(has_keys), "keys"),
        ])
        .or_else(|| self.shape.fault(meshes))
    }
}

impl Shape {
    fn fault(&self, meshes: usize) -> Fault {
        let (min, max) = (self.bound_box.min, self.bound_box.max);
        let mut parts = self.parts.iter();
        first_unmet([
            (is_sane(min) && is_sane(max) && min.cmple(max).all(), "bound_box"),
            (within([self.collision_margin], 0.0..=1.0), "collision_margin"),
            (self.mesh.is_none_or(|mesh| mesh < meshes), "mesh"),
            (parts.all(|part| is_placed(&part.placement) && is_sane(part.scale)), "parts"),
        ])
        .or_else(|| self.parts.iter().find_map(|part| part.shape.fault(meshes)))
    }
}

impl Constraint {
    fn fault(&self, bodies: &[Body]) -> Fault {
        let is_found = |end: &End| {
            end.body.is_none_or(|body| bodies.get(body).is_some_and(|body| body.name == end.name))
        };
        let [has_first, has_second] =
            [&self.object1, &self.object2].map(|end| end.as_ref().is_none_or(is_found));
        let [has_slides, has_turns] = [self.lin, self.ang].map(|axes| {
            axes.iter().all(|axis| {
                within([axis.lower, axis.upper], f32::MIN..=f32::MAX)
                    && within([axis.stiffness, axis.damping], 0.0..=f32::MAX)
            })
        });
        let [has_push, has_spin] = [self.motor_lin, self.motor_ang].map(|motor| {
            motor.target_velocity.is_finite() && within([motor.max_impulse], 0.0..=f32::MAX)
        });
        first_unmet([
            (is_placed(&self.placement), "placement"),
            (has_first, "object1"),
            (has_second, "object2"),
            (within([self.breaking_threshold], 0.0..=f32::MAX), "breaking_threshold"),
            (has_slides, "lin"),
            (has_turns, "ang"),
            (has_push, "motor_lin"),
            (has_spin, "motor_ang"),
        ])
    }
}

impl Track {
    /// False of a body that a simulation has thrown towards infinity.
    pub(crate) fn stays_in_reach(&self) -> bool {
        self.0.iter().all(is_placed)
    }
}

impl Recording {
    fn fault(&self, passport: &Passport) -> Fault {
        let mut lengths = self.tracks.iter().map(|track| track.0.len());
        let has_frames = (1..=MOST_FRAMES).contains(&self.frames);
        first_unmet([
            (is_sane(self.gravity), "gravity"),
            (has_frames && self.frames == passport.recording.frames, "frames"),
            (self.tracks.len() == passport.bodies.len(), "tracks"),
            (lengths.all(|length| (1..=self.frames).contains(&length)), "tracks"),
        ])
    }
}

fn first_unmet<const N: usize>(needs: [(bool, &'static str); N]) -> Fault {
    needs.into_iter().find(|(is_met, _)| !is_met).map(|(_, key)| key)
}

fn within<const N: usize>(values: [f32; N], range: RangeInclusive<f32>) -> bool {
    values.iter().all(|value| range.contains(value))
}

fn is_sane(vector: Vec3) -> bool {
    within(vector.to_array(), -LARGEST..=LARGEST)
}

fn is_placed(placement: &Placement) -> bool {
    placement.is_valid() && is_sane(placement.location)
}
