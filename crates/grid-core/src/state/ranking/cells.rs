//! Numbers for sets of cells. The board's own cells are counted from 0, so walls take no room:
//!
//! ```text
//! # 0 #      # o #      as a subset:       2^0 + 2^3 = 9
//! 1 2 3      . . o      as a combination:  (0 choose 1) + (3 choose 2) = 3
//! ```

use super::Ranking;
use crate::{Cells, Grid, Pos};

/// The cells of a board, counted from 0 in reading order.
#[derive(Clone, Debug)]
struct Board {
    cells: Vec<Pos>,
    numbers: Grid<Option<u32>>,
}

impl Board {
    fn new<const WORDS: usize, const COLS: usize>(board: Cells<WORDS, COLS>) -> Self {
        let mut numbers = Grid::new(Cells::<WORDS, COLS>::SIZE, None);
        for (number, cell) in (0..).zip(board.iter()) {
            numbers[cell] = Some(number);
        }
        Self {
            cells: board.iter().collect(),
            numbers,
        }
    }

    #[inline]
    fn number(&self, cell: Pos) -> usize {
        self.numbers[cell].expect("the cell is not on the board") as usize
    }
}

/// Numbers every set of a board's cells, as for lights that are on or off.
#[derive(Clone, Debug)]
pub struct Subsets<const WORDS: usize = 1, const COLS: usize = 8> {
    board: Board,
}

impl<const WORDS: usize, const COLS: usize> Subsets<WORDS, COLS> {
    /// `None` if the board has more than 63 cells.
    #[must_use]
    pub fn of(board: Cells<WORDS, COLS>) -> Option<Self> {
        (board.len() < 64).then(|| Self {
            board: Board::new(board),
        })
    }
}

impl<const WORDS: usize, const COLS: usize> Ranking for Subsets<WORDS, COLS> {
    type State = Cells<WORDS, COLS>;

    fn count(&self) -> u64 {
        1 << self.board.cells.len()
    }

    #[inline]
    fn rank(&self, cells: &Self::State) -> u64 {
        cells.iter().map(|cell| 1 << self.board.number(cell)).sum()
    }

    #[inline]
    fn unrank(&self, mut rank: u64) -> Self::State {
        let mut cells = Cells::EMPTY;
        while rank != 0 {
            cells = cells.with(self.board.cells[rank.trailing_zeros() as usize]);
            rank &= rank - 1;
        }
        cells
    }
}

/// Numbers the sets of exactly so many of a board's cells, without gaps, as for boxes that are all alike.
#[derive(Clone, Debug)]
#[doc(alias = "combinatorial number system", alias = "binomial")]
pub struct Combinations<const WORDS: usize = 1, const COLS: usize = 8> {
    board: Board,
    /// At `[k - 1][n]`, `n` choose `k`, or `u64::MAX` where that is more.
    binomials: Vec<Vec<u64>>,
    count: u64,
}

impl<const WORDS: usize, const COLS: usize> Combinations<WORDS, COLS> {
    /// `None` if the board has fewer than `chosen` cells, or the sets are too many for a `u64`.
    #[must_use]
    pub fn of(board: Cells<WORDS, COLS>, chosen: usize) -> Option<Self> {
        let cell_count = board.len();
        if chosen > cell_count {
            return None;
        }
        // Pascal's triangle, a diagonal at a time.
        let mut binomials = Vec::new();
        let mut previous = vec![1_u64; cell_count + 1];
        for _ in 0..chosen {
            let mut diagonal = vec![0_u64; cell_count + 1];
            for n in 1..=cell_count {
                diagonal[n] = diagonal[n - 1].saturating_add(previous[n - 1]);
            }
            binomials.push(diagonal.clone());
            previous = diagonal;
        }
        let count = previous[cell_count];
        (count < u64::MAX).then(|| Self {
            board: Board::new(board),
            binomials,
            count,
        })
    }
}

impl<const WORDS: usize, const COLS: usize> Ranking for Combinations<WORDS, COLS> {
    type State = Cells<WORDS, COLS>;

    fn count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn rank(&self, cells: &Self::State) -> u64 {
        let terms = cells.iter().zip(&self.binomials);
        terms
            .map(|(cell, binomials)| binomials[self.board.number(cell)])
            .sum()
    }

    #[inline]
    fn unrank(&self, mut rank: u64) -> Self::State {
        let mut cells = Cells::EMPTY;
        for binomials in self.binomials.iter().rev() {
            let number = binomials.partition_point(|&binomial| binomial <= rank) - 1;
            rank -= binomials[number];
            cells = cells.with(self.board.cells[number]);
        }
        cells
    }
}
