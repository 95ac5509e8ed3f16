//! Whole spaces: their layers, their graph, and the costs to all their states.

mod best_plans;
pub(super) mod census;
pub(super) mod costs;
mod edges;
pub(super) mod exploration;
mod graph;
pub(super) mod layers;
mod reach;
mod shortest_plans;
