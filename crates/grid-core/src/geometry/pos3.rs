//! Cells and sizes with layers.

use std::fmt;
use std::ops::{Add, Sub};

use super::{Pos, Size};

/// A cell of a volume, or the [address](crate::Tessellation::address) of a cell on any grid.
///
/// Cells sort in reading order, layer by layer. They add and subtract as vectors.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[i32; 3]", into = "[i32; 3]"))]
#[doc(alias = "voxel")]
pub struct Pos3 {
    /// Counted from the first layer of a file or an array.
    pub layer: i32,
    /// Counted from the top.
    pub row: i32,
    /// Counted from the left.
    pub col: i32,
}

impl Pos3 {
    /// The top left cell of the first layer.
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    /// The cell in this layer, row and column.
    #[inline]
    #[must_use]
    pub const fn new(layer: i32, row: i32, col: i32) -> Self {
        Self { layer, row, col }
    }

    /// Its row and column, without the layer.
    #[inline]
    #[must_use]
    pub const fn flat(self) -> Pos {
        Pos::new(self.row, self.col)
    }

    /// The number of steps through faces to `other`.
    #[inline]
    #[must_use]
    pub fn manhattan(self, other: Self) -> u64 {
        u64::from(self.layer.abs_diff(other.layer)) + self.flat().manhattan(other.flat())
    }
}

/// In layer 0.
impl From<Pos> for Pos3 {
    #[inline]
    fn from(cell: Pos) -> Self {
        Self::new(0, cell.row, cell.col)
    }
}

impl From<[i32; 3]> for Pos3 {
    fn from([layer, row, col]: [i32; 3]) -> Self {
        Self { layer, row, col }
    }
}

impl From<Pos3> for [i32; 3] {
    fn from(cell: Pos3) -> Self {
        [cell.layer, cell.row, cell.col]
    }
}

impl Add for Pos3 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            layer: self.layer + other.layer,
            row: self.row + other.row,
            col: self.col + other.col,
        }
    }
}

impl Sub for Pos3 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            layer: self.layer - other.layer,
            row: self.row - other.row,
            col: self.col - other.col,
        }
    }
}

impl fmt::Display for Pos3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{},{})", self.layer, self.row, self.col)
    }
}

/// As short as `Display`, because states in counterexamples are mostly cells.
impl fmt::Debug for Pos3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The layers, rows and columns of a box. Any may be 0; it has at most 2^30 rows and cells in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size3 {
    layers: u32,
    flat: Size,
}

impl Size3 {
    /// A box of `layers` layers, each of `height` rows and `width` columns.
    ///
    /// # Panics
    /// If it is too large. Use [`Size3::try_new`] for numbers from outside.
    #[must_use]
    pub fn new(layers: usize, height: usize, width: usize) -> Self {
        Self::try_new(layers, height, width).expect("a box has at most 2^30 rows and cells")
    }

    /// The same, or `None` if a side, the rows of all layers or the cells exceed 2^30.
    #[must_use]
    pub fn try_new(layers: usize, height: usize, width: usize) -> Option<Self> {
        let flat = Size::try_new(height, width)?;
        let all_rows = Size::try_new(layers, height)?.area();
        Size::try_new(all_rows, width)?;
        Some(Self {
            layers: layers as u32,
            flat,
        })
    }

    /// The number of layers.
    #[inline]
    #[must_use]
    pub const fn layers(self) -> usize {
        self.layers as usize
    }

    /// The number of rows in a layer.
    #[inline]
    #[must_use]
    pub const fn height(self) -> usize {
        self.flat.height()
    }

    /// The number of columns.
    #[inline]
    #[must_use]
    pub const fn width(self) -> usize {
        self.flat.width()
    }

    /// The size of one layer.
    #[inline]
    #[must_use]
    pub const fn flat(self) -> Size {
        self.flat
    }

    /// The size of all layers written one below the other.
    #[must_use]
    pub const fn stacked(self) -> Size {
        Size::new(self.layers() * self.height(), self.width())
    }

    /// The number of cells.
    #[inline]
    #[must_use]
    pub const fn volume(self) -> usize {
        self.layers() * self.flat.area()
    }

    /// Whether a box of this size holds the cell.
    #[inline]
    #[must_use]
    pub const fn contains(self, cell: Pos3) -> bool {
        (cell.layer as u32) < self.layers && self.flat.contains(cell.flat())
    }

    /// The cell's place in reading order, or `None` outside the box.
    #[inline]
    #[must_use]
    pub const fn index(self, cell: Pos3) -> Option<usize> {
        if !self.contains(cell) {
            return None;
        }
        let rows_before = cell.layer as usize * self.height() + cell.row as usize;
        Some(rows_before * self.width() + cell.col as usize)
    }

    /// The cell at this place in reading order: the inverse of [`Size3::index`].
    ///
    /// # Panics
    /// If `index` is not below the volume.
    #[inline]
    #[must_use]
    pub const fn cell(self, index: usize) -> Pos3 {
        assert!(index < self.volume(), "the index is past the last cell");
        let area = self.flat.area() as u32;
        let layer = index as u32 / area;
        let within = self.flat.cell((index as u32 % area) as usize);
        Pos3::new(layer as i32, within.row, within.col)
    }

    /// The bottom right cell of the last layer, or `None` if there are no cells.
    #[must_use]
    pub fn last(self) -> Option<Pos3> {
        self.volume().checked_sub(1).map(|index| self.cell(index))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos3> + Clone {
        let layers = if self.volume() == 0 { 0 } else { self.layers };
        (0..layers as i32).flat_map(move |layer| {
            let cells = self.flat.cells();
            cells.map(move |cell| Pos3::new(layer, cell.row, cell.col))
        })
    }
}

/// One layer.
impl From<Size> for Size3 {
    fn from(flat: Size) -> Self {
        Self { layers: 1, flat }
    }
}

/// Layers, rows, then columns: `3x4x5`.
impl fmt::Display for Size3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.layers, self.flat)
    }
}
