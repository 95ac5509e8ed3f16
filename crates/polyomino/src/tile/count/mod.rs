//! Counting tilings without listing them.

mod batched;
mod big_count;
pub(super) mod frontier;
pub(super) mod orbits;
