//! A square map as the arrays that its searches read.

use super::layout::Layout;
use super::steps::{Diagonals, Lengths, OpenGround};
use super::weights::Weights;
use crate::{Pos, Size};

const STRAIGHT_STEPS: u8 = 0b0101_0101;
const DIAGONAL_STEPS: u8 = 0b1010_1010;

/// The cells' weights, and the steps between them. Whatever step is allowed, so is the one back.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub(super) layout: Layout,
    pub(super) weights: Weights,
    /// By index, a bit for each of the steps that can be made.
    pub(super) moves: Vec<u8>,
    pub(super) diagonals: Diagonals,
}

impl Graph {
    /// `weight` gives each cell's stored weight, in reading order.
    pub(super) fn new(
        size: Size,
        diagonals: Diagonals,
        mut weight: impl FnMut(Pos) -> f32,
    ) -> Self {
        let layout = Layout::new(size);
        let mut values = vec![0.0; layout.len()];
        let rows = values.chunks_exact_mut(layout.stride).skip(1);
        for (row, values) in (0..size.height() as i32).zip(rows) {
            for (col, value) in (0..).zip(&mut values[1..=size.width()]) {
                *value = weight(Pos::new(row, col));
            }
        }
        let mut graph = Self {
            layout,
            weights: Weights::new(values),
            moves: vec![0; layout.len()],
            diagonals,
        };
        graph.set_diagonals(diagonals);
        graph
    }

    pub(super) fn set_diagonals(&mut self, diagonals: Diagonals) {
        self.diagonals = diagonals;
        for row in 1..=self.layout.size.height() {
            self.find_moves(row * self.layout.stride + 1, self.layout.size.width());
        }
    }

    pub(super) fn set(&mut self, index: usize, weight: f32) {
        let was_open = self.weights.is_open(index);
        self.weights.set(index, weight);
        if was_open == self.weights.is_open(index) {
            return;
        }
        for near in self.layout.around(index) {
            if near == index || self.weights.is_open(near) {
                self.find_moves(near, 1);
            }
        }
    }

    /// Works out the moves from `count` consecutive cells of a row of the map.
    fn find_moves(&mut self, first: usize, count: usize) {
        let weights = self.weights.values();
        let moves = &mut self.moves[first..][..count];
        moves.fill(0);
        // One pass for each step, which the compiler can do many cells at a time.
        let stride = if self.diagonals == Diagonals::Never {
            2
        } else {
            1
        };
        for step in (0..8).step_by(stride) {
            let neighbours = &weights[self.layout.after(first, step)..];
            for (open, &weight) in moves.iter_mut().zip(neighbours) {
                *open |= u8::from(weight > 0.0) << step;
            }
        }
        let may_cut = if self.diagonals == Diagonals::Cutting {
            DIAGONAL_STEPS
        } else {
            0
        };
        for (open, &weight) in moves.iter_mut().zip(&weights[first..]) {
            let on_the_left = open.rotate_left(1);
            let on_the_right = open.rotate_right(1);
            let both_beside = on_the_left & on_the_right;
            let one_beside = on_the_left | on_the_right;
            let allowed = STRAIGHT_STEPS | both_beside | (one_beside & may_cut);
            *open &= if weight > 0.0 { allowed } else { 0 };
        }
    }

    #[inline]
    pub(super) fn has_diagonals(&self) -> bool {
        self.diagonals != Diagonals::Never
    }

    #[inline]
    pub(super) fn lengths(&self) -> Lengths {
        Lengths::new(self.has_diagonals())
    }

    /// The index of a cell that is on the map and open.
    #[inline]
    pub(super) fn open_index(&self, cell: Pos) -> Option<usize> {
        let index = self.layout.index(cell)?;
        self.weights.is_open(index).then_some(index)
    }

    /// Whether the step with this number can be made from the cell.
    #[inline]
    pub(super) fn allows(&self, index: usize, step: usize) -> bool {
        self.moves[index] >> step & 1 == 1
    }

    /// The cost of the step with this number onto the cell.
    #[inline]
    pub(super) fn cost_onto(&self, index: usize, step: usize) -> f64 {
        self.lengths().cost(step, self.weights.values()[index])
    }

    /// No step costs less.
    #[inline]
    pub(super) fn cheapest_step(&self) -> f64 {
        self.lengths().cost(0, self.weights.lightest())
    }

    /// The map as it would be with every cell open and of the least weight.
    #[inline]
    pub(super) fn open_ground(&self) -> OpenGround {
        OpenGround::new(self.lengths(), self.weights.lightest())
    }
}
