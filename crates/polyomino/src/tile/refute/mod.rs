//! Proofs that a board has no tiling, short of searching it all.

mod area;
mod colouring;
mod regions;

use grid_core::{Meter, NoSolution};

use super::encoding::Encoding;
use super::no_tiling::Failure;
pub(crate) use area::{possible_areas, wrong_area};
pub(crate) use regions::Regions;

/// The proofs that take time linear in the board and the pieces.
pub(crate) fn by_counting(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<(), Failure> {
    area::refute(encoding).map_err(NoSolution::Unsolvable)?;
    colouring::refute(encoding, meter)
}
