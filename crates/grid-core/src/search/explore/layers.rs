//! The walk over a whole space.

use std::hash::Hash;
use std::ops::Range;

use crate::search::store::{Batch, Store};
use crate::search::{Plan, Search, StateSpace, Successors};
use crate::{Limit, Meter, Stats};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Like [`explore`](Search::explore), but keeps only the states: each one's own size and 6 to 11 bytes.
    ///
    /// Time is linear in the moves.
    ///
    /// ```
    /// use grid_core::{Search, search};
    ///
    /// let clock = search::from_fn(0_u8, |&hour| [((hour + 1) % 12, 1), ((hour + 11) % 12, 1)]);
    /// let layers = Search::new(&clock).explore_states()?;
    /// assert_eq!((layers.len(), layers.depth(&9)), (12, Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the walk.
    #[doc(alias = "bfs_reach", alias = "reachable")]
    pub fn explore_states(self) -> Result<Layers<P::State>, Limit> {
        self.explore_until_stopped().whole()
    }

    /// Like [`explore_states`](Search::explore_states), but at a limit it gives the layers that are complete.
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
        let (problem, mut meter) = self.begin();
        let mut batch = Batch::new();
        walk(&problem.starts, &mut meter, |store, frontier, meter| {
            batch.expand(
                store,
                frontier,
                meter,
                |state, next| problem.puzzle.successors(state, next),
                &mut (),
            )
        })
    }
}

/// Gives `expand` each layer in turn, to store its successors.
pub(crate) fn walk<S: Clone + Eq + Hash>(
    starts: &[S],
    meter: &mut Meter<'_>,
    mut expand: impl FnMut(&mut Store<S>, Range<usize>, &mut Meter<'_>) -> Result<bool, Limit>,
) -> Layers<S> {
    let (mut store, mut ends) = (Store::new(), Vec::new());
    meter.watch_heap_of::<S>();
    let mut walk = || {
        store = Store::of(starts.iter().cloned(), &mut meter.memory)?;
        let mut frontier = 0..store.len();
        while !frontier.is_empty() {
            meter.memory.push(&mut ends, frontier.end)?;
            expand(&mut store, frontier.clone(), meter)?;
            frontier = frontier.end..store.len();
        }
        Ok(())
    };
    let stopped = walk().err();
    Layers {
        store,
        ends,
        stats: meter.stats(),
        stopped,
    }
}

/// Every reachable state, by its depth: the fewest moves from a start.
#[derive(Clone, Debug)]
pub struct Layers<S> {
    pub(super) store: Store<S>,
    ends: Vec<usize>,
    stats: Stats,
    stopped: Option<Limit>,
}

impl<S> Layers<S> {
    /// Every state, shallowest first.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.store.items()[..self.len()]
    }

    /// The number of states.
    #[must_use]
    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Whether there was no start.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The states at depth 0, at depth 1, and so on.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[S]> + DoubleEndedIterator {
        (0..self.ends.len()).map(|depth| &self.states()[self.range(depth)])
    }

    /// How many states there are at each depth.
    pub fn counts(&self) -> Vec<usize> {
        self.iter().map(<[S]>::len).collect()
    }

    /// The state's depth, or `None` if it is not reachable.
    pub fn depth(&self, state: &S) -> Option<usize>
    where
        S: Eq + Hash,
    {
        self.store
            .find(state)
            .filter(|&number| number < self.len())
            .map(|number| self.depth_of(number))
    }

    /// A plan of the fewest moves to a state that passes the test. `puzzle` must be the one that was explored.
    ///
    /// Where moves can be undone this takes next to no time, and otherwise at worst as long as the walk did.
    ///
    /// ```
    /// use grid_core::{Search, search};
    ///
    /// let clock = search::from_fn(0_u8, |&hour| [((hour + 1) % 12, 1), ((hour + 11) % 12, 1)]);
    /// let layers = Search::new(&clock).explore_states()?;
    /// assert_eq!(layers.plan_to(&clock, |&hour| hour == 10).unwrap().states(), [0, 11, 10]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plan_to<P>(&self, puzzle: &P, is_end: impl FnMut(&S) -> bool) -> Option<Plan<S, P::Move>>
    where
        P: StateSpace<State = S> + ?Sized,
        S: Clone + Eq + Hash,
    {
        let (states, mut next) = (self.states(), Successors::new());
        let mut end = states.iter().position(is_end)?;
        let mut route = vec![states[end].clone()];
        for above in (0..self.depth_of(end)).rev().map(|depth| self.range(depth)) {
            let near: Vec<usize> = next
                .of(puzzle, &states[end])
                .filter_map(|(_, to)| self.store.find(&to))
                .collect();
            let mut parents = near
                .into_iter()
                .filter(|number| above.contains(number))
                .chain(above.clone());
            end = parents.find(|&parent| {
                next.of(puzzle, &states[parent])
                    .any(|(_, to)| to == states[end])
            })?;
            route.push(states[end].clone());
        }
        route.reverse();
        Plan::from_states(puzzle, &route).ok()
    }

    /// The work that the walk took.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The limit that left deeper layers out, if one did.
    #[must_use]
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    pub(crate) fn whole(self) -> Result<Self, Limit> {
        self.stopped.map_or(Ok(self), Err)
    }

    pub(super) fn depth_of(&self, number: usize) -> usize {
        self.ends.partition_point(|&end| end <= number)
    }

    pub(super) fn range(&self, depth: usize) -> Range<usize> {
        depth.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[depth]
    }
}
