//! Brings skin weights, as files list them, into the form that [`Skin`] promises.

use rigforge_rig::{Influence, Skin, SkinJoint};

/// Unity's own limit is higher, but no exporter writes a weight that matters beyond this.
const MOST_INFLUENCES: usize = 32;

/// A skin whose weights add up to 1. A vertex that has none follows the first joint.
pub(crate) fn skin(joints: Vec<SkinJoint>, mut vertices: Vec<Vec<Influence>>) -> Skin {
    for pulls in &mut vertices {
        // NaN stays, for validation to name.
        pulls.retain(|pull| pull.weight > 0.0 || pull.weight.is_nan());
        pulls.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        pulls.truncate(MOST_INFLUENCES);
        if pulls.is_empty() {
            pulls.push(Influence { joint: 0, weight: 1.0 });
        }
        let total: f32 = pulls.iter().map(|pull| pull.weight).sum();
        pulls.iter_mut().for_each(|pull| pull.weight /= total);
    }
    let influences_per_vertex = vertices.iter().map(Vec::len).max().unwrap_or(1);
    let padded = vertices.into_iter().flat_map(|mut pulls| {
        pulls.resize(influences_per_vertex, Influence::default());
        pulls
    });
    Skin { joints, influences_per_vertex, influences: padded.collect() }
}
