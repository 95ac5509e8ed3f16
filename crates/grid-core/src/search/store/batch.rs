//! One layer of a breadth-first search on one table.
//!
//! Once the store outgrows the cache, it goes in batches: expand many states and hash their
//! successors, and only then look them up, so that the cache misses overlap.

use std::hash::Hash;
use std::mem::needs_drop;
use std::ops::Range;

use super::states::Store;
use super::table::hash;
use crate::limits::memory::Memory;
use crate::search::problem::Problem;
use crate::search::space::StateSpace;
use crate::search::successors::Successors;
use crate::{Limit, Meter};

/// A move between two stored states, by their numbers.
pub(crate) struct Edge<M> {
    pub(crate) from: usize,
    pub(crate) step: M,
    pub(crate) to: usize,
}

/// Where a move has led.
pub(crate) enum Arrival<'a, S> {
    New(&'a S),
    Known,
}

/// What a search keeps of each move.
pub(crate) trait Visitor<M, S> {
    /// Returns whether the search ends at this move.
    fn visit(
        &mut self,
        edge: Edge<M>,
        arrival: Arrival<'_, S>,
        memory: &mut Memory,
    ) -> Result<bool, Limit>;
}

/// Keeps nothing.
impl<M, S> Visitor<M, S> for () {
    #[inline]
    fn visit(&mut self, _: Edge<M>, _: Arrival<'_, S>, _: &mut Memory) -> Result<bool, Limit> {
        Ok(false)
    }
}

/// A move that is yet to be looked up.
struct Pending<M, S> {
    hash: u32,
    from: u32,
    step: M,
    state: S,
}

impl<M, S: Eq + Hash> Pending<M, S> {
    #[inline]
    fn new(from: usize, step: M, state: S) -> Self {
        Self {
            hash: hash(&state),
            from: from as u32,
            step,
            state,
        }
    }

    /// Stores the state if it is new, for which there must be room. Returns whether the search ends.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn store(
        self,
        store: &mut Store<S>,
        visitor: &mut impl Visitor<M, S>,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        let from = self.from as usize;
        let step = self.step;
        match store.probe(self.hash, &self.state) {
            Ok(to) => visitor.visit(Edge { from, step, to }, Arrival::Known, memory),
            Err(vacancy) => {
                let to = store.len();
                let edge = Edge { from, step, to };
                let ends = visitor.visit(edge, Arrival::New(&self.state), memory)?;
                store.fill(vacancy, self.state);
                Ok(ends)
            }
        }
    }
}

/// The states that are expanded before any of their successors is read, because reading a state
/// whole right after it was written in parts stalls the processor.
const GROUP: usize = 4;

pub(crate) struct Batch<P: StateSpace + ?Sized> {
    /// One for each state of a group: the puzzle gets an empty buffer, since it may drain it.
    buffers: [Successors<P::Move, P::State>; GROUP],
    pending: Vec<Pending<P::Move, P::State>>,
}

impl<P: StateSpace + ?Sized> Batch<P> {
    /// Many allocations at once overflow the allocator's cache of free ones.
    const MOST_PENDING: usize = if needs_drop::<P::State>() { 12 } else { 96 };

    pub(crate) fn new() -> Self {
        Self {
            buffers: std::array::from_fn(|_| Successors::with_room()),
            pending: Vec::new(),
        }
    }

    /// [`expand_by`](Batch::expand_by) the puzzle's successors.
    #[inline]
    pub(crate) fn expand(
        &mut self,
        problem: &Problem<'_, P>,
        store: &mut Store<P::State>,
        frontier: Range<usize>,
        visitor: &mut impl Visitor<P::Move, P::State>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        self.expand_by(P::successors, problem, store, frontier, visitor, meter)
    }

    /// Expands the frontier. Returns whether the visitor ended the search, at the last state stored.
    #[inline]
    pub(crate) fn expand_by(
        &mut self,
        list_moves: impl Fn(&P, &P::State, &mut Successors<P::Move, P::State>),
        problem: &Problem<'_, P>,
        store: &mut Store<P::State>,
        mut frontier: Range<usize>,
        visitor: &mut impl Visitor<P::Move, P::State>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        while !frontier.is_empty() {
            let count = if !needs_drop::<P::State>() && meter.allows(GROUP as u64) {
                frontier.len().min(GROUP)
            } else {
                1
            };
            meter.tick(count as u64)?;
            let group = frontier.start..frontier.start + count;
            frontier.start = group.end;

            let mut moves = 0;
            for (state, next) in store.items()[group.clone()].iter().zip(&mut self.buffers) {
                list_moves(problem.puzzle, state, next);
                moves += next.len();
            }

            if store.fits_in_cache() {
                store.reserve(moves, &mut meter.memory)?;
                for (from, next) in group.zip(&mut self.buffers) {
                    for (step, state) in next.drain() {
                        let pending = Pending::new(from, step, problem.canonical(state));
                        if pending.store(store, visitor, &mut meter.memory)? {
                            return Ok(true);
                        }
                    }
                }
                continue;
            }

            for (from, next) in group.zip(&mut self.buffers) {
                self.pending.extend(next.drain().map(|(step, state)| {
                    let pending = Pending::new(from, step, problem.canonical(state));
                    store.prefetch(pending.hash);
                    pending
                }));
            }
            // The batch may hold the goal, so it is looked up before a limit on states stops the search.
            let is_due =
                self.pending.len() >= Self::MOST_PENDING || frontier.is_empty() || !meter.allows(1);
            // With many moves from each state, most lead to known ones, which must be read to be compared.
            let expects_known = moves > 5 * count;
            if is_due && self.flush(store, visitor, expects_known, &mut meter.memory)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn flush(
        &mut self,
        store: &mut Store<P::State>,
        visitor: &mut impl Visitor<P::Move, P::State>,
        expects_known: bool,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        store.reserve(self.pending.len(), memory)?;
        if expects_known {
            for pending in &self.pending {
                store.prefetch_item(pending.hash);
            }
        }
        for pending in self.pending.drain(..) {
            if pending.store(store, visitor, memory)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
