//! The cheapest path for one cell or one square unit across a map. It needs no trait.
//!
//! ```
//! use grid_core::path::{Diagonals, Terrain};
//! use grid_core::{Mask, Pos};
//!
//! let map: Mask = "....\n.##.\n....".parse()?;
//! let goal = Pos::new(2, 3);
//! let mut terrain = Terrain::new(&map).diagonals(Diagonals::NoCutting);
//! assert_eq!(terrain.path(Pos::ORIGIN, goal)?.cost(), 5.0);
//!
//! // The map changes, and nothing is rebuilt.
//! terrain.set(Pos::new(1, 2), Some(1.0));
//! assert_eq!(terrain.path(Pos::ORIGIN, goal)?.len(), 4);
//!
//! // A flow field leads every cell to the goal.
//! assert_eq!(terrain.field([goal]).step(Pos::new(2, 0)), Some(Pos::new(2, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | question | method |
//! |---|---|
//! | a path on one weight, under [`Diagonals::NoCutting`], to one goal | jump point search on bits |
//! | the same without diagonals | Hadlock's algorithm |
//! | any other path | A* in arrays, with a bucket queue and any [landmarks](Terrain::prepare_landmarks) |
//! | a [`Field`] | Dijkstra's algorithm, likewise; breadth-first search where all steps cost the same |
//! | no path | region labels, at once |
//! | hexagons, cubes, thin walls, a grid of your own | [`BoardTerrain`]: A* and Dijkstra's algorithm |

// The map, and what is known of it ahead of a query.
mod changes;
mod connectivity;
mod graph;
mod jump_map;
mod landmarks;
mod layout;
mod steps;
mod weights;

// The searches, and their memory.
mod astar;
mod breadth_first;
mod dijkstra;
mod frontier;
mod hadlock;
mod heuristic;
mod jump_points;
mod nearest;
mod scratch;
mod tree;

// What users hold.
mod board;
mod field;
mod finder;
mod no_path;
mod path_search;
mod polyline;
mod scenarios;
mod shared_budget;
mod smoothing;
mod space;
mod terrain;
mod trips;

pub use board::{BoardField, BoardPath, BoardTerrain};
pub use field::Field;
pub use finder::Finder;
pub use no_path::NoPath;
pub use path_search::PathSearch;
pub use polyline::Path;
pub use scenarios::{ScenarioError, scenarios};
pub use steps::Diagonals;
pub use terrain::Terrain;
