//! Polyominoes and their kin on other grids: fit pieces into holes, tile or pack a board, count the
//! ways, and list the shapes.
//!
//! ```
//! use polyomino::grid_core::{Mask, Size};
//! use polyomino::{Freedom, Pieces, Puzzle, Tiler, enumerate, fill};
//!
//! // One piece to a hole.
//! let board: Mask = "..#.\n###.".parse()?;
//! let table: Mask = "#.##\n#...".parse()?;
//! assert_eq!(fill(&board, &table, Freedom::OneSided).filled(), 4);
//!
//! // Many pieces on one board: the twelve pentominoes on 3×20.
//! let pieces: Pieces = enumerate(5, Freedom::Free).collect();
//! let puzzle = Puzzle::new(Mask::new(Size::new(3, 20)), &pieces, Freedom::Free)?;
//! assert_eq!(Tiler::new(&puzzle).count_distinct()?, 2_u8.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Puzzle::on`] and [`polyforms`] take any [`Tessellation`](grid_core::Tessellation): hexagons,
//! cubes, or a grid of your own.
//!
//! | feature | adds |
//! |---|---|
//! | `rayon` | counting on all cores, with the same results |
//! | `serde` | serialisable shapes, fillings and tilings |

mod enumerate;
mod fill;
mod pack;
mod shape;
mod tile;

pub use enumerate::{enumerate, polyforms};
pub use fill::{Filling, Fit, RoleError, board_and_table, fill, filled_cells, is_role};
pub use grid_core;
pub use shape::{Freedom, Polyform, Polyomino, ShapeError};
pub use tile::{
    NoTiling, PieceSets, Pieces, Placement, Puzzle, PuzzleError, SetError, Solution, Tiler, Tiling,
    Tilings, Uncovered,
};
