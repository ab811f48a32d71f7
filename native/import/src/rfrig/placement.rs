//! A Blender bone relative to its parent, which unlike a [`Transform`] may be sheared.
//!
//! Stretch To under an unevenly scaled parent, as all over Rigify, leaves such shear.

use glam::{Affine3A, Mat3, Quat, Vec3};
use rigforge_rig::{Keyable, Transform};

/// Scaled, then sheared, then turned, then moved.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    transform: Transform,
    /// How far X leans towards Y, Z towards Y, and Z towards X.
    shear: Vec3,
}

impl Placement {
    pub(super) const NUMBERS: usize = 13;

    pub(super) fn from_array(numbers: [f32; Self::NUMBERS]) -> Self {
        let transform = Transform {
            translation: Vec3::from_slice(&numbers),
            rotation: Quat::from_slice(&numbers[3..]).settled(),
            scale: Vec3::from_slice(&numbers[7..]),
        };
        Self { transform, shear: Vec3::from_slice(&numbers[10..]) }
    }

    /// Whether leaving the shear out would move anything by 0.01 mm a metre.
    pub(super) fn is_sheared(&self) -> bool {
        self.shear.abs().max_element() > 1e-5
    }

    pub(super) fn to_affine(self) -> Affine3A {
        Affine3A::from_mat3_translation(self.basis(), self.transform.translation)
    }

    fn basis(self) -> Mat3 {
        let Vec3 { x: xy, y: zy, z: zx } = self.shear;
        let shear = Mat3::from_cols(Vec3::new(1.0, xy, 0.0), Vec3::Y, Vec3::new(zx, zy, 1.0));
        Mat3::from_quat(self.transform.rotation) * shear * Mat3::from_diagonal(self.transform.scale)
    }
}

/// A chain of nodes, parent first, each with a transform per key, whose product is `keys`.
///
/// With shear that takes three, by polar decomposition: one stretches along turned axes, one
/// turns those axes back, and the bone keeps the rotation. The first two cancel between keys too.
pub(super) fn split(keys: &[Placement], sheared: bool) -> Vec<Vec<Transform>> {
    if !sheared {
        return vec![keys.iter().map(|key| key.transform).collect()];
    }
    let turn = |rotation| Transform { rotation, ..Transform::IDENTITY };
    let mut chain = vec![Vec::new(); 3];
    let mut axes = Quat::IDENTITY;
    for key in keys {
        let basis = key.basis();
        axes = stretch_axes(basis, axes);
        let rows = basis.transpose() * Mat3::from_quat(axes);
        let rows = [rows.x_axis, rows.y_axis, rows.z_axis];
        let scale = Vec3::from(rows.map(Vec3::length)) * basis.determinant().signum();
        let unscaled = Mat3::from_cols(rows[0] / scale.x, rows[1] / scale.y, rows[2] / scale.z);
        // A bone that is scaled to nothing has no axes to read.
        let rotation = if unscaled.is_finite() {
            (axes * Quat::from_mat3(&unscaled.transpose())).settled()
        } else {
            key.transform.rotation
        };
        chain[0].push(Transform { translation: key.transform.translation, rotation: axes, scale });
        chain[1].push(turn(axes.conjugate()));
        chain[2].push(turn(rotation));
    }
    chain
}

/// The axes along which `basis` only stretches, by one-sided Jacobi rotations. Starting from the
/// previous key's `axes` keeps them from swapping.
fn stretch_axes(basis: Mat3, mut axes: Quat) -> Quat {
    const SWEEPS: usize = 6;
    for about in (0..3).cycle().take(3 * SWEEPS) {
        let row = |axis: usize| basis.transpose() * (axes * Vec3::AXES[axis % 3]);
        let (a, b) = (row(about + 1), row(about + 2));
        if a.dot(b).abs() > 1e-6 * a.length() * b.length() {
            let angle =
                0.5 * libm::atanf(2.0 * a.dot(b) / (a.length_squared() - b.length_squared()));
            axes = (axes * Quat::from_axis_angle(Vec3::AXES[about], angle)).normalize();
        }
    }
    axes
}
