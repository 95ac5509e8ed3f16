//! Large neighbourhood search: plan a few robots anew among the others, and keep the result unless it costs more.
//!
//! In a round every worker changes its own copy of the plan. The first then takes those changes of the others that
//! still fit, and its plan is where all begin the next round.

mod neighbourhood;
mod sipp;
mod timetable;
mod worker;

use grid_core::{Limit, Meter};

use super::instance::{Instance, Track, map_all, total_cost};
use worker::Worker;

pub(super) struct Lns<'a> {
    workers: Vec<Worker<'a>>,
    best: Vec<Track>,
    /// The work of each worker in a round. It grows to a few milliseconds' worth.
    quota: u64,
}

impl<'a> Lns<'a> {
    pub(super) fn new(
        instance: &'a Instance,
        tracks: &[Track],
        workers: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        meter.hold(workers * (32 * total_cost(tracks) as usize + 100 * instance.cells.len()))?;
        let mut workers = vec![Worker::new(instance, tracks); workers];
        for (seed, worker) in (1..).zip(&mut workers) {
            worker.rng.seed(seed);
        }
        Ok(Self {
            workers,
            best: tracks.to_vec(),
            quota: 500,
        })
    }

    pub(super) fn best(&self) -> &[Track] {
        &self.best
    }

    pub(super) fn cost(&self) -> u64 {
        total_cost(&self.best)
    }

    pub(super) fn round(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let (plan, quota) = (self.workers[0].tracks.clone(), self.quota);
        self.quota = (2 * quota).min(100_000);
        let results = map_all(self.workers.iter_mut().collect(), |worker| {
            worker.adopt(&plan);
            let mut changes = Vec::new();
            worker.sipp.work = 0;
            while worker.sipp.work < quota {
                changes.extend(worker.step(0));
            }
            (changes, worker.sipp.work)
        });
        for change in results[1..].iter().flat_map(|(changes, _)| changes) {
            self.workers[0].merge(change, 0);
        }
        if total_cost(&self.workers[0].tracks) < self.cost() {
            self.best.clone_from(&self.workers[0].tracks);
        }
        meter.tick(results.iter().map(|(_, work)| work).sum())
    }
}
