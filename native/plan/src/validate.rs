//! The gate before an applier. A stored plan may have been edited, and PhysX checks nothing.

use crate::{
    Body, Collider, Drive, Joint, Mesh, Motion, Plan, RotationDrive, Shape, Track, Trial, World,
};

const ITERATIONS: std::ops::RangeInclusive<u32> = 1..=World::MOST_ITERATIONS;

impl Plan {
    /// Says what Unity or PhysX could not build.
    pub fn fault(&self) -> Option<String> {
        let has_layers = [0, self.bodies.len()].contains(&self.layers.len())
            && self.layers.iter().all(|layer| layer.index < 32);
        let is_playable = |track: &Track| {
            track.is_valid()
                && self.bodies.get(track.body).is_some_and(|body| body.rigidbody.is_kinematic)
        };
        if let Some(fault) = first_unmet([
            (self.world.is_valid(), "The physics settings are out of range"),
            (self.has_pairs(&self.ignored_pairs), "An ignored pair names a missing body"),
            (self.meshes.iter().all(Mesh::is_valid), "A collider's mesh is damaged"),
            (has_layers, "The layers do not fit the bodies"),
            (self.tracks.iter().all(is_playable), "A track is damaged, or its body not kinematic"),
        ]) {
            return Some(fault.to_owned());
        }
        let of_bodies = self.bodies.iter().find_map(|body| {
            body.fault(&self.meshes).map(|fault| format!("Body \"{}\" {fault}", body.name))
        });
        of_bodies.or_else(|| {
            self.joints.iter().enumerate().find_map(|(index, joint)| {
                joint.fault(self.bodies.len()).map(|fault| format!("Joint {index} {fault}"))
            })
        })
    }

    fn has_pairs(&self, pairs: &[[usize; 2]]) -> bool {
        pairs.iter().flatten().all(|&body| body < self.bodies.len())
    }
}

impl Trial {
    /// Whether it has the plan's numbers of bodies and joints, and only finite values.
    pub fn fits(&self, plan: &Plan) -> bool {
        let bodies = plan.bodies.len();
        let guides_fit = self.guides.iter().all(|guide| {
            bodies > 0
                && guide.root.is_valid()
                && guide.boosts.len() == bodies
                && guide.boosts.iter().all(|boost| (boost.linear + boost.angular).is_finite())
                && guide.muscles.len() == plan.joints.len()
                && guide.muscles.iter().all(|m| m.target_rotation.is_finite() && m.drive.is_valid())
        });
        self.start.len() == bodies
            && self.start.iter().all(crate::Pose::is_valid)
            && [0, bodies].contains(&self.velocities.len())
            && self.velocities.iter().all(|v| (v.linear + v.angular).is_finite())
            && self.floor_y.is_none_or(f32::is_finite)
            && plan.has_pairs(&self.ignored_pairs)
            && self.push.is_none_or(|p| p.body < bodies && (p.point + p.impulse).is_finite())
            && [0, self.steps].contains(&self.guides.len())
            && guides_fit
    }
}

impl World {
    fn is_valid(&self) -> bool {
        self.gravity.is_finite()
            && positive([self.fixed_timestep_s, self.contact_offset, self.bounce_threshold])
            && positive([self.max_angular_speed, self.max_depenetration_velocity])
            && not_negative([self.sleep_threshold])
            && ITERATIONS.contains(&self.solver_iterations)
            && ITERATIONS.contains(&self.solver_velocity_iterations)
    }
}

impl Body {
    fn fault(&self, meshes: &[Mesh]) -> Option<&'static str> {
        let (motion, material) = (&self.rigidbody, &self.material);
        let has_mass = positive([motion.mass])
            && positive(motion.inertia_tensor.to_array())
            && motion.center_of_mass.is_finite()
            && motion.inertia_tensor_rotation.is_normalized();
        let mut iterations =
            [motion.solver_iterations, motion.solver_velocity_iterations].into_iter().flatten();
        let is_in_range = not_negative([motion.linear_damping, motion.angular_damping])
            && positive([motion.max_angular_velocity, motion.max_depenetration_velocity])
            && not_negative([material.static_friction, material.dynamic_friction])
            && (0.0..=1.0).contains(&material.bounciness)
            && iterations.all(|count| ITERATIONS.contains(&count));
        let fits = |collider: &Collider| collider.is_valid(meshes, motion.is_kinematic);
        first_unmet([
            (self.pose.is_valid(), "has no valid pose"),
            (has_mass, "has no valid mass or inertia"),
            (is_in_range, "has a setting out of range"),
            (self.colliders.iter().all(fits), "has a collider with no valid size or mesh"),
        ])
    }
}

impl Collider {
    fn is_valid(&self, meshes: &[Mesh], is_kinematic: bool) -> bool {
        self.pose.is_valid()
            && match self.shape {
                Shape::Box { size } => positive(size.to_array()),
                Shape::Sphere { radius } => positive([radius]),
                Shape::Capsule { radius, height } => {
                    positive([radius, height]) && height >= 2.0 * radius
                }
                Shape::Mesh { mesh, convex } => meshes.get(mesh).is_some_and(|mesh| match convex {
                    true => (4..=Mesh::MOST_CONVEX_TRIANGLES).contains(&mesh.triangles.len()),
                    false => is_kinematic,
                }),
            }
    }
}

impl Joint {
    fn fault(&self, bodies: usize) -> Option<&'static str> {
        let has_bodies = self.body < bodies
            && self.connected_body.is_none_or(|other| other < bodies && other != self.body);
        let has_frame = (self.anchor + self.connected_anchor.unwrap_or_default()).is_finite()
            && self.axis.cross(self.secondary_axis).try_normalize().is_some();

        let (low, high) = (self.low_angular_x_limit, self.high_angular_x_limit);
        let swings = [self.angular_y_limit, self.angular_z_limit];
        let springs =
            [self.linear_limit_spring, self.angular_x_limit_spring, self.angular_yz_limit_spring];
        let widest = Self::WIDEST_LIMIT_DEG;
        let has_limits = [-widest, low.limit, high.limit, widest].is_sorted()
            && (low.limit < high.limit || self.angular_motion[0] != Motion::Limited)
            && swings.iter().all(|swing| (0.0..=widest).contains(&swing.limit))
            && not_negative([self.linear_limit.limit])
            && [self.linear_limit, low, high, swings[0], swings[1]]
                .iter()
                .all(|limit| not_negative([limit.bounciness, limit.contact_distance]))
            && springs.iter().all(|soft| not_negative([soft.spring, soft.damper]));

        let turning = match self.rotation_drive {
            RotationDrive::XAndYz { x, yz } => [x, yz],
            RotationDrive::Slerp(drive) => [drive; 2],
        };
        let has_drives = self.linear_drives.iter().chain(&turning).all(Drive::is_valid)
            && (self.target_position + self.target_velocity).is_finite()
            && self.target_angular_velocity.is_finite()
            && self.target_rotation.is_normalized();
        let thresholds = [self.projection_distance, self.break_force, self.break_torque];
        let has_thresholds = not_negative(thresholds.map(Option::unwrap_or_default))
            && (0.0..=180.0).contains(&self.projection_angle);
        first_unmet([
            (has_bodies, "does not join two bodies"),
            (has_frame, "has no valid anchor or axes"),
            (has_limits, "has a limit out of range"),
            (has_drives, "has a drive out of range"),
            (has_thresholds, "has a threshold out of range"),
        ])
    }
}

impl Drive {
    fn is_valid(&self) -> bool {
        not_negative([self.position_spring, self.position_damper, self.maximum_force])
    }
}

fn first_unmet<const N: usize>(needs: [(bool, &'static str); N]) -> Option<&'static str> {
    needs.into_iter().find(|(is_met, _)| !is_met).map(|(_, fault)| fault)
}

fn positive<const N: usize>(values: [f32; N]) -> bool {
    values.iter().all(|value| value.is_finite() && *value > 0.0)
}

fn not_negative<const N: usize>(values: [f32; N]) -> bool {
    values.iter().all(|value| value.is_finite() && *value >= 0.0)
}
