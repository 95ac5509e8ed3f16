//! Counting tilings without listing them.

mod batched;
pub(super) mod frontier;
pub(super) mod orbits;
mod tally;
