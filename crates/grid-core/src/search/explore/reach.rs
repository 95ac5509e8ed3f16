//! The walk over a whole space that keeps only its states.

use std::hash::Hash;

use super::layers::Layers;
use crate::limits::memory::Memory;
use crate::search::store::{Batch, Label, OneThread, Shards, StateId, Store, Threads, Visitor};
use crate::search::{Problem, Search, StateSpace};
use crate::{Limit, Meter};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Like [`explore`](Search::explore), but keeps only the states: each one's own size and 6 to 17
    /// bytes.
    ///
    /// Time is linear in the moves.
    ///
    /// ```
    /// use grid_core::{Search, search};
    ///
    /// let clock = search::from_fn(0_u8, |&hour| [((hour + 1) % 12, 1), ((hour + 11) % 12, 1)]);
    /// let layers = Search::new(&clock).explore_states()?;
    /// assert_eq!((layers.len(), layers.distance(&9)), (12, Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the walk.
    #[doc(alias = "bfs_reach", alias = "reachable")]
    pub fn explore_states(self) -> Result<Layers<P::State>, Limit> {
        self.explore_until_stopped().whole()
    }

    /// Like [`explore_states`](Search::explore_states), but at a limit it gives the complete layers.
    ///
    /// ```
    /// use grid_core::{Limit, Limits, Search, search};
    ///
    /// let endless = search::from_fn(0, |&n| [(n - 1, 1), (n + 1, 1)]);
    /// let layers = Search::new(&endless).limits(Limits::new().max_states(4)).explore_until_stopped();
    /// assert_eq!((layers.counts(), layers.stopped()), (vec![1, 2, 2], Some(Limit::States)));
    /// ```
    #[must_use]
    pub fn explore_until_stopped(self) -> Layers<P::State> {
        self.reach::<OneThread>()
    }

    /// [`explore_states`](Search::explore_states) on the threads of the current rayon pool, in the
    /// same order.
    ///
    /// # Errors
    /// The limit that stopped the walk.
    #[cfg(feature = "rayon")]
    pub fn par_explore_states(self) -> Result<Layers<P::State>, Limit>
    where
        P: Sync,
        P::State: Send + Sync,
    {
        self.reach::<crate::search::store::AllThreads>().whole()
    }

    fn reach<T: Threads<P>>(self) -> Layers<P::State> {
        let (problem, mut meter) = self.begin();
        let problem = problem.without_symmetry();
        let mut narrow = OneTable::new();
        match narrow.walk(&problem, T::WIDE, &mut (), &mut meter) {
            Ok(()) if narrow.frontier_len() > 0 => {
                walk_sharded::<P, T>(&problem, narrow, &mut meter)
            }
            verdict => narrow.into_layers(verdict, &meter),
        }
    }
}

/// A walk on one table, which numbers the states in the order it meets them.
pub(super) struct OneTable<S> {
    store: Store<S>,
    /// Of each complete layer. The last is the frontier, unless the walk is over.
    ends: Vec<usize>,
    expanded: usize,
}

impl<S: Clone + Eq + Hash> OneTable<S> {
    pub(super) fn new() -> Self {
        Self {
            store: Store::new(),
            ends: Vec::new(),
            expanded: 0,
        }
    }

    fn frontier_len(&self) -> usize {
        self.store.len() - self.expanded
    }

    /// Expands layer after layer, up to the first that has `width` states.
    pub(super) fn walk<P: StateSpace<State = S> + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        width: usize,
        visitor: &mut impl Visitor<P::Move, S>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        meter.watch_heap_of::<S>();
        for root in problem.roots() {
            self.store.insert(root, &mut meter.memory)?;
        }
        let mut batch = Batch::new();
        while self.frontier_len() > 0 {
            meter.memory.push(&mut self.ends, self.store.len())?;
            if self.frontier_len() >= width {
                break;
            }
            let frontier = self.expanded..self.store.len();
            self.expanded = frontier.end;
            batch.expand(problem, &mut self.store, frontier, visitor, meter)?;
        }
        Ok(())
    }

    pub(super) fn into_layers(self, verdict: Result<(), Limit>, meter: &Meter<'_>) -> Layers<S> {
        Layers::of_store(self.store, self.ends, meter.stats(), verdict.err())
    }
}

/// The fewest moves to a state.
#[derive(Clone)]
struct Distance(u32);

impl Label for Distance {
    #[inline]
    fn inherit(&self, _: StateId) -> Self {
        Self(self.0 + 1)
    }
}

/// Goes on from the frontier of `narrow`.
fn walk_sharded<P: StateSpace + ?Sized, T: Threads<P>>(
    problem: &Problem<'_, P>,
    narrow: OneTable<P::State>,
    meter: &mut Meter<'_>,
) -> Layers<P::State> {
    let mut shards = match copy_to_shards(&narrow, T::workers(), &meter.memory) {
        Ok(shards) => shards,
        Err(limit) => return narrow.into_layers(Err(limit), meter),
    };
    let OneTable {
        store, mut ends, ..
    } = narrow;
    let mut states = store.into_items();
    let narrow_layers = ends.len();

    let mut verdict = Ok(());
    while verdict.is_ok() && shards.begin_layer() > 0 {
        verdict = shards.expand_layer::<P, T>(problem, meter).map(drop);
        if verdict.is_ok() && ends.last() != Some(&shards.len()) {
            verdict = meter.memory.push(&mut ends, shards.len());
        }
    }

    // The tables are freed first, which leaves room to put the states in order.
    let mut sources = shards.into_states();
    let missing = ends.last().map_or(0, |end| end - states.len());
    if states.try_reserve_exact(missing).is_err() {
        ends.truncate(narrow_layers);
        verdict = Err(Limit::Memory);
    }
    for distance in narrow_layers..ends.len() {
        for source in &mut sources {
            while let Some((state, label)) = source.next_if(|(_, it)| it.0 as usize <= distance) {
                if label.0 as usize == distance {
                    states.push(state);
                }
            }
        }
    }
    Layers::new(states, ends, meter.stats(), verdict.err())
}

/// The frontier becomes the next layer. States before it need no exact distance.
fn copy_to_shards<S: Clone + Eq + Hash>(
    narrow: &OneTable<S>,
    workers: usize,
    memory: &Memory,
) -> Result<Shards<S, Distance>, Limit> {
    let mut shards = Shards::many(workers, memory.free());
    let (expanded, frontier) = narrow.store.items().split_at(narrow.expanded);
    for state in expanded {
        shards.insert(state.clone(), Distance(0))?;
    }
    shards.begin_layer();
    let distance = narrow.ends.len() as u32 - 1;
    for state in frontier {
        shards.insert(state.clone(), Distance(distance))?;
    }
    Ok(shards)
}
