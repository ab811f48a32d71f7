//! A whole character, as every importer delivers it.

use glam::Vec3;

use crate::{Binding, Clip, Diagnostic, Mesh, Result, Skeleton};

/// Heights outside this range more likely mean other units than a mouse or a giant.
const PLAUSIBLE_HEIGHT_M: std::ops::RangeInclusive<f32> = 0.1..=10.0;

/// A skeleton with its meshes and clips. Model space is metres, right-handed, Y up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    /// Usually the stem of the file's name.
    pub name: String,
    /// The bones.
    pub skeleton: Skeleton,
    /// Skin and props alike. Motion capture has none.
    pub meshes: Vec<Mesh>,
    /// The animations.
    pub clips: Vec<Clip>,
}

impl Rig {
    /// The number of vertices in all meshes.
    pub fn vertex_count(&self) -> usize {
        self.meshes.iter().map(|mesh| mesh.positions.len()).sum()
    }

    /// The extent along Y in the default pose: of the skin, or else of the meshes on bones, or
    /// else of the joints.
    pub fn height_m(&self) -> f32 {
        let pose = self.skeleton.rest_pose();
        let of_meshes = |counts: fn(&Binding) -> bool| {
            let meshes = self.meshes.iter().filter(|mesh| counts(&mesh.binding));
            extent_along_y(meshes.flat_map(|mesh| mesh.posed(&pose)))
        };
        let joints = self.skeleton.bones.iter().zip(&pose).filter(|(bone, _)| bone.is_joint);
        of_meshes(|binding| matches!(binding, Binding::Skinned(_)))
            .or_else(|| of_meshes(|binding| matches!(binding, Binding::Rigid(_))))
            .or_else(|| extent_along_y(joints.map(|(_, matrix)| matrix.translation.into())))
            .unwrap_or(0.0)
    }

    /// Warns about a model that seems not to be in metres.
    pub fn size_warning(&self) -> Option<Diagnostic> {
        let height = self.height_m();
        (!PLAUSIBLE_HEIGHT_M.contains(&height)).then(|| {
            Diagnostic::new(
                "model-not-in-metres",
                format!("{} is {height:.3} units tall, and units are read as metres", self.name),
                "Give its real size with --height, or with height_m in the settings file",
            )
        })
    }

    /// Resizes the character about the origin. Bones keep their scales; lengths change.
    pub fn resize(&mut self, factor: f32) {
        for bone in &mut self.skeleton.bones {
            bone.rest.translation *= factor;
        }
        let tracks = self.clips.iter_mut().flat_map(|clip| &mut clip.tracks);
        for curve in tracks.filter_map(|track| track.translation.as_mut()) {
            curve.values.iter_mut().for_each(|value| *value *= factor);
        }
        for mesh in &mut self.meshes {
            mesh.positions.iter_mut().for_each(|position| *position *= factor);
            if let Binding::Skinned(skin) = &mut mesh.binding {
                skin.joints.iter_mut().for_each(|joint| joint.inverse_bind.translation *= factor);
            }
        }
    }

    /// The index of the clip with this name.
    pub fn clip_named(&self, name: &str) -> Result<usize> {
        self.clips.iter().position(|clip| clip.name == name).ok_or_else(|| self.unknown_clip(name))
    }

    /// The error for a name or pattern that matches no clip.
    pub fn unknown_clip(&self, name: &str) -> Diagnostic {
        let known = crate::name_list(self.clips.iter().map(|clip| clip.name.as_str()));
        Diagnostic::new(
            "unknown-clip",
            format!("{} has no clip that matches \"{name}\"", self.name),
            format!("Choose among its clips: {known}"),
        )
    }

    /// The error for a valid rig whose bake gave numbers that are not.
    pub fn too_extreme(&self) -> Diagnostic {
        let name = &self.name;
        Diagnostic::new(
            "model-damaged",
            format!(
                "{name} has a bone that is scaled to nothing, or numbers too large to work with"
            ),
            "Apply its scales and export it again",
        )
    }
}

fn extent_along_y(points: impl Iterator<Item = Vec3>) -> Option<f32> {
    let range = points.map(|point| (point.y, point.y)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    range.map(|(low, high)| high - low)
}
