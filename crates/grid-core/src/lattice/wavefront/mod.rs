//! The breadth-first search of a lattice: one layer at a time, 64 places at a time, and only on the
//! tiles of the frontier.

mod any_modes;
mod cache;
mod clearance;
mod distances;
mod flows;
mod front;
mod history;
mod search;
mod spread;
mod tile;
mod two_modes;
