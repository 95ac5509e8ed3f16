//! Packing: covering as many cells as can be covered.
//!
//! Branch and bound takes turns with tries to tile the board with single cells for its gaps, which
//! are much the quicker where a packing is tight. Dominoes are a maximum matching.

mod branch_and_bound;

use grid_core::{Limit, Meter, NoSolution, Pos3};
use itertools::Itertools;

use crate::tile::encoding::{Encoding, Kind, Laid};
use crate::tile::find::{Dominoes, find_in_rounds, first_steps};
use crate::tile::no_tiling::{Failure, NoTiling};
use crate::tile::refute::{possible_areas, wrong_area};
use branch_and_bound::BranchAndBound;

/// The number of the piece that stands for a gap.
const GAP: usize = usize::MAX;

/// The best packing. At a limit, `lower_bound` counts the cells that must stay bare.
pub(crate) fn pack(
    encoding: &Encoding,
    meter: &mut Meter<'_>,
) -> Result<Vec<Laid>, Failure<Vec<Laid>>> {
    let required = match encoding.stock_area {
        _ if !encoding.uses_all => None,
        Some(area) if area <= encoding.open_cells as u128 => Some(area as usize),
        _ => return Err(NoSolution::Unsolvable(wrong_area(encoding))),
    };
    meter.hold(encoding.working_bytes())?;
    let mut areas = areas(encoding, meter)?;
    areas.retain(|&area| required.is_none_or(|required| area == required));
    let mut search = BranchAndBound::new(encoding, areas);
    let outcome = improve(encoding, &mut search, meter);
    let most = search.areas().first().copied();
    let best = search.into_best();
    let best = required
        .is_none_or(|area| area == encoding.area_of(&best))
        .then_some(best);
    match (outcome, most) {
        (Err(limit), Some(most)) => Err(NoSolution::Stopped {
            limit,
            best,
            lower_bound: (encoding.open_cells - most) as u64,
        }),
        _ => best.ok_or(NoSolution::Unsolvable(NoTiling::Search)),
    }
}

/// The areas above 0 that the pieces which fit somewhere may add up to, in ascending order.
fn areas(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<Vec<usize>, Limit> {
    let board = &encoding.board;
    let mut fitting = Vec::new();
    for forms in encoding.forms.chunk_by(|a, b| a.kind == b.kind) {
        let has_room = |place| forms.iter().any(|form| encoding.fits(board, place, form));
        if board.free_places().any(has_room) {
            fitting.push(encoding.kinds[forms[0].kind].clone());
        }
        meter.tick(0)?;
    }
    let is_possible = possible_areas(&fitting, encoding.open_cells);
    Ok((1..=encoding.open_cells)
        .filter(|&area| is_possible[area])
        .collect())
}

/// Goes on until the best packing is proven.
fn improve(
    encoding: &Encoding,
    search: &mut BranchAndBound<'_>,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    // A short try comes first, so that there is something to show whenever a limit is reached.
    let Some(dominoes) = Dominoes::of(encoding) else {
        search.run(first_steps(encoding), meter)?;
        return take_turns(encoding, search, meter);
    };
    search.run(encoding.open_cells as u64, meter)?;
    if !search.areas().is_empty() {
        search.offer(dominoes.most(meter)?);
        search.rule_out(0);
    }
    Ok(())
}

fn take_turns(
    encoding: &Encoding,
    search: &mut BranchAndBound<'_>,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let mut rounds = 3;
    while let Some(&largest) = search.areas().first() {
        meter.hold(search.bytes())?;
        // The largest area first, and then by bisection among those below the last that failed.
        let mut target = largest;
        let mut too_hard = usize::MAX;
        loop {
            match tile_with_gaps(encoding, target, rounds, meter) {
                Ok(Some(packing)) => search.offer(packing),
                Ok(None) => too_hard = target,
                Err(NoSolution::Unsolvable(_)) => search.rule_out(target),
                Err(NoSolution::Stopped { limit, .. }) => return Err(limit),
            }
            let areas = search.areas();
            let untried = &areas[areas.partition_point(|&area| area >= too_hard)..];
            match untried.get(untried.len() / 2) {
                Some(&middle) => target = middle,
                None => break,
            }
        }
        search.run(1 << (14 + rounds.min(40)), meter)?;
        rounds += 1;
    }
    Ok(())
}

/// A packing that covers at least `target` cells, or `None` if this many rounds do not decide.
fn tile_with_gaps(
    encoding: &Encoding,
    target: usize,
    rounds: u32,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Laid>>, Failure> {
    let single_cells = encoding.unit.sites_at(Pos3::ORIGIN).map(|site| vec![site]);
    let mut stock = encoding.kinds.clone();
    stock.push(Kind::new(
        GAP,
        single_cells.collect(),
        encoding.open_cells - target,
    ));
    let with_gaps = encoding.with_stock(&stock);
    let Some(tiling) = find_in_rounds(&with_gaps, rounds, meter)? else {
        return Ok(None);
    };
    // The other forms have kept their order.
    let forms = with_gaps.forms.iter();
    let real = forms
        .positions(|form| with_gaps.kinds[form.kind].piece != GAP)
        .collect_vec();
    let without_gaps = tiling.into_iter().filter_map(|laid| {
        let form = real.binary_search(&laid.form).ok()?;
        Some(Laid { form, ..laid })
    });
    Ok(Some(without_gaps.collect()))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use grid_core::{Limits, Mask, Size};

    use super::*;
    use crate::{Freedom, Pieces, Puzzle, enumerate};

    /// On boards small enough for brute force, the first short try ends before any turn is taken.
    #[test]
    fn tilings_with_gaps_agree_with_branch_and_bound_alone() {
        let shapes = (1..=5)
            .flat_map(|cells| enumerate(cells, Freedom::OneSided))
            .collect_vec();
        let mut rng = Rng::with_seed(1);
        let meter = &mut Meter::new(Limits::new());
        for round in 0..600 {
            let solid = [0.0, 0.1, 0.3][round % 3];
            let size = Size::new(rng.usize(2..7), rng.usize(2..7));
            let board = Mask::from_fn(size, |_| rng.f32() < solid);
            let mut pieces = Pieces::new();
            for _ in 0..rng.usize(1..6) {
                let shape = shapes[rng.usize(..shapes.len())].clone();
                pieces = pieces.with(shape, [1, 1, 2, usize::MAX][rng.usize(..4)]);
            }
            let freedom = [Freedom::OneSided, Freedom::Free][round % 2];
            let puzzle = Puzzle::new(board, &pieces, freedom).unwrap();
            let encoding = &puzzle.encoding;
            let search = || BranchAndBound::new(encoding, (1..=encoding.open_cells).collect());
            let mut alone = search();
            alone.run(u64::MAX, meter).unwrap();
            let mut in_turns = search();
            take_turns(encoding, &mut in_turns, meter).unwrap();
            assert_eq!(
                encoding.area_of(&in_turns.into_best()),
                encoding.area_of(&alone.into_best()),
                "{puzzle:?}"
            );
        }
    }
}
