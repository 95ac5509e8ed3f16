//! Covering a board of any grid with many pieces.
//!
//! | to | method | serves when |
//! |---|---|---|
//! | refute | `refute/area` | no choice of pieces has the area of the board, or of a region |
//! | | `refute/colouring` | the pieces cannot cover as many cells of a pattern as the board has |
//! | | `find/islands` | a small region has no tiling on its own |
//! | find | `find/backtrack` | the board is narrow or easy; it also lists every tiling |
//! | | `find/matching` | the only piece is the domino |
//! | | `find/blocks` | the pieces tile small boxes, and those tile the board |
//! | | `find/exact_cover` | the board is wide, or has holes |
//! | count | `count/parallel` | no piece repeats: `count/tasks` breaks symmetry, and threads search |
//! | | `count/batched` | the same, without branches, where the pieces are few and small |
//! | | `count/frontier` | pieces repeat, or under a symmetry: equal frontiers are merged |
//!
//! They all work on `encoding`, which has the board and the pieces as bits and is the same for
//! every grid. `space` is the plain twin of them all.

mod count;
mod counters;
pub(crate) mod encoding;
pub(crate) mod find;
mod labels;
mod listing;
pub(crate) mod memo;
pub(crate) mod no_tiling;
mod pieces;
mod puzzle;
pub(crate) mod refute;
mod sets;
mod solution;
mod space;
mod stock;
mod table;
mod tiler;
mod tiling;

pub use listing::Tilings;
pub use no_tiling::NoTiling;
pub use pieces::Pieces;
pub use puzzle::{Puzzle, PuzzleError};
pub use sets::{PieceSets, SetError};
pub use solution::Solution;
pub use space::Uncovered;
pub use tiler::Tiler;
pub use tiling::{Placement, Tiling};
