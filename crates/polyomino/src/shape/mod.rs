//! Shapes on any grid, and the motions that leave a piece the same piece.

mod bounds;
mod freedom;
mod polyform;
mod polyomino;
#[cfg(feature = "serde")]
pub(crate) mod stored;

pub(crate) use bounds::Bounds;
pub use freedom::Freedom;
pub use polyform::{Polyform, ShapeError};
pub(crate) use polyomino::PENTOMINOES;
pub use polyomino::Polyomino;
