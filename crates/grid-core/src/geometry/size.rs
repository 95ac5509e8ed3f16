//! Sizes and rectangles of squares.

use std::fmt;

use super::{Offset, Pos};

/// The height and width of a grid. Either may be 0; neither they nor the area exceed 2^30.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Size {
    height: u32,
    width: u32,
}

impl Size {
    const MAX: usize = 1 << 30;

    /// A size of `height` rows and `width` columns.
    ///
    /// # Panics
    /// If a side or the area exceeds 2^30. Use [`Size::try_new`] for numbers from outside.
    #[must_use]
    pub const fn new(height: usize, width: usize) -> Self {
        Self::try_new(height, width).expect("a grid has at most 2^30 rows, columns and cells")
    }

    /// A size of `height` rows and `width` columns, or `None` if a side or the area exceeds 2^30.
    #[must_use]
    pub const fn try_new(height: usize, width: usize) -> Option<Self> {
        if height <= Self::MAX && width <= Self::MAX && height.saturating_mul(width) <= Self::MAX {
            Some(Self {
                height: height as u32,
                width: width as u32,
            })
        } else {
            None
        }
    }

    /// The number of rows.
    #[inline]
    #[must_use]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of columns.
    #[inline]
    #[must_use]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of cells.
    #[inline]
    #[must_use]
    pub const fn area(self) -> usize {
        self.height() * self.width()
    }

    /// Whether a grid of this size holds the cell.
    #[inline]
    #[must_use]
    pub const fn contains(self, cell: Pos) -> bool {
        (cell.row as u32) < self.height && (cell.col as u32) < self.width
    }

    /// The cell's place in reading order, or `None` off the grid.
    #[inline]
    #[must_use]
    pub const fn index(self, cell: Pos) -> Option<usize> {
        if self.contains(cell) {
            Some(cell.row as usize * self.width() + cell.col as usize)
        } else {
            None
        }
    }

    /// The cell at this place in reading order: the inverse of [`Size::index`].
    ///
    /// # Panics
    /// If `index` is not below the area.
    #[inline]
    #[must_use]
    pub const fn cell(self, index: usize) -> Pos {
        assert!(index < self.area(), "the index is past the last cell");
        Pos::new(
            (index as u32 / self.width) as i32,
            (index as u32 % self.width) as i32,
        )
    }

    /// The bottom right cell, or `None` if there are no cells.
    #[must_use]
    pub fn last(self) -> Option<Pos> {
        self.area().checked_sub(1).map(|index| self.cell(index))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        Rect::new(Pos::ORIGIN, self).cells()
    }
}

/// Rows, then columns: `6x10`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.height, self.width)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Size {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Sides {
            height: u32,
            width: u32,
        }
        let Sides { height, width } = Sides::deserialize(deserializer)?;
        Self::try_new(height as usize, width as usize).ok_or_else(|| {
            serde::de::Error::custom("a grid has at most 2^30 rows, columns and cells")
        })
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// Its top left cell.
    pub corner: Pos,
    /// Its height and width.
    pub size: Size,
}

impl Rect {
    /// The rectangle with this top left cell and size.
    #[must_use]
    pub const fn new(corner: Pos, size: Size) -> Self {
        Self { corner, size }
    }

    /// The smallest rectangle that holds the cells; `None` if there are none, or if it is too large
    /// for a [`Size`].
    pub fn around(cells: impl IntoIterator<Item = Pos>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let mut low = cells.next()?;
        let mut high = low;
        for cell in cells {
            low = Pos::new(low.row.min(cell.row), low.col.min(cell.col));
            high = Pos::new(high.row.max(cell.row), high.col.max(cell.col));
        }
        let height = (high.row.abs_diff(low.row) as usize).saturating_add(1);
        let width = (high.col.abs_diff(low.col) as usize).saturating_add(1);
        Some(Self::new(low, Size::try_new(height, width)?))
    }

    /// Whether the rectangle holds the cell.
    #[must_use]
    pub fn contains(self, cell: Pos) -> bool {
        let within = |at: i32, from: i32, length: u32| at >= from && at.abs_diff(from) < length;
        within(cell.row, self.corner.row, self.size.height)
            && within(cell.col, self.corner.col, self.size.width)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        let width = self.size.width;
        // A billion rows without columns are not walked through.
        let height = if width == 0 { 0 } else { self.size.height };
        (0..height as i32).flat_map(move |rows| {
            (0..width as i32).map(move |cols| self.corner + Offset::new(rows, cols))
        })
    }
}
