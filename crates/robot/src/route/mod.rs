//! The fewest moves for a body that slides and turns. Its public names are at the crate's root.

mod body;
mod bounded_astar;
mod estimate;
mod moves;
mod problem;
mod router;
mod rules;
mod space;
mod turn_area;

pub use body::{Body, BodyError};
pub use moves::{Move, Pose, Turn};
pub use problem::{Robot, RobotBuilder, RobotError};
pub use router::{Engine, Route, Router};
