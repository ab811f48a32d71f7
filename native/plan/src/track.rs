//! The keys of animated bodies.

use serde::{Deserialize, Serialize};

use crate::Pose;

/// Position and rotation curves, with linear tangents, for one kinematic body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// The body that follows them.
    pub body: usize,
    /// At least one, in rising time. Neighbouring rotations lie in one hemisphere.
    pub keys: Vec<Key>,
}

/// A pose at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    /// Since the simulation began.
    pub time_s: f32,
    /// In the plan's space.
    pub pose: Pose,
}

impl Track {
    /// As an `AnimationClip` plays it: each component on a straight line, the rotation then
    /// normalised, and held beyond the ends.
    pub fn pose_at(&self, time_s: f32) -> Pose {
        let next = self.keys.partition_point(|key| key.time_s <= time_s);
        match (next.checked_sub(1).map(|last| &self.keys[last]), self.keys.get(next)) {
            (Some(from), Some(to)) => from.towards(to, time_s),
            (from, to) => from.or(to).map(|key| key.pose).unwrap_or_default(),
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        !self.keys.is_empty()
            && self.keys.iter().all(|key| key.time_s.is_finite() && key.pose.is_valid())
            && self.keys.is_sorted_by(|a, b| a.time_s < b.time_s)
    }
}

impl Key {
    /// The pose at a time between this key and a later one.
    fn towards(&self, later: &Self, time_s: f32) -> Pose {
        let share = (time_s - self.time_s) / (later.time_s - self.time_s);
        Pose {
            position: self.pose.position.lerp(later.pose.position, share),
            rotation: self.pose.rotation.lerp(later.pose.rotation, share),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_track_runs_straight_between_its_keys_and_holds_beyond_them() {
        let key =
            |time_s, x| Key { time_s, pose: Pose { position: Vec3::X * x, ..Pose::default() } };
        let track = Track { body: 0, keys: vec![key(1.0, 2.0), key(3.0, 6.0)] };
        let places = [0.0, 1.0, 1.5, 3.0, 9.0].map(|time_s| track.pose_at(time_s).position.x);
        assert_eq!(places, [2.0, 2.0, 3.0, 6.0, 6.0]);
    }
}
