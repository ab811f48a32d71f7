//! All actors as they stood at the end of one frame.

use std::ops::Range;

use super::lanes::{Affinex4, Bounds, Capsulex4, Vec3x4, f32x4, splat};
use super::model::Model;
use super::playback::{MAX_PLAYING_CLIPS, Playback};
use super::{ActorFrame, Pose};

/// No number of a pose may be larger: ten thousand kilometres, where `f32` steps by a metre.
pub(super) const LARGEST: f32 = 1e7;

#[derive(Clone, Debug, Default)]
pub(super) struct Snapshot {
    pub(super) dt_s: f32,
    pub(super) entries: Vec<Entry>,
    pub(super) hurtboxes: Vec<Capsulex4>,
    pub(super) poses: Vec<Pose>,
    pub(super) playbacks: Vec<Playback>,
}

/// One actor in a snapshot.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) bounds: Bounds,
    pub(super) frame: ActorFrame,
    /// Its place in the snapshot before, if it was in that.
    pub(super) before: Option<u32>,
    /// Whether it came here from there, and did not teleport.
    pub(super) has_travelled: bool,
    /// Whether its animation cut to another pose.
    pub(super) is_cut: bool,
    pub(super) hurtboxes: Range<u32>,
    /// Its model's kept poses begin here.
    pub(super) first_pose: u32,
    pub(super) playbacks: Range<u32>,
}

impl Snapshot {
    pub(super) fn clear(&mut self, dt_s: f32) {
        self.dt_s = dt_s;
        self.entries.clear();
        self.hurtboxes.clear();
        self.poses.clear();
        self.playbacks.clear();
    }

    /// Keeps its room, which a derived `clone_from` would not.
    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self { dt_s, entries, hurtboxes, poses, playbacks } = other;
        self.dt_s = *dt_s;
        self.entries.clone_from(entries);
        self.hurtboxes.clone_from(hurtboxes);
        self.poses.clone_from(poses);
        self.playbacks.clone_from(playbacks);
    }

    /// For one actor of each of `models`.
    pub(super) fn make_room<'a>(&mut self, models: impl Iterator<Item = &'a Model> + Clone) {
        self.make_room_for_actors(models.clone().count());
        self.hurtboxes.reserve(models.clone().map(|model| model.hurtboxes.len()).sum());
        self.poses.reserve(models.map(|model| model.kept_poses.len()).sum());
    }

    /// All may be in a cross-fade, so that the first to start one allocates nothing.
    #[inline]
    pub(super) fn make_room_for_actors(&mut self, count: usize) {
        self.entries.reserve(count);
        self.playbacks.reserve(4 * count.max(MAX_PLAYING_CLIPS));
    }

    #[inline]
    pub(super) fn hurtboxes_of(&self, entry: &Entry) -> &[Capsulex4] {
        &self.hurtboxes[entry.hurtboxes.start as usize..entry.hurtboxes.end as usize]
    }

    #[inline]
    pub(super) fn playbacks_of(&self, entry: &Entry) -> &[Playback] {
        &self.playbacks[entry.playbacks.start as usize..entry.playbacks.end as usize]
    }

    /// Kept pose 0 is the root's.
    #[inline]
    pub(super) fn pose_of(&self, entry: &Entry, kept_pose: usize) -> &Pose {
        &self.poses[entry.first_pose as usize + kept_pose]
    }

    /// Places an actor's hurtboxes, keeps the poses that sweeps look back on, and returns its
    /// bounds, or `None` if a pose is not usable.
    #[inline]
    pub(super) fn place(&mut self, model: &Model, poses: &[Pose]) -> Option<Bounds> {
        // Squared sizes are summed, because a NaN survives a sum but not a minimum.
        let mut size = f32x4::ZERO;
        let (mut low, mut high) =
            (Vec3x4::splat_packed(Bounds::EMPTY.low), Vec3x4::splat_packed(Bounds::EMPTY.high));
        self.hurtboxes.extend(model.hurtboxes.iter().map(|block| {
            let [a, b, c, d] = block.poses;
            let pose = |index: u32| &poses[index as usize];
            let matrix = Affinex4::from_lanes([pose(a), pose(b), pose(c), pose(d)]);
            let placed = block.capsules.transformed(&matrix);
            let corners = placed.corners();
            (low, high) = (low.min(corners.0), high.max(corners.1));
            size += placed.a.dot(placed.a) + placed.radius * placed.radius;
            placed
        }));
        for &index in &model.bare_poses {
            size += sizes(&poses[index as usize]);
        }
        self.poses.extend(model.kept_poses.iter().map(|&index| poses[index as usize]));
        let are_usable =
            size.simd_le(splat(LARGEST * LARGEST)).all() || poses.iter().all(is_usable);
        are_usable.then(|| Bounds::around_lanes(low, high))
    }
}

/// Whether every number is finite and within [`LARGEST`].
pub(super) fn is_usable(pose: &Pose) -> bool {
    sizes(pose).simd_le(splat(LARGEST * LARGEST)).all()
}

#[inline(always)]
fn sizes(&Pose { x_axis: x, y_axis: y, z_axis: z, position: at }: &Pose) -> f32x4 {
    let squared = |numbers: [f32; 4]| f32x4::from(numbers) * f32x4::from(numbers);
    squared([x.x, x.y, x.z, y.x]) + squared([y.y, y.z, z.x, z.y]) + squared([z.z, at.x, at.y, at.z])
}
