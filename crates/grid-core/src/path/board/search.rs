//! A* and Dijkstra's algorithm on the neighbours of any tessellation, with real-valued costs.

use super::terrain::BoardTerrain;
use crate::limits::memory::Memory;
use crate::path::scratch::Scratch;
use crate::path::tree::score;
use crate::{Limit, Meter, Tessellation};

/// With more goals than this, the heuristic would cost more than it saves.
const MOST_GUIDING_GOALS: usize = 8;

/// A search in a prepared scratch, whose `targets` are its goals.
///
/// A step costs the weight of the cell that it enters or, in a search that runs `BACKWARDS`, of the
/// one that it leaves.
pub(super) struct BoardSearch<'a, G: Tessellation, const BACKWARDS: bool> {
    terrain: &'a BoardTerrain<G>,
    scratch: &'a mut Scratch,
    guiding_goals: Vec<G::Cell>,
    lightest: f64,
    cheapest_goal: Option<usize>,
    /// The cost of `cheapest_goal`.
    least_cost: f64,
}

impl<'a, G: Tessellation, const BACKWARDS: bool> BoardSearch<'a, G, BACKWARDS> {
    pub(super) fn new(terrain: &'a BoardTerrain<G>, scratch: &'a mut Scratch) -> Self {
        let lightest = f64::from(terrain.weights.lightest());
        scratch.frontier.reset(lightest);
        let mut guiding_goals = Vec::new();
        if scratch.targets.len() <= MOST_GUIDING_GOALS {
            let goals = scratch.targets.iter();
            guiding_goals.extend(goals.map(|&goal| terrain.numbering().cell(goal as usize)));
        }
        Self {
            terrain,
            scratch,
            guiding_goals,
            lightest,
            cheapest_goal: None,
            least_cost: f64::INFINITY,
        }
    }

    /// Returns the cheapest goal. If there is none, the tree holds all that the sources lead to.
    pub(super) fn run(
        mut self,
        sources: &[usize],
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Limit> {
        let numbering = self.terrain.numbering();
        for &source in sources {
            self.reach(source, source, 0.0, &mut meter.memory)?;
            self.enqueue(source, numbering.cell(source), &mut meter.memory)?;
        }
        while let Some(bucket) = self.scratch.frontier.first_bucket(&mut meter.memory)? {
            let last_bucket = self.scratch.frontier.bucket(self.least_cost);
            if bucket > last_bucket {
                break;
            }
            let popped = self.scratch.frontier.pop(bucket);
            let Some(index) = popped.filter(|&index| self.scratch.tree.is_pending(index)) else {
                continue;
            };
            let cell = numbering.cell(index);
            let cost = self.scratch.tree.cost(index);
            if bucket == last_bucket && cost + self.estimate(cell) >= self.least_cost {
                continue;
            }
            meter.tick(1)?;
            let is_repeat = self.scratch.tree.was_expanded(index);
            self.scratch.frontier.count_expansion(is_repeat);
            self.expand(index, cell, &mut meter.memory)?;
            if self.scratch.frontier.is_too_coarse() {
                self.narrow_buckets(&mut meter.memory)?;
            }
        }
        Ok(self.cheapest_goal)
    }

    #[inline]
    fn expand(&mut self, index: usize, cell: G::Cell, memory: &mut Memory) -> Result<(), Limit> {
        self.scratch.tree.close(index);
        let cost = self.scratch.tree.cost(index);
        let weights = self.terrain.weights.values();
        for neighbour in G::neighbours(cell) {
            let Some(next) = self.terrain.open_index(neighbour) else {
                continue;
            };
            let offer = cost + f64::from(weights[if BACKWARDS { index } else { next }]);
            if score(offer) > self.scratch.tree.scores[next]
                && !self.terrain.has_wall(cell, neighbour)
            {
                self.reach(next, index, offer, memory)?;
                self.enqueue(next, neighbour, memory)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn reach(
        &mut self,
        index: usize,
        parent: usize,
        cost: f64,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        // A field keeps its tree, so it has nothing to clear.
        if !BACKWARDS && !self.scratch.tree.is_reached(index) {
            memory.push(&mut self.scratch.reached, index as u32)?;
        }
        self.scratch.tree.reach(index, cost);
        self.scratch.parents[index] = parent as u32;
        Ok(())
    }

    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn enqueue(&mut self, index: usize, cell: G::Cell, memory: &mut Memory) -> Result<(), Limit> {
        let cost = self.scratch.tree.cost(index);
        let estimate = self.estimate(cell);
        let is_goal =
            estimate == 0.0 && self.scratch.targets.binary_search(&(index as u32)).is_ok();
        if !is_goal {
            return self.scratch.frontier.push(cost + estimate, index, memory);
        }
        if cost < self.least_cost {
            self.cheapest_goal = Some(index);
            self.least_cost = cost;
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, cell: G::Cell) -> f64 {
        let distances = self
            .guiding_goals
            .iter()
            .map(|&goal| G::distance(cell, goal));
        let distance = distances.min().unwrap_or(0);
        f64::from(u32::try_from(distance).unwrap_or(u32::MAX)) * self.lightest
    }

    #[cold]
    fn narrow_buckets(&mut self, memory: &mut Memory) -> Result<(), Limit> {
        for index in self.scratch.frontier.narrow(memory)? {
            let index = index as usize;
            if self.scratch.tree.is_pending(index) {
                self.enqueue(index, self.terrain.numbering().cell(index), memory)?;
            }
        }
        Ok(())
    }
}
