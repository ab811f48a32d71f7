//! What might deal a blow: the strikers that the user names, and the weapons, fists, feet and head.

use glam::Vec3;
use rigforge_rig::fit::{self, Triangle};
use rigforge_rig::{Body, Diagnostic, Limb, PropKind, Result, Rig, name_list};

use crate::profile::{MAX_STRIKERS, StrikerKind};
use crate::settings::{Settings, StrikerChoice};

/// A possible striker.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) name: String,
    pub(super) kind: StrikerKind,
    pub(super) bone: usize,
    /// The bone that ends the arm or leg that swings it; its own bone if none does.
    pub(super) limb: usize,
    /// Its shape in the bone's space; for a body part, as it is in the stance.
    pub(super) faces: Vec<Triangle>,
    /// The point whose motion stands for it, in the bone's space.
    pub(super) tip: Vec3,
    pub(super) length_m: f32,
    pub(super) extra_reach_mm: f32,
    /// Where the user names strikers, the proposals only show which limb does the blow.
    pub(super) may_strike: bool,
    /// Whether it becomes a striker even if no clip gives it a window.
    pub(super) is_wanted_unused: bool,
}

/// The named strikers, then the proposals.
pub(super) fn gather(rig: &Rig, body: &Body, settings: &Settings) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for choice in &settings.strikers {
        candidates.push(named(rig, body, choice, settings)?);
    }
    let props = body.props.iter().filter(|prop| prop.kind != PropKind::Other);
    let props = props.filter_map(|prop| of_mesh(rig, body, prop.mesh, prop.bone));
    let ends = body.arms.iter().chain(&body.legs).map(Limb::end).chain(body.head);
    let ends = ends.filter_map(|bone| of_part(rig, body, bone));
    // A character with a whole armoury in its hands keeps its fists and feet.
    let last_first: Vec<Candidate> = props.chain(ends).rev().take(MAX_STRIKERS).collect();
    for mut proposal in last_first.into_iter().rev() {
        let stem = proposal.name.clone();
        for number in 2.. {
            if !proposal.name.is_empty()
                && candidates.iter().all(|other| other.name != proposal.name)
            {
                break;
            }
            proposal.name = format!("{stem}_{number}");
        }
        proposal.extra_reach_mm = settings.extra_reach_mm;
        proposal.may_strike = settings.strikers.is_empty();
        proposal.is_wanted_unused = proposal.may_strike
            && !matches!(proposal.kind, StrikerKind::Shield | StrikerKind::BodyPart);
        candidates.push(proposal);
    }
    Ok(candidates)
}

fn named(rig: &Rig, body: &Body, choice: &StrikerChoice, settings: &Settings) -> Result<Candidate> {
    let StrikerChoice { name, object, bone, extra_reach_mm } = choice;
    let unknown = |what: &str, wanted: &str, known: String| {
        let cause = format!("Striker \"{name}\": {} has no {what} \"{wanted}\"", rig.name);
        Diagnostic::new("unknown-striker", cause, format!("Choose among: {known}"))
    };
    let bones = || rig.skeleton.bones.iter().map(|bone| bone.name.as_str());
    let meshes = || rig.meshes.iter().map(|mesh| mesh.name.as_str());
    let bone = bone.as_deref().map(|wanted| {
        bones()
            .position(|name| name == wanted)
            .ok_or_else(|| unknown("bone", wanted, name_list(bones())))
    });
    let mesh = object.as_deref().map(|wanted| {
        meshes()
            .position(|name| name == wanted)
            .ok_or_else(|| unknown("mesh", wanted, name_list(meshes())))
    });

    let candidate = match (mesh.transpose()?, bone.transpose()?) {
        (Some(mesh), bone) => {
            let holder = bone.or_else(|| rig.meshes[mesh].sole_owner()).ok_or_else(|| {
                Diagnostic::new(
                    "striker-not-held",
                    format!(
                        "Striker \"{name}\": mesh \"{}\" follows no single bone",
                        rig.meshes[mesh].name
                    ),
                    "Name the bone that holds it too, as in NAME=OBJECT@BONE",
                )
            })?;
            of_mesh(rig, body, mesh, holder)
        }
        (None, bone) => bone.and_then(|bone| of_part(rig, body, bone)),
    };
    let candidate = candidate.ok_or_else(|| {
        Diagnostic::new(
            "striker-without-shape",
            format!(
                "Striker \"{name}\" has no faces to fit: no skin follows it or a bone below it"
            ),
            "Choose a mesh, or a bone that moves skin",
        )
    })?;
    let extra_reach_mm = extra_reach_mm.unwrap_or(settings.extra_reach_mm);
    Ok(Candidate { name: name.clone(), extra_reach_mm, ..candidate })
}

fn of_mesh(rig: &Rig, body: &Body, mesh: usize, bone: usize) -> Option<Candidate> {
    let mut held = rig.meshes[mesh].clone();
    // A mesh that follows nothing stands where the file's default pose has the hand.
    let rest = rig.skeleton.rest_pose();
    held.attach(bone, if held.sole_owner().is_some() { &body.stance } else { &rest });
    let faces: Vec<Triangle> = held
        .triangles
        .iter()
        .map(|face| face.map(|corner| held.positions[corner as usize]))
        .collect();
    let tip = faces.iter().flatten().copied().max_by(|a, b| a.length().total_cmp(&b.length()))?;
    let is_shield =
        body.props.iter().any(|prop| prop.mesh == mesh && prop.kind == PropKind::Shield);
    let kind = if is_shield { StrikerKind::Shield } else { StrikerKind::Weapon };
    new(rig, body, held.name, kind, bone, faces, tip)
}

fn of_part(rig: &Rig, body: &Body, bone: usize) -> Option<Candidate> {
    let faces = super::strikers::faces_on_bone(rig, body, bone, &body.stance);
    let area: f32 = faces.iter().map(fit::area).sum();
    let moment: Vec3 =
        faces.iter().map(|face| face.iter().sum::<Vec3>() / 3.0 * fit::area(face)).sum();
    let tip = if area > 0.0 { moment / area } else { faces.first()?[0] };
    let is_on = |limbs: &[Limb]| limbs.iter().any(|limb| body.is_in_part(rig, bone, limb.end()));
    let kind = if is_on(&body.arms) {
        StrikerKind::Fist
    } else if is_on(&body.legs) {
        StrikerKind::Foot
    } else {
        StrikerKind::BodyPart
    };
    new(rig, body, rig.skeleton.bones[bone].name.clone(), kind, bone, faces, tip)
}

fn new(
    rig: &Rig,
    body: &Body,
    name: String,
    kind: StrikerKind,
    bone: usize,
    faces: Vec<Triangle>,
    tip: Vec3,
) -> Option<Candidate> {
    let swings_it = |limb: &&Limb| body.is_in_part(rig, bone, limb.bones[0]);
    faces.iter().flatten().all(|corner| corner.is_finite()).then(|| Candidate {
        name,
        kind,
        bone,
        limb: body.arms.iter().chain(&body.legs).find(swings_it).map_or(bone, Limb::end),
        length_m: body.stance[bone].transform_vector3(tip).length(),
        faces,
        tip,
        extra_reach_mm: 0.0,
        may_strike: true,
        is_wanted_unused: true,
    })
}

impl Candidate {
    pub(super) fn is_held(&self) -> bool {
        matches!(self.kind, StrikerKind::Weapon | StrikerKind::Shield)
    }
}
