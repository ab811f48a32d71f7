//! Choosing the keys at which a clip is stored.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{Affine3A, Vec3};
use rigforge_rig::{Clip, Keyable, Result, Skeleton, Transform, limits};

use crate::profile::{BoneMotion, Floats, Motion, Striker};
use crate::world::{TOUCH_M, node_weights};

/// How far the runtime's path may stray from the true one. The rest of the sweep's tolerance is
/// left for its own arithmetic.
const PATH_TOLERANCE_M: f32 = 0.35 * TOUCH_M;
/// Up to this turn between two keys, the runtime's eased blend is as good as a slerp.
const LARGEST_TURN_RAD: f32 = 0.7;
/// A step in a curve is never smooth, so halving must end somewhere.
const SHORTEST_SPAN_S: f32 = 2e-4;
/// Where a cubic through four even nodes strays most.
const PROBES: [f32; 3] = [0.127, 0.5, 0.873];

/// The source's own keys, with more between them wherever a striker's path bends too much.
///
/// `poses` counts those of all clips, since a path that is all rounding noise is never smooth.
pub(super) fn bake(
    skeleton: &Skeleton,
    clip: &Clip,
    strikers: &[Striker],
    poses: &AtomicUsize,
) -> Result<Motion> {
    let bones = skeleton.chains(strikers.iter().map(|striker| striker.bone));

    let inside = |time_s: &f32| (1e-5..clip.duration_s - 1e-5).contains(time_s);
    let mut corners_s: Vec<f32> =
        bones.iter().flat_map(|&bone| clip.tracks[bone].key_times_s()).filter(inside).collect();
    corners_s.sort_by(f32::total_cmp);
    corners_s.dedup_by(|later, kept| *later - *kept < 1e-5);
    corners_s.extend((clip.duration_s > 0.0).then_some(clip.duration_s));

    let follower = Follower { skeleton, clip, strikers, bones: &bones, poses };
    let mut times_s = Vec::new();
    follower.add_key(0.0, &mut times_s)?;
    for corner_s in corners_s {
        follower.refine(times_s[times_s.len() - 1], corner_s, &mut times_s)?;
    }
    let keyed = |&bone: &usize| {
        let keys: Vec<Transform> = times_s.iter().map(|&t| clip.local(skeleton, bone, t)).collect();
        keys.iter()
            .any(|key| *key != skeleton.bones[bone].rest)
            .then(|| BoneMotion::new(bone, &keys))
    };
    let bones = bones.iter().filter_map(keyed).collect();
    Ok(Motion { times_s: Floats(times_s), bones })
}

struct Follower<'a> {
    skeleton: &'a Skeleton,
    clip: &'a Clip,
    strikers: &'a [Striker],
    /// Rising, so parents come first.
    bones: &'a [usize],
    poses: &'a AtomicUsize,
}

impl Follower<'_> {
    /// Appends the keys after `from_s`, up to `to_s`.
    fn refine(&self, from_s: f32, to_s: f32, times_s: &mut Vec<f32>) -> Result<()> {
        let middle_s = from_s.midpoint(to_s);
        let can_halve = to_s - from_s > SHORTEST_SPAN_S && from_s < middle_s && middle_s < to_s;
        if can_halve && self.straying(from_s, to_s) > 1.0 {
            self.refine(from_s, middle_s, times_s)?;
            self.refine(middle_s, to_s, times_s)
        } else {
            self.add_key(to_s, times_s)
        }
    }

    fn add_key(&self, time_s: f32, times_s: &mut Vec<f32>) -> Result<()> {
        times_s.push(time_s);
        let count = self.bones.len();
        limits::POSES.check(self.poses.fetch_add(count, Ordering::Relaxed) + count)
    }

    /// How far the runtime would stray between two keys, in tolerances.
    fn straying(&self, from_s: f32, to_s: f32) -> f32 {
        let (from, to) = (self.locals(from_s), self.locals(to_s));
        let pairs = || from.iter().zip(&to);
        let turn_rad =
            pairs().map(|(a, b)| a.rotation.angle_between(b.rotation)).fold(0.0, f32::max);
        let between = |share: f32| {
            self.ends(pairs().map(|(a, b)| Transform {
                translation: a.translation.between(b.translation, share),
                rotation: a.rotation.between(b.rotation, share).settled(),
                scale: a.scale.between(b.scale, share),
            }))
        };
        let nodes = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(between);
        let mut stray = turn_rad / LARGEST_TURN_RAD;
        for share in PROBES {
            let truth = self.ends(self.locals(from_s + (to_s - from_s) * share).into_iter());
            for (index, true_end) in truth.into_iter().enumerate() {
                let weighted = nodes.iter().zip(node_weights(share));
                let followed: Vec3 = weighted.map(|(node, weight)| node[index] * weight).sum();
                // Far from the origin, rounding alone would pass a fixed tolerance.
                let tolerance_m = PATH_TOLERANCE_M.max(2e-5 * true_end.length());
                stray = stray.max(followed.distance(true_end) / tolerance_m);
            }
        }
        stray
    }

    fn locals(&self, time_s: f32) -> Vec<Transform> {
        self.bones.iter().map(|&bone| self.clip.local(self.skeleton, bone, time_s)).collect()
    }

    /// The ends of all strikers' capsules in model space.
    fn ends(&self, locals: impl Iterator<Item = Transform>) -> Vec<Vec3> {
        let place = |bone: usize| self.bones.partition_point(|&other| other < bone);
        let mut pose: Vec<Affine3A> = Vec::with_capacity(self.bones.len());
        for (&bone, local) in self.bones.iter().zip(locals) {
            let parent = self.skeleton.bones[bone].parent.map(|parent| pose[place(parent)]);
            pose.push(parent.unwrap_or(Affine3A::IDENTITY) * local.to_affine());
        }
        let of_striker = |striker: &Striker| {
            let matrix = pose[place(striker.bone)];
            let ends = striker.capsules.iter().flat_map(|capsule| [capsule.a, capsule.b]);
            ends.map(|end| matrix.transform_point3(end)).collect::<Vec<_>>()
        };
        self.strikers.iter().flat_map(of_striker).collect()
    }
}

#[cfg(test)]
mod tests {
    use rigforge_rig::Bone;

    use super::*;
    use crate::profile::StrikerKind;

    #[test]
    fn all_clips_share_one_limit_on_their_keys() {
        let rest = Transform::IDENTITY;
        let skeleton = Skeleton {
            bones: vec![Bone { name: String::new(), parent: None, rest, is_joint: true }],
        };
        let (name, markers, tracks) = (String::new(), Vec::new(), vec![Default::default()]);
        let clip = Clip { name, duration_s: 1.0, frame_rate: 30.0, tracks, markers };
        let strikers = [Striker {
            name: String::new(),
            kind: StrikerKind::Fist,
            bone: 0,
            capsules: vec![Default::default()],
            air_p95_mm: 0.0,
            skin_outside_mm: 0.0,
        }];
        let poses = AtomicUsize::new(limits::POSES.most - 2);
        assert_eq!(bake(&skeleton, &clip, &strikers, &poses).unwrap().times_s.0, [0.0, 1.0]);
        assert_eq!(bake(&skeleton, &clip, &strikers, &poses).unwrap_err().code, "too-large");
    }
}
