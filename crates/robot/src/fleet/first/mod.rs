//! A first plan: fast, and complete.

mod lacam;
mod routes;
mod spread;

pub(super) use lacam::search as tracks;
