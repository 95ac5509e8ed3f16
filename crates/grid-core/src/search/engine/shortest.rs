use std::hash::Hash;
use std::iter::successors;

use crate::memory::Memory;
use crate::search::store::{Arrival, Ascending, Batch, Store};
use crate::search::{Job, Report, Search, StateSpace};
use crate::{Limit, Meter};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, by breadth-first search. It is [`bfs`](Search::bfs) made fast.
    ///
    /// Time is linear in the moves nearer than the goal. Memory is each state met and 7 to 12 bytes beside it.
    ///
    /// ```
    /// let numbers = grid_core::search::from_fn(1, |&n| [(n + 1, 1), (n * 2, 1)]);
    /// assert_eq!(numbers.goal(|&n| n == 10).shortest().into_plan()?.states(), [1, 2, 4, 5, 10]);
    /// # Ok::<(), grid_core::search::NoPlan>(())
    /// ```
    pub fn shortest(self) -> Report<P::State, P::Move> {
        self.run(|job, meter| {
            let mut batch = Batch::new();
            job.shortest(meter, |tree, meter, is_goal| {
                tree.grow(&mut batch, meter, |state, next| job.puzzle.successors(state, next), is_goal)
            })
        })
    }
}

impl<P: StateSpace + ?Sized> Job<'_, P> {
    /// Calls `grow` until it finds a goal or the frontier is empty.
    pub(super) fn shortest(
        &self,
        meter: &mut Meter<'_>,
        mut grow: impl FnMut(&mut Tree<P::State>, &mut Meter<'_>, &Self) -> Result<Option<usize>, Limit>,
    ) -> Result<Option<Vec<P::State>>, Limit> {
        meter.watch_heap_of::<P::State>();
        let mut tree = Tree::new(self.starts.iter().cloned(), &mut meter.memory)?;
        let mut goal = self.starts.iter().position(|start| self.is_goal(start));
        while goal.is_none() && tree.frontier() > 0 {
            goal = grow(&mut tree, meter, self)?;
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

impl<P: StateSpace + ?Sized> Target<P::State> for Job<'_, P> {
    #[inline]
    fn holds(&self, state: &P::State) -> bool {
        self.is_goal(state)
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
    pub(super) fn new(roots: impl IntoIterator<Item = S>, memory: &mut Memory) -> Result<Self, Limit> {
        let store = Store::of(roots, memory)?;
        Ok(Self { roots: store.len(), store, parents: Ascending::default(), expanded: 0 })
    }

    pub(super) fn frontier(&self) -> usize {
        self.store.len() - self.expanded
    }

    /// Expands the whole frontier, or up to the first new state that the target holds.
    #[inline]
    pub(super) fn grow<M>(
        &mut self,
        batch: &mut Batch<M, S>,
        meter: &mut Meter<'_>,
        neighbours: impl Fn(&S, &mut crate::Successors<M, S>),
        target: &impl Target<S>,
    ) -> Result<Option<usize>, Limit> {
        let mut frontier = self.expanded..self.store.len();
        while !frontier.is_empty() {
            batch.fill(&mut self.store, &mut frontier, meter, &neighbours)?;
            self.expanded = frontier.start;
            if let Some(found) = self.admit(&mut batch.arrivals, &mut meter.memory, target)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Stores the new states among the arrivals, up to the first that the target holds. The store must have room.
    #[inline]
    pub(super) fn admit<M>(
        &mut self,
        arrivals: &mut Vec<Arrival<M, S>>,
        memory: &mut Memory,
        target: &impl Target<S>,
    ) -> Result<Option<usize>, Limit> {
        self.parents.reserve(arrivals.len(), memory)?;
        for Arrival { hash, from, state, .. } in arrivals.drain(..) {
            if let Err(vacancy) = self.store.probe(hash, &state) {
                let is_found = target.holds(&state);
                self.parents.push(from as usize);
                let number = self.store.fill(vacancy, state);
                if is_found {
                    return Ok(Some(number));
                }
            }
        }
        Ok(None)
    }

    /// The state of this number, then its parent, and so on to a root.
    pub(super) fn way_home(&self, number: usize) -> impl Iterator<Item = S> {
        let parent = |number: &usize| Some(self.parents.get(number.checked_sub(self.roots)?));
        successors(Some(number), parent).map(|number| self.store.items()[number].clone())
    }
}
