//! Turns sampled poses into tracks.

use rigforge_rig::{Curve, Interpolation, Track, Transform};

/// A track through `poses`, one for each time or one for all. What stays at `rest` gets no curve.
pub(crate) fn track(times_s: &[f32], poses: &[Transform], rest: Transform) -> Track {
    Track {
        translation: curve(times_s, poses, rest, |pose| pose.translation),
        rotation: curve(times_s, poses, rest, |pose| pose.rotation),
        scale: curve(times_s, poses, rest, |pose| pose.scale),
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
    }
    (values != [property(&rest)]).then(|| {
        let times_s = times_s[..values.len()].to_vec();
        Curve { interpolation: Interpolation::Linear, times_s, values }
    })
}
