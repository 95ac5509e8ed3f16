//! Pictures of states and plans, as text, as self-contained SVG, and as a page to play.
//!
//! A puzzle says in one method how a state looks, and gets a [`Film`] of any plan.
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

mod figure;
mod film;
mod game;
mod gesture;
mod ink;
mod outline;
mod page;
mod picture;
mod svg;
mod terminal;

pub use film::Film;
pub use game::Game;
pub use gesture::Gesture;
pub use ink::Ink;
pub use picture::Picture;

use crate::StateSpace;
use crate::lattice::{Lattice, Place};

/// How a puzzle looks.
pub trait Draw: StateSpace {
    /// The picture of one state. Borrow the map with [`Picture::of`], so that long plans on large maps stay cheap.
    fn draw(&self, state: &Self::State) -> Picture<'_>;
}

/// The piece on its map, with the cells of the goals ringed, and grey where some mode may not be.
impl<N: Clone> Draw for Lattice<N> {
    fn draw(&self, &place: &Place) -> Picture<'_> {
        Picture::of(self.map())
            .with(self.restricted_cells(), Ink::Muted, "~")
            .with(self.goal_cells(), Ink::Target, "")
            .with(self.cells(place), Ink::Piece(5), "")
    }
}

impl<P: Draw + ?Sized> Draw for &P {
    fn draw(&self, state: &P::State) -> Picture<'_> {
        (**self).draw(state)
    }
}

impl<P: Draw + ?Sized> Draw for Box<P> {
    fn draw(&self, state: &P::State) -> Picture<'_> {
        (**self).draw(state)
    }
}
