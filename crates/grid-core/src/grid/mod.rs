//! A value for each cell: rectangles of any value and of one bit, thin walls, and other boards.

mod bits;
mod board;
mod erosion;
mod error;
mod line_fill;
mod mask;
mod rows;
#[cfg(feature = "serde")]
mod serial;
mod stencil;
mod thin_walls;
mod values;

pub(crate) use bits::{Bits, ones};
pub use board::Board;
pub use error::GridError;
pub(crate) use error::off_grid;
pub use mask::Mask;
pub use stencil::Stencil;
pub use thin_walls::{ThinWalls, WallSegment};
pub use values::Grid;
