//! The world, the recordings, and the objects' places in the file.

use rigforge_rig::{Diagnostic, name_list};

use super::about;
use crate::passport::{Object, Passport};

pub(super) fn refuse(passport: &Passport, refusals: &mut Vec<Diagnostic>) {
    let world = &passport.world;
    if !world.enabled || world.time_scale == 0.0 {
        refusals.push(Diagnostic::new(
            "world-off",
            "The Rigid Body World is turned off, or its Speed is 0",
            "Turn it on under Scene Properties, with a Speed of 1",
        ));
    }
    if passport.recording.frames < 2 {
        refusals.push(Diagnostic::new(
            "nothing-recorded",
            "The baked cache has one frame, so there is nothing to check against",
            "Delete the bake, or bake four seconds",
        ));
    }
    let recordings = || [Some(&passport.recording), passport.tilted.as_ref()].into_iter().flatten();
    let blown_up = passport.bodies.iter().enumerate().filter(|&(index, _)| {
        recordings().any(|recording| !recording.tracks[index].stays_in_reach())
    });
    refusals.extend(about(
        blown_up.map(|(_, body)| &body.name),
        Diagnostic::new(
            "simulation-blew-up",
            "Blender's own simulation throws it to infinity, so there is nothing to check against",
            "Look for overlaps, extreme masses and stiff springs, or add substeps",
        ),
    ));

    let mut refuse = |applies: fn(&Object) -> bool, message| {
        let objects = passport.model.objects.iter().filter(|object| applies(object));
        refusals.extend(about(objects.map(|object| &object.name), message));
    };
    refuse(
        |object| object.name.contains('/'),
        Diagnostic::new("name-has-slash", "Unity reads a / in a name as a path", "Rename it"),
    );
    refuse(
        |object| object.excluded,
        Diagnostic::new(
            "object-excluded",
            "Its collection is excluded from the view layer",
            "Tick the collection in the Outliner",
        ),
    );
    refuse(
        |object| object.hidden,
        Diagnostic::new(
            "object-hidden",
            "Its collection is hidden in the viewport",
            "Show the collection",
        ),
    );
    refuse(
        |object| object.library.is_some(),
        Diagnostic::new(
            "object-linked",
            "It is linked from another file",
            "Make it local with Object > Relations > Make Local",
        ),
    );
}

pub(super) fn note(passport: &Passport, notes: &mut Vec<Diagnostic>) {
    let world = &passport.world;
    if passport.tilted.is_none() {
        notes.push(Diagnostic::new(
            "cache-baked",
            "A baked cache cannot be run with gravity tilted, so no limit allows for chaos",
            "Delete the bake and export again if the motion tumbles",
        ));
    }
    let recorded_s = (passport.recording.frames - 1) as f32 / world.fps;
    if recorded_s < 0.99 {
        notes.push(Diagnostic::new(
            "recording-short",
            format!(
                "The baked cache ends after {recorded_s:.2} s, and no more than that is judged"
            ),
            "Bake four seconds",
        ));
    }
    if !passport.bodies.iter().any(|body| body.is_dynamic()) {
        notes.push(Diagnostic::new(
            "nothing-moves",
            "No body starts Active, Dynamic and not Animated, so a check has nothing to judge",
            "Select the bodies that move too",
        ));
    }
    if world.unit_scale != 1.0 {
        notes.push(Diagnostic::new(
            "unit-scale",
            format!(
                "A unit is {} m. Blender simulates in units and Unity in metres, so the check \
                 scales gravity to {:.3} m/s²",
                world.unit_scale,
                world.acting_gravity().length() * world.unit_scale
            ),
            "Give the project that gravity, or work at a Unit Scale of 1",
        ));
    }
    if world.time_scale != 1.0 {
        notes.push(Diagnostic::new(
            "world-speed",
            format!("The world's Speed is {}, which no prefab holds", world.time_scale),
            "Set Time.timeScale to that, or the Speed to 1",
        ));
    }
    if !world.keyed.is_empty() {
        let paths = name_list(world.keyed.iter().map(String::as_str));
        notes.push(Diagnostic::new(
            "world-keyed",
            format!("The keys of {paths} stay in Blender, and the first frame's values count"),
            "Change them from a script in Unity",
        ));
    }
    notes.extend(about(
        world.force_fields.iter().filter(|_| world.effector_weights.all != 0.0),
        Diagnostic::new(
            "force-fields",
            "A force field pushes the bodies in Blender, and Unity has none",
            "Add the force from a script, or set its Field Weight to 0",
        ),
    ));
    notes.extend(about(
        &passport.not_selected,
        Diagnostic::new(
            "bodies-not-selected",
            "It took part in Blender's simulation, but was not exported",
            "Select it too if an exported body touches it",
        ),
    ));
    notes.extend(about(
        &passport.not_in_world,
        Diagnostic::new(
            "bodies-not-in-world",
            "The Rigid Body World's collection lacks it, so neither engine simulates it",
            "Add it to that collection",
        ),
    ));
}
