//! Springs and motors.

use glam::Quat;
use rigforge_plan::{Drive, Joint, Motion, RotationDrive, Solver};

use super::Builder;
use super::limits::NARROWEST_TURN_DEG;
use super::masses::RIGID;
use crate::passport::SpringType;
use crate::translate::freedom::{Pull, Range};

/// A turn spring that keeps more of its stiffness in wide turns is taken to keep all.
const NEARLY_ALL: f32 = 0.95;

impl Builder<'_> {
    /// Gives `joint` a turn spring, and returns another if the spring goes soft in wide turns.
    ///
    /// A drive pulls by the sine of half the angle. A soft limit of no width pulls by the angle
    /// itself, as Bullet does; but it only ever pushes, so the damper stays with the drive.
    pub(super) fn spring_twist(&self, joint: &mut Joint, axis: usize) -> Option<Joint> {
        let (whole, _) = self.drive(self.freedoms.turns[axis].pull, self.turn_mass(axis));
        let (lasting, cap) = self.softening(axis, whole.position_spring).unwrap_or((1.0, 0.0));
        let share = |share: f32, maximum_force| Drive {
            position_spring: whole.position_spring * share,
            position_damper: whole.position_damper * share,
            maximum_force,
        };
        let about_x = |x| RotationDrive::XAndYz { x, yz: Drive::default() };
        if whole.position_spring > 0.0 {
            joint.angular_motion[0] = Motion::Limited;
            joint.low_angular_x_limit.limit = -NARROWEST_TURN_DEG / 2.0;
            joint.high_angular_x_limit.limit = NARROWEST_TURN_DEG / 2.0;
            joint.angular_x_limit_spring.spring = whole.position_spring * lasting;
        }
        joint.rotation_drive = about_x(Drive { position_spring: 0.0, ..share(lasting, f32::MAX) });
        let rotation_drive = about_x(share(1.0 - lasting, cap));
        (cap > 0.0).then(|| Joint { rotation_drive, ..self.turn_joint(axis).0 })
    }

    /// The share of a turn spring that acts at any angle, and the torque at which the rest stops.
    ///
    /// Bullet turns the spring's torque into a speed, by an inertia that it overestimates. Its
    /// iterations get only part of the way to that speed, against the weight, with at most that torque.
    fn softening(&self, axis: usize, stiffness: f32) -> Option<(f32, f32)> {
        let [body] = Vec::from_iter(self.moving_ends())[..] else { return None };
        let is_pivoted = self.freedoms.slides.iter().all(|slide| slide.range == Range::Locked);
        if !(self.rules.bullet_springs
            && is_pivoted
            && self.constraint.spring_type == SpringType::Spring2)
        {
            return None;
        }
        let inertia = self.inertia_about_pivot(body, axis);
        let left_by_each = 1.0 - self.own_inertia(body, axis) / inertia;
        let reached = 1.0 - libm::powf(left_by_each, self.plan.world.solver_iterations as f32);
        let lasting = reached * inertia / self.turn_mass(axis);

        let (arm, about) = (self.pose(body).position - self.pivot, self.axes[axis]);
        let weight = self.plan.world.gravity * self.plan.bodies[body].rigidbody.mass;
        let sag = about * arm.cross(weight).dot(about).signum();
        let load = |angle: f32| (Quat::from_axis_angle(sag, angle) * arm).cross(weight).dot(sag);
        let fading = |angle: f32| (1.0 - lasting) * stiffness * angle;
        let mut angles = (0..180_u8).map(|degrees| f32::from(degrees).to_radians());
        let knee = angles.find(|&angle| fading(angle) >= reached * load(angle))?;
        (lasting < NEARLY_ALL).then(|| (lasting, fading(knee)))
    }

    pub(super) fn drive_turns(&self, joint: &mut Joint, twist: usize) {
        let turns = &self.freedoms.turns;
        let drive = |axis: usize| self.drive(turns[axis].pull, self.turn_mass(axis));
        let swing =
            [1, 2].map(|own| (twist + own) % 3).into_iter().find(|&a| turns[a].pull.is_some());
        let (x, speed) = drive(twist);
        let yz = swing.map_or_else(Drive::default, |axis| drive(axis).0);
        joint.rotation_drive = RotationDrive::XAndYz { x, yz };
        // This target is the own body's speed, as the connected one sees it.
        joint.target_angular_velocity.x = -speed;
    }

    /// A drive and its target speed, for a mass or a moment of inertia.
    pub(super) fn drive(&self, pull: Option<Pull>, mass: f32) -> (Drive, f32) {
        let step_s = self.plan.world.fixed_timestep_s;
        match pull {
            None => (Drive::default(), 0.0),
            Some(Pull::Motor { speed, strength }) => {
                let position_damper = RIGID * mass / step_s;
                (Drive { position_spring: 0.0, position_damper, maximum_force: strength }, speed)
            }
            Some(Pull::Spring { stiffness, damping, kind }) => {
                let (stiffness, damping) = match kind {
                    _ if !self.rules.bullet_springs => (stiffness, damping),
                    // Its Damping only caps the speed back to rest, far above any that occurs.
                    SpringType::Spring1 => (stiffness, 0.0),
                    // Bullet caps both at what its step can follow.
                    SpringType::Spring2 => {
                        (stiffness.min(mass / (16.0 * step_s * step_s)), damping.min(mass / step_s))
                    }
                };
                // PhysX's springs are implicit, which damps them by their stiffness times the step.
                let is_as_set = self.plan.world.solver == Solver::Tgs && !self.rules.bullet_springs;
                let implicit = if is_as_set { 0.0 } else { stiffness * step_s };
                let position_damper = (damping - implicit).max(0.0);
                (Drive { position_spring: stiffness, position_damper, ..Drive::default() }, 0.0)
            }
        }
    }
}
