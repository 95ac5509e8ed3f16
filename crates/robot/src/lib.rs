//! Robots on a grid.
//!
//! | for | describe it with | solve it with |
//! |---|---|---|
//! | a body of cells that slides and turns, in the fewest moves | [`Robot`] | [`Router`] |
//! | a wheeled robot, in metres | [`drive::Vehicle`] | [`drive::Driver`] |
//! | many robots that must not collide | [`fleet::Fleet`] | [`fleet::Planner`] |
//! | the same, with goals that keep coming | | [`fleet::LifelongPlanner`] |
//!
//! | feature | adds |
//! |---|---|
//! | `ros` | the module `ros`, which reads ROS and Nav2 maps |
//! | `rayon` | all cores for a fleet's preparation and improvement |
//! | `serde` | serialisable bodies, poses, moves, routes, trajectories and schedules |
//!
//! # A body that slides and turns
//!
//! ```
//! use robot::grid_core::Pos;
//! use robot::{Robot, Router};
//!
//! let map = "....\n....\n#...".parse()?;
//! let robot = Robot::builder(map).body("##/#.".parse()?).goal(Pos::new(2, 3)).build()?;
//! let plan = Router::new(&robot).route().into_plan()?;
//! assert_eq!(plan.len(), 3);
//! assert!(robot.cells(*plan.end()).any(|cell| cell == Pos::new(2, 3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A move is a slide by one cell, or a quarter turn about one of the body's own cells. The route ends when any
//! cell of the body is on the goal, and off the map is solid.
//!
//! A turn needs every cell open that the centre of any body cell passes through:
//!
//! ```text
//! ## about its left end    ### about its left end    ### about its middle, all clockwise
//!
//!        ##                       ###                       ##.
//!        ##                       ###                       ###
//!                                 ##.                       .##
//! ```
//!
//! A pose is a set of cells, and any turn that changes the set is a move, so a square body gains ground by
//! turning about a corner.
//!
//! [`Router`] picks a fast engine. A [`Robot`] is also a plain [`StateSpace`](grid_core::StateSpace), so all of
//! `grid_core::search` works on it.

mod breadth_first;
pub mod drive;
pub mod fleet;
mod reason;
#[cfg(feature = "ros")]
pub mod ros;
mod route;

pub use grid_core;
pub use reason::Reason;
pub use route::{
    Body, BodyError, Engine, Move, Pose, Robot, RobotBuilder, RobotError, Route, Router, Turn,
};

use grid_core::{Mask, Outcome};

/// Solves Programmers problem 60063: the fewest moves for a 2×1 body from the top left to the bottom right of
/// rows of 0 (open) and 1 (solid). `None` means that there is no route.
///
/// ```
/// assert_eq!(robot::fewest_moves(&[[0, 0, 0], [1, 0, 0]]), Ok(Some(2)));
/// assert_eq!(robot::fewest_moves(&[[0, 0, 1], [0, 1, 0]]), Ok(None));
/// ```
///
/// # Errors
/// If the rows are not a grid of 0 and 1, the body does not fit at the top left, or memory runs out.
pub fn fewest_moves<T: Copy + TryInto<u8>>(
    rows: &[impl AsRef<[T]>],
) -> Result<Option<usize>, RobotError> {
    let robot = Robot::builder(Mask::from_rows(rows)?).build()?;
    match Router::new(&robot).route().report.outcome {
        Outcome::Solved(plan) => Ok(Some(plan.len())),
        Outcome::Unsolvable => Ok(None),
        Outcome::Stopped(limit) => Err(limit.into()),
    }
}
