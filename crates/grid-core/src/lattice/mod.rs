//! Puzzles whose state is a cell and a mode, written as data, and their word-parallel search.
//!
//! A robot of any shape, a snake, a rolling block and a knight all fit. A [`Lattice`] is a [`StateSpace`], so
//! every engine works on it, and it adds [`Search::wavefront`](crate::Search::wavefront).
//!
//! ```
//! use grid_core::lattice::{Lattice, Place};
//! use grid_core::{Mask, Offset, Pos, Search, Size, Symmetry};
//!
//! let mut rules = Lattice::builder(Mask::new(Size::new(8, 8)));
//! let knight = rules.mode([Offset::ZERO]);
//! for symmetry in Symmetry::ALL {
//!     let jump = symmetry.map_offset(Offset::new(1, 2));
//!     rules.rule(jump, knight, knight, jump, []);
//! }
//! let lattice = rules.build(Place::new(Pos::ORIGIN, knight), [Place::new(Pos::new(7, 7), knight)])?;
//! assert_eq!(Search::new(&lattice).wavefront().into_plan()?.len(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod space;
mod wavefront;

pub use builder::{LatticeBuilder, LatticeError};

#[cfg(doc)]
use crate::StateSpace;
use crate::{Mask, Offset, Pos, Stencil};

/// One way for the piece to be, such as lying flat or standing. [`LatticeBuilder::mode`] makes one.
///
/// It is only a number, so one from another builder stands for this builder's mode of the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mode(u32);

impl Mode {
    /// Its number: modes count from 0 in the order they were made.
    #[must_use]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The state of a [`Lattice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Place {
    /// The cell that the footprint is measured from. The piece fits only where it is on the map.
    pub cell: Pos,
    /// The piece's mode.
    pub mode: Mode,
}

impl Place {
    /// The piece at this cell in this mode.
    #[must_use]
    pub const fn new(cell: Pos, mode: Mode) -> Self {
        Self { cell, mode }
    }
}

/// A piece on a map, with its modes and the rules by which it moves. `N` is what names a rule, and so a move.
#[derive(Clone, Debug)]
pub struct Lattice<N> {
    map: Mask,
    modes: Vec<ModeCells>,
    rules: Vec<Rule<N>>,
    start: Place,
    /// Sorted, and all fit.
    goals: Vec<Place>,
}

#[derive(Clone, Debug)]
struct ModeCells {
    cells: Vec<Offset>,
    stencil: Stencil,
    /// A further mask, in which the footprint must be open too.
    floor: Option<Mask>,
}

#[derive(Clone, Debug)]
struct Rule<N> {
    name: N,
    from: Mode,
    to: Mode,
    shift: Offset,
    /// Every cell that must be open on the map, both footprints included, from the cell before the move. Sorted.
    needs: Vec<Offset>,
    stencil: Stencil,
}

impl<N> Lattice<N> {
    /// Starts describing a piece on this map.
    #[must_use]
    pub fn builder(map: Mask) -> LatticeBuilder<N> {
        LatticeBuilder::new(map)
    }

    /// The map.
    #[must_use]
    pub fn map(&self) -> &Mask {
        &self.map
    }

    /// The cells that the piece covers at this place.
    ///
    /// # Panics
    /// If the lattice has no mode of that number.
    pub fn cells(&self, place: Place) -> impl Iterator<Item = Pos> {
        self.modes[place.mode.index()]
            .cells
            .iter()
            .map(move |&offset| place.cell + offset)
    }

    /// Whether the piece can be at this place.
    #[must_use]
    pub fn fits(&self, place: Place) -> bool {
        self.modes
            .get(place.mode.index())
            .is_some_and(|mode| mode.stencil.fits(&self.map, place.cell))
            && self.stands(place)
    }

    pub(crate) fn goal_cells(&self) -> impl Iterator<Item = Pos> {
        self.goals.iter().flat_map(|&goal| self.cells(goal))
    }

    /// The open cells that some mode's own mask forbids.
    pub(crate) fn restricted_cells(&self) -> impl Iterator<Item = Pos> {
        self.modes
            .iter()
            .filter_map(|mode| mode.floor.as_ref())
            .flat_map(Mask::solid_cells)
            .filter(|&cell| self.map.is_open(cell))
    }

    /// All of [`fits`](Lattice::fits) but the map's solid cells.
    fn stands(&self, place: Place) -> bool {
        let mode = &self.modes[place.mode.index()];
        self.map.size().contains(place.cell)
            && mode
                .floor
                .as_ref()
                .is_none_or(|floor| mode.stencil.fits(floor, place.cell))
    }

    /// Whether the rule can be used from this cell.
    fn allows(&self, rule: &Rule<N>, cell: Pos) -> bool {
        self.stands(Place::new(cell, rule.from))
            && rule.stencil.fits(&self.map, cell)
            && self.stands(Place::new(cell + rule.shift, rule.to))
    }
}
