//! A value for each cell of any tessellation.

use std::fmt;
use std::ops::{Index, IndexMut};

use itertools::Itertools;

use super::{Bits, Grid, GridError, Mask};
use crate::{Numbering, Pos, Pos3, Size3, Tessellation};

/// A value for each cell of a [`Tessellation`] whose address lies in a box.
///
/// The values are one array in reading order. A board of `bool` is solid where it is `true`, like a
/// [`Mask`], so a board of another shape is a box with some cells solid.
///
/// ```
/// use grid_core::{Board, HexDirection, Hexagons, Pos};
///
/// let board = Board::from_grid(Hexagons::OddRows, "abc\ndef".parse::<grid_core::Grid<char>>()?);
/// let cell = board.cell_at(Pos::new(0, 1)).unwrap();
/// assert_eq!(board[cell + HexDirection::DownLeft], 'd');
/// assert_eq!(board.to_string(), "a b c\n d e f");
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "volume", alias = "hex map")]
pub struct Board<G, T> {
    numbering: Numbering<G>,
    values: Vec<T>,
}

impl<G: Tessellation, T> Board<G, T> {
    /// A board with the same value in every cell. The size is a [`Size`](crate::Size) or a [`Size3`].
    ///
    /// # Panics
    /// Like every constructor, if the grid is flat and the size has several layers.
    #[track_caller]
    pub fn new(tessellation: G, size: impl Into<Size3>, value: T) -> Self
    where
        T: Clone,
    {
        let numbering = Numbering::new(tessellation, size);
        let values = vec![value; numbering.len()];
        Self { numbering, values }
    }

    /// A board of the values that `value` gives, called in reading order.
    #[track_caller]
    pub fn from_fn(
        tessellation: G,
        size: impl Into<Size3>,
        value: impl FnMut(G::Cell) -> T,
    ) -> Self {
        let numbering = Numbering::new(tessellation, size);
        let mut values = Vec::with_capacity(numbering.len());
        values.extend(numbering.cells().map(value));
        Self { numbering, values }
    }

    /// A board of these values, in reading order. A `Vec` is taken over without a copy.
    ///
    /// # Errors
    /// If they are more or fewer than the cells.
    #[track_caller]
    pub fn from_values(
        tessellation: G,
        size: impl Into<Size3>,
        values: impl IntoIterator<Item = T>,
    ) -> Result<Self, GridError> {
        let numbering = Numbering::new(tessellation, size);
        let values = Grid::from_values(numbering.size().stacked(), values)?.into_values();
        Ok(Self { numbering, values })
    }

    /// A board of one layer, whose rows and columns are those of the grid.
    pub fn from_grid(tessellation: G, grid: Grid<T>) -> Self {
        Self {
            numbering: Numbering::new(tessellation, grid.size()),
            values: grid.into_values(),
        }
    }

    /// A board with these grids as its layers.
    ///
    /// # Errors
    /// If they differ in size, or have too many cells together.
    #[track_caller]
    pub fn from_layers(
        tessellation: G,
        layers: impl IntoIterator<Item = Grid<T>>,
    ) -> Result<Self, GridError> {
        let mut size = Size3::default();
        let mut values = Vec::new();
        for (layer, grid) in layers.into_iter().enumerate() {
            let found = grid.size();
            if layer > 0 && found != size.flat() {
                return Err(GridError::UnequalLayers {
                    layer,
                    expected: size.flat(),
                    found,
                });
            }
            size = Size3::try_new(layer + 1, found.height(), found.width())
                .ok_or(GridError::TooLarge)?;
            values.extend(grid.into_values());
        }
        Self::from_values(tessellation, size, values)
    }

    pub(crate) fn from_vec(numbering: Numbering<G>, values: Vec<T>) -> Self {
        debug_assert_eq!(numbering.len(), values.len());
        Self { numbering, values }
    }

    /// Its cells with their numbers, which are their places in [`values`](Self::values).
    #[inline]
    pub fn numbering(&self) -> Numbering<G> {
        self.numbering
    }

    /// The kind of grid, with its layout.
    #[inline]
    pub fn tessellation(&self) -> G {
        self.numbering.tessellation()
    }

    /// Its layers, rows and columns.
    #[inline]
    pub fn size(&self) -> Size3 {
        self.numbering.size()
    }

    /// The cell at a [`Pos`] or a [`Pos3`], or `None` off the board.
    #[inline]
    pub fn cell_at(&self, address: impl Into<Pos3>) -> Option<G::Cell> {
        self.numbering.cell_at(address)
    }

    /// The layer, row and column of a cell.
    #[inline]
    pub fn address(&self, cell: G::Cell) -> Pos3 {
        self.tessellation().address(cell)
    }

    /// The value at the cell, or `None` off the board.
    #[inline]
    pub fn get(&self, cell: G::Cell) -> Option<&T> {
        self.values.get(self.numbering.index(cell)?)
    }

    /// The value at the cell to change, or `None` off the board.
    #[inline]
    pub fn get_mut(&mut self, cell: G::Cell) -> Option<&mut T> {
        self.values.get_mut(self.numbering.index(cell)?)
    }

    /// All values, in reading order.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values to change, in reading order.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// All values, in reading order.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// Each cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (G::Cell, &T)> + Clone {
        self.numbering.cells().zip(&self.values)
    }

    /// The cell's neighbours on the board, with their values.
    #[doc(alias = "neighbors")]
    pub fn neighbours(&self, cell: G::Cell) -> impl Iterator<Item = (G::Cell, &T)> {
        G::neighbours(cell).filter_map(|neighbour| Some((neighbour, self.get(neighbour)?)))
    }

    /// The first cell whose value passes the test.
    pub fn find(&self, test: impl FnMut(&T) -> bool) -> Option<G::Cell> {
        self.find_all(test).next()
    }

    /// Every cell whose value passes the test, in reading order.
    pub fn find_all(&self, mut test: impl FnMut(&T) -> bool) -> impl Iterator<Item = G::Cell> {
        self.iter()
            .filter_map(move |(cell, value)| test(value).then_some(cell))
    }

    /// A board of the same cells, with each value converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Board<G, U> {
        Board {
            numbering: self.numbering,
            values: self.values.iter().map(convert).collect(),
        }
    }

    /// A mask that is solid where the value passes the test, with the layers one below the other.
    pub fn mask(&self, is_solid: impl FnMut(&T) -> bool) -> Mask {
        Mask::from_bits(self.size().stacked(), Bits::packed(&self.values, is_solid))
    }
}

impl<G: Tessellation> Board<G, bool> {
    /// A board of one layer, whose rows and columns are those of the mask.
    pub fn from_mask(tessellation: G, mask: &Mask) -> Self {
        Self::from_grid(tessellation, mask.map(|solid| solid))
    }

    /// Whether the cell is on the board and open.
    #[inline]
    pub fn is_open(&self, cell: G::Cell) -> bool {
        self.get(cell) == Some(&false)
    }

    /// Whether the cell is on the board and solid.
    #[inline]
    pub fn is_solid(&self, cell: G::Cell) -> bool {
        self.get(cell) == Some(&true)
    }

    /// The open cells, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = G::Cell> {
        self.find_all(|&solid| !solid)
    }

    /// The solid cells, in reading order.
    pub fn solid_cells(&self) -> impl Iterator<Item = G::Cell> {
        self.find_all(|&solid| solid)
    }
}

/// Panics off the board.
impl<G: Tessellation, T> Index<G::Cell> for Board<G, T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, cell: G::Cell) -> &T {
        let Some(value) = self.get(cell) else {
            off_board(&cell, self.size())
        };
        value
    }
}

impl<G: Tessellation, T> IndexMut<G::Cell> for Board<G, T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, cell: G::Cell) -> &mut T {
        let size = self.size();
        let Some(value) = self.get_mut(cell) else {
            off_board(&cell, size)
        };
        value
    }
}

#[cold]
#[track_caller]
fn off_board(cell: &dyn fmt::Debug, size: Size3) -> ! {
    panic!("the cell {cell:?} is off the {size} board")
}

/// Each value at its cell's [`text_position`](Tessellation::text_position), with an empty line
/// between layers. Longer values widen every column alike.
impl<G: Tessellation, T: fmt::Display> fmt::Display for Board<G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.map(T::to_string);
        let lengths = words.values.iter().map(|word| word.chars().count());
        let width = lengths.max().unwrap_or(0);
        let layers = words.iter().chunk_by(|&(cell, _)| self.address(cell).layer);
        for (layer, cells) in &layers {
            if layer > 0 {
                f.write_str("\n\n")?;
            }
            let placed = cells.map(|(cell, word)| (self.tessellation().text_position(cell), word));
            write_layer(f, &placed.sorted().collect_vec(), width)?;
        }
        Ok(())
    }
}

/// Writes words that are sorted by their positions, each `width` characters wide.
fn write_layer(f: &mut fmt::Formatter<'_>, words: &[(Pos, &String)], width: usize) -> fmt::Result {
    // Neighbours in a line are two positions apart, and need room for a word and a space.
    let scale = (width + 1).div_ceil(2);
    let left = words.iter().map(|(at, _)| at.col).min().unwrap_or(0);
    let mut line = words.first().map_or(0, |(at, _)| at.row);
    let mut written = 0;
    for (at, word) in words {
        while line < at.row {
            f.write_str("\n")?;
            line += 1;
            written = 0;
        }
        let end = (at.col - left) as usize * scale + width;
        let padded = end.saturating_sub(written);
        write!(f, "{word:>padded$}")?;
        written = end;
    }
    Ok(())
}
