//! Dijkstra's algorithm, A* and weighted A*.

use super::best_first::BestFirst;
use super::guides::{AStar, Dijkstra, Guide, Weight, Weighted};
use crate::search::{Report, Search, StateSpace};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **least cost**, by Dijkstra's algorithm.
    ///
    /// With small costs, time is linear in the moves from states cheaper than the goal; large ones add at most a
    /// factor of their number of bits. Memory is each state met and 14 to 24 bytes beside it.
    ///
    /// ```
    /// let numbers = grid_core::search::from_fn(1, |&n| [(n + 1, 1), (n * 2, 3)]);
    /// assert_eq!(numbers.goal(|&n| n == 10).dijkstra().into_plan()?.cost(), 7);
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    #[doc(alias = "uniform cost search")]
    pub fn dijkstra(self) -> Report<P::State, P::Move> {
        self.best_first(Dijkstra, Weight::ONE)
    }

    /// Finds a plan of the **least cost**, by A*, provided that the heuristic `estimate` is admissible: never too high.
    ///
    /// It expands only states whose cost plus estimate is at most the plan's cost, each once if the heuristic is
    /// consistent: no move lowers it by more than it costs. Time and memory are then at most Dijkstra's.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_i64, |&n| [(n - 1, 1), (n + 1, 1)]);
    /// let report = line.goal(|&n| n == 10).estimate(|n| n.abs_diff(10)).astar();
    /// assert_eq!(report.stats.states, 10);
    /// ```
    #[doc(alias = "a*", alias = "best-first search")]
    pub fn astar(self) -> Report<P::State, P::Move> {
        self.best_first(AStar, Weight::ONE)
    }

    /// Finds a plan that costs **at most `weight` times the least**, by weighted A*, provided that the
    /// heuristic is admissible.
    ///
    /// It takes states by their cost plus `weight` times their estimate, and so heads for a goal more
    /// directly than A*. Memory for each state is that of A*.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_i64, |&n| [(n + 1, 1), (n + 5, 6)]);
    /// let report = line.goal(|&n| n == 20).estimate(|n| n.abs_diff(20)).weighted_astar(1.5);
    /// assert_eq!((report.lower_bound(), report.plan()?.cost()), (20, 24));
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    ///
    /// # Panics
    /// If the weight is not a number of 1 or more.
    #[doc(alias = "bounded suboptimal search")]
    pub fn weighted_astar(self, weight: f64) -> Report<P::State, P::Move> {
        assert!(weight >= 1.0, "the weight must be 1 or more, not {weight}");
        let weight = Weight::at_most(weight);
        let guide = Weighted {
            weight,
            to_beat: None,
        };
        self.best_first(guide, weight)
    }

    /// `weight` is the most that a key can be, as a multiple of cost plus estimate.
    fn best_first(self, guide: impl Guide<P>, weight: Weight) -> Report<P::State, P::Move> {
        self.run(|problem, meter| {
            meter.watch_heap_of::<P::State>();
            if weight > Weight::ONE {
                meter.prove(problem.estimate_at_start().unwrap_or(0));
            }
            let mut search = BestFirst::new(guide);
            search.start(problem, &mut meter.memory)?;
            let goal = search.run(problem, meter);
            meter.prove(weight.lower_bound(search.highest_key));
            Ok(goal?.map(|goal| search.route(goal)))
        })
    }
}
