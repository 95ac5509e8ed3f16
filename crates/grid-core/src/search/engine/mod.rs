//! The engines, one in each file or folder, and the parts that several share.

mod anytime;
mod astar;
mod beam;
pub(super) mod best_first;
mod bfs;
mod bidirectional;
mod dense;
mod dense_astar;
pub(super) mod guides;
mod idastar;
mod shortest;
mod split_costs;
pub(super) mod steps;
mod tree;
