//! What baking all of a character's systems found.

use std::fmt;

use glam::{Affine3A, Vec3};
use rigforge_character::engine::System;
use rigforge_plan::{Collider, Pose, Shape, to_unity};
use rigforge_rig::{Body, Capsule, Diagnostic, Rig};
use serde::Serialize;

use crate::words::counted;
use crate::{Findings, HitReport, Inspection, LocoReport, RagdollReport};

/// The result of `rigforge bake`: each command's own, under the command's name.
#[derive(Clone, Debug, Serialize)]
pub struct BakeReport {
    inspect: Inspection,
    hit: Option<HitReport>,
    loco: Option<LocoReport>,
    ragdoll: Option<RagdollReport>,
    /// For drawing them on a skeleton. The profile has them as Unity needs them.
    ragdoll_shapes: Vec<ShapeRow>,
    left_out: Vec<LeftOutRow>,
}

#[derive(Clone, Debug, Serialize)]
struct ShapeRow {
    bone: String,
    #[serde(flatten)]
    shape: OnBone,
}

/// In the bone's space, as Hit's capsules are.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum OnBone {
    /// A sphere has both ends in one place.
    Capsule(Capsule),
    Box {
        center: Vec3,
        /// From the centre to three faces.
        half_axes: [Vec3; 3],
    },
}

#[derive(Clone, Debug, Serialize)]
struct LeftOutRow {
    system: System,
    #[serde(flatten)]
    reason: Diagnostic,
}

impl BakeReport {
    /// Describes what was found in `rig`.
    pub fn new(rig: &Rig, findings: &Findings) -> Self {
        let ragdoll = findings.ragdoll.as_ref();
        let left_out = findings.lacking.iter().cloned();
        Self {
            inspect: Inspection::of(rig),
            hit: findings.hit.as_ref().map(|found| found.report.clone()),
            loco: findings.loco.as_ref().map(|found| found.report.clone()),
            ragdoll: ragdoll.map(|found| found.report.clone()),
            ragdoll_shapes: ragdoll.map_or_else(Vec::new, |it| shapes(rig, &it.baked.profile)),
            left_out: left_out.map(|(system, reason)| LeftOutRow { system, reason }).collect(),
        }
    }

    /// Hit, Loco and Ragdoll in a few words each, for a row of a table.
    pub(crate) fn summary(&self) -> [String; 3] {
        let hit = self.hit.as_ref().map(|hit| {
            let attacks = hit.clips.iter().filter(|clip| clip.attack).count();
            counted(attacks, "attack", "attacks")
        });
        let loco = self.loco.as_ref().map(|loco| {
            let strides = counted(loco.strides.len(), "stride", "strides");
            format!("{strides}, slide {:.1} mm", loco.measured.slide_mm.locked.median)
        });
        let ragdoll =
            (self.ragdoll.as_ref()).map(|ragdoll| counted(ragdoll.bodies.len(), "body", "bodies"));
        [hit, loco, ragdoll].map(|words| words.unwrap_or_else(|| "left out".to_owned()))
    }
}

impl fmt::Display for BakeReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.inspect)?;
        self.hit.iter().try_for_each(|hit| write!(out, "\n== Hit\n{hit}"))?;
        self.loco.iter().try_for_each(|loco| write!(out, "\n== Loco\n{loco}"))?;
        self.ragdoll.iter().try_for_each(|ragdoll| write!(out, "\n== Ragdoll\n{ragdoll}"))
    }
}

fn shapes(rig: &Rig, profile: &rigforge_ragdoll::Profile) -> Vec<ShapeRow> {
    let stance = Body::of(rig).stance;
    let rows = profile.parts.iter().zip(&profile.plan.bodies).flat_map(|(part, body)| {
        let (bone, to_bone) = (&rig.skeleton.bones[part.bone].name, stance[part.bone].inverse());
        let shapes = body.colliders.iter().filter_map(move |it| on_bone(it, part.bind, &to_bone));
        shapes.map(|shape| ShapeRow { bone: bone.clone(), shape })
    });
    rows.collect()
}

/// `body` is in Unity's space, and `to_bone` starts from model space. A ragdoll has no meshes.
fn on_bone(collider: &Collider, body: Pose, to_bone: &Affine3A) -> Option<OnBone> {
    let Pose { position, rotation } = body * collider.pose;
    let (center, axis) = (to_unity(position), |axis: Vec3| to_unity(rotation * axis));
    let capsule = |radius, half: Vec3| {
        OnBone::Capsule(Capsule { a: center - half, b: center + half, radius }.transformed(to_bone))
    };
    match collider.shape {
        Shape::Sphere { radius } => Some(capsule(radius, Vec3::ZERO)),
        Shape::Capsule { radius, height } => {
            Some(capsule(radius, axis(Vec3::Y * (height / 2.0 - radius))))
        }
        Shape::Box { size } => Some(OnBone::Box {
            center: to_bone.transform_point3(center),
            half_axes: Vec3::AXES.map(|unit| to_bone.transform_vector3(axis(unit * size / 2.0))),
        }),
        Shape::Mesh { .. } => None,
    }
}
