//! How far long work has come. It is polled, because the library never calls back into C#.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::{Diagnostic, Result};

/// Shared between the work and whoever watches it.
#[derive(Debug, Default)]
pub struct Progress {
    stage: Mutex<&'static str>,
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Starts a stage of `total` parts.
    pub fn begin(&self, stage: &'static str, total: usize) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Counts one part, and fails once the work is cancelled.
    pub fn advance(&self) -> Result<()> {
        self.done.fetch_add(1, Relaxed);
        match self.is_cancelled.load(Relaxed) {
            true => {
                Err(Diagnostic::new("cancelled", "The work was cancelled", "Nothing was changed"))
            }
            false => Ok(()),
        }
    }

    /// Runs a stage that maps `items` on the current rayon pool. Of several errors it returns the
    /// first item's, not the quickest thread's.
    pub fn each<T: Sync, R: Send>(
        &self,
        stage: &'static str,
        items: &[T],
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.begin(stage, items.len());
        let results: Vec<Result<R>> =
            items.par_iter().map(|item| self.advance().and_then(|()| work(item))).collect();
        results.into_iter().collect()
    }

    /// Makes the work stop at its next part.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The stage, the parts done, and the parts in all.
    pub fn read(&self) -> (&'static str, usize, usize) {
        let stage = *self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        (stage, self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
