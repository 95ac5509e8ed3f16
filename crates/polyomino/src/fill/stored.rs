//! A filling as serde stores it, and the checks on what it reads.

use grid_core::{Pos, Squares, Symmetry};
use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::filling::{Filling, Fit, Leftovers};
use crate::shape::Polyomino;
use crate::shape::stored::{disjoint, joined_cells};

#[derive(Deserialize)]
#[serde(transparent)]
struct Joined {
    #[serde(deserialize_with = "joined_cells::<Squares, _>")]
    cells: Vec<Pos>,
}

impl Joined {
    fn shape(&self) -> Polyomino {
        Polyomino::from_joined(self.cells.iter().copied())
    }
}

#[derive(Deserialize)]
struct StoredFit {
    piece: Joined,
    hole: Joined,
    symmetry: Symmetry,
}

#[derive(Deserialize)]
struct StoredFilling {
    fits: Vec<Fit>,
    empty_holes: Vec<Joined>,
    spare_pieces: Vec<Joined>,
}

impl Serialize for Leftovers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Serialize for Fit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fit = serializer.serialize_struct("Fit", 3)?;
        fit.serialize_field("piece", self.piece())?;
        fit.serialize_field("hole", self.hole())?;
        fit.serialize_field("symmetry", &self.symmetry)?;
        fit.end()
    }
}

impl<'de> Deserialize<'de> for Fit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredFit::deserialize(deserializer)?;
        if stored.piece.shape().transformed(stored.symmetry) != stored.hole.shape() {
            return Err(D::Error::custom("the piece does not fit its hole"));
        }
        Ok(Self {
            cells: [stored.piece.cells, stored.hole.cells].concat().into(),
            symmetry: stored.symmetry,
        })
    }
}

impl<'de> Deserialize<'de> for Filling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredFilling::deserialize(deserializer)?;
        let mut filling = Self {
            fits: stored.fits,
            ..Self::default()
        };
        for hole in stored.empty_holes {
            filling.empty_holes.push(hole.cells);
        }
        for piece in stored.spare_pieces {
            filling.spare_pieces.push(piece.cells);
        }
        let fits = filling.fits.iter();
        disjoint(fits.clone().map(Fit::hole).chain(filling.empty_holes()))?;
        disjoint(fits.map(Fit::piece).chain(filling.spare_pieces()))?;
        Ok(filling)
    }
}
