//! A puzzle on any grid as bits. The solvers see nothing else, so each is written once.
//!
//! | file | holds |
//! |---|---|
//! | `unit_cell` | which cells of the grid touch |
//! | `frame` | the numbering of the cells: their *places* |
//! | `bits` | the board and each orientation of a piece, its *form*, as bits at those places |
//! | `kind` | a shape with all its copies |
//! | `problem` | all of that together |
//! | `symmetry` | the motions that map the board onto itself |

mod bits;
mod frame;
mod kind;
mod problem;
mod symmetry;
mod unit_cell;

pub(crate) use bits::{Bitboard, Form, Pockets, Sieve, set_bits};
pub(crate) use kind::Kind;
pub(crate) use problem::{Encoding, Laid};
pub(crate) use symmetry::{BoardSymmetry, FormIndex, Motions};
pub(crate) use unit_cell::UnitCell;
