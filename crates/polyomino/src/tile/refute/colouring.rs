//! Colours the grid periodically, and counts the cells of each colour.
//!
//! Wherever a piece lies, it covers one of a few numbers of cells of a colour. The board's number
//! must then lie between the least and the most that the pieces can cover, and be a sum of theirs
//! in whole numbers.

use grid_core::{Meter, NoSolution, Pos3};
use itertools::{Itertools, iproduct};

use crate::shape::Bounds;
use crate::tile::encoding::{Encoding, Kind};
use crate::tile::no_tiling::{Failure, NoTiling};

const LONGEST_PERIOD: usize = 12;
/// Beyond this many cells in all orientations, the colourings would take too long.
const MOST_CELLS: usize = 1 << 16;

/// Shifting the grid only permutes the colours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    Rising,
    Falling,
    Rows,
    Columns,
    Layers,
    /// Each cell of a square, or in space of a cube, has a colour of its own.
    Blocks,
}

const PATTERNS: [Pattern; 6] = [
    Pattern::Rising,
    Pattern::Falling,
    Pattern::Rows,
    Pattern::Columns,
    Pattern::Layers,
    Pattern::Blocks,
];

#[derive(Clone, Copy)]
struct Colouring {
    pattern: Pattern,
    period: i32,
    /// The period from layer to layer, which is 1 on a flat board.
    layers: i32,
}

impl Colouring {
    fn colours(self) -> usize {
        match self.pattern {
            Pattern::Blocks => (self.layers * self.period * self.period) as usize,
            Pattern::Layers => self.layers as usize,
            _ => self.period as usize,
        }
    }

    fn colour(self, shift: Pos3) -> usize {
        let wrap = |steps: i32| steps.rem_euclid(self.period);
        let layer = if self.layers > 1 {
            wrap(shift.layer)
        } else {
            0
        };
        let colour = match self.pattern {
            Pattern::Rising => wrap(layer + shift.row + shift.col),
            Pattern::Falling => wrap(layer + shift.row - shift.col),
            Pattern::Rows => wrap(shift.row),
            Pattern::Columns => wrap(shift.col),
            Pattern::Layers => layer,
            Pattern::Blocks => {
                (layer * self.period + wrap(shift.row)) * self.period + wrap(shift.col)
            }
        };
        colour as usize
    }

    /// The number of cells of each colour.
    fn count(self, shifts: impl Iterator<Item = Pos3>) -> Vec<i64> {
        let mut counts = vec![0; self.colours()];
        for shift in shifts {
            counts[self.colour(shift)] += 1;
        }
        counts
    }

    /// The same from the counts of [`Pattern::Blocks`], so that the board is read once a period.
    fn count_folded(self, by_cell_of_block: &[i64]) -> Vec<i64> {
        let mut counts = vec![0; self.colours()];
        let block = iproduct!(0..self.layers, 0..self.period, 0..self.period);
        for ((layer, row, col), cells) in block.zip(by_cell_of_block) {
            counts[self.colour(Pos3::new(layer, row, col))] += cells;
        }
        counts
    }

    /// One of its colours, in words.
    fn describe(self, encoding: &Encoding) -> String {
        let period = self.period;
        if !encoding.unit.is_rectangular() {
            return format!("one colour of a pattern with a period of {period}");
        }
        match self.pattern {
            Pattern::Rising if period == 2 => "one colour of a chessboard".into(),
            Pattern::Rising | Pattern::Falling => format!("one diagonal in every {period}"),
            Pattern::Rows => format!("one row in every {period}"),
            Pattern::Columns => format!("one column in every {period}"),
            Pattern::Layers => format!("one layer in every {period}"),
            Pattern::Blocks if self.layers == 1 => {
                format!("one cell of every {period}x{period} square")
            }
            Pattern::Blocks => format!("one cell of every {period}x{period}x{period} cube"),
        }
    }
}

pub(super) fn refute(encoding: &Encoding, meter: &mut Meter<'_>) -> Result<(), Failure> {
    let shapes = encoding
        .kinds
        .iter()
        .flat_map(|kind| kind.orientations.iter());
    if shapes.clone().map(Vec::len).sum::<usize>() > MOST_CELLS {
        return Ok(());
    }
    let sides = shapes.map(|shape| Bounds::around(shape.iter().map(|site| site.shift)).sides);
    let longest = sides.flatten().max().unwrap_or(0);
    let is_flat = encoding
        .unit
        .edges
        .iter()
        .all(|edge| edge.to.shift.layer == 0);
    for period in 2..=LONGEST_PERIOD.min(longest) as i32 {
        meter.tick(0)?;
        let blocks = Colouring {
            pattern: Pattern::Blocks,
            period,
            layers: if is_flat { 1 } else { period },
        };
        let folded = blocks.count(encoding.open_sites().map(|site| site.shift));
        for pattern in PATTERNS {
            let colouring = Colouring { pattern, ..blocks };
            if colouring.colours() > 1 {
                check(encoding, colouring, &folded)?;
            }
        }
    }
    Ok(())
}

fn check(encoding: &Encoding, colouring: Colouring, folded: &[i64]) -> Result<(), Failure> {
    let cells = encoding.open_cells;
    let covers = encoding
        .kinds
        .iter()
        .map(|kind| Cover::new(kind, colouring));
    let covers = covers.collect_vec();
    let needs_every_piece = encoding.usable_area() == cells;
    for count in colouring.count_folded(folded).into_iter().unique() {
        let is_possible = if needs_every_piece {
            all_can_cover(&covers, count)
        } else {
            some_can_cover(&covers, cells as i64, count)
        };
        if !is_possible {
            let colour = colouring.describe(encoding);
            return Err(NoSolution::Unsolvable(NoTiling::Colouring(format!(
                "{count} of the board's {cells} cells are on {colour}, \
                 and the pieces cannot cover exactly that many"
            ))));
        }
    }
    Ok(())
}

/// The numbers of cells of one colour that a piece of one kind can cover.
struct Cover {
    area: i64,
    copies: i64,
    least: i64,
    most: i64,
    /// Each of the numbers is `least` and a multiple of this.
    step: i64,
}

impl Cover {
    fn new(kind: &Kind, colouring: Colouring) -> Self {
        let orientations = kind.orientations.iter();
        let counts = orientations
            .flat_map(|shape| colouring.count(shape.iter().map(|site| site.shift)))
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let least = counts[0];
        Self {
            area: kind.area() as i64,
            copies: kind.copies as i64,
            least,
            most: counts[counts.len() - 1],
            step: counts.iter().map(|count| count - least).fold(0, gcd),
        }
    }
}

/// Whether all the pieces together may cover `count` cells of the colour.
fn all_can_cover(covers: &[Cover], count: i64) -> bool {
    let least: i64 = covers.iter().map(|cover| cover.copies * cover.least).sum();
    let most: i64 = covers.iter().map(|cover| cover.copies * cover.most).sum();
    let step = covers.iter().map(|cover| cover.step).fold(0, gcd);
    (least..=most).contains(&count) && is_multiple(count - least, step)
}

/// A sum of pieces, in which a piece may be taken a negative number of times.
#[derive(Clone, Copy, Default)]
struct Sum {
    area: i64,
    count: i64,
}

/// Whether pieces with this many cells in all may cover `count` cells of the colour.
fn some_can_cover(covers: &[Cover], cells: i64, count: i64) -> bool {
    let can_be_as_few = covers
        .iter()
        .any(|cover| cover.least * cells <= count * cover.area);
    let can_be_as_many = covers
        .iter()
        .any(|cover| cover.most * cells >= count * cover.area);
    if !can_be_as_few || !can_be_as_many {
        return false;
    }
    // Euclid's algorithm on the areas leaves one sum of the least area, and others without area,
    // which change only the count.
    let mut step = covers.iter().map(|cover| cover.step).fold(0, gcd);
    let mut smallest = Sum::default();
    for cover in covers {
        let mut other = Sum {
            area: cover.area,
            count: cover.least,
        };
        while other.area != 0 {
            let times = smallest.area / other.area;
            smallest.area -= times * other.area;
            smallest.count -= times * other.count;
            std::mem::swap(&mut smallest, &mut other);
        }
        step = gcd(step, other.count);
        if step != 0 {
            smallest.count %= step;
        }
    }
    is_multiple(cells, smallest.area)
        && is_multiple(count - cells / smallest.area * smallest.count, step)
}

/// Only 0 is a multiple of 0.
fn is_multiple(number: i64, of: i64) -> bool {
    number.checked_rem(of).unwrap_or(number) == 0
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        a %= b;
        std::mem::swap(&mut a, &mut b);
    }
    a.abs()
}
