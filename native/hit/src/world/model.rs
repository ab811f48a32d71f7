//! A profile laid out for the runtime. All actors of one kind share it.

use glam::Vec3;
use rigforge_rig::{Capsule, Diagnostic, Result, Skeleton, fit};

use super::Shape;
use super::chain::{ClipKeys, Link};
use super::cuboid::Cuboid;
use super::lanes::{Capsulex4, Vec3x4, f32x4};
use super::snapshot::LARGEST;
use crate::profile::{Profile, StrikerKind, Window};

/// The hurtboxes, strikers and clips of one kind of actor.
#[derive(Debug, Default)]
pub struct Model {
    posed_bones: Vec<u32>,
    bone_names: Vec<String>,
    pub(super) hurtboxes: Vec<HurtboxBlock>,
    /// A box stands in the broad phase as the sphere around it.
    pub(super) cuboid: Option<Cuboid>,
    pub(super) strikers: Vec<ModelStriker>,
    /// The poses that are remembered from frame to frame: the root's, then the strikers' bones'.
    pub(super) kept_poses: Vec<u32>,
    /// The poses that carry no hurtbox, and so are not checked by placing one.
    pub(super) bare_poses: Vec<u32>,
    pub(super) clips: Vec<ModelClip>,
}

/// Four hurtboxes. The last block is filled up with copies of its last hurtbox.
#[derive(Debug)]
pub(super) struct HurtboxBlock {
    /// Indices into an actor's poses.
    pub(super) poses: [u32; 4],
    pub(super) capsules: Capsulex4,
}

#[derive(Debug)]
pub(super) struct ModelStriker {
    pub(super) bone: u32,
    /// Index into [`Model::kept_poses`].
    pub(super) kept_pose: usize,
    pub(super) shape: StrikerShape,
    pub(super) is_weapon: bool,
    /// From the root down.
    pub(super) chain: Vec<Link>,
}

#[derive(Clone, Debug)]
pub(super) struct StrikerShape {
    pub(super) capsules: Vec<Capsule>,
    /// Holds all of them.
    pub(super) envelope: Capsule,
}

#[derive(Debug)]
pub(super) struct ModelClip {
    pub(super) duration_s: f32,
    pub(super) windows: Vec<Window>,
    pub(super) keys: ClipKeys,
}

impl Model {
    /// A character.
    pub fn new(skeleton: &Skeleton, profile: &Profile) -> Result<Self> {
        profile.validate(skeleton)?;
        let mut posed_bones: Vec<u32> = Vec::new();
        let mut pose_of = |bone: usize| 1 + place_in(&mut posed_bones, bone as u32) as u32;
        let hurtboxes: Vec<(u32, Capsule)> =
            profile.hurtboxes.iter().map(|part| (pose_of(part.bone), part.capsule)).collect();

        let mut keyed_bones: Vec<usize> = Vec::new();
        let mut kept_poses = vec![0];
        let mut strikers = Vec::new();
        for striker in &profile.strikers {
            let link = |bone| Link::new(skeleton, bone, place_in(&mut keyed_bones, bone));
            strikers.push(ModelStriker {
                bone: striker.bone as u32,
                kept_pose: place_in(&mut kept_poses, pose_of(striker.bone)),
                shape: StrikerShape::new(striker.capsules.clone())?,
                is_weapon: striker.kind == StrikerKind::Weapon,
                chain: skeleton.chain(striker.bone).into_iter().map(link).collect(),
            });
        }
        let clips = profile.clips.iter().map(|clip| ModelClip {
            duration_s: clip.duration_s,
            windows: clip.windows.clone(),
            keys: ClipKeys::new(skeleton, &keyed_bones, &clip.motion),
        });
        let name_of = |&bone: &u32| skeleton.bones[bone as usize].name.clone();
        Ok(Self {
            bone_names: posed_bones.iter().map(name_of).collect(),
            posed_bones,
            hurtboxes: hurtboxes.chunks(4).map(HurtboxBlock::new).collect(),
            cuboid: None,
            strikers,
            bare_poses: kept_poses
                .iter()
                .copied()
                .filter(|&kept| hurtboxes.iter().all(|h| h.0 != kept))
                .collect(),
            kept_poses,
            clips: clips.collect(),
        })
    }

    /// A plain target.
    pub fn of_shape(shape: Shape) -> Result<Self> {
        let (capsule, cuboid) = match shape {
            Shape::Capsule(capsule) => (capsule, None),
            Shape::Box { center, half_extents } => (
                Capsule { a: center, b: center, radius: half_extents.length() },
                Some(Cuboid { center, half_extents }),
            ),
        };
        if !is_usable(&capsule)
            || cuboid.is_some_and(|cuboid| cuboid.half_extents.min_element() < 0.0)
        {
            return Err(invalid_shape(shape));
        }
        let hurtboxes = vec![HurtboxBlock::new(&[(0, capsule)])];
        Ok(Self { hurtboxes, cuboid, kept_poses: vec![0], ..Self::default() })
    }

    /// One striker on its one pose, and nothing that takes hits.
    pub fn of_hitbox(capsules: Vec<Capsule>) -> Result<Self> {
        let shape = StrikerShape::new(capsules)?;
        let striker =
            ModelStriker { bone: 0, kept_pose: 0, shape, is_weapon: false, chain: vec![] };
        Ok(Self {
            strikers: vec![striker],
            kept_poses: vec![0],
            bare_poses: vec![0],
            ..Self::default()
        })
    }

    /// The bones whose poses follow the root's in a frame, as indices into the skeleton.
    pub fn posed_bones(&self) -> &[u32] {
        &self.posed_bones
    }

    /// How many poses an actor of this kind has in a frame, its root's included.
    pub fn pose_count(&self) -> usize {
        1 + self.posed_bones.len()
    }

    /// What to call one of those poses in a message.
    pub(super) fn pose_name(&self, pose: usize) -> String {
        match pose {
            0 => "its root".to_owned(),
            _ => format!("bone \"{}\"", self.bone_names[pose - 1]),
        }
    }
}

impl StrikerShape {
    pub(super) fn new(capsules: Vec<Capsule>) -> Result<Self> {
        match capsules.iter().find(|capsule| !is_usable(capsule)) {
            Some(capsule) => Err(invalid_shape(capsule)),
            None => Ok(Self { envelope: envelope(&capsules), capsules }),
        }
    }
}

/// Whether it is valid, and within [`LARGEST`].
pub(super) fn is_usable(capsule: &Capsule) -> bool {
    let size = capsule.a.abs().max(capsule.b.abs()).max_element().max(capsule.radius);
    capsule.is_valid() && size <= LARGEST
}

fn invalid_shape(shape: impl std::fmt::Debug) -> Diagnostic {
    Diagnostic::new(
        "invalid-shape",
        format!("{shape:?} has a size that is negative, NaN or beyond 10,000 km"),
        "Give it a size of 0 or more, in metres",
    )
}

impl HurtboxBlock {
    fn new(hurtboxes: &[(u32, Capsule)]) -> Self {
        let lanes = [0, 1, 2, 3].map(|lane| hurtboxes[(hurtboxes.len() - 1).min(lane)]);
        let ends = |end: fn(Capsule) -> Vec3| Vec3x4::from_lanes(lanes.map(|lane| end(lane.1)));
        let radius = f32x4::from_array(lanes.map(|(_, capsule)| capsule.radius));
        Self {
            poses: lanes.map(|(pose, _)| pose),
            capsules: Capsulex4 { a: ends(|c| c.a), b: ends(|c| c.b), radius },
        }
    }
}

/// The index of `item`, which is added if it is new.
fn place_in<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}

fn envelope(capsules: &[Capsule]) -> Capsule {
    let balls = || capsules.iter().flat_map(|c| [(c.a, c.radius), (c.b, c.radius)]);
    let ends: Vec<Vec3> = balls().map(|(centre, _)| centre).collect();
    let axis = fit::principal_axes(&ends)[0];
    let extreme = |sign: f32| {
        let height = |end: &Vec3| sign * end.dot(axis);
        ends.iter().copied().max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or_default()
    };
    let spine = Capsule { a: extreme(-1.0), b: extreme(1.0), radius: 0.0 };
    let radius =
        balls().map(|(centre, radius)| spine.distance(centre) + radius).fold(0.0, f32::max);
    Capsule { radius, ..spine }
}
