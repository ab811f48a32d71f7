//! What is in a model.

use std::fmt;

use rigforge_rig::{Body, Limb, Rig};
use serde::Serialize;

use crate::table;

/// The result of `rigforge inspect`.
#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
    name: String,
    bones: usize,
    vertices: usize,
    height_m: f32,
    hands: Vec<String>,
    feet: Vec<String>,
    pub(crate) meshes: Vec<MeshRow>,
    pub(crate) clips: Vec<ClipRow>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MeshRow {
    pub(crate) name: String,
    pub(crate) vertices: usize,
    /// `skin`, `held`, `worn` or `loose`.
    pub(crate) role: &'static str,
    /// The one bone that it follows, if there is one.
    pub(crate) bone: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ClipRow {
    pub(crate) name: String,
    pub(crate) duration_s: f32,
    pub(crate) frame_rate: f32,
}

impl Inspection {
    /// Looks a rig over.
    pub fn of(rig: &Rig) -> Self {
        let body = Body::of(rig);
        let bone_name = |bone: usize| rig.skeleton.bones[bone].name.clone();
        let ends = |limbs: &[Limb]| limbs.iter().map(|limb| bone_name(limb.end())).collect();
        let meshes = rig.meshes.iter().enumerate().map(|(index, mesh)| MeshRow {
            name: mesh.name.clone(),
            vertices: mesh.positions.len(),
            role: if body.skin.iter().any(|skin| std::ptr::eq(&**skin, mesh)) {
                "skin"
            } else if body.props.iter().any(|prop| prop.mesh == index) {
                "held"
            } else if mesh.sole_owner().is_some() {
                "worn"
            } else {
                "loose"
            },
            bone: mesh.sole_owner().map(bone_name),
        });
        let clips = rig.clips.iter().map(|clip| ClipRow {
            name: clip.name.clone(),
            duration_s: clip.duration_s,
            frame_rate: clip.frame_rate,
        });
        Self {
            name: rig.name.clone(),
            bones: rig.skeleton.joint_count(),
            vertices: rig.vertex_count(),
            height_m: rig.height_m(),
            hands: ends(&body.arms),
            feet: ends(&body.legs),
            meshes: meshes.collect(),
            clips: clips.collect(),
        }
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { bones, vertices, height_m, .. } = self;
        let name = table::printable(&self.name);
        writeln!(out, "{name}: {bones} bones, {vertices} vertices, {height_m:.2} m tall")?;
        for (title, bones) in [("Hands", &self.hands), ("Feet", &self.feet)] {
            let names = rigforge_rig::name_list(bones.iter().map(String::as_str));
            writeln!(out, "{title}: {}", table::printable(&names))?;
        }
        let meshes = self.meshes.iter().map(|MeshRow { name, vertices, role, bone }| {
            vec![
                name.clone(),
                vertices.to_string(),
                (*role).to_owned(),
                bone.clone().unwrap_or_default(),
            ]
        });
        table::write(out, "Meshes", &["name", ">vertices", "role", "follows"], meshes)?;
        let clips = self.clips.iter().map(|ClipRow { name, duration_s, frame_rate }| {
            vec![name.clone(), format!("{duration_s:.2}"), format!("{frame_rate:.0}")]
        });
        table::write(out, "Clips", &["name", ">seconds", ">fps"], clips)
    }
}
