//! One layer of a breadth-first search.
//!
//! Once the store outgrows the cache, it goes in batches: expand many states and hash their successors, and only then
//! look them up, so that the cache misses overlap.

use std::hash::Hash;
use std::ops::Range;

use super::Store;
use crate::limits::memory::Memory;
use crate::search::Successors;
use crate::{Limit, Meter};

/// A move that is yet to be looked up.
pub(crate) struct Arrival<M, S> {
    pub(crate) hash: u64,
    pub(crate) from: u32,
    pub(crate) step: M,
    pub(crate) state: S,
}

/// What a search keeps of each move. By default, nothing.
pub(crate) trait Visitor<M, S> {
    /// A move to the state of the number `to`, which is new if it is given. Returns whether the search ends there.
    #[expect(unused_variables, reason = "the names are documentation")]
    #[inline]
    fn visit(
        &mut self,
        from: usize,
        step: M,
        to: usize,
        new: Option<&S>,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        Ok(false)
    }
}

impl<M, S> Visitor<M, S> for () {}

impl<M, S: Eq + Hash> Arrival<M, S> {
    /// Stores the state if it is new, for which there must be room. Returns whether the search ends at it.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(crate) fn land(
        self,
        store: &mut Store<S>,
        visitor: &mut impl Visitor<M, S>,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        match store.probe(self.hash, &self.state) {
            Ok(to) => visitor.visit(self.from as usize, self.step, to, None, memory),
            Err(vacancy) => {
                let ends = visitor.visit(
                    self.from as usize,
                    self.step,
                    store.len(),
                    Some(&self.state),
                    memory,
                )?;
                store.fill(vacancy, self.state);
                Ok(ends)
            }
        }
    }
}

const GROUP: usize = 4;

pub(crate) struct Batch<M, S> {
    /// The puzzle gets an empty buffer each time, since it may drain it. There are several, because reading a state
    /// whole right after it was written in parts stalls the processor.
    next: [Successors<M, S>; GROUP],
    arrivals: Vec<Arrival<M, S>>,
}

impl<M, S: Eq + Hash> Batch<M, S> {
    /// Many allocations at once overflow the allocator's cache of free ones.
    const ARRIVALS: usize = if std::mem::needs_drop::<S>() { 12 } else { 96 };

    pub(crate) fn new() -> Self {
        Self {
            next: std::array::from_fn(|_| Successors::with_room()),
            arrivals: Vec::new(),
        }
    }

    /// Expands the frontier. Returns whether the visitor ended the search, at the state that was stored last.
    #[inline]
    pub(crate) fn expand(
        &mut self,
        store: &mut Store<S>,
        mut frontier: Range<usize>,
        meter: &mut Meter<'_>,
        successors: impl Fn(&S, &mut Successors<M, S>),
        visitor: &mut impl Visitor<M, S>,
    ) -> Result<bool, Limit> {
        while !frontier.is_empty() {
            let wide = !std::mem::needs_drop::<S>() && meter.allows(GROUP as u64);
            let (first, count) = (
                frontier.start,
                if wide { frontier.len().min(GROUP) } else { 1 },
            );
            meter.tick(count as u64)?;
            frontier.start += count;
            let mut moves = 0;
            for (state, next) in store.items()[first..frontier.start]
                .iter()
                .zip(&mut self.next)
            {
                successors(state, next);
                moves += next.len();
            }
            let group = (first as u32..).zip(&mut self.next[..count]);
            if store.fits_in_cache() {
                store.reserve(moves, &mut meter.memory)?;
                for (from, next) in group {
                    for (step, state) in next.items.drain(..) {
                        let arrival = Arrival {
                            hash: store.hash(&state),
                            from,
                            step,
                            state,
                        };
                        if arrival.land(store, visitor, &mut meter.memory)? {
                            return Ok(true);
                        }
                    }
                }
                continue;
            }
            for (from, next) in group {
                self.arrivals
                    .extend(next.items.drain(..).map(|(step, state)| {
                        let hash = store.hash(&state);
                        store.prefetch(hash);
                        Arrival {
                            hash,
                            from,
                            step,
                            state,
                        }
                    }));
            }
            // The batch may hold the goal, so it is looked up before a limit on states stops the search.
            if self.arrivals.len() >= Self::ARRIVALS || frontier.is_empty() || !meter.allows(1) {
                store.reserve(self.arrivals.len(), &mut meter.memory)?;
                // With many moves from each state, most lead to known ones, which must be read to be compared.
                if moves > 5 * count {
                    for arrival in &self.arrivals {
                        store.prefetch_item(arrival.hash);
                    }
                }
                for arrival in self.arrivals.drain(..) {
                    if arrival.land(store, visitor, &mut meter.memory)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}
