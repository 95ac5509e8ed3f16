//! Connected components, or regions: say which cells belong together, and get the regions with
//! their measures.
//!
//! ```
//! use grid_core::{Connectivity, Mask, Regions};
//!
//! let mask: Mask = "##.\n..#".parse()?;
//! let areas: Vec<usize> = mask.solid().components().iter().map(|region| region.area()).collect();
//! assert_eq!(areas, [2, 1]);
//! assert_eq!(mask.solid().connectivity(Connectivity::Eight).components().len(), 1);
//! # Ok::<(), grid_core::text::ParseError>(())
//! ```
//!
//! | grid | says what belongs together | result |
//! |---|---|---|
//! | squares, thin walls | [`Regions`]; ready-made: [`MaskView`], [`EqualValues`], [`from_fn`] | [`Components`] |
//! | any [`Tessellation`](crate::Tessellation) | [`BoardView`] | [`BoardComponents`] |

mod adjacency;
mod board_components;
mod board_view;
mod check;
mod columns;
mod components;
mod labelling;
mod link_scan;
mod measures;
mod row_links;
mod rules;
mod run;
mod run_scan;
mod views;

pub use board_components::{BoardComponents, BoardRegion, Bounds3};
pub use board_view::BoardView;
pub use check::check;
pub use columns::{Column, Numbers};
pub use components::{Components, Region};
pub use rules::{Regions, flood_fill};
pub use views::{EqualValues, FromFn, MaskView, from_fn};
