//! A plan's joint as a D6 joint, built as Unity builds a `ConfigurableJoint`.
//!
//! This shares no maths with the bakers, so that a wrong sign there cannot cancel out here.

use glam::{Affine3A, Mat3, Quat};
use physx_sys as px;
use rigforge_plan::{Drive, Joint, Limit, Motion, Muscle, Plan, RotationDrive, Spring};

use crate::geometry::{transform, vector};
use crate::sdk::{self, created};

/// A joint that is released when dropped, which must be before its actors are.
pub(crate) struct D6Joint(*mut px::PxD6Joint);

impl D6Joint {
    /// # Safety
    /// `actors` must be the plan's bodies, and outlive the joint.
    pub(crate) unsafe fn new(
        plan: &Plan,
        joint: &Joint,
        actors: &[*mut px::PxRigidDynamic],
    ) -> Self {
        let [own_frame, connected_frame] = frames(plan, joint);
        let connected = joint.connected_body.map_or(std::ptr::null_mut(), |body| actors[body]);
        let sdk = sdk::lock();
        // SAFETY: the SDK is locked, and the caller vouches for the actors. Null is the world.
        let made = Self(created(unsafe {
            px::phys_PxD6JointCreate(
                sdk.physics,
                actors[joint.body].cast(),
                &own_frame,
                connected.cast(),
                &connected_frame,
            )
        }));
        drop(sdk);
        made.set_motions(joint);
        made.set_limits(joint);
        made.set_options(joint);
        made.set_drives(joint);
        made
    }

    /// Gives the joint the plan's own drives and targets.
    pub(crate) fn set_drives(&self, joint: &Joint) {
        use px::PxD6Drive::{eSLERP, eSWING, eTWIST, eX, eY, eZ};
        let off = Drive::default();
        let [twist, swing, slerp] = match joint.rotation_drive {
            RotationDrive::XAndYz { x, yz } => [x, yz, off],
            RotationDrive::Slerp(drive) => [off, off, drive],
        };
        let drives = joint.linear_drives.into_iter().chain([twist, swing, slerp]);
        for (index, drive) in [eX, eY, eZ, eTWIST, eSWING, eSLERP].into_iter().zip(drives) {
            self.set_drive(index, drive);
        }
        let target = transform(joint.target_rotation, joint.target_position);
        let [linear, angular] = [joint.target_velocity, joint.target_angular_velocity].map(vector);
        // SAFETY: the joint is alive.
        unsafe {
            px::PxD6Joint_setDrivePosition_mut(self.0, &target, true);
            px::PxD6Joint_setDriveVelocity_mut(self.0, &linear, &angular, true);
        }
    }

    pub(crate) fn is_broken(&self) -> bool {
        // SAFETY: the joint is alive.
        let flags = unsafe { px::PxJoint_getConstraintFlags(self.0.cast()) };
        u32::from(flags.mBits) & px::PxConstraintFlag::eBROKEN != 0
    }

    /// Replaces the slerp drive and its target.
    pub(crate) fn set_muscle(&self, joint: &Joint, muscle: &Muscle) {
        self.set_drive(px::PxD6Drive::eSLERP, muscle.drive);
        let target = transform(muscle.target_rotation, joint.target_position);
        // SAFETY: the joint is alive.
        unsafe { px::PxD6Joint_setDrivePosition_mut(self.0, &target, true) };
    }

    fn set_drive(&self, index: px::PxD6Drive::Enum, drive: Drive) {
        let Drive { position_spring, position_damper, maximum_force } = drive;
        // SAFETY: the joint is alive.
        unsafe {
            let drive =
                px::PxD6JointDrive_new_1(position_spring, position_damper, maximum_force, false);
            px::PxD6Joint_setDrive_mut(self.0, index, &drive);
        }
    }

    fn set_motions(&self, joint: &Joint) {
        use px::PxD6Axis::{eSWING1, eSWING2, eTWIST, eX, eY, eZ};
        let [twist, swing_y, swing_z] = joint.angular_motion;
        let locked_at_zero = |motion, limit: Limit| match motion {
            Motion::Limited if limit.limit == 0.0 => Motion::Locked,
            _ => motion,
        };
        let swing_y = locked_at_zero(swing_y, joint.angular_y_limit);
        let swing_z = locked_at_zero(swing_z, joint.angular_z_limit);
        let motions = joint.linear_motion.into_iter().chain([twist, swing_y, swing_z]);
        for (axis, motion) in [eX, eY, eZ, eTWIST, eSWING1, eSWING2].into_iter().zip(motions) {
            let motion = match motion {
                Motion::Locked => px::PxD6Motion::eLOCKED,
                Motion::Limited => px::PxD6Motion::eLIMITED,
                Motion::Free => px::PxD6Motion::eFREE,
            };
            // SAFETY: the joint is alive.
            unsafe { px::PxD6Joint_setMotion_mut(self.0, axis, motion) };
        }
    }

    fn set_limits(&self, joint: &Joint) {
        // A negative distance asks PhysX for its own.
        let padding = |distance: f32| if distance > 0.0 { distance } else { -1.0 };
        let (low, high) = (joint.low_angular_x_limit, joint.high_angular_x_limit);
        let (y, z, slide) = (joint.angular_y_limit, joint.angular_z_limit, joint.linear_limit);
        let softness = |soft: Spring, a: Limit, b: Limit| {
            (soft.spring, soft.damper, a.bounciness.max(b.bounciness))
        };
        // SAFETY: the joint is alive.
        unsafe {
            let mut twist = px::PxJointAngularLimitPair_new(
                low.limit.to_radians(),
                high.limit.to_radians(),
                padding(low.contact_distance.max(high.contact_distance).to_radians()),
            );
            (twist.stiffness, twist.damping, twist.restitution) =
                softness(joint.angular_x_limit_spring, low, high);
            px::PxD6Joint_setTwistLimit_mut(self.0, &twist);

            let mut cone = px::PxJointLimitCone_new(
                y.limit.to_radians().max(f32::EPSILON),
                z.limit.to_radians().max(f32::EPSILON),
                padding(y.contact_distance.max(z.contact_distance).to_radians()),
            );
            (cone.stiffness, cone.damping, cone.restitution) =
                softness(joint.angular_yz_limit_spring, y, z);
            px::PxD6Joint_setSwingLimit_mut(self.0, &cone);

            let scale = px::PxTolerancesScale_new();
            let mut reach =
                px::PxJointLinearLimit_new(&scale, slide.limit, padding(slide.contact_distance));
            (reach.stiffness, reach.damping, reach.restitution) =
                softness(joint.linear_limit_spring, slide, slide);
            px::PxD6Joint_setDistanceLimit_mut(self.0, &reach);
        }
    }

    fn set_options(&self, joint: &Joint) {
        use px::PxConstraintFlag as Flag;
        let flags = [
            (Flag::eDRIVE_LIMITS_ARE_FORCES, true),
            (Flag::eCOLLISION_ENABLED, joint.enable_collision),
            (Flag::eDISABLE_PREPROCESSING, !joint.enable_preprocessing),
            (Flag::ePROJECTION, joint.projection_distance.is_some()),
        ];
        let [force, torque] =
            [joint.break_force, joint.break_torque].map(|b| b.unwrap_or(f32::MAX));
        // SAFETY: the joint is alive.
        unsafe {
            for (flag, is_set) in flags {
                px::PxJoint_setConstraintFlag_mut(self.0.cast(), flag, is_set);
            }
            px::PxJoint_setBreakForce_mut(self.0.cast(), force, torque);
            if let Some(distance) = joint.projection_distance {
                px::PxD6Joint_setProjectionLinearTolerance_mut(self.0, distance);
                let angle = joint.projection_angle.to_radians();
                px::PxD6Joint_setProjectionAngularTolerance_mut(self.0, angle);
            }
        }
    }
}

impl Drop for D6Joint {
    fn drop(&mut self) {
        let _sdk = sdk::lock();
        // SAFETY: the joint is owned here alone.
        unsafe { px::PxJoint_release_mut(self.0.cast()) };
    }
}

/// The joint's frame on its own body and on the connected one. They coincide in the plan's pose.
fn frames(plan: &Plan, joint: &Joint) -> [px::PxTransform; 2] {
    let matrix = |body: usize| {
        let pose = plan.bodies[body].pose;
        Affine3A::from_rotation_translation(pose.rotation, pose.position)
    };
    let x = joint.axis.normalize();
    let z = x.cross(joint.secondary_axis).normalize();
    let own = Affine3A::from_mat3_translation(Mat3::from_cols(x, z.cross(x), z), joint.anchor);
    let other = joint.connected_body.map_or(Affine3A::IDENTITY, matrix);
    let mut connected = other.inverse() * matrix(joint.body) * own;
    if let Some(anchor) = joint.connected_anchor {
        connected.translation = anchor.into();
    }
    [own, connected].map(|frame| {
        transform(Quat::from_mat3a(&frame.matrix3).normalize(), frame.translation.into())
    })
}
