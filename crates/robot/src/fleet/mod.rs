//! Many robots that never collide: multi-agent path finding (MAPF).
//!
//! ```
//! use robot::fleet::{Fleet, Planner};
//! use robot::grid_core::Pos;
//!
//! // Two robots pass each other at a bay.
//! let left = Pos::new(0, 0);
//! let right = Pos::new(0, 4);
//! let fleet = Fleet::new(".....\n##.##".parse()?, [(left, right), (right, left)])?;
//! let schedule = Planner::new(&fleet).optimal()?;
//! assert_eq!((schedule.cost(), schedule.makespan()), (11, 6));
//! fleet.validate(schedule.paths())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A robot fills one cell. In each tick every robot waits or steps to an edge neighbour. No two
//! share a cell or swap cells; one may enter a cell as another leaves it. A robot's cost is the
//! tick of its last arrival at its goal. Robots are numbered from 0.
//!
//! | to | call | method |
//! |---|---|---|
//! | get a plan at once | [`Planner::first`] | LaCAM over PIBT with the swap rule, along routes that are spread out |
//! | lower its cost | [`Planner::improve`] | large neighbourhood search over safe intervals |
//! | prove the least cost | [`Planner::optimal`] | conflict-based search; on a tiny floor, A* over the joint states too |
//! | keep working, as new goals come | [`LifelongPlanner::step`] | PIBT |
//!
//! - Okumura, *LaCAM: Search-Based Algorithm for Quick Multi-Agent Pathfinding*, and *Improving
//!   LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding*, 2023; *Engineering LaCAM\**,
//!   2024.
//! - Okumura, Machida, Défago and Tamura, *Priority Inheritance with Backtracking for Iterative
//!   Multi-Agent Path Finding*, 2022.
//! - Li, Chen, Harabor, Stuckey and Koenig, *Anytime Multi-Agent Path Finding via Large
//!   Neighborhood Search*, 2021.
//! - Phillips and Likhachev, *SIPP: Safe Interval Path Planning for Dynamic Environments*, 2011.
//! - Sharon, Stern, Felner and Sturtevant, *Conflict-Based Search for Optimal Multi-Agent
//!   Pathfinding*, 2015; Boyarski and others, *ICBS*, 2015; Li and others, *Improved Heuristics for
//!   Multi-Agent Path Finding with Conflict-Based Search*, 2019, and *Pairwise Symmetry Reasoning
//!   for Multi-Agent Path Finding Search*, 2021.
#![expect(clippy::doc_markdown, reason = "the names of algorithms are not code")]

mod corridors;
mod distances;
mod error;
mod first;
mod floor;
mod improve;
mod instance;
mod joint;
mod lifelong;
mod optimal;
mod parallel;
mod pibt;
mod picture;
mod planner;
mod problem;
mod refute;
mod schedule;
mod swap;
mod track;
mod validate;

pub use error::{FleetError, Obstruction};
pub use joint::{Action, Configuration};
pub use lifelong::LifelongPlanner;
pub use planner::{NoSchedule, Planner};
pub use problem::Fleet;
pub use schedule::Schedule;
pub use validate::Violation;
