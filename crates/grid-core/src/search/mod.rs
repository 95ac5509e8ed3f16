//! State-space search: say how a puzzle moves, and get every engine, analysis and checker.
//!
//! | implement | and get |
//! |---|---|
//! | [`StateSpace`], or only call [`from_fn`](from_fn()), | [`shortest`](Search::shortest), [`bfs`](Search::bfs), [`dijkstra`](Search::dijkstra), [`astar`](Search::astar), [`idastar`](Search::idastar), [`anytime`](Search::anytime), [`beam`](Search::beam), [`weighted_astar`](Search::weighted_astar), [`astar_in_steps`](Search::astar_in_steps), [`costs`](Search::costs), [`explore`](Search::explore), [`census`](Search::census), [`replay`](Search::replay), [`check`](Search::check) |
//! | also [`Indexed`] | [`dense`](Search::dense), [`dense_astar`](Search::dense_astar), [`check_indexed`](Search::check_indexed) |
//! | also [`Bidirectional`] | [`bidirectional`](Search::bidirectional), [`check_bidirectional`](Search::check_bidirectional) |
//!
//! ```
//! use grid_core::{Search, StateSpace, Successors};
//!
//! /// Reach 10 from 1 by adding one or doubling.
//! struct Numbers;
//!
//! impl StateSpace for Numbers {
//!     type State = u32;
//!     type Move = &'static str;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!     fn is_goal(&self, &number: &u32) -> bool {
//!         number == 10
//!     }
//!     fn successors(&self, &number: &u32, next: &mut Successors<&'static str, u32>) {
//!         next.push("double", number * 2);
//!         next.push("add", number + 1);
//!     }
//! }
//!
//! let plan = Search::new(&Numbers).shortest().into_plan()?;
//! assert_eq!(plan.moves(), ["double", "double", "add", "double"]);
//! assert_eq!(plan.states(), [1, 2, 4, 5, 10]);
//! # Ok::<(), grid_core::NoSolution>(())
//! ```

mod arrangements;
mod assignment;
mod builder;
mod check;
mod engine;
mod explore;
mod from_fn;
mod keyed;
mod pattern_database;
mod plan;
mod problem;
mod ranked;
mod replay;
mod report;
mod space;
pub(crate) mod store;
mod successors;

pub use arrangements::Arrangements;
pub use assignment::least_assignment;
pub use builder::Search;
pub use check::{Coverage, check};
pub use engine::steps::Running;
pub use explore::census::{Census, Moves};
pub use explore::costs::Costs;
pub use explore::exploration::Exploration;
pub use explore::layers::Layers;
pub use from_fn::{FromFn, from_fn};
pub use keyed::Keyed;
pub use pattern_database::*;
pub use plan::{Plan, ReplayError};
pub(crate) use problem::Problem;
pub use ranked::Ranked;
pub use report::{Outcome, Report};
pub use space::{Bidirectional, Indexed, StateSpace};
pub use successors::{Successor, Successors};
