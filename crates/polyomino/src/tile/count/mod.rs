//! Counting tilings without listing them.

mod batched;
mod big_count;
mod form_set;
mod frontier;
mod moves;
mod parallel;
mod tasks;

use grid_core::{BigUint, Limit, Meter, NoSolution};

use super::encoding::{Encoding, Motions};
use super::find::quick_look;

/// The number of tilings. `threads` of 0 is one for each core.
pub(crate) fn all(
    encoding: &Encoding,
    motions: &Motions,
    threads: usize,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Limit> {
    match quick_look(encoding, meter) {
        Ok(()) => {}
        Err(NoSolution::Unsolvable(_)) => return Ok(BigUint::ZERO),
        Err(NoSolution::Stopped { limit, .. }) => return Err(limit),
    }
    if encoding.repeats() || encoding.open_cells == 0 {
        frontier::count(encoding, None, frontier::MOST_BYTES, meter)
    } else {
        let symmetries = motions.symmetries(encoding, meter)?;
        parallel::count(encoding, &symmetries, threads, meter).map(BigUint::from)
    }
}

/// The number of tilings up to symmetry. By Burnside's lemma it is the mean number of tilings that
/// a symmetry leaves unchanged.
pub(crate) fn distinct(
    encoding: &Encoding,
    motions: &Motions,
    threads: usize,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Limit> {
    let mut unchanged = all(encoding, motions, threads, meter)?;
    if unchanged == BigUint::ZERO {
        return Ok(unchanged);
    }
    let symmetries = motions.symmetries(encoding, meter)?;
    for symmetry in &symmetries {
        unchanged += frontier::count(encoding, Some(symmetry), frontier::MOST_BYTES, meter)?;
    }
    Ok(unchanged / (1 + symmetries.len()))
}
