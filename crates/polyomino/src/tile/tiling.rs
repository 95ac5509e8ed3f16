//! Pieces on a board.

use std::cmp::Ordering;

use grid_core::{Squares, Tessellation};

use super::encoding::{Encoding, Laid};
#[cfg(feature = "serde")]
use crate::shape::stored::{disjoint, joined_cells};

/// One piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "G::Cell: serde::Serialize",
        deserialize = "G::Cell: serde::Deserialize<'de>"
    ))
)]
pub struct Placement<G: Tessellation = Squares> {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "joined_cells::<G, _>"))]
    cells: Vec<G::Cell>,
    piece: usize,
}

impl<G: Tessellation> Placement<G> {
    pub(super) fn new(mut cells: Vec<G::Cell>, piece: usize) -> Self {
        cells.sort_unstable();
        Self { cells, piece }
    }

    /// The cells of the board that it covers, in ascending order.
    #[must_use]
    pub fn cells(&self) -> &[G::Cell] {
        &self.cells
    }

    /// Its index in the [`Pieces`](crate::Pieces), counted from 0 as they were added; of several with
    /// one shape, the first. [`Puzzle::solution`](crate::Puzzle::solution) tells those apart.
    #[must_use]
    pub fn piece(&self) -> usize {
        self.piece
    }
}

/// By the cells, and then by the piece.
impl<G: Tessellation> Ord for Placement<G> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cells
            .cmp(&other.cells)
            .then(self.piece.cmp(&other.piece))
    }
}

impl<G: Tessellation> PartialOrd for Placement<G> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Pieces that cover a board or, from [`Tiler::pack`](crate::Tiler::pack), a part of it.
///
/// It can be collected from the moves of a [`Puzzle`](crate::Puzzle)'s plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tiling<G: Tessellation = Squares> {
    placements: Vec<Placement<G>>,
}

impl<G: Tessellation> Tiling<G> {
    pub(crate) fn decode(encoding: &Encoding, pieces: &[Laid]) -> Self {
        let placement = |&laid: &Laid| {
            let kind = &encoding.kinds[encoding.forms[laid.form].kind];
            Placement::new(encoding.sites(laid).map(G::cell_of).collect(), kind.piece)
        };
        pieces.iter().map(placement).collect()
    }

    /// The pieces, in the order of their first cells.
    #[must_use]
    pub fn placements(&self) -> &[Placement<G>] {
        &self.placements
    }
}

impl<G: Tessellation> Ord for Tiling<G> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.placements.cmp(&other.placements)
    }
}

impl<G: Tessellation> PartialOrd for Tiling<G> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<G: Tessellation> FromIterator<Placement<G>> for Tiling<G> {
    fn from_iter<I: IntoIterator<Item = Placement<G>>>(placements: I) -> Self {
        let mut placements: Vec<Placement<G>> = placements.into_iter().collect();
        placements.sort_unstable();
        Self { placements }
    }
}

/// As the list of its placements.
#[cfg(feature = "serde")]
impl<G: Tessellation<Cell: serde::Serialize>> serde::Serialize for Tiling<G> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.placements.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, G: Tessellation<Cell: serde::Deserialize<'de>>> serde::Deserialize<'de> for Tiling<G> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let placements = Vec::<Placement<G>>::deserialize(deserializer)?;
        disjoint(placements.iter().map(Placement::cells))?;
        Ok(placements.into_iter().collect())
    }
}
