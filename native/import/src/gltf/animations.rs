//! Reads animations with their keys and interpolation as stored.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use rigforge_rig::{Curve, Diagnostic, Interpolation, Keyable, Marker, Result, Track};
use serde::Deserialize;

use super::accessors::Accessors;
use super::{item, schema};
use crate::scene::Take;
use crate::{damaged, limits};

const USUAL_FRAME_RATE: f32 = 30.0;

pub(super) fn read(
    document: &schema::Document,
    accessors: &mut Accessors,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Take>> {
    limits::CLIPS.check(document.animations.len())?;
    let takes = document.animations.iter().map(|animation| take(animation, accessors, warnings));
    let mut takes = takes.collect::<Result<Vec<_>>>()?;
    let rates: Vec<_> = takes.iter().map(|take| frame_rate(take.tracks.values())).collect();
    // A clip with too few keys to tell was most likely made at the rate of its neighbours.
    let file_rate = rates.iter().find_map(|&rate| rate).unwrap_or(USUAL_FRAME_RATE);
    for (take, rate) in takes.iter_mut().zip(rates) {
        take.frame_rate = rate.unwrap_or(file_rate);
    }
    Ok(takes)
}

fn take(
    animation: &schema::Animation,
    accessors: &mut Accessors,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Take> {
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
    let markers =
        animation.extras.get("markers").map_or(Ok(Vec::new()), Vec::<Marker>::deserialize);
    let markers = markers.unwrap_or_else(|error| {
        warnings.push(Diagnostic::new(
            "markers-ignored",
            format!("The markers of clip \"{name}\" cannot be read: {error}"),
            r#"Write them as [{"name": "hit_on", "time_s": 0.3}]"#,
        ));
        Vec::new()
    });
    let duration_s = tracks.values().flat_map(Track::key_times_s).fold(0.0, f32::max);
    Ok(Take { name, duration_s, frame_rate: USUAL_FRAME_RATE, tracks, markers })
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
    limits::FRAMES.check(accessors.get(sampler.input)?.count)?;
    let times_s = accessors.read::<1>(sampler.input)?.into_flattened();
    let values = accessors.read(sampler.output)?.into_iter().map(value).collect();
    Ok(Curve { interpolation, times_s, values })
}

/// glTF stores no rate, but exporters key on frames: the closest keys are a frame apart, unless
/// they are so far apart that the clip was not sampled at all.
fn frame_rate<'a>(tracks: impl Iterator<Item = &'a Track>) -> Option<f32> {
    const SAMPLED_RATES: std::ops::RangeInclusive<f32> = 11.5..=240.5;
    let mut times_s: Vec<f32> = tracks.flat_map(Track::key_times_s).collect();
    times_s.sort_unstable_by(f32::total_cmp);
    times_s.dedup_by(|later, earlier| *later - *earlier < 1e-3);
    let mut gaps_s: Vec<f32> = times_s.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps_s.sort_unstable_by(f32::total_cmp);
    // The lower quartile passes over the odd key between frames.
    let rate = gaps_s.get(gaps_s.len() / 4).map(|gap_s| gap_s.recip());
    rate.filter(|rate| SAMPLED_RATES.contains(rate)).map(f32::round)
}
