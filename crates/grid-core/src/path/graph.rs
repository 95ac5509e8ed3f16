//! A square map as the arrays that its searches read.

use super::layout::Layout;
use super::steps::{Diagonals, Lengths, OpenGround};
use super::weights::Weights;
use crate::{Pos, Size};

const STRAIGHT_STEPS: u8 = 0b0101_0101;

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
        for row in 0..size.height() as i32 {
            for col in 0..size.width() as i32 {
                let cell = Pos::new(row, col);
                values[layout.index_inside(cell)] = weight(cell);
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

    /// Works out all moves, a row at a time, which the compiler can do many cells at once.
    pub(super) fn set_diagonals(&mut self, diagonals: Diagonals) {
        self.diagonals = diagonals;
        let length = self.layout.padded_width();
        let [mut above, mut here, mut below, mut moves] = [(); 4].map(|()| vec![0; length]);
        self.read_openings(1, &mut here);
        for row in 1..=self.layout.size.height() {
            self.read_openings(row + 1, &mut below);
            find_moves([&above, &here, &below], diagonals, &mut moves);
            let mut col = 0;
            for range in self.layout.padded_row(row) {
                self.moves[range.clone()].copy_from_slice(&moves[col..][..range.len()]);
                col += range.len();
            }
            std::mem::swap(&mut above, &mut here);
            std::mem::swap(&mut here, &mut below);
        }
    }

    /// Writes a 1 for each open cell of a padded row, and a 0 for each solid one.
    fn read_openings(&self, row: usize, openings: &mut [u8]) {
        let mut col = 0;
        for range in self.layout.padded_row(row) {
            let weights = &self.weights.values()[range];
            for (opening, &weight) in openings[col..].iter_mut().zip(weights) {
                *opening = u8::from(weight > 0.0);
            }
            col += weights.len();
        }
    }

    pub(super) fn set(&mut self, index: usize, weight: f32) {
        let was_open = self.weights.is_open(index);
        self.weights.set(index, weight);
        if was_open == self.weights.is_open(index) {
            return;
        }
        for near in self.layout.around(index) {
            self.moves[near] = 0;
            if self.weights.is_open(near) {
                let neighbours = self.layout.neighbours(near);
                let openings = neighbours.map(|next| u8::from(self.weights.is_open(next)));
                self.moves[near] = allowed_moves(openings, self.diagonals);
            }
        }
    }

    #[inline]
    pub(super) fn has_diagonals(&self) -> bool {
        self.diagonals != Diagonals::Never
    }

    /// Whether every step costs the same.
    #[inline]
    pub(super) fn has_equal_steps(&self) -> bool {
        !self.has_diagonals() && self.weights.is_uniform()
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

/// The moves of the middle one of three padded rows of openings.
fn find_moves(rows: [&[u8]; 3], diagonals: Diagonals, moves: &mut [u8]) {
    let count = moves.len() - 2;
    let [above, here, below] = rows.map(|row| &row[..count + 2]);
    for (left, moves) in moves[1..=count].iter_mut().enumerate() {
        let middle = left + 1;
        let right = left + 2;
        let openings = [
            above[middle],
            above[right],
            here[right],
            below[right],
            below[middle],
            below[left],
            here[left],
            above[left],
        ];
        *moves = allowed_moves(openings, diagonals) & here[middle].wrapping_neg();
    }
}

/// The moves from an open cell, given a 1 for each step that leads to another.
#[inline]
fn allowed_moves(openings: [u8; 8], diagonals: Diagonals) -> u8 {
    let mut open = 0;
    for (step, opening) in openings.into_iter().enumerate() {
        open |= opening << step;
    }
    let on_the_left = u8::rotate_left(open, 1);
    let on_the_right = u8::rotate_right(open, 1);
    let has_room = match diagonals {
        Diagonals::Never => 0,
        Diagonals::NoCutting => on_the_left & on_the_right,
        Diagonals::Cutting => on_the_left | on_the_right,
    };
    open & (STRAIGHT_STEPS | has_room)
}
