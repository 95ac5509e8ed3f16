//! A* on numbered states, in arrays.

use super::best_first::{CLOSED, ROOT};
use super::split_costs::HighCosts;
use crate::limits::memory::{Memory, TouchedPages, prefetch, zeros};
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

/// The lower half of a state's cost, then its link: 0 until it is met, and else its parent plus 1.
///
/// It is an array because only a vector of plain numbers is zeroed without touching its pages.
type Node = [u32; 2];
const LOW_COST: usize = 0;
const LINK: usize = 1;

struct Arrays {
    /// By index.
    nodes: Vec<Node>,
    pages: TouchedPages,
    high_costs: HighCosts,
    queue: Queue,
}

impl Arrays {
    fn new(state_count: u64) -> Result<Self, Limit> {
        if state_count >= ROOT.into() {
            return Err(Limit::Memory);
        }
        let nodes = zeros(state_count as usize)?;
        Ok(Self {
            pages: TouchedPages::of(&nodes)?,
            nodes,
            high_costs: HighCosts::default(),
            queue: Queue::new(),
        })
    }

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
        if node[LINK] != 0 && self.high_costs.get(index, node[LOW_COST]) <= cost {
            return Ok(());
        }
        let Some(estimate) = problem.estimate(state) else {
            return Ok(());
        };
        self.pages.touch::<Node>(index, memory)?;
        *node = [self.high_costs.set(index, cost, memory)?, link];
        let key = cost.saturating_add(estimate);
        self.queue.push(key, index as u32, memory)
    }

    /// Starts to load the node this far from an index, if there is one.
    #[inline]
    fn prefetch(&self, index: u32, stride: usize) {
        if let Some(node) = self.nodes.get((index as usize).wrapping_add(stride)) {
            prefetch(node);
        }
    }

    fn route<P: Indexed + ?Sized>(&self, puzzle: &P, end: u32) -> Vec<P::State> {
        let mut route = Vec::new();
        let mut link = end + 1;
        while link != ROOT {
            let index = link - 1;
            route.push(puzzle.state_at(index.into()));
            link = self.nodes[index as usize][LINK] & !CLOSED;
        }
        route.reverse();
        route
    }
}

fn dense_astar<P: Indexed + ?Sized>(
    problem: &Problem<'_, P>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<P::State>>, Limit> {
    let puzzle = problem.puzzle;
    let mut arrays = Arrays::new(puzzle.state_count())?;
    for root in problem.roots() {
        arrays.relax(problem, &root, 0, ROOT, &mut meter.memory)?;
    }
    let mut next = Successors::with_room();
    // Moves mostly change an index by the same amounts, so one state's tell where a later one's will lead.
    let mut first_stride = 0;
    let mut last_stride = 0;
    while let Some(key) = arrays.queue.least(&mut meter.memory)? {
        meter.prove(key);
        let Some(index) = arrays.queue.pop(key) else {
            continue;
        };
        if let Some(later) = arrays.queue.ahead(key, 4) {
            arrays.prefetch(later, 0);
            arrays.prefetch(later, first_stride);
            arrays.prefetch(later, last_stride);
        }
        let [low_cost, link] = arrays.nodes[index as usize];
        if link & CLOSED != 0 {
            continue;
        }
        let state = puzzle.state_at(index.into());
        let cost = arrays.high_costs.get(index as usize, low_cost);
        if problem.is_goal(&state) {
            if cost == u64::MAX {
                return Err(Limit::Cost);
            }
            return Ok(Some(arrays.route(puzzle, index)));
        }
        meter.tick(1)?;
        arrays.nodes[index as usize][LINK] |= CLOSED;

        puzzle.successors(&state, &mut next);
        if let [(_, first), .., (_, last)] = &next.items[..] {
            first_stride = puzzle.index(first).wrapping_sub(index.into()) as usize;
            last_stride = puzzle.index(last).wrapping_sub(index.into()) as usize;
            // The last successor is often the next state, and goes on in the same way.
            arrays.prefetch(index, last_stride.wrapping_mul(3));
        }
        for successor in next.drain_with_costs(|step, to| puzzle.cost(&state, step, to)) {
            let to = problem.canonical(successor.state);
            let total = cost.saturating_add(successor.cost);
            arrays.relax(problem, &to, total, index + 1, &mut meter.memory)?;
        }
    }
    Ok(None)
}
