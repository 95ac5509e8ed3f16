//! Pictures of states and plans, as text, as self-contained SVG, and as a page to play.
//!
//! A puzzle says in one method how a state looks, and gets a [`Film`] of any plan. A [`Game`] adds what
//! a player needs to know.
//!
//! ```
//! use grid_core::draw::{Draw, Film, Ink, Picture};
//! use grid_core::{Mask, Pos, Search, StateSpace, Successors};
//!
//! struct Corridor(Mask);
//! # impl StateSpace for Corridor {
//! #     type State = i32;
//! #     type Move = ();
//! #     fn start(&self) -> i32 { 0 }
//! #     fn is_goal(&self, &col: &i32) -> bool { col == 1 }
//! #     fn successors(&self, &col: &i32, next: &mut Successors<(), i32>) { next.push((), col + 1) }
//! # }
//!
//! impl Draw for Corridor {
//!     fn draw(&self, &col: &i32) -> Picture<'_> {
//!         Picture::of(&self.0).with([Pos::new(0, col)], Ink::Piece(0), "@")
//!     }
//! }
//!
//! let corridor = Corridor("..#".parse()?);
//! let plan = Search::new(&corridor).bfs().into_plan()?;
//! let film = Film::new(&corridor, &plan);
//! assert_eq!(film.to_string(), "0       1\n@ . #   . @ #");
//! assert!(film.svg("A corridor").starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod colour;
mod colouring;
mod figure;
mod film;
mod game;
mod gesture;
mod ink;
mod layout;
mod page;
mod picture;
mod puzzle;
mod shapes;
mod svg;
mod terminal;

pub use film::Film;
pub use game::Game;
pub use gesture::Gesture;
pub use ink::{Ink, Paint};
pub use picture::Picture;
pub use puzzle::Draw;
pub use svg::contact_sheet;
