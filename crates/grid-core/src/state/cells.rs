//! A set of cells in a few words, row after row. With `COLS` = 4:
//!
//! ```text
//! bits   0  1  2  3      a step down is a shift by 4, and a step right a shift by 1,
//!        4  5  6  7      once the last column is cleared so that it does not run on
//!        8  9 10 11      into the next row
//! ```
//!
//! Bits that a shift pushes out of one word are carried into the next.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use crate::{Direction, Offset, Pos, Size, Symmetry};

/// A small `Copy` set of cells, for use in states: a bitboard of `WORDS` words, with `COLS` cells to a row.
///
/// The default holds 8×8 cells in one word. For other boards, [`cells!`](crate::cells) and
/// [`least_size!`](crate::least_size) count the words. Every operation takes a few instructions a
/// word, and none allocates. `|`, `&`, `-` and `^` are those of sets.
///
/// ```
/// use grid_core::{Cells, Direction, Mask, Pos};
///
/// let floor: Cells = "..#.\n..#.".parse::<Mask>()?.open_cells().collect();
/// let room = Cells::from(Pos::ORIGIN).flood(floor);
/// assert_eq!(room.len(), 4);
/// assert_eq!((room.shifted(Direction::Right) - floor).first(), Some(Pos::new(0, 2)));
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[doc(alias = "bitboard", alias = "bitset")]
#[must_use]
pub struct Cells<const WORDS: usize = 1, const COLS: usize = 8>(pub(super) [u64; WORDS]);

impl<const WORDS: usize, const COLS: usize> Cells<WORDS, COLS> {
    /// The rectangle, from the origin, whose cells it can hold.
    pub const SIZE: Size = Size::new(64 * WORDS / COLS, COLS);
    /// No cell.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// At index `n`, the cells of the first `n` columns.
    const COLUMNS: &[[u64; WORDS]; 65] = &{
        assert!(
            WORDS > 0 && COLS > 0 && COLS <= 64,
            "a row has from 1 to 64 cells"
        );
        let mut masks = [[0; WORDS]; 65];
        let mut col = 0;
        while col < COLS {
            masks[col + 1] = masks[col];
            let mut bit = col;
            while bit < Self::SIZE.area() {
                masks[col + 1][bit / 64] |= 1 << (bit % 64);
                bit += COLS;
            }
            col += 1;
        }
        masks
    };

    #[expect(
        clippy::inline_always,
        reason = "`array::from_fn` stays a call beyond a few words"
    )]
    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; WORDS];
        for (index, bits) in words.iter_mut().enumerate() {
            *bits = word(index);
        }
        Self(words)
    }

    /// Whether it can hold every cell of a board of this size.
    #[must_use]
    pub const fn fits(size: Size) -> bool {
        size.height() <= Self::SIZE.height() && size.width() <= COLS
    }

    /// Whether the cell is in the set.
    #[inline]
    #[must_use]
    pub fn contains(self, cell: Pos) -> bool {
        Self::SIZE
            .index(cell)
            .is_some_and(|bit| self.0[bit / 64] >> (bit % 64) & 1 == 1)
    }

    /// The set with this cell.
    ///
    /// # Panics
    /// If the cell is outside [`SIZE`](Cells::SIZE).
    #[inline]
    #[track_caller]
    pub fn with(self, cell: Pos) -> Self {
        self | Self::from(cell)
    }

    /// The set without this cell.
    #[inline]
    pub fn without(self, cell: Pos) -> Self {
        if Self::SIZE.contains(cell) {
            self - Self::from(cell)
        } else {
            self
        }
    }

    /// The set without the cell `from`, and with the cell `to`.
    ///
    /// # Panics
    /// If a cell is outside [`SIZE`](Cells::SIZE).
    #[inline]
    #[track_caller]
    pub fn moved(self, from: Pos, to: Pos) -> Self {
        (self - Self::from(from)).with(to)
    }

    /// The number of cells.
    #[inline]
    #[must_use]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no cell.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The first cell in reading order.
    #[inline]
    #[must_use]
    pub fn first(self) -> Option<Pos> {
        self.iter().next()
    }

    /// The cells, in reading order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Pos> + Clone {
        let mut word = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                bits = *self.0.get(word + 1)?;
                word += 1;
            }
            let bit = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Pos::new((bit / COLS) as i32, (bit % COLS) as i32))
        })
    }

    /// Every cell moved by this step. Those that leave [`SIZE`](Cells::SIZE) are dropped.
    #[expect(
        clippy::inline_always,
        reason = "a constant step then leaves a shift or two a word"
    )]
    #[inline(always)]
    pub fn shifted(self, step: impl Into<Offset>) -> Self {
        let Offset { rows, cols } = step.into();
        let sideways = (cols.unsigned_abs() as usize).min(COLS);
        let staying = if cols >= 0 {
            self & Self(Self::COLUMNS[COLS - sideways])
        } else {
            self - Self(Self::COLUMNS[sideways])
        };
        let shift = i64::from(rows) * COLS as i64 + i64::from(cols);
        let whole_words = shift.div_euclid(64);
        let bits = shift.rem_euclid(64);
        let moved = |index: usize| {
            let source = index as i64 - whole_words;
            // In two steps, since a shift by 64 would overflow.
            let carried = staying.word(source - 1) >> 1 >> (63 - bits);
            (staying.word(source) << bits) | carried
        };
        Self::from_words(moved) & Self(Self::COLUMNS[COLS])
    }

    /// A word by its index; 0 beyond either end.
    #[inline]
    fn word(&self, index: i64) -> u64 {
        let word = usize::try_from(index)
            .ok()
            .and_then(|index| self.0.get(index));
        word.copied().unwrap_or(0)
    }

    /// With a whole board of this size turned or mirrored. [`Symmetries`](crate::Symmetries) is quicker in a search.
    ///
    /// # Panics
    /// If a cell lands outside [`SIZE`](Cells::SIZE).
    pub fn transformed(self, symmetry: Symmetry, board: Size) -> Self {
        self.iter()
            .map(|cell| symmetry.map_cell(cell, board))
            .collect()
    }

    /// The cells and their edge neighbours.
    #[expect(clippy::inline_always, reason = "it is the inner loop of a flood fill")]
    #[inline(always)]
    pub fn spread(self) -> Self {
        let across = self.shifted(Direction::Left) | self.shifted(Direction::Right);
        self | across | self.shifted(Direction::Up) | self.shifted(Direction::Down)
    }

    /// The cells of `within` that edge neighbours in `within` join to this set: a flood fill.
    #[inline]
    pub fn flood(self, within: Self) -> Self {
        let mut reached = self & within;
        loop {
            let further = reached.spread() & within;
            if (further - reached).is_empty() {
                return reached;
            }
            reached = further;
        }
    }
}

macro_rules! set_operation {
    ($($name:ident $method:ident $assign:ident $assigns:ident $combine:expr;)*) => {$(
        impl<const WORDS: usize, const COLS: usize> $name for Cells<WORDS, COLS> {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine: fn(u64, u64) -> u64 = $combine;
                Self::from_words(|word| combine(self.0[word], other.0[word]))
            }
        }

        impl<const WORDS: usize, const COLS: usize> $assign for Cells<WORDS, COLS> {
            #[inline]
            fn $assigns(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

set_operation! {
    BitAnd bitand BitAndAssign bitand_assign |a, b| a & b;
    BitOr bitor BitOrAssign bitor_assign |a, b| a | b;
    BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b;
    Sub sub SubAssign sub_assign |a, b| a & !b;
}

/// Panics if the cell is outside [`SIZE`](Cells::SIZE).
impl<const WORDS: usize, const COLS: usize> From<Pos> for Cells<WORDS, COLS> {
    #[inline]
    #[track_caller]
    fn from(cell: Pos) -> Self {
        let Some(bit) = Self::SIZE.index(cell) else {
            crate::grid::off_grid(cell, Self::SIZE)
        };
        Self::from_words(|word| u64::from(word == bit / 64) << (bit % 64))
    }
}

/// Panics if a cell is outside [`SIZE`](Cells::SIZE).
impl<const WORDS: usize, const COLS: usize> FromIterator<Pos> for Cells<WORDS, COLS> {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const WORDS: usize, const COLS: usize> Default for Cells<WORDS, COLS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Word by word, which is quicker than an array's length and bytes.
impl<const WORDS: usize, const COLS: usize> Hash for Cells<WORDS, COLS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &word in &self.0 {
            hasher.write_u64(word);
        }
    }
}

impl<const WORDS: usize, const COLS: usize> fmt::Debug for Cells<WORDS, COLS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
