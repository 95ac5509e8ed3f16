//! The search at any heading.
//!
//! | step | file |
//! |---|---|
//! | how far each point is from a solid cell | `clearance` |
//! | whether a leg is free, and what keeping away makes it cost | `site` |
//! | that there is no route | `proof` |
//! | the centre lines of gaps that are too narrow to hit by chance | `lanes` |
//! | some route | `hybrid_astar`, guided by `heuristic` |
//! | a cheaper one | `shorten` |
//! | all of those in turn | `planner` |

mod clearance;
mod heuristic;
mod hybrid_astar;
mod lanes;
mod planner;
mod proof;
mod shorten;
mod site;

pub(super) use planner::{reachable, route};
