//! Brings skin weights, as files list them, into the form that [`Skin`] promises.

use rigforge_rig::{Influence, Result, Skin, SkinJoint};

use crate::limits::Budget;

/// Unity's own limit is higher, but no exporter writes a weight that matters beyond this.
const MOST_INFLUENCES: usize = 32;

/// A skin whose weights add up to 1. A vertex that has none follows `unweighted`, as it stays
/// with its object in Blender; without that it follows the first joint, as it does in Unity.
pub(crate) fn skin(
    mut joints: Vec<SkinJoint>,
    mut vertices: Vec<Vec<Influence>>,
    unweighted: Option<SkinJoint>,
    numbers: &mut Budget,
) -> Result<Skin> {
    // Every instance of a mesh has its own copy of the bind poses.
    numbers.spend(12 * joints.len())?;
    let mut fallback = None;
    for pulls in &mut vertices {
        // NaN stays, for validation to name.
        pulls.retain(|pull| pull.weight > 0.0 || pull.weight.is_nan());
        pulls.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        pulls.truncate(MOST_INFLUENCES);
        if pulls.is_empty() {
            let joint = *fallback.get_or_insert_with(|| {
                joints.extend(unweighted);
                unweighted.map_or(0, |_| joints.len() as u32 - 1)
            });
            pulls.push(Influence { joint, weight: 1.0 });
        }
        let total: f32 = pulls.iter().map(|pull| pull.weight).sum();
        pulls.iter_mut().for_each(|pull| pull.weight /= total);
    }
    let influences_per_vertex = vertices.iter().map(Vec::len).max().unwrap_or(1);
    numbers.spend(vertices.len() * influences_per_vertex)?;
    let padded = vertices.into_iter().flat_map(|mut pulls| {
        pulls.resize(influences_per_vertex, Influence::default());
        pulls
    });
    Ok(Skin { joints, influences_per_vertex, influences: padded.collect() })
}
