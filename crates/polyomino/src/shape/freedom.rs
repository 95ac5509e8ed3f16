//! How a piece may move.

use grid_core::{Orientation, Symmetry, Tessellation};

/// Which motions leave a piece the same piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Freedom {
    /// It only slides.
    Fixed,
    /// It also turns. This is how a real piece made of cubes moves.
    OneSided,
    /// It also turns and flips into its mirror image.
    Free,
}

impl Freedom {
    /// The motions that it allows on squares, the identity first.
    #[must_use]
    pub fn symmetries(self) -> &'static [Symmetry] {
        match self {
            Self::Fixed => &[Symmetry::IDENTITY],
            Self::OneSided => &Symmetry::TURNS,
            Self::Free => &Symmetry::ALL,
        }
    }

    /// The motions that it allows on any grid, the identity first.
    pub(crate) fn orientations<G: Tessellation>(self) -> impl Iterator<Item = Orientation> + Clone {
        let allowed = match self {
            Self::Fixed => 1,
            Self::OneSided => G::TURNS,
            Self::Free => 2 * G::TURNS,
        };
        Orientation::all::<G>().take(allowed)
    }
}
