//! Counting with pieces that do not repeat, as many independent searches on all cores.

use std::sync::{Mutex, PoisonError};

use grid_core::{Limit, Limits, Meter};

use super::batched::{self, Batched};
use super::tasks::{self, Task};
use crate::tile::encoding::{BoardSymmetry, Encoding};
use crate::tile::find::{Backtrack, Catalogue, Progress};

const STEPS_BETWEEN_REPORTS: u64 = 4096;

/// `threads` of 0 is one for each core.
pub(super) fn count(
    encoding: &Encoding,
    symmetries: &[BoardSymmetry],
    threads: usize,
    meter: &mut Meter<'_>,
) -> Result<u128, Limit> {
    let catalogue = Catalogue::new(encoding);
    let tasks = tasks::split(encoding, &catalogue, symmetries, meter)?;
    let worker = Worker {
        encoding,
        batched: batched::new(encoding, &catalogue),
        catalogue,
        meter: Mutex::new(meter),
    };
    sum(&tasks, threads, |task| {
        Ok(u128::from(worker.count(task)?) * u128::from(task.weight))
    })
}

#[cfg(feature = "rayon")]
fn sum(
    tasks: &[Task],
    threads: usize,
    count: impl Fn(&Task) -> Result<u128, Limit> + Sync,
) -> Result<u128, Limit> {
    use rayon::prelude::*;
    // A pool of its own, because failing to start the global one is a panic.
    if threads != 1
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build()
    {
        return pool.install(|| tasks.par_iter().with_max_len(1).map(&count).sum());
    }
    tasks.iter().map(count).sum()
}

#[cfg(not(feature = "rayon"))]
fn sum(
    tasks: &[Task],
    _threads: usize,
    count: impl Fn(&Task) -> Result<u128, Limit>,
) -> Result<u128, Limit> {
    tasks.iter().map(count).sum()
}

/// What all threads share.
struct Worker<'a, 'm> {
    encoding: &'a Encoding,
    catalogue: Catalogue,
    batched: Option<Box<dyn Batched>>,
    meter: Mutex<&'a mut Meter<'m>>,
}

impl Worker<'_, '_> {
    fn report(&self, states: u64) -> Result<(), Limit> {
        let mut meter = self.meter.lock().unwrap_or_else(PoisonError::into_inner);
        meter.tick(states)
    }

    fn count(&self, task: &Task) -> Result<u64, Limit> {
        self.report(0)?;
        let position = task.position(self.encoding, &self.catalogue);
        if let Some(batched) = &self.batched {
            return batched.count(&position, &|states| self.report(states));
        }
        // The shared meter is behind a lock, so the search gets one without limits.
        let unlimited = &mut Meter::new(Limits::new());
        let mut search = Backtrack::new(self.encoding, position);
        let mut steps = STEPS_BETWEEN_REPORTS;
        let mut count = 0;
        loop {
            match search.advance(&self.catalogue, &mut steps, unlimited)? {
                Progress::Found => count += 1,
                Progress::Paused => {
                    self.report(STEPS_BETWEEN_REPORTS)?;
                    steps = STEPS_BETWEEN_REPORTS;
                }
                Progress::Exhausted => break,
            }
        }
        self.report(STEPS_BETWEEN_REPORTS - steps)?;
        Ok(count)
    }
}
