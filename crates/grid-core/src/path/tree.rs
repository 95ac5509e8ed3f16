//! What a search knows of each cell: the least cost so far, and the step that gave it.

use super::graph::Graph;
use super::layout::Layout;
use super::steps::Lengths;
use crate::Limit;
use crate::grid::ones;
use crate::limits::memory::{prefetch, zeros};

/// The step that leads to a cell where the search began.
pub(super) const NO_STEP: u8 = 8;

// The bits of a mark.
const STEP: u8 = 0b1111;
/// The cell's cost has fallen since it was last expanded.
const PENDING: u8 = 1 << 4;
const EXPANDED: u8 = 1 << 5;

/// The score of a cell that has not been reached.
pub(super) const UNREACHED: u64 = 0;

/// A cost as a whole number that is higher for a lower cost, and never [`UNREACHED`].
///
/// So a new table is all zeros, and the system provides only the pages that a search touches.
#[inline]
pub(super) fn score(cost: f64) -> u64 {
    !cost.to_bits()
}

/// A cheaper way to a cell than any known before.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gain {
    pub(super) index: usize,
    pub(super) step: usize,
    pub(super) cost: f64,
    pub(super) is_new: bool,
    pub(super) was_expanded: bool,
}

/// A tree of cheapest known paths, by index.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    pub(super) scores: Vec<u64>,
    /// Of a reached cell: its step, and whether it is pending and was expanded.
    pub(super) marks: Vec<u8>,
}

impl Tree {
    pub(super) const BYTES_PER_CELL: usize = size_of::<u64>() + size_of::<u8>();

    pub(super) fn new(cells: usize) -> Result<Self, Limit> {
        Ok(Self {
            scores: zeros(cells)?,
            marks: zeros(cells)?,
        })
    }

    #[inline]
    pub(super) fn is_reached(&self, index: usize) -> bool {
        self.scores
            .get(index)
            .is_some_and(|&score| score != UNREACHED)
    }

    /// The cost of a reached cell.
    #[inline]
    pub(super) fn cost(&self, index: usize) -> f64 {
        f64::from_bits(!self.scores[index])
    }

    /// The number of the step by which the search came to a reached cell; `None` at a root.
    #[inline]
    pub(super) fn step(&self, index: usize) -> Option<usize> {
        let step = self.marks[index] & STEP;
        (step < NO_STEP).then_some(step.into())
    }

    #[inline]
    pub(super) fn is_pending(&self, index: usize) -> bool {
        self.marks[index] & PENDING != 0
    }

    #[inline]
    pub(super) fn was_expanded(&self, index: usize) -> bool {
        self.marks[index] & EXPANDED != 0
    }

    /// Gives a cell a cost and no step, and leaves it pending.
    #[inline]
    pub(super) fn reach(&mut self, index: usize, cost: f64) {
        self.scores[index] = score(cost);
        self.marks[index] = self.marks[index] & EXPANDED | PENDING | NO_STEP;
    }

    #[inline]
    pub(super) fn reopen(&mut self, index: usize) {
        self.marks[index] |= PENDING;
    }

    #[inline]
    pub(super) fn close(&mut self, index: usize) {
        self.marks[index] = self.marks[index] & STEP | EXPANDED;
    }

    #[inline]
    pub(super) fn forget(&mut self, index: usize) {
        self.scores[index] = UNREACHED;
        self.marks[index] = 0;
    }

    /// The cell, its parent, and so on to a root, or to a cell that was forgotten.
    pub(super) fn ancestors(&self, layout: Layout, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), move |&index| {
            let step = self.step(index).filter(|_| self.is_reached(index))?;
            Some(layout.before(index, step))
        })
    }

    /// Starts to load what expanding the cell will read.
    #[inline]
    pub(super) fn prefetch(&self, graph: &Graph, index: usize) {
        let stride = graph.layout.stride;
        for near in [index - stride, index, index + stride] {
            prefetch(&self.scores[near]);
            prefetch(&self.marks[near]);
        }
        prefetch(&graph.weights.values()[index]);
        prefetch(&graph.moves[index]);
    }

    /// Offers each neighbour the way through this cell, and reports those that gain by it.
    ///
    /// A step costs the weight of the cell that it enters or, in a search that runs `BACKWARDS`
    /// from the goals, of the one that it leaves.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(super) fn expand<const DIAGONALS: bool, const BACKWARDS: bool>(
        &mut self,
        graph: &Graph,
        index: usize,
        mut on_gain: impl FnMut(Gain) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        self.close(index);
        let cost = self.cost(index);
        let came_by = usize::from(self.marks[index] & STEP);
        let layout = graph.layout;
        let scores = &mut self.scores[..];
        let marks = &mut self.marks[..scores.len()];
        let weights = &graph.weights.values()[..scores.len()];
        let lengths = Lengths::new(DIAGONALS);

        // The steps that gain are found without a branch, since it would be mispredicted.
        // Going straight on also wins a tie, which makes for few bends.
        let mut offers = [0.0; 8];
        let mut neighbours = [0; 8];
        let mut winners = 0_u8;
        for step in 0..8 {
            if DIAGONALS || step % 2 == 0 {
                let next = layout.after(index, step);
                let weight = weights[if BACKWARDS { index } else { next }];
                neighbours[step] = next;
                offers[step] = cost + lengths.cost(step, weight);
                let wins = score(offers[step]) + u64::from(step == came_by) > scores[next];
                winners |= u8::from(wins) << step;
            }
        }

        // Going straight on is reported last, so that a bucket gives it back first.
        let first_step = came_by + 1;
        let turns = (winners & graph.moves[index]).rotate_right(first_step as u32);
        for turn in ones(turns.into()) {
            let step = (first_step + turn as usize) % 8;
            let next = neighbours[step];
            let offer = offers[step];
            let known = std::mem::replace(&mut scores[next], score(offer));
            if known != score(offer) {
                let expanded = marks[next] & EXPANDED;
                marks[next] = expanded | PENDING | step as u8;
                let gain = Gain {
                    index: next,
                    step,
                    cost: offer,
                    is_new: known == UNREACHED,
                    was_expanded: expanded != 0,
                };
                on_gain(gain)?;
            } else if offer > cost {
                // If the step vanished in the sum, `next` might be this cell's own ancestor.
                marks[next] = marks[next] & !STEP | step as u8;
            }
        }
        Ok(())
    }
}
