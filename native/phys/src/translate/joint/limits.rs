//! Ranges, with stops that give way and rebound as Bullet's do.

use glam::Vec3;
use rigforge_plan::{Joint, Limit, Motion, Solver, Spring};

use super::Builder;
use super::masses::RIGID;
use crate::passport::ConstraintType;
use crate::translate::freedom::{Freedom, Range};

const WIDEST_TURN_DEG: f32 = Joint::WIDEST_LIMIT_DEG;
/// Unity needs the two ends of a turn apart.
pub(super) const NARROWEST_TURN_DEG: f32 = 0.01;
/// The share of an overshoot that Bullet undoes in a step.
const BULLET_ERROR_REDUCTION: f32 = 0.2;
/// Blender's bias factor, by which Bullet scales a Hinge's otherwise full rebound.
const HINGE_BOUNCE: f32 = 0.3;
/// PhysX's own contact distance would bounce a body long before its limit.
const LIMIT_DISTANCE_DEG: f32 = 0.01;
const LIMIT_DISTANCE_M: f32 = 1e-4;

impl Builder<'_> {
    /// Unity's range lies evenly about the anchor, so that moves to the middle. Returns how far
    /// it moved along the constraint's axes, in the joint's order.
    pub(super) fn limit_slides(
        &self,
        joint: &mut Joint,
        first_axis: usize,
        axes: &[usize],
    ) -> Vec3 {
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

    /// One even cone, which reaches as far as the wider end of each range.
    pub(super) fn limit_swings(&self, joint: &mut Joint, swings: [Freedom; 2], twist: usize) {
        let limits = [&mut joint.angular_y_limit, &mut joint.angular_z_limit];
        for ((swing, limit), motion) in
            swings.iter().zip(limits).zip(&mut joint.angular_motion[1..])
        {
            if let Range::Between(lower, upper) = swing.range {
                let widest = upper.max(-lower).to_degrees().min(WIDEST_TURN_DEG);
                (*motion, *limit) = (Motion::Limited, stop(widest, LIMIT_DISTANCE_DEG));
            }
        }
        if swings.iter().any(Freedom::is_ranged) && self.plan.world.solver == Solver::Pgs {
            joint.angular_yz_limit_spring =
                self.limit_spring(self.turn_mass(twist), BULLET_ERROR_REDUCTION);
        }
    }

    pub(super) fn limit_twist(&self, joint: &mut Joint, range: Range) {
        let Range::Between(lower, upper) = range else { return };
        let lower =
            lower.to_degrees().clamp(-WIDEST_TURN_DEG, WIDEST_TURN_DEG - NARROWEST_TURN_DEG);
        let upper = upper.to_degrees().max(lower + NARROWEST_TURN_DEG).min(WIDEST_TURN_DEG);
        let mut ends = [lower, upper].map(|end| stop(end, LIMIT_DISTANCE_DEG));
        let heaviest = (0..3).map(|axis| self.turn_mass(axis)).fold(0.0, f32::max);
        // Under Temporal Gauss-Seidel, a soft stop throws a turning body back.
        let is_hard = self.plan.world.solver == Solver::Tgs;
        match self.hinge_rebound() {
            None if is_hard => {}
            Some(_) if is_hard => ends.iter_mut().for_each(|end| end.bounciness = HINGE_BOUNCE),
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
            [only] => self.own_inertia(only, 2) / self.inertia_about_pivot(only, 2),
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
}

fn stop(limit: f32, contact_distance: f32) -> Limit {
    Limit { limit, bounciness: 0.0, contact_distance }
}
