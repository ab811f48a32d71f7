//! Writing shapes, masses and limits down as Unity's components.

use glam::Vec3;
use rigforge_plan::{
    Body, Combine, Drive, Joint, Limit, Material, Motion, Plan, Pose, Rigidbody, RotationDrive,
};
use rigforge_rig::Rig;

use super::joints::Fitted;
use super::mass;
use crate::Settings;
use crate::profile::Part;
use crate::runtime::{SLERP_GAIN, limb_inertias};
use crate::solid::Solid;

/// PhysX's friction acts at about twice its value, so this grips like cloth on a smooth floor. The
/// solver adds it last, and with more of it bodies are left creeping, or asleep in the floor.
const FRICTION: f32 = 0.2;
/// A joint's own friction, as the deceleration that it can give its limb, in rad/s². Unlike
/// damping, it ends a slow roll.
const JOINT_FRICTION: f32 = 1.0;
/// Per second. How sharply that friction sets in.
const JOINT_GRIP: f32 = 20.0;
/// A hard impact opens a joint by centimetres within one step, however many iterations it gets.
const PROJECTION_M: f32 = 0.01;
/// A limb turns this far in a step, so the solver must see a limit this far ahead.
const LIMIT_FORESIGHT_DEG: f32 = 30.0;

/// `shapes` are in the bind pose, and `joints` leave out the first body.
pub(super) fn plan(
    rig: &Rig,
    parts: &[Part],
    parents: &[usize],
    shapes: &[Vec<Solid>],
    volumes: &[f32],
    joints: &[Fitted],
    settings: &Settings,
) -> Plan {
    let on_body = |(part, solids): (&Part, &Vec<Solid>)| {
        solids.iter().map(|solid| solid.carried_by(part.bind.inverse())).collect()
    };
    let shapes: Vec<Vec<Solid>> = parts.iter().zip(shapes).map(on_body).collect();
    let rigidbodies = mass::rigidbodies(&shapes, volumes, parents, settings);

    let mut plan = Plan::default();
    for (index, (part, masses)) in parts.iter().zip(rigidbodies).enumerate() {
        let mut pose = part.bind;
        if let Some(fitted) = index.checked_sub(1).map(|joint| &joints[joint]) {
            // Unity takes a joint's zero from the pose in which it is created.
            let parent = parents[index];
            let position = parts[parent].bind.inverse().transform_point(part.bind.position);
            let rotation = fitted.on_parent * fitted.on_child.conjugate();
            pose = plan.bodies[parent].pose * Pose { position, rotation };
            plan.joints.push(joint(index, parent, position, fitted));
        }
        plan.bodies.push(Body {
            name: rig.skeleton.bones[part.bone].name.clone(),
            pose,
            rigidbody: steadied(masses),
            colliders: shapes[index].iter().map(|solid| solid.to_collider()).collect(),
            material: Material {
                static_friction: FRICTION,
                dynamic_friction: FRICTION,
                friction_combine: Combine::Minimum,
                ..Material::default()
            },
        });
    }
    let inertias = limb_inertias(&plan, parts);
    for joint in &mut plan.joints {
        joint.rotation_drive = RotationDrive::Slerp(Drive {
            position_spring: 0.0,
            position_damper: SLERP_GAIN * JOINT_GRIP * inertias[joint.body],
            maximum_force: SLERP_GAIN.sqrt() * JOINT_FRICTION * inertias[joint.body],
        });
    }
    plan
}

/// The values with which falls end at rest on top of the floor, at Unity's default settings.
fn steadied(masses: Rigidbody) -> Rigidbody {
    Rigidbody {
        linear_damping: 0.05,
        angular_damping: 2.0,
        speculative_contacts: true,
        max_depenetration_velocity: 3.0,
        solver_iterations: Some(32),
        solver_velocity_iterations: Some(4),
        ..masses
    }
}

fn joint(body: usize, parent: usize, on_parent: Vec3, fitted: &Fitted) -> Joint {
    let limits = fitted.limits;
    let limit = |angle: f32, range: f32| Limit {
        limit: angle.to_degrees(),
        contact_distance: (0.49 * range.to_degrees()).min(LIMIT_FORESIGHT_DEG),
        ..Limit::default()
    };
    let (twist, swing) = (limits.high_twist - limits.low_twist, limits.swing.min_element());
    Joint {
        body,
        connected_body: Some(parent),
        connected_anchor: Some(on_parent),
        axis: fitted.on_child * Vec3::X,
        secondary_axis: fitted.on_child * Vec3::Y,
        linear_motion: [Motion::Locked; 3],
        angular_motion: [Motion::Limited; 3],
        low_angular_x_limit: limit(limits.low_twist, twist),
        high_angular_x_limit: limit(limits.high_twist, twist),
        angular_y_limit: limit(limits.swing.x, swing),
        angular_z_limit: limit(limits.swing.y, swing),
        projection_distance: Some(PROJECTION_M),
        ..Joint::default()
    }
}
