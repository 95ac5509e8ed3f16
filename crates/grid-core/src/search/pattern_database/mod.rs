//! Pattern databases: the exact costs of a smaller puzzle, as a heuristic for the full one.

mod additive;
mod backward_search;
mod pieces;
mod table;

pub use additive::AdditivePatterns;
pub use pieces::Pattern;
pub use table::PatternDatabase;
