//! The two best-first engines: Dijkstra is A* without an estimate.

use std::cell::Cell;

use pathfinding::directed::{astar::astar, dijkstra::dijkstra};

use super::job::{Adapter, Cost};
use super::{Report, Search, StateSpace, Successors};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **least cost**, with pathfinding's Dijkstra.
    ///
    /// It takes `O(m log m)` time and linear memory for the `m` moves from states cheaper than the goal.
    pub fn dijkstra(self) -> Report<P::State, P::Move> {
        self.run(|job, meter| {
            meter.watch_memory(size_of::<P::State>() + 64);
            let (adapter, mut next) = (Adapter::new(), Successors::new());
            let successors = |state: &P::State| {
                adapter.lender.lend(|out| {
                    if adapter.admits(meter) {
                        job.priced(state, &mut next, out);
                    }
                })
            };
            let found =
                dijkstra(&job.starts[0], successors, |state| adapter.is_stopped() || job.is_goal(state));
            adapter.finish()?;
            job.cheapest(found)
        })
    }

    /// Finds a plan of the **least cost**, with pathfinding's A*, provided that `estimate` is never too high.
    ///
    /// It expands only states whose cost plus estimate is at most the plan's cost, each once if no move lowers
    /// the estimate by more than it costs. Time and memory are then at most Dijkstra's.
    pub fn astar(self) -> Report<P::State, P::Move> {
        self.run(|job, meter| {
            meter.watch_memory(size_of::<P::State>() + 64);
            let (adapter, mut next) = (Adapter::new(), Successors::new());
            // Most puzzles mark no dead ends, and are spared a second estimate of each state.
            let has_dead_ends = Cell::new(job.estimate(&job.starts[0]) == u64::MAX);
            let estimate = |state: &P::State| {
                let estimate = job.estimate(state);
                has_dead_ends.set(has_dead_ends.get() || estimate == u64::MAX);
                Cost(estimate)
            };
            let successors = |state: &P::State| {
                adapter.lender.lend(|out| {
                    if has_dead_ends.get() && job.estimate(state) == u64::MAX {
                        out.extend(job.other_starts(state).iter().map(|start| (start.clone(), Cost(0))));
                    } else if adapter.admits(meter) {
                        job.priced(state, &mut next, out);
                    }
                })
            };
            let found = astar(&job.starts[0], successors, estimate, |state| {
                adapter.is_stopped() || job.is_goal(state)
            });
            adapter.finish()?;
            job.cheapest(found)
        })
    }
}
