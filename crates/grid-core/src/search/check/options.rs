//! Checks a puzzle under the starts, goal and estimate of a search.

use std::fmt::Debug;

use super::sample::Sample;
use super::{Coverage, estimate};
use crate::Flaw;
use crate::search::{Problem, Search, StateSpace, Successors};

impl<P: StateSpace<State: Debug, Move: Debug> + ?Sized> Search<'_, P> {
    /// Does what [`check`](super::check()) does, with this search's starts, goal and estimate. Its limits do not apply.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_u64, |&n| [(n + 1, 1), (n + 2, 1)]);
    /// let search = || line.goal(|&n| n >= 10);
    /// assert!(search().estimate(|&n| 10_u64.saturating_sub(n) / 2).check(100).is_ok());
    /// assert!(search().estimate(|&n| 10_u64.saturating_sub(n)).check(100).is_err());
    /// ```
    ///
    /// # Errors
    /// The first flaw that it finds.
    pub fn check(self, max_states: usize) -> Result<Coverage, Flaw> {
        let posed = Posed(self.begin().0);
        let Some((_, more_starts)) = posed.0.starts.split_first() else {
            return Ok(Coverage {
                states: 0,
                complete: true,
            });
        };
        let sample = Sample::take(&posed, more_starts, max_states)?;
        estimate::never_too_high(&sample)?;
        Ok(sample.coverage())
    }
}

/// A problem as a puzzle of its own, from the first of its starts.
struct Posed<'a, P: StateSpace + ?Sized>(Problem<'a, P>);

impl<P: StateSpace + ?Sized> StateSpace for Posed<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.0.starts[0].clone()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &P::State, next: &mut Successors<P::Move, P::State>) {
        self.0.puzzle.successors(state, next);
    }

    fn cost(&self, from: &P::State, step: &P::Move, to: &P::State) -> u64 {
        self.0.puzzle.cost(from, step, to)
    }

    fn estimate(&self, state: &P::State) -> u64 {
        self.0.estimate(state)
    }
}
