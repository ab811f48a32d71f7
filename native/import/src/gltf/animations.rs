//! Reads animations with their keys and interpolation as stored.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use rigforge_rig::{Curve, Interpolation, Keyable, Marker, Result, Track};
use serde::Deserialize;

use super::accessors::Accessors;
use super::{item, schema};
use crate::damaged;
use crate::scene::Take;

const USUAL_FRAME_RATE: f32 = 30.0;

pub(super) fn read(animation: &schema::Animation, accessors: &mut Accessors) -> Result<Take> {
    let name = animation.name.clone().unwrap_or_default();
    let mut tracks: BTreeMap<usize, Track> = BTreeMap::new();
    for channel in &animation.channels {
        let Some(node) = channel.target.node else { continue };
        let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
        match channel.target.path.as_str() {
            "translation" => {
                let curve = curve(sampler, accessors, Vec3::from_array)?;
                tracks.entry(node).or_default().translation = Some(curve);
            }
            "scale" => {
                let curve = curve(sampler, accessors, Vec3::from_array)?;
                tracks.entry(node).or_default().scale = Some(curve);
            }
            "rotation" => {
                let mut curve = curve(sampler, accessors, Quat::from_array)?;
                // Quantised keys are not quite of unit length, and slerp needs them to be.
                if curve.interpolation != Interpolation::Cubic {
                    let keys = curve.values.iter_mut().filter(|key| key.is_finite());
                    keys.for_each(|key| *key = key.settled());
                }
                tracks.entry(node).or_default().rotation = Some(curve);
            }
            _ => {}
        }
    }
    let markers = match animation.extras.get("markers") {
        None => Vec::new(),
        Some(markers) => Vec::<Marker>::deserialize(markers).unwrap_or_default(),
    };
    let duration_s = tracks.values().flat_map(Track::key_times_s).fold(0.0, f32::max);
    let frame_rate = frame_rate(tracks.values());
    Ok(Take { name, duration_s, frame_rate, tracks, markers })
}

fn curve<T, const N: usize>(
    sampler: &schema::Sampler,
    accessors: &mut Accessors,
    value: fn([f32; N]) -> T,
) -> Result<Curve<T>> {
    let interpolation = match sampler.interpolation.as_deref() {
        None | Some("LINEAR") => Interpolation::Linear,
        Some("STEP") => Interpolation::Step,
        Some("CUBICSPLINE") => Interpolation::Cubic,
        Some(other) => return Err(damaged(format!("The interpolation \"{other}\" is unknown"))),
    };
    let times_s = accessors.read::<1>(sampler.input)?.into_flattened();
    let values = accessors.read(sampler.output)?.into_iter().map(value).collect();
    Ok(Curve { interpolation, times_s, values })
}

/// glTF stores no rate, but exporters key on frames: the closest keys are a frame apart, unless
/// they are so far apart that the clip was not sampled at all.
fn frame_rate<'a>(tracks: impl Iterator<Item = &'a Track>) -> f32 {
    const SAMPLED_RATES: std::ops::RangeInclusive<f32> = 11.5..=240.5;
    let mut times_s: Vec<f32> = tracks.flat_map(Track::key_times_s).collect();
    times_s.sort_unstable_by(f32::total_cmp);
    times_s.dedup_by(|later, earlier| *later - *earlier < 1e-3);
    let mut gaps_s: Vec<f32> = times_s.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps_s.sort_unstable_by(f32::total_cmp);
    // The lower quartile passes over the odd key between frames.
    let rate = gaps_s.get(gaps_s.len() / 4).map(|gap_s| gap_s.recip());
    rate.filter(|rate| SAMPLED_RATES.contains(rate)).map_or(USUAL_FRAME_RATE, f32::round)
}
