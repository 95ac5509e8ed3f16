//! Finding one tiling. The methods take turns, by counts of steps, so the result is the same on every run.

pub(crate) mod backtrack;
mod blocks;
mod exact_cover;
pub(crate) mod matching;

use grid_core::{Limit, Meter};

use super::encoding::Encoding;
use super::refute::{self, NoTiling};
use super::{Puzzle, Tiling};
use backtrack::{Backtrack, Catalogue, Position};
use blocks::Blocks;
use exact_cover::ExactCover;

/// How one method's turn ends.
pub(crate) enum Attempt {
    Found(Tiling),
    /// It is proven that there is no tiling.
    Exhausted,
    Undecided,
}

/// A tiling, or `None` if this many rounds of turns do not decide.
pub(crate) fn find(
    puzzle: &Puzzle,
    rounds: u32,
    meter: &mut Meter<'_>,
) -> Result<Option<Tiling>, NoTiling> {
    refute::by_counting(puzzle)?;
    let encoding = Encoding::new(puzzle);
    let (mut cover, mut blocks) = (None, None);
    let mut steps = 4096 + 2 * puzzle.open_cells as u64;
    for round in 0..rounds {
        let mut turn = first_fit(&encoding, steps, meter)?;
        if round == 0 && matches!(turn, Attempt::Undecided) {
            refute::islands(puzzle, meter)?;
            if matching::suits(puzzle) {
                let tiling = matching::most_dominoes(puzzle, meter)?;
                return if 2 * tiling.placements().len() == puzzle.open_cells {
                    Ok(Some(tiling))
                } else {
                    Err(NoTiling::Search)
                };
            }
            (cover, blocks) = (
                ExactCover::new(&encoding, meter)?,
                Blocks::new(puzzle, meter)?,
            );
        }
        if let (Attempt::Undecided, Some(blocks)) = (&turn, &blocks) {
            turn = blocks.turn(steps / 4, meter)?;
        }
        if let (Attempt::Undecided, Some(cover)) = (&turn, &mut cover) {
            turn = cover.turn(&encoding, steps / 2, meter)?;
        }
        match turn {
            Attempt::Found(tiling) => return Ok(Some(tiling)),
            Attempt::Exhausted => return Err(NoTiling::Search),
            Attempt::Undecided => steps = steps.saturating_mul(2),
        }
    }
    Ok(None)
}

/// Depth-first search at the first free cell, from the beginning, for at most this many steps.
pub(crate) fn first_fit(
    encoding: &Encoding<'_>,
    mut steps: u64,
    meter: &mut Meter<'_>,
) -> Result<Attempt, Limit> {
    let catalogue = Catalogue::new(encoding);
    let mut search = Backtrack::new(
        encoding,
        Position::new(encoding, &catalogue),
        encoding.puzzle.repeats(),
    );
    let mut tick = || {
        steps = steps.saturating_sub(1);
        if steps == 0 {
            Err(Limit::States)
        } else {
            meter.tick(1)
        }
    };
    match search.advance(encoding, &catalogue, &mut tick) {
        Ok(true) => Ok(Attempt::Found(encoding.tiling(search.laid()))),
        Ok(false) => Ok(Attempt::Exhausted),
        Err(_) if steps == 0 => Ok(Attempt::Undecided),
        Err(limit) => Err(limit),
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use grid_core::{Limits, Mask, Plan, Search, Size, StateSpace, Successors};
    use itertools::Itertools;

    use super::*;
    use crate::{Freedom, Pieces, enumerate};

    /// Whether the plain twin can make just these moves, and ends at a goal.
    fn is_tiling(puzzle: &Puzzle, tiling: &Tiling) -> bool {
        let mut states = vec![puzzle.start()];
        for placement in tiling.placements() {
            let mut next = Successors::new();
            puzzle.successors(&states[states.len() - 1], &mut next);
            states.extend(
                next.into_iter()
                    .find(|(step, _)| step == placement)
                    .map(|(_, after)| after),
            );
        }
        Plan::from_states(puzzle, &states)
            .is_ok_and(|plan| plan.len() == tiling.placements().len() && puzzle.is_goal(plan.end()))
    }

    #[test]
    fn each_method_alone_agrees_with_the_plain_twin() {
        let shapes = (2..=5)
            .flat_map(|cells| enumerate(cells, Freedom::OneSided))
            .collect_vec();
        let (mut rng, mut seen) = (Rng::with_seed(1), [0; 5]);
        for round in 0..6000 {
            let (size, solid) = (
                Size::new(rng.usize(1..7), rng.usize(1..7)),
                [0.0, 0.05, 0.2][rng.usize(..3)],
            );
            let board = Mask::from_fn(size, |_| rng.f32() < solid);
            let mut pieces = Pieces::new();
            for _ in 0..[1, 1, 2, 5][round % 4] {
                let among = [1, 3, 10, shapes.len()][rng.usize(..4)];
                pieces = pieces.with(
                    shapes[rng.usize(..among)].clone(),
                    if round % 4 < 3 && rng.u8(..4) > 0 {
                        usize::MAX
                    } else {
                        rng.usize(1..3)
                    },
                );
            }
            let puzzle = Puzzle::new(
                board,
                &pieces,
                [Freedom::Fixed, Freedom::OneSided, Freedom::Free][rng.usize(..3)],
            )
            .unwrap();
            let (encoding, meter) = (Encoding::new(&puzzle), &mut Meter::new(Limits::new()));
            let exists = Search::new(&puzzle).shortest().into_plan().is_ok();
            let agrees = |turn| match turn {
                Attempt::Found(tiling) => is_tiling(&puzzle, &tiling),
                Attempt::Exhausted => !exists,
                Attempt::Undecided => false,
            };
            let proof = refute::by_counting(&puzzle).and_then(|()| refute::islands(&puzzle, meter));
            assert!(proof.is_ok() || !exists, "{proof:?} {puzzle:?}");
            seen[0] += usize::from(matches!(proof, Err(NoTiling::Colouring(_))));
            seen[1] += usize::from(matches!(proof, Err(NoTiling::Region(_))));
            seen[2] += usize::from(exists);
            let mut cover = ExactCover::new(&encoding, meter).unwrap().unwrap();
            let mut turns = std::iter::repeat_with(|| cover.turn(&encoding, 3, meter).unwrap());
            assert!(
                turns
                    .find(|turn| !matches!(turn, Attempt::Undecided))
                    .is_some_and(agrees),
                "{puzzle:?}"
            );
            if matching::suits(&puzzle) {
                let tiling = matching::most_dominoes(&puzzle, meter).unwrap();
                assert_eq!(is_tiling(&puzzle, &tiling), exists, "{puzzle:?}");
                seen[3] += 1;
            }
            if round % 16 == 0
                && let Some(Attempt::Found(tiling)) = Blocks::new(&puzzle, meter)
                    .unwrap()
                    .map(|it| it.turn(999, meter).unwrap())
            {
                assert!(is_tiling(&puzzle, &tiling), "{puzzle:?}");
                seen[4] += 1;
            }
        }
        assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
    }
}
