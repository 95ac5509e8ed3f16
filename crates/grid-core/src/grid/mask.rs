//! A bit for each square.

use std::fmt::{self, Write};
use std::ops::{BitAnd, BitOr, BitXor, Index, Not, Sub};

use super::rows::flatten;
use super::{Bits, Grid, GridError, off_grid};
use crate::{Connectivity, Pos, Size, Symmetry};

/// A rectangle of open and solid cells, one bit each. `true`, `1` and `#` are solid.
///
/// It parses from any of the forms in [`text`](crate::text), and prints as rows of `.` and `#`.
///
/// ```
/// use grid_core::{Mask, Pos};
///
/// let mask: Mask = "[[0, 1], [0, 0]]".parse()?;
/// assert_eq!(mask.to_string(), ".#\n..");
/// assert!(mask.is_open(Pos::new(1, 1)));
/// assert!(!mask.is_open(Pos::new(1, 2)));
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Mask {
    size: Size,
    /// Rows follow each other with no padding, so a tall, thin mask is as small as a square one.
    bits: Bits,
}

impl Mask {
    /// A mask with every cell open.
    #[must_use]
    pub fn new(size: Size) -> Self {
        Self {
            size,
            bits: Bits::zeros(size.area()),
        }
    }

    /// A mask that is solid where `is_solid` says so, called in reading order.
    pub fn from_fn(size: Size, mut is_solid: impl FnMut(Pos) -> bool) -> Self {
        let mut bits = Bits::default();
        for cell in size.cells() {
            bits.push(is_solid(cell));
        }
        Self { size, bits }
    }

    /// A mask that is solid where a value passes the test. The values are in reading order.
    ///
    /// This is the fast way in for an array of `bool` or of numbers.
    ///
    /// # Errors
    /// If the values are more or fewer than the cells.
    pub fn from_values<T>(
        size: Size,
        values: &[T],
        is_solid: impl FnMut(&T) -> bool,
    ) -> Result<Self, GridError> {
        if values.len() != size.area() {
            return Err(GridError::WrongLength {
                size,
                found: values.len(),
            });
        }
        Ok(Self::from_bits(size, Bits::packed(values, is_solid)))
    }

    /// A mask from rows of 0 (open) and 1 (solid) in any integer type, or of `bool`.
    ///
    /// # Errors
    /// If the rows differ in length or hold another number.
    pub fn from_rows<T: Copy + TryInto<u8>>(rows: &[impl AsRef<[T]>]) -> Result<Self, GridError> {
        let mut bits = Bits::default();
        let size = flatten(rows.iter().map(AsRef::as_ref), |cell, &value| {
            match value.try_into() {
                Ok(0) => bits.push(false),
                Ok(1) => bits.push(true),
                _ => return Err(GridError::NotBinary(cell)),
            }
            Ok(())
        })?;
        Ok(Self { size, bits })
    }

    pub(crate) fn from_bits(size: Size, bits: Bits) -> Self {
        debug_assert_eq!(size.area(), bits.len());
        Self { size, bits }
    }

    pub(crate) fn bits(&self) -> &Bits {
        &self.bits
    }

    /// Its height and width.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the cell is solid, or `None` off the mask.
    #[inline]
    #[must_use]
    pub fn get(&self, cell: Pos) -> Option<bool> {
        Some(self.bits.get(self.size.index(cell)?))
    }

    /// Whether the cell is on the mask and open.
    #[inline]
    #[must_use]
    pub fn is_open(&self, cell: Pos) -> bool {
        self.get(cell) == Some(false)
    }

    /// Whether the cell is on the mask and solid.
    #[inline]
    #[must_use]
    pub fn is_solid(&self, cell: Pos) -> bool {
        self.get(cell) == Some(true)
    }

    /// Makes the cell solid or open.
    ///
    /// # Panics
    /// If the cell is off the mask.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, cell: Pos, solid: bool) {
        let Some(index) = self.size.index(cell) else {
            off_grid(cell, self.size)
        };
        self.bits.set(index, solid);
    }

    /// Makes all these cells solid or open.
    ///
    /// # Panics
    /// If a cell is off the mask.
    #[track_caller]
    pub fn set_all(&mut self, cells: impl IntoIterator<Item = Pos>, solid: bool) {
        for cell in cells {
            self.set(cell, solid);
        }
    }

    /// The rows from the top, each as whether its cells are solid.
    #[must_use]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = bool>> {
        let width = self.size.width();
        (0..self.size.height())
            .map(move |row| (0..width).map(move |col| self.bits.get(row * width + col)))
    }

    /// The columns from the left, each as whether its cells are solid.
    #[must_use]
    pub fn columns(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = bool>> {
        let width = self.size.width();
        (0..width).map(move |col| {
            (0..self.size.height()).map(move |row| self.bits.get(row * width + col))
        })
    }

    /// The number of open cells.
    #[must_use]
    pub fn count_open(&self) -> usize {
        self.size.area() - self.count_solid()
    }

    /// Each cell with whether it is solid, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, bool)> + Clone {
        self.size
            .cells()
            .enumerate()
            .map(|(index, cell)| (cell, self.bits.get(index)))
    }

    /// The open cells, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = Pos> + Clone {
        self.iter()
            .filter_map(|(cell, solid)| (!solid).then_some(cell))
    }

    /// The solid cells, in reading order.
    pub fn solid_cells(&self) -> impl Iterator<Item = Pos> + Clone {
        self.iter()
            .filter_map(|(cell, solid)| solid.then_some(cell))
    }

    /// The number of solid cells.
    #[must_use]
    pub fn count_solid(&self) -> usize {
        self.bits.count_ones()
    }

    /// The cell's neighbours on the mask, with whether each is solid.
    #[doc(alias = "neighbors")]
    pub fn neighbours(
        &self,
        cell: Pos,
        connectivity: Connectivity,
    ) -> impl Iterator<Item = (Pos, bool)> {
        cell.neighbours(connectivity)
            .filter_map(|near| Some((near, self.get(near)?)))
    }

    /// Whether the segment between the centres of two cells touches only open cells, even at their
    /// corners.
    #[must_use]
    #[doc(alias = "line of sight")]
    pub fn sees(&self, from: Pos, to: Pos) -> bool {
        self.is_open(from)
            && self.is_open(to)
            && from.touched_towards(to).all(|cell| self.is_open(cell))
    }

    /// A grid of the same size, with each cell converted.
    pub fn map<T>(&self, mut convert: impl FnMut(bool) -> T) -> Grid<T> {
        let values = (0..self.bits.len()).map(|index| convert(self.bits.get(index)));
        Grid::from_vec(self.size, values.collect())
    }

    /// A turned or flipped copy.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = symmetry.map_size(self.size);
        Self::from_fn(size, |cell| self[symmetry.inverse().map_cell(cell, size)])
    }

    /// Up to 64 cells of a row from `col` on: 1 where the cell's solidity is `solid`, 0 past the edge.
    #[inline]
    pub(crate) fn row_word(&self, row: usize, col: usize, solid: bool) -> u64 {
        let solid_cells = self.bits.word_at(row * self.size.width() + col);
        let cells = if solid { solid_cells } else { !solid_cells };
        let count = (self.size.width() - col).min(64);
        cells & (u64::MAX >> (64 - count))
    }
}

impl<T> Grid<T> {
    /// A mask that is solid where the value passes the test.
    pub fn mask(&self, is_solid: impl FnMut(&T) -> bool) -> Mask {
        Mask::from_bits(self.size(), Bits::packed(self.values(), is_solid))
    }
}

macro_rules! set_operation {
    ($($name:ident $method:ident $doc:literal $combine:expr;)*) => {$(
        #[doc = $doc]
        ///
        /// Panics if the two differ in size.
        impl $name for &Mask {
            type Output = Mask;
            #[track_caller]
            fn $method(self, other: Self) -> Mask {
                assert_eq!(self.size, other.size, "the masks differ in size");
                let mut combined = self.clone();
                combined.bits.combine(&other.bits, $combine);
                combined
            }
        }
    )*};
}

set_operation! {
    BitAnd bitand "Solid where both are." |a, b| a & b;
    BitOr bitor "Solid where either is." |a, b| a | b;
    BitXor bitxor "Solid where just one is." |a, b| a ^ b;
    Sub sub "Solid where only the first is." |a, b| a & !b;
}

/// Solid where it is open.
impl Not for &Mask {
    type Output = Mask;
    fn not(self) -> Mask {
        let mut inverse = self.clone();
        inverse.bits.invert();
        inverse
    }
}

/// Whether the cell is solid. Panics off the mask.
impl Index<Pos> for Mask {
    type Output = bool;
    #[inline]
    #[track_caller]
    fn index(&self, cell: Pos) -> &bool {
        match self.get(cell) {
            Some(true) => &true,
            Some(false) => &false,
            None => off_grid(cell, self.size),
        }
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, solid) in self.iter() {
            if cell.col == 0 && cell.row > 0 {
                f.write_char('\n')?;
            }
            f.write_char(if solid { '#' } else { '.' })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.to_string().replace('\n', "/");
        write!(f, "Mask({} {rows})", self.size)
    }
}
