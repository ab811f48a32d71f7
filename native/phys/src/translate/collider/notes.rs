//! Where the colliders are not what a user would take them for.

use rigforge_rig::{Diagnostic, name_list};

use super::{Made, Workshop, count_spheres};
use crate::translate::hull::MOST_POINTS;

/// A hull that lies further from Bullet's gets a note.
const NOTED_ERROR_M: f32 = 0.002;

impl Workshop<'_> {
    pub(super) fn notes(&self) -> Vec<Diagnostic> {
        let notes = [
            self.note_of_hulls(),
            self.note_of_moving_meshes(),
            self.note_of_margins(),
            self.note_of_parts(),
        ];
        notes.into_iter().flatten().collect()
    }

    /// The names of the bodies whose shapes pass a test, if any do.
    fn names(&self, test: impl Fn(&Made) -> bool) -> Option<String> {
        let shapes = Vec::from_iter(self.shapes.iter().filter(|made| test(made)));
        (!shapes.is_empty()).then(|| name_list(shapes.iter().flat_map(|made| made.bodies.clone())))
    }

    fn note_of_hulls(&self) -> Option<Diagnostic> {
        let names = self.names(|made| made.error_m > NOTED_ERROR_M)?;
        let worst_mm = self.shapes.iter().map(|made| made.error_m * 1000.0).fold(0.0, f32::max);
        Some(Diagnostic::new(
            "phys-hull-reduced",
            format!(
                "Unity takes a hull of up to {MOST_POINTS} points and some thickness, so the \
                 surface of {names} is up to {worst_mm:.1} mm from Blender's"
            ),
            "Where that matters, use a Sphere, Capsule or Box shape, or a Compound of hulls",
        ))
    }

    fn note_of_moving_meshes(&self) -> Option<Diagnostic> {
        let names = self.names(|made| made.mesh_pieces > 0)?;
        let most = self.shapes.iter().map(|made| made.mesh_pieces).max()?;
        let cause = "Unity cannot move a concave collider, so the Mesh shape of";
        Some(match self.options.decompose {
            true => Diagnostic::new(
                "phys-mesh-decomposed",
                format!("{cause} {names} is cut into up to {most} convex pieces"),
                "For pieces of your own choosing, use a Compound of hulls",
            ),
            false => Diagnostic::new(
                "phys-mesh-convex",
                format!("{cause} {names} becomes its convex hull"),
                "If its hollows matter, ask for convex decomposition or use a Compound",
            ),
        })
    }

    fn note_of_parts(&self) -> Option<Diagnostic> {
        let names = self.names(|made| made.has_scaled_part)?;
        Some(Diagnostic::new(
            "phys-part-scaled",
            format!("A child of {names} has a scale, which its shape has in neither engine"),
            "Apply the scale of the Compound's children",
        ))
    }

    fn note_of_margins(&self) -> Option<Diagnostic> {
        let (spheres, others) = count_spheres(self.passport);
        let names = self.names(|made| made.has_mesh_margin && spheres > 0 && others > 0)?;
        let fewer =
            if self.spheres_prevail { "other shapes rest lower" } else { "spheres rest higher" };
        Some(Diagnostic::new(
            "phys-mesh-margin",
            format!(
                "In Blender the margin of {names} holds off all shapes but spheres. A Unity \
                 collider has one surface, so {fewer} on it by that margin"
            ),
            "Set its Collision Margin to 0",
        ))
    }
}
