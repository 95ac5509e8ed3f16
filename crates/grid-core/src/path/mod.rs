//! The cheapest path for one cell across a map. It needs no trait.
//!
//! ```
//! use grid_core::path::{Diagonals, Terrain};
//! use grid_core::{Mask, Pos};
//!
//! let map: Mask = "....\n.##.\n....".parse()?;
//! let (from, to) = (Pos::ORIGIN, Pos::new(2, 3));
//! let mut terrain = Terrain::new(&map).diagonals(Diagonals::NoCutting);
//! assert_eq!(terrain.path(from, to)?.cost(), 5.0);
//!
//! // The map changes, and nothing is rebuilt.
//! terrain.set(Pos::new(1, 2), Some(1));
//! assert_eq!(terrain.path(from, to)?.waypoints(), [from, Pos::new(0, 2), Pos::new(1, 3), to]);
//!
//! // A flow field leads every cell to the goal.
//! assert_eq!(terrain.field([to]).step(Pos::new(2, 0)), Some(Pos::new(2, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | terrain | method |
//! |---|---|
//! | one weight, [`Diagonals::NoCutting`], one goal | jump point search on bits (Harabor and Grastien, 2014) |
//! | any other | A* in arrays, with a bucket queue |
//! | a [`Field`] | Dijkstra's algorithm, likewise; breadth-first search where all steps cost the same |
//! | no path | region labels, at once |

mod astar;
mod breadth_first;
mod field;
mod finder;
mod jump_points;
mod polyline;
mod scenarios;
mod shared_budget;
mod space;
mod terrain;

pub use field::Field;
pub use finder::{Finder, NoPath};
pub use polyline::Path;
pub use scenarios::{ScenarioError, scenarios};
pub use terrain::{Diagonals, Terrain};
