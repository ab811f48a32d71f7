//! Bodies that pass through each other: by their layers, or as after `Physics.IgnoreCollision`.

use std::cell::RefCell;

use physx_sys as px;
use rigforge_plan::{Layer, Plan};

/// An entry for each body. The filter shader has no context, so each shape's filter data holds its
/// body's index and the address of its entry.
pub(crate) struct Filter(Vec<Entry>);

struct Entry {
    layer: Layer,
    ignored: RefCell<Vec<usize>>,
}

impl Filter {
    pub(crate) fn new(plan: &Plan) -> Self {
        let entry = |body: usize| Entry {
            layer: plan.layers.get(body).copied().unwrap_or_default(),
            ignored: RefCell::default(),
        };
        let filter = Self((0..plan.bodies.len()).map(entry).collect());
        filter.ignore(&plan.ignored_pairs);
        filter
    }

    /// For the shapes of `body`, in a scene that `self` outlives.
    pub(crate) fn data(&self, body: usize) -> px::PxFilterData {
        let entry = std::ptr::from_ref(&self.0[body]).expose_provenance() as u64;
        px::PxFilterData {
            word0: body as u32,
            word1: 0,
            word2: entry as u32,
            word3: (entry >> 32) as u32,
        }
    }

    /// Replaces the ignored pairs. PhysX notices once the actors' filtering is reset.
    pub(crate) fn ignore<'a>(&self, pairs: impl IntoIterator<Item = &'a [usize; 2]>) {
        self.0.iter().for_each(|entry| entry.ignored.borrow_mut().clear());
        for &[a, b] in pairs {
            self.0[a].ignored.borrow_mut().push(b);
        }
    }
}

impl Entry {
    fn shuns(&self, other: &Self, other_body: u32) -> bool {
        self.layer.excludes & 1 << other.layer.index != 0
            || self.ignored.borrow().contains(&(other_body as usize))
    }
}

/// # Safety
/// Both shapes' filter data must be zero, or from one live [`Filter`].
pub(crate) unsafe extern "C" fn shader(pair: *mut px::FilterShaderCallbackInfo) -> u16 {
    let entry = |data: px::PxFilterData| {
        let address = u64::from(data.word2) | u64::from(data.word3) << 32;
        std::ptr::with_exposed_provenance::<Entry>(address as usize)
    };
    // SAFETY: PhysX passes a live pair, on the thread that owns the scene and so the entries.
    unsafe {
        let (a, b) = ((*pair).filterData0, (*pair).filterData1);
        if let (Some(first), Some(second)) = (entry(a).as_ref(), entry(b).as_ref())
            && (first.shuns(second, b.word0) || second.shuns(first, a.word0))
        {
            return px::PxFilterFlag::eSUPPRESS as u16;
        }
        (*(*pair).pairFlags).mBits = px::PxPairFlag::eCONTACT_DEFAULT as u16;
    }
    px::PxFilterFlag::eDEFAULT as u16
}
