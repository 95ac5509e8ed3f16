//! Breadth-first search in batches: expand many states and hash their successors, and only then look them up, so
//! that the cache misses overlap.

use std::hash::Hash;
use std::ops::Range;

use super::Store;
use crate::search::Successors;
use crate::{Limit, Meter};

/// A move that is yet to be looked up.
pub(crate) struct Arrival<M, S> {
    pub(crate) hash: u64,
    pub(crate) from: u32,
    pub(crate) step: M,
    pub(crate) state: S,
}

pub(crate) struct Batch<M, S> {
    /// The puzzle gets an empty buffer each time, since it may drain it.
    next: Successors<M, S>,
    pub(crate) arrivals: Vec<Arrival<M, S>>,
}

impl<M, S: Eq + Hash> Batch<M, S> {
    const ARRIVALS: usize = 128;

    pub(crate) fn new() -> Self {
        Self { next: Successors::with_room(), arrivals: Vec::with_capacity(64) }
    }

    /// Takes states off the front of `frontier` and expands them, at least one, and makes room for their successors.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        store: &mut Store<S>,
        frontier: &mut Range<usize>,
        meter: &mut Meter<'_>,
        successors: impl Fn(&S, &mut Successors<M, S>),
    ) -> Result<(), Limit> {
        meter.tick(1)?;
        loop {
            let from = frontier.start as u32;
            successors(&store.items()[frontier.start], &mut self.next);
            frontier.start += 1;
            self.arrivals.extend(self.next.items.drain(..).map(|(step, state)| {
                let hash = store.hash(&state);
                store.prefetch(hash);
                Arrival { hash, from, step, state }
            }));
            // A limit is reported by the next call, since this batch may hold the goal.
            if frontier.start == frontier.end
                || self.arrivals.len() >= Self::ARRIVALS
                || meter.tick(1).is_err()
            {
                break;
            }
        }
        if store.len() > 1 << 16 {
            for arrival in &self.arrivals {
                store.prefetch_item(arrival.hash);
            }
        }
        store.reserve(self.arrivals.len(), &mut meter.memory)
    }
}
