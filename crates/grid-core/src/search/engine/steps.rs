//! A* in slices.

use std::fmt;

use super::best_first::BestFirst;
use super::guides::Guide;
use crate::search::{Outcome, Plan, Problem, Report, Search, StateSpace};
use crate::{Limit, Limits, Meter, Stats};

impl<'a, P: StateSpace + ?Sized> Search<'a, P> {
    /// Begins an [`astar`](Search::astar) that runs in slices, such as one in each frame of a game.
    ///
    /// The search's own limits hold for all slices together. Time between slices does not count.
    /// It borrows the puzzle, whose rules must not change meanwhile: search a clone, or start again after a change.
    ///
    /// ```
    /// use grid_core::{Limits, search};
    ///
    /// let line = search::from_fn(0_i64, |&n| [(n - 1, 1), (n + 1, 1)]);
    /// let mut running = line.goal(|&n| n == 150).estimate(|n| n.abs_diff(150)).astar_in_steps();
    /// let slice = Limits::new().max_states(100);
    /// assert!(running.advance(slice.clone()).is_none());
    /// assert_eq!(running.closest().map(|plan| *plan.end()), Some(100));
    /// assert_eq!(running.advance(slice).unwrap().into_plan()?.len(), 150);
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    ///
    /// Time and memory are those of `astar`.
    #[doc(alias = "incremental", alias = "resumable", alias = "time slicing")]
    pub fn astar_in_steps(self) -> Running<'a, P> {
        let (problem, mut meter) = self.begin();
        meter.watch_heap_of::<P::State>();
        let mut search = BestFirst::new(TrackingAStar { closest: None });
        let end = search.start(&problem, &mut meter.memory).err().map(Err);
        Running {
            limits: meter.limits().clone(),
            spent: Stats::default(),
            problem,
            meter,
            search,
            end,
        }
    }
}

/// The order of A*, which also notes the state that seems nearest a goal.
struct TrackingAStar {
    closest: Option<Closest>,
}

/// The least is the closest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Closest {
    estimate: u64,
    cost: u64,
    number: usize,
}

impl<P: StateSpace + ?Sized> Guide<P> for TrackingAStar {
    #[inline]
    fn key(
        &mut self,
        problem: &Problem<'_, P>,
        state: &P::State,
        cost: u64,
        number: usize,
    ) -> Option<u64> {
        let estimate = problem.estimate(state)?;
        let candidate = Closest {
            estimate,
            cost,
            number,
        };
        if self.closest.is_none_or(|closest| candidate < closest) {
            self.closest = Some(candidate);
        }
        Some(cost.saturating_add(estimate))
    }
}

/// A search between two slices, from [`Search::astar_in_steps`].
#[must_use = "it does nothing until it is advanced"]
pub struct Running<'a, P: StateSpace + ?Sized> {
    problem: Problem<'a, P>,
    meter: Meter<'a>,
    limits: Limits,
    spent: Stats,
    search: BestFirst<P, TrackingAStar>,
    /// The number of the goal, or why there is none.
    end: Option<Result<Option<usize>, Limit>>,
}

impl<P: StateSpace + ?Sized> Running<'_, P> {
    /// Searches on for the states or time of `slice`. Returns `None` if that ran out, and else the same report from now on.
    pub fn advance(&mut self, slice: Limits) -> Option<Report<P::State, P::Move>> {
        if self.end.is_none() {
            self.end = self.search_on(slice);
        }
        let goal = self.end?;
        let found = goal.map(|goal| goal.map(|goal| self.plan_to(goal)));
        let report = Report::new(Outcome::of(found), self.spent);
        Some(report.with_lower_bound(self.search.highest_key))
    }

    /// Searches on for at most this many states, as a part of the job that `caller` measures.
    ///
    /// What is left of that job's limits holds too, and the work is added to its count. Returns `None`
    /// if the slice ran out, or the caller's states or time did.
    pub fn advance_within(
        &mut self,
        states: u64,
        caller: &mut Meter<'_>,
    ) -> Option<Report<P::State, P::Move>> {
        let before = self.spent.states;
        let report = self.advance(caller.remaining().max_states(states));
        caller.count(self.spent.states - before);
        report
    }

    /// Returns `None` if only the slice has ended.
    fn search_on(&mut self, slice: Limits) -> Option<Result<Option<usize>, Limit>> {
        let limits = self.limits.clone().and(slice.beyond(self.spent));
        self.meter.resume(self.spent, limits);
        let goal = self.search.run(&self.problem, &mut self.meter);
        self.spent = self.meter.stats();
        if let Err(Limit::States | Limit::Time | Limit::Cancelled) = goal {
            let one_more = Stats {
                states: self.spent.states + 1,
                ..self.spent
            };
            return self.limits.check(one_more).err().map(Err);
        }
        Some(goal)
    }

    fn plan_to(&self, number: usize) -> Plan<P::State, P::Move> {
        self.problem.plan(&self.search.route(number))
    }

    /// The plan to the state with the least estimate so far, the cheapest among equals. It also serves after a search
    /// that failed or was stopped, and is `None` only if every start is a dead end.
    #[must_use]
    pub fn closest(&self) -> Option<Plan<P::State, P::Move>> {
        let closest = self.search.guide.closest?;
        Some(self.plan_to(closest.number))
    }
}

impl<P: StateSpace + ?Sized> fmt::Debug for Running<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Running")
            .field("spent", &self.spent)
            .finish_non_exhaustive()
    }
}
