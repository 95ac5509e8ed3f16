//! Rectangles of cells: of any value, and of one bit.

mod bits;
mod board;
mod erosion;
mod line_fill;
mod mask;
#[cfg(feature = "serde")]
mod serial;
mod stencil;
mod thin_walls;
mod values;

pub(crate) use bits::{Bits, ones};
pub use board::Board;
pub use mask::Mask;
pub use stencil::Stencil;
pub use thin_walls::{ThinWalls, WallSegment};
pub use values::Grid;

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

/// Hands each value of equally long rows to `push`, in reading order.
fn flatten<T>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    mut push: impl FnMut(Pos, T) -> Result<(), GridError>,
) -> Result<Size, GridError> {
    let mut size = Size::default();
    for (row, values) in rows.into_iter().enumerate() {
        let mut found = 0;
        for value in values {
            push(Pos::new(row as i32, found as i32), value)?;
            found += 1;
        }
        if row > 0 && found != size.width() {
            return Err(GridError::Ragged {
                row,
                expected: size.width(),
                found,
            });
        }
        size = Size::try_new(row + 1, found).ok_or(GridError::TooLarge)?;
    }
    Ok(size)
}

#[cold]
#[track_caller]
pub(crate) fn off_grid(cell: Pos, size: Size) -> ! {
    panic!("the cell {cell} is off the {size} grid")
}
