//! A value for each square.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::rows::flatten;
use super::{GridError, off_grid};
use crate::{Connectivity, Pos, Size, Symmetry};

/// A rectangle of values, indexed by [`Pos`].
///
/// ```
/// use grid_core::{Grid, Pos};
///
/// let grid: Grid<char> = "ab\ncd".parse()?;
/// assert_eq!(grid[Pos::new(1, 0)], 'c');
/// assert_eq!(grid.get(Pos::new(0, 2)), None);
/// assert_eq!(grid.find(|&letter| letter == 'd'), Some(Pos::new(1, 1)));
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[doc(alias = "matrix")]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with the same value in every cell.
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self {
            size,
            cells: vec![value; size.area()],
        }
    }

    /// A grid of the values that `value` gives, called in reading order.
    pub fn from_fn(size: Size, value: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.cells().map(value));
        Self { size, cells }
    }

    /// A grid of these rows.
    ///
    /// # Errors
    /// If the rows differ in length, or are too many.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, GridError> {
        let mut cells = Vec::new();
        let size = flatten(rows, |_, value| {
            cells.push(value);
            Ok(())
        })?;
        Ok(Self { size, cells })
    }

    /// A grid of these values, in reading order.
    ///
    /// # Errors
    /// If they are more or fewer than the cells.
    pub fn from_values(size: Size, values: impl IntoIterator<Item = T>) -> Result<Self, GridError> {
        let cells: Vec<T> = values.into_iter().collect();
        if cells.len() == size.area() {
            Ok(Self { size, cells })
        } else {
            Err(GridError::WrongLength {
                size,
                found: cells.len(),
            })
        }
    }

    pub(crate) fn from_vec(size: Size, cells: Vec<T>) -> Self {
        debug_assert_eq!(size.area(), cells.len());
        Self { size, cells }
    }

    /// Its height and width.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at the cell, or `None` off the grid.
    #[inline]
    #[must_use]
    pub fn get(&self, cell: Pos) -> Option<&T> {
        self.cells.get(self.place(cell)?)
    }

    /// The value at the cell to change, or `None` off the grid.
    #[inline]
    pub fn get_mut(&mut self, cell: Pos) -> Option<&mut T> {
        let place = self.place(cell)?;
        self.cells.get_mut(place)
    }

    /// A row off the grid needs no test of its own, since its places lie beyond the values.
    #[inline]
    fn place(&self, cell: Pos) -> Option<usize> {
        let width = self.size.width() as u64;
        let row = u64::from(cell.row as u32);
        let col = u64::from(cell.col as u32);
        if col >= width {
            return None;
        }
        usize::try_from(row * width + col).ok()
    }

    /// All values, in reading order.
    #[must_use]
    pub fn values(&self) -> &[T] {
        &self.cells
    }

    /// The rows, from the top.
    #[must_use]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        let width = self.size.width();
        (0..self.size.height()).map(move |row| &self.cells[row * width..][..width])
    }

    /// Each cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> + Clone {
        self.size.cells().zip(&self.cells)
    }

    /// All values to change, in reading order.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Each cell with its value to change, in reading order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Pos, &mut T)> {
        self.size.cells().zip(&mut self.cells)
    }

    /// The values of one row, or `None` off the grid.
    #[must_use]
    pub fn row(&self, row: usize) -> Option<&[T]> {
        (row < self.size.height())
            .then(|| &self.cells[row * self.size.width()..][..self.size.width()])
    }

    /// The values of one column from the top, or `None` off the grid.
    #[must_use]
    pub fn column(&self, col: usize) -> Option<impl ExactSizeIterator<Item = &T>> {
        (col < self.size.width()).then(|| self.rows().map(move |row| &row[col]))
    }

    /// The columns, from the left.
    #[must_use]
    pub fn columns(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = &T>> {
        (0..self.size.width()).map(move |col| self.rows().map(move |row| &row[col]))
    }

    /// All values, in reading order.
    #[must_use]
    pub fn into_values(self) -> Vec<T> {
        self.cells
    }

    /// Writes one value into all these cells.
    ///
    /// # Panics
    /// If a cell is off the grid.
    #[track_caller]
    pub fn set_all(&mut self, cells: impl IntoIterator<Item = Pos>, value: T)
    where
        T: Clone,
    {
        for cell in cells {
            self[cell] = value.clone();
        }
    }

    /// The cell's neighbours on the grid, with their values.
    #[doc(alias = "neighbors")]
    pub fn neighbours(
        &self,
        cell: Pos,
        connectivity: Connectivity,
    ) -> impl Iterator<Item = (Pos, &T)> {
        cell.neighbours(connectivity)
            .filter_map(|near| Some((near, self.get(near)?)))
    }

    /// The first cell whose value passes the test.
    pub fn find(&self, test: impl FnMut(&T) -> bool) -> Option<Pos> {
        self.find_all(test).next()
    }

    /// Every cell whose value passes the test, in reading order.
    pub fn find_all(&self, mut test: impl FnMut(&T) -> bool) -> impl Iterator<Item = Pos> {
        self.iter()
            .filter_map(move |(cell, value)| test(value).then_some(cell))
    }

    /// A grid of the same size, with each value converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            size: self.size,
            cells: self.cells.iter().map(convert).collect(),
        }
    }

    /// A turned or flipped copy.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self
    where
        T: Clone,
    {
        let size = symmetry.map_size(self.size);
        Self::from_fn(size, |cell| {
            self[symmetry.inverse().map_cell(cell, size)].clone()
        })
    }
}

/// Each cell with its value, in reading order.
impl<T> IntoIterator for Grid<T> {
    type Item = (Pos, T);
    type IntoIter =
        std::iter::Zip<Box<dyn Iterator<Item = Pos> + Send + Sync>, std::vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        let cells: Box<dyn Iterator<Item = Pos> + Send + Sync> = Box::new(self.size.cells());
        cells.zip(self.cells)
    }
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self {
            size: Size::default(),
            cells: Vec::new(),
        }
    }
}

/// Panics off the grid; a column past the edge never runs on into the next row.
impl<T> Index<Pos> for Grid<T> {
    type Output = T;
    #[inline]
    #[track_caller]
    fn index(&self, cell: Pos) -> &T {
        let Some(value) = self.get(cell) else {
            off_grid(cell, self.size)
        };
        value
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, cell: Pos) -> &mut T {
        let size = self.size;
        let Some(value) = self.get_mut(cell) else {
            off_grid(cell, size)
        };
        value
    }
}

/// One row a line. Values longer than one character are set in columns.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self
            .cells
            .iter()
            .map(|value| value.to_string().chars().count())
            .max()
            .unwrap_or(0);
        for (index, row) in self.rows().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            for (col, value) in row.iter().enumerate() {
                let gap = if col > 0 && width > 1 { " " } else { "" };
                write!(f, "{gap}{:>width$}", value.to_string())?;
            }
        }
        Ok(())
    }
}
