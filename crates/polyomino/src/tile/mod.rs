//! Covering a board with many pieces.
//!
//! | to | method | serves when |
//! |---|---|---|
//! | refute | `refute/area` | no choice of pieces has the area of the board, or of one of its regions |
//! | | `refute/colouring` | the pieces cannot cover as many cells of some periodic pattern as the board has |
//! | | `refute/islands` | a small region has no tiling on its own |
//! | find | `find/backtrack` | the board is narrow or easy; it also lists every tiling |
//! | | `find/matching` | the only piece is the domino |
//! | | `find/blocks` | the pieces tile small rectangles, and those tile the board |
//! | | `find/exact_cover` | the board is wide, or has holes |
//! | count | `count/orbits` | no piece repeats: symmetry breaking and threads |
//! | | `count/batched` | the same, without branches, where the pieces are few and small |
//! | | `count/frontier` | pieces repeat, or under a symmetry: equal frontiers are merged |
//!
//! `space` is the plain twin of them all, and `encoding` has the board and the pieces as bits.

mod count;
pub(crate) mod encoding;
pub(crate) mod find;
mod pieces;
pub(crate) mod puzzle;
pub(crate) mod refute;
mod sets;
mod solution;
mod space;
pub(crate) mod table;
mod tiler;
mod tiling;

pub use pieces::Pieces;
pub use puzzle::{LettersError, Puzzle, PuzzleError};
pub use refute::NoTiling;
pub use sets::SetError;
pub use solution::Solution;
pub use space::Uncovered;
pub use tiler::{Tiler, Tilings};
pub use tiling::{Placement, Tiling};
