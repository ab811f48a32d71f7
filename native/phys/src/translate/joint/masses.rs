//! What a joint pushes against, by which its springs are scaled.

use super::Builder;

/// A damper that is this many times the mass over the step acts as a hard constraint. It leaves
/// the speed short by one part in as many, and each rebound from a stop multiplies that error.
pub(super) const RIGID: f32 = 1e5;

impl Builder<'_> {
    pub(super) fn slide_mass(&self) -> f32 {
        self.in_series(|end| self.plan.bodies[end].rigidbody.mass)
    }

    /// Bullet's estimate of the moment of inertia about an axis.
    pub(super) fn turn_mass(&self, axis: usize) -> f32 {
        self.in_series(|end| {
            let lever = self.pose(end).position.distance_squared(self.pivot);
            self.plan.bodies[end].rigidbody.mass * lever + self.own_inertia(end, axis)
        })
    }

    /// The true moment of inertia about one of the constraint's axes.
    pub(super) fn inertia_about_pivot(&self, body: usize, axis: usize) -> f32 {
        let arm = (self.pose(body).position - self.pivot).reject_from(self.axes[axis]);
        self.own_inertia(body, axis) + self.plan.bodies[body].rigidbody.mass * arm.length_squared()
    }

    /// About the body's origin.
    pub(super) fn own_inertia(&self, body: usize, axis: usize) -> f32 {
        let own_axis = self.pose(body).rotation.conjugate() * self.axes[axis];
        (own_axis / self.plan.bodies[body].rigidbody.inertia_tensor).length_recip()
    }

    /// What a push between the two ends meets. Between two that stand still, any value will do.
    fn in_series(&self, mass_of: impl Fn(usize) -> f32) -> f32 {
        let response: f32 = self.moving_ends().map(|end| mass_of(end).recip()).sum();
        if response > 0.0 { response.recip() } else { 1.0 }
    }
}
