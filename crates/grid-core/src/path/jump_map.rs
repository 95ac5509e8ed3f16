//! The jump points of a map, as bits (Harabor and Grastien, "Improving jump point search", 2014).
//!
//! Of all equally short paths, jump point search follows only those that go diagonally first. Such
//! a path turns off a straight line only just past the corner of an obstacle, at a jump point:
//!
//! ```text
//! # # # . .      Going right along the middle row, J is a jump point: the cell above it is open,
//! > . . J .      and the one before that is solid. Each line has a bit for every jump point and
//! . . . . .      every solid cell, so a jump is a search for the next bit. Columns are the rows
//!                of a transposed copy.
//! ```

use std::cmp::Ordering;

use crate::grid::ones;
use crate::{Mask, Pos};

/// Where a jump ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) distance: usize,
    /// If not, it is a solid cell.
    pub(super) is_jump_point: bool,
}

/// The rows of a map with its border, as one string of bits.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    pub(super) stride: usize,
    solid: Vec<u64>,
    forward_stops: Vec<u64>,
    backward_stops: Vec<u64>,
}

impl Lines {
    fn new(stride: usize, solid: Vec<u64>) -> Self {
        let mut lines = Self {
            stride,
            forward_stops: solid.clone(),
            backward_stops: solid.clone(),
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
        let two_words = word((bit >> 6) + 1) << 64 | word(bit >> 6);
        (two_words >> (bit & 63)) as u64
    }

    fn find_stops(&mut self, word: usize) {
        self.forward_stops[word] = self.stops(word, -1);
        self.backward_stops[word] = self.stops(word, 1);
    }

    /// The stops in one word, for a jump that comes from the side of `behind`.
    fn stops(&self, word: usize, behind: isize) -> u64 {
        let past_a_corner =
            |beside: isize| !self.solid_from(beside) & self.solid_from(beside + behind);
        let above = 64 * word as isize - self.stride as isize;
        let below = 64 * word as isize + self.stride as isize;
        self.solid[word] | past_a_corner(above) | past_a_corner(below)
    }

    fn set(&mut self, bit: usize, is_solid: bool) {
        self.solid[bit / 64] &= !(1 << (bit % 64));
        self.solid[bit / 64] |= u64::from(is_solid) << (bit % 64);
        for beside in [bit - self.stride, bit, bit + self.stride] {
            self.find_stops((beside - 1) / 64);
            self.find_stops((beside + 1) / 64);
        }
    }

    /// The next stop after this bit. The border is always one.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(super) fn jump_forwards(&self, bit: usize) -> Stop {
        let mut word = bit / 64;
        let mut stops = self.forward_stops[word] & !1 << (bit % 64);
        while stops == 0 {
            word += 1;
            stops = self.forward_stops[word];
        }
        let place = stops.trailing_zeros();
        Stop {
            distance: 64 * word + place as usize - bit,
            is_jump_point: self.solid[word] >> place & 1 == 0,
        }
    }

    /// The last stop before this bit.
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    #[inline(always)]
    pub(super) fn jump_backwards(&self, bit: usize) -> Stop {
        let mut word = bit / 64;
        let mut stops = self.backward_stops[word] & ((1 << (bit % 64)) - 1);
        while stops == 0 {
            word -= 1;
            stops = self.backward_stops[word];
        }
        let place = stops.ilog2();
        Stop {
            distance: bit - (64 * word + place as usize),
            is_jump_point: self.solid[word] >> place & 1 == 0,
        }
    }
}

/// A cell with its two bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) cell: Pos,
    pub(super) in_rows: usize,
    pub(super) in_columns: usize,
}

/// It depends only on which cells are solid, so it outlasts any change of weights.
#[derive(Clone, Debug)]
pub(super) struct JumpMap {
    pub(super) rows: Lines,
    pub(super) columns: Lines,
}

impl JumpMap {
    pub(super) fn new(map: &Mask) -> Self {
        let height = map.size().height() + 2;
        let width = map.size().width() + 2;
        let mut rows = vec![u64::MAX; (height * width).div_ceil(64)];
        for row in 1..height - 1 {
            for first in (1..width - 1).step_by(64) {
                let open = map.row_word(row - 1, first - 1, false);
                clear_bits(&mut rows, row * width + first, open);
            }
        }
        let mut columns = vec![0_u64; rows.len()];
        for (number, &word) in rows.iter().enumerate() {
            let bits = ones(word).map(|bit| 64 * number as u32 + bit);
            for bit in bits.take_while(|&bit| (bit as usize) < height * width) {
                let row = (bit / width as u32) as usize;
                let col = (bit % width as u32) as usize;
                let transposed = col * height + row;
                columns[transposed / 64] |= 1 << (transposed % 64);
            }
        }
        Self {
            rows: Lines::new(width, rows),
            columns: Lines::new(height, columns),
        }
    }

    #[inline]
    pub(super) fn place(&self, cell: Pos) -> Place {
        let row = cell.row as usize + 1;
        let col = cell.col as usize + 1;
        Place {
            cell,
            in_rows: row * self.rows.stride + col,
            in_columns: col * self.columns.stride + row,
        }
    }

    pub(super) fn set(&mut self, cell: Pos, is_solid: bool) {
        let place = self.place(cell);
        self.rows.set(place.in_rows, is_solid);
        self.columns.set(place.in_columns, is_solid);
    }
}

/// Clears the bits of a word that begins at any bit.
fn clear_bits(words: &mut [u64], first: usize, bits: u64) {
    let shifted = u128::from(bits) << (first % 64);
    words[first / 64] &= !(shifted as u64);
    if let Some(next) = words.get_mut(first / 64 + 1) {
        *next &= !((shifted >> 64) as u64);
    }
}

/// A jump point that waits to be expanded. In a heap the least total comes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct JumpPoint {
    /// The length so far, and the octile distance to the goal.
    pub(super) total: u64,
    pub(super) cell: Pos,
    /// A bit for each step to try from it.
    pub(super) steps: u8,
}

impl PartialEq for JumpPoint {
    fn eq(&self, other: &Self) -> bool {
        self.total == other.total
    }
}

impl Eq for JumpPoint {}

impl PartialOrd for JumpPoint {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for JumpPoint {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.total.cmp(&self.total)
    }
}
