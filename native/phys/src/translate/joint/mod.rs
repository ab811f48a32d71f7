//! A constraint as Configurable Joints.
//!
//! The first joint holds the locks. A Unity joint has one slide limit and one turn with two ends of
//! its own, so each further range, and each turn spring, gets a joint that is free in all else.

mod drives;
mod limits;
mod masses;

use glam::Vec3;
use rigforge_plan::{Joint, Motion, Plan, Pose};
use rigforge_rig::Diagnostic;

use super::Rules;
use super::freedom::{Freedom, Freedoms, Pull, Range};
use crate::passport::{Constraint, ConstraintType, End, Passport};

/// The mirroring reverses the third axis of a joint, which Unity derives from the other two.
const HANDEDNESS: [f32; 3] = [1.0, 1.0, -1.0];

/// None, if Bullet does not have the constraint.
pub(super) fn joints(
    constraint: &Constraint,
    passport: &Passport,
    plan: &Plan,
    rules: Rules,
    notes: &mut Vec<Diagnostic>,
) -> Vec<Joint> {
    let end = |end: &Option<End>| end.as_ref()?.body;
    let ends = match [end(&constraint.object1), end(&constraint.object2)] {
        [Some(first), Some(second)] if constraint.in_world && first != second => [first, second],
        _ => return Vec::new(),
    };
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
    // Bullet keeps the two from colliding even while the constraint is off or broken.
    let keeps_apart = constraint.disable_collisions.then(|| builder.free_joint(ends, 0));
    if !constraint.enabled {
        return Vec::from_iter(keeps_apart);
    }
    // Joints break one by one, so what may break must be a single one.
    let mut joints = match rules.several_joints && !constraint.use_breaking {
        true => builder.several(notes),
        false => vec![builder.single(notes)],
    };
    if constraint.use_breaking {
        let force = constraint.breaking_threshold * space.unit_m / plan.world.fixed_timestep_s;
        joints[0].break_force = Some(force.min(f32::MAX));
        joints[0].break_torque = Some((force * space.unit_m).min(f32::MAX));
        joints.extend(keeps_apart);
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
    fn several(&self, notes: &mut Vec<Diagnostic>) -> Vec<Joint> {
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
                    let fading = self.spring_twist(&mut joints[0], axis);
                    joints.extend(fading);
                }
                Some(Pull::Spring { .. }) => {
                    let (mut joint, _) = self.turn_joint(axis);
                    let fading = self.spring_twist(&mut joint, axis);
                    joints.extend([joint].into_iter().chain(fading));
                }
                Some(Pull::Motor { .. }) => self.drive_turns(&mut joints[0], twist),
                None => {}
            }
        }
        if turning.len() == 3 && turns.iter().any(Freedom::is_ranged) {
            let cause = "All three of its turns are open. Blender limits their Euler angles and \
                         Unity their twists, which part by some degrees where two are wide";
            let cure = "Lock one turn, or expect the stops in slightly other places";
            notes.push(
                Diagnostic::new("phys-turns-approximate", cause, cure).about(&self.constraint.name),
            );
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
        self.limit_swings(&mut joint, swings, twist);

        let springs_differ = swings.iter().all(|swing| swing.range != Range::Locked)
            && swings[0].pull != swings[1].pull;
        let swings_differ = swings.iter().any(|swing| swing.range.is_uneven())
            || swings.iter().all(Freedom::is_ranged);
        if ranged_slides.len() > 1 || swings_differ || springs_differ {
            let cause = "It can break, so it must be one Unity joint. That has one range for all \
                         its slides, and one even cone and one spring for two of its turns";
            let cure = "Turn Breakable off, or give a range to one slide and one turn only";
            notes.push(
                Diagnostic::new("phys-joint-approximate", cause, cure).about(&self.constraint.name),
            );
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
            joint.target_position[own] = -centre[own] * HANDEDNESS[own];
            joint.target_velocity[own] = speed * HANDEDNESS[own];
        }
        joint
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

    fn moving_ends(&self) -> impl Iterator<Item = usize> {
        self.ends.into_iter().filter(|&end| !self.plan.bodies[end].rigidbody.is_kinematic)
    }

    fn pose(&self, body: usize) -> Pose {
        self.plan.bodies[body].pose
    }
}
