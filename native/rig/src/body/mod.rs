//! What a rig's bones and meshes are to the body, found from geometry and never from names.

mod limbs;
mod mirror;
mod points;
mod props;
mod stance;
mod stand_in;
mod tree;

use std::borrow::Cow;

use glam::{Affine3A, Vec3};

pub use points::SkinPoint;
pub use props::{Prop, PropKind};

use crate::fit::Triangle;
use crate::{Mesh, Rig};
use tree::FleshTree;

/// An arm or a leg.
#[derive(Clone, Debug, PartialEq)]
pub struct Limb {
    /// From the bone that leaves the trunk down to the hand or foot.
    pub bones: Vec<usize>,
    /// The one among them that starts at the shoulder or hip.
    pub upper: usize,
    /// The one that starts at the elbow or knee.
    pub middle: usize,
}

impl Limb {
    /// The hand or foot.
    pub fn end(&self) -> usize {
        self.bones[self.bones.len() - 1]
    }
}

/// A rig's anatomy.
#[derive(Clone, Debug)]
pub struct Body<'a> {
    /// The meshes that are the body itself. A rig with none gets tubes along its bones.
    pub skin: Vec<Cow<'a, Mesh>>,
    /// Whether [`Body::skin`] is made of such tubes.
    pub skin_is_stand_in: bool,
    /// Points spread evenly over the skin, so that dense fingers weigh no more than a plain back.
    pub points: Vec<SkinPoint>,
    /// What the hands hold.
    pub props: Vec<Prop>,
    /// The bone that the rest of the body hangs from.
    pub hips: usize,
    /// The largest bone on the highest and foremost branch that carries no limb.
    pub head: Option<usize>,
    /// Limbs that come in pairs and stay off the floor.
    pub arms: Vec<Limb>,
    /// Limbs that come in pairs and reach the floor.
    pub legs: Vec<Limb>,
    /// The bind pose in model space, in which all this was found.
    pub stance: Vec<Affine3A>,
    /// The level direction that the body faces in that pose.
    pub ahead: Vec3,
    /// Of the skin, in that pose.
    pub height_m: f32,
    tree: FleshTree,
}

impl<'a> Body<'a> {
    /// Works out the anatomy of a validated rig.
    pub fn of(rig: &'a Rig) -> Self {
        let stance = stance::stance(rig);
        // Hands tell props from skin, and skin tells where the hands are: start from what bends.
        let bending = rig.meshes.iter().filter(|mesh| props::bends(mesh));
        let first_look = Self::with_skin(rig, &stance, bending.map(Cow::Borrowed).collect());
        let (skin, props) = props::sort_meshes(rig, &stance, first_look.as_ref());
        let body = Self::with_skin(rig, &stance, skin.into_iter().map(Cow::Borrowed).collect())
            .or_else(|| {
                let tubes = stand_in::tubes(rig, &stance).into_iter().map(Cow::Owned).collect();
                Some(Self { skin_is_stand_in: true, ..Self::with_skin(rig, &stance, tubes)? })
            })
            .unwrap_or_else(|| Self::shapeless(rig));
        Self { props, ..body }
    }

    /// The bone that `bone` hangs from in the body, which need not be its parent in the file: a
    /// foot may be a child of the root there. `None` for the hips and for bones without skin.
    pub fn parent(&self, bone: usize) -> Option<usize> {
        self.tree.parents[bone]
    }

    /// The bones that own skin, each after the one that it hangs from.
    pub fn fleshed_bones(&self) -> &[usize] {
        &self.tree.order
    }

    /// Whether `bone` is `part` or hangs below it, in the body or, lacking skin, in the file.
    pub fn is_in_part(&self, rig: &Rig, bone: usize, part: usize) -> bool {
        let above = |&bone: &usize| match self.tree.has_flesh(bone) && self.tree.has_flesh(part) {
            true => self.parent(bone),
            false => rig.skeleton.bones[bone].parent,
        };
        std::iter::successors(Some(bone), above)
            .take(2 * self.tree.parents.len())
            .any(|b| b == part)
    }

    /// The skin of `part` and of every bone below it, for a pose in model space.
    pub fn faces_of_part(&self, rig: &Rig, part: usize, pose: &[Affine3A]) -> Vec<Triangle> {
        let inside: Vec<bool> = (0..pose.len()).map(|b| self.is_in_part(rig, b, part)).collect();
        let mut faces = Vec::new();
        for mesh in &self.skin {
            let posed: Vec<_> = (0..mesh.positions.len())
                .map(|vertex| {
                    let is_inside = mesh.owner(vertex).is_some_and(|bone| inside[bone]);
                    is_inside.then(|| mesh.posed_vertex(vertex, pose))
                })
                .collect();
            for triangle in &mesh.triangles {
                // A face that leaves the part shrinks to the corners that are in it.
                let corners = triangle.map(|vertex| posed[vertex as usize]);
                if let Some(&inner) = corners.iter().flatten().next() {
                    faces.push(corners.map(|corner| corner.unwrap_or(inner)));
                }
            }
        }
        faces
    }

    fn with_skin(rig: &Rig, stance: &[Affine3A], skin: Vec<Cow<'a, Mesh>>) -> Option<Self> {
        let points = points::scatter(&skin, stance);
        let tree = FleshTree::grow(&rig.skeleton, stance, &points)?;
        let mirror = mirror::Mirror::of(&tree);
        let (arms, legs) = limbs::find(&tree, &mirror);
        let ahead = limbs::facing(&tree, &mirror, &legs);
        Some(Self {
            head: limbs::head(&tree, &[&arms[..], &legs].concat(), ahead),
            skin,
            skin_is_stand_in: false,
            points,
            props: Vec::new(),
            hips: tree.order[0],
            stance: stance.to_vec(),
            ahead,
            arms,
            legs,
            height_m: tree.height,
            tree,
        })
    }

    /// All bones in one spot, and no mesh.
    fn shapeless(rig: &Rig) -> Self {
        Self {
            skin: Vec::new(),
            skin_is_stand_in: true,
            points: Vec::new(),
            props: Vec::new(),
            hips: 0,
            head: None,
            arms: Vec::new(),
            legs: Vec::new(),
            stance: rig.skeleton.rest_pose(),
            ahead: Vec3::Z,
            height_m: 0.0,
            tree: FleshTree::bare(rig.skeleton.bones.len()),
        }
    }
}
