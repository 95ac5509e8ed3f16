//! One way to ask and one way to fail, shared by every long job.
//!
//! A solver keeps its options in a [`Budget`], counts its work on a [`Meter`], and fails with [`NoSolution`].

mod bounds;
mod budget;
pub(crate) mod memory;
mod meter;
mod no_solution;
mod stats;

pub use bounds::{Limit, Limits};
pub use budget::Budget;
pub use meter::Meter;
pub use no_solution::{Exhausted, NoSolution, Proven};
pub use stats::Stats;
