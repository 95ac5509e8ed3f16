//! Puzzles whose state is a cell and a mode, written as data, and their word-parallel search.
//!
//! A robot of any shape, a snake, a rolling block and a knight all fit. A [`Lattice`] is a
//! [`StateSpace`](crate::StateSpace), so every engine works on it, and it adds
//! [`Search::wavefront`](crate::Search::wavefront).
//!
//! ```
//! use grid_core::lattice::{Lattice, Place};
//! use grid_core::{Mask, Offset, Pos, Search, Size, Symmetry};
//!
//! let mut rules = Lattice::builder(Mask::new(Size::new(8, 8)));
//! let knight = rules.mode([Offset::ZERO]);
//! for symmetry in Symmetry::ALL {
//!     let jump = symmetry.map_offset(Offset::new(1, 2));
//!     rules.rule(jump, knight, knight, jump, []);
//! }
//! let goal = Place::new(Pos::new(7, 7), knight);
//! let lattice = rules.build(Place::new(Pos::ORIGIN, knight), [goal])?;
//! assert_eq!(Search::new(&lattice).wavefront().into_plan()?.len(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod puzzle;
mod space;
mod wavefront;

pub use builder::{LatticeBuilder, LatticeError};
pub use puzzle::{Lattice, Mode, Place};
