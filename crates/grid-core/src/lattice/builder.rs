//! Describes a lattice, and checks the description.

use itertools::Itertools;

use super::puzzle::{Footprint, Lattice, Mode, Motion, Place, Rule};
use crate::{Mask, Offset, Pos, Size};

/// Why a description is not a [`Lattice`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LatticeError {
    /// The piece does not fit at its start, which is this cell.
    #[error("the piece does not fit at its start, {0}")]
    StartBlocked(Pos),
    /// A mode's own mask has this size, which is not the map's.
    #[error("a mode's mask is {0}, which is not the size of the map")]
    MaskSize(Size),
    /// A rule or place names a mode whose number this builder has not given out.
    #[error("a mode belongs to another lattice")]
    UnknownMode,
    /// This offset is more than 2^28 rows or columns long.
    #[error("the offset {0:?} is too long")]
    TooFar(Offset),
}

/// Collects the modes and rules of a [`Lattice`].
#[derive(Clone, Debug)]
pub struct LatticeBuilder<N> {
    map: Mask,
    footprints: Vec<Footprint>,
    rules: Vec<Rule<N>>,
    /// The first mistake, kept for `build` so that describing needs no error handling.
    mistake: Option<LatticeError>,
}

impl<N> Lattice<N> {
    /// Starts describing a piece on this map.
    #[must_use]
    pub fn builder(map: Mask) -> LatticeBuilder<N> {
        LatticeBuilder {
            map,
            footprints: Vec::new(),
            rules: Vec::new(),
            mistake: None,
        }
    }
}

impl<N> LatticeBuilder<N> {
    /// Adds a mode in which the piece covers these offsets from its cell.
    pub fn mode(&mut self, footprint: impl IntoIterator<Item = Offset>) -> Mode {
        let cells: Vec<Offset> = footprint
            .into_iter()
            .map(|offset| self.bounded(offset))
            .sorted()
            .dedup()
            .collect();
        self.footprints.push(Footprint {
            stencil: cells.iter().copied().collect(),
            cells,
            floor: None,
        });
        Mode(self.footprints.len() as u32 - 1)
    }

    /// Adds a mode whose footprint must also be open in `floor`, such as a map of tiles too weak to
    /// stand on.
    pub fn mode_on(&mut self, footprint: impl IntoIterator<Item = Offset>, floor: Mask) -> Mode {
        if floor.size() != self.map.size() {
            self.mistake
                .get_or_insert(LatticeError::MaskSize(floor.size()));
        }
        let mode = self.mode(footprint);
        self.footprints[mode.index()].floor = Some(floor);
        mode
    }

    /// Adds a one-way move from one mode to another, which shifts the piece's cell.
    ///
    /// It is legal where the piece fits afterwards, and the offsets `swept` from the cell before are
    /// open on the map.
    pub fn rule(
        &mut self,
        name: N,
        from: Mode,
        to: Mode,
        shift: Offset,
        swept: impl IntoIterator<Item = Offset>,
    ) {
        let shift = self.bounded(shift);
        let mut needs: Vec<Offset> = swept
            .into_iter()
            .map(|offset| self.bounded(offset))
            .collect();
        if !self.knows(from) || !self.knows(to) {
            self.mistake.get_or_insert(LatticeError::UnknownMode);
            return;
        }
        let before = &self.footprints[from.index()].cells;
        let after = &self.footprints[to.index()].cells;
        needs.extend(before);
        needs.extend(after.iter().map(|&offset| offset + shift));
        needs.sort();
        needs.dedup();
        self.rules.push(Rule {
            name,
            motion: Motion { from, to, shift },
            stencil: needs.iter().copied().collect(),
            needs,
        });
    }

    /// Finishes the puzzle. Goals where the piece does not fit can never be reached, and are dropped.
    ///
    /// # Errors
    /// If the piece does not fit at `start`, or a mode, mask or offset was wrong.
    pub fn build(
        self,
        start: Place,
        goals: impl IntoIterator<Item = Place>,
    ) -> Result<Lattice<N>, LatticeError> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        let mut goals: Vec<Place> = goals.into_iter().sorted().dedup().collect();
        if !self.knows(start.mode) || !goals.iter().all(|goal| self.knows(goal.mode)) {
            return Err(LatticeError::UnknownMode);
        }
        let mut lattice = Lattice {
            map: self.map,
            footprints: self.footprints,
            rules: self.rules,
            start,
            goals: Vec::new(),
        };
        if !lattice.fits(start) {
            return Err(LatticeError::StartBlocked(start.cell));
        }
        goals.retain(|&goal| lattice.fits(goal));
        lattice.goals = goals;
        Ok(lattice)
    }

    fn knows(&self, mode: Mode) -> bool {
        mode.index() < self.footprints.len()
    }

    /// Keeps sums of a cell and two offsets within `i32`.
    fn bounded(&mut self, offset: Offset) -> Offset {
        if offset.rows.unsigned_abs().max(offset.cols.unsigned_abs()) <= 1 << 28 {
            return offset;
        }
        self.mistake.get_or_insert(LatticeError::TooFar(offset));
        Offset::ZERO
    }
}
