//! Large neighbourhood search: plan a few robots anew among the others, and keep the result unless
//! it costs more.
//!
//! In a round every worker changes its own copy of the plan. The first then takes those changes of
//! the others that still fit, and its plan is where all begin the next round.

mod neighbourhood;
mod sipp;
mod timetable;
mod worker;

use grid_core::{Limit, Meter};

use super::instance::Instance;
use super::parallel::map_all;
use super::track::{Track, total_cost};
use worker::Worker;

/// The work of each worker in a round doubles from the least to a few milliseconds' worth.
const LEAST_QUOTA: u64 = 500;
const MOST_QUOTA: u64 = 100_000;

pub(super) struct Lns<'a> {
    workers: Vec<Worker<'a>>,
    best: &'a mut Vec<Track>,
    lower_bound: u64,
    quota: u64,
}

impl<'a> Lns<'a> {
    /// About what the search would take.
    pub(super) fn bytes(instance: &Instance, tracks: &[Track], workers: usize) -> usize {
        workers * (32 * total_cost(tracks) as usize + 100 * instance.floor.len())
    }

    /// A search that keeps its best plan in `tracks`, beginning with the one that is there.
    pub(super) fn new(instance: &'a Instance, tracks: &'a mut Vec<Track>, workers: usize) -> Self {
        let mut workers = vec![Worker::new(instance, tracks); workers];
        for (seed, worker) in (1..).zip(&mut workers) {
            worker.seed(seed);
        }
        Self {
            workers,
            best: tracks,
            lower_bound: instance.lower_bound(),
            quota: LEAST_QUOTA,
        }
    }

    pub(super) fn cost(&self) -> u64 {
        total_cost(self.best)
    }

    /// Whether some robot costs more than it would alone.
    pub(super) fn can_gain(&self) -> bool {
        self.cost() > self.lower_bound
    }

    pub(super) fn round(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let plan = self.workers[0].tracks().to_vec();
        let quota = self.quota;
        self.quota = (2 * quota).min(MOST_QUOTA);
        let workers = self.workers.iter_mut().collect();
        let shifts = map_all(workers, |worker| worker.improve(&plan, quota));
        let leader = &mut self.workers[0];
        for change in shifts[1..].iter().flat_map(|shift| &shift.changes) {
            leader.merge(change);
        }
        if total_cost(leader.tracks()) < total_cost(self.best) {
            leader.tracks().clone_into(self.best);
        }
        meter.tick(shifts.iter().map(|shift| shift.work).sum())
    }
}
