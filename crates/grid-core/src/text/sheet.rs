//! One grid, as it was read.

use super::cell::Cell;
use crate::{Grid, Hexagons, Mask, Pos, ThinWalls};

/// One grid of a text or a file.
///
/// Whatever its [`Geometry`], its cells are in rows and columns as the file has them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// Which cells are solid.
    pub mask: Mask,
    /// Which cells are neighbours.
    pub geometry: Geometry,
    /// The last 256 characters of the titles or declaration before it, which may name it.
    pub label: String,
    /// The cells marked `S`, in reading order.
    pub starts: Vec<Pos>,
    /// The cells marked `G` or `E`, in reading order.
    pub goals: Vec<Pos>,
    pub(super) values: CellValues,
    /// Whether weights were read, and all were written as 0 or 1.
    pub(super) has_binary_weights: bool,
}

/// How the rows and columns of a [`Sheet`] lie.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Geometry {
    /// Squares, side by side.
    #[default]
    Squares,
    /// Squares that are all open, with these walls between them.
    ThinWalls(ThinWalls),
    /// Hexagons in this layout.
    Hexagons(Hexagons),
    /// Cubes. The sheet has the rows of the first layer, then those of the next, and so on.
    Cubes {
        /// How many layers there are. It divides the sheet's height.
        layers: usize,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum CellValues {
    #[default]
    None,
    Weights(Grid<f32>),
    Labels(Grid<i64>),
    Letters(Grid<char>),
}

impl Sheet {
    /// Each cell's weight, 0 where it is solid, if weights were asked for.
    #[must_use]
    pub fn weights(&self) -> Option<&Grid<f32>> {
        match &self.values {
            CellValues::Weights(weights) => Some(weights),
            _ => None,
        }
    }

    /// Each cell's label, 0 where it is open, if labels were asked for.
    #[must_use]
    pub fn labels(&self) -> Option<&Grid<i64>> {
        match &self.values {
            CellValues::Labels(labels) => Some(labels),
            _ => None,
        }
    }

    /// Each cell's letter, or else `.` or `#`, if letters were asked for.
    #[must_use]
    pub fn letters(&self) -> Option<&Grid<char>> {
        match &self.values {
            CellValues::Letters(letters) => Some(letters),
            _ => None,
        }
    }

    /// The cell at this place, without its mark.
    pub(super) fn cell(&self, place: Pos) -> Option<Cell> {
        let plain = if self.mask.get(place)? {
            Cell::Solid
        } else {
            Cell::Open
        };
        Some(match &self.values {
            CellValues::Weights(weights) => Cell::Weight(weights[place]),
            CellValues::Labels(labels) => Cell::Label(labels[place]),
            CellValues::Letters(letters) if letters[place].is_alphabetic() => {
                Cell::Label(u32::from(letters[place]).into())
            }
            CellValues::Letters(_) | CellValues::None => plain,
        })
    }
}

impl From<Mask> for Sheet {
    fn from(mask: Mask) -> Self {
        Self {
            mask,
            ..Self::default()
        }
    }
}
