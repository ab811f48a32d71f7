//! Rigid Body Constraints.

use std::f32::consts::FRAC_PI_4;

use serde::{Deserialize, Serialize};

use super::{Placement, Switch};

const LOCKED: Option<[f32; 2]> = Some([0.0; 2]);

/// A constraint at the cache's first frame, with every field, whether or not its type uses it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constraint {
    /// Of its object.
    pub name: String,
    /// Its axes in the world.
    pub placement: Placement,
    /// Which fields count.
    #[serde(rename = "type")]
    pub kind: ConstraintType,
    /// Whether the world's constraint collection has it.
    pub in_world: bool,
    /// Its switch.
    pub enabled: bool,
    /// `None` is a blank field.
    pub object1: Option<End>,
    /// Likewise.
    pub object2: Option<End>,
    /// Between the two.
    pub disable_collisions: bool,
    /// The Breakable switch.
    pub use_breaking: bool,
    /// An impulse in one step.
    pub breaking_threshold: f32,
    /// Whether the next field counts.
    pub use_override_solver_iterations: bool,
    /// In place of the world's.
    pub solver_iterations: u32,
    /// The slides along X, Y and Z, in units.
    pub lin: [Axis; 3],
    /// The turns about them, in radians.
    pub ang: [Axis; 3],
    /// Of a Generic Spring.
    pub spring_type: SpringType,
    /// Along X.
    pub motor_lin: Motor,
    /// About X.
    pub motor_ang: Motor,
    /// The paths of the object's properties that have keys or drivers.
    pub keyed: Vec<String>,
    /// The later changes of `enabled` and `use_breaking`.
    pub switches: Vec<Switch>,
}

/// An object that a constraint names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    /// Of the object.
    pub name: String,
    /// Among the passport's bodies, if it is one.
    pub body: Option<usize>,
    /// Whether Bullet has a body for it, exported or not.
    pub in_world: bool,
}

/// `RigidBodyConstraint.type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[expect(missing_docs, reason = "the names are Blender's")]
pub enum ConstraintType {
    Fixed,
    Point,
    Hinge,
    Slider,
    Piston,
    Generic,
    GenericSpring,
    Motor,
}

/// `RigidBodyConstraint.spring_type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum SpringType {
    /// Blender 2.7's.
    Spring1,
    /// Blender 2.8's.
    Spring2,
}

/// The limit and the spring of one slide or turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// Off, it is free.
    pub use_limit: bool,
    /// Above `upper`, it leaves the axis free too.
    pub lower: f32,
    /// Equal to `lower`, it locks the axis.
    pub upper: f32,
    /// For a Generic Spring.
    pub use_spring: bool,
    /// Of the spring.
    pub stiffness: f32,
    /// Of the spring.
    pub damping: f32,
}

/// One of a Motor's two drives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    /// Its switch.
    pub use_motor: bool,
    /// In units or radians a second.
    pub target_velocity: f32,
    /// As its field has it.
    pub max_impulse: f32,
}

impl Constraint {
    /// The two bodies, if Blender applies it at the first frame and both were exported.
    pub(crate) fn joined(&self) -> Option<[usize; 2]> {
        let ends = [self.object1.as_ref()?.body?, self.object2.as_ref()?.body?];
        (self.in_world && self.enabled && ends[0] != ends[1]).then_some(ends)
    }

    /// The range that its type and limits leave each slide. `None` is free.
    pub(crate) fn slide_ranges(&self) -> [Option<[f32; 2]>; 3] {
        match self.kind {
            ConstraintType::Fixed | ConstraintType::Point | ConstraintType::Hinge => [LOCKED; 3],
            ConstraintType::Slider | ConstraintType::Piston => {
                [self.lin[0].range(), LOCKED, LOCKED]
            }
            ConstraintType::Generic | ConstraintType::GenericSpring => self.lin.map(Axis::range),
            ConstraintType::Motor => [None; 3],
        }
    }

    /// The same of each turn.
    pub(crate) fn turn_ranges(&self) -> [Option<[f32; 2]>; 3] {
        match self.kind {
            ConstraintType::Fixed | ConstraintType::Slider => [LOCKED; 3],
            ConstraintType::Hinge => [LOCKED, LOCKED, self.ang[2].range()],
            ConstraintType::Piston => [self.ang[0].range(), LOCKED, LOCKED],
            ConstraintType::Generic | ConstraintType::GenericSpring => self.ang.map(Axis::range),
            ConstraintType::Point | ConstraintType::Motor => [None; 3],
        }
    }

    /// Where each slide is held, if it is neither free nor has a range.
    pub(crate) fn locked_slides(&self) -> [Option<f32>; 3] {
        self.slide_ranges().map(|range| range.and_then(|[low, high]| (low == high).then_some(low)))
    }
}

impl Axis {
    /// Its lower and upper end, if it has any.
    fn range(self) -> Option<[f32; 2]> {
        (self.use_limit && self.lower <= self.upper).then_some([self.lower, self.upper])
    }
}

impl Default for Constraint {
    fn default() -> Self {
        let axis = |reach: f32| Axis {
            use_limit: false,
            lower: -reach,
            upper: reach,
            use_spring: false,
            stiffness: 10.0,
            damping: 0.5,
        };
        let motor = Motor { use_motor: false, target_velocity: 1.0, max_impulse: 1.0 };
        Self {
            name: String::new(),
            placement: Placement::default(),
            kind: ConstraintType::Fixed,
            in_world: true,
            enabled: true,
            object1: None,
            object2: None,
            disable_collisions: true,
            use_breaking: false,
            breaking_threshold: 10.0,
            use_override_solver_iterations: false,
            solver_iterations: 10,
            lin: [axis(1.0); 3],
            ang: [axis(FRAC_PI_4); 3],
            spring_type: SpringType::Spring2,
            motor_lin: motor,
            motor_ang: motor,
            keyed: Vec::new(),
            switches: Vec::new(),
        }
    }
}
