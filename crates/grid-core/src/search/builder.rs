//! The options of a search. Its engines are methods in files of their own.

use std::fmt;

use itertools::Itertools;

use super::plan::Plan;
use super::problem::{Override, Problem};
use super::report::{Outcome, Report};
use super::space::StateSpace;
use crate::{Budget, Limit, Meter};

pub(super) type PlanListener<'a, S, M> = Box<dyn FnMut(&Plan<S, M>) + Send + 'a>;

/// One search of a puzzle: set its options, then call an engine.
///
/// An engine gives the same plan on every run, whatever the number of threads, unless time stops it.
/// None recurses. One panics only if the puzzle breaks a promise of its trait, which
/// [`check`](Search::check) looks for.
#[must_use = "a search does nothing until an engine is called"]
pub struct Search<'a, P: StateSpace + ?Sized> {
    puzzle: &'a P,
    starts: Option<Vec<P::State>>,
    goal: Option<Override<'a, P::State, bool>>,
    estimate: Option<Override<'a, P::State, u64>>,
    score: Option<Override<'a, P::State, u64>>,
    pub(super) on_improvement: Option<PlanListener<'a, P::State, P::Move>>,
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
            score: None,
            on_improvement: None,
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
    /// The puzzle's `estimate`, `canonical` and `goals` refer to its own goal, so they are then not
    /// used: the heuristic is 0 unless there is an [`estimate`](Search::estimate), and
    /// `bidirectional` searches forwards only.
    pub fn goal(mut self, is_goal: impl Fn(&P::State) -> bool + Send + Sync + 'a) -> Self {
        self.goal = Some(Box::new(is_goal));
        self
    }

    /// Uses this heuristic instead of the puzzle's. It must be admissible: never above the cost still
    /// to pay, which [`check`](Search::check) tests.
    #[doc(alias = "heuristic")]
    pub fn estimate(mut self, estimate: impl Fn(&P::State) -> u64 + Send + Sync + 'a) -> Self {
        self.estimate = Some(Box::new(estimate));
        self
    }

    /// Guides [`anytime`](Search::anytime) and [`beam`](Search::beam) by this guess at the cost still
    /// to pay, instead of by the estimate. Lower is better.
    ///
    /// It need not be admissible, since it never prunes or proves. A good one tells apart states
    /// that the estimate does not.
    #[doc(alias = "inadmissible heuristic", alias = "evaluation")]
    pub fn score(mut self, score: impl Fn(&P::State) -> u64 + Send + Sync + 'a) -> Self {
        self.score = Some(Box::new(score));
        self
    }

    /// Has [`anytime`](Search::anytime) call `listener` with its first plan, and each cheaper one.
    pub fn on_improvement(
        mut self,
        listener: impl FnMut(&Plan<P::State, P::Move>) + Send + 'a,
    ) -> Self {
        self.on_improvement = Some(Box::new(listener));
        self
    }

    crate::budget_methods!('a);

    pub(super) fn has_own_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// Starts the clock.
    pub(crate) fn begin(self) -> (Problem<'a, P>, Meter<'a>) {
        let meter = self.budget.start();
        let mut estimate = self.estimate;
        if estimate.is_none() && self.goal.is_some() {
            estimate = Some(Box::new(|_| 0));
        }
        let problem = Problem {
            puzzle: self.puzzle,
            starts: self.starts.unwrap_or_else(|| vec![self.puzzle.start()]),
            uses_symmetry: self.goal.is_none(),
            goal: self.goal,
            estimate,
            score: self.score,
        };
        (problem, meter)
    }

    /// Runs an engine, which is given at least one start and returns the stored states of its route.
    ///
    /// The engine tells the meter each lower bound that it proves, that of its answer included.
    pub(crate) fn run(
        self,
        engine: impl FnOnce(&Problem<'a, P>, &mut Meter<'a>) -> Result<Option<Vec<P::State>>, Limit>,
    ) -> Report<P::State, P::Move> {
        self.run_to_plan(|problem, meter| {
            let route = engine(problem, meter)?;
            Ok(route.map(|route| problem.plan(&route)))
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
        Report::new(Outcome::of(found), meter.stats()).with_lower_bound(meter.lower_bound())
    }
}

impl<P: StateSpace + ?Sized> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
