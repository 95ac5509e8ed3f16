//! A plain breadth-first walk, a state at a time, for jobs that look at each state as they go.

use std::hash::Hash;

use super::states::Store;
use crate::Limit;
use crate::limits::memory::Memory;

/// The states met, nearest first. The caller lists the successors of each.
pub(crate) struct Walk<S> {
    seen: Store<S>,
    expanded: usize,
    memory: Memory,
}

impl<S: Clone + Eq + Hash> Walk<S> {
    /// An empty walk that may take this many bytes.
    pub(crate) fn new(bytes: usize) -> Self {
        Self {
            seen: Store::new(),
            expanded: 0,
            memory: Memory::new(bytes),
        }
    }

    /// Queues the state unless it was met before, and returns its number.
    pub(crate) fn meet(&mut self, state: S) -> Result<usize, Limit> {
        self.seen.insert(state, &mut self.memory)
    }

    /// The next state to expand, or `None` if the walk is complete.
    pub(crate) fn next_state(&mut self) -> Option<S> {
        let state = self.seen.items().get(self.expanded)?.clone();
        self.expanded += 1;
        Some(state)
    }

    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.seen.find(state)
    }

    /// Every state met, by number.
    pub(crate) fn states(&self) -> &[S] {
        self.seen.items()
    }

    /// The states that were handed out to be expanded, which are the first.
    pub(crate) fn expanded(&self) -> &[S] {
        &self.seen.items()[..self.expanded]
    }
}
