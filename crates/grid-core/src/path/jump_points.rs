//! Jump point search, where no corner is cut (Harabor and Grastien, "Improving jump point search", 2014).
//!
//! Of all equally short paths it follows only those that go diagonally first. Such a path turns off a straight line
//! only just past the corner of an obstacle, at a jump point:
//!
//! ```text
//! # # # . .      Going right along the middle row, J is a jump point: the cell above it is open, and the one
//! > . . J .      before that is solid. Each line has a bit for every jump point and every solid cell, so a jump
//! . . . . .      is a search for the next bit. Columns are the rows of a transposed copy.
//! ```
//!
//! Diagonals are never queued: their cells' straight jumps are made at once.

use std::cmp::Reverse;

use super::Terrain;
use super::finder::Scratch;
use super::terrain::{LENGTHS, Layout, STEPS};
use crate::grid::ones;
use crate::{Limit, Meter, Offset, Pos};

/// The rows of a map with its border, as one string of bits.
#[derive(Clone)]
struct Lines {
    stride: usize,
    solid: Vec<u64>,
    /// Where a jump forwards stops, and where one backwards does.
    stops: [Vec<u64>; 2],
}

impl Lines {
    fn new(stride: usize, solid: Vec<u64>) -> Self {
        let mut lines = Self {
            stride,
            stops: [solid.clone(), solid.clone()],
            solid,
        };
        for word in 0..lines.solid.len() {
            lines.find_stops(word);
        }
        lines
    }

    /// The 64 bits from this one on, solid beyond the ends.
    fn solid_from(&self, bit: isize) -> u64 {
        let word = |at: isize| u128::from(self.solid.get(at as usize).copied().unwrap_or(u64::MAX));
        ((word((bit >> 6) + 1) << 64 | word(bit >> 6)) >> (bit & 63)) as u64
    }

    fn find_stops(&mut self, word: usize) {
        let [above, below] = [-1, 1].map(|side| 64 * word as isize + side * self.stride as isize);
        for (way, behind) in [-1, 1].into_iter().enumerate() {
            let corner =
                |beside: isize| !self.solid_from(beside) & self.solid_from(beside + behind);
            self.stops[way][word] = self.solid[word] | corner(above) | corner(below);
        }
    }

    fn set(&mut self, bit: usize, solid: bool) {
        self.solid[bit / 64] =
            self.solid[bit / 64] & !(1 << (bit % 64)) | u64::from(solid) << (bit % 64);
        for beside in [bit - self.stride, bit, bit + self.stride] {
            self.find_stops((beside - 1) / 64);
            self.find_stops((beside + 1) / 64);
        }
    }

    /// How far the next stop is, and whether it is a jump point. The border is always one.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn jump(&self, bit: usize, backwards: bool) -> (usize, bool) {
        let (stops, mut word) = (&self.stops[usize::from(backwards)], bit / 64);
        let mut bits = stops[word]
            & if backwards {
                (1 << (bit % 64)) - 1
            } else {
                !1 << (bit % 64)
            };
        while bits == 0 {
            word = if backwards { word - 1 } else { word + 1 };
            bits = stops[word];
        }
        let place = if backwards {
            bits.ilog2()
        } else {
            bits.trailing_zeros()
        };
        (
            (64 * word + place as usize).abs_diff(bit),
            self.solid[word] >> place & 1 == 0,
        )
    }
}

#[derive(Clone)]
pub(super) struct JumpMap {
    rows: Lines,
    columns: Lines,
}

impl JumpMap {
    pub(super) fn new(layout: Layout, weights: &[u16]) -> Self {
        let height = layout.size.height() + 2;
        let word = |weights: &[u16]| {
            weights
                .iter()
                .rev()
                .fold(0, |word, &weight| word << 1 | u64::from(weight == 0))
        };
        let rows: Vec<u64> = weights.chunks(64).map(word).collect();
        let mut columns = vec![0_u64; rows.len()];
        for (first, &word) in (0..).step_by(64).zip(&rows) {
            for index in ones(word).map(|bit| first + bit) {
                let down = (index % layout.stride as u32) as usize * height
                    + (index / layout.stride as u32) as usize;
                columns[down / 64] |= 1 << (down % 64);
            }
        }
        Self {
            rows: Lines::new(layout.stride, rows),
            columns: Lines::new(height, columns),
        }
    }

    /// The cell's bit in the rows, which is its index, and in the columns.
    #[inline]
    fn bits(&self, cell: Pos) -> [usize; 2] {
        let (row, col) = (cell.row as usize + 1, cell.col as usize + 1);
        [
            row * self.rows.stride + col,
            col * self.columns.stride + row,
        ]
    }

    pub(super) fn set(&mut self, cell: Pos, solid: bool) {
        let [across, down] = self.bits(cell);
        self.rows.set(across, solid);
        self.columns.set(down, solid);
    }
}

/// A jump point in the heap, where the least total comes first.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    total: u64,
    cell: Pos,
    /// The steps to try from it.
    steps: u8,
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.total == other.total
    }
}

impl Eq for Waiting {}

impl PartialOrd for Waiting {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Waiting {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        Reverse(self.total).cmp(&Reverse(other.total))
    }
}

#[inline]
fn octile(from: Pos, to: Pos) -> u64 {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    LENGTHS[1] * u64::from(rows.min(cols)) + LENGTHS[0] * u64::from(rows.abs_diff(cols))
}

struct Jumper<'a> {
    map: &'a JumpMap,
    moves: &'a [u8],
    scratch: &'a mut Scratch,
    goal: Pos,
    /// The jump point that is being expanded.
    parent: u32,
    /// Its total. Others with the same need no heap, and the latest is expanded first.
    total: u64,
}

impl Jumper<'_> {
    /// Jumps from the cell by the straight step of this number.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    fn straight<const STEP: usize>(&mut self, cell: Pos, bits: [usize; 2], cost: u64) {
        let (is_across, backwards) = (STEP % 4 == 2, STEP == 0 || STEP == 6);
        let (far, is_point) = if is_across {
            self.map.rows.jump(bits[0], backwards)
        } else {
            self.map.columns.jump(bits[1], backwards)
        };
        let Offset { rows, cols } = self.goal - cell;
        let (aside, along) = if is_across {
            (rows, cols)
        } else {
            (cols, rows)
        };
        let ahead = (if backwards { -along } else { along }) as usize;
        if aside == 0 && ahead < far {
            self.reach(self.goal, cost + ahead as u64 * LENGTHS[0], STEP);
        } else if is_point {
            self.reach(
                cell + STEPS[STEP] * far as i32,
                cost + far as u64 * LENGTHS[0],
                STEP,
            );
        }
    }

    /// Follows the diagonal between these two straight steps to its end.
    #[inline]
    fn diagonal<const BEFORE: usize, const AFTER: usize>(&mut self, mut cell: Pos, mut cost: u64) {
        let (mut bits, step) = (self.map.bits(cell), STEPS[BEFORE + 1]);
        let (rows, cols) = (step.rows as isize, step.cols as isize);
        let strides = [
            rows * self.map.rows.stride as isize + cols,
            cols * self.map.columns.stride as isize + rows,
        ];
        while self.moves[bits[0]] >> (BEFORE + 1) & 1 == 1 {
            cell = Pos::new(cell.row + step.rows, cell.col + step.cols);
            (bits, cost) = (
                [
                    bits[0].wrapping_add_signed(strides[0]),
                    bits[1].wrapping_add_signed(strides[1]),
                ],
                cost + LENGTHS[1],
            );
            self.straight::<BEFORE>(cell, bits, cost);
            self.straight::<AFTER>(cell, bits, cost);
        }
    }

    /// Queues a jump point that was come to by this straight step, unless it is known at no more.
    #[inline]
    fn reach(&mut self, cell: Pos, cost: u64, step: usize) {
        let (index, saving) = (self.map.bits(cell)[0], self.scratch.top - cost);
        if saving <= self.scratch.savings[index] {
            return;
        }
        (self.scratch.savings[index], self.scratch.parents[index]) = (saving, self.parent);
        // Straight on, and round each corner: to a side that the diagonal behind cannot go to.
        let moves = self.moves[index].rotate_right(step as u32);
        let turns = 1
            | if moves & 8 == 0 { 0b110 } else { 0 }
            | if moves & 32 == 0 { 0b1100_0000 } else { 0 };
        let waiting = Waiting {
            total: cost + octile(cell, self.goal),
            cell,
            steps: (moves & turns).rotate_left(step as u32),
        };
        if waiting.total == self.total {
            self.scratch.stack.push(waiting);
        } else {
            self.scratch.heap.push(waiting);
        }
    }
}

/// The length of a shortest path between two open cells. `scratch.parents` leads back through its jump points.
pub(super) fn search(
    terrain: &Terrain,
    map: &JumpMap,
    [from, goal]: [Pos; 2],
    scratch: &mut Scratch,
    meter: &mut Meter<'_>,
) -> Result<Option<u64>, Limit> {
    let start = map.bits(from)[0];
    scratch.heap.clear();
    scratch.stack.clear();
    scratch.stack.push(Waiting {
        total: octile(from, goal),
        cell: from,
        steps: terrain.moves[start],
    });
    scratch.savings[start] = scratch.top;
    let mut jumper = Jumper {
        map,
        moves: &terrain.moves,
        scratch,
        goal,
        parent: 0,
        total: 0,
    };
    while let Some(Waiting { total, cell, steps }) = jumper
        .scratch
        .stack
        .pop()
        .or_else(|| jumper.scratch.heap.pop())
    {
        let bits = map.bits(cell);
        let cost = jumper.scratch.top - jumper.scratch.savings[bits[0]];
        if cell == goal {
            return Ok(Some(cost));
        } else if cost + octile(cell, goal) < total {
            continue;
        }
        meter.tick(1)?;
        (jumper.parent, jumper.total) = (bits[0] as u32, total);
        for step in ones(steps.into()) {
            match step {
                0 => jumper.straight::<0>(cell, bits, cost),
                1 => jumper.diagonal::<0, 2>(cell, cost),
                2 => jumper.straight::<2>(cell, bits, cost),
                3 => jumper.diagonal::<2, 4>(cell, cost),
                4 => jumper.straight::<4>(cell, bits, cost),
                5 => jumper.diagonal::<4, 6>(cell, cost),
                6 => jumper.straight::<6>(cell, bits, cost),
                _ => jumper.diagonal::<6, 0>(cell, cost),
            }
        }
    }
    Ok(None)
}
