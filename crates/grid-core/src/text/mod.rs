//! Grids from text, as people paste or save them.
//!
//! Open cells are `0`, `.` and `false`; solid cells are `1`, `#`, `X`, `█` and `true`. The form is
//! detected, grid by grid: rows of characters or of fields, a drawing, nested lists from any common
//! language, a Moving AI map, or a maze of thin walls. Text that could be two different grids is
//! refused with a [`Doubt`]. A [`Note`] tells only of what cannot be part of the grid.
//!
//! | to read | use |
//! |---|---|
//! | one mask | `text.parse::<Mask>()` |
//! | several masks, marks, weights, labels, hexagons, cubes or thin walls | [`Reader`] |
//! | a puzzle with its own characters | [`Alphabet`], [`lettered_maze`] |
//! | bytes from a file | [`decode`] first |
//!
//! ```
//! use grid_core::Mask;
//!
//! let rows: Mask = "Level 1\n0 1\n1 1".parse()?;
//! assert_eq!(rows, "int[][] board = {{0, 1}, {1, 1}};".parse()?);
//!
//! let error = "0010\n0120".parse::<Mask>().unwrap_err();
//! assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
//! # Ok::<(), grid_core::text::ParseError>(())
//! ```

mod alphabet;
mod bounds;
mod cell;
mod decode;
mod detect;
mod error;
mod forms;
mod lettered_maze;
mod lines;
mod notes;
mod options;
mod reader;
mod sheet;
mod sink;
pub mod sok;
mod values;

pub use alphabet::Alphabet;
pub use bounds::{MAX_BYTES, MAX_CELLS};
pub use decode::decode;
pub use error::{Cause, Doubt, ParseError};
pub use lettered_maze::{LetteredMaze, lettered_maze};
pub use notes::{Note, NoteKind, Reading};
pub use options::{Content, Form, GridKind};
pub use reader::Reader;
pub use sheet::{Geometry, Sheet};
pub use values::Values;
