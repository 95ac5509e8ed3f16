//! Gives each of the smallest regions a short search of its own, with all the pieces.
//!
//! A search of the whole board may come to an island last, and then tries every tiling of the rest.

use grid_core::{Meter, NoSolution};
use itertools::Itertools;

use super::attempt::Attempt;
use super::backtrack::first_fit;
use crate::tile::encoding::Encoding;
use crate::tile::no_tiling::{Failure, NoTiling};
use crate::tile::refute::{self, Regions};

const MOST_ISLANDS: usize = 256;
const STEPS_EACH: u64 = 1 << 14;

pub(super) fn refute(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<(), Failure> {
    let Some(regions) = Regions::of(encoding) else {
        return Ok(());
    };
    let smallest_first = regions.iter().sorted_by_key(|region| region.area());
    for region in smallest_first
        .unique_by(|region| region.shape())
        .take(MOST_ISLANDS)
    {
        meter.tick(0)?;
        let island = Encoding::new(encoding.unit.clone(), region.sites(), &encoding.kinds);
        let is_hopeless = match refute::by_counting(&island, meter) {
            Ok(()) => first_fit(&island, STEPS_EACH, meter)? == Attempt::Exhausted,
            Err(NoSolution::Unsolvable(_)) => true,
            Err(stopped) => return Err(stopped),
        };
        if is_hopeless {
            return Err(NoSolution::Unsolvable(NoTiling::Region(region.first())));
        }
    }
    Ok(())
}
