//! A small value for each cell. The cells have a field each, in reading order:
//!
//! ```text
//! 1 2 3       cell    5  4  3  2  1  0
//! 4 0 5       field   5  0  4  3  2  1
//! ```
//!
//! To swap two cells, each is changed by the bits in which their values differ.

use std::fmt;

use super::fields::{Fields, Layout};
use crate::grid::off_grid;
use crate::{Grid, Pos, Size, Symmetry};

/// A small number for each of `ROWS` by `COLS` cells: a `Copy` grid for states.
///
/// Name the type with [`small_grid!`](crate::small_grid), which counts the words.
///
/// ```
/// use grid_core::{Direction, Pos, small_grid};
///
/// type Tray = small_grid!(rows: 2, cols: 3, values: 6);
///
/// let tray = Tray::from([[1, 2, 3], [4, 0, 5]]);
/// let blank = tray.find(0).unwrap();
/// let after = tray.swapped(blank, blank + Direction::Right);
/// assert_eq!(after.get(Pos::new(1, 1)), 5);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "packed", alias = "nibbles", alias = "mailbox")]
#[must_use]
pub struct SmallGrid<const ROWS: usize, const COLS: usize, const WORDS: usize = 1>(
    pub(super) Fields<WORDS>,
);

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> SmallGrid<ROWS, COLS, WORDS> {
    /// Its height and width.
    pub const SIZE: Size = Size::new(ROWS, COLS);
    /// The largest value that a cell can hold.
    pub const MAX: u8 = Self::LAYOUT.max as u8;
    /// A 0 in every cell.
    pub const ZEROS: Self = Self(Fields::ZEROS);

    /// The widest fields that fit, up to a byte.
    pub(super) const LAYOUT: Layout = {
        let per_word = Self::SIZE.area().div_ceil(WORDS);
        assert!(per_word <= 64, "the words hold less than a bit a cell");
        Layout::new(if per_word <= 8 { 8 } else { 64 / per_word })
    };

    /// Whether [`from_grid`](SmallGrid::from_grid) can take a board of this size whose cells are below `values`.
    #[must_use]
    pub const fn fits(size: Size, values: usize) -> bool {
        if size.height() == ROWS && size.width() == COLS {
            values <= Self::MAX as usize + 1
        } else {
            size.height() <= ROWS && size.width() <= COLS && values <= Self::MAX as usize
        }
    }

    /// The `WORDS` that cells below `values` need, for [`small_grid!`](crate::small_grid).
    #[doc(hidden)]
    #[must_use]
    pub const fn words_for(values: usize) -> usize {
        assert!(values >= 1 && values <= 256, "a cell has 1 to 256 values");
        Layout::up_to(values - 1).words_for(ROWS * COLS)
    }

    /// The grid with `value(cell)` in each cell.
    ///
    /// # Panics
    /// If a value is above [`MAX`](SmallGrid::MAX).
    #[track_caller]
    pub fn from_fn(mut value: impl FnMut(Pos) -> u8) -> Self {
        let mut grid = Self::ZEROS;
        for cell in Self::SIZE.cells() {
            grid.set(cell, value(cell));
        }
        grid
    }

    /// A copy of a board. Where the board is smaller, the cells beyond it hold [`MAX`](SmallGrid::MAX), so that
    /// [`find`](SmallGrid::find) does not take them for the board's own. `None` unless it [`fits`](SmallGrid::fits).
    #[must_use]
    pub fn from_grid(board: &Grid<u8>) -> Option<Self> {
        let largest = board.values().iter().copied().max().unwrap_or(0);
        let value = |cell| board.get(cell).copied().unwrap_or(Self::MAX);
        Self::fits(board.size(), usize::from(largest) + 1).then(|| Self::from_fn(value))
    }

    #[inline]
    #[track_caller]
    fn field_of(cell: Pos) -> usize {
        match Self::SIZE.index(cell) {
            Some(index) => index,
            None => off_grid(cell, Self::SIZE),
        }
    }

    /// The value of a cell.
    ///
    /// # Panics
    /// If the cell is off the grid.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn get(self, cell: Pos) -> u8 {
        self.0.get(Self::LAYOUT, Self::field_of(cell)) as u8
    }

    /// The value of a cell, or `None` off the grid.
    #[inline]
    #[must_use]
    pub fn try_get(self, cell: Pos) -> Option<u8> {
        Self::SIZE.contains(cell).then(|| self.get(cell))
    }

    /// The first cell, in reading order, that holds this value.
    #[inline]
    #[must_use]
    pub fn find(self, value: u8) -> Option<Pos> {
        if value > Self::MAX {
            return None;
        }
        let field = self.0.find(Self::LAYOUT, value.into())?;
        (field < Self::SIZE.area()).then(|| Self::SIZE.cell(field))
    }

    /// The cells in reading order, each with its value.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (Pos, u8)> + Clone {
        (0..Self::SIZE.area()).map(move |field| {
            let value = self.0.get(Self::LAYOUT, field);
            (Self::SIZE.cell(field), value as u8)
        })
    }

    /// Changes the value of a cell.
    ///
    /// # Panics
    /// If the cell is off the grid, or the value is above [`MAX`](SmallGrid::MAX).
    #[inline]
    #[track_caller]
    pub fn set(&mut self, cell: Pos, value: u8) {
        assert!(value <= Self::MAX, "the value is too large for the grid");
        self.0.set(Self::LAYOUT, Self::field_of(cell), value.into());
    }

    /// With the values of two cells exchanged.
    ///
    /// # Panics
    /// If a cell is off the grid.
    #[inline]
    #[track_caller]
    #[doc(alias = "swap")]
    pub fn swapped(mut self, a: Pos, b: Pos) -> Self {
        let difference = u64::from(self.get(a) ^ self.get(b));
        self.0.toggle(Self::LAYOUT, Self::field_of(a), difference);
        self.0.toggle(Self::LAYOUT, Self::field_of(b), difference);
        self
    }

    /// With a whole board of this size turned or mirrored; cells beyond the board stay as they are.
    /// [`Symmetries`](crate::Symmetries) is quicker in a search.
    ///
    /// # Panics
    /// If the board or its image is not on the grid.
    pub fn transformed(self, symmetry: Symmetry, board: Size) -> Self {
        let mut image = self;
        for cell in board.cells() {
            image.set(symmetry.map_cell(cell, board), self.get(cell));
        }
        image
    }
}

/// From its rows. It panics if a value is above [`MAX`](SmallGrid::MAX).
impl<const ROWS: usize, const COLS: usize, const WORDS: usize> From<[[u8; COLS]; ROWS]>
    for SmallGrid<ROWS, COLS, WORDS>
{
    #[track_caller]
    fn from(rows: [[u8; COLS]; ROWS]) -> Self {
        Self::from_fn(|cell| rows[cell.row as usize][cell.col as usize])
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Default
    for SmallGrid<ROWS, COLS, WORDS>
{
    fn default() -> Self {
        Self::ZEROS
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> fmt::Debug
    for SmallGrid<ROWS, COLS, WORDS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = Grid::from_fn(Self::SIZE, |cell| self.get(cell));
        f.debug_list().entries(grid.rows()).finish()
    }
}
