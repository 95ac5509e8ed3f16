use std::hash::Hash;
use std::iter::successors;
use std::ops::Range;

use crate::limits::memory::Memory;
use crate::search::store::{Ascending, Batch, Store, Visitor};
use crate::search::{Problem, Report, Search, StateSpace};
use crate::{Limit, Meter};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, by breadth-first search. It is the fast form of [`bfs`](Search::bfs).
    ///
    /// Time is linear in the moves nearer than the goal. Memory is each state met and 7 to 12 bytes beside it.
    ///
    /// ```
    /// let numbers = grid_core::search::from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)]);
    /// assert_eq!(numbers.goal(|&n| n == 10).shortest().into_plan()?.states(), [1, 2, 4, 5, 10]);
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    #[doc(alias = "bfs", alias = "breadth-first search")]
    pub fn shortest(self) -> Report<P::State, P::Move> {
        self.run(|problem, meter| {
            let mut batch = Batch::new();
            problem.shortest(meter, |store, frontier, meter, visitor| {
                batch.expand(
                    store,
                    frontier,
                    meter,
                    |state, next| problem.puzzle.successors(state, next),
                    visitor,
                )
            })
        })
    }
}

impl<P: StateSpace + ?Sized> Problem<'_, P> {
    /// Gives `expand` each layer in turn, until it meets a goal.
    #[inline]
    pub(super) fn shortest(
        &self,
        meter: &mut Meter<'_>,
        mut expand: impl FnMut(
            &mut Store<P::State>,
            Range<usize>,
            &mut Meter<'_>,
            &mut Grower<'_, Self>,
        ) -> Result<bool, Limit>,
    ) -> Result<Option<Vec<P::State>>, Limit> {
        meter.watch_heap_of::<P::State>();
        let mut tree = Tree::new(self.starts.iter().cloned(), &mut meter.memory)?;
        let mut goal = self.starts.iter().position(|start| self.is_goal(start));
        while goal.is_none() && tree.frontier() > 0 {
            goal = tree.grow(self, |store, frontier, grower| {
                expand(store, frontier, meter, grower)
            })?;
        }
        let mut route: Option<Vec<_>> = goal.map(|goal| tree.way_home(goal).collect());
        route.as_deref_mut().map(<[_]>::reverse);
        Ok(route)
    }
}

/// What ends a breadth-first search.
pub(super) trait Target<S> {
    fn holds(&self, state: &S) -> bool;
}

impl<P: StateSpace + ?Sized> Target<P::State> for Problem<'_, P> {
    #[inline]
    fn holds(&self, state: &P::State) -> bool {
        self.is_goal(state)
    }
}

/// Notes the parent of each new state, up to one that the target holds.
pub(super) struct Grower<'a, T> {
    parents: &'a mut Ascending,
    target: &'a T,
}

impl<M, S, T: Target<S>> Visitor<M, S> for Grower<'_, T> {
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn visit(
        &mut self,
        from: usize,
        _: M,
        _: usize,
        new: Option<&S>,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        let Some(state) = new else { return Ok(false) };
        self.parents.push(from, memory)?;
        Ok(self.target.holds(state))
    }
}

/// The states that a breadth-first search has met, with their parents.
pub(super) struct Tree<S> {
    pub(super) store: Store<S>,
    /// Of the states after the roots.
    parents: Ascending,
    roots: usize,
    pub(super) expanded: usize,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    pub(super) fn new(
        roots: impl IntoIterator<Item = S>,
        memory: &mut Memory,
    ) -> Result<Self, Limit> {
        let store = Store::of(roots, memory)?;
        Ok(Self {
            roots: store.len(),
            store,
            parents: Ascending::default(),
            expanded: 0,
        })
    }

    pub(super) fn frontier(&self) -> usize {
        self.store.len() - self.expanded
    }

    /// Has `expand` expand the frontier, and returns the first new state that the target holds.
    #[inline]
    pub(super) fn grow<T>(
        &mut self,
        target: &T,
        expand: impl FnOnce(&mut Store<S>, Range<usize>, &mut Grower<'_, T>) -> Result<bool, Limit>,
    ) -> Result<Option<usize>, Limit> {
        let frontier = self.expanded..self.store.len();
        self.expanded = frontier.end;
        let is_found = expand(
            &mut self.store,
            frontier,
            &mut Grower {
                parents: &mut self.parents,
                target,
            },
        )?;
        Ok(is_found.then(|| self.store.len() - 1))
    }

    /// The state of this number, then its parent, and so on to a root.
    pub(super) fn way_home(&self, number: usize) -> impl Iterator<Item = S> {
        let parent = |number: &usize| Some(self.parents.get(number.checked_sub(self.roots)?));
        successors(Some(number), parent).map(|number| self.store.items()[number].clone())
    }
}
