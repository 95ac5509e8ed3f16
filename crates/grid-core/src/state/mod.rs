//! Small `Copy` types for the states of puzzles. The bit tricks live here, each under a diagram.

mod bit_permutations;
mod cells;
mod fields;
mod places;
pub mod ranking;
mod sizes;
mod small_grid;
mod symmetries;

pub use cells::Cells;
pub use places::Places;
pub use sizes::BoardTooLarge;
pub use small_grid::SmallGrid;
pub use symmetries::Symmetries;
