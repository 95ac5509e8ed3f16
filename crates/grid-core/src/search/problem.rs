//! What an engine works on: the puzzle under the options of one search.

use super::plan::Plan;
use super::space::StateSpace;

/// A closure that answers in place of one of the puzzle's methods.
pub(super) type Override<'a, S, T> = Box<dyn Fn(&S) -> T + Send + Sync + 'a>;

pub(crate) struct Problem<'a, P: StateSpace + ?Sized> {
    pub(crate) puzzle: &'a P,
    /// Distinct, in the caller's order.
    pub(crate) starts: Vec<P::State>,
    pub(crate) goal: Option<Override<'a, P::State, bool>>,
    /// There is always one where the goal is replaced.
    pub(super) estimate: Option<Override<'a, P::State, u64>>,
    pub(super) score: Option<Override<'a, P::State, u64>>,
    /// Whether states are stored in their canonical form.
    pub(super) uses_symmetry: bool,
}

impl<P: StateSpace + ?Sized> Problem<'_, P> {
    /// For a search that answers questions about single states.
    pub(super) fn without_symmetry(self) -> Self {
        Self {
            uses_symmetry: false,
            ..self
        }
    }

    #[inline]
    pub(crate) fn is_goal(&self, state: &P::State) -> bool {
        match &self.goal {
            None => self.puzzle.is_goal(state),
            Some(is_goal) => is_goal(state),
        }
    }

    /// The admissible heuristic, or `None` at a dead end.
    #[inline]
    pub(super) fn estimate(&self, state: &P::State) -> Option<u64> {
        let estimate = match &self.estimate {
            None => self.puzzle.estimate(state),
            Some(estimate) => estimate(state),
        };
        (estimate != u64::MAX).then_some(estimate)
    }

    /// The guide of the inexact engines, for a state whose estimate is known.
    #[inline]
    pub(super) fn score(&self, state: &P::State, estimate: u64) -> u64 {
        match &self.score {
            None => estimate,
            Some(score) => score(state),
        }
    }

    /// The form in which the state is stored.
    #[inline]
    pub(super) fn canonical(&self, state: P::State) -> P::State {
        if self.uses_symmetry {
            self.puzzle.canonical(state)
        } else {
            state
        }
    }

    /// The starts as they are stored. Two of them may be equal.
    pub(super) fn roots(&self) -> impl Iterator<Item = P::State> {
        self.starts
            .iter()
            .map(|start| self.canonical(start.clone()))
    }

    /// The least estimate at a start, or `None` if all are dead ends.
    pub(super) fn estimate_at_start(&self) -> Option<u64> {
        self.roots().filter_map(|root| self.estimate(&root)).min()
    }

    /// The plan along stored states, from the caller's own start that the first stands for.
    pub(super) fn plan(&self, route: &[P::State]) -> Plan<P::State, P::Move> {
        let stands_for =
            |real: &P::State, stored: &P::State| self.canonical(real.clone()) == *stored;
        let real_start = self
            .starts
            .iter()
            .find(|start| stands_for(start, &route[0]));
        let start = real_start.unwrap_or(&route[0]).clone();
        Plan::along(self.puzzle, start, &route[1..], stands_for).expect(UNSTABLE)
    }
}

/// The message of a panic that only a broken promise of `StateSpace` can cause.
pub(super) const UNSTABLE: &str = "a move that the search made cannot be made again, as when `canonical` or `Eq` merges unlike states; `Search::check` finds why";
