//! What a search knows of each cell: the least cost so far, and the step that gave it.

use std::hint::select_unpredictable;

use wide::{CmpLe, f64x4};

use super::graph::Graph;
use super::polyline::Path;
use super::steps::{Lengths, STEPS};
use crate::grid::ones;
use crate::limits::memory::{prefetch, zeros};
use crate::{Limit, Meter};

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

/// The inverse of [`score`]. It is NaN for [`UNREACHED`].
#[inline]
pub(super) fn cost_of(score: u64) -> f64 {
    f64::from_bits(!score)
}

/// Spreads four bits over the even places of a byte.
const EVERY_OTHER_BIT: [u8; 16] = [
    0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15, 0x40, 0x41, 0x44, 0x45, 0x50, 0x51, 0x54, 0x55,
];

/// A cheaper way to a cell than any known before.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gain {
    pub(super) index: usize,
    pub(super) step: usize,
    pub(super) cost: f64,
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

    /// A tree of no cells, with room for it to [`grow`](Self::grow) to this many.
    pub(super) fn with_room(cells: usize) -> Result<Self, Limit> {
        let mut tree = Self::default();
        let room = tree.scores.try_reserve_exact(cells);
        room.and_then(|()| tree.marks.try_reserve_exact(cells))
            .map_err(|_| Limit::Memory)?;
        Ok(tree)
    }

    /// Adds unreached cells until it has this many, or the meter stops it.
    ///
    /// [`new`](Self::new) may have to clear memory that was used before, which would overrun a slice.
    pub(super) fn grow(&mut self, cells: usize, meter: &mut Meter<'_>) -> Result<(), Limit> {
        const CELLS_AT_ONCE: usize = 1 << 12;
        while self.scores.len() < cells {
            let length = cells.min(self.scores.len() + CELLS_AT_ONCE);
            self.scores.resize(length, UNREACHED);
            self.marks.resize(length, 0);
            meter.tick(0)?;
        }
        Ok(())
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
        cost_of(self.scores[index])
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

    /// Expands a cell once and for all, in a search that keeps no costs.
    #[inline]
    pub(super) fn settle(&mut self, index: usize, step: u8) {
        self.marks[index] = EXPANDED | step;
    }

    /// The path from the root to a cell, at its cost on the map as it is; `None` if a step is gone.
    pub(super) fn path_to(&self, graph: &Graph, mut index: usize) -> Option<Path> {
        let mut cell = graph.layout.cell(index);
        let mut backwards = Path::at(cell);
        let mut cost = 0.0;
        let mut later_step = None;
        while let Some(step) = self.step(index) {
            if !graph.allows(index, (step + 4) % 8) {
                return None;
            }
            if later_step.replace(step) != Some(step) {
                backwards.extend(cell);
            }
            cost += graph.cost_onto(index, step);
            cell -= STEPS[step];
            index = graph.layout.index_inside(cell);
        }
        backwards.extend(cell);
        Some(backwards.reversed().costing(cost / graph.lengths().scale()))
    }

    /// Starts to load what expanding the cell will read.
    #[inline]
    pub(super) fn prefetch(&self, graph: &Graph, index: usize) {
        let scores = &self.scores[..];
        let weights = &graph.weights.values()[..scores.len()];
        for near in graph.layout.column_around(index) {
            prefetch(&scores[near]);
            prefetch(&weights[near]);
        }
        prefetch(&self.marks[index]);
        prefetch(&graph.moves[index]);
    }

    /// Offers each neighbour the way through this cell, and reports those that gain by it.
    ///
    /// A step costs the weight of the cell that it enters or, in a search that runs `BACKWARDS`
    /// from the goals, of the one that it leaves.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[expect(clippy::needless_bitwise_bool, reason = "it avoids branches")]
    #[inline(always)]
    pub(super) fn expand<const DIAGONALS: bool, const BACKWARDS: bool>(
        &mut self,
        graph: &Graph,
        index: usize,
        mut on_gain: impl FnMut(Gain) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let neighbours = graph.layout.neighbours(index);
        let scores = &mut self.scores[..];
        let marks = &mut self.marks[..scores.len()];
        let weights = &graph.weights.values()[..scores.len()];
        let moves = graph.moves[..scores.len()][index];
        let cost = cost_of(scores[index]);
        let came_by = usize::from(marks[index] & STEP) % 8;
        marks[index] = marks[index] & STEP | EXPANDED;

        // Branches on which steps gain would be mispredicted, so four are tried at once.
        let mut offers = [[0.0; 4]; 2];
        let mut winners = 0;
        for first in 0..=usize::from(DIAGONALS) {
            let cells = [0, 2, 4, 6].map(|step| neighbours[first + step]);
            let weights = cells.map(|next| weights[if BACKWARDS { index } else { next }]);
            let steps = weights.map(|weight| Lengths::new(DIAGONALS).cost(first, weight));
            let four_offers = f64x4::from(steps) + cost;
            // The cost of an unreached cell is NaN, which is at most no offer.
            let known = f64x4::from(cells.map(|next| cost_of(scores[next])));
            let losers = known.cmp_le(four_offers).move_mask() as usize % 16;
            winners |= EVERY_OTHER_BIT[15 - losers] << first;
            offers[first] = four_offers.to_array();
        }

        // Going straight on wins a tie, which makes for few bends. But if the step vanished in the
        // sum, the cell ahead might be this one's own ancestor.
        let ahead = neighbours[came_by];
        let offer = offers[came_by % 2][came_by / 2];
        let wins_a_tie =
            (scores[ahead] == score(offer)) & (offer > cost) & (moves >> came_by & 1 == 1);
        let straight_on = marks[ahead] & !STEP | came_by as u8;
        marks[ahead] = select_unpredictable(wins_a_tie, straight_on, marks[ahead]);

        // Going straight on is reported last, so that a bucket gives it back first.
        let first_step = came_by + 1;
        for turn in ones((winners & moves).rotate_right(first_step as u32).into()) {
            let step = (first_step + turn as usize) % 8;
            let next = neighbours[step];
            let offer = offers[step % 2][step / 2];
            let expanded = marks[next] & EXPANDED;
            scores[next] = score(offer);
            marks[next] = expanded | PENDING | step as u8;
            on_gain(Gain {
                index: next,
                step,
                cost: offer,
                was_expanded: expanded != 0,
            })?;
        }
        Ok(())
    }
}
