use grid_core::{Mask, Meter, Pos, Regions};
use itertools::Itertools;

use super::{NoTiling, by_counting};
use crate::tile::encoding::Encoding;
use crate::tile::find::{Attempt, first_fit};
use crate::{Polyomino, Puzzle};

/// The most regions that are tried, and the steps for each.
const ISLANDS: usize = 256;
const STEPS: u64 = 1 << 14;

/// Gives each of the smallest regions a short search of its own, with all the pieces.
///
/// A search of the whole board may come to an island last, and then tries every tiling of the rest.
pub(crate) fn islands(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<(), NoTiling> {
    let regions = puzzle.board.open().components();
    let smallest = regions
        .iter()
        .filter(|_| regions.len() > 1)
        .sorted_by_cached_key(|region| region.area());
    for region in smallest
        .unique_by(|&region| Polyomino::of_region(region))
        .take(ISLANDS)
    {
        meter.tick(1)?;
        let bounds = region.bounds();
        let mut board = !&Mask::new(bounds.size);
        board.set_all(
            region
                .cells()
                .map(|cell| Pos::ORIGIN + (cell - bounds.corner)),
            false,
        );
        let island = puzzle.on(board);
        if by_counting(&island).is_err()
            || matches!(
                first_fit(&Encoding::new(&island), STEPS, meter)?,
                Attempt::Exhausted
            )
        {
            return Err(NoTiling::Region(region.first()));
        }
    }
    Ok(())
}
