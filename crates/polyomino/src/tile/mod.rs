//! Covering a board with many pieces.
//!
//! Every solver covers the first empty cell next, so each tiling is met exactly once.
//!
//! | file | job |
//! |---|---|
//! | `puzzle`, `tiling` | the question and the answer |
//! | `space` | the plain twin, as a `StateSpace` |
//! | `area` | boards that are hopeless at a glance |
//! | `frame` | the board and the pieces as bits |
//! | `backtrack` | finding and listing, depth first |
//! | `split` | counting with single pieces: symmetry breaking and threads |
//! | `swarm` | the same searches without branches, where the pieces are few and small |
//! | `sweep` | counting with repeated pieces, or under a symmetry, by merging equal frontiers |

mod area;
mod backtrack;
mod frame;
mod puzzle;
mod space;
mod split;
mod swarm;
mod sweep;
mod table;
mod tally;
mod tiler;
mod tiling;

pub use puzzle::{Pieces, Puzzle, PuzzleError};
pub use space::Uncovered;
pub use tiler::{Tiler, Tilings};
pub use tiling::{Placement, Tiling};
