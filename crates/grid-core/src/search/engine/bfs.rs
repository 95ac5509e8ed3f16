//! pathfinding's breadth-first search, which is the plain twin of every engine that counts moves.
//!
//! pathfinding has no limits, and takes several starts in hash order. So the adapter records the limit and stops
//! yielding, and lets the first start lead to the others by free, invisible moves.

use pathfinding::directed::bfs::bfs;

use crate::lend::Lender;
use crate::search::{Report, Search, StateSpace, Successors};

impl<P: StateSpace + ?Sized> Search<'_, P> {
    /// Finds a plan of the **fewest moves**, with pathfinding's breadth-first search.
    ///
    /// Time and memory are linear in the states and moves nearer than the goal. [`shortest`](Search::shortest) gives
    /// as short a plan, sooner and in less memory.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_i32, |&n| [(n - 2, 1), (n + 3, 1)]);
    /// assert_eq!(line.goal(|&n| n == 10).bfs().into_plan()?.len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "breadth-first search")]
    pub fn bfs(self) -> Report<P::State, P::Move> {
        self.run(|problem, meter| {
            meter.watch_memory(size_of::<P::State>() + 32);
            let (lender, mut going) = (Lender::new(), Ok(()));
            let successors = |state: &P::State| {
                let moves = lender.lend(|items| {
                    going = going.and_then(|()| meter.tick(1));
                    if going.is_ok() {
                        let mut next = Successors {
                            items: std::mem::take(items),
                        };
                        problem.puzzle.successors(state, &mut next);
                        *items = next.items;
                    }
                });
                let is_first = problem.starts.len() > 1 && *state == problem.starts[0];
                let others = if is_first { &problem.starts[1..] } else { &[] };
                others.iter().cloned().chain(moves.map(|(_, to)| to))
            };
            let mut found = bfs(&problem.starts[0], successors, |state| {
                problem.is_goal(state)
            });
            going?;
            if let Some(route) = &mut found
                && route
                    .get(1)
                    .is_some_and(|second| problem.starts.contains(second))
            {
                route.remove(0);
            }
            Ok(found)
        })
    }
}
