//! The engines, one in each file.

mod astar;
pub(super) mod best_first;
mod bfs;
mod bidirectional;
mod dense;
mod dense_astar;
mod idastar;
#[cfg(feature = "rayon")]
mod parallel;
mod shortest;
pub(super) mod steps;
