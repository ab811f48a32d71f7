//! Sets of bones that a layer's clips are limited to.

/// Mask 0 holds every bone; mask `n` is the `n`th that was added.
#[derive(Clone, Debug, Default)]
pub(super) struct Masks(Vec<Vec<u32>>);

impl Masks {
    /// Equal sets share an id, so that spawning characters does not pile masks up.
    pub(super) fn add(&mut self, bones: &[u32]) -> u32 {
        let mut bones = bones.to_vec();
        bones.sort_unstable();
        bones.dedup();
        let index = self.0.iter().position(|known| *known == bones).unwrap_or_else(|| {
            self.0.push(bones);
            self.0.len() - 1
        });
        index as u32 + 1
    }

    #[inline]
    pub(super) fn exists(&self, mask: u32) -> bool {
        mask as usize <= self.0.len()
    }

    #[inline]
    pub(super) fn contains(&self, mask: u32, bone: u32) -> bool {
        mask == 0 || self.0[mask as usize - 1].binary_search(&bone).is_ok()
    }
}
