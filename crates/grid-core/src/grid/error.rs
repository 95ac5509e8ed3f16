//! How making or indexing a grid can fail.

use crate::{Pos, Size};

/// Why values do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The rows differ in length.
    #[error("row {row} has {found} cells where the first has {expected}")]
    #[non_exhaustive]
    Ragged {
        /// The first row that differs, from 0.
        row: usize,
        /// The length of row 0.
        expected: usize,
        /// The length of this row.
        found: usize,
    },
    /// The values are more or fewer than the cells.
    #[error("a {size} grid has {} cells, not {found}", size.area())]
    #[non_exhaustive]
    WrongLength {
        /// The size of the grid.
        size: Size,
        /// The number of values.
        found: usize,
    },
    /// The layers differ in size.
    #[error("layer {layer} is {found} where the first is {expected}")]
    #[non_exhaustive]
    UnequalLayers {
        /// The first layer that differs, from 0.
        layer: usize,
        /// The size of layer 0.
        expected: Size,
        /// The size of this layer.
        found: Size,
    },
    /// A number is neither 0 nor 1.
    #[error("the cell {0} is neither 0 nor 1")]
    NotBinary(Pos),
    /// There are more rows, columns or cells than a [`Size`] holds.
    #[error("a grid has at most 2^30 rows, columns and cells")]
    TooLarge,
}

#[cold]
#[track_caller]
pub(crate) fn off_grid(cell: Pos, size: Size) -> ! {
    panic!("the cell {cell} is off the {size} grid")
}
