//! Numbers for small grids. The cells of the board are the digits, the first being the highest:
//!
//! ```text
//! 2 0      as a colouring with 4 values:  2013 in base 4
//! 1 3      as a permutation:              the rank of [2, 0, 1, 3]
//! ```

use super::{Ranking, lehmer};
use crate::{Pos, SmallGrid};

/// The cells that are numbered, and a grid that has the values of all the others.
#[derive(Clone, Debug)]
struct Board<const ROWS: usize, const COLS: usize, const WORDS: usize> {
    cells: Vec<Pos>,
    background: SmallGrid<ROWS, COLS, WORDS>,
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Board<ROWS, COLS, WORDS> {
    /// The cells of `sample` that hold a value below `values`; `None` if no cell could hold that many.
    fn new(sample: SmallGrid<ROWS, COLS, WORDS>, values: usize) -> Option<Self> {
        let most_values = usize::from(SmallGrid::<ROWS, COLS, WORDS>::MAX) + 1;
        let cells = sample
            .iter()
            .filter(|&(_, value)| usize::from(value) < values)
            .map(|(cell, _)| cell);
        (values <= most_values).then(|| Self {
            cells: cells.collect(),
            background: sample,
        })
    }
}

/// Numbers the grids whose cells hold any of a few values, as for colours.
#[derive(Clone, Debug)]
#[doc(alias = "colorings")]
pub struct Colourings<const ROWS: usize, const COLS: usize, const WORDS: usize = 1> {
    board: Board<ROWS, COLS, WORDS>,
    values: u64,
    count: u64,
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Colourings<ROWS, COLS, WORDS> {
    /// For the values below `values`. A cell that holds another in `sample`, such as a wall, never changes.
    ///
    /// `None` if a cell cannot hold that many values, or the grids are too many for a `u64`.
    #[must_use]
    pub fn like(sample: SmallGrid<ROWS, COLS, WORDS>, values: usize) -> Option<Self> {
        let board = Board::new(sample, values)?;
        let values = values as u64;
        let count = values.checked_pow(board.cells.len() as u32)?;
        Some(Self {
            board,
            values,
            count,
        })
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Ranking
    for Colourings<ROWS, COLS, WORDS>
{
    type State = SmallGrid<ROWS, COLS, WORDS>;

    fn count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn rank(&self, grid: &Self::State) -> u64 {
        let mut rank = 0;
        for &cell in &self.board.cells {
            rank = rank * self.values + u64::from(grid.get(cell));
        }
        rank
    }

    #[inline]
    fn unrank(&self, mut rank: u64) -> Self::State {
        let mut grid = self.board.background;
        for &cell in self.board.cells.iter().rev() {
            grid.set(cell, (rank % self.values) as u8);
            rank /= self.values;
        }
        grid
    }
}

/// 21! is above 2^64.
const MOST_TILES: usize = 20;

/// Numbers the grids that hold each of a few values once, without gaps, as for numbered tiles.
#[derive(Clone, Debug)]
pub struct Permutations<const ROWS: usize, const COLS: usize, const WORDS: usize = 1> {
    board: Board<ROWS, COLS, WORDS>,
    count: u64,
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Permutations<ROWS, COLS, WORDS> {
    /// For the values below `values`. A cell that holds another in `sample`, such as a wall, never changes.
    ///
    /// `None` unless `sample` has each of them once, and they are at most 20.
    #[must_use]
    pub fn like(sample: SmallGrid<ROWS, COLS, WORDS>, values: usize) -> Option<Self> {
        let board = Board::new(sample, values)?;
        let count = lehmer::count(values, values as u64)?;
        let has_all = (0..values).all(|value| sample.find(value as u8).is_some());
        (has_all && board.cells.len() == values).then_some(Self { board, count })
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Ranking
    for Permutations<ROWS, COLS, WORDS>
{
    type State = SmallGrid<ROWS, COLS, WORDS>;

    fn count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn rank(&self, grid: &Self::State) -> u64 {
        let cells = &self.board.cells;
        let mut values = [0; MOST_TILES];
        for (value, &cell) in values.iter_mut().zip(cells) {
            *value = grid.get(cell);
        }
        lehmer::rank(&values[..cells.len()], cells.len() as u64)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Self::State {
        let cells = &self.board.cells;
        let mut values = [0; MOST_TILES];
        lehmer::unrank(rank, cells.len() as u64, &mut values[..cells.len()]);
        let mut grid = self.board.background;
        for (&value, &cell) in values.iter().zip(cells) {
            grid.set(cell, value);
        }
        grid
    }
}
