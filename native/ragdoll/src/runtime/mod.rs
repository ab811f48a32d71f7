//! What a ragdoll component asks while the game runs. Nothing here allocates unless it fails.
//!
//! Poses are one for each body, in Unity's world space, with the character at its baked size.

mod joints;
mod overlaps;
mod power;
mod rest;
mod rise;

use glam::{Mat3, Quat, Vec2, Vec3};
use parry3d::shape::SharedShape;
use rigforge_plan::{Joint, Plan, Pose, Velocity};
use rigforge_rig::{Diagnostic, Result};

pub use power::Tone;
pub(crate) use power::{HARD_BLOW_MPS, SLERP_GAIN, limb_inertias};
pub use rest::Settling;
pub use rise::Rise;

use crate::Profile;
use crate::limits::{Limits, rotation_vector};
use crate::solid::Solid;

/// A profile, made ready for use. Any number of characters can share one.
#[derive(Clone, Debug)]
pub struct Ragdoll {
    bodies: Vec<Body>,
    /// Link `i` hangs body `i + 1`.
    links: Vec<Link>,
    chest: usize,
    ahead: Vec3,
    /// The height of the floor that the bind pose stands on.
    sole_y: f32,
    pub(crate) mass_kg: f32,
}

#[derive(Clone, Debug)]
struct Body {
    bind: Pose,
    center_of_mass: Vec3,
    max_angular_velocity: f32,
    /// Linear and angular, per second.
    damping: [f32; 2],
    /// In the body's space, each with its slightly larger form for overlap tests.
    solids: Vec<(Solid, SharedShape)>,
    /// From the body's origin to its farthest point.
    reach: f32,
    /// The bodies that it never collides with: itself, those joined to it, and the ignored.
    passes_through: u64,
}

#[derive(Clone, Debug)]
struct Link {
    parent: usize,
    /// The joint's frame on each body.
    on_child: Pose,
    on_parent: Pose,
    limits: Limits,
    /// Of all that the joint carries, about the joint.
    inertia: f32,
}

impl Ragdoll {
    /// Fails if the profile is damaged.
    pub fn new(profile: &Profile) -> Result<Self> {
        profile.validate_alone()?;
        let plan = &profile.plan;
        let inertias = limb_inertias(plan, &profile.parts);
        let links: Vec<Link> =
            plan.joints.iter().map(|joint| Link::new(plan, joint, inertias[joint.body])).collect();
        let body = |(index, body): (usize, &rigforge_plan::Body)| {
            let solids = || body.colliders.iter().map(Solid::of);
            Body {
                bind: profile.parts[index].bind,
                center_of_mass: body.rigidbody.center_of_mass,
                max_angular_velocity: body.rigidbody.max_angular_velocity,
                damping: [body.rigidbody.linear_damping, body.rigidbody.angular_damping],
                solids: solids().map(|solid| (solid, solid.to_parry(overlaps::MARGIN_M))).collect(),
                reach: solids().map(|s| s.pose.position.length() + s.reach()).fold(0.0, f32::max),
                passes_through: 1 << index,
            }
        };
        let mut bodies: Vec<Body> = plan.bodies.iter().enumerate().map(body).collect();
        let joined = links.iter().enumerate().map(|(index, link)| [index + 1, link.parent]);
        for [a, b] in joined.chain(plan.ignored_pairs.iter().copied()) {
            bodies[a].passes_through |= 1 << b;
            bodies[b].passes_through |= 1 << a;
        }
        let mass_kg = plan.bodies.iter().map(|body| body.rigidbody.mass).sum();
        let (chest, ahead) = (profile.chest, profile.ahead);
        let mut ragdoll = Self { bodies, links, chest, ahead, sole_y: 0.0, mass_kg };
        // Most models stand on their origin, which their shapes only come near.
        let lowest_y = ragdoll.lowest_y(&profile.bind_pose());
        if lowest_y.abs() > 0.25 * (profile.parts[0].bind.position.y - lowest_y) {
            ragdoll.sole_y = lowest_y;
        }
        Ok(ragdoll)
    }

    /// There is one joint fewer.
    pub fn body_count(&self) -> usize {
        self.bodies.len()
    }

    /// The velocities that carry on an animation's motion, from two of its poses `step_s` apart.
    /// Close the joints in both first. With no time between them, all are zero.
    pub fn velocities(
        &self,
        before: &[Pose],
        now: &[Pose],
        step_s: f32,
        velocities: &mut [Velocity],
    ) -> Result<()> {
        self.expect_pose(before)?;
        self.expect_pose(now)?;
        expect_count("velocities", velocities.len(), self.bodies.len())?;
        let rate = per_second(step_s)?;
        for (index, body) in self.bodies.iter().enumerate() {
            let [from, to] = [before, now].map(|p| p[index].transform_point(body.center_of_mass));
            let turn = rotation_vector(now[index].rotation * before[index].rotation.conjugate());
            let angular = (turn * rate).clamp_length_max(body.max_angular_velocity);
            velocities[index] = Velocity { linear: (to - from) * rate, angular };
        }
        Ok(())
    }

    /// The body that a joint hangs this one from. The hips have none.
    pub(crate) fn parent(&self, body: usize) -> Option<usize> {
        body.checked_sub(1).map(|joint| self.links[joint].parent)
    }

    /// Of the bodies from `first` on, the nearest to a point, and that point in its space. One that
    /// is beyond the body's reach is drawn in, since it would be a lever of any length.
    pub(crate) fn nearest_body(&self, pose: &[Pose], first: usize, point: Vec3) -> (usize, Vec3) {
        let local = |body: usize| pose[body].rotation.conjugate() * (point - pose[body].position);
        let distance = |body: usize| {
            let solids = self.bodies[body].solids.iter();
            solids.map(|(solid, _)| solid.distance(local(body))).fold(f32::MAX, f32::min)
        };
        let bodies = first..self.bodies.len();
        let body = bodies.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        let on_body = local(body).clamp_length_max(self.bodies[body].reach);
        // A point can be finite, and too far away to measure.
        (body, if on_body.is_finite() { on_body } else { Vec3::ZERO })
    }

    /// The height of the shapes' lowest point.
    pub(crate) fn lowest_y(&self, pose: &[Pose]) -> f32 {
        let solids = self.bodies.iter().zip(pose).flat_map(|(body, &pose)| {
            body.solids.iter().map(move |(solid, _)| solid.carried_by(pose))
        });
        solids.map(|solid| solid.lowest_y()).fold(f32::MAX, f32::min)
    }

    /// No point of the body moves farther than this between the two poses.
    pub(crate) fn travel(&self, body: usize, from: Pose, to: Pose) -> f32 {
        let turn = crate::limits::angle_between(from.rotation, to.rotation);
        from.position.distance(to.position) + turn * self.bodies[body].reach
    }

    fn expect_pose(&self, pose: &[Pose]) -> Result<()> {
        expect_count("poses", pose.len(), self.bodies.len())?;
        match pose.iter().position(|pose| !pose.is_valid()) {
            Some(body) => Err(invalid(
                format!("The pose of the ragdoll's body {body} is NaN, infinite or no rotation"),
                "Pass each body's world position and rotation",
            )),
            None => Ok(()),
        }
    }
}

impl Link {
    fn new(plan: &Plan, joint: &Joint, inertia: f32) -> Self {
        let parent = joint.connected_body.unwrap_or(0);
        let x = joint.axis.normalize();
        let y = joint.secondary_axis.reject_from_normalized(x).normalize();
        let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize();
        let on_child = Pose { position: joint.anchor, rotation };
        let mut on_parent =
            plan.bodies[parent].pose.inverse() * plan.bodies[joint.body].pose * on_child;
        on_parent.position = joint.connected_anchor.unwrap_or(on_parent.position);
        let swing = Vec2::new(joint.angular_y_limit.limit, joint.angular_z_limit.limit);
        let limits = Limits {
            low_twist: joint.low_angular_x_limit.limit.to_radians(),
            high_twist: joint.high_angular_x_limit.limit.to_radians(),
            swing: swing.map(f32::to_radians),
        };
        Self { parent, on_child, on_parent, limits, inertia }
    }

    /// The rotation that PhysX limits and drives: the parent's frame, as the child's sees it.
    fn turn(&self, child: usize, pose: &[Pose]) -> Quat {
        let own = pose[child].rotation * self.on_child.rotation;
        (own.conjugate() * pose[self.parent].rotation * self.on_parent.rotation).normalize()
    }
}

pub(crate) fn expect_count(what: &str, given: usize, needed: usize) -> Result<()> {
    if given == needed {
        return Ok(());
    }
    Err(invalid(format!("The ragdoll was given {given} {what}"), format!("Pass exactly {needed}")))
}

/// Zero for a step too short to tell a speed from.
pub(crate) fn per_second(step_s: f32) -> Result<f32> {
    match step_s {
        1e-6..f32::INFINITY => Ok(1.0 / step_s),
        0.0..1e-6 => Ok(0.0),
        _ => Err(invalid(format!("The ragdoll's time step is {step_s}"), "Pass 0 or more seconds")),
    }
}

pub(crate) fn invalid(cause: String, cure: impl AsRef<str>) -> Diagnostic {
    Diagnostic::new("invalid-argument", cause, cure)
}
