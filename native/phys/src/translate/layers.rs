//! Collision collections as layers, with the overrides that a collider saves.

use std::collections::BTreeMap;

use rigforge_plan::Layer;
use rigforge_rig::{Diagnostic, Result};

use crate::passport::Body;

/// Default first, then from the top down, since projects name theirs from the bottom up.
/// Unity keeps 1 to 5 for itself.
fn free_layers() -> impl Iterator<Item = u8> {
    std::iter::once(0).chain((6..32).rev())
}

/// One layer for each set of collections that collides differently. None if all bodies collide.
pub(super) fn layers(bodies: &[Body]) -> Result<Vec<Layer>> {
    let set_of = |body: &Body| {
        body.collision_collections.iter().fold(0_u32, |set, collection| set | 1 << collection)
    };
    let mut sets: Vec<u32> = bodies.iter().map(set_of).collect();
    sets.sort_unstable();
    sets.dedup();
    let shunned_by = |set: u32| Vec::from_iter(sets.iter().copied().filter(|&s| s & set == 0));

    // Sets that shun the same others share a layer. Those that shun least come first.
    let (mut classes, free) = (BTreeMap::new(), free_layers().count());
    for &set in &sets {
        let shunned = shunned_by(set);
        classes.entry((shunned.len(), shunned)).or_insert(set);
        // Counting them all could take the square of the bodies in memory.
        if classes.len() > free {
            return Err(Diagnostic::new(
                "phys-too-many-layers",
                format!("The collision collections need more than Unity's {free} free layers"),
                "Use fewer combinations of collision collections",
            ));
        }
    }
    if classes.keys().all(|(_, shunned)| shunned.is_empty()) {
        return Ok(Vec::new());
    }
    let layer_of = |body: &Body| {
        let (set, mut layer) = (set_of(body), Layer::default());
        let shunned = shunned_by(set);
        for (((_, theirs), member), index) in classes.iter().zip(free_layers()) {
            if *theirs == shunned {
                layer.index = index;
            }
            layer.excludes |= u32::from(member & set == 0) << index;
        }
        layer
    };
    Ok(bodies.iter().map(layer_of).collect())
}
