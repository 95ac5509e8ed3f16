//! What an engine works on.

use super::{Plan, StateSpace};

pub(super) type Question<'a, S, T> = Box<dyn Fn(&S) -> T + Send + 'a>;

pub(crate) struct Problem<'a, P: StateSpace + ?Sized> {
    pub(crate) puzzle: &'a P,
    /// Distinct, in the caller's order.
    pub(crate) starts: Vec<P::State>,
    /// Replaces the puzzle's goal.
    pub(crate) goal: Option<Question<'a, P::State, bool>>,
    /// Replaces the puzzle's estimate. There is always one where the goal is replaced.
    pub(super) estimate: Option<Question<'a, P::State, u64>>,
}

impl<P: StateSpace + ?Sized> Problem<'_, P> {
    #[inline]
    pub(crate) fn is_goal(&self, state: &P::State) -> bool {
        match &self.goal {
            None => self.puzzle.is_goal(state),
            Some(is_goal) => is_goal(state),
        }
    }

    #[inline]
    pub(super) fn estimate(&self, state: &P::State) -> u64 {
        match &self.estimate {
            None => self.puzzle.estimate(state),
            Some(estimate) => estimate(state),
        }
    }

    /// The plan along stored states, from the caller's own start that equals the first.
    pub(super) fn plan(&self, route: &[P::State]) -> Plan<P::State, P::Move> {
        let start = self
            .starts
            .iter()
            .find(|&start| *start == route[0])
            .unwrap_or(&route[0]);
        Plan::along(self.puzzle, start.clone(), &route[1..])
            .expect("a move that the search made cannot be made again; `grid_core::search::check` finds why")
    }
}
