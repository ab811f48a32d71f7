//! A constraint as Configurable Joints.
//!
//! The first joint holds the locks. A Unity joint has one slide limit and one turn with two ends of
//! its own, so each further range, and each turn spring, gets a joint that is free in all else.

use glam::Vec3;
use rigforge_plan::{Drive, Joint, Limit, Motion, Plan, Pose, RotationDrive, Solver, Spring};
use rigforge_rig::Diagnostic;

use super::Rules;
use super::freedom::{Freedom, Freedoms, Pull, Range};
use crate::passport::{Constraint, ConstraintType, Passport, SpringType};

const WIDEST_TURN_DEG: f32 = 177.0;
/// Unity needs the two ends of a turn apart.
const NARROWEST_TURN_DEG: f32 = 0.01;
/// The share of an overshoot that Bullet undoes in a step.
const BULLET_ERROR_REDUCTION: f32 = 0.2;
/// Blender's bias factor, by which Bullet scales a Hinge's otherwise full rebound.
const HINGE_BOUNCE: f32 = 0.3;
/// A damper that is this many times the mass over the step acts as a hard constraint.
const RIGID: f32 = 1e4;
/// In rad/s.
const FASTEST_TURN: f32 = 100.0;
/// PhysX's own contact distance would bounce a body long before its limit.
const LIMIT_DISTANCE_DEG: f32 = 0.01;
const LIMIT_DISTANCE_M: f32 = 1e-4;

/// None, if Blender does not apply the constraint.
pub(super) fn joints(
    constraint: &Constraint,
    passport: &Passport,
    plan: &Plan,
    rules: Rules,
    notes: &mut Vec<Diagnostic>,
) -> Vec<Joint> {
    let Some(ends) = constraint.joined() else { return Vec::new() };
    let space = passport.space();
    let builder = Builder {
        constraint,
        plan,
        rules,
        ends,
        pivot: space.point(constraint.placement.location),
        axes: Vec3::AXES
            .map(|axis| space.direction(constraint.placement.rotation * axis).normalize()),
        freedoms: Freedoms::new(constraint, space.unit_m),
    };
    // Joints break one by one, so what may break must be a single one.
    let mut joints = match rules.several_joints && !constraint.use_breaking {
        true => builder.several(),
        false => vec![builder.single(notes)],
    };
    if constraint.use_breaking {
        let force = constraint.breaking_threshold * space.unit_m / plan.world.fixed_timestep_s;
        joints[0].break_force = Some(force.min(f32::MAX));
        joints[0].break_torque = Some((force * space.unit_m).min(f32::MAX));
    }
    joints
}

struct Builder<'a> {
    constraint: &'a Constraint,
    plan: &'a Plan,
    rules: Rules,
    ends: [usize; 2],
    /// In the world, as are the axes.
    pivot: Vec3,
    axes: [Vec3; 3],
    freedoms: Freedoms,
}

impl Builder<'_> {
    fn several(&self) -> Vec<Joint> {
        let Freedoms { slides, turns } = &self.freedoms;
        let turning = Vec::from_iter((0..3).filter(|&axis| turns[axis].range != Range::Locked));
        // Bullet turns about Z, then Y, then X. The last turn that is allowed is PhysX's twist.
        let twist = turning.first().copied().unwrap_or(0);
        let mut ranged_slides = (0..3).filter(|&axis| slides[axis].is_ranged());
        let mut joints = vec![self.locks(twist, ranged_slides.next().as_slice())];
        for axis in ranged_slides {
            let mut joint = self.free_joint(self.ends, axis);
            self.limit_slides(&mut joint, axis, &[axis]);
            joints.push(joint);
        }
        for &axis in &turning {
            let (range, pull) = (turns[axis].range, turns[axis].pull);
            if axis == twist {
                self.limit_twist(&mut joints[0], range);
            } else if turns[axis].is_ranged() {
                let (mut joint, sense) = self.turn_joint(axis);
                self.limit_twist(&mut joint, range.times(sense));
                joints.push(joint);
            }
            match pull {
                Some(Pull::Spring { .. }) if turning.len() == 1 && range == Range::Free => {
                    self.spring_twist(&mut joints[0], axis);
                }
                Some(Pull::Spring { .. }) => {
                    let (mut joint, _) = self.turn_joint(axis);
                    self.spring_twist(&mut joint, axis);
                    joints.push(joint);
                }
                Some(Pull::Motor { .. }) => self.drive_turns(&mut joints[0], twist),
                None => {}
            }
        }
        joints
    }

    /// The nearest that one joint comes, with a note if that is not the same.
    fn single(&self, notes: &mut Vec<Diagnostic>) -> Joint {
        let Freedoms { slides, turns } = &self.freedoms;
        let need_of_twist = |axis: &usize| {
            let range = turns[*axis].range;
            (range.is_uneven(), range != Range::Locked, std::cmp::Reverse(*axis))
        };
        let twist = (0..3).max_by_key(need_of_twist).unwrap_or(0);
        let ranged_slides = Vec::from_iter((0..3).filter(|&axis| slides[axis].is_ranged()));
        let mut joint = self.locks(twist, &ranged_slides);
        self.limit_twist(&mut joint, turns[twist].range);
        self.drive_turns(&mut joint, twist);
        let swings = [1, 2].map(|swing| turns[(twist + swing) % 3]);
        let limits = [&mut joint.angular_y_limit, &mut joint.angular_z_limit];
        for ((swing, limit), motion) in
            swings.iter().zip(limits).zip(&mut joint.angular_motion[1..])
        {
            if let Range::Between(lower, upper) = swing.range {
                let widest = upper.max(-lower).to_degrees().min(WIDEST_TURN_DEG);
                (*motion, *limit) = (Motion::Limited, stop(widest, LIMIT_DISTANCE_DEG));
            }
        }
        joint.angular_yz_limit_spring =
            self.limit_spring(self.turn_mass(twist), BULLET_ERROR_REDUCTION);

        let springs_differ = swings.iter().all(|swing| swing.range != Range::Locked)
            && swings[0].pull != swings[1].pull;
        let swings_differ = swings.iter().any(|swing| swing.range.is_uneven())
            || swings.iter().all(Freedom::is_ranged);
        if ranged_slides.len() > 1 || swings_differ || springs_differ {
            notes.push(Diagnostic::new(
                "phys-joint-approximate",
                format!(
                    "Constraint \"{}\" can break, so it must be one Unity joint. That has one \
                     range for all its slides, and one even cone and one spring for two of its turns",
                    self.constraint.name
                ),
                "Turn Breakable off, or give a range to one slide and one turn only",
            ));
        }
        joint
    }

    /// A joint on the first body with all the locks, the slides' drives, and some slides' ranges.
    fn locks(&self, twist: usize, ranged_slides: &[usize]) -> Joint {
        let Freedoms { slides, turns } = &self.freedoms;
        let mut joint = self.free_joint(self.ends, twist);
        let order = [0, 1, 2].map(|own| (twist + own) % 3);
        let motion = |is_held| if is_held { Motion::Locked } else { Motion::Free };
        joint.angular_motion = order.map(|axis| motion(turns[axis].range == Range::Locked));
        joint.linear_motion = order.map(|axis| motion(slides[axis].range == Range::Locked));
        let centre = self.limit_slides(&mut joint, twist, ranged_slides);
        for (own, axis) in order.into_iter().enumerate() {
            let (drive, speed) = self.drive(slides[axis].pull, self.slide_mass());
            joint.linear_drives[own] = drive;
            joint.target_position[own] = -centre[own] * self.handedness(own);
            joint.target_velocity[own] = speed * self.handedness(own);
        }
        joint
    }

    /// The mirroring reverses the third axis of a joint, which Unity derives from the other two.
    fn handedness(&self, own_axis: usize) -> f32 {
        if own_axis == 2 { -1.0 } else { 1.0 }
    }

    /// A joint whose X is one of the constraint's axes, and whose Y is the next.
    fn free_joint(&self, [own, other]: [usize; 2], axis: usize) -> Joint {
        let into_own = self.pose(own).inverse();
        Joint {
            body: own,
            connected_body: Some(other),
            anchor: into_own.transform_point(self.anchor()),
            axis: into_own.rotation * self.axes[axis],
            secondary_axis: into_own.rotation * self.axes[(axis + 1) % 3],
            enable_collision: !self.constraint.disable_collisions,
            ..Joint::default()
        }
    }

    /// Where nothing turns and one end stands still, Bullet holds the other at its origin. That is
    /// the same motion, but not the same torque to break at.
    fn anchor(&self) -> Vec3 {
        let is_rigid = self.freedoms.turns.iter().all(|turn| turn.range == Range::Locked);
        let at_origin = self.rules.bullet_limits && self.constraint.kind != ConstraintType::Slider;
        match Vec::from_iter(self.moving_ends())[..] {
            [only] if is_rigid && at_origin => self.pose(only).position,
            _ => self.pivot,
        }
    }

    /// A joint for one turn, and -1 if it sees that turn from the second body. PhysX's twist axis
    /// is the connected body's, so this connects the one whose axis Bullet pushes about.
    fn turn_joint(&self, axis: usize) -> (Joint, f32) {
        let is_locked = |axis: usize| self.freedoms.turns[axis].range == Range::Locked;
        let is_firsts_axis = if axis == 2 { !is_locked(0) } else { is_locked(2) };
        let [first, second] = self.ends;
        match is_firsts_axis {
            true => (self.free_joint([second, first], axis), -1.0),
            false => (self.free_joint([first, second], axis), 1.0),
        }
    }

    /// Unity's range lies evenly about the anchor, so that moves to the middle. Returns how far
    /// it moved along the constraint's axes, in the joint's order.
    fn limit_slides(&self, joint: &mut Joint, first_axis: usize, axes: &[usize]) -> Vec3 {
        let (mut centre, mut anchor, mut reach) = (Vec3::ZERO, self.anchor(), 0.0_f32);
        for &axis in axes {
            let Range::Between(lower, upper) = self.freedoms.slides[axis].range else { continue };
            let own = (axis + 3 - first_axis) % 3;
            joint.linear_motion[own] = Motion::Limited;
            centre[own] = lower.midpoint(upper);
            anchor += self.axes[axis] * centre[own];
            reach = reach.max(upper - centre[own]);
        }
        if !axes.is_empty() {
            joint.linear_limit = stop(reach, LIMIT_DISTANCE_M);
            joint.linear_limit_spring =
                self.limit_spring(self.slide_mass(), BULLET_ERROR_REDUCTION);
        }
        if centre != Vec3::ZERO {
            let [first, second] = self.ends.map(|end| self.pose(end).inverse());
            joint.anchor = first.transform_point(anchor);
            joint.connected_anchor = Some(second.transform_point(self.anchor()));
        }
        centre
    }

    fn limit_twist(&self, joint: &mut Joint, range: Range) {
        let Range::Between(lower, upper) = range else { return };
        let lower =
            lower.to_degrees().clamp(-WIDEST_TURN_DEG, WIDEST_TURN_DEG - NARROWEST_TURN_DEG);
        let upper = upper.to_degrees().max(lower + NARROWEST_TURN_DEG).min(WIDEST_TURN_DEG);
        let mut ends = [lower, upper].map(|end| stop(end, LIMIT_DISTANCE_DEG));
        let heaviest = (0..3).map(|axis| self.turn_mass(axis)).fold(0.0, f32::max);
        match self.hinge_rebound() {
            // A stop that gives way rebounds by about half its share, which is too little here.
            Some(rebound) if rebound > HINGE_BOUNCE / 2.0 => {
                ends.iter_mut().for_each(|end| end.bounciness = rebound);
            }
            rebound => {
                let share = BULLET_ERROR_REDUCTION + rebound.unwrap_or(0.0) / 2.0;
                joint.angular_x_limit_spring = self.limit_spring(heaviest, share);
            }
        }
        joint.angular_motion[0] = Motion::Limited;
        [joint.low_angular_x_limit, joint.high_angular_x_limit] = ends;
    }

    /// The share of its speed with which a Hinge comes back off a limit. Against a body that stands
    /// still, Bullet stops the other's origin dead, and only its spin about that rebounds.
    fn hinge_rebound(&self) -> Option<f32> {
        let share_in_spin = match Vec::from_iter(self.moving_ends())[..] {
            [only] => {
                let arm = (self.pose(only).position - self.pivot).reject_from(self.axes[2]);
                let spin = self.own_inertia(only, 2);
                spin / (spin + self.plan.bodies[only].rigidbody.mass * arm.length_squared())
            }
            _ => 1.0,
        };
        (self.constraint.kind == ConstraintType::Hinge && self.rules.bullet_limits)
            .then_some(HINGE_BOUNCE * share_in_spin)
    }

    /// A rigid spring whose damper makes it undo a share of an overshoot in each step. As in
    /// Bullet, the body keeps the speed that this gives it.
    fn limit_spring(&self, mass: f32, share: f32) -> Spring {
        if !self.rules.bullet_limits {
            return Spring::default();
        }
        let step_s = self.plan.world.fixed_timestep_s;
        let rigid = RIGID * mass / step_s;
        let spring = rigid * share / step_s;
        Spring { spring, damper: rigid - spring * step_s }
    }

    /// A drive pulls by the sine of half the angle. A soft limit of no width pulls by the angle
    /// itself, as Bullet does; but it only ever pushes, so the damper stays with the drive.
    fn spring_twist(&self, joint: &mut Joint, axis: usize) {
        let (drive, _) = self.drive(self.freedoms.turns[axis].pull, self.turn_mass(axis));
        if drive.position_spring > 0.0 {
            joint.angular_motion[0] = Motion::Limited;
            joint.low_angular_x_limit.limit = -NARROWEST_TURN_DEG / 2.0;
            joint.high_angular_x_limit.limit = NARROWEST_TURN_DEG / 2.0;
            joint.angular_x_limit_spring.spring = drive.position_spring;
        }
        // The cap is far above the damper's force. It is there for tuning to lower.
        let maximum_force =
            (drive.position_spring + drive.position_damper * FASTEST_TURN).max(f32::MIN_POSITIVE);
        let x = Drive { position_spring: 0.0, maximum_force, ..drive };
        joint.rotation_drive = RotationDrive::XAndYz { x, yz: Drive::default() };
    }

    fn drive_turns(&self, joint: &mut Joint, twist: usize) {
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
    fn drive(&self, pull: Option<Pull>, mass: f32) -> (Drive, f32) {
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

    fn slide_mass(&self) -> f32 {
        self.in_series(|end| self.plan.bodies[end].rigidbody.mass)
    }

    /// Bullet's estimate of the moment of inertia about an axis.
    fn turn_mass(&self, axis: usize) -> f32 {
        self.in_series(|end| {
            let lever = self.pose(end).position.distance_squared(self.pivot);
            self.plan.bodies[end].rigidbody.mass * lever + self.own_inertia(end, axis)
        })
    }

    /// About the body's origin.
    fn own_inertia(&self, body: usize, axis: usize) -> f32 {
        let own_axis = self.pose(body).rotation.conjugate() * self.axes[axis];
        (own_axis / self.plan.bodies[body].rigidbody.inertia_tensor).length_recip()
    }

    /// What a push between the two ends meets. Between two that stand still, any value will do.
    fn in_series(&self, mass_of: impl Fn(usize) -> f32) -> f32 {
        let response: f32 = self.moving_ends().map(|end| mass_of(end).recip()).sum();
        if response > 0.0 { response.recip() } else { 1.0 }
    }

    fn moving_ends(&self) -> impl Iterator<Item = usize> {
        self.ends.into_iter().filter(|&end| !self.plan.bodies[end].rigidbody.is_kinematic)
    }

    fn pose(&self, body: usize) -> Pose {
        self.plan.bodies[body].pose
    }
}

fn stop(limit: f32, contact_distance: f32) -> Limit {
    Limit { limit, bounciness: 0.0, contact_distance }
}
