//! Animation clips, and posing a skeleton with them.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Curve, Interpolation, Skeleton, Transform};

/// What a clip does to one bone. A missing curve leaves that property at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// Replaces [`Transform::translation`].
    pub translation: Option<Curve<Vec3>>,
    /// Replaces [`Transform::rotation`].
    pub rotation: Option<Curve<Quat>>,
    /// Replaces [`Transform::scale`].
    pub scale: Option<Curve<Vec3>>,
}

impl Track {
    /// Through `poses`, one for each time or one for all. What stays at `rest` gets no curve.
    pub fn through(times_s: &[f32], poses: &[Transform], rest: Transform) -> Self {
        Self {
            translation: curve(times_s, poses, rest, |pose| pose.translation),
            rotation: curve(times_s, poses, rest, |pose| pose.rotation),
            scale: curve(times_s, poses, rest, |pose| pose.scale),
        }
    }

    /// The times of all keys, curve after curve.
    pub fn key_times_s(&self) -> impl Iterator<Item = f32> + '_ {
        let vectors = [&self.translation, &self.scale].into_iter().flatten();
        let rotation = self.rotation.iter().flat_map(|curve| &curve.times_s);
        vectors.flat_map(|curve| &curve.times_s).chain(rotation).copied()
    }
}

fn curve<T: PartialEq>(
    times_s: &[f32],
    poses: &[Transform],
    rest: Transform,
    property: fn(&Transform) -> T,
) -> Option<Curve<T>> {
    let mut values: Vec<T> = poses.iter().map(property).collect();
    if values.iter().all(|value| *value == values[0]) {
        values.truncate(1);
        values.shrink_to_fit();
    }
    (values != [property(&rest)]).then(|| {
        let times_s = times_s[..values.len()].to_vec();
        Curve { interpolation: Interpolation::Linear, times_s, values }
    })
}

/// A named moment of a clip, such as a pose marker in Blender.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    /// As the animator wrote it.
    pub name: String,
    /// From the start of the clip. May lie outside it.
    pub time_s: f32,
}

/// One animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Unique within a rig.
    pub name: String,
    /// Zero for a single pose.
    pub duration_s: f32,
    /// Frames a second, as authored. Settings that count frames count these.
    pub frame_rate: f32,
    /// One for each bone of the skeleton.
    pub tracks: Vec<Track>,
    /// In any order.
    pub markers: Vec<Marker>,
}

impl Clip {
    /// A bone's transform relative to its parent. Outside the clip its first or last pose holds.
    pub fn local(&self, skeleton: &Skeleton, bone: usize, time_s: f32) -> Transform {
        let (track, rest) = (&self.tracks[bone], skeleton.bones[bone].rest);
        let time_s = time_s.clamp(0.0, self.duration_s);
        Transform {
            translation: track.translation.as_ref().map_or(rest.translation, |c| c.sample(time_s)),
            rotation: track.rotation.as_ref().map_or(rest.rotation, |c| c.sample(time_s)),
            scale: track.scale.as_ref().map_or(rest.scale, |c| c.sample(time_s)),
        }
    }

    /// Every bone in model space.
    pub fn pose(&self, skeleton: &Skeleton, time_s: f32) -> Vec<Affine3A> {
        skeleton.model_pose(|bone| self.local(skeleton, bone, time_s))
    }

    /// One bone in model space, at the cost of its chain alone.
    pub fn bone_pose(&self, skeleton: &Skeleton, bone: usize, time_s: f32) -> Affine3A {
        skeleton.lineage(bone).fold(Affine3A::IDENTITY, |below, bone| {
            self.local(skeleton, bone, time_s).to_affine() * below
        })
    }

    /// Evenly spaced times from the clip's start to its end, `per_frame` to a frame.
    pub fn sample_times_s(&self, per_frame: f32) -> Vec<f32> {
        let steps = (self.duration_s * self.frame_rate * per_frame).round().max(1.0) as usize;
        (0..=steps).map(|step| self.duration_s * step as f32 / steps as f32).collect()
    }
}
