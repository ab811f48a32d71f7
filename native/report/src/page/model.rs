//! The page's Model section: what was read, and what its parts are taken for.

use rigforge_rig::{Body, Capsule, Limb, Rig};

use super::document::{Card, Content, Headline, Ink, Section, Size, whole};
use super::scene::{Scene, Shape, Take};
use super::skin::{self, Carriers};
use crate::Inspection;
use crate::words::counted;

const AS_READ: &str = "As it was read";
/// As a share of the character's height.
const BONE_RADIUS: f32 = 0.006;

pub(super) fn summary(rig: &Rig) -> String {
    format!(
        "{} · {} · {} · {:.2} m tall",
        counted(rig.skeleton.joint_count(), "bone", "bones"),
        counted(rig.vertex_count(), "vertex", "vertices"),
        counted(rig.clips.len(), "clip", "clips"),
        rig.height_m()
    )
}

pub(super) fn section(rig: &Rig, body: &Body) -> Section {
    let Inspection { meshes, clips, .. } = Inspection::of(rig);
    let meshes = meshes.into_iter().map(|mesh| {
        [mesh.name, mesh.role.to_owned(), mesh.bone.unwrap_or_default(), mesh.vertices.to_string()]
    });
    let clips = (clips.into_iter())
        .map(|clip| [clip.name, format!("{:.2}", clip.duration_s), whole(clip.frame_rate)]);
    let table = |title, content| Card::new(title, AS_READ, content).size(Size::Half);
    let cards = vec![
        Card::new("Skeleton", AS_READ, Content::Scene(skeleton(rig, body).into())),
        table("Meshes", Content::table(["Name", "Role", "Follows", ">Vertices"], meshes)),
        table("Clips", Content::table(["Name", ">Seconds", ">fps"], clips)),
    ];
    let headline = Headline {
        figure: counted(body.legs.len(), "leg", "legs"),
        meaning: format!("and {} were found", counted(body.arms.len(), "arm", "arms")),
        source: AS_READ.to_owned(),
    };
    Section::new("Model", headline, Vec::new(), cards)
}

fn skeleton(rig: &Rig, body: &Body) -> Scene {
    let mut carriers = Carriers::new(body);
    let skin = skin::skin(body, &mut carriers);
    let is_in = |limbs: &[Limb], bone| {
        limbs.iter().flat_map(|limb| &limb.bones).any(|&top| rig.skeleton.is_under(bone, top))
    };
    let bones = &rig.skeleton.bones;
    let shapes = bones.iter().enumerate().filter_map(|(index, bone)| {
        let parent = bone.parent.filter(|&parent| bones[parent].is_joint)?;
        let (layer, ink) = match (is_in(&body.arms, parent), is_in(&body.legs, parent)) {
            (true, _) => ("Arms", Ink::Orange),
            (_, true) => ("Legs", Ink::Teal),
            _ => ("Other bones", Ink::Blue),
        };
        let [a, b] = [parent, index].map(|end| body.stance[end].translation.into());
        let capsule = Capsule { a, b, radius: BONE_RADIUS * body.height_m };
        Some(Shape::of_capsule(carriers.of(parent), layer, ink, capsule))
    });
    let shapes = shapes.collect();
    let takes = vec![Take::still("Bind pose", carriers.count())];
    Scene { skin, shapes, ahead: body.ahead, floor_m: skin::floor_m(body), takes }
}
