//! Cells, steps between them, rectangles and the symmetries of the square.

mod direction;
mod lines;
mod pos;
mod size;
mod symmetry;

pub use direction::{Connectivity, Direction};
pub use lines::Metric;
pub use pos::{Offset, Pos};
pub use size::{Rect, Size};
pub use symmetry::Symmetry;
