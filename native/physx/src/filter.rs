//! Pairs of bodies that pass through each other, as after `Physics.IgnoreCollision`.

use std::cell::Cell;

use physx_sys as px;

/// A row of flags for each body. The filter shader has no context, so each shape's filter data
/// holds its body's index and the address of its row.
pub(crate) struct IgnoredPairs {
    bodies: usize,
    flags: Vec<Cell<bool>>,
}

impl IgnoredPairs {
    pub(crate) fn new(bodies: usize) -> Self {
        Self { bodies, flags: vec![Cell::new(false); bodies * bodies] }
    }

    /// For the shapes of `body`, in a scene that `self` outlives.
    pub(crate) fn filter_data(&self, body: usize) -> px::PxFilterData {
        let row = self.flags[body * self.bodies..].as_ptr().expose_provenance() as u64;
        px::PxFilterData {
            word0: body as u32,
            word1: 0,
            word2: row as u32,
            word3: (row >> 32) as u32,
        }
    }

    /// Replaces the pairs. PhysX notices once the actors' filtering is reset.
    pub(crate) fn set<'a>(&self, pairs: impl IntoIterator<Item = &'a [usize; 2]>) {
        self.flags.iter().for_each(|flag| flag.set(false));
        for &[a, b] in pairs {
            self.flags[a * self.bodies + b].set(true);
            self.flags[b * self.bodies + a].set(true);
        }
    }
}

/// # Safety
/// Both shapes' filter data must be zero, or from one live [`IgnoredPairs`].
pub(crate) unsafe extern "C" fn shader(pair: *mut px::FilterShaderCallbackInfo) -> u16 {
    let row = |data: px::PxFilterData| {
        let address = u64::from(data.word2) | u64::from(data.word3) << 32;
        std::ptr::with_exposed_provenance::<Cell<bool>>(address as usize)
    };
    // SAFETY: PhysX passes a live pair, on the thread that owns the scene and so the flags.
    unsafe {
        let (a, b) = ((*pair).filterData0, (*pair).filterData1);
        if !row(a).is_null() && !row(b).is_null() && (*row(a).add(b.word0 as usize)).get() {
            return px::PxFilterFlag::eSUPPRESS as u16;
        }
        (*(*pair).pairFlags).mBits = px::PxPairFlag::eCONTACT_DEFAULT as u16;
    }
    px::PxFilterFlag::eDEFAULT as u16
}
