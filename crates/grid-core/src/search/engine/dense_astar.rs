use std::iter::successors;

use super::best_first::{CLOSED, HighCosts, ROOT};
use crate::limits::memory::{Memory, prefetch};
use crate::search::store::Queue;
use crate::search::{Indexed, Problem, Report, Search, Successors};
use crate::{Limit, Meter};

impl<P: Indexed + ?Sized> Search<'_, P> {
    /// Finds a plan of the **least cost**, as [`astar`](Search::astar) does, but in arrays instead of a hash table.
    ///
    /// Where the estimate is 0 it is Dijkstra's algorithm. It sets aside 8 bytes for every index, of which the system
    /// provides only the pages that are reached, and stops with [`Limit::Memory`] from 2^31 indices on.
    ///
    /// With small costs, time is linear in the moves that it tries.
    ///
    /// ```
    /// # use grid_core::lattice::{Lattice, Place};
    /// # use grid_core::{Mask, Offset, Pos, Search, Size};
    /// # let mut builder = Lattice::builder(Mask::new(Size::new(3, 4)));
    /// # let mode = builder.mode([Offset::ZERO]);
    /// # builder.rule("right", mode, mode, Offset::new(0, 1), []);
    /// # builder.rule("down", mode, mode, Offset::new(1, 0), []);
    /// # let puzzle = builder.build(Place::new(Pos::ORIGIN, mode), [Place::new(Pos::new(2, 3), mode)])?;
    /// // `puzzle` is a piece that steps right or down, across 3×4 cells.
    /// assert_eq!(Search::new(&puzzle).dense_astar().into_plan()?.cost(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "dial")]
    pub fn dense_astar(self) -> Report<P::State, P::Move> {
        self.run(dense_astar)
    }
}

struct Arrays {
    /// By index: the lower half of the cost, and the parent plus 1. The parent is 0 until the state is met.
    nodes: Vec<[u32; 2]>,
    high_costs: HighCosts,
    queue: Queue,
}

impl Arrays {
    /// Queues the state if it is new, or cheaper than before.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn relax<P: Indexed + ?Sized>(
        &mut self,
        problem: &Problem<'_, P>,
        state: &P::State,
        cost: u64,
        link: u32,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        let index = problem.puzzle.index(state) as usize;
        let node = self
            .nodes
            .get_mut(index)
            .expect("`index` must be below `state_count`");
        if node[1] != 0 && self.high_costs.get(index, node[0]) <= cost {
            return Ok(());
        }
        let estimate = problem.estimate(state);
        if estimate == u64::MAX {
            return Ok(());
        }
        *node = [self.high_costs.set(index, cost, memory)?, link];
        self.queue
            .push(cost.saturating_add(estimate), index as u32, memory)
    }
}

fn dense_astar<P: Indexed + ?Sized>(
    problem: &Problem<'_, P>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<P::State>>, Limit> {
    let puzzle = problem.puzzle;
    let count = u32::try_from(puzzle.state_count())
        .ok()
        .filter(|&count| count < ROOT)
        .ok_or(Limit::Memory)?;
    let nodes = meter.memory.zeros(count as usize)?;
    let mut arrays = Arrays {
        nodes,
        high_costs: HighCosts::default(),
        queue: Queue::new(),
    };
    for start in &problem.starts {
        arrays.relax(problem, start, 0, ROOT, &mut meter.memory)?;
    }
    let (mut next, mut strides) = (Successors::with_room(), [0; 2]);
    while let Some(key) = arrays.queue.least(&mut meter.memory)? {
        let Some(index) = arrays.queue.pop(key) else {
            continue;
        };
        // Moves mostly change an index by the same amounts, so this state's tell where a later one's will lead.
        if let Some(later) = arrays.queue.ahead(key, 4) {
            prefetch(&arrays.nodes[later as usize]);
            for &stride in &strides {
                arrays
                    .nodes
                    .get((later as usize).wrapping_add(stride))
                    .map(prefetch);
            }
        }
        let [low, link] = arrays.nodes[index as usize];
        if link & CLOSED != 0 {
            continue;
        }
        let (state, cost) = (
            puzzle.state_at(index.into()),
            arrays.high_costs.get(index as usize, low),
        );
        if problem.is_goal(&state) {
            let parent = |&index: &u32| {
                Some((arrays.nodes[index as usize][1] & !CLOSED) - 1).filter(|&it| it < count)
            };
            let mut route: Vec<_> = successors(Some(index), parent)
                .map(|index| puzzle.state_at(index.into()))
                .collect();
            route.reverse();
            return if cost == u64::MAX {
                Err(Limit::Cost)
            } else {
                Ok(Some(route))
            };
        }
        meter.tick(1)?;
        arrays.nodes[index as usize][1] |= CLOSED;
        puzzle.successors(&state, &mut next);
        if let [(_, first), .., (_, last)] = &next.items[..] {
            strides = [first, last].map(|to| puzzle.index(to).wrapping_sub(index.into()) as usize);
            // The last successor is often the next state, and goes on in the same way.
            arrays
                .nodes
                .get((index as usize).wrapping_add(strides[1].wrapping_mul(3)))
                .map(prefetch);
        }
        for (step, to) in &next.items {
            let cost = cost.saturating_add(puzzle.cost(&state, step, to));
            arrays.relax(problem, to, cost, index + 1, &mut meter.memory)?;
        }
        next.items.clear();
    }
    Ok(None)
}
