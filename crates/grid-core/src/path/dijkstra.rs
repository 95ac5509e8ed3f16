//! Dijkstra's algorithm from the goals backwards, which can pause, and repairs its tree after a change.
//!
//! A repair has three stages, each of which ends before the next goes on:
//!
//! 1. Forget each cell whose step is gone or has become dearer, and all cells that lead through it.
//! 2. Queue the reached cells around those, and around each change.
//! 3. Expand as usual, which fills the gap and spreads whatever has become cheaper.
//!
//! Building a field is the repair of an empty one, in which only the goals have changed.

use super::frontier::Frontier;
use super::graph::Graph;
use super::tree::{Gain, Tree};
use crate::limits::memory::Memory;
use crate::{Limit, Meter};

pub(super) type NewTree = fn(usize) -> Result<Tree, Limit>;

#[derive(Clone, Debug, Default)]
pub(super) struct Dijkstra {
    /// A cell's step leads from the next cell on its way to a goal.
    pub(super) tree: Tree,
    /// The goals' indices, open or not, in order.
    goals: Vec<u32>,
    /// The cells whose costs may be too low, for the first stage.
    doubtful: Vec<u32>,
    /// The cells that are to be reached anew, for the second.
    gaps: Vec<u32>,
    frontier: Frontier,
}

impl Dijkstra {
    /// A search that has reached nothing yet. `new_tree` is given the number of cells.
    pub(super) fn new(
        graph: &Graph,
        mut goals: Vec<u32>,
        new_tree: NewTree,
        memory: &Memory,
    ) -> Result<Self, Limit> {
        if Tree::BYTES_PER_CELL.saturating_mul(graph.layout.len()) > memory.free() {
            return Err(Limit::Memory);
        }
        goals.sort_unstable();
        goals.dedup();
        let mut frontier = Frontier::default();
        frontier.reset(graph.cheapest_step());
        Ok(Self {
            tree: new_tree(graph.layout.len())?,
            gaps: goals.clone(),
            goals,
            doubtful: Vec::new(),
            frontier,
        })
    }

    /// The goals, for another search that fills the tree in place of this one's first run.
    pub(super) fn take_first_gaps(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.gaps)
    }

    /// Takes note of a cell that has changed.
    pub(super) fn follow(&mut self, graph: &Graph, changed: u32) {
        let around = graph.layout.around(changed as usize);
        self.doubtful.extend(around.map(|near| near as u32));
        self.gaps.push(changed);
    }

    /// Works until every cost is right, or the meter stops it.
    pub(super) fn run(&mut self, graph: &Graph, meter: &mut Meter<'_>) -> Result<(), Limit> {
        self.tree.grow(graph.layout.len(), meter)?;
        if self.frontier.width() > graph.cheapest_step() {
            self.gaps.extend(self.frontier.drain(&mut meter.memory)?);
            self.frontier.reset(graph.cheapest_step());
        }
        self.forget_unsupported(graph, meter)?;
        self.queue_around_gaps(graph, meter)?;
        if graph.has_diagonals() {
            self.expand_all::<true>(graph, meter)?;
        } else {
            self.expand_all::<false>(graph, meter)?;
        }
        self.frontier.reset(graph.cheapest_step());
        self.doubtful.shrink_to(1024);
        self.gaps.shrink_to(1024);
        Ok(())
    }

    /// Whether a reached cell's step still leads to a goal at no more than its cost.
    fn is_supported(&self, graph: &Graph, index: usize) -> bool {
        let Some(step) = self.tree.step(index) else {
            return graph.weights.is_open(index);
        };
        let next = graph.layout.before(index, step);
        self.tree.is_reached(next)
            && graph.allows(next, step)
            && self.tree.cost(next) + graph.cost_onto(next, step) <= self.tree.cost(index)
    }

    fn forget_unsupported(&mut self, graph: &Graph, meter: &mut Meter<'_>) -> Result<(), Limit> {
        while let Some(&index) = self.doubtful.last() {
            meter.tick(1)?;
            self.doubtful.pop();
            let index = index as usize;
            if !self.tree.is_reached(index) || self.is_supported(graph, index) {
                continue;
            }
            self.tree.forget(index);
            let mut has_other_neighbours = false;
            for (step, near) in graph.layout.neighbours(index).into_iter().enumerate() {
                if !self.tree.is_reached(near) {
                    continue;
                }
                if self.tree.step(near) == Some(step) {
                    meter.memory.push(&mut self.doubtful, near as u32)?;
                } else {
                    has_other_neighbours = true;
                }
            }
            if has_other_neighbours {
                meter.memory.push(&mut self.gaps, index as u32)?;
            }
        }
        Ok(())
    }

    fn queue_around_gaps(&mut self, graph: &Graph, meter: &mut Meter<'_>) -> Result<(), Limit> {
        while let Some(&gap) = self.gaps.last() {
            meter.tick(1)?;
            self.gaps.pop();
            if graph.weights.is_open(gap as usize) && self.goals.binary_search(&gap).is_ok() {
                self.tree.reach(gap as usize, 0.0);
            }
            for near in graph.layout.around(gap as usize) {
                if self.tree.is_reached(near) {
                    self.tree.reopen(near);
                    let cost = self.tree.cost(near);
                    self.frontier.push(cost, near, &mut meter.memory)?;
                }
            }
        }
        Ok(())
    }

    fn expand_all<const DIAGONALS: bool>(
        &mut self,
        graph: &Graph,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let Self { tree, frontier, .. } = self;
        let is_large = graph.layout.is_large();
        while let Some(bucket) = frontier.first_bucket(&mut meter.memory)? {
            let Some(index) = frontier.pop(bucket).filter(|&index| tree.is_pending(index)) else {
                continue;
            };
            if is_large && let Some(later) = frontier.upcoming(bucket) {
                tree.prefetch(graph, later);
            }
            if let Err(limit) = meter.tick(1) {
                frontier.put_back(bucket, index, &mut meter.memory)?;
                return Err(limit);
            }
            let on_gain = |gain: Gain| frontier.push(gain.cost, gain.index, &mut meter.memory);
            tree.expand::<DIAGONALS, true>(graph, index, on_gain)?;
        }
        Ok(())
    }
}
