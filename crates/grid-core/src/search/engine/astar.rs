use super::best_first::BestFirst;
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
        self.best_first::<false>()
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
        self.best_first::<true>()
    }

    fn best_first<const GUIDED: bool>(self) -> Report<P::State, P::Move> {
        self.run(|problem, meter| {
            let mut search = BestFirst::<P, GUIDED>::new();
            search.start(problem, meter)?;
            Ok(search
                .run(problem, meter, |state, _| problem.is_goal(state))?
                .map(|goal| search.route(goal)))
        })
    }
}
