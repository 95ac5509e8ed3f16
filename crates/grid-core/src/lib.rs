//! Describe a grid problem through a small trait, and get the algorithms.
//!
//! ```
//! use grid_core::{Direction, Mask, Pos, Regions, Search, StateSpace, Successors};
//!
//! struct Maze(Mask);
//!
//! impl StateSpace for Maze {
//!     type State = Pos;
//!     type Move = Direction;
//!
//!     fn start(&self) -> Pos {
//!         Pos::ORIGIN
//!     }
//!     fn is_goal(&self, &cell: &Pos) -> bool {
//!         cell == Pos::new(0, 2)
//!     }
//!     fn successors(&self, &cell: &Pos, next: &mut Successors<Direction, Pos>) {
//!         for way in Direction::ALL {
//!             if self.0.is_open(cell + way) {
//!                 next.push(way, cell + way);
//!             }
//!         }
//!     }
//! }
//!
//! let maze = Maze(".#.\n...".parse()?);
//! assert_eq!(maze.0.open().components().len(), 1);
//! assert_eq!(Search::new(&maze).bfs().into_plan()?.len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | hold cells | [`Grid`], [`Mask`], [`Pos`] |
//! | use hexagons, cubes or thin walls | [`Tessellation`], [`Board`], [`ThinWalls`] |
//! | keep a state small | [`Cells`], [`Places`], [`SmallGrid`], [`Symmetries`] |
//! | read them from text | [`text`]; Sokoban collections, [`sok`] |
//! | find which cells belong together | [`Regions`], [`regions`] |
//! | solve, analyse or check a puzzle | [`StateSpace`], [`Search`], [`search`] |
//! | walk one cell across a map | [`path`] |
//! | move one piece over a large map | [`lattice`] |
//! | show a plan as text, SVG or a page to play | [`Draw`], [`draw`] |
//! | bound a long job | [`Limits`]; for a solver of your own, [`Budget`] and [`NoSolution`] |
//!
//! Cells are `(row, col)` from 0, with row 0 at the top. `0` and `.` are *open*; `1` and `#` are *solid*.
//! This crate opens no file and prints nothing; `grid-io` does. The feature `serde` makes positions, grids, plans
//! and reports serialisable, and `rayon` adds the parallel engines.

mod buffer_pool;
pub mod draw;
mod flaw;
mod geometry;
mod grid;
pub mod lattice;
mod limits;
pub mod path;
pub mod regions;
pub mod search;
mod state;
pub mod text;

#[doc(no_inline)]
pub use draw::Draw;
pub use flaw::{Flaw, FlawKind};
pub use geometry::*;
pub use grid::*;
pub use limits::{Budget, Exhausted, Limit, Limits, Meter, NoSolution, Proven, Stats};
/// The type of exact counts.
pub use num_bigint::BigUint;
/// The crate of the graphs that [`regions`] and [`search`] return, in the version that they use.
pub use petgraph;
#[doc(no_inline)]
pub use regions::Regions;
#[doc(no_inline)]
pub use search::{Bidirectional, Indexed, Outcome, Plan, Search, StateSpace, Successors};
pub use state::*;
pub use text::sok;
