//! A piece, its modes and its rules, as data.

use crate::{Mask, Offset, Pos, Stencil};

/// One way for the piece to be, such as lying flat or standing.
/// [`LatticeBuilder::mode`](super::LatticeBuilder::mode) makes one.
///
/// It is only a number, so one from another builder stands for this builder's mode of that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mode(pub(super) u32);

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

/// A piece on a map, with its modes and the rules by which it moves.
///
/// `N` is what names a rule, and so a move.
#[derive(Clone, Debug)]
pub struct Lattice<N> {
    pub(super) map: Mask,
    /// By mode.
    pub(super) footprints: Vec<Footprint>,
    pub(super) rules: Vec<Rule<N>>,
    pub(super) start: Place,
    /// Sorted, and all fit.
    pub(super) goals: Vec<Place>,
}

/// What the piece covers in one mode.
#[derive(Clone, Debug)]
pub(super) struct Footprint {
    /// Sorted.
    pub(super) cells: Vec<Offset>,
    pub(super) stencil: Stencil,
    /// A further mask, in which the cells must be open too.
    pub(super) floor: Option<Mask>,
}

impl Footprint {
    pub(super) fn covers(&self, offset: Offset) -> bool {
        self.cells.binary_search(&offset).is_ok()
    }
}

/// What a rule does, whatever cells it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Motion {
    pub(super) from: Mode,
    pub(super) to: Mode,
    pub(super) shift: Offset,
}

impl Motion {
    pub(super) fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            shift: -self.shift,
        }
    }

    /// Where the piece is afterwards, if it was at this cell.
    #[inline]
    pub(super) fn after(self, cell: Pos) -> Place {
        Place::new(cell + self.shift, self.to)
    }

    /// Where the piece was before, if it is now at this cell.
    #[inline]
    pub(super) fn before(self, cell: Pos) -> Place {
        Place::new(cell - self.shift, self.from)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rule<N> {
    pub(super) name: N,
    pub(super) motion: Motion,
    /// Every cell that must be open on the map, both footprints included, as seen from the cell
    /// before the move. Sorted.
    pub(super) needs: Vec<Offset>,
    pub(super) stencil: Stencil,
}

impl<N> Lattice<N> {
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
        let offsets = &self.footprint(place.mode).cells;
        offsets.iter().map(move |&offset| place.cell + offset)
    }

    /// Whether the piece can be at this place.
    #[must_use]
    pub fn fits(&self, place: Place) -> bool {
        let Some(footprint) = self.footprints.get(place.mode.index()) else {
            return false;
        };
        footprint.stencil.fits(&self.map, place.cell) && self.is_supported(place)
    }

    pub(crate) fn goal_cells(&self) -> impl Iterator<Item = Pos> {
        self.goals.iter().flat_map(|&goal| self.cells(goal))
    }

    /// The open cells that some mode's own mask forbids.
    pub(crate) fn restricted_cells(&self) -> impl Iterator<Item = Pos> {
        self.footprints
            .iter()
            .filter_map(|footprint| footprint.floor.as_ref())
            .flat_map(Mask::solid_cells)
            .filter(|&cell| self.map.is_open(cell))
    }

    pub(super) fn footprint(&self, mode: Mode) -> &Footprint {
        &self.footprints[mode.index()]
    }

    /// Whether the piece's cell is on the map, and its mode's own mask allows it there.
    fn is_supported(&self, place: Place) -> bool {
        let footprint = self.footprint(place.mode);
        let fits_floor = |floor| footprint.stencil.fits(floor, place.cell);
        self.map.size().contains(place.cell) && footprint.floor.as_ref().is_none_or(fits_floor)
    }

    /// Whether the rule can be used from this cell.
    pub(super) fn allows(&self, rule: &Rule<N>, cell: Pos) -> bool {
        self.is_supported(Place::new(cell, rule.motion.from))
            && rule.stencil.fits(&self.map, cell)
            && self.is_supported(rule.motion.after(cell))
    }
}
