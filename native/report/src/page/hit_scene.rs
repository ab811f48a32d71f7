//! The character playing each attack, with its capsules, their sweep and their speed.

use std::ops::Range;

use glam::{Vec2, vec2};
use rigforge_hit::profile::{self, Profile, Striker, StrikerKind, Window};
use rigforge_rig::{Body, Clip, Mesh, Rig};

use super::document::{Ink, whole};
use super::plot::{Axis, Form, Mark, Plot};
use super::scene::{self, Scene, Shape, Sweep, Take};
use super::skin::{self, Carriers, Part};
use crate::hit_text::FRAMES_PER_S;

/// Bones times moments over all attacks, at 32 bytes each. Past it, moments are thinned out.
const MOST_POSES: f32 = 70_000.0;
const MOMENTS_PER_S: f32 = 60.0;
/// A blade turns so fast that its sweep needs more.
const LIVE_MOMENTS_PER_S: f32 = 240.0;
/// Between keys a bone turns evenly, so a finer curve would be a staircase.
const MOST_SPEEDS_PER_S: f32 = 60.0;
const MOST_SPEEDS: f32 = 1500.0;
const STRIKER_INKS: [Ink; 4] = [Ink::Orange, Ink::Violet, Ink::Blue, Ink::Amber];

/// Has a take for each attack, in the profile's order, or else one of the bind pose.
pub(super) fn scene(
    rig: &Rig,
    body: &Body,
    settings: &rigforge_hit::Settings,
    profile: &Profile,
) -> Scene {
    let mut carriers = Carriers::new(body);
    let mut parts = skin::skin(body, &mut carriers);
    let props = add_props(rig, body, settings, profile, &mut carriers, &mut parts);

    let mut shape = |layer, ink, bone: usize, capsule: &rigforge_rig::Capsule| {
        Shape::of_capsule(carriers.of(bone), layer, ink, capsule.transformed(&body.stance[bone]))
    };
    let hurtboxes = profile.hurtboxes.iter();
    let mut shapes =
        Vec::from_iter(hurtboxes.map(|it| shape("Hurtboxes", Ink::Teal, it.bone, &it.capsule)));
    shapes.iter_mut().for_each(|hurtbox| hurtbox.is_backdrop = true);
    let mut strikers = Vec::new();
    for Striker { bone, capsules, .. } in &profile.strikers {
        strikers.push(shapes.len()..shapes.len() + capsules.len());
        shapes.extend(capsules.iter().map(|it| shape("Strikers", Ink::Orange, *bone, it)));
    }

    let attacks = || rig.clips.iter().zip(&profile.clips).filter(|(_, baked)| baked.attack);
    let moments: usize = attacks().map(|(_, baked)| moments_s(baked, 1.0).len()).sum();
    let density = (MOST_POSES / (moments * carriers.count()) as f32).min(1.0);
    let cast = Cast { rig, profile, carriers, props, strikers, density };
    let mut takes: Vec<Take> = attacks().map(|(clip, baked)| cast.attack(clip, baked)).collect();
    if takes.is_empty() {
        takes.push(Take::still("Bind pose", cast.carriers.count()));
    }
    Scene { skin: parts, shapes, ahead: body.ahead, floor_m: skin::floor_m(body), takes }
}

/// A part that shows only while one of these strikers is used.
struct Optional {
    part: usize,
    strikers: Vec<usize>,
}

/// Adds what is worn and held. A hand may hold a whole armoury at once, of which a game shows one
/// piece, so those are returned.
fn add_props(
    rig: &Rig,
    body: &Body,
    settings: &rigforge_hit::Settings,
    profile: &Profile,
    carriers: &mut Carriers,
    parts: &mut Vec<Part>,
) -> Vec<Optional> {
    let mut optional = Vec::new();
    for (index, mesh) in rig.meshes.iter().enumerate() {
        let is_mesh_of = |&striker: &usize| is_mesh_of(mesh, &profile.strikers[striker], settings);
        let strikers = Vec::from_iter((0..profile.strikers.len()).filter(is_mesh_of));
        let holder = strikers.first().map(|&striker| profile.strikers[striker].bone);
        let is_skin = body.skin.iter().any(|skin| std::ptr::eq(&**skin, mesh));
        let Some(bone) = holder.or(mesh.sole_owner()).filter(|_| !is_skin) else { continue };

        let mut held = mesh.clone();
        match mesh.sole_owner() {
            Some(_) => held.attach(bone, &body.stance),
            None => held.attach(bone, &rig.skeleton.rest_pose()),
        }
        if body.props.len() > 2 && body.props.iter().any(|prop| prop.mesh == index) {
            optional.push(Optional { part: parts.len(), strikers });
        }
        parts.push(skin::prop(&held, carriers));
    }
    optional
}

fn is_mesh_of(mesh: &Mesh, striker: &Striker, settings: &rigforge_hit::Settings) -> bool {
    let choice = settings.strikers.iter().find(|choice| choice.name == striker.name);
    let object = choice.map_or(Some(&striker.name), |choice| choice.object.as_ref());
    matches!(striker.kind, StrikerKind::Weapon | StrikerKind::Shield) && object == Some(&mesh.name)
}

/// What all takes share.
struct Cast<'a> {
    rig: &'a Rig,
    profile: &'a Profile,
    carriers: Carriers<'a>,
    props: Vec<Optional>,
    /// Each striker's shapes.
    strikers: Vec<Range<usize>>,
    /// The share of the moments that there is room for.
    density: f32,
}

impl Cast<'_> {
    fn attack(&self, clip: &Clip, baked: &profile::Clip) -> Take {
        let times_s = moments_s(baked, self.density);
        let posed = |&time_s: &f32| self.carriers.posed(&clip.pose(&self.rig.skeleton, time_s));
        let mut used: Vec<usize> = Vec::new();
        for window in &baked.windows {
            if !used.contains(&window.striker) {
                used.push(window.striker);
            }
        }
        let unused = (0..self.strikers.len()).filter(|striker| !used.contains(striker));
        let stowed = self.props.iter().filter(|it| !it.strikers.iter().any(|s| used.contains(s)));
        let sweeps = baked.windows.iter().map(|&Window { striker, start_s, end_s }| Sweep {
            shapes: self.strikers[striker].clone().collect(),
            ink: ink_of(striker, &used),
            start_s,
            end_s,
        });
        Take {
            name: clip.name.clone(),
            poses: scene::poses(times_s.iter().flat_map(posed)),
            times_s,
            opens_at_s: baked.windows.first().map_or(0.0, |it| it.start_s.midpoint(it.end_s)),
            hidden_parts: stowed.map(|prop| prop.part).collect(),
            hidden_shapes: unused.flat_map(|striker| self.strikers[striker].clone()).collect(),
            sweeps: sweeps.collect(),
            trails: Vec::new(),
            phases: phases(&baked.windows),
            facts: facts(baked),
            plot: (clip.duration_s > 0.0).then(|| self.speed_plot(clip, &baked.windows, &used)),
        }
    }

    /// An attack with no window shows every striker, which tells why none was found.
    fn speed_plot(&self, clip: &Clip, windows: &[Window], used: &[usize]) -> Plot {
        let all = Vec::from_iter(0..self.strikers.len());
        let shown = if used.is_empty() { &all } else { used };
        let curves = Vec::from_iter(shown.iter().map(|&striker| self.speeds(clip, striker)));
        let top = |counts: &dyn Fn(f32) -> bool| {
            let points = curves.iter().flatten().filter(|point| counts(point.x));
            points.map(|point| point.y).fold(0.0, f32::max)
        };
        // A jump in the data would otherwise flatten the blow.
        let live_mps = top(&|time_s| windows.is_empty() || is_live(windows, time_s));
        let top_mps = 1.15 * top(&|_| true).min(4.0 * live_mps).max(1.0);

        let bands = windows.iter().map(|&Window { striker, start_s, end_s }| {
            let (from, to) = (vec2(start_s, 0.0), vec2(end_s, top_mps));
            let name = &self.profile.strikers[striker].name;
            Mark::rectangle(Form::Area, ink_of(striker, used), from, to)
                .tip(format!("{name} is live from {start_s:.3} to {end_s:.3} s"))
        });
        let lines = shown.iter().zip(&curves).flat_map(|(&striker, curve)| {
            let ink = if used.is_empty() { Ink::Grey } else { ink_of(striker, used) };
            let in_view = curve.iter().filter(|point| point.y < top_mps);
            let peak = in_view.max_by(|a, b| a.y.total_cmp(&b.y)).copied();
            let name = self.profile.strikers[striker].name.clone();
            let line = Mark::new(Form::Line, ink, curve.iter().copied());
            [line, Mark::new(Form::Dots, ink, peak).label(name)]
        });
        let (x, y) = (Axis::new("s", 0.0, clip.duration_s), Axis::new("m/s", 0.0, top_mps));
        Plot::new("Speed of the striker's fastest end", x, y, 230).with(bands).with(lines)
    }

    /// Times, and the speeds at them.
    fn speeds(&self, clip: &Clip, striker: usize) -> Vec<Vec2> {
        let Striker { bone, capsules, .. } = &self.profile.strikers[striker];
        let steps = (clip.duration_s * clip.frame_rate.min(MOST_SPEEDS_PER_S)).round();
        let steps = steps.clamp(1.0, MOST_SPEEDS);
        let step_s = clip.duration_s / steps;
        let speed_in = |step: u32| {
            let [from, to] = [step, step + 1]
                .map(|edge| clip.bone_pose(&self.rig.skeleton, *bone, edge as f32 * step_s));
            let ends = capsules.iter().flat_map(|capsule| [capsule.a, capsule.b]);
            let ways =
                ends.map(|end| from.transform_point3(end).distance(to.transform_point3(end)));
            vec2((step as f32 + 0.5) * step_s, ways.fold(0.0, f32::max) / step_s)
        };
        (0..steps as u32).map(speed_in).filter(|point| point.is_finite()).collect()
    }
}

fn ink_of(striker: usize, used: &[usize]) -> Ink {
    let rank = used.iter().position(|&other| other == striker).unwrap_or(0);
    STRIKER_INKS[rank % STRIKER_INKS.len()]
}

fn is_live(windows: &[Window], time_s: f32) -> bool {
    windows.iter().any(|window| (window.start_s..window.end_s).contains(&time_s))
}

/// The clip's ends and its windows' edges, and even steps between them.
fn moments_s(clip: &profile::Clip, density: f32) -> Vec<f32> {
    let edges = clip.windows.iter().flat_map(|window| [window.start_s, window.end_s]);
    let mut edges_s = Vec::from_iter(edges.chain([0.0, clip.duration_s]));
    edges_s.sort_by(f32::total_cmp);
    edges_s.dedup();
    let between = edges_s.windows(2).flat_map(|pair| {
        let (from_s, length_s) = (pair[0], pair[1] - pair[0]);
        let rate = if is_live(&clip.windows, from_s) { LIVE_MOMENTS_PER_S } else { MOMENTS_PER_S };
        let steps = (length_s * rate * density).ceil();
        (0..steps as u32).map(move |step| from_s + length_s * step as f32 / steps)
    });
    between.chain([clip.duration_s]).collect()
}

fn phases(windows: &[Window]) -> Vec<(f32, &'static str)> {
    let last_s = windows.iter().map(|window| window.end_s).fold(0.0, f32::max);
    let phase_from = |time_s: f32| match is_live(windows, time_s) {
        true => (time_s, "live"),
        false if time_s < last_s => (time_s, "between blows"),
        false => (time_s, "recovery"),
    };
    let edges = windows.iter().flat_map(|window| [window.start_s, window.end_s]);
    let mut phases = vec![(0.0, if windows.is_empty() { "never live" } else { "start-up" })];
    phases.extend(edges.map(phase_from));
    phases.sort_by(|a, b| a.0.total_cmp(&b.0));
    phases
}

fn facts(clip: &profile::Clip) -> Vec<(&'static str, String)> {
    let frames = |time_s: f32| format!("{} f", whole(time_s * FRAMES_PER_S));
    clip.frame_data.map_or_else(Vec::new, |data| {
        vec![
            ("Start-up", frames(data.startup_s)),
            ("Active", frames(data.active_s)),
            ("Recovery", frames(data.recovery_s)),
            ("Reach", format!("{:.2} m", data.reach_m)),
        ]
    })
}
