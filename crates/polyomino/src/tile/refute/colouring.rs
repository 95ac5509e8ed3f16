//! Colours the plane periodically, and counts the cells of each colour.
//!
//! Wherever a piece lies, it covers one of a few numbers of cells of a colour. The board's number must then lie between
//! the least and the most that the pieces can cover, and be a sum of theirs in whole numbers.

use std::fmt;

use grid_core::Pos;
use itertools::Itertools;

use super::NoTiling;
use crate::Puzzle;

const LONGEST_PERIOD: i32 = 12;
/// Beyond this many cells in all forms, the colourings would take too long.
const MOST_CELLS: usize = 1 << 16;

/// Shifting the plane only permutes the colours.
#[derive(Clone, Copy)]
enum Pattern {
    Rows,
    Columns,
    Rising,
    Falling,
    /// Each cell of a square has a colour of its own.
    Squares,
}

#[derive(Clone, Copy)]
struct Colouring {
    pattern: Pattern,
    period: i32,
}

impl Colouring {
    /// The number of cells of each colour, among cells that each have a weight.
    fn counts(self, cells: impl Iterator<Item = (Pos, i64)>) -> Vec<i64> {
        let period = self.period;
        let mut counts = vec![
            0;
            if let Pattern::Squares = self.pattern {
                period * period
            } else {
                period
            } as usize
        ];
        for (Pos { row, col }, times) in cells {
            let colour = match self.pattern {
                Pattern::Rows => row % period,
                Pattern::Columns => col % period,
                Pattern::Rising => (row + col) % period,
                Pattern::Falling => (row - col).rem_euclid(period),
                Pattern::Squares => row % period * period + col % period,
            };
            counts[colour as usize] += times;
        }
        counts
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.pattern, self.period) {
            (Pattern::Rising, 2) => f.write_str("one colour of a chessboard"),
            (Pattern::Rows, period) => write!(f, "one row in every {period}"),
            (Pattern::Columns, period) => write!(f, "one column in every {period}"),
            (Pattern::Rising | Pattern::Falling, period) => {
                write!(f, "one diagonal in every {period}")
            }
            (Pattern::Squares, period) => write!(f, "one cell of every {period}x{period} square"),
        }
    }
}

pub(super) fn refute(puzzle: &Puzzle) -> Result<(), NoTiling> {
    let forms = || puzzle.kinds.iter().flat_map(|kind| &kind.forms);
    if forms().map(crate::Polyomino::area).sum::<usize>() > MOST_CELLS {
        return Ok(());
    }
    let longest = forms()
        .map(|form| form.size().height().max(form.size().width()))
        .max()
        .unwrap_or(0);
    for period in 2..=LONGEST_PERIOD.min(longest as i32) {
        // The board is read once for each period, and folded into one square.
        let folded = Colouring {
            pattern: Pattern::Squares,
            period,
        }
        .counts(puzzle.board.open_cells().map(|cell| (cell, 1)));
        let board = (0..)
            .zip(folded)
            .map(|(at, count)| (Pos::new(at / period, at % period), count))
            .collect_vec();
        for pattern in [
            Pattern::Rising,
            Pattern::Falling,
            Pattern::Rows,
            Pattern::Columns,
            Pattern::Squares,
        ] {
            let colouring = Colouring { pattern, period };
            let of_form =
                |form: &crate::Polyomino| colouring.counts(form.cells().map(|cell| (cell, 1)));
            let covered = puzzle
                .kinds
                .iter()
                .map(|kind| {
                    kind.forms
                        .iter()
                        .flat_map(of_form)
                        .sorted_unstable()
                        .dedup()
                        .collect()
                })
                .collect_vec();
            let counts = colouring.counts(board.iter().copied());
            if let Some(count) = counts
                .into_iter()
                .unique()
                .find(|&count| !can_cover(puzzle, &covered, count))
            {
                let cells = puzzle.open_cells;
                let why = format!(
                    "{count} of the board's {cells} cells are on {colouring}, and the pieces cannot cover exactly that many"
                );
                return Err(NoTiling::Colouring(why));
            }
        }
    }
    Ok(())
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.abs()
}

/// `covered` has, for each kind, the ascending numbers of cells of the colour that one piece can cover.
fn can_cover(puzzle: &Puzzle, covered: &[Vec<i64>], count: i64) -> bool {
    let cells = puzzle.open_cells as i64;
    let kinds = puzzle.kinds.iter().zip(covered);
    let kinds = kinds.map(|(kind, covered)| {
        (
            kind.area() as i64,
            i64::from(kind.copies),
            covered[0],
            covered[covered.len() - 1],
        )
    });
    // What can be added to a sum without changing its area.
    let mut slack = covered
        .iter()
        .flat_map(|covered| covered.iter().map(|number| number - covered[0]))
        .fold(0, gcd);
    let base = if kinds
        .clone()
        .map(|(area, copies, ..)| area * copies)
        .sum::<i64>()
        == cells
    {
        // Every piece is needed.
        let (least, most) = kinds.fold((0, 0), |sums, (_, copies, least, most)| {
            (sums.0 + copies * least, sums.1 + copies * most)
        });
        (least..=most).contains(&count).then_some(least)
    } else {
        let is_within = kinds
            .clone()
            .any(|(area, _, least, _)| least * cells <= count * area)
            && kinds
                .clone()
                .any(|(area, .., most)| most * cells >= count * area);
        // Euclid's algorithm on (area, count) leaves one piece of the least area, and otherwise only slack.
        let mut unit = (0, 0);
        for (area, _, least, _) in kinds {
            let mut other = (area, least);
            while other.0 != 0 {
                let times = unit.0 / other.0;
                (unit, other) = (other, (unit.0 - times * other.0, unit.1 - times * other.1));
            }
            slack = gcd(slack, other.1);
            unit.1 = unit.1.checked_rem(slack).unwrap_or(unit.1);
        }
        (is_within && cells % unit.0 == 0).then(|| cells / unit.0 * unit.1)
    };
    base.is_some_and(|base| (count - base).checked_rem(slack).unwrap_or(count - base) == 0)
}
