//! Constraints.

use std::f32::consts::TAU;

use rigforge_plan::Joint;
use rigforge_rig::Diagnostic;

use super::about;
use crate::passport::{Constraint, ConstraintType, End, Passport, SpringType};

/// Angles within this many radians count as the same.
const ALIKE: f32 = 1e-4;

pub(super) fn refuse(passport: &Passport, refusals: &mut Vec<Diagnostic>) {
    let lacks_an_end = |each: &&Constraint| blender_applies(each) && each.joined().is_none();
    for constraint in passport.constraints.iter().filter(lacks_an_end) {
        let missing = ends(constraint).into_iter().flatten().filter(|end| end.body.is_none());
        refusals.extend(missing.map(|End { name, .. }| {
            let cause = format!("It joins an exported body to \"{name}\", which was not selected");
            Diagnostic::new("end-not-selected", cause, "Select that too").about(&constraint.name)
        }));
    }
    let mut refuse = adder(passport, refusals);
    refuse(
        &|each| {
            // A range of a whole turn never stops anything.
            let stops = |[lower, upper]: &[f32; 2]| upper - lower < TAU - ALIKE;
            let mut ends = each.turn_ranges().into_iter().flatten().filter(stops).flatten();
            ends.any(|end| end.abs() > Joint::WIDEST_LIMIT_DEG.to_radians() + ALIKE)
        },
        Diagnostic::new(
            "turn-past-177",
            "A turn's limit is past 177 degrees, the most that a Unity joint allows",
            "Narrow the limit, or turn it off",
        ),
    );
    refuse(
        &|each| each.use_breaking && each.locked_slides() == [None; 3],
        Diagnostic::new(
            "break-unseen",
            "It is Breakable but locks no slide, so its break cannot be seen in Blender's motion",
            "Turn Breakable off, or lock a slide",
        ),
    );
}

pub(super) fn note(passport: &Passport, notes: &mut Vec<Diagnostic>) {
    let all = || passport.constraints.iter();
    notes.extend(about(
        all().filter(|each| each.enabled && !blender_applies(each)).map(|each| &each.name),
        Diagnostic::new(
            "constraint-left-out",
            "Blender does not apply it, so it is left out: it or one of its objects is not in the \
             Rigid Body World, or an object field is blank or repeats the other",
            "Give it two rigid bodies",
        ),
    ));
    notes.extend(about(
        all().filter(|each| !each.switches.is_empty()).map(|each| &each.name),
        Diagnostic::new(
            "constraint-switch-keyed",
            "Enabled or Breakable is keyed, and Unity keeps it as on the first frame",
            "Add, remove or weaken the joint from a script at that moment",
        ),
    ));
    let mut note = adder(passport, notes);
    note(
        &|each| {
            let switches = ["enabled", "use_breaking"];
            let paths = each.keyed.iter();
            let mut settings = paths.filter_map(|it| it.strip_prefix("rigid_body_constraint."));
            settings.any(|setting| !switches.contains(&setting))
        },
        Diagnostic::new(
            "constraint-setting-keyed",
            "One of its settings is keyed, and Unity keeps the first frame's value",
            "Change the joint from a script",
        ),
    );
    note(
        &|each| each.use_override_solver_iterations,
        Diagnostic::new(
            "constraint-iterations",
            "It has solver iterations of its own, which no prefab holds",
            "Raise the world's instead",
        ),
    );
    note(
        &|each| {
            let mut ranges = each.slide_ranges().into_iter().chain(each.turn_ranges()).flatten();
            ranges.any(|[lower, upper]| lower > ALIKE || upper < -ALIKE)
        },
        Diagnostic::new(
            "starts-outside-range",
            "It starts outside its own limits, and the engines pull it in a little differently",
            "Move the bodies into the range, and let the limits include 0",
        ),
    );
    note(
        &|each| {
            let moves = |body: usize| passport.bodies[body].is_dynamic();
            matches!(each.kind, ConstraintType::Generic | ConstraintType::GenericSpring)
                && each.locked_slides().contains(&None)
                && each.joined().is_some_and(|bodies| bodies.into_iter().all(moves))
        },
        Diagnostic::new(
            "slide-between-movers",
            "Blender shares the push of a Generic slide between two moving bodies by their \
             masses, and Unity does not",
            "Use a Slider or a Piston",
        ),
    );
    note(
        &|each| {
            let has_spring = each.lin.iter().chain(&each.ang).any(|axis| axis.use_spring);
            each.kind == ConstraintType::GenericSpring
                && each.spring_type == SpringType::Spring1
                && has_spring
        },
        Diagnostic::new(
            "spring-type-2-7",
            "A spring of type Blender 2.7 damps differently from Unity's",
            "Set its Type to Blender 2.8",
        ),
    );
    note(
        &|each| sprung_turns(each) == 1,
        Diagnostic::new(
            "turn-spring-drifts",
            "A turn spring may swing at another rate in Unity, and so drift from Blender",
            "Tune the scene, or damp the spring more",
        ),
    );
    note(
        &|each| sprung_turns(each) > 1,
        Diagnostic::new(
            "turn-springs-part",
            "Blender measures its turns as Euler angles and Unity as a twist and a swing, which \
             part in wide turns",
            "Stiffen the springs, or lock a turn",
        ),
    );
}

/// Adds a message about the applied constraints that a test holds for.
fn adder<'a>(
    passport: &'a Passport,
    messages: &'a mut Vec<Diagnostic>,
) -> impl FnMut(&dyn Fn(&Constraint) -> bool, Diagnostic) + 'a {
    |applies, message| {
        let applied = passport.constraints.iter().filter(|each| each.joined().is_some());
        messages.extend(about(applied.filter(|it| applies(it)).map(|it| &it.name), message));
    }
}

fn ends(constraint: &Constraint) -> [Option<&End>; 2] {
    [constraint.object1.as_ref(), constraint.object2.as_ref()]
}

/// At the first frame, whether or not its bodies were exported.
fn blender_applies(constraint: &Constraint) -> bool {
    let [Some(first), Some(second)] = ends(constraint) else { return false };
    constraint.in_world
        && constraint.enabled
        && first.in_world
        && second.in_world
        && first != second
}

/// How many of its turns can move, or 0 if none of those has a spring.
fn sprung_turns(constraint: &Constraint) -> usize {
    let ranges = constraint.turn_ranges();
    let free = || (0..3).filter(|&axis| ranges[axis].is_none_or(|[lower, upper]| lower < upper));
    let is_sprung = constraint.kind == ConstraintType::GenericSpring
        && free().any(|axis| constraint.ang[axis].use_spring);
    if is_sprung { free().count() } else { 0 }
}
