//! Each of Blender's eight constraints as what it lets its second body do, as the first sees it.

use std::f32::consts::TAU;

use crate::passport::{Axis, Constraint, ConstraintType, Motor, SpringType};

/// Along and about the constraint's X, Y and Z. Slides are in metres. Turns are in radians and in
/// Unity's sense: the mirroring makes that the opposite of Blender's.
pub(super) struct Freedoms {
    pub(super) slides: [Freedom; 3],
    pub(super) turns: [Freedom; 3],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Freedom {
    pub(super) range: Range,
    pub(super) pull: Option<Pull>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Range {
    #[default]
    Locked,
    Between(f32, f32),
    Free,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pull {
    /// Towards the start.
    Spring { stiffness: f32, damping: f32, kind: SpringType },
    /// With a force or torque of at most `strength`.
    Motor { speed: f32, strength: f32 },
}

impl Freedoms {
    pub(super) fn new(constraint: &Constraint, unit_m: f32) -> Self {
        use ConstraintType::{Fixed, Generic, GenericSpring, Hinge, Motor, Piston, Point, Slider};
        let torque_unit = unit_m * unit_m;
        let freedom = |axis: Axis, range: Range, unit: f32| {
            let has_spring = constraint.kind == GenericSpring && axis.use_spring;
            let pull = (has_spring && range != Range::Locked).then_some(Pull::Spring {
                stiffness: axis.stiffness * unit,
                damping: axis.damping * unit,
                kind: constraint.spring_type,
            });
            Freedom { range, pull }
        };
        let slides = constraint.lin.map(|axis| freedom(axis, Range::of(axis).times(unit_m), 1.0));
        // Bullet counts the turns of a Hinge and a Generic backwards, which is Unity's sense.
        let turns = constraint.ang.map(|axis| freedom(axis, Range::of_turn(axis), torque_unit));
        let (locked, free) = (Freedom::default(), Freedom { range: Range::Free, pull: None });
        let along_x = [slides[0], locked, locked];
        let (slides, turns) = match constraint.kind {
            Fixed => ([locked; 3], [locked; 3]),
            Point => ([locked; 3], [free; 3]),
            Hinge => ([locked; 3], [locked, locked, turns[2]]),
            Slider => (along_x, [locked; 3]),
            Piston => {
                (along_x, [Freedom { range: turns[0].range.times(-1.0), ..free }, locked, locked])
            }
            Generic | GenericSpring => (slides, turns),
            // A motor drives the first body as the second sees it.
            Motor => (
                [Freedom::driven(constraint.motor_lin, -unit_m, unit_m), free, free],
                [Freedom::driven(constraint.motor_ang, 1.0, torque_unit), free, free],
            ),
        };
        Self { slides, turns }
    }
}

impl Freedom {
    pub(super) fn is_ranged(&self) -> bool {
        matches!(self.range, Range::Between(..))
    }

    /// Bullet takes the Max Impulse over a second, so it is a force.
    fn driven(motor: Motor, speed_unit: f32, strength_unit: f32) -> Self {
        let pull = motor.use_motor.then_some(Pull::Motor {
            speed: motor.target_velocity * speed_unit,
            strength: motor.max_impulse * strength_unit,
        });
        Self { range: Range::Free, pull }
    }
}

impl Range {
    fn of(axis: Axis) -> Self {
        match (axis.lower, axis.upper) {
            (lower, upper) if !axis.use_limit || lower > upper => Self::Free,
            (0.0, 0.0) => Self::Locked,
            (lower, upper) => Self::Between(lower, upper),
        }
    }

    fn of_turn(axis: Axis) -> Self {
        if axis.upper - axis.lower >= TAU - 1e-4 { Self::Free } else { Self::of(axis) }
    }

    pub(super) fn times(self, factor: f32) -> Self {
        match self {
            Self::Between(lower, upper) => {
                let (a, b) = (lower * factor, upper * factor);
                Self::Between(a.min(b), a.max(b))
            }
            _ => self,
        }
    }

    /// Whether it reaches further one way than the other.
    pub(super) fn is_uneven(self) -> bool {
        matches!(self, Self::Between(lower, upper) if (lower + upper).abs() > 1e-4)
    }
}
