//! IDA*: depth-first searches under a rising bound on cost plus estimate.

mod current_route;
mod depth_first;
#[cfg(feature = "rayon")]
mod parallel;
mod refuter;
mod repeats;
mod transpositions;

use depth_first::{DepthFirst, Iteration, Subtree};
use refuter::Refuter;

use crate::search::{Problem, Report, Search, StateSpace};
use crate::{Limit, Meter};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **least cost**, by IDA*, provided that the heuristic is admissible.
    ///
    /// It keeps only the current route and a table of recent states, so time can be exponential in
    /// the plan's length. The table takes at most about 4 MB unless three quarters of the work is
    /// repeated. Then it grows, to about half of [`max_memory`](crate::Limits::max_memory), or 1 GB if
    /// there is no such limit.
    ///
    /// A breadth-first walk of at most 2^18 states runs beside it, to prove a small space unsolvable
    /// in good time. Larger spaces without a goal need a limit.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_i64, |&n| [(n - 2, 1), (n + 3, 1)]);
    /// let plan = line.goal(|&n| n == 10).estimate(|n| n.abs_diff(10) / 3).idastar().into_plan()?;
    /// assert_eq!(plan.len(), 5);
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    #[doc(alias = "ida*", alias = "iterative deepening")]
    pub fn idastar(self) -> Report<P::State, P::Move> {
        self.run(|problem, meter| {
            let mut search = DepthFirst::new(meter.memory.cap);
            deepen(problem, meter, |roots, bound, meter| {
                search.iterate(problem, roots, bound, meter)
            })
        })
    }

    /// [`idastar`](Search::idastar) on the threads of the current rayon pool, with the same plan
    /// however many they are.
    ///
    /// Under a limit on states it uses one thread, so that it stops at the same place on every run.
    #[cfg(feature = "rayon")]
    pub fn par_idastar(self) -> Report<P::State, P::Move>
    where
        P: Sync,
        P::State: Send + Sync,
    {
        self.run(|problem, meter| {
            let mut team = parallel::Team::new(meter);
            deepen(problem, meter, |roots, bound, meter| {
                team.iterate(problem, roots, bound, meter)
            })
        })
    }
}

/// Calls `iterate` with one bound after another, and the roots that lie within it.
fn deepen<P: StateSpace + ?Sized>(
    problem: &Problem<'_, P>,
    meter: &mut Meter<'_>,
    mut iterate: impl FnMut(
        Vec<Subtree<P::State>>,
        u64,
        &mut Meter<'_>,
    ) -> Result<Iteration<P::State>, Limit>,
) -> Result<Option<Vec<P::State>>, Limit> {
    let mut refuter = Refuter::new(meter.memory.cap / 4);
    let mut next_bound = problem.estimate_at_start();
    while let Some(bound) = next_bound {
        meter.prove(bound);
        let mut roots = Vec::new();
        let mut beyond = Vec::new();
        for root in problem.roots() {
            match problem.estimate(&root) {
                Some(estimate) if estimate <= bound => roots.push(Subtree::at_root(root)),
                estimate => beyond.extend(estimate),
            }
        }
        match iterate(roots, bound, meter)? {
            Iteration::Found(route) => return Ok(Some(route)),
            Iteration::Exhausted { least_beyond } => beyond.extend(least_beyond),
        }
        if refuter.refutes(problem, meter)? {
            return Ok(None);
        }
        next_bound = beyond.into_iter().min();
    }
    Ok(None)
}
