//! The runs that a check asks for, and what it concludes from them.

use glam::Vec3;
use rigforge_phys::check::{Check, Verdict, project_notes};
use rigforge_phys::compare::Yardstick;
use rigforge_phys::translate::Translation;
use rigforge_plan::{Friction, Outcome, Solver, World};

use crate::scene::{Scene, off, track};

/// A crate with a limit of 26 mm after a second.
fn slide() -> Scene {
    let mut scene = Scene::new();
    scene.moving("Crate", |frame| Vec3::X * 0.1 * frame);
    scene
}

fn check(scene: &Scene, is_tuned: bool) -> Check {
    let [own, other] = [Solver::Pgs, Solver::Tgs].map(|solver| {
        let mut plan = scene.plan();
        plan.world.solver = solver;
        Translation { plan, constraint_of_joint: Vec::new(), notes: Vec::new() }
    });
    Check::new(Yardstick::new(&scene.0), &own, &other, is_tuned)
}

fn verdict(scene: &Scene, is_tuned: bool, [pgs_mm, tgs_mm]: [f32; 2]) -> Verdict {
    let verdict = check(scene, is_tuned).run(|run| {
        assert_eq!((run.frames, run.steps_per_frame), (96, 10));
        let mm = if run.plan.world.solver == Solver::Pgs { pgs_mm } else { tgs_mm };
        scene.outcome(run, off(0, 24, mm))
    });
    verdict.unwrap()
}

#[test]
fn the_projects_solver_decides_and_the_other_is_recommended_where_it_is_clearly_better() {
    for (errors_mm, passes, recommended) in [
        ([30.0, 25.0], false, Solver::Tgs),
        ([21.0, 10.0], true, Solver::Tgs),
        ([19.0, 10.0], true, Solver::Pgs),
        ([20.0, 134.0], true, Solver::Pgs),
        ([90.0, 40.0], false, Solver::Tgs),
        ([0.05, 0.0], true, Solver::Pgs),
    ] {
        let verdict = verdict(&slide(), false, errors_mm);
        assert_eq!((verdict.passed(), verdict.recommended_solver()), (passes, recommended));
    }
}

#[test]
fn a_tuned_scene_must_match_the_tilted_recording_too() {
    let mut scene = slide();
    let lower = |frame: f32| Vec3::X * 0.1 * frame + Vec3::NEG_Z * 0.005 * frame / 24.0;
    scene.0.tilted.as_mut().unwrap().tracks[0] = track(lower);
    assert!(verdict(&scene, false, [24.0; 2]).passed());
    assert!(!verdict(&scene, true, [24.0; 2]).passed());
    assert!(verdict(&scene, true, [20.0; 2]).passed());
}

#[test]
fn the_outcome_of_another_run_is_an_error_and_the_question_stands() {
    let mut check = check(&slide(), false);
    assert_eq!(check.tell(&Outcome::default()).unwrap_err().code, "outcome-mismatch");
    assert_eq!(check.ask().plan.world.solver, Solver::Pgs);
}

#[test]
fn each_project_setting_that_differs_is_named() {
    let needed = World {
        fixed_timestep_s: 1.0 / 240.0,
        solver_iterations: 10,
        contact_offset: 0.002,
        bounce_threshold: 0.05,
        sleep_threshold: 0.0,
        friction: Friction::ImprovedPatch,
        ..World::default()
    };
    let note = project_notes(&World::default(), &needed).remove(0).message;
    for part in ["Timestep", "Iterations from 6 to 10", "Contact Offset", "Bounce", "Sleep"] {
        assert!(note.contains(part), "{note}");
    }
    assert!(note.contains("Improved Patch Friction from off to on"));
    assert!(!note.contains("Gravity") && !note.contains("Friction Type"));
    let one_way = World { friction: Friction::OneDirectional, ..needed.clone() };
    assert!(project_notes(&one_way, &needed)[0].message.contains("from One Directional to Patch"));
    let as_unity_stores_it = World { fixed_timestep_s: 0.004_166_6, ..needed.clone() };
    assert_eq!(project_notes(&as_unity_stores_it, &needed), []);
}
