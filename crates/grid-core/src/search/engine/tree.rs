//! The states that a breadth-first search has met on one table, with their parents.

use std::hash::Hash;
use std::ops::Range;

use crate::Limit;
use crate::limits::memory::Memory;
use crate::search::store::{Arrival, Ascending, Edge, Store, Visitor};

pub(super) struct Tree<S> {
    pub(super) store: Store<S>,
    /// Of the states after the roots.
    parents: Ascending,
    roots: usize,
    /// The states before the frontier.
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

    pub(super) fn frontier_len(&self) -> usize {
        self.store.len() - self.expanded
    }

    /// Has `expand` expand the frontier, and returns the number of the first new state that `is_end`.
    #[inline]
    pub(super) fn grow<F: Fn(&S) -> bool>(
        &mut self,
        is_end: F,
        expand: impl FnOnce(
            &mut Store<S>,
            Range<usize>,
            &mut ParentRecorder<'_, F>,
        ) -> Result<bool, Limit>,
    ) -> Result<Option<usize>, Limit> {
        let frontier = self.expanded..self.store.len();
        self.expanded = frontier.end;
        let mut recorder = ParentRecorder {
            parents: &mut self.parents,
            is_end,
        };
        let has_ended = expand(&mut self.store, frontier, &mut recorder)?;
        Ok(has_ended.then(|| self.store.len() - 1))
    }

    /// The state of this number, then its parent, and so on to a root.
    pub(super) fn ancestors(&self, number: usize) -> impl Iterator<Item = S> {
        let parent = |number: &usize| Some(self.parents.get(number.checked_sub(self.roots)?));
        std::iter::successors(Some(number), parent).map(|number| self.store.items()[number].clone())
    }

    /// The states from a root to the one of this number.
    pub(super) fn route(&self, number: usize) -> Vec<S> {
        let mut route: Vec<S> = self.ancestors(number).collect();
        route.reverse();
        route
    }

    /// Each state in order, with the number of its parent.
    pub(super) fn into_states(self) -> impl Iterator<Item = (S, Option<usize>)> {
        let states = self.store.into_items().into_iter().enumerate();
        states.map(move |(number, state)| {
            let link = number.checked_sub(self.roots);
            (state, link.map(|link| self.parents.get(link)))
        })
    }
}

/// Notes the parent of each new state, up to one that ends the search.
pub(super) struct ParentRecorder<'a, F> {
    parents: &'a mut Ascending,
    is_end: F,
}

impl<M, S, F: Fn(&S) -> bool> Visitor<M, S> for ParentRecorder<'_, F> {
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn visit(
        &mut self,
        edge: Edge<M>,
        arrival: Arrival<'_, S>,
        memory: &mut Memory,
    ) -> Result<bool, Limit> {
        let Arrival::New(state) = arrival else {
            return Ok(false);
        };
        self.parents.push(edge.from, memory)?;
        Ok((self.is_end)(state))
    }
}
