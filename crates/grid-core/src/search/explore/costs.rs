//! The least cost to every state.

use std::fmt;

use crate::search::engine::best_first::BestFirst;
use crate::search::engine::guides::Dijkstra;
use crate::search::{Plan, Problem, Search, StateSpace};
use crate::{Limit, Stats};

impl<'a, P: StateSpace + ?Sized> Search<'a, P> {
    /// Finds the **least cost** from a start to every state, through goals too, by Dijkstra's algorithm.
    ///
    /// Time and memory are those of [`dijkstra`](Search::dijkstra) over the whole space. Where that is too large, get
    /// the best cost from [`astar`](Search::astar), and pass it to [`costs_up_to`](Search::costs_up_to).
    ///
    /// ```
    /// use grid_core::search;
    ///
    /// // Around a clock: an hour forwards costs 1, and one backwards 2.
    /// let clock = search::from_fn(0, |&hour| [((hour + 1) % 12, 1), ((hour + 11) % 12, 2)]);
    /// let costs = clock.goal(|&hour| hour == 8).costs()?;
    /// assert_eq!(costs.cost(&11), Some(2));
    /// assert_eq!(costs.plan_to(&10).unwrap().states(), [0, 11, 10]);
    /// assert_eq!(costs.within(2).count(), 4);
    /// assert_eq!((costs.best_plan_count(), costs.on_best_plans().len()), (Some(2_u8.into()), 12));
    /// # Ok::<(), grid_core::Limit>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the search.
    #[doc(alias = "dijkstra_all")]
    pub fn costs(self) -> Result<Costs<'a, P>, Limit> {
        self.costs_up_to(HIGHEST_COST)
    }

    /// [`costs`](Search::costs) for the states that cost at most `most`, so that the space may be endless.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_i32, |&n| [(n - 2, 1), (n + 3, 1)]);
    /// let near = grid_core::Search::new(&line).costs_up_to(2)?;
    /// assert_eq!([near.cost(&6), near.cost(&9)], [Some(2), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped the search.
    #[doc(alias = "dijkstra_partial", alias = "dijkstra_reach")]
    pub fn costs_up_to(self, most: u64) -> Result<Costs<'a, P>, Limit> {
        let (problem, mut meter) = self.begin();
        let problem = problem.without_symmetry();
        meter.watch_heap_of::<P::State>();
        let most = most.min(HIGHEST_COST);
        let mut search = BestFirst::new(Dijkstra);
        search.start(&problem, &mut meter.memory)?;
        match search.run_until(&problem, &mut meter, |_, cost| cost > most) {
            Ok(_) => {}
            // The states whose costs do not fit were not asked for.
            Err(Limit::Cost) if most < HIGHEST_COST => {}
            Err(limit) => return Err(limit),
        }
        Ok(Costs {
            problem,
            search,
            most,
            stats: meter.stats(),
        })
    }
}

/// Above this, a sum may have saturated.
const HIGHEST_COST: u64 = u64::MAX - 1;

/// The least cost to each reachable state, from [`Search::costs`].
pub struct Costs<'a, P: StateSpace + ?Sized> {
    pub(super) problem: Problem<'a, P>,
    pub(super) search: BestFirst<P, Dijkstra>,
    most: u64,
    stats: Stats,
}

impl<P: StateSpace + ?Sized> Costs<'_, P> {
    pub(super) fn number(&self, state: &P::State) -> Option<usize> {
        self.search
            .store
            .find(state)
            .filter(|&number| self.search.cost(number) <= self.most)
    }

    pub(super) fn state(&self, number: usize) -> &P::State {
        &self.search.store.items()[number].state
    }

    fn numbers_within(&self, most: u64) -> impl Iterator<Item = usize> {
        (0..self.search.store.len())
            .filter(move |&number| self.search.cost(number) <= most.min(self.most))
    }

    /// The least cost to the state, or `None` if it was not reached.
    pub fn cost(&self, state: &P::State) -> Option<u64> {
        self.number(state).map(|number| self.search.cost(number))
    }

    /// A cheapest plan that ends at the state.
    pub fn plan_to(&self, state: &P::State) -> Option<Plan<P::State, P::Move>> {
        self.number(state)
            .map(|number| self.problem.plan(&self.search.route(number)))
    }

    /// Each state that costs at most `most`, with its cost, in the order they were met.
    pub fn within(&self, most: u64) -> impl Iterator<Item = (&P::State, u64)> {
        self.numbers_within(most)
            .map(|number| (self.state(number), self.search.cost(number)))
    }

    /// The least cost to a goal.
    #[must_use]
    pub fn best(&self) -> Option<u64> {
        self.within(u64::MAX)
            .filter(|(state, _)| self.problem.is_goal(state))
            .map(|(_, cost)| cost)
            .min()
    }

    /// The work that it took.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<P: StateSpace + ?Sized> fmt::Debug for Costs<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Costs")
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
