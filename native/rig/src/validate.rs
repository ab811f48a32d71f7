//! The gate between importers and everything else: past it, indices and numbers are trusted.

use glam::Vec3;

use crate::{Binding, Clip, Diagnostic, Mesh, Result, Rig, limits};

/// The longest clip that is accepted. Baking samples every frame, so time and memory follow it.
pub const MAX_CLIP_S: f32 = 3600.0;
/// The largest length or scale. The square of an area must still be finite.
const MAX_NUMBER: f32 = 1e8;

impl Rig {
    /// Checks what the fields of [`Rig`] promise. Every importer ends with this.
    pub fn validate(&self) -> Result<()> {
        let bones = &self.skeleton.bones;
        if bones.is_empty() {
            return Err(Diagnostic::new(
                "no-skeleton",
                "The model has no skeleton",
                "Export it with its armature and skin",
            ));
        }
        if let Some(limit) = self.skeleton.exceeded_limit() {
            return Err(limit.exceeded());
        }
        if let Some(fault) = self.skeleton.fault() {
            return Err(Diagnostic::model_damaged(fault));
        }
        for mesh in &self.meshes {
            if let Some(fault) = mesh_fault(mesh, bones.len()) {
                return Err(Diagnostic::model_damaged(format!("Mesh \"{}\" {fault}", mesh.name)));
            }
        }
        self.clips.iter().try_for_each(|clip| self.validate_clip(clip))?;
        self.check_limits()?;
        self.vast_part().map_or(Ok(()), |part| {
            let cause = format!("{part} has a length or scale above the limit of {MAX_NUMBER}");
            Err(Diagnostic::new("too-large", cause, "Correct it, and export the model again"))
        })
    }

    fn check_limits(&self) -> Result<()> {
        let bones = &self.skeleton.bones;
        limits::CLIPS.check(self.clips.len())?;
        limits::TRACKS.check(bones.len() * self.clips.len())?;
        let mut poses = limits::Budget::new(limits::POSES);
        for clip in &self.clips {
            let frames = (clip.duration_s * clip.frame_rate) as usize;
            limits::FRAMES.check(frames)?;
            limits::MARKERS.check(clip.markers.len())?;
            poses.spend(frames * bones.len())?;
        }
        (bones.iter().map(|bone| &bone.name))
            .chain(self.meshes.iter().map(|mesh| &mesh.name))
            .chain(self.clips.iter().map(|clip| &clip.name))
            .try_for_each(|name| limits::NAME_BYTES.check(name.len()))
    }

    fn vast_part(&self) -> Option<String> {
        let is_vast = |vector: &Vec3| !vector.abs().cmple(Vec3::splat(MAX_NUMBER)).all();
        let (bones, rest) = (&self.skeleton.bones, self.skeleton.rest_pose());
        for (bone, pose) in bones.iter().zip(&rest) {
            if pose.to_cols_array_2d().map(Vec3::from).iter().any(is_vast) {
                return Some(format!("Bone \"{}\"", bone.name));
            }
        }
        for mesh in &self.meshes {
            if mesh.positions.iter().chain(&mesh.posed(&rest)).any(is_vast) {
                return Some(format!("Mesh \"{}\"", mesh.name));
            }
        }
        for clip in &self.clips {
            for (track, bone) in clip.tracks.iter().zip(bones) {
                let curves = [&track.translation, &track.scale].into_iter().flatten();
                if curves.flat_map(|curve| &curve.values).any(is_vast) {
                    return Some(format!("In clip \"{}\", bone \"{}\"", clip.name, bone.name));
                }
            }
        }
        None
    }

    fn validate_clip(&self, clip: &Clip) -> Result<()> {
        let name = &clip.name;
        if clip.duration_s > MAX_CLIP_S {
            return Err(Diagnostic::new(
                "too-large",
                format!("Clip \"{name}\" lasts {} s; the limit is {MAX_CLIP_S} s", clip.duration_s),
                "Cut it into shorter clips",
            ));
        }
        let timed = clip.duration_s >= 0.0
            && (1.0..=1000.0).contains(&clip.frame_rate)
            && clip.markers.iter().all(|marker| marker.time_s.is_finite());
        if !timed {
            return Err(Diagnostic::model_damaged(format!(
                "Clip \"{name}\" has no valid length, rate or markers"
            )));
        }
        if clip.tracks.len() != self.skeleton.bones.len() {
            return Err(Diagnostic::model_damaged(format!(
                "Clip \"{name}\" was made for another skeleton"
            )));
        }
        for (track, bone) in clip.tracks.iter().zip(&self.skeleton.bones) {
            let vectors = [&track.translation, &track.scale].into_iter().flatten();
            let mut faults =
                vectors.map(|curve| curve.fault()).chain(track.rotation.iter().map(|c| c.fault()));
            if let Some(fault) = faults.find_map(|fault| fault) {
                return Err(Diagnostic::model_damaged(format!(
                    "In clip \"{name}\", bone \"{}\" {fault}",
                    bone.name
                )));
            }
        }
        Ok(())
    }
}

fn mesh_fault(mesh: &Mesh, bone_count: usize) -> Option<&'static str> {
    let vertex_count = mesh.positions.len();
    if !mesh.positions.iter().all(|position| position.is_finite()) {
        return Some("has a vertex that is NaN or infinite");
    }
    if mesh.triangles.iter().flatten().any(|&corner| corner as usize >= vertex_count) {
        return Some("has a face with a vertex that does not exist");
    }
    match &mesh.binding {
        Binding::Loose | Binding::Prop => None,
        Binding::Rigid(bone) => (*bone >= bone_count).then_some("follows a missing bone"),
        Binding::Skinned(skin) => {
            let joints_exist = skin.joints.iter().all(|joint| joint.bone < bone_count)
                && skin.influences.iter().all(|pull| (pull.joint as usize) < skin.joints.len());
            let finite = skin.joints.iter().all(|joint| joint.inverse_bind.is_finite())
                && skin.influences.iter().all(|pull| pull.weight.is_finite());
            if skin.influences_per_vertex == 0
                || skin.influences.len() != vertex_count * skin.influences_per_vertex
            {
                Some("has different numbers of vertices and weights")
            } else if !joints_exist {
                Some("is skinned to a missing bone")
            } else {
                (!finite).then_some("has a weight or bind pose that is NaN or infinite")
            }
        }
    }
}
