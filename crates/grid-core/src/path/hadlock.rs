//! Hadlock's algorithm: A* for ground of one weight, without diagonals, to one goal.
//!
//! A step either lessens the Manhattan distance by 1 or is a detour, and the cheapest path has the
//! fewest detours. So two stacks stand in for the priority queue, and the tree needs no costs.

use super::graph::Graph;
use super::polyline::Path;
use super::scratch::{Scratch, Visit};
use super::steps::STEPS;
use super::tree::NO_STEP;
use crate::grid::ones;
use crate::{Limit, Meter, Pos};

/// The part of a search that is not in its [`Scratch`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Hadlock {
    goal: Pos,
    /// No path has fewer steps.
    least_distance: u64,
}

impl Hadlock {
    /// Both ends must be open, and the scratch's tree empty.
    pub(super) fn new(graph: &Graph, start: Pos, goal: Pos, scratch: &mut Scratch) -> Self {
        let [direct, detoured] = &mut scratch.visits;
        direct.clear();
        detoured.clear();
        direct.push(Visit {
            index: graph.layout.index_inside(start) as u32,
            cell: start,
            step: NO_STEP,
        });
        Self {
            goal,
            least_distance: start.manhattan(goal),
        }
    }

    /// Searches until it has a shortest path or none is left to try, or the meter stops it.
    pub(super) fn run(
        &mut self,
        graph: &Graph,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Path>, Limit> {
        let Scratch {
            tree,
            reached,
            visits,
            ..
        } = scratch;
        loop {
            let Some(visit) = visits[0].pop() else {
                if visits[1].is_empty() {
                    return Ok(None);
                }
                visits.swap(0, 1);
                self.least_distance += 2;
                continue;
            };
            let index = visit.index as usize;
            if tree.was_expanded(index) {
                continue;
            }
            if visit.cell != self.goal
                && let Err(limit) = meter.tick(1)
            {
                visits[0].push(visit);
                return Err(limit);
            }
            meter.memory.push(reached, visit.index)?;
            tree.settle(index, visit.step);
            if visit.cell == self.goal {
                return Ok(tree.path_to(graph, index));
            }

            let neighbours = graph.layout.neighbours(index);
            let mut onward = graph.moves[index];
            for step in [0, 2, 4, 6] {
                onward &= !(u8::from(tree.was_expanded(neighbours[step])) << step);
            }
            let detours = !steps_towards(visit.cell, self.goal);
            // Going straight on is pushed last, and so is tried first.
            let first_step = usize::from(visit.step) + 1;
            for turn in ones(onward.rotate_right(first_step as u32).into()) {
                let step = (first_step + turn as usize) % 8;
                let next = Visit {
                    index: neighbours[step] as u32,
                    cell: visit.cell + STEPS[step],
                    step: step as u8,
                };
                let stack = &mut visits[usize::from(detours >> step & 1)];
                meter.memory.push(stack, next)?;
            }
        }
    }

    /// The path to the nearest to the goal of the cells that were reached last.
    pub(super) fn closest(&self, graph: &Graph, scratch: &Scratch) -> Option<Path> {
        let distance = |&index: &usize| graph.layout.cell(index).manhattan(self.goal);
        scratch
            .tree
            .path_to(graph, scratch.reached_last().min_by_key(distance)?)
    }

    /// No path is cheaper, as of the moment when it was stopped.
    pub(super) fn lower_bound(&self, graph: &Graph) -> f64 {
        f64::from(self.least_distance as u32) * graph.cheapest_step()
    }
}

/// A bit for each straight step that leads nearer to the goal.
#[inline]
fn steps_towards(cell: Pos, goal: Pos) -> u8 {
    let up = u8::from(goal.row < cell.row);
    let right = u8::from(goal.col > cell.col);
    let down = u8::from(goal.row > cell.row);
    let left = u8::from(goal.col < cell.col);
    up | right << 2 | down << 4 | left << 6
}
