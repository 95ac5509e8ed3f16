//! Proofs that a board has no tiling, short of searching it all.

pub(crate) mod area;
mod colouring;
mod islands;

use grid_core::{Limit, Pos};

use super::Puzzle;
pub(crate) use islands::islands;

/// Why there is no tiling: the proof that was found, or the limit that stopped the search for one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoTiling {
    /// No choice of pieces has the board's area; the string gives the figures.
    #[error("{0}")]
    Area(String),
    /// The region that holds this cell cannot be tiled even on its own.
    #[error("the region at {0} cannot be covered")]
    Region(Pos),
    /// The pieces cannot cover as many cells of some pattern as the board has; the string says which.
    #[error("{0}")]
    Colouring(String),
    /// A complete search found none.
    #[error("every way to lay the pieces fails")]
    Search,
    /// The search gave up; there may or may not be a tiling.
    #[error("stopped: {0}")]
    Stopped(#[from] Limit),
}

/// The proofs that take time linear in the board and the pieces.
pub(crate) fn by_counting(puzzle: &Puzzle) -> Result<(), NoTiling> {
    area::refute(puzzle)?;
    colouring::refute(puzzle)
}
