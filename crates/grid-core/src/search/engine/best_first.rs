//! Best-first search over the table of states. A [`Guide`] makes it Dijkstra's algorithm, A* or another.

use std::borrow::Borrow;

use super::guides::Guide;
use super::split_costs::HighCosts;
use crate::limits::memory::{Memory, prefetch};
use crate::search::store::{Queue, Store, hash};
use crate::search::{Problem, StateSpace, Successors};
use crate::{Limit, Meter};

/// Marks, in the parent link, a state that was expanded at its present cost.
pub(super) const CLOSED: u32 = 1 << 31;
/// The parent of a start.
pub(super) const ROOT: u32 = CLOSED - 1;
/// The most states of one key that are expanded before their successors are looked up.
const WIDEST_BATCH: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Node<S> {
    pub(crate) state: S,
    low_cost: u32,
    parent: u32,
}

impl<S> Borrow<S> for Node<S> {
    #[inline]
    fn borrow(&self) -> &S {
        &self.state
    }
}

/// A move that is yet to be looked up.
struct Offer<S> {
    hash: u32,
    parent: u32,
    /// From the start.
    cost: u64,
    state: S,
}

/// A search that can go on after a limit on states or time has stopped it.
pub(crate) struct BestFirst<P: StateSpace + ?Sized, G> {
    pub(crate) store: Store<P::State, Node<P::State>>,
    pub(super) guide: G,
    high_costs: HighCosts,
    queue: Queue,
    offers: Vec<Offer<P::State>>,
    /// The key that is being expanded.
    key: u64,
    /// How many of that key's states are expanded at once.
    batch_size: usize,
    /// The highest that the least key of the queue has been, from which lower bounds follow.
    pub(super) highest_key: u64,
}

impl<P: StateSpace + ?Sized, G: Guide<P>> BestFirst<P, G> {
    pub(crate) fn new(guide: G) -> Self {
        Self {
            store: Store::new(),
            guide,
            high_costs: HighCosts::default(),
            queue: Queue::new(),
            offers: Vec::new(),
            key: 0,
            batch_size: 1,
            highest_key: 0,
        }
    }

    /// Queues the starts.
    pub(crate) fn start(
        &mut self,
        problem: &Problem<'_, P>,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        self.store.reserve(problem.starts.len(), memory)?;
        for state in problem.roots() {
            let offer = Offer {
                hash: hash(&state),
                parent: ROOT,
                cost: 0,
                state,
            };
            self.relax(problem, offer, memory)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn cost(&self, number: usize) -> u64 {
        let low_cost = self.store.items()[number].low_cost;
        self.high_costs.get(number, low_cost)
    }

    /// The states from a start to the one of this number.
    pub(crate) fn route(&self, number: usize) -> Vec<P::State> {
        let mut route = Vec::new();
        let mut number = number;
        while let Some(node) = self.store.items().get(number) {
            route.push(node.state.clone());
            number = (node.parent & !CLOSED) as usize;
        }
        route.reverse();
        route
    }

    /// [`run_until`](BestFirst::run_until) a goal.
    #[inline]
    pub(super) fn run(
        &mut self,
        problem: &Problem<'_, P>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Limit> {
        self.run_until(problem, meter, |state, _| problem.is_goal(state))
    }

    /// Expands states in the order of their keys, and returns the number of the first that `is_end`.
    ///
    /// `is_end` is given a state and its cost.
    #[inline(never)]
    pub(crate) fn run_until(
        &mut self,
        problem: &Problem<'_, P>,
        meter: &mut Meter<'_>,
        is_end: impl Fn(&P::State, u64) -> bool,
    ) -> Result<Option<usize>, Limit> {
        let mut next = Successors::with_room();
        while let Some(key) = self.queue.least(&mut meter.memory)? {
            if key != self.key {
                self.open(key, &mut meter.memory)?;
            }
            let mut verdict = Ok(());
            for _ in 0..self.batch_size {
                let Some(number) = self.queue.pop(key) else {
                    break;
                };
                if self.batch_size > 1
                    && let Some(later) = self.queue.ahead(key, WIDEST_BATCH)
                {
                    prefetch(&self.store.items()[later as usize]);
                }
                let node = &self.store.items()[number as usize];
                if node.parent & CLOSED != 0 {
                    continue;
                }
                let cost = self.cost(number as usize);
                if is_end(&node.state, cost) {
                    if cost == u64::MAX {
                        return Err(Limit::Cost);
                    }
                    return Ok(Some(number as usize));
                }
                verdict = meter.tick(1);
                if verdict.is_err() {
                    self.queue.push(key, number, &mut meter.memory)?;
                    break;
                }
                self.expand(problem, number, cost, &mut next, &mut meter.memory)?;
            }
            if !self.offers.is_empty() {
                self.relax_offers(problem, &mut meter.memory)?;
            }
            verdict?;
        }
        Ok(None)
    }

    /// Begins on the states of another key.
    #[inline]
    fn open(&mut self, key: u64, memory: &mut Memory) -> Result<(), Limit> {
        self.key = key;
        // One at a time, last in first out, runs straight at a goal. Batches are many times as wide,
        // so they begin only when that is little beside the work at lower keys.
        self.batch_size = if self.store.fits_in_cache() {
            1
        } else {
            (self.store.len() / 4096).clamp(1, WIDEST_BATCH)
        };
        if key > self.highest_key {
            self.highest_key = key;
            if G::PREFERS_COSTLY {
                // No cost is above the key, so these are its highest eight bits.
                let shift = key.ilog2().saturating_sub(7).min(24);
                let nodes = self.store.items();
                let rank = |number: u32| (nodes[number as usize].low_cost >> shift) as u8;
                self.queue.rank(key, rank, memory)?;
            }
        }
        Ok(())
    }

    /// Closes the state. In a batch its successors wait in `offers`, and otherwise they are relaxed.
    #[inline]
    fn expand(
        &mut self,
        problem: &Problem<'_, P>,
        parent: u32,
        parent_cost: u64,
        next: &mut Successors<P::Move, P::State>,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        let puzzle = problem.puzzle;
        let node = self.store.item_mut(parent as usize);
        node.parent |= CLOSED;
        puzzle.successors(&node.state, next);

        if self.batch_size == 1 && next.costs.is_empty() {
            self.store.reserve(next.len(), memory)?;
            for (step, state) in next.items.drain(..) {
                let from = &self.store.items()[parent as usize].state;
                let cost = parent_cost.saturating_add(puzzle.cost(from, &step, &state));
                self.relax(problem, offer(problem, state, parent, cost), memory)?;
            }
            return Ok(());
        }

        let store = &self.store;
        let from = &store.items()[parent as usize].state;
        let successors = next.drain_with_costs(|step, to| puzzle.cost(from, step, to));
        self.offers.extend(successors.map(|successor| {
            let cost = parent_cost.saturating_add(successor.cost);
            let offer = offer(problem, successor.state, parent, cost);
            store.prefetch(offer.hash);
            offer
        }));
        Ok(())
    }

    #[inline]
    fn relax_offers(&mut self, problem: &Problem<'_, P>, memory: &mut Memory) -> Result<(), Limit> {
        self.store.reserve(self.offers.len(), memory)?;
        for offer in &self.offers {
            self.store.prefetch_item(offer.hash);
        }
        let mut offers = std::mem::take(&mut self.offers);
        for offer in offers.drain(..) {
            self.relax(problem, offer, memory)?;
        }
        self.offers = offers;
        Ok(())
    }

    /// Queues the state if it is new, or cheaper than before.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn relax(
        &mut self,
        problem: &Problem<'_, P>,
        offer: Offer<P::State>,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        let found = self.store.probe(offer.hash, &offer.state);
        if found.is_ok_and(|number| !G::REOPENS || self.cost(number) <= offer.cost) {
            return Ok(());
        }
        let number = found.unwrap_or(self.store.len());
        let Some(key) = self.guide.key(problem, &offer.state, offer.cost, number) else {
            return Ok(());
        };
        let node = Node {
            state: offer.state,
            low_cost: self.high_costs.set(number, offer.cost, memory)?,
            parent: offer.parent,
        };
        match found {
            Ok(_) => *self.store.item_mut(number) = node,
            Err(vacancy) => {
                self.store.fill(vacancy, node);
            }
        }
        self.queue.push(key, number as u32, memory)
    }
}

#[inline]
fn offer<P: StateSpace + ?Sized>(
    problem: &Problem<'_, P>,
    state: P::State,
    parent: u32,
    cost: u64,
) -> Offer<P::State> {
    let state = problem.canonical(state);
    Offer {
        hash: hash(&state),
        parent,
        cost,
        state,
    }
}
