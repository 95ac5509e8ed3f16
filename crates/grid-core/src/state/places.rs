//! Where a few pieces stand. Each piece has a field that holds its cell's number in reading order, from 1, or else 0:
//!
//! ```text
//! . 2 .       1 2 3       piece   3  2  1  0
//! . . 0       4 5 6       field   0  2  0  6      pieces 1 and 3 are not on the board
//! ```

use std::fmt;
use std::ops::Range;

use super::fields::{Fields, Layout};
use crate::grid::off_grid;
use crate::{Pos, Size, Symmetry};

/// Where a few numbered pieces stand on a board of up to `ROWS` by `COLS` cells: a small `Copy` value for states.
///
/// Name the type with [`places!`](crate::places), which counts the words. A piece takes a byte or less on a board of
/// up to 255 cells. Pieces are numbered from 0, and any of them may be off the board.
///
/// ```
/// use grid_core::{Direction, Pos, places};
///
/// type Robots = places!(rows: 16, cols: 16, pieces: 4);
///
/// let robots: Robots = [Pos::new(0, 0), Pos::new(7, 7)].into_iter().collect();
/// let after = robots.moved(1, robots.get(1) + Direction::Up);
/// assert_eq!(after.piece_at(Pos::new(6, 7)), Some(1));
/// assert_eq!(after.keep([0]), robots.without(1));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "pieces", alias = "positions", alias = "piece list")]
#[must_use]
pub struct Places<const ROWS: usize, const COLS: usize, const WORDS: usize = 1>(
    pub(super) Fields<WORDS>,
);

/// The field of a piece that is not on the board.
const ABSENT: u64 = 0;

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Places<ROWS, COLS, WORDS> {
    /// The rectangle, from the origin, on which pieces can stand.
    pub const SIZE: Size = Size::new(ROWS, COLS);
    /// The most pieces.
    pub const CAPACITY: usize = WORDS * Self::LAYOUT.per_word;
    /// No piece on the board.
    pub const EMPTY: Self = Self(Fields::ZEROS);

    pub(super) const LAYOUT: Layout = Layout::up_to(Self::SIZE.area());

    /// Whether it can hold this many pieces on a board of this size.
    #[must_use]
    pub const fn fits(size: Size, pieces: usize) -> bool {
        size.height() <= ROWS && size.width() <= COLS && pieces <= Self::CAPACITY
    }

    /// The `WORDS` that this many pieces need, for [`places!`](crate::places).
    #[doc(hidden)]
    #[must_use]
    pub const fn words_for(pieces: usize) -> usize {
        Self::LAYOUT.words_for(pieces)
    }

    /// The field of a piece that stands on this cell.
    #[inline]
    #[track_caller]
    pub(super) fn field_of(cell: Pos) -> u64 {
        match Self::SIZE.index(cell) {
            Some(index) => index as u64 + 1,
            None => off_grid(cell, Self::SIZE),
        }
    }

    #[inline]
    fn cell_of(field: u64) -> Option<Pos> {
        let index = field.checked_sub(1)? as u32;
        let row = index / COLS as u32;
        let col = index % COLS as u32;
        Some(Pos::new(row as i32, col as i32))
    }

    /// The cell of a piece.
    ///
    /// # Panics
    /// If the piece is not on the board.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn get(self, piece: usize) -> Pos {
        self.try_get(piece).expect("the piece is not on the board")
    }

    /// The cell of a piece, or `None` if it is not on the board.
    #[inline]
    #[must_use]
    pub fn try_get(self, piece: usize) -> Option<Pos> {
        if piece < Self::CAPACITY {
            Self::cell_of(self.0.get(Self::LAYOUT, piece))
        } else {
            None
        }
    }

    /// The first piece that stands on this cell.
    #[inline]
    #[must_use]
    pub fn piece_at(self, cell: Pos) -> Option<usize> {
        let index = Self::SIZE.index(cell)?;
        self.0.find(Self::LAYOUT, index as u64 + 1)
    }

    /// The pieces that are on the board, in order, each with its cell.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (usize, Pos)> + Clone {
        let pieces = 0..self.0.used(Self::LAYOUT);
        pieces.filter_map(move |piece| Some((piece, self.try_get(piece)?)))
    }

    /// With this piece on this cell, wherever it was before.
    ///
    /// # Panics
    /// If the cell is outside [`SIZE`](Places::SIZE), or the piece is not below [`CAPACITY`](Places::CAPACITY).
    #[inline]
    #[track_caller]
    pub fn moved(mut self, piece: usize, to: Pos) -> Self {
        assert!(piece < Self::CAPACITY, "there is no room for the piece");
        self.0.set(Self::LAYOUT, piece, Self::field_of(to));
        self
    }

    /// With whatever stands on one cell moved to the other, both ways. Either may be empty.
    ///
    /// # Panics
    /// If a cell is outside [`SIZE`](Places::SIZE).
    #[expect(
        clippy::inline_always,
        reason = "a state of several words would pass through memory"
    )]
    #[inline(always)]
    #[track_caller]
    pub fn swapped(mut self, a: Pos, b: Pos) -> Self {
        self.0
            .exchange(Self::LAYOUT, Self::field_of(a), Self::field_of(b));
        self
    }

    /// With this piece off the board. The others keep their numbers.
    #[inline]
    pub fn without(mut self, piece: usize) -> Self {
        if piece < Self::CAPACITY {
            self.0.set(Self::LAYOUT, piece, ABSENT);
        }
        self
    }

    /// With only these pieces on the board, as in a pattern database. They keep their numbers.
    pub fn keep(self, pieces: impl IntoIterator<Item = usize>) -> Self {
        let mut kept = Self::EMPTY;
        for piece in pieces {
            if let Some(cell) = self.try_get(piece) {
                kept = kept.moved(piece, cell);
            }
        }
        kept
    }

    /// With these pieces renumbered among themselves in reading order, those off the board first.
    ///
    /// It is the [canonical](crate::StateSpace::canonical) form where they are interchangeable.
    ///
    /// # Panics
    /// If a piece is not below [`CAPACITY`](Places::CAPACITY).
    #[inline]
    #[track_caller]
    pub fn sorted(mut self, pieces: Range<usize>) -> Self {
        assert!(pieces.end <= Self::CAPACITY, "there is no such piece");
        // An insertion sort, since one move leaves at most one piece out of order.
        for last in pieces.start + 1..pieces.end {
            let field = self.0.get(Self::LAYOUT, last);
            for earlier in (pieces.start..last).rev() {
                let other = self.0.get(Self::LAYOUT, earlier);
                if other <= field {
                    break;
                }
                self.0.toggle(Self::LAYOUT, earlier, field ^ other);
                self.0.toggle(Self::LAYOUT, earlier + 1, field ^ other);
            }
        }
        self
    }

    /// With a whole board of this size turned or mirrored. [`Symmetries`](crate::Symmetries) is quicker in a search.
    ///
    /// # Panics
    /// If a piece lands outside [`SIZE`](Places::SIZE).
    pub fn transformed(self, symmetry: Symmetry, board: Size) -> Self {
        let mut image = self;
        for (piece, cell) in self.iter() {
            image = image.moved(piece, symmetry.map_cell(cell, board));
        }
        image
    }
}

/// The cells of the pieces 0, 1, 2 and so on. It panics as [`moved`](Places::moved) does.
impl<const ROWS: usize, const COLS: usize, const WORDS: usize> FromIterator<Pos>
    for Places<ROWS, COLS, WORDS>
{
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut places = Self::EMPTY;
        for (piece, cell) in cells.into_iter().enumerate() {
            places = places.moved(piece, cell);
        }
        places
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> Default
    for Places<ROWS, COLS, WORDS>
{
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> fmt::Debug
    for Places<ROWS, COLS, WORDS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
