//! Cells, the steps between them and their symmetries: squares, hexagons, cubes, and the trait for other grids.

mod cube;
mod direction;
mod hex;
mod hexagons;
mod lines;
mod numbering;
mod pos;
mod pos3;
mod size;
mod square;
mod symmetry;
mod tessellation;

pub use cube::Cubes;
pub use direction::{Connectivity, Direction};
pub use hex::{Hex, HexDirection};
pub use hexagons::Hexagons;
pub use lines::Metric;
pub use numbering::Numbering;
pub use pos::{Offset, Pos};
pub use pos3::{Pos3, Size3};
pub use size::{Rect, Size};
pub use square::Squares;
pub use symmetry::Symmetry;
pub use tessellation::{Orientation, Point, Site, Tessellation};
