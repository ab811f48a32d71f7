//! Which moving bodies touch in a recording.

use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query;
use parry3d::shape::Cuboid;

use super::Replay;
use super::boxes::Corners;

/// Two bodies touch when their collision boxes are this near.
const TOUCH_M: f32 = 0.02;
/// The distance between much larger boxes overflows, and parry panics.
const LARGEST_HALF_M: Vec3 = Vec3::splat(1e6);

/// The collision boxes of the moving bodies.
pub(super) struct Boxes<'a> {
    replay: Replay<'a>,
    /// Each with its body, and its centre in that body's space.
    boxes: Vec<(usize, Vec3, Cuboid)>,
}

impl<'a> Boxes<'a> {
    pub(super) fn new(replay: Replay<'a>) -> Self {
        let bodies = replay.passport.bodies.iter().enumerate();
        let boxes = bodies.filter(|(_, body)| body.is_dynamic()).map(|(index, body)| {
            let Corners([first, .., opposite]) = Corners::colliding(replay.passport, body);
            let half = ((opposite - first).abs() / 2.0).min(LARGEST_HALF_M);
            (index, first.midpoint(opposite), Cuboid::new(half))
        });
        Self { replay, boxes: boxes.collect() }
    }

    /// For each body of the passport, the moving ones that it touches on a frame.
    pub(super) fn touching(&self, frame: usize) -> Vec<Vec<usize>> {
        let (poses, reaches): (Vec<Pose>, Vec<Aabb>) = self
            .boxes
            .iter()
            .map(|&(body, centre, cuboid)| {
                let pose = self.replay.pose(body, frame);
                let pose = Pose::from_parts(pose.transform_point(centre), pose.rotation);
                (pose, cuboid.aabb(&pose).loosened(TOUCH_M / 2.0))
            })
            .unzip();
        // PLOC makes a chain of boxes that coincide, and then recurses down all of it.
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &reaches);
        let mut touching = vec![Vec::new(); self.replay.passport.bodies.len()];
        for (a, reach) in reaches.iter().enumerate() {
            for b in tree.intersect_aabb(reach).map(|b| b as usize).filter(|&b| a < b) {
                let [(first, _, first_box), (second, _, second_box)] =
                    [a, b].map(|i| self.boxes[i]);
                let bodies = &self.replay.passport.bodies;
                if bodies[first].collides_with(&bodies[second])
                    && query::distance(&poses[a], &first_box, &poses[b], &second_box)
                        .is_ok_and(|apart| apart.distance <= TOUCH_M)
                {
                    touching[first].push(second);
                    touching[second].push(first);
                }
            }
        }
        touching
    }
}
