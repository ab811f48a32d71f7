//! Hit for a character that Unity has sampled, from those samples or from a file.

use std::path::Path;

use rigforge_hit::profile::{ClipLink, Window};
use rigforge_hit::settings::WindowChoice;
use rigforge_import::Imported;
use rigforge_rig::space::{SharedPose, SpaceFit};
use rigforge_rig::{Diagnostic, Progress, Result, Rig};
use serde::{Deserialize, Serialize};

use super::{Request, Section, Subject};
use crate::{Baked, Character, Profile};

/// Compression moves a striker by a few millimetres, and a wrong file by a hand's length.
const LANDS_OFF_MM: f32 = 30.0;

/// What is known of one sampled clip.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClipRequest {
    /// The animation in the model file that it was cut from, if that has another name.
    pub take: String,
    /// Where in that it starts.
    pub take_start_s: f32,
    /// The user's, which replace those that are found.
    pub windows: Option<Vec<WindowChoice>>,
    /// What [`ClipReport::blow_s`] was when the user set them.
    pub blow_s: Option<f32>,
}

/// What binding Hit found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Findings {
    /// Empty without a source file.
    pub strikers: Vec<Landing>,
    /// One for each sampled clip.
    pub clips: Vec<ClipReport>,
}

/// How well Unity poses a striker as the source file does.
#[derive(Clone, Debug, Serialize)]
pub struct Landing {
    /// The striker's.
    pub name: String,
    /// The farthest that an end of a capsule is off, over all its windows.
    pub error_mm: f32,
}

/// What was found in one sampled clip.
#[derive(Clone, Debug, Serialize)]
pub struct ClipReport {
    /// The middle of the windows that were found, whatever the user set.
    pub blow_s: Option<f32>,
}

pub(super) fn bake_section(
    &Subject { engine, rig, request }: &Subject,
    progress: &Progress,
) -> Result<Section<rigforge_hit::Profile, Findings>> {
    let mut request = request.clone();
    request.clips.resize_with(engine.clips.len(), ClipRequest::default);
    let Baked { profile: source, mut warnings } = match &request.source_file {
        Some(path) if path.extension().is_some_and(|it| it == Profile::EXTENSION) => {
            Baked { profile: read_profile(path)?, warnings: Vec::new() }
        }
        Some(path) => bake(rigforge_import::load(&[path])?, engine, &request, progress)?,
        None => {
            // Unity has given it its size already.
            (request.settings.height_m, request.settings.scale) = (None, None);
            let rig = rig.clone();
            bake(Imported { rig, strikers: vec![], warnings: vec![] }, engine, &request, progress)?
        }
    };

    progress.begin("Fitting it to the character", 1);
    progress.advance()?;
    let hit = source.hit()?;
    let names: Vec<&str> = hit.clips.iter().map(|clip| clip.name.as_str()).collect();
    let links = links(&names, engine, &request);
    let fit = match request.source_file {
        Some(_) => SpaceFit::find(
            &source.skeleton,
            &engine.skeleton,
            first_frames(&source, engine, &links),
        ),
        None => Some(SpaceFit::to_unity(engine.skeleton.bones.len())),
    };
    let bound = fit.as_ref().and_then(|fit| hit.bind(fit, engine, &links));
    let (Some(fit), Some(bound)) = (fit, bound.transpose()?) else {
        return Err(Diagnostic::new(
            "skeleton-mismatch",
            format!("The skeleton in the file for {} is not that of {}", source.name, engine.name),
            "Choose the file that was exported with this model, or set it up without one",
        ));
    };
    warnings.extend(bound.warnings);

    let mut strikers = Vec::new();
    if request.source_file.is_some() {
        strikers = landings(&source, &bound.profile, &fit, engine, &links);
        warnings.extend(strikers.iter().filter(|it| it.error_mm > LANDS_OFF_MM).map(lands_off));
        warnings.extend(unplayed(hit, &links));
    }
    let clips = bound.blows_s.into_iter().map(|blow_s| ClipReport { blow_s }).collect();
    Ok(Section { profile: bound.profile, findings: Findings { strikers, clips }, warnings })
}

fn read_profile(path: &Path) -> Result<Profile> {
    let unreadable = |error| {
        Diagnostic::new("file-unreadable", format!("It cannot be read: {error}"), "Check the path")
    };
    let bytes = std::fs::read(path).map_err(unreadable);
    bytes.and_then(|bytes| Profile::from_bytes(&bytes)).map_err(|error| error.about(path.display()))
}

fn bake(model: Imported, engine: &Rig, request: &Request, progress: &Progress) -> Result<Baked> {
    let names: Vec<&str> = model.rig.clips.iter().map(|clip| clip.name.as_str()).collect();
    let mut settings = request.settings.clone();
    let chosen = &mut settings.hit.clips;
    // The choices for a clip that is gone stay in the file, for when it comes back.
    let earlier = std::mem::take(chosen);
    for (name, choice) in earlier {
        if let Some(index) = clip_called(&names, &[&name]) {
            chosen.insert(names[index].to_owned(), choice);
        }
    }
    for link in links(&names, engine, request).iter().filter(|link| link.windows.is_some()) {
        if let Some(index) = link.source {
            chosen.entry(names[index].to_owned()).or_default().attack.get_or_insert(true);
        }
    }
    let character = Character::new(model, settings)?;
    let Baked { profile, warnings } = character.bake(progress)?;
    Ok(Baked { profile, warnings: [character.warnings, warnings].concat() })
}

/// A file knows its clips by name alone. Blender's FBX puts the armature's in front of each.
fn clip_called(names: &[&str], wanted: &[&str]) -> Option<usize> {
    let bare = |name: &str| name.rsplit('|').next().unwrap_or_default().to_owned();
    let find = |is_it: &dyn Fn(&str, &str) -> bool| {
        wanted.iter().find_map(|wanted| names.iter().position(|name| is_it(name, wanted)))
    };
    find(&|name, wanted| name == wanted)
        .or_else(|| find(&|name, wanted| bare(name) == bare(wanted)))
}

fn links(names: &[&str], engine: &Rig, request: &Request) -> Vec<ClipLink> {
    let is_file = request.source_file.is_some();
    let link = |(index, (clip, asked)): (usize, (&rigforge_rig::Clip, &ClipRequest))| {
        let choice = request.settings.hit.clips.get(&clip.name);
        let may_attack = choice.is_none_or(|choice| choice.attack != Some(false));
        let cut_from = clip_called(names, &[&asked.take]).filter(|_| !asked.take.is_empty());
        ClipLink {
            source: if is_file {
                cut_from.or_else(|| clip_called(names, &[&clip.name]))
            } else {
                Some(index)
            },
            start_s: if is_file { asked.take_start_s } else { 0.0 },
            windows: asked.windows.clone().filter(|_| may_attack),
            blow_s: asked.blow_s.filter(|_| may_attack),
        }
    };
    engine.clips.iter().zip(&request.clips).enumerate().map(link).collect()
}

/// The first frame of each clip that both have.
fn first_frames<'a>(
    source: &'a Profile,
    engine: &'a Rig,
    links: &'a [ClipLink],
) -> impl Iterator<Item = SharedPose> + 'a {
    let skeleton = &source.skeleton;
    engine.clips.iter().zip(links).filter_map(move |(clip, link)| {
        let hit = source.hit.as_ref()?;
        let pose = hit.clips[link.source?].recorded(skeleton).pose(skeleton, link.start_s);
        let is_recorded = |bone| hit.strikers.iter().any(|it| skeleton.is_under(it.bone, bone));
        let source = pose.into_iter().enumerate().map(|(bone, it)| is_recorded(bone).then_some(it));
        Some(SharedPose { source: source.collect(), engine: clip.pose(&engine.skeleton, 0.0) })
    })
}

fn landings(
    source: &Profile,
    bound: &rigforge_hit::Profile,
    fit: &SpaceFit,
    engine: &Rig,
    links: &[ClipLink],
) -> Vec<Landing> {
    let Some(hit) = &source.hit else { return Vec::new() };
    let mut errors_m = vec![None::<f32>; bound.strikers.len()];
    for ((clip, played), link) in bound.clips.iter().zip(&engine.clips).zip(links) {
        let Some(index) = link.source.filter(|_| clip.attack) else { continue };
        let recorded = hit.clips[index].recorded(&source.skeleton);
        for &Window { striker, start_s, end_s } in &clip.windows {
            let (theirs, ours) = (&hit.strikers[striker], &bound.strikers[striker]);
            for time_s in (0..=16).map(|step| start_s + (end_s - start_s) * step as f32 / 16.0) {
                let wanted =
                    recorded.bone_pose(&source.skeleton, theirs.bone, time_s + link.start_s);
                let posed = played.bone_pose(&engine.skeleton, ours.bone, time_s);
                for (wanted_capsule, capsule) in theirs.capsules.iter().zip(&ours.capsules) {
                    let (a, b) = (
                        wanted_capsule.transformed(&(fit.model * wanted)),
                        capsule.transformed(&posed),
                    );
                    let error_m = errors_m[striker].get_or_insert(0.0);
                    *error_m = error_m.max(a.a.distance(b.a)).max(a.b.distance(b.b));
                }
            }
        }
    }
    let rows = bound.strikers.iter().zip(errors_m);
    rows.filter_map(|(it, error_m)| {
        Some(Landing { name: it.name.clone(), error_mm: 1000.0 * error_m? })
    })
    .collect()
}

fn lands_off(Landing { name, error_mm }: &Landing) -> Diagnostic {
    Diagnostic::new(
        "striker-lands-off",
        format!("Unity poses striker \"{name}\" {error_mm:.0} mm from where the file has it"),
        "Export the model and the file together, or lower the model's Animation Compression",
    )
}

fn unplayed(source: &rigforge_hit::Profile, links: &[ClipLink]) -> Option<Diagnostic> {
    let is_played = |index: usize| links.iter().any(|link| link.source == Some(index));
    let attacks =
        source.clips.iter().enumerate().filter(|(index, it)| it.attack && !is_played(*index));
    let names: Vec<&str> = attacks.map(|(_, clip)| clip.name.as_str()).collect();
    (!names.is_empty()).then(|| {
        Diagnostic::new(
            "attacks-not-in-unity",
            format!(
                "The character has no clip for these attacks: {}",
                rigforge_rig::name_list(names)
            ),
            "Import them, or add them to its Extra Clips",
        )
    })
}
