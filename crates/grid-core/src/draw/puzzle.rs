//! The trait by which a puzzle says how it looks.

use super::ink::Ink;
use super::picture::Picture;
use crate::StateSpace;
use crate::lattice::{Lattice, Place};

/// How a puzzle looks.
pub trait Draw: StateSpace {
    /// The picture of one state. Borrow the map with [`Picture::of`], so that long plans on large maps stay cheap.
    fn draw(&self, state: &Self::State) -> Picture<'_>;
}

/// The piece on its map, with the cells of the goals ringed, and shaded where some mode may not be.
impl<N: Clone> Draw for Lattice<N> {
    fn draw(&self, &place: &Place) -> Picture<'_> {
        Picture::of(self.map())
            .with(self.restricted_cells(), Ink::Shade(1), "~")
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
