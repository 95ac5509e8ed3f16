//! pathfinding's breadth-first search, which is the plain twin of every engine that counts moves.
//!
//! pathfinding has no limits, and takes several starts in hash order. So the adapter records the limit and stops
//! yielding, and lets the first start lead to the others by free, invisible moves.

use itertools::Itertools;
use pathfinding::directed::bfs::bfs;

use crate::buffer_pool::BufferPool;
use crate::search::{Problem, Report, Search, StateSpace, Successors};
use crate::{Limit, Meter};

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
        self.run(by_pathfinding)
    }
}

fn by_pathfinding<P: StateSpace + ?Sized>(
    problem: &Problem<'_, P>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<P::State>>, Limit> {
    meter.watch_memory(size_of::<P::State>() + 32);
    let roots = problem.roots().unique().collect_vec();
    let pool = BufferPool::new();
    let mut verdict = Ok(());
    let mut layers = LayerCounter::new(roots.len());

    let successors = |state: &P::State| {
        let moves = pool.iterate(|items| {
            verdict = verdict.and_then(|()| meter.tick(1));
            if verdict.is_ok() {
                let mut next = Successors::reusing(std::mem::take(items));
                problem.puzzle.successors(state, &mut next);
                *items = next.items;
                layers.expand(items.len());
            }
        });
        let is_first_root = roots.len() > 1 && *state == roots[0];
        let other_roots = if is_first_root { &roots[1..] } else { &[] };
        let successors = moves.map(|(_, to)| problem.canonical(to));
        other_roots.iter().cloned().chain(successors)
    };
    let found = bfs(&roots[0], successors, |state| problem.is_goal(state));

    let Some(mut route) = found.filter(|_| verdict.is_ok()) else {
        meter.prove(layers.complete);
        return verdict.map(|()| None);
    };
    if route.get(1).is_some_and(|second| roots.contains(second)) {
        route.remove(0);
    }
    meter.prove(route.len() as u64 - 1);
    Ok(Some(route))
}

/// Counts layers that are surely complete, since pathfinding does not tell where one ends.
///
/// A layer has at most as many states as the one before has moves.
struct LayerCounter {
    complete: u64,
    /// At least as many as the present layer has left.
    states_left: usize,
    moves: usize,
}

impl LayerCounter {
    fn new(roots: usize) -> Self {
        Self {
            complete: 0,
            states_left: roots,
            moves: 0,
        }
    }

    #[inline]
    fn expand(&mut self, moves: usize) {
        self.moves += moves;
        if self.states_left > 1 {
            self.states_left -= 1;
        } else {
            self.complete += 1;
            self.states_left = std::mem::take(&mut self.moves);
        }
    }
}
