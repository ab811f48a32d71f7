//! The imported model on the plan's bodies.
//!
//! A plan's space never depends on an importer. The markers show what one did to the model's axes,
//! handedness and scale, and that is undone on what is shown, never on what collides.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Quat, Vec3};
use rigforge_phys::passport::Passport;
use rigforge_rig::{Diagnostic, Result, name_list};
use serde::Serialize;

/// How far axes may be from square and of one length, as a share of that length.
const SKEW: f32 = 1e-3;
/// How far a node may be from its body, in metres, and again for each 10 m from the origin.
const OFF_M: f32 = 1e-3;
const EXPORT_TOGETHER: &str = "Export the passport and the model together, and leave its nodes be";

/// World matrices by name, column after column.
pub(super) type Nodes = BTreeMap<String, [f32; 12]>;

/// A node in its body's space.
#[derive(Serialize)]
pub(super) struct Seat {
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
}

/// One seat for each body.
pub(super) fn fit(passport: &Passport, nodes: &Nodes) -> Result<Vec<Seat>> {
    let (space, model) = (passport.space(), &passport.model);
    let markers = find(model.markers.iter().map(|it| it.name.as_str()), nodes)?;
    let bodies = find(passport.bodies.iter().map(|it| it.name.as_str()), nodes)?;
    let imported = frame(markers.iter().map(|marker| marker.translation.into()));
    let meant = frame(model.markers.iter().map(|marker| space.point(marker.location)));
    let undo = meant.zip(imported).map(|(meant, imported)| meant * imported.inverse());
    let undo = undo.filter(keeps_shapes).ok_or_else(|| {
        let cause = "Its four markers do not stand at the ends of three square axes";
        Diagnostic::new("model-distorted", cause, EXPORT_TOGETHER)
    })?;

    let mut astray = Vec::new();
    let seats = Vec::from_iter(passport.bodies.iter().zip(bodies).map(|(body, node)| {
        let pose = space.pose(body.placement);
        let to_body = Affine3A::from_rotation_translation(pose.rotation, pose.position).inverse();
        let local = to_body * undo * node;
        let reach_m = OFF_M * (1.0 + pose.position.length() / 10.0);
        if !(keeps_shapes(&local) && local.translation.length() <= reach_m) {
            astray.push(body.name.as_str());
            return None;
        }
        let (scale, rotation, position) = local.to_scale_rotation_translation();
        Some(Seat { position, rotation: rotation.normalize(), scale })
    }));
    seats.into_iter().collect::<Option<_>>().ok_or_else(|| {
        let cause = format!("It has {} elsewhere than the passport", name_list(astray));
        Diagnostic::new("model-mismatch", cause, EXPORT_TOGETHER)
    })
}

fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, nodes: &Nodes) -> Result<Vec<Affine3A>> {
    let found = names.clone().map(|name| nodes.get(name).map(Affine3A::from_cols_array));
    found.collect::<Option<_>>().ok_or_else(|| {
        let missing = name_list(names.filter(|&name| !nodes.contains_key(name)));
        Diagnostic::new("model-mismatch", format!("It lacks {missing}"), EXPORT_TOGETHER)
    })
}

/// Of an origin and the ends of three axes.
fn frame(points: impl Iterator<Item = Vec3>) -> Option<Affine3A> {
    let [origin, x, y, z] = Vec::from_iter(points).try_into().ok()?;
    let axes = Mat3::from_cols(x - origin, y - origin, z - origin);
    axes.determinant().is_normal().then(|| Affine3A::from_mat3_translation(axes, origin))
}

/// Whether it only moves, turns, mirrors and scales evenly.
fn keeps_shapes(change: &Affine3A) -> bool {
    let axes = Mat3::from(change.matrix3) / change.matrix3.x_axis.length();
    change.is_finite() && (axes.transpose() * axes).abs_diff_eq(Mat3::IDENTITY, SKEW)
}
