//! Every reachable state, by its distance from the start.

use std::hash::Hash;
use std::ops::Range;
use std::sync::OnceLock;

use crate::limits::memory::Memory;
use crate::search::store::{Store, Table, hash};
use crate::search::{Plan, StateSpace, Successors};
use crate::{Limit, Stats};

/// Every reachable state, by its distance: the fewest moves from a start.
#[derive(Clone, Debug)]
pub struct Layers<S> {
    /// Those of an incomplete layer may follow the last end.
    states: Vec<S>,
    /// A sharded walk leaves it to the first lookup. There is none if memory has run out by then.
    table: OnceLock<Option<Table>>,
    ends: Vec<usize>,
    stats: Stats,
    stopped: Option<Limit>,
}

impl<S> Layers<S> {
    pub(super) fn new(
        nearest_first: Vec<S>,
        ends: Vec<usize>,
        stats: Stats,
        stopped: Option<Limit>,
    ) -> Self {
        Self {
            states: nearest_first,
            table: OnceLock::new(),
            ends,
            stats,
            stopped,
        }
    }

    pub(super) fn of_store(
        store: Store<S>,
        ends: Vec<usize>,
        stats: Stats,
        stopped: Option<Limit>,
    ) -> Self {
        let (nearest_first, table) = store.into_items_and_table();
        Self {
            table: OnceLock::from(Some(table)),
            ..Self::new(nearest_first, ends, stats, stopped)
        }
    }

    /// Every state, nearest first.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states[..self.len()]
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

    /// The states at distance 0, at distance 1, and so on.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[S]> + DoubleEndedIterator {
        (0..self.ends.len()).map(|distance| &self.states[self.range(distance)])
    }

    /// How many states there are at each distance.
    pub fn counts(&self) -> Vec<usize> {
        self.iter().map(<[S]>::len).collect()
    }

    /// The work that the walk took.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The limit that left further layers out, if one did.
    #[must_use]
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    pub(super) fn whole(self) -> Result<Self, Limit> {
        self.stopped.map_or(Ok(self), Err)
    }

    pub(super) fn distance_of(&self, number: usize) -> usize {
        self.ends.partition_point(|&end| end <= number)
    }

    /// The numbers of the states at this distance.
    pub(super) fn range(&self, distance: usize) -> Range<usize> {
        let start = distance
            .checked_sub(1)
            .map_or(0, |nearer| self.ends[nearer]);
        start..self.ends[distance]
    }
}

impl<S: Eq + Hash> Layers<S> {
    /// The fewest moves from a start to the state, or `None` if it is not reachable.
    #[doc(alias = "depth")]
    pub fn distance(&self, state: &S) -> Option<usize> {
        self.number(state).map(|number| self.distance_of(number))
    }

    pub(super) fn number(&self, state: &S) -> Option<usize> {
        let number = match self.table.get_or_init(|| self.make_table()) {
            Some(table) => table.probe(&self.states, hash(state), state).ok()?,
            None => self.states.iter().position(|known| known == state)?,
        };
        (number < self.len()).then_some(number)
    }

    fn make_table(&self) -> Option<Table> {
        let mut table = Table::new();
        let mut memory = Memory::new(usize::MAX);
        let built = table.rebuild::<S, S>(&self.states, self.states.len(), &mut memory);
        built.ok().map(|()| table)
    }

    /// A plan of the fewest moves to a state that passes the test. `puzzle` must be the one explored.
    ///
    /// Where moves can be undone this is quick, and otherwise it takes at worst as long as the walk did.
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
        S: Clone,
    {
        let mut number = self.states().iter().position(is_end)?;
        let mut route = vec![self.states[number].clone()];
        for distance in (0..self.distance_of(number)).rev() {
            number = self.parent(puzzle, number, self.range(distance))?;
            route.push(self.states[number].clone());
        }
        route.reverse();
        Plan::from_states(puzzle, &route).ok()
    }

    /// A state of the layer from which a move leads to the child. Its own successors are tried first.
    fn parent<P>(&self, puzzle: &P, child: usize, layer: Range<usize>) -> Option<usize>
    where
        P: StateSpace<State = S> + ?Sized,
    {
        let child = &self.states[child];
        let mut next = Successors::new();
        let successors = next
            .of(puzzle, child)
            .filter_map(|(_, to)| self.number(&to));
        let likely: Vec<usize> = successors.filter(|number| layer.contains(number)).collect();
        let leads_to_child = |&parent: &usize| {
            let mut successors = next.of(puzzle, &self.states[parent]);
            successors.any(|(_, to)| to == *child)
        };
        likely.into_iter().chain(layer).find(leads_to_child)
    }
}
