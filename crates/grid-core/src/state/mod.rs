//! Small `Copy` types for the states of puzzles.

mod cells;

pub use cells::Cells;
