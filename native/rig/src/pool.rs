//! Worker threads that end with their owner. Unity never unloads a native library, so a thread
//! that outlived its handle would stay until the editor closes.

use std::thread::JoinHandle;

use crate::{Diagnostic, Result};

/// A rayon pool whose threads are joined when it is dropped.
#[derive(Debug)]
pub struct Pool {
    // Fields drop in order: the pool tells its threads to end, then they are waited for.
    pool: rayon::ThreadPool,
    _threads: Joined,
}

#[derive(Debug)]
struct Joined(Vec<JoinHandle<()>>);

impl Pool {
    /// 0 threads is one for each core.
    pub fn new(threads: usize) -> Result<Self> {
        let mut joined = Joined(Vec::new());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .spawn_handler(|worker| {
                let thread = std::thread::Builder::new().name("rigforge".to_owned());
                joined.0.push(thread.spawn(|| worker.run())?);
                Ok(())
            })
            .build()
            .map_err(|error| {
                let cause = format!("Worker threads could not be started: {error}");
                Diagnostic::new(
                    "no-threads",
                    cause,
                    "Ask for fewer threads, or close other programs",
                )
            })?;
        Ok(Self { pool, _threads: joined })
    }

    /// Runs `work`, whose parallel iterators use this pool.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }
}

impl Drop for Joined {
    fn drop(&mut self) {
        // A worker's panic has already reached whoever gave it the work.
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}
