//! Whole spaces: their layers, their graph, and the costs to all their states.

pub(super) mod census;
pub(super) mod costs;
mod edges;
pub(super) mod exploration;
pub(super) mod layers;
