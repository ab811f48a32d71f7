//! The choices of a translation, so that each can be measured against its plain form.

use rigforge_plan::Friction;

/// `docs/phys-measurements.md` has what each is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The project's Friction Type. Materials are set for it.
    pub friction: Friction,
    /// Each restitution is raised to this power.
    pub bounce_exponent: f32,
    /// Slower impacts do not bounce.
    pub bounce_threshold_mps: f32,
    /// The project's Default Contact Offset.
    pub contact_offset_m: f32,
    /// The project's Default Solver Velocity Iterations. Temporal Gauss-Seidel does best with one.
    pub velocity_iterations: u32,
    /// Inertia as Bullet has it: before the scale, and a Mesh shape's from its vertices.
    pub bullet_inertia: bool,
    /// A moving hull that is a box keeps its rounded edges.
    pub rounded_boxes: bool,
    /// Cylinders and cones keep their rounded rims, at the cost of more colliders.
    pub rounded_rims: bool,
    /// Spheres lie in a moving hull's corners and a capsule in a cylinder, to roll on smoothly.
    pub smooth_rolling: bool,
    /// What tilts under a load holds it with this many times its friction.
    pub tilting_grip: f32,
    /// A Mesh shape grows by its margin.
    pub mesh_margins: bool,
    /// Limits give way and push back, and joints take their torque, as Bullet's do.
    pub bullet_limits: bool,
    /// Springs have Bullet's caps, softening and damping, under either solver.
    pub bullet_springs: bool,
    /// A constraint may become several joints, where one cannot hold its ranges and springs.
    pub several_joints: bool,
    /// Animated bodies run a step ahead, as Bullet's contacts see them.
    pub leading_keys: bool,
}

impl Rules {
    /// Setting for setting, with Unity's default friction: the baseline.
    pub const PLAIN: Self = Self {
        friction: Friction::Patch,
        bounce_exponent: 0.82,
        bounce_threshold_mps: 0.05,
        contact_offset_m: 0.002,
        velocity_iterations: 1,
        bullet_inertia: false,
        rounded_boxes: false,
        rounded_rims: false,
        smooth_rolling: false,
        tilting_grip: 1.0,
        mesh_margins: false,
        bullet_limits: false,
        bullet_springs: false,
        several_joints: false,
        leading_keys: false,
    };
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            friction: Friction::ImprovedPatch,
            bullet_inertia: true,
            velocity_iterations: 4,
            rounded_rims: true,
            smooth_rolling: true,
            tilting_grip: 4.0,
            mesh_margins: true,
            bullet_limits: true,
            bullet_springs: true,
            several_joints: true,
            leading_keys: true,
            ..Self::PLAIN
        }
    }
}
