//! Proofs by counting cells that a board cannot be tiled.

use grid_core::{Pos, Regions};
use itertools::Itertools;

use super::NoTiling;
use crate::Puzzle;

/// How many more of the cells are on one colour of a chessboard than on the other.
fn imbalance(cells: impl Iterator<Item = Pos>) -> usize {
    cells
        .map(|cell| {
            if (cell.row + cell.col) % 2 == 0 {
                1_isize
            } else {
                -1
            }
        })
        .sum::<isize>()
        .unsigned_abs()
}

/// Finds an area of the board or of one of its regions that no choice of pieces adds up to, or a region that is
/// further out of balance between the colours of a chessboard than the pieces can be.
pub(super) fn refute(puzzle: &Puzzle) -> Result<(), NoTiling> {
    let (sums, cells, stock) = (
        possible_areas(puzzle),
        puzzle.open_cells,
        puzzle.stock_area(),
    );
    if stock < cells as u128
        || puzzle
            .required_area()
            .is_some_and(|all| all != cells as u128)
    {
        return Err(puzzle.wrong_area());
    } else if !sums[cells] {
        return Err(NoTiling::Area(format!(
            "the board has {cells} cells, and no choice of pieces has exactly that many"
        )));
    }
    let skews = puzzle
        .kinds
        .iter()
        .map(|kind| (imbalance(kind.forms[0].cells()), kind.area()))
        .unique()
        .collect_vec();
    let can_cover = |area: usize, imbalance: usize| {
        sums[area]
            && skews
                .iter()
                .any(|&(skew, size)| imbalance as u64 * size as u64 <= skew as u64 * area as u64)
    };
    let regions = puzzle.board.open().components();
    let mut islands = regions.iter().filter(|_| regions.len() > 1);
    let hopeless = islands.find(|region| !can_cover(region.area(), imbalance(region.cells())));
    hopeless.map_or(Ok(()), |region| Err(NoTiling::Region(region.first())))
}

/// For each area up to the board's, whether some of the pieces add up to it.
pub(crate) fn possible_areas(puzzle: &Puzzle) -> Vec<bool> {
    /// Beyond this many sizes the table would be slow to build, and few areas would be impossible.
    const MOST_SIZES: usize = 64;
    let by_size = puzzle
        .kinds
        .iter()
        .map(|kind| (kind.area(), kind.copies as usize))
        .into_grouping_map()
        .sum();
    if by_size.len() > MOST_SIZES {
        let total: usize = by_size
            .iter()
            .map(|(size, copies)| size.saturating_mul(*copies))
            .fold(0, usize::saturating_add);
        return (0..=puzzle.open_cells).map(|area| area <= total).collect();
    }
    let mut possible = vec![false; puzzle.open_cells + 1];
    possible[0] = true;
    for (size, copies) in by_size {
        let mut used = vec![0; possible.len()];
        for area in size..possible.len() {
            if !possible[area] && possible[area - size] && used[area - size] < copies {
                (possible[area], used[area]) = (true, used[area - size] + 1);
            }
        }
    }
    possible
}
