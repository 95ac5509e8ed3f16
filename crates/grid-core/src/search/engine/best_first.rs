//! A* over the table of states. Dijkstra is A* without a heuristic.

use std::borrow::Borrow;
use std::iter::successors;

use crate::limits::memory::{Memory, prefetch};
use crate::search::store::{Queue, Store};
use crate::search::{Problem, StateSpace, Successors};
use crate::{Limit, Meter};

/// The parent of a start.
pub(super) const ROOT: u32 = CLOSED - 1;
/// Marks, in the parent link, a state that was expanded at its present cost.
pub(super) const CLOSED: u32 = 1 << 31;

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

/// The upper halves of costs, by number. It stays empty while they all fit in 32 bits.
#[derive(Default)]
pub(super) struct HighCosts(Vec<u32>);

impl HighCosts {
    #[inline]
    pub(super) fn get(&self, number: usize, low: u32) -> u64 {
        if self.0.is_empty() {
            return low.into();
        }
        self.0.get(number).map_or(0, |&high| u64::from(high) << 32) | u64::from(low)
    }

    /// Keeps the upper half, and returns the lower.
    #[inline]
    pub(super) fn set(
        &mut self,
        number: usize,
        cost: u64,
        memory: &mut Memory,
    ) -> Result<u32, Limit> {
        if cost >> 32 != 0 || !self.0.is_empty() {
            self.set_high(number, (cost >> 32) as u32, memory)?;
        }
        Ok(cost as u32)
    }

    #[inline(never)]
    fn set_high(&mut self, number: usize, high: u32, memory: &mut Memory) -> Result<(), Limit> {
        let missing = (number + 1).saturating_sub(self.0.len());
        memory.reserve(&mut self.0, missing)?;
        self.0.resize(self.0.len() + missing, 0);
        self.0[number] = high;
        Ok(())
    }
}

/// A move that is yet to be looked up.
struct Offer<S> {
    hash: u64,
    cost: u64,
    parent: u32,
    state: S,
}

/// A search that can go on after a limit on states or time has stopped it.
pub(crate) struct BestFirst<P: StateSpace + ?Sized, const GUIDED: bool> {
    pub(crate) store: Store<P::State, Node<P::State>>,
    high_costs: HighCosts,
    queue: Queue,
    next: Successors<P::Move, P::State>,
    offers: Vec<Offer<P::State>>,
    /// The estimate, cost and number of the state that seems nearest a goal.
    pub(super) closest: (u64, u64, usize),
    /// The key that is being expanded, and how many of its states are expanded at once.
    batch: (u64, usize),
    /// The highest key whose states were put in order.
    ranked: u64,
}

impl<P: StateSpace + ?Sized, const GUIDED: bool> BestFirst<P, GUIDED> {
    pub(crate) fn new() -> Self {
        Self {
            store: Store::new(),
            high_costs: HighCosts::default(),
            queue: Queue::new(),
            next: Successors::with_room(),
            offers: Vec::new(),
            closest: (u64::MAX, u64::MAX, 0),
            batch: (0, 1),
            ranked: 0,
        }
    }

    pub(crate) fn start(
        &mut self,
        problem: &Problem<'_, P>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        meter.watch_heap_of::<P::State>();
        self.store
            .reserve(problem.starts.len(), &mut meter.memory)?;
        for state in problem.starts.iter().cloned() {
            let offer = Offer {
                hash: self.store.hash(&state),
                cost: 0,
                parent: ROOT,
                state,
            };
            self.relax(problem, offer, &mut meter.memory)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn cost(&self, number: usize) -> u64 {
        self.high_costs
            .get(number, self.store.items()[number].low_cost)
    }

    /// The states from a start to the one of this number.
    pub(crate) fn route(&self, number: usize) -> Vec<P::State> {
        let nodes = self.store.items();
        let parent = |node: &&Node<P::State>| nodes.get((node.parent & !CLOSED) as usize);
        let mut route: Vec<_> = successors(nodes.get(number), parent)
            .map(|node| node.state.clone())
            .collect();
        route.reverse();
        route
    }

    /// Expands states in order of cost plus estimate, and returns the number of the first at which `ends`.
    ///
    /// `ends` is given a state and its cost.
    #[inline]
    pub(crate) fn run(
        &mut self,
        problem: &Problem<'_, P>,
        meter: &mut Meter<'_>,
        ends: impl Fn(&P::State, u64) -> bool,
    ) -> Result<Option<usize>, Limit> {
        while let Some(key) = self.queue.least(&mut meter.memory)? {
            if key != self.batch.0 {
                self.open(key, &mut meter.memory)?;
            }
            let mut stopped = Ok(());
            for _ in 0..self.batch.1 {
                let Some(number) = self.queue.pop(key) else {
                    break;
                };
                if self.batch.1 > 1
                    && let Some(later) = self.queue.ahead(key, 16)
                {
                    prefetch(&self.store.items()[later as usize]);
                }
                let (node, cost) = (
                    &self.store.items()[number as usize],
                    self.cost(number as usize),
                );
                if node.parent & CLOSED != 0 {
                    continue;
                }
                if ends(&node.state, cost) {
                    return if cost == u64::MAX {
                        Err(Limit::Cost)
                    } else {
                        Ok(Some(number as usize))
                    };
                }
                stopped = meter.tick(1);
                if stopped.is_err() {
                    self.queue.push(key, number, &mut meter.memory)?;
                    break;
                }
                self.expand(problem, number, cost, &mut meter.memory)?;
            }
            if !self.offers.is_empty() {
                self.settle(problem, &mut meter.memory)?;
            }
            stopped?;
        }
        Ok(None)
    }

    /// Begins on the states of another key.
    #[inline]
    fn open(&mut self, key: u64, memory: &mut Memory) -> Result<(), Limit> {
        // One at a time, last in first out, runs straight at a goal. Batches are many times as wide, so they begin
        // only when that is little beside the work at lower keys.
        self.batch = (
            key,
            if self.store.fits_in_cache() {
                1
            } else {
                (self.store.len() / 4096).clamp(1, 16)
            },
        );
        if GUIDED && key > self.ranked {
            // Among equal totals, the state that has come furthest is likely the nearest to a goal.
            let (nodes, shift) = (self.store.items(), key.ilog2().saturating_sub(7).min(24));
            self.queue.rank(
                key,
                |number| (nodes[number as usize].low_cost >> shift) as u8,
                memory,
            )?;
            self.ranked = key;
        }
        Ok(())
    }

    #[inline]
    fn expand(
        &mut self,
        problem: &Problem<'_, P>,
        parent: u32,
        cost: u64,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        let (puzzle, node) = (problem.puzzle, self.store.item_mut(parent as usize));
        node.parent |= CLOSED;
        puzzle.successors(&node.state, &mut self.next);
        if self.batch.1 == 1 {
            self.store.reserve(self.next.len(), memory)?;
            let mut moves = std::mem::take(&mut self.next.items);
            for (step, state) in moves.drain(..) {
                let more = puzzle.cost(&self.store.items()[parent as usize].state, &step, &state);
                self.relax(
                    problem,
                    Offer {
                        hash: self.store.hash(&state),
                        cost: cost.saturating_add(more),
                        parent,
                        state,
                    },
                    memory,
                )?;
            }
            self.next.items = moves;
            return Ok(());
        }
        let (store, from) = (&self.store, &self.store.items()[parent as usize].state);
        self.offers
            .extend(self.next.items.drain(..).map(|(step, state)| {
                let hash = store.hash(&state);
                store.prefetch(hash);
                Offer {
                    hash,
                    cost: cost.saturating_add(puzzle.cost(from, &step, &state)),
                    parent,
                    state,
                }
            }));
        Ok(())
    }

    #[inline]
    fn settle(&mut self, problem: &Problem<'_, P>, memory: &mut Memory) -> Result<(), Limit> {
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
        let Offer {
            hash,
            cost,
            parent,
            state,
        } = offer;
        let found = self.store.probe(hash, &state);
        if found.is_ok_and(|number| self.cost(number) <= cost) {
            return Ok(());
        }
        let estimate = if GUIDED { problem.estimate(&state) } else { 0 };
        if estimate == u64::MAX {
            return Ok(());
        }
        let number = found.unwrap_or(self.store.len());
        let node = Node {
            state,
            low_cost: self.high_costs.set(number, cost, memory)?,
            parent,
        };
        match found {
            Ok(_) => *self.store.item_mut(number) = node,
            Err(vacancy) => _ = self.store.fill(vacancy, node),
        }
        if GUIDED && estimate <= self.closest.0 {
            self.closest = self.closest.min((estimate, cost, number));
        }
        self.queue
            .push(cost.saturating_add(estimate), number as u32, memory)
    }
}
