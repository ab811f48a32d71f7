//! The values that tuning may change, and their bounds.

use std::fmt;

use rigforge_plan::{Joint, Plan, RotationDrive};
use serde::{Deserialize, Serialize};

/// Friction, inertia and a spring's stiffness may grow or shrink by this factor.
const FACTOR: f32 = 1.5;
/// Whether Bullet lets a body slip off a tilting one hangs on the last digit of their overlap.
const STATIC_FACTOR: f32 = 5.0;
/// How soft Bullet's turn springs go depends on their load, which the rule takes at one angle.
const TURN_FACTOR: f32 = 3.0;
/// Bullet turns up to this share of an impact into a rebound, by how deep it finds the overlap.
const BOUNCE_REACH: f32 = 0.25;
/// Per second. Damping may also fall to nothing.
const LINEAR_DAMPING_REACH: f32 = 0.25;
const ANGULAR_DAMPING_REACH: f32 = 1.0;
/// A damper may grow by as much as it is, and by this many seconds of its spring.
const DAMPER_REACH_S: f32 = 0.02;

/// A value of a Unity component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "`Display` says what each is")]
pub enum Property {
    StaticFriction,
    DynamicFriction,
    Bounciness,
    LinearDamping,
    AngularDamping,
    InertiaX,
    InertiaY,
    InertiaZ,
    SpringX,
    SpringY,
    SpringZ,
    DamperX,
    DamperY,
    DamperZ,
    TurnSpring,
    TurnDamper,
    TurnDriveSpring,
    TurnDriveForce,
    LimitBounciness,
    TurnLimitSpring,
    SlideLimitSpring,
}

/// One value that tuning changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The name of the body or constraint.
    pub object: String,
    /// For a constraint, which of the plan's joints: it may have several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub joint: Option<usize>,
    /// Which of its values.
    pub property: Property,
    /// As translated.
    pub from: f32,
    /// As tuned.
    pub to: f32,
}

/// One value, and how far it may go.
#[derive(Clone, Debug)]
pub(super) struct Knob {
    object: String,
    /// Of the plan's body or joint, by the property.
    index: usize,
    property: Property,
    lowest: f32,
    untuned: f32,
    highest: f32,
}

impl Property {
    pub(super) const OF_BODY: [Self; 8] = [
        Self::StaticFriction,
        Self::DynamicFriction,
        Self::Bounciness,
        Self::LinearDamping,
        Self::AngularDamping,
        Self::InertiaX,
        Self::InertiaY,
        Self::InertiaZ,
    ];

    /// Those of the joint's springs, and of its stops if they bounce.
    pub(super) fn of_joint(joint: &Joint) -> impl Iterator<Item = Self> {
        let [x, y, z] = joint.linear_drives.map(|drive| drive.position_spring > 0.0);
        // A limit with a damper is a stop. One without is a turn spring.
        let soft = joint.angular_x_limit_spring;
        let turns = soft.spring > 0.0 && soft.damper == 0.0;
        let fades = matches!(joint.rotation_drive, RotationDrive::XAndYz { x, .. } if x.position_spring > 0.0);
        let bounces = joint.low_angular_x_limit.bounciness > 0.0;
        let has = [
            (x, Self::SpringX),
            (x, Self::DamperX),
            (y, Self::SpringY),
            (y, Self::DamperY),
            (z, Self::SpringZ),
            (z, Self::DamperZ),
            (turns, Self::TurnSpring),
            (turns, Self::TurnDamper),
            (fades, Self::TurnDriveSpring),
            (fades, Self::TurnDriveForce),
            (soft.damper > 0.0, Self::TurnLimitSpring),
            (joint.linear_limit_spring.damper > 0.0, Self::SlideLimitSpring),
            (bounces, Self::LimitBounciness),
        ];
        has.into_iter().filter_map(|(has, property)| has.then_some(property))
    }

    /// The fields that hold it, which are always equal.
    fn fields(self, index: usize, plan: &mut Plan) -> Vec<&mut f32> {
        if Self::OF_BODY.contains(&self) {
            let body = &mut plan.bodies[index];
            let (material, rigidbody) = (&mut body.material, &mut body.rigidbody);
            return match self {
                Self::StaticFriction => vec![&mut material.static_friction],
                Self::DynamicFriction => vec![&mut material.dynamic_friction],
                Self::Bounciness => vec![&mut material.bounciness],
                Self::LinearDamping => vec![&mut rigidbody.linear_damping],
                Self::AngularDamping => vec![&mut rigidbody.angular_damping],
                Self::InertiaX => vec![&mut rigidbody.inertia_tensor.x],
                Self::InertiaY => vec![&mut rigidbody.inertia_tensor.y],
                _ => vec![&mut rigidbody.inertia_tensor.z],
            };
        }
        let joint = &mut plan.joints[index];
        let [x, y, z] = &mut joint.linear_drives;
        let (RotationDrive::XAndYz { x: turn, .. } | RotationDrive::Slerp(turn)) =
            &mut joint.rotation_drive;
        match self {
            Self::SpringX => vec![&mut x.position_spring],
            Self::SpringY => vec![&mut y.position_spring],
            Self::SpringZ => vec![&mut z.position_spring],
            Self::DamperX => vec![&mut x.position_damper],
            Self::DamperY => vec![&mut y.position_damper],
            Self::DamperZ => vec![&mut z.position_damper],
            Self::SlideLimitSpring => vec![&mut joint.linear_limit_spring.spring],
            Self::TurnSpring | Self::TurnLimitSpring => {
                vec![&mut joint.angular_x_limit_spring.spring]
            }
            Self::TurnDriveSpring => vec![&mut turn.position_spring],
            Self::TurnDriveForce => vec![&mut turn.maximum_force],
            Self::TurnDamper => vec![&mut turn.position_damper],
            _ => vec![
                &mut joint.low_angular_x_limit.bounciness,
                &mut joint.high_angular_x_limit.bounciness,
            ],
        }
    }
}

impl Knob {
    /// `None` if the bounds leave it no room. The plan is only read.
    pub(super) fn new(
        object: &str,
        index: usize,
        property: Property,
        plan: &mut Plan,
    ) -> Option<Self> {
        let mut read = |property: Property| *property.fields(index, plan)[0];
        let untuned = read(property);
        let mut damper = |spring| (0.0, 2.0 * untuned + DAMPER_REACH_S * read(spring));
        let (lowest, highest) = match property {
            // Two materials multiply, so each goes as far as takes a like pair by the reach.
            Property::Bounciness => {
                let pair = |change: f32| (untuned * untuned + change).clamp(0.0, 1.0).sqrt();
                (pair(-BOUNCE_REACH), pair(BOUNCE_REACH))
            }
            Property::LimitBounciness => {
                ((untuned - BOUNCE_REACH).max(0.0), untuned + BOUNCE_REACH)
            }
            Property::LinearDamping => (0.0, untuned + LINEAR_DAMPING_REACH),
            Property::AngularDamping => (0.0, untuned + ANGULAR_DAMPING_REACH),
            Property::DamperX => damper(Property::SpringX),
            Property::DamperY => damper(Property::SpringY),
            Property::DamperZ => damper(Property::SpringZ),
            Property::TurnDamper => damper(Property::TurnSpring),
            Property::StaticFriction => (untuned / STATIC_FACTOR, untuned * STATIC_FACTOR),
            Property::TurnSpring | Property::TurnDriveSpring | Property::TurnDriveForce => {
                (untuned / TURN_FACTOR, untuned * TURN_FACTOR)
            }
            _ => (untuned / FACTOR, untuned * FACTOR),
        };
        (lowest < highest && highest.is_finite()).then(|| Self {
            object: object.to_owned(),
            index,
            property,
            lowest,
            untuned,
            highest,
        })
    }

    /// The places that change its value: within -1 to 1, and always with 0.
    pub(super) fn travel(&self) -> (f32, f32) {
        (-f32::from(self.lowest < self.untuned), f32::from(self.untuned < self.highest))
    }

    pub(super) fn turn(&self, at: f32, plan: &mut Plan) {
        self.property
            .fields(self.index, plan)
            .into_iter()
            .for_each(|field| *field = self.value(at));
    }

    pub(super) fn change(&self, at: f32) -> Option<Change> {
        let (from, to) = (self.untuned, self.value(at));
        (from != to).then(|| Change {
            object: self.object.clone(),
            joint: (!Property::OF_BODY.contains(&self.property)).then_some(self.index),
            property: self.property,
            from,
            to,
        })
    }

    fn value(&self, at: f32) -> f32 {
        let end = if at < 0.0 { self.lowest } else { self.highest };
        (self.untuned + (end - self.untuned) * at.abs()).max(0.0)
    }
}

impl fmt::Display for Property {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::StaticFriction => "static friction",
            Self::DynamicFriction => "dynamic friction",
            Self::Bounciness => "bounciness",
            Self::LinearDamping => "linear damping",
            Self::AngularDamping => "angular damping",
            Self::InertiaX => "inertia about X",
            Self::InertiaY => "inertia about Y",
            Self::InertiaZ => "inertia about Z",
            Self::SpringX => "X drive's spring",
            Self::SpringY => "Y drive's spring",
            Self::SpringZ => "Z drive's spring",
            Self::DamperX => "X drive's damper",
            Self::DamperY => "Y drive's damper",
            Self::DamperZ => "Z drive's damper",
            Self::TurnSpring => "turn spring",
            Self::TurnDamper => "turn damper",
            Self::TurnDriveSpring => "turn drive's spring",
            Self::TurnDriveForce => "turn drive's maximum force",
            Self::TurnLimitSpring => "turn limit's spring",
            Self::SlideLimitSpring => "slide limit's spring",
            Self::LimitBounciness => "limits' bounciness",
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { object, joint, property, from, to } = self;
        let joint = joint.map(|joint| format!(" (joint {joint})")).unwrap_or_default();
        // Four figures, since a small body's inertia has none in its first decimals.
        let digits = (3.0 - libm::log10f(from.max(*to)).floor()).clamp(0.0, 12.0) as usize;
        write!(out, "{object}{joint}: {property} from {from:.digits$} to {to:.digits$}")
    }
}
