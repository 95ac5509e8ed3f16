use std::fmt;

use itertools::Itertools;

use super::problem::Question;
use super::{Outcome, Plan, Problem, Report, StateSpace};
use crate::{Budget, Limit, Meter};

/// One search of a puzzle: set its options, then call an engine.
///
/// Every engine is exact, gives the same plan on every run, and never recurses. An engine panics only if the
/// puzzle breaks a promise of its trait, which [`check`](super::check) looks for.
#[must_use = "a search does nothing until an engine is called"]
pub struct Search<'a, P: StateSpace + ?Sized> {
    puzzle: &'a P,
    starts: Option<Vec<P::State>>,
    goal: Option<Question<'a, P::State, bool>>,
    estimate: Option<Question<'a, P::State, u64>>,
    budget: Budget<'a>,
}

impl<'a, P: StateSpace + ?Sized> Search<'a, P> {
    /// A search from the puzzle's start to its goal, without limits.
    pub fn new(puzzle: &'a P) -> Self {
        Self {
            puzzle,
            starts: None,
            goal: None,
            estimate: None,
            budget: Budget::new(),
        }
    }

    /// Starts from whichever of these states is best, instead of the puzzle's start.
    ///
    /// With no state at all, the puzzle is unsolvable.
    pub fn starts(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.starts = Some(starts.into_iter().unique().collect());
        self
    }

    /// Ends at any state that passes this test, instead of the puzzle's goal.
    ///
    /// The puzzle's `estimate` and `goals` refer to its own goal, so they are then not used: A* and IDA*
    /// estimate 0 unless given an [`estimate`](Search::estimate), and `bidirectional` searches forwards only.
    pub fn goal(mut self, is_goal: impl Fn(&P::State) -> bool + Send + 'a) -> Self {
        self.goal = Some(Box::new(is_goal));
        self
    }

    /// Guides A* and IDA* by this heuristic, instead of the puzzle's. It must never be above the cost still to pay,
    /// which [`check`](Search::check) tests.
    #[doc(alias = "heuristic")]
    pub fn estimate(mut self, estimate: impl Fn(&P::State) -> u64 + Send + 'a) -> Self {
        self.estimate = Some(Box::new(estimate));
        self
    }

    crate::budget_methods!('a);

    pub(super) fn has_own_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// Starts the clock.
    pub(crate) fn begin(self) -> (Problem<'a, P>, Meter<'a>) {
        let meter = self.budget.start();
        let starts = self.starts.unwrap_or_else(|| vec![self.puzzle.start()]);
        let estimate = match self.estimate {
            None if self.goal.is_some() => {
                Some(Box::new(|_: &P::State| 0_u64) as Question<'a, P::State, u64>)
            }
            estimate => estimate,
        };
        (
            Problem {
                puzzle: self.puzzle,
                starts,
                goal: self.goal,
                estimate,
            },
            meter,
        )
    }

    /// Runs an engine, which is given at least one start and returns the states of its route, if there is one.
    pub(crate) fn run(
        self,
        engine: impl FnOnce(&Problem<'a, P>, &mut Meter<'a>) -> Result<Option<Vec<P::State>>, Limit>,
    ) -> Report<P::State, P::Move> {
        self.run_to_plan(|problem, meter| {
            Ok(engine(problem, meter)?.map(|route| problem.plan(&route)))
        })
    }

    /// Runs an engine that makes its own plan.
    pub(crate) fn run_to_plan(
        self,
        engine: impl FnOnce(
            &Problem<'a, P>,
            &mut Meter<'a>,
        ) -> Result<Option<Plan<P::State, P::Move>>, Limit>,
    ) -> Report<P::State, P::Move> {
        let (problem, mut meter) = self.begin();
        let found = if problem.starts.is_empty() {
            Ok(None)
        } else {
            engine(&problem, &mut meter)
        };
        Report::new(Outcome::of(found), meter.stats())
    }
}

impl<P: StateSpace + ?Sized> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
