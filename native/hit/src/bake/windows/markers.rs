//! Windows from markers: `hit_on` and `hit_off`, with `:Name` for one striker.

use rigforge_rig::{Clip, Diagnostic, Marker};

use super::Stretch;

/// The marked stretches, clamped into the clip, each with its striker if the marker names one.
///
/// A plain `hit_off` closes everything that is open; what is never closed runs to the clip's end.
pub(super) fn read(
    markers: &[Marker],
    clip: &Clip,
    striker_named: impl Fn(&str) -> Option<usize>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<(Option<usize>, Stretch)> {
    let mut ignore = |marker: &Marker, why: &str, cure: &str| {
        let cause =
            format!("In clip \"{}\", marker \"{}\" is ignored: {why}", clip.name, marker.name);
        warnings.push(Diagnostic::new("marker-ignored", cause, cure));
    };
    let mut switches: Vec<(&Marker, bool, Option<&str>)> =
        markers.iter().filter_map(switch).collect();
    // At one time, the end of a window comes before the start of the next.
    switches.sort_by(|a, b| a.0.time_s.total_cmp(&b.0.time_s).then(a.1.cmp(&b.1)));

    let mut stretches = Vec::new();
    let mut open: Vec<(Option<usize>, f32)> = Vec::new();
    for (marker, is_on, name) in switches {
        let striker = name.and_then(&striker_named);
        let time_s = marker.time_s.clamp(0.0, clip.duration_s);
        if name.is_some() && striker.is_none() {
            ignore(marker, "there is no such striker", "Rename the marker or the striker");
        } else if is_on {
            open.push((striker, time_s));
        } else {
            let closed = open.extract_if(.., |(opened, _)| striker.is_none() || *opened == striker);
            let count = stretches.len();
            stretches.extend(closed.map(|(striker, start_s)| (striker, (start_s, time_s))));
            if stretches.len() == count {
                ignore(marker, "no hit_on comes before it", "Add one earlier, or remove it");
            }
        }
    }
    stretches
        .extend(open.into_iter().map(|(striker, start_s)| (striker, (start_s, clip.duration_s))));
    stretches
}

/// Whether a marker switches on or off, and which striker it names.
fn switch(marker: &Marker) -> Option<(&Marker, bool, Option<&str>)> {
    let (verb, name) = marker.name.split_once(':').unwrap_or((&marker.name, ""));
    let is_on = match verb.trim().to_ascii_lowercase().as_str() {
        "hit_on" => true,
        "hit_off" => false,
        _ => return None,
    };
    Some((marker, is_on, Some(name.trim()).filter(|name| !name.is_empty())))
}
