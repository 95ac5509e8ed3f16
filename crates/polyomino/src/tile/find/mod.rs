//! Finding one tiling. The methods take turns by counts of steps, so every run finds the same one.

mod attempt;
mod backtrack;
mod blocks;
mod dancing_cells;
mod exact_cover;
mod islands;
mod matching;
mod position;
mod restarts;
#[cfg(test)]
mod tests;

use grid_core::{Budget, Meter, NoSolution};

use super::encoding::{Encoding, Laid};
use super::no_tiling::{Failure, NoTiling};
use super::refute;
use attempt::Attempt;
use backtrack::first_fit;
pub(crate) use backtrack::{Backtrack, Progress};
use blocks::Blocks;
use exact_cover::ExactCover;
pub(crate) use matching::Dominoes;
pub(crate) use position::{Catalogue, Position};

/// The steps of the exact cover in a [`quick_look`]: enough for a corner that cannot be filled.
const QUICK_STEPS: u64 = 256;

/// A tiling, or the proof that there is none.
pub(crate) fn find(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<Vec<Laid>, Failure> {
    let found = find_in_rounds(encoding, u32::MAX, meter)?;
    Ok(found.ok_or(grid_core::Limit::States)?)
}

/// The same, or `None` if this many rounds do not decide. Each round is twice as long as the last.
pub(crate) fn find_in_rounds(
    encoding: &Encoding,
    rounds: u32,
    caller: &mut Meter<'_>,
) -> Result<Option<Vec<Laid>>, Failure> {
    let meter = &mut Budget::new().within(caller).start();
    if let Some(tiling) = opening(encoding, meter)? {
        return Ok(Some(tiling));
    }
    let mut cover = ExactCover::new(encoding, meter)?;
    let blocks = Blocks::new(encoding, meter)?;
    let mut steps = first_steps(encoding);
    for round in 0..rounds {
        if round > 0
            && let Some(tiling) = verdict(first_fit(encoding, steps, meter)?)?
        {
            return Ok(Some(tiling));
        }
        if let Some(blocks) = &blocks
            && let Some(tiling) = verdict(blocks.turn(steps / 4, meter)?)?
        {
            return Ok(Some(tiling));
        }
        if let Some(cover) = &mut cover
            && let Some(tiling) = verdict(cover.turn(steps / 2, meter)?)?
        {
            return Ok(Some(tiling));
        }
        steps = steps.saturating_mul(2);
    }
    Ok(None)
}

/// Tries every quick proof that there is no tiling, for a caller who needs no tiling.
pub(crate) fn quick_look(encoding: &Encoding, caller: &mut Meter<'_>) -> Result<(), Failure> {
    let meter = &mut Budget::new().within(caller).start();
    if opening(encoding, meter)?.is_none()
        && let Some(mut cover) = ExactCover::new(encoding, meter)?
    {
        verdict(cover.turn(QUICK_STEPS, meter)?)?;
    }
    Ok(())
}

/// Enough to cover an easy board, and then some.
pub(crate) fn first_steps(encoding: &Encoding) -> u64 {
    4096 + 2 * encoding.open_cells as u64
}

/// The methods that are tried once.
fn opening(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<Option<Vec<Laid>>, Failure> {
    meter.hold(encoding.working_bytes())?;
    meter.hold(0)?;
    refute::by_counting(encoding, meter)?;
    if let Some(tiling) = verdict(first_fit(encoding, first_steps(encoding), meter)?)? {
        return Ok(Some(tiling));
    }
    islands::refute(encoding, meter)?;
    let Some(dominoes) = Dominoes::of(encoding) else {
        return Ok(None);
    };
    let most = dominoes.most(meter)?;
    if encoding.area_of(&most) == encoding.open_cells {
        Ok(Some(most))
    } else {
        verdict(Attempt::Exhausted)
    }
}

fn verdict(attempt: Attempt) -> Result<Option<Vec<Laid>>, Failure> {
    match attempt {
        Attempt::Found(tiling) => Ok(Some(tiling)),
        Attempt::Exhausted => Err(NoSolution::Unsolvable(NoTiling::Search)),
        Attempt::Undecided => Ok(None),
    }
}
