//! A* in arrays, which can pause, and can follow a map that changes meanwhile.
//!
//! A cell that is reached more cheaply after its expansion is queued again, and the search ends
//! only when no bucket can hold a better path. So it needs no exact order, and an admissible
//! heuristic is enough.
//!
//! That also absorbs a change: the cells around it are expanded again, after which no cost in the
//! tree is too high. One may be too low, so the path that is found is priced on the map as it is.

use super::frontier::Frontier;
use super::graph::Graph;
use super::heuristic::{Estimator, Heuristic};
use super::landmarks::Landmarks;
use super::polyline::Path;
use super::scratch::Scratch;
use super::steps::STEPS;
use super::tree::Gain;
use crate::limits::memory::Memory;
use crate::{Limit, Meter, Pos};

/// How far two sums of the same steps may differ by rounding, as a ratio.
const ROUNDING: f64 = 1.0 + 1e-9;

/// The least value so far, and the cell that has it.
#[derive(Clone, Copy, Debug)]
struct Record {
    value: f64,
    index: Option<usize>,
}

impl Record {
    const NONE: Self = Self {
        value: f64::INFINITY,
        index: None,
    };

    #[inline]
    fn offer(&mut self, value: f64, index: usize) {
        if value < self.value {
            self.value = value;
            self.index = Some(index);
        }
    }
}

/// A cell that is about to be queued.
#[derive(Clone, Copy)]
struct Candidate {
    index: usize,
    cell: Pos,
    cost: f64,
    was_expanded: bool,
}

/// What one slice reads.
struct Context<'a> {
    graph: &'a Graph,
    estimator: Estimator<'a>,
    goals: &'a [u32],
}

/// The part of a search that is not in its [`Scratch`], whose `targets` are its goals.
#[derive(Debug)]
pub(super) struct AStar {
    heuristic: Heuristic,
    /// The path may cost this many times the least.
    suboptimality: f64,
    cheapest_goal: Record,
    /// The bucket of its cost, beyond which nothing needs to be expanded.
    last_bucket: u64,
    /// The cells that are to be queued before the next expansion.
    reopened: Vec<u32>,
    /// The bucket at which it was last stopped, or 0 if that no longer bounds the cost.
    bucket: u64,
    /// Whether the map has changed where the search has been.
    is_disturbed: bool,
}

impl AStar {
    /// The scratch's tree must be empty.
    pub(super) fn new(
        graph: &Graph,
        landmarks: Option<&Landmarks>,
        start: usize,
        suboptimality: f64,
        scratch: &mut Scratch,
        memory: &mut Memory,
    ) -> Result<Self, Limit> {
        let mut search = Self {
            heuristic: Heuristic::new(graph, landmarks, start, &scratch.targets),
            suboptimality,
            cheapest_goal: Record::NONE,
            last_bucket: u64::MAX,
            reopened: Vec::new(),
            bucket: 0,
            is_disturbed: false,
        };
        scratch.frontier.reset(graph.cheapest_step());
        memory.push(&mut scratch.reached, start as u32)?;
        scratch.tree.reach(start, 0.0);
        let context = search.context(graph, landmarks, &scratch.targets);
        let candidate = Candidate {
            index: start,
            cell: graph.layout.cell(start),
            cost: 0.0,
            was_expanded: false,
        };
        search.enqueue(&context, candidate, &mut scratch.frontier, memory)?;
        Ok(search)
    }

    fn context<'a>(
        &self,
        graph: &'a Graph,
        landmarks: Option<&'a Landmarks>,
        goals: &'a [u32],
    ) -> Context<'a> {
        Context {
            graph,
            estimator: self.heuristic.with_tables(graph, landmarks),
            goals,
        }
    }

    /// Whether it can go on, after changes of the map.
    pub(super) fn can_follow(&self, graph: &Graph, landmarks: Option<&Landmarks>) -> bool {
        self.heuristic.holds(graph, landmarks)
    }

    /// Takes note of a cell that has changed.
    pub(super) fn follow(&mut self, graph: &Graph, scratch: &Scratch, changed: usize) {
        for near in graph.layout.around(changed) {
            if scratch.tree.is_reached(near) {
                self.reopened.push(near as u32);
                self.is_disturbed = true;
                self.bucket = 0;
            }
        }
    }

    /// Searches until the cheapest goal is known, or the meter stops it.
    pub(super) fn run(
        &mut self,
        graph: &Graph,
        landmarks: Option<&Landmarks>,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        loop {
            self.requeue(graph, landmarks, scratch, meter)?;
            let is_done = if graph.has_diagonals() {
                self.expand_all::<true>(graph, landmarks, scratch, meter)?
            } else {
                self.expand_all::<false>(graph, landmarks, scratch, meter)?
            };
            if is_done {
                return Ok(());
            }
            self.bucket = 0;
            self.reopened = scratch.frontier.narrow(&mut meter.memory)?;
            self.last_bucket = scratch.frontier.bucket(self.cheapest_goal.value);
            self.reopened
                .retain(|&index| scratch.tree.is_pending(index as usize));
        }
    }

    fn requeue(
        &mut self,
        graph: &Graph,
        landmarks: Option<&Landmarks>,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let context = self.context(graph, landmarks, &scratch.targets);
        while let Some(index) = self.reopened.pop().map(|index| index as usize) {
            scratch.tree.reopen(index);
            let candidate = Candidate {
                index,
                cell: graph.layout.cell(index),
                cost: scratch.tree.cost(index),
                was_expanded: scratch.tree.was_expanded(index),
            };
            self.enqueue(
                &context,
                candidate,
                &mut scratch.frontier,
                &mut meter.memory,
            )?;
            if self.reopened.len() % 256 == 255 {
                meter.tick(0)?;
            }
        }
        Ok(())
    }

    /// Returns whether the search is done; if not, its buckets are too wide.
    #[inline(never)]
    fn expand_all<const DIAGONALS: bool>(
        &mut self,
        graph: &Graph,
        landmarks: Option<&Landmarks>,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let Scratch {
            tree,
            reached,
            frontier,
            targets,
            ..
        } = scratch;
        let context = self.context(graph, landmarks, targets);
        let is_large = graph.layout.is_large();
        while let Some(bucket) = frontier.first_bucket(&mut meter.memory)? {
            if bucket > self.last_bucket {
                break;
            }
            let Some(index) = frontier.pop(bucket).filter(|&index| tree.is_pending(index)) else {
                continue;
            };
            if is_large && let Some(later) = frontier.upcoming(bucket) {
                tree.prefetch(graph, later);
            }
            if bucket == self.last_bucket && self.is_outbid(&context, index, tree.cost(index)) {
                continue;
            }
            if let Err(limit) = meter.tick(1) {
                frontier.put_back(bucket, index, &mut meter.memory)?;
                self.bucket = bucket;
                return Err(limit);
            }
            frontier.count_expansion(tree.was_expanded(index));
            let cell = graph.layout.cell(index);
            let on_gain = |gain: Gain| {
                // Listing a cell twice is cheaper than a branch that would be mispredicted.
                meter.memory.push(reached, gain.index as u32)?;
                let candidate = Candidate {
                    index: gain.index,
                    cell: cell + STEPS[gain.step],
                    cost: gain.cost,
                    was_expanded: gain.was_expanded,
                };
                self.enqueue(&context, candidate, frontier, &mut meter.memory)
            };
            tree.expand::<DIAGONALS, false>(graph, index, on_gain)?;
            if frontier.is_too_coarse() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether no path through the cell can be enough cheaper than the one in hand.
    #[cold]
    fn is_outbid(&self, context: &Context<'_>, index: usize, cost: f64) -> bool {
        let estimate = context
            .estimator
            .at(index, context.graph.layout.cell(index));
        cost + self.suboptimality * estimate >= self.cheapest_goal.value
    }

    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn enqueue(
        &mut self,
        context: &Context<'_>,
        candidate: Candidate,
        frontier: &mut Frontier,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        let Candidate { index, cost, .. } = candidate;
        let estimate = context.estimator.at(index, candidate.cell);
        if estimate == 0.0 && context.goals.binary_search(&(index as u32)).is_ok() {
            self.cheapest_goal.offer(cost, index);
            self.last_bucket = frontier.bucket(self.cheapest_goal.value);
            return Ok(());
        }
        // The bound needs a priority of at most `suboptimality` times the total. A cell that was
        // expanded already takes all of that, so that it is seldom expanded again.
        let priority = if candidate.was_expanded {
            self.suboptimality * (cost + estimate)
        } else {
            cost + self.suboptimality * estimate
        };
        frontier.push(priority, index, memory)
    }

    /// The path that a finished search found; `None` if a change has made it dearer or closed it.
    pub(super) fn path(&self, graph: &Graph, scratch: &Scratch) -> Option<Path> {
        let path = scratch.tree.path_to(graph, self.cheapest_goal.index?)?;
        let cost = path.cost() * graph.lengths().scale();
        let is_dearer = self.is_disturbed && cost > self.cheapest_goal.value * ROUNDING;
        (!is_dearer).then_some(path)
    }

    /// The path to the most promising of the cells that were reached last, unless a change has closed it.
    pub(super) fn closest(
        &self,
        graph: &Graph,
        landmarks: Option<&Landmarks>,
        scratch: &Scratch,
    ) -> Option<Path> {
        let estimator = self.heuristic.with_tables(graph, landmarks);
        let mut closest = Record::NONE;
        for index in scratch.reached_last() {
            closest.offer(estimator.at(index, graph.layout.cell(index)), index);
        }
        scratch.tree.path_to(graph, closest.index?)
    }

    /// No path is cheaper, as of the moment when it was stopped.
    pub(super) fn lower_bound(&self, graph: &Graph, scratch: &Scratch) -> f64 {
        scratch.frontier.floor(self.bucket) / self.suboptimality / graph.lengths().scale()
    }
}
